"""Reading a scene or a save, and writing files so that none is ever lost or left half done."""

import hashlib
import itertools
import os
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import SoftFileLease

import fortune_engine as fe
from fortune_engine.cli.terminal import warn

_SAVE_START = b'{"format":'
# Another command may make the save longer after its size is read.
_GROWTH = 1_000_000
# A command renews its lock while it writes, so the lock of one that was killed expires.
_LEASE_SECONDS, _WAIT_SECONDS = 3, 20


class WriteError(fe.FortuneError):
    """A file cannot be written."""

    code = "cannot-write"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path} cannot be written: {error.strerror or error}.") from error


def typed_path(answer: str) -> Path:
    """A file name typed at a prompt, with its quotes removed and `~` expanded, as a shell would."""
    if "\0" in answer:
        raise fe.BadValueError("The name of a file cannot hold a null character.")
    quoted = len(answer) > 1 and answer[0] == answer[-1] and answer[0] in "'\""
    return Path(os.path.expanduser(answer[1:-1] if quoted else answer))


def load(path: Path) -> fe.Scene | fe.Game:
    """Read a scene or a save. A save that the command wrote is read at any size."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_SAVE_START)) == _SAVE_START:
                    return fe.load(path, max_bytes=path.stat().st_size + _GROWTH)
    return fe.load(path)


def load_together(first: Path, second: Path | None) -> fe.Scene | fe.Game:
    """One file, or a party and a scene as one. The party may be a save, and may be named last."""
    return load(first) if second is None else together((first, load(first)), (second, load(second)))


def is_party(found: fe.Scene | fe.Game) -> bool:
    """Whether it can only be meant as a party for some scene: a save, or PCs with no foes."""
    sides = {who.own_side for who in found.characters}
    return isinstance(found, fe.Game) or (len(sides) == 1 and not all(who.npc for who in found.characters))


def party_is_last(first: fe.Scene | fe.Game, second: fe.Scene | fe.Game) -> bool:
    """Whether two files were plainly named the other way round."""
    lacks_pcs = isinstance(first, fe.Scene) and all(who.npc for who in first.characters)
    return isinstance(second, fe.Game) or (lacks_pcs and is_party(second))


def together(*files: tuple[Path, fe.Scene | fe.Game]) -> fe.Scene | fe.Game:
    """Two files that are read already, as one."""
    (source, party), (path, scene) = files[::-1] if party_is_last(files[0][1], files[1][1]) else files
    if not isinstance(scene, fe.Scene):
        raise fe.BadValueError(f"{path} is a saved game, and not a scene.")
    try:
        both = scene.with_party(party)
    except fe.FortuneError as error:
        raise type(error)(f"{path}: {error}", code=error.code) from error
    if len({who.own_side for who in party.characters if who.standing}) > 1:
        warn(f"The foes who still stand in {source} are left behind, unfought.")
    return both


def load_scene(path: Path) -> fe.Scene:
    if not isinstance(found := load(path), fe.Scene):
        raise fe.BadValueError(f"{path} is a saved game, and not a scene.")
    return found


def stamp_of(data: bytes) -> bytes:
    """A digest of the contents, to notice when a file changes."""
    return hashlib.sha256(data).digest()


def stamp(path: Path) -> bytes | None:
    """The stamp of what a file holds now, if it can be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None


def check_writable(path: Path) -> None:
    """Refuse a read-only file. Renaming a draft over it would ignore its permissions."""
    target = Path(os.path.realpath(path))
    with writing(path):
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WriteError(f"{path} cannot be written: it is read-only.")
    if target.parent.is_dir() and not os.access(target.parent, os.W_OK):
        raise WriteError(f"{path} cannot be written: its folder is read-only.")


def clear_drafts(path: Path) -> None:
    """Remove what a command left beside this file when it was killed during a write."""
    with writing(path), _locked(Path(os.path.realpath(path))):
        pass


def replace(path: Path, data: bytes, known: bytes) -> bool:
    """Write a file anew, unless it has changed since it had the stamp `known`."""
    check_writable(path)
    return _write(path, data, lambda: stamp(path) == known or not path.exists())


def write_new(path: Path, data: bytes) -> bool:
    """Write a file, unless the name is taken."""
    return not os.path.lexists(path) and _write(path, data, lambda: not os.path.lexists(path))


def write_beside(path: Path, data: bytes) -> Path:
    """Write a file under the first free name of `a.json`, `a-2.json` and so on."""
    return next(name for name in names_like(path) if write_new(name, data))


def names_like(path: Path) -> Iterator[Path]:
    return itertools.chain([path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2)))


def _write(path: Path, data: bytes, allowed: Callable[[], bool]) -> bool:
    """Write all of it or none of it. A link is followed, and a file keeps its permissions."""
    target = Path(os.path.realpath(path))
    with writing(path), draft_of(target, data) as draft:
        if written := allowed():
            os.replace(draft, target)
    return written


@contextmanager
def draft_of(target: Path, data: bytes) -> Iterator[Path]:
    """A temporary file beside `target` that holds `data`. Meanwhile no other command writes `target`."""
    with _locked(target) as prefix:
        draft = target.with_name(prefix + uuid.uuid4().hex)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _locked(target: Path) -> Iterator[str]:
    """Wait for other commands that write this file, and remove old drafts. Give the prefix for a draft."""
    stem = f".fortune-{zlib.crc32(os.fsencode(target.name.casefold())):08x}"
    # The lock would create a missing folder.
    target.parent.stat()
    # This kind of lock works on every file system, and its file goes when it is released.
    with SoftFileLease(
        target.with_name(f"{stem}.lock"), lease_duration=_LEASE_SECONDS, timeout=_WAIT_SECONDS
    ):
        for old in target.parent.glob(f"{stem}-*"):
            old.unlink(missing_ok=True)
        yield f"{stem}-"
