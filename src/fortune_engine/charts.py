"""Charts as pieces of HTML, for a page, a notebook or a site. This is `fe.charts`.

They need no script and no style sheet. Every number is there as text, and the kinds of bar differ in pattern
as well as colour, so a chart is clear in black and white. Labels are escaped.
"""

import html
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from fortune_engine.errors import printable

__all__ = ["Bar", "bars", "grid", "shares"]

Tone = Literal["success", "tie", "failure"]
Chances = Mapping[str, Fraction | float]

_COLOURS: dict[Tone, str] = {"success": "#1f7050", "tie": "#9aa1ab", "failure": "#b23a34"}
_STRIPES = ";background-image:repeating-linear-gradient(135deg,#f6d9d6 0 2px,#b23a34 2px 6px)"
# A browser leaves backgrounds out of a printed page unless it is told otherwise.
_INKED = "print-color-adjust:exact;-webkit-print-color-adjust:exact"
_CHART = f"margin:.7em 0;font-variant-numeric:tabular-nums;{_INKED}"


class Bar(NamedTuple):
    """One row of `bars`.

    Attributes:
        label: What stands before it.
        length: From 0 to 1.
        figure: What stands after it. The default is the length as a percentage.
        tone: "success" is solid, "tie" is pale and "failure" is striped.
    """

    label: str
    length: Fraction | float
    figure: str | None = None
    tone: Tone = "success"


def bars(groups: Mapping[str, Chances | Iterable[Bar]]) -> str:
    """Groups of bars, each under its title, which may be "". A group may just map labels to chances."""
    cells = []
    for title, rows in groups.items():
        if title:
            cells.append(f'<b style="grid-column:1/-1;margin-top:.5em">{_text(title)}</b>')
        for bar in (Bar(*row) for row in rows.items()) if isinstance(rows, Mapping) else rows:
            figure = f"{float(bar.length):.1%}" if bar.figure is None else bar.figure
            cells.append(_row(bar.label, _part(bar.tone, bar.length), figure, height=1.1))
    return _chart(cells)


def shares(rows: Mapping[str, Mapping[Tone, Fraction | float]]) -> str:
    """A bar for each label, split into the chances of "success", "tie" and "failure"."""
    tones = dict.fromkeys(tone for chances in rows.values() for tone in chances)
    key = "".join(f'<span style="{_fill(tone)};padding:.2em .7em">{_tag(tone)}</span> ' for tone in tones)
    cells = [f'<span style="grid-column:1/-1;text-align:right;margin-bottom:.5em">{key}</span>']
    for label, chances in rows.items():
        parts = (_part(tone, p, _tag(f"{float(p):.0%}")) for tone, p in chances.items() if p)
        cells.append(_row(label, "".join(parts), "", height=2))
    return _chart(cells)


def grid(rows: Mapping[str, Chances]) -> str:
    """A table of chances, green above a half and red below. The first row's keys head the columns."""
    centred = "padding:.5em 0;text-align:center"

    def cell(chance: Fraction | float) -> str:
        colour, depth = _COLOURS["success" if chance > 0.5 else "failure"], abs(float(chance) - 0.5)
        return f'<td style="{centred};background:{colour}{round(depth * 380):02x}">{float(chance):.0%}</td>'

    def heading(label: str, scope: str) -> str:
        return f'<th scope="{scope}" style="{centred}">{_text(label)}</th>'

    head = "".join(heading(label, "col") for label in next(iter(rows.values()), ()))
    body = "".join(
        f"<tr>{heading(label, 'row')}{''.join(map(cell, chances.values()))}</tr>"
        for label, chances in rows.items()
    )
    style = f"{_CHART};width:100%;table-layout:fixed;border-spacing:2px"
    return f'<table class="chart" style="{style}"><tr><td></td>{head}</tr>{body}</table>'


def _text(words: str) -> str:
    return html.escape(printable(words))


def _fill(tone: Tone) -> str:
    return f"background-color:{_COLOURS[tone]}{_STRIPES if tone == 'failure' else ''}"


def _tag(words: str) -> str:
    """Words that can be read on any fill."""
    return (
        f'<span style="background:#fff;color:#111;padding:0 .25em;border-radius:.2em">{_text(words)}</span>'
    )


def _part(tone: Tone, length: Fraction | float, inside: str = "") -> str:
    return f'<span style="{_fill(tone)};width:{float(length):.1%}">{inside}</span>'


def _row(label: str, parts: str, figure: str, *, height: float) -> str:
    track = f"display:flex;height:{height}em;line-height:{height}em;text-align:center;background:#8882"
    return (
        f'<span style="overflow-wrap:break-word;min-width:0">{_text(label)}</span>'
        f'<span style="{track}">{parts}</span>'
        f'<span style="text-align:right;white-space:nowrap">{_text(figure)}</span>'
    )


def _chart(cells: Iterable[str]) -> str:
    columns = "display:grid;grid-template-columns:fit-content(38%) minmax(3em,1fr) auto;gap:.25em .6em"
    return f'<div class="chart" style="{_CHART};{columns};align-items:center">{"".join(cells)}</div>'
