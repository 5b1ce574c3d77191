"""The events of a flavor's effects."""

from typing import Literal

import attrs

from fortune_engine.events.basics import CharacterEvent, change_in_words
from fortune_engine.mechanics.durations import Until, lasts
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted, listed, singular


def _bearer(who: Ref, item: Ref | None) -> str:
    return f"{who}'s {item}" if item else str(who)


@saved_as("ability-used")
@attrs.frozen
class AbilityUsed(CharacterEvent):
    """A power, an ability or a reaction is used, or a trait is paid for."""

    ability: Ref
    targets: tuple[Ref, ...] = ()

    def _words(self) -> str:
        aim = f" on {listed(self.targets)}" if self.targets else ""
        return f"{self.who} uses {self.ability}{aim}."


@saved_as("triggered")
@attrs.frozen
class Triggered(CharacterEvent):
    """A trigger fires. Its consequences follow. It is `innate` if its source is their type or template.

    Attributes:
        does: What it does, in the sheet's words, if no event of its own will tell that.
    """

    source: Ref
    innate: bool = False
    does: str = ""

    def _words(self) -> str:
        does = f": {self.does}" if self.does else ""
        if self.who.name.rstrip("0123456789 ") == self.source.name:
            return f"{self.who}'s nature takes effect{does}."
        return f"{self.who}'s {self.source}{' nature' if self.innate else ''} takes effect{does}."


@saved_as("chose")
@attrs.frozen
class Chose(CharacterEvent):
    """Someone takes an `option` that a `source` gives them, or has `picked` someone or something for it."""

    source: Ref
    option: str | None
    picked: Ref | None

    def _words(self) -> str:
        if self.picked:
            return f"{self.who} picks {self.picked} ({self.source})."
        return f"{self.who} chooses {self.option or 'to go ahead'} ({self.source})."


@saved_as("dice-rolled")
@attrs.frozen
class DiceRolled(CharacterEvent):
    """Someone rolls plain `dice` for an effect, each with so many `sides`, to a `total`."""

    dice: int
    sides: int
    total: int

    def _words(self) -> str:
        return f"{self.who} rolls {self.total} on {self.dice}d{self.sides}."


@saved_as("condition-added")
@attrs.frozen
class ConditionAdded(CharacterEvent):
    """A character, or an `item` of theirs, gets a condition.

    Attributes:
        by_giver: It goes by its giver's turns.
        tied: It lasts only while something holds of its giver.
        does: For a boost, what it does, as a sentence.
    """

    condition: Ref
    turns: int | None
    item: Ref | None
    until: Until | None = None
    by_giver: bool = False
    tied: bool = False
    does: str = ""

    @property
    def lasts(self) -> str:
        """How long, in words to follow its name, such as " until a rest". Empty if it lasts until lifted."""
        return lasts(self.turns, self.until, self.by_giver, self.tied)

    def _words(self) -> str:
        gains = f"{_bearer(self.who, self.item)} gains the condition {self.condition}{self.lasts}."
        return f"{gains} {self.does}".rstrip()


@saved_as("condition-lifted")
@attrs.frozen
class ConditionLifted(CharacterEvent):
    """A condition ends."""

    condition: Ref
    item: Ref | None

    def _words(self) -> str:
        return f"{_bearer(self.who, self.item)} loses the condition {self.condition}."


@saved_as("counter-moved")
@attrs.frozen
class CounterMoved(CharacterEvent):
    """A counter moved by `change`, and now stands at `value`."""

    counter: Ref
    change: int
    value: int

    def _words(self) -> str:
        counter = singular(str(self.counter), self.change)
        return f"{self.who} {change_in_words(self.change)} {counter} (now {self.value})."


@saved_as("uses-changed")
@attrs.frozen
class UsesChanged(CharacterEvent):
    """The uses of an `item`, or of a granted effect, moved by `change`, and `uses` are left."""

    item: Ref
    change: int
    uses: int

    def _words(self) -> str:
        has = "now has" if self.change > 0 else "has"
        return f"{self.who}'s {self.item} {has} {counted(self.uses, 'use')} left."


@saved_as("recharged")
@attrs.frozen
class Recharged(CharacterEvent):
    """An effect brings back a use of an `ability`, or of anything else that was recharging."""

    ability: Ref

    def _words(self) -> str:
        return f"{self.who}'s {self.ability} is ready again."


@saved_as("resisted")
@attrs.frozen
class Resisted(CharacterEvent):
    """Someone is immune to the condition that an effect would give them."""

    condition: Ref

    def _words(self) -> str:
        return f"{self.who} is immune to {self.condition}."


@saved_as("control-changed")
@attrs.frozen
class ControlChanged(CharacterEvent):
    """Someone falls under the control of a `master` or, with none, is free again."""

    master: Ref | None

    def _words(self) -> str:
        return f"{self.master} controls {self.who}." if self.master else f"{self.who} is free of control."


@saved_as("came-to-nothing")
@attrs.frozen
class CameToNothing(CharacterEvent):
    """Someone's action is paid for, and does nothing: a reaction `cancelled` it, or it could not work."""

    cancelled: bool

    def _words(self) -> str:
        return f"{self.who}'s action {'is cancelled' if self.cancelled else 'comes to nothing'}."


How = Literal["prevented", "raised", "lessened", "redirected", "turned into a miss"]


@saved_as("altered")
@attrs.frozen
class Altered(CharacterEvent):
    """An effect changes what was about to happen to someone. `to` is whom it affects after all."""

    how: How
    to: Ref

    def _words(self) -> str:
        if self.how == "turned into a miss":
            # This is told before the check ends, and the check may still be a success.
            return f"{self.who} avoids the attack, even if its check succeeds."
        how = f"turned on {self.to}" if self.how == "redirected" else self.how
        return f"What was coming to {self.who} is {how}."
