"""Commands for the user to copy, which must work as they are printed."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path


def command_line(*words: str) -> str:
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    """cmd understands only double quotes, which a Windows file name cannot contain."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def fortune(*words: str) -> str:
    """A `fortune` command line. It gives the full path if a bare `fortune` would not run this program."""
    started = Path(sys.argv[0]).absolute()
    if started == Path(__file__).with_name("__main__.py"):
        return python("-m", "fortune_engine.cli", *words)
    on_path = shutil.which("fortune")
    elsewhere = started.stem == "fortune" and not (on_path and Path(on_path).parent == started.parent)
    return command_line(str(started) if elsewhere else "fortune", *words)


def python(*words: str) -> str:
    """A command line for this interpreter. A bare `pip` or `pytest` may belong to another one."""
    return command_line(sys.executable, *words)


def to_play(path: Path) -> str:
    """The command that plays a file. A name with a leading hyphen gets ./ so that it is not an option."""
    name = str(path)
    return fortune("play", os.path.join(os.curdir, name) if name.startswith("-") else name)
