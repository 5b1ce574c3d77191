"""Reading a scene or a save, and writing files so that none is ever lost or left half done."""

import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import fortune_engine as fe


class WriteError(fe.FortuneError):
    """A file cannot be written."""

    code = "cannot-write"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path} cannot be written: {error.strerror}.") from error


def replace(path: Path, data: bytes) -> None:
    """Write all of it or none of it. A link is followed, and a file keeps its permissions."""
    with writing(path):
        target = Path(os.path.realpath(path))
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".fortune-")
        try:
            with open(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)


def write_new(path: Path, data: bytes) -> bool:
    """Write a file, unless the name is taken."""
    with writing(path):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            return False
    try:
        replace(path, data)
    except BaseException:
        path.unlink()
        raise
    return True


def write_beside(path: Path, data: bytes) -> Path:
    """Write a file under the first free name of `a.json`, `a-2.json` and so on."""
    names = itertools.chain([path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2)))
    return next(name for name in names if write_new(name, data))
