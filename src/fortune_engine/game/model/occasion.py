"""The occasion: what is happening at one step of a move."""

import attrs

from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


@saved_as("occasion")
@inner_value
class Occasion:
    """What is happening, as the rules pass it along and as effects are shown it.

    Attributes:
        who: Whoever acts.
        slot: The place, in their gear, of the item in use.
        cause: The tags of what set it going, if that is not a move of its own.
        amount: How much health, or how many points or turns, a moment is about.
        advantage: That of its check, if some formula asks.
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
    total: int = 0
    cause: tuple[str, ...] = ()
    helper: str | None = None
    amount: int = 0
    advantage: int = 0

    def singly(self) -> list["Occasion"]:
        """The same occasion for each target alone."""
        if len(self.targets) < 2:
            return [self]
        return [attrs.evolve(self, targets=(target,)) for target in self.targets]

    def drawn(
        self, cards: tuple[int, ...], total: int, succeeded: bool, greens: int, critical: bool
    ) -> "Occasion":
        """The same occasion, with how its check ended."""
        return Occasion(
            self.who, self.tags, self.targets, self.attribute, self.slot, self.attack,
            cards, succeeded, greens, critical,
            self.damage, total, self.cause, self.helper, 0, self.advantage,
        )  # fmt: skip

    def dealing(self, damage: int) -> "Occasion":
        """The same occasion, with the damage as it now stands."""
        return Occasion(
            self.who, self.tags, self.targets, self.attribute, self.slot, self.attack,
            self.cards, self.succeeded, self.greens, self.critical,
            damage, self.total, self.cause, self.helper, 0, self.advantage,
        )  # fmt: skip

    def turned_to(self, who: str) -> "Occasion":
        """The same, with someone else as the target. Unaimed harm becomes that someone's occasion."""
        return (
            attrs.evolve(self, targets=(who,)) if self.targets else Occasion(who, self.tags, cause=self.cause)
        )

    def others(self, bearer: str) -> tuple[str, ...]:
        """The other party, from one character's side."""
        return (self.who,) if bearer != self.who and bearer in self.targets else self.targets
