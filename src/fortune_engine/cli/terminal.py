"""Printing. All text goes through `styled`, so that none of it is markup or can steer the terminal."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from fortune_engine.errors import printable

Words = str | Text


def tolerate_any_encoding() -> None:
    """Spell out what the output cannot encode, and let the engine refuse what the input cannot decode."""
    for stream, errors in ((sys.stdout, "backslashreplace"), (sys.stdin, "surrogateescape")):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def styled(words: Words, style: str = "") -> Text:
    return words if isinstance(words, Text) else Text(printable(words), style)


def say(*parts: Words, indent: int = 0) -> None:
    """Print one line. Only a terminal has it wrapped, so that a pipe can be searched."""
    out, line = console(), Text.assemble(*map(styled, parts))
    if out.is_terminal and indent + line.cell_len > out.width:
        out.print(Padding(line, (0, 0, 0, indent), expand=False), soft_wrap=False)
    else:
        out.print(Text(" " * indent) + line)


def heading(words: str) -> None:
    say()
    say(styled(words, "bold"))


def warn(words: str) -> None:
    console(stderr=True).print(styled(words))


def say_json(data: object) -> None:
    console().out(json.dumps(data, indent=2))


def say_rows(rows: Iterable[Sequence[Words]], *, right: Sequence[int] = ()) -> None:
    """Print aligned columns. Those numbered in `right` are flush right."""
    cells = [[styled(cell) for cell in row] for row in rows]
    widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*cells, strict=True)]
    for row in cells:
        line = Text()
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell.cell_len)
            line += Text.assemble(gap, cell, "  ") if place in right else Text.assemble(cell, gap, "  ")
        line.rstrip()
        say(line, indent=2)


def bar(share: Fraction, style: str, width: int = 30) -> Text:
    block = "#" if console().options.ascii_only else "\N{FULL BLOCK}"
    return Text(block * round(share * width), style)


def percent(share: Fraction | float, digits: int = 1) -> str:
    """Only what is certain or impossible is shown as 100% or 0%."""
    step = 10.0 ** -(digits + 2)
    if 0 < share < step:
        return f"<{step:.{digits}%}"
    if 1 - step < share < 1:
        return f">{1 - step:.{digits}%}"
    return f"{float(share):.{digits}%}"
