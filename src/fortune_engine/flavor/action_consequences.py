"""The consequences that change the course of play: attacks, turns and clocks."""

from collections.abc import Iterable

import attrs

from fortune_engine.flavor.consequences import Consequence, to_change, to_switch
from fortune_engine.flavor.formulas import TARGET, Amount, Formula, Number, Who, to_who
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.names import spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


@saved_as("make-attack")
@attrs.frozen(kw_only=True)
class MakeAttack(Consequence):
    """Attack someone at once, without taking a turn. It aims at the target, unless told otherwise.

    Attributes:
        weapon: The default is the one that does most for you.
        far: The attack is from afar, and so needs a Ranged weapon.
    """

    aim: Who = attrs.field(default=TARGET, converter=to_who)
    weapon: str | None = attrs.field(default=None, metadata=names("gear"))
    far: bool = attrs.field(default=False, converter=to_switch)

    def describe(self) -> str:
        how = (" from afar" if self.far else "") + (f" ({spoken(self.weapon)})" if self.weapon else "")
        return f"you attack {self._whom}{how}"


@saved_as("extra-action")
@attrs.frozen
class ExtraAction(Consequence):
    """One more action in this turn, for whoever's turn it is. There is at most one a turn (X4)."""

    def describe(self) -> str:
        return f"{self._does('get')} an extra action this turn"


@saved_as("flee")
@attrs.frozen
class Flee(Consequence):
    """Flee or yield: out of the encounter until it ends, and neither down nor dead (K10)."""

    def describe(self) -> str:
        return f"{self._does('leave')} the fight"


@saved_as("move-clock")
@attrs.frozen
class MoveClock(Consequence):
    """Fill a clock by `change`, or turn it back with a negative one. It stops at 0 and at its size (X6)."""

    clock: str = attrs.field(metadata=names("clock"))
    change: Amount = attrs.field(default=1, converter=to_change)
    per_green: Amount = attrs.field(default=0, kw_only=True, converter=to_change)

    def _formulas(self) -> Iterable[Formula]:
        return *super()._formulas(), *([Number("greens")] if self.per_green else [])

    def _moves(self, change: Amount) -> str:
        if isinstance(change, int):
            return f"{'rises' if change > 0 else 'falls'} by {abs(change)}"
        return f"rises by {change.words()}"

    def describe(self) -> str:
        terms = [(self.change, ""), (self.per_green, " per Green")]
        moves = listed(f"{self._moves(n)}{words}" for n, words in terms if n)
        return f'the clock "{spoken(self.clock)}" {moves or "stands still"}'
