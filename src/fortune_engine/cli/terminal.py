"""Printing. All text goes through `styled`, so that none of it is markup or can steer the terminal."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from fortune_engine.errors import printable

Words = str | Text

_NARROWEST = 20


def tolerate_any_encoding() -> None:
    """Spell out what the output cannot encode, and let the engine refuse what the input cannot decode."""
    for stream, errors in ((sys.stdout, "backslashreplace"), (sys.stdin, "surrogateescape")):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def styled(words: Words, style: str = "") -> Text:
    return words if isinstance(words, Text) else Text(printable(words), style)


def say(*parts: Words, indent: int = 0, hang: int = 0) -> None:
    """Print one line. Only a terminal has it wrapped, so that a pipe can be searched.

    The first `hang` letters stand to the left of all that is wrapped.
    """
    out, line = console(), Text.assemble(" " * indent, *map(styled, parts))
    lead, rest = line[: indent + hang], line[indent + hang :]
    room = out.width - lead.cell_len
    if not out.is_terminal or rest.cell_len <= room or room < _NARROWEST:
        out.print(line)
        return
    for place, piece in enumerate(rest.wrap(out, room)):
        piece.rstrip()
        out.print((Text(" " * lead.cell_len) if place else lead) + piece)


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
        line, hang = Text(), 0
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            hang, gap = len(line), " " * (width - cell.cell_len)
            line += Text.assemble(gap, cell, "  ") if place in right else Text.assemble(cell, gap, "  ")
        line.rstrip()
        say(line, indent=2, hang=hang)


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
