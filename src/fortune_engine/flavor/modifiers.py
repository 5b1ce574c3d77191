"""Modifiers: effects that adjust a number while their conditions hold."""

from abc import abstractmethod
from typing import ClassVar, Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Stat
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.names import one_of, spoken
from fortune_engine.mechanics.validation import signed, whole
from fortune_engine.mechanics.wording import counted, listed

Reach = Literal["self", "allies", "foes", "opponent"]
STATS: tuple[Stat, ...] = get_args(Stat)
REACHES: tuple[Reach, ...] = get_args(Reach)

_FOR = {"allies": "for your allies", "foes": "for your foes", "opponent": "for your opponent in an attack"}


def _reach(value: Reach) -> Reach:
    return one_of(value, REACHES, "reach")


@attrs.frozen
class Modifier(Situational):
    """Adjusts one stat. To write your own, subclass it with `@attrs.frozen`, and set `stat`.

    Attributes:
        stat: What it adjusts. For `"forbid"`, any number but 0 forbids the action.
        situation: It applies only when the situation has one of these tags.
        reach: Whose stat: your own; that of your `"allies"` or `"foes"`, while you can act; or that of
            your `"opponent"`, who attacks you or whom you attack.
    """

    stat: ClassVar[Stat]
    reach: Reach = attrs.field(default="self", kw_only=True, converter=_reach)

    @abstractmethod
    def adjust(self, context: Context) -> int:
        """How much to add. It must depend on `context` and this object's fields alone."""

    @property
    def _channel(self) -> Stat:
        if getattr(self, "stat", None) not in STATS:
            raise BadValueError(f"{type(self).__name__} must set stat to one of: {', '.join(STATS)}.")
        return self.stat

    def _clauses(self) -> list[str]:
        return [*([_FOR[self.reach]] if self.reach != "self" else []), *super()._clauses()]


@attrs.frozen
class _Flat(Modifier):
    amount: int = 1
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))

    def __attrs_post_init__(self) -> None:
        signed(self.amount, f"{type(self).__name__}'s amount")

    def adjust(self, context: Context) -> int:
        return self.amount * context.who.counter(self.per) if self.per else self.amount

    def _clauses(self) -> list[str]:
        return [*([f"per point of {spoken(self.per)}"] if self.per else []), *super()._clauses()]


@attrs.frozen
class Advantage(_Flat):
    """Draw `amount` more cards and discard the worst. With `per=`, that is for each point of a counter."""

    stat = "advantage"

    def __attrs_post_init__(self) -> None:
        whole(self.amount, "Advantage's amount", 1)

    def describe(self) -> str:
        return f"advantage {self.amount} on checks"


@attrs.frozen
class Disadvantage(_Flat):
    """Draw `amount` more cards and discard the best."""

    stat = "advantage"

    def __attrs_post_init__(self) -> None:
        whole(self.amount, "Disadvantage's amount", 1)

    def adjust(self, context: Context) -> int:
        return -super().adjust(context)

    def describe(self) -> str:
        return f"disadvantage {self.amount} on checks"


@attrs.frozen
class BonusGreens(_Flat):
    """Add to a check's total, or take from it. Bonus Greens earn no fortune."""

    stat = "greens"

    def describe(self) -> str:
        return f"{'+' if self.amount > 0 else ''}{counted(self.amount, 'Green')} on checks"


@attrs.frozen
class Damage(_Flat):
    """Add to the damage of an attack that hits, or take from it."""

    stat = "damage"

    def describe(self) -> str:
        return f"{self.amount:+d} damage dealt"


@attrs.frozen
class Vulnerability(_Flat):
    """Take more damage, direct harm too: `Vulnerability(situation="silver")`."""

    stat = "vulnerability"

    def describe(self) -> str:
        return f"{self.amount:+d} damage taken"


@attrs.frozen
class Armor(_Flat):
    """Add to the best piece of armor, or take from it. On a piece of armor, it changes that piece alone."""

    stat = "armor"

    def describe(self) -> str:
        return f"{self.amount:+d} armor"


@attrs.frozen
class Healing(_Flat):
    """Add to the health that a healing method restores when you are the healer."""

    stat = "healing"

    def describe(self) -> str:
        return f"{self.amount:+d} healing given"


@attrs.frozen
class Recovery(_Flat):
    """Add to the health that a healing method restores when you are the patient."""

    stat = "recovery"

    def describe(self) -> str:
        return f"{self.amount:+d} healing received"


@attrs.frozen
class Forbid(Modifier):
    """Forbid whatever fits: `Forbid(situation="attack")`. On a weapon, it stops attacks with that weapon."""

    stat = "forbid"

    def adjust(self, context: Context) -> int:
        return 1

    def _where(self) -> list[str]:
        return []

    def describe(self) -> str:
        if not self.situation:
            return "forbids every action"
        return f"forbids whatever involves {listed(map(spoken, self.situation), 'or')}"
