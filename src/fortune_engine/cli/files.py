"""Reading a scene or a save, and writing files so that none is ever lost or left half done."""

import hashlib
import itertools
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import fortune_engine as fe

_SAVE_START = b'{"format":'
# Another command may write the save once more between the look at its size and the reading.
_GROWTH = 1_000_000


class WriteError(fe.FortuneError):
    """A file cannot be written."""

    code = "cannot-write"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path} cannot be written: {error.strerror}.") from error


def typed_path(answer: str) -> Path:
    """A name typed at a prompt, where no shell takes off its quotes or fills in its tilde."""
    if "\0" in answer:
        raise fe.BadValueError("The name of a file cannot hold a null character.")
    quoted = len(answer) > 1 and answer[0] == answer[-1] and answer[0] in "'\""
    return Path(os.path.expanduser(answer[1:-1] if quoted else answer))


def load(path: Path) -> fe.Scene | fe.Game:
    """A scene or a save. Whatever the command wrote it reads, so its own saves have no limit on size."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_SAVE_START)) == _SAVE_START:
                    return fe.load(path, max_bytes=path.stat().st_size + _GROWTH)
    return fe.load(path)


def load_scene(path: Path) -> fe.Scene:
    if not isinstance(found := load(path), fe.Scene):
        raise fe.BadValueError(f"{path} is a saved game, and not a scene.")
    return found


def stamp_of(data: bytes) -> bytes:
    """What tells these contents from any other."""
    return hashlib.sha256(data).digest()


def stamp(path: Path) -> bytes | None:
    """The stamp of what a file holds now, if it can be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None


def check_writable(path: Path) -> None:
    """A file is replaced whole, which its folder alone would allow. So its own permissions are asked too."""
    target = Path(os.path.realpath(path))
    with writing(path):
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WriteError(f"{path} cannot be written: it is read-only.")
    if target.parent.is_dir() and not os.access(target.parent, os.W_OK):
        raise WriteError(f"{path} cannot be written: its folder is read-only.")


def clear_draft(path: Path) -> None:
    """Remove what a command that was killed in mid-write left of a new version of this file."""
    draft = _draft_of(Path(os.path.realpath(path)))
    with writing(path), _alone_in(draft.parent):
        draft.unlink(missing_ok=True)


def replace(path: Path, data: bytes, known: bytes) -> bool:
    """Write a file anew, unless it has changed since it had the stamp `known`."""
    check_writable(path)
    return _write(path, data, lambda: stamp(path) == known or not path.exists())


def write_new(path: Path, data: bytes) -> bool:
    """Write a file, unless the name is taken."""
    return _write(path, data, lambda: not os.path.lexists(path))


def write_beside(path: Path, data: bytes) -> Path:
    """Write a file under the first free name of `a.json`, `a-2.json` and so on."""
    return next(name for name in names_like(path) if write_new(name, data))


def names_like(path: Path) -> Iterator[Path]:
    return itertools.chain([path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2)))


def _write(path: Path, data: bytes, allowed: Callable[[], bool]) -> bool:
    """Write all of it or none of it. A link is followed, and a file keeps its permissions."""
    target = Path(os.path.realpath(path))
    with writing(path), _alone_in(target.parent):
        if not allowed():
            return False
        draft = _draft_of(target)
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        try:
            draft.unlink(missing_ok=True)
            _create(draft, data, 0o666 if mode is None else 0o600)
            if mode is not None:
                draft.chmod(mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    return True


def _draft_of(target: Path) -> Path:
    """Always the same for one file, so that the next command finds what a killed one left."""
    return target.with_name(f".fortune-{zlib.crc32(os.fsencode(target.name)):08x}")


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Commands take turns to look and write, where the system can lock a folder. A kill frees the lock."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def _create(path: Path, data: bytes, mode: int) -> None:
    """Linux can fill a file before it has a name, and then a kill leaves nothing behind."""
    if sys.platform == "linux":
        with suppress(OSError), ExitStack() as stack:
            stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
            stack.callback(os.close, handle := os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, mode))
            _fill(handle, data)
            os.link(f"/proc/self/fd/{handle}", path.name, dst_dir_fd=folder)
            return
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        _fill(file.fileno(), data)


def _fill(handle: int, data: bytes) -> None:
    with open(handle, "wb", closefd=False) as file:
        file.write(data)
    os.fsync(handle)
