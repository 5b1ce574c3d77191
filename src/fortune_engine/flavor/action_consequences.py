"""The consequences that change the course of play: attacks, turns and clocks."""

from collections.abc import Iterable

import attrs

from fortune_engine.flavor.consequences import (
    Consequence,
    in_words,
    to_change,
    to_consequences,
    to_count,
    to_switch,
)
from fortune_engine.flavor.formulas import (
    SELF,
    TARGET,
    Amount,
    Formula,
    Number,
    Whether,
    Who,
    amount_words,
    to_who,
)
from fortune_engine.flavor.formulas.facts import PICKED
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.names import spoken, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


@saved_as("make-attack")
@attrs.frozen(kw_only=True)
class MakeAttack(Consequence):
    """Attack someone at once, without taking a turn. It aims at the target, unless told otherwise.

    Attributes:
        weapon: The default is the one that does most for you.
        far: The attack is from afar, and so needs a Ranged weapon.
        situation: More tags for this attack, which also has its own `advantage` and extra `damage`.
        success: What happens once it has hit, as `failure` does if it misses.
    """

    _nests = True
    aim: Who = attrs.field(default=TARGET, converter=to_who)
    weapon: str | None = attrs.field(default=None, metadata=names("gear"))
    far: bool = attrs.field(default=False, converter=to_switch)
    situation: tuple[str, ...] = attrs.field(default=(), converter=to_tags)
    advantage: Amount = attrs.field(default=0, converter=to_change)
    damage: Amount = attrs.field(default=0, converter=to_change)
    success: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)
    failure: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        self._check_depth()

    def _depth(self) -> int:
        return super()._depth() if self._inner else 0

    def describe(self) -> str:
        how = " from afar" if self.far else ""
        damage = self.damage
        extras = [
            self.weapon and ("bare hands" if self.weapon == "unarmed" else f"your {spoken(self.weapon)}"),
            self.advantage and self._edge(self.advantage),
            damage
            and (f"{damage:+d} damage" if isinstance(damage, int) else amount_words(damage, "extra damage")),
        ]
        notes = [
            self.situation and f"it counts as {listed(map(spoken, self.situation))}",
            self.success and f"on a hit {in_words(self.success)}",
            self.failure and f"on a miss {in_words(self.failure)}",
        ]
        if any(extras):
            how += f" with {listed(str(each) for each in extras if each)}"
        if any(notes):
            how += f" ({'; '.join(str(each) for each in notes if each)})"
        return f"you attack {self._whom}{how}"


@saved_as("use-ability")
@attrs.frozen(kw_only=True)
class UseAbility(Consequence):
    """At once, use an ability of yours on whoever this is aimed at. It takes no turn.

    Attributes:
        tags: Its id or a tag. The first that can be used is. The default is the one that set this off.
        free: It costs nothing, and is not spent.
    """

    aim: Who = attrs.field(default=TARGET, converter=to_who)
    tags: tuple[str, ...] = attrs.field(default=(), converter=to_tags)
    free: bool = attrs.field(default=False, converter=to_switch)

    def _formulas(self) -> Iterable[Formula]:
        # It finds the ability by the occasion's tags, which are kept only if something reads them.
        return *super()._formulas(), *([] if self.tags else [Whether("'ability' in tags")])

    def describe(self) -> str:
        on = "" if self.aim == SELF else f" on {self._whom}"
        return f"you use {_called(self.tags) or 'that ability again'}{on}{', for free' * self.free}"


@saved_as("recharge")
@attrs.frozen(kw_only=True)
class Recharge(Consequence):
    """Bring back what is waiting to recharge: abilities, reactions, triggers and options.

    Attributes:
        tags: Their ids or tags. The default is all but those of the entry that has this step.
        uses: How many uses come back. The default is all.
    """

    tags: tuple[str, ...] = attrs.field(default=(), converter=to_tags)
    uses: Amount | None = attrs.field(default=None, converter=to_count)

    def describe(self) -> str:
        uses = self._counted(self.uses, "use") if self.uses else "all uses"
        return f"{self._does('regain')} {uses} of {_called(self.tags) or 'whatever else is recharging'}"


def _called(tags: tuple[str, ...]) -> str:
    return listed(("the ability picked" if tag == PICKED else f'"{spoken(tag)}"' for tag in tags), "or")


@saved_as("dismiss")
@attrs.frozen
class Dismiss(Consequence):
    """A summons leaves the game, as the move ends. It does nothing to anyone else."""

    def describe(self) -> str:
        return self._does("leave") + ("" if self.aim.among == {"summons"} else ", if summoned")


@saved_as("extra-action")
@attrs.frozen
class ExtraAction(Consequence):
    """One more action in this turn, for whoever's turn it is. There is at most one a turn (X4).

    Attributes:
        now: They may attack or use an ability at once, whoever's turn it is.
    """

    now: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def describe(self) -> str:
        if self.now:
            return f"{self._whom} may attack or use an ability at once"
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
