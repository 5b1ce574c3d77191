"""What a review of a flavor reports."""

from collections.abc import Callable
from functools import cached_property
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
    "self-harm",
    "edge-hurts",
    "hindrance-helps",
    "near-miss",
    "unsupplied-tag",
]


@attrs.frozen
class Finding:
    """One fault or note: its `code`, the id of its `subject`, and a `message` that says what to do."""

    code: Code
    subject: str
    message: str

    def __str__(self) -> str:
        return printable(f"{self.subject} [{self.code}]: {self.message}")


@attrs.frozen
class BalanceTable:
    """What some entries are worth, as text. A simulated figure gives its margin of error."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        lines = [[printable(cell) for cell in row] for row in (self.columns, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([self.title, *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)])


Tables = tuple[BalanceTable, ...]
Progress = Callable[[int, int], object]


@attrs.frozen(slots=False)
class Review:
    """A flavor's faults, and its balance tables. A sound flavor has no findings.

    Attributes:
        notes: Tags that are likely mistakes. A GM or a scene may still give them, so they fail nothing.
    """

    findings: tuple[Finding, ...]
    _weigh: Callable[[Progress], Tables] = attrs.field(default=lambda _: (), eq=False, repr=False)
    notes: tuple[Finding, ...] = attrs.field(default=(), kw_only=True)

    def weigh(self, progress: Progress = lambda done, total: None) -> Tables:
        """Work out the balance tables. `progress` is told how many entries are done, of how many."""
        return self._weigh(progress)

    @cached_property
    def balance(self) -> Tables:
        """What each entry is worth. It takes many fights, so it is worked out when it is first read."""
        return self.weigh()

    def __str__(self) -> str:
        notes = ["\n".join(f"Note: {note}" for note in self.notes)] if self.notes else []
        findings = "\n".join(map(str, self.findings)) or "No findings."
        return "\n\n".join([*map(str, self.balance), *notes, findings])
