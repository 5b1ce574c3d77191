"""Printing. All text goes through `styled`, so none of it acts as markup or as a control code."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from fortune_engine import text

Words = str | Text

_NARROWEST, _UNWRAPPED = 20, 10_000


def tolerate_any_encoding() -> None:
    """Escape what the output cannot encode, and pass undecodable input on for the engine to refuse."""
    for stream, errors in ((sys.stdout, "backslashreplace"), (sys.stdin, "surrogateescape")):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def styled(words: Words, style: str = "") -> Text:
    return words if isinstance(words, Text) else Text(text.printable(words), style)


def say(*parts: Words, indent: int = 0, hang: int = 0) -> None:
    """Print one line. It is wrapped only in a terminal, so that piped output can be searched.

    Wrapped lines are indented by `hang` more columns.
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
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*map(styled, row))
    for place, column in enumerate(grid.columns):
        column.justify, column.overflow = "right" if place in right else "left", "fold"
    _say_block(grid, console().width if console().is_terminal else _UNWRAPPED)


def say_columns(cells: Iterable[Text]) -> None:
    """Print a long list down as many columns as fit."""
    _say_block(Columns(cells, padding=(0, 2), column_first=True, equal=True), console().width)


def _say_block(block: RenderableType, width: int) -> None:
    out = console()
    for segments in out.render_lines(block, out.options.update_width(width - 2), pad=False):
        line = Text.assemble("  ", *((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line)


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


def progress_bar() -> Progress:
    errors = console(stderr=True)
    # Older releases of rich print an empty line even for a bar that is disabled.
    shown_on = errors if errors.is_terminal else Console(quiet=True)
    return Progress(console=shown_on, transient=True, redirect_stdout=False, disable=not errors.is_terminal)
