"""A bar chart for a notebook."""

import html
from collections.abc import Iterable

from fortune_engine.errors import printable


def bar_chart(rows: Iterable[tuple[str, str, float]]) -> str:
    """An HTML table, from each row's label, its figure, and the length of its bar from 0 to 1."""
    lines = "".join(
        f"<tr><th>{html.escape(printable(label))}</th><td>{html.escape(figure)}</td>"
        f'<td style="width:16em"><div style="background:#2e8b57;height:1em;width:{bar:.1%}"></div></td></tr>'
        for label, figure, bar in rows
    )
    return f"<table>{lines}</table>"
