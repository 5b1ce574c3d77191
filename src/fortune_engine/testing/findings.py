"""What a review of a flavor reports."""

from typing import Literal

import attrs

from fortune_engine.errors import printable

Code = Literal[
    "refused",
    "unhashable",
    "impure",
    "trigger-loop",
    "never-applies",
    "fails-in-play",
    "edge-hurts",
    "hindrance-helps",
]


@attrs.frozen
class Finding:
    """One fault: its `code`, the id of its `subject`, and a `message` that says what to do."""

    code: Code
    subject: str
    message: str

    def __str__(self) -> str:
        return printable(f"{self.subject} [{self.code}]: {self.message}")


@attrs.frozen
class BalanceTable:
    """Figures from the exact odds, as text. One with a "~" was past the budget, and is simulated."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        lines = [[printable(cell) for cell in row] for row in (self.columns, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([self.title, *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)])


@attrs.frozen
class Review:
    """A flavor's faults, and its balance tables. A sound flavor has no findings."""

    findings: tuple[Finding, ...]
    balance: tuple[BalanceTable, ...]

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.balance), "\n".join(map(str, self.findings)) or "No findings."])
