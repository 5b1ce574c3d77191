"""Modifiers: effects that adjust a number while their conditions hold."""

from abc import abstractmethod
from typing import ClassVar, Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Stat
from fortune_engine.flavor.content import to_ids
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.attributes import ATTRIBUTES, MAX_NPC_ATTRIBUTE, Attribute, to_attribute
from fortune_engine.mechanics.cards import more_cards, to_card
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import bare, one_of, spoken
from fortune_engine.mechanics.validation import brief, whole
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
        stat: What it adjusts. For `"forbid"` and `"immunity"`, any number but 0 will do. For
            `"damage-dealt"` and `"damage-taken"` it is a change in percent.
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


def check_amount(modifier: Modifier, field: str, amount: object, least: int) -> None:
    name = type(modifier).__name__
    if isinstance(amount, str | list | tuple):
        raise BadValueError(
            f"{name}'s {field} must be a whole number, not {brief(amount)}. "
            f"Did you mean {name}(situation={brief(amount)})?"
        )
    whole(amount, f"{name}'s {field}", least)


@attrs.frozen
class _Flat(Modifier):
    amount: int = 1
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))

    _least: ClassVar[int] = -MAX_NUMBER

    def __attrs_post_init__(self) -> None:
        check_amount(self, "amount", self.amount, self._least)

    def adjust(self, context: Context) -> int:
        return self.amount * context.who.counter(self.per) if self.per else self.amount

    def _clauses(self) -> list[str]:
        return [*([f"per point of {spoken(self.per)}"] if self.per else []), *super()._clauses()]


@attrs.frozen
class Advantage(_Flat):
    """Draw `amount` more cards and discard the worst. With `per=`, that is for each point of a counter."""

    stat = "advantage"

    _least = 1

    def describe(self) -> str:
        return f"advantage {self.amount} on checks"


@attrs.frozen
class Disadvantage(_Flat):
    """Draw `amount` more cards and discard the best."""

    stat = "advantage"

    _least = 1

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


@attrs.frozen
class Initiative(_Flat):
    """Add to Quick for the order of turns alone. The order changes only between rounds (X4)."""

    stat = "initiative"

    def describe(self) -> str:
        return f"{self.amount:+d} initiative"


@attrs.frozen
class AttributeBonus(_Flat):
    """Add to an attribute, or take from it. It stays within 1 to 5, and maximum health stays (X1)."""

    stat = "attribute"
    attribute: Attribute = attrs.field(kw_only=True, converter=to_attribute)

    def adjust(self, context: Context) -> int:
        return super().adjust(context) if context.attribute == self.attribute else 0

    def describe(self) -> str:
        return f"{self.amount:+d} {self.attribute.title()}"


@attrs.frozen(kw_only=True)
class SetAttributes(Modifier):
    """Another shape: each attribute that is given takes the place of your own. Maximum health stays (X1)."""

    stat = "attribute"
    tough: int | None = None
    quick: int | None = None
    smart: int | None = None

    def __attrs_post_init__(self) -> None:
        if not self._scores:
            raise BadValueError("SetAttributes needs tough=, quick= or smart=.")
        for attribute, score in self._scores.items():
            whole(score, f"SetAttributes' {attribute}", 1, MAX_NPC_ATTRIBUTE)

    @property
    def _scores(self) -> dict[str, int]:
        return {name: score for name in ATTRIBUTES if (score := getattr(self, name)) is not None}

    def adjust(self, context: Context) -> int:
        name = str(context.attribute)
        own: int = getattr(context.actor, name, 0)
        return self._scores.get(name, own) - own

    def describe(self) -> str:
        return listed(f"{attribute.title()} becomes {score}" for attribute, score in self._scores.items())


@attrs.frozen
class ExtraCards(_Flat):
    """Add copies of a `card` to the deck for your checks, or take them out. It stays a legal deck (X5)."""

    stat = "deck"
    card: int = attrs.field(kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        to_card(self.card)

    def adjust(self, context: Context) -> int:
        return super().adjust(context) if context.cards == (self.card,) else 0

    def describe(self) -> str:
        return f"the deck has {more_cards(self.card, self.amount)}"


@attrs.frozen
class _Share(Modifier):
    percent: int

    def __attrs_post_init__(self) -> None:
        check_amount(self, "percent", self.percent, 0)

    def adjust(self, context: Context) -> int:
        return self.percent - 100

    @property
    def _share(self) -> str:
        return {0: "no", 50: "half", 200: "double", 300: "triple"}.get(
            self.percent, f"{self.percent}% of the"
        )


@attrs.frozen
class DamageDealt(_Share):
    """Multiply your attack's Greens, rating and bonuses: a `percent` of 200 doubles them. It rounds down."""

    stat = "damage-dealt"

    def describe(self) -> str:
        return f"{self._share} damage dealt"


@attrs.frozen
class DamageTaken(_Share):
    """Multiply the damage that you take before armor, direct harm too: a `percent` of 50 halves it."""

    stat = "damage-taken"

    def describe(self) -> str:
        return f"{self._share} damage taken"


@attrs.frozen(kw_only=True)
class Immunity(Modifier):
    """Take no damage: `Immunity(situation="fire")`. Or, with `conditions`, no effect can give you those."""

    stat = "damage-taken"
    conditions: tuple[str, ...] = attrs.field(default=(), converter=to_ids, metadata=names("condition"))

    def __attrs_post_init__(self) -> None:
        if self.conditions and self.situation:
            raise BadValueError(
                "An Immunity is to damage in a situation= or to conditions=. Use one for each."
            )

    @property
    def _channel(self) -> Stat:
        return "immunity" if self.conditions else self.stat

    def adjust(self, context: Context) -> int:
        return sum(bare(each) in context.tags for each in self.conditions) if self.conditions else -100

    def describe(self) -> str:
        return "immune to " + (listed(f'"{spoken(each)}"' for each in self.conditions) or "damage")
