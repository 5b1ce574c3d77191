"""The order of turns in an encounter (K7)."""

from typing import Literal

import attrs

from fortune_engine.mechanics.remembering import remembered
from fortune_engine.mechanics.saved import saved_as


@saved_as("encounter")
@attrs.frozen(slots=False)
class Encounter:
    """Who takes part, and whose turn it is.

    Attributes:
        position: The place in `order` of the present or latest turn; -1 before the first.
        waiting: It is nobody's turn.
        late: Those who sit out this round.
        extra: How it stands with this turn's one extra action (X4).
        shifted: The GM has corrected someone's Quick, so each round works the order out anew.
        passed: The rounds that are over, counted only as far as some formula asks.
    """

    order: tuple[str, ...]
    position: int
    waiting: bool
    late: tuple[str, ...]
    extra: Literal["none", "owed", "taken"] = "none"
    shifted: bool = False
    passed: int = 0

    @remembered
    def fighters(self) -> frozenset[str]:
        return frozenset(self.order)

    @property
    def turn(self) -> str | None:
        return None if self.waiting else self.order[self.position]
