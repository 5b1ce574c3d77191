"""The order of turns in an encounter (K7)."""

from functools import cached_property

import attrs

from fortune_engine.mechanics.saved import saved_as


@saved_as("encounter")
@attrs.frozen(slots=False)
class Encounter:
    """Who takes part, and whose turn it is.

    Attributes:
        position: The place in `order` of the present or latest turn; -1 before the first.
        waiting: It is nobody's turn.
        late: Those who sit out this round.
    """

    order: tuple[str, ...]
    position: int
    waiting: bool
    late: tuple[str, ...]

    @cached_property
    def fighters(self) -> frozenset[str]:
        return frozenset(self.order)

    @property
    def turn(self) -> str | None:
        return None if self.waiting else self.order[self.position]
