"""Charts as plain HTML, which `manual.css` colours for either palette. Each number is also there as text."""

from collections.abc import Mapping
from fractions import Fraction
from html import escape

Chances = Mapping[str, Fraction]


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


def _row(label: str, segments: str, value: str) -> str:
    return (
        f'<div class="chart-row"><span>{escape(label)}</span>'
        f'<span class="chart-track">{segments}</span><span class="chart-value">{value}</span></div>'
    )


def _segment(kind: str, chance: Fraction, text: str = "") -> str:
    return f'<span class="chart-{kind}" style="width:{percent(chance)}">{text}</span>'


def bars(groups: Mapping[str, Chances]) -> str:
    """A titled group of bars for each key, all on a scale from 0 to 100%."""
    lines = []
    for title, chances in groups.items():
        lines.append(f'<div class="chart-title">{escape(title)}</div>')
        lines += [_row(label, _segment("success", each), percent(each)) for label, each in chances.items()]
    return f'<div class="chart">{"".join(lines)}</div>'


def shares(rows: Mapping[str, Chances]) -> str:
    """A bar for each row, split into parts whose names are `success`, `tie` and `failure`."""
    kinds = dict.fromkeys(kind for chances in rows.values() for kind in chances)
    key = "".join(f'<span class="chart-{kind}">{kind}</span>' for kind in kinds)
    lines = [
        _row(label, "".join(_segment(k, c, f"{float(c):.0%}") for k, c in chances.items() if c), "")
        for label, chances in rows.items()
    ]
    return f'<div class="chart chart-shares"><div class="chart-key">{key}</div>{"".join(lines)}</div>'


def grid(rows: Mapping[str, Chances]) -> str:
    """A square table of chances, green above a half and red below."""

    def cell(chance: Fraction) -> str:
        colour = "success" if chance > 0.5 else "failure"
        shade = f"color-mix(in srgb, var(--{colour}) {abs(float(chance) - 0.5) * 1.5:.0%}, transparent)"
        return f'<td style="background:{shade}">{float(chance):.0%}</td>'

    head = "".join(f'<th scope="col">{escape(label)}</th>' for label in rows)
    body = "".join(
        f'<tr><th scope="row">{escape(label)}</th>{"".join(map(cell, chances.values()))}</tr>'
        for label, chances in rows.items()
    )
    return f'<table class="chart chart-grid"><tr><td></td>{head}</tr>{body}</table>'
