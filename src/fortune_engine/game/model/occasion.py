"""The occasion: what is happening at one step of a move."""

import attrs

from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.saved import saved_as


@saved_as("occasion")
@attrs.frozen(slots=False)
class Occasion:
    """What is happening, as the rules pass it along and as effects are shown it.

    Attributes:
        who: Whoever acts.
        slot: The place, in their gear, of the item in use.
    """

    who: str
    tags: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    attribute: Attribute | None = None
    slot: int | None = None
    attack: bool = False
    cards: tuple[int, ...] = ()
    succeeded: bool | None = None
    greens: int = 0
    critical: bool = False
    damage: int = 0

    def others(self, bearer: str) -> tuple[str, ...]:
        """The other party, from one character's side."""
        return (self.who,) if bearer != self.who and bearer in self.targets else self.targets
