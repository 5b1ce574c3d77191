"""The short ways to say a common change. Each is a line or two over what `Modify` does."""

from typing import ClassVar

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.formulas import Amount, to_amount
from fortune_engine.flavor.modifiers import Defined, Does
from fortune_engine.flavor.references import names, to_ids
from fortune_engine.mechanics.attributes import ATTRIBUTES, MAX_NPC_ATTRIBUTE, Attribute, to_attribute
from fortune_engine.mechanics.cards import more_cards, to_card
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import bare, slug, spoken
from fortune_engine.mechanics.validation import brief, whole
from fortune_engine.mechanics.wording import counted, listed


def _checked(modifier: Defined, field: str, least: int) -> None:
    """Its first argument is easily taken for its situation."""
    name, given = type(modifier).__name__, getattr(modifier, field)
    try:
        object.__setattr__(modifier, field, to_amount(given, f"{name}'s {field}", least))
    except BadValueError:
        if isinstance(given, list | tuple) or (isinstance(given, str) and slug(given) == given):
            raise BadValueError(
                f"{name}'s {field} must be a whole number or a formula, not {brief(given)}. "
                f"Did you mean {name}(situation={brief(given)})?"
            ) from None
        raise


def _as_given(value: int | str) -> Amount:
    """Tells a type checker that a formula may be given as text. `_checked` reads it."""
    return value  # type: ignore[return-value]


@attrs.frozen
class _Flat(Defined):
    amount: Amount = attrs.field(default=1, converter=_as_given)
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))

    _least: ClassVar[int] = -MAX_NUMBER
    _sign: ClassVar[str] = ""

    def __attrs_post_init__(self) -> None:
        _checked(self, "amount", self._least)

    @property
    def _part(self) -> str | int | None:
        return None

    def _added(self, per: str | None) -> Amount:
        text = f"{self._sign}({self.amount})" + (f" * self.counter({per!r})" if per else "")
        return to_amount(text, "An amount", -MAX_NUMBER)

    def _does(self) -> list[Does]:
        return [("add", self._added(self.per), self._part)]

    def _plainly(self, amount: int) -> str:
        return self._in_words("add", amount, self._part)

    def describe(self) -> str:
        if isinstance(self.amount, int):
            return self._plainly(self.amount)
        return self._in_words("add", self._added(None), self._part)

    def _clauses(self) -> list[str]:
        return [*([f"per point of {spoken(self.per)}"] if self.per else []), *super()._clauses()]


@attrs.frozen
class Advantage(_Flat):
    """Draw `amount` more cards and discard the worst. With `per=`, that is for each point of a counter."""

    stat = "advantage"

    _least = 1

    def _plainly(self, amount: int) -> str:
        return f"advantage {amount} on checks"


@attrs.frozen
class Disadvantage(_Flat):
    """Draw `amount` more cards and discard the best."""

    stat = "advantage"

    _least, _sign = 1, "-"

    def _plainly(self, amount: int) -> str:
        return f"disadvantage {amount} on checks"


@attrs.frozen
class BonusGreens(_Flat):
    """Add to a check's total, or take from it. Bonus Greens earn no fortune."""

    stat = "greens"

    def _plainly(self, amount: int) -> str:
        return f"{'+' if amount > 0 else ''}{counted(amount, 'Green')} on checks"


@attrs.frozen
class Damage(_Flat):
    """Add to the damage of an attack that hits, or take from it."""

    stat = "damage"

    def _plainly(self, amount: int) -> str:
        return f"{amount:+d} damage dealt"


@attrs.frozen
class Vulnerability(_Flat):
    """Take more damage, direct harm too: `Vulnerability(situation="silver")`."""

    stat = "vulnerability"


@attrs.frozen
class Armor(_Flat):
    """Add to the best piece of armor, or take from it. On a piece of armor, it changes that piece alone."""

    stat = "armor"


@attrs.frozen
class Healing(_Flat):
    """Add to the health that a healing method restores when you are the healer."""

    stat = "healing"


@attrs.frozen
class Recovery(_Flat):
    """Add to the health that a healing method restores when you are the patient."""

    stat = "recovery"


_SHIELDS = {"target": "nobody", "target & foes": "no foe", "target & allies": "no ally"}


@attrs.frozen
class Forbid(Defined):
    """Forbid whatever fits: `Forbid(situation="attack")`. On a weapon, it stops attacks with that weapon."""

    stat = "forbid"

    def _does(self) -> list[Does]:
        return [("add", 1, None)]

    def _where(self) -> list[str]:
        return []

    def describe(self) -> str:
        what = f"involves {listed(map(spoken, self.situation), 'or')}" if self.situation else ""
        if nobody := _SHIELDS.get(self.reach):
            return f"{nobody} can aim anything at you{what and ' that '}{what}"
        return f"forbids whatever {what}" if what else "forbids every action"

    def _clauses(self) -> list[str]:
        return super()._clauses()[self.reach in _SHIELDS :]


@attrs.frozen
class Initiative(_Flat):
    """Add to Quick for the order of turns alone. The order changes only between rounds (X4)."""

    stat = "initiative"


@attrs.frozen
class AttributeBonus(_Flat):
    """Add to an attribute, or take from it. It stays within 1 to 5, and maximum health stays (X1)."""

    stat = "attribute"
    attribute: Attribute = attrs.field(kw_only=True, converter=to_attribute)

    @property
    def _part(self) -> str:
        return self.attribute


def _score(value: int | str | None) -> Amount | None:
    score = None if value is None else to_amount(value, "SetAttributes' score", -MAX_NUMBER)
    return whole(score, "SetAttributes' score", 1, MAX_NPC_ATTRIBUTE) if isinstance(score, int) else score


@attrs.frozen(kw_only=True)
class SetAttributes(Defined):
    """Another shape: each attribute that is given takes the place of your own. Maximum health stays (X1)."""

    stat = "attribute"
    tough: Amount | None = attrs.field(default=None, converter=_score)
    quick: Amount | None = attrs.field(default=None, converter=_score)
    smart: Amount | None = attrs.field(default=None, converter=_score)

    def __attrs_post_init__(self) -> None:
        if not self._does():
            raise BadValueError("SetAttributes needs tough=, quick= or smart=.")

    def _does(self) -> list[Does]:
        return [("set", score, name) for name in ATTRIBUTES if (score := getattr(self, name)) is not None]


@attrs.frozen
class ExtraCards(_Flat):
    """Add copies of a `card` to the deck for your checks, or take them out. It stays a legal deck (X5)."""

    stat = "deck"
    card: int = attrs.field(kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        to_card(self.card)

    @property
    def _part(self) -> int:
        return self.card

    def _plainly(self, amount: int) -> str:
        return f"the deck has {more_cards(self.card, amount)}"


@attrs.frozen
class _Share(Defined):
    percent: Amount = attrs.field(converter=_as_given)

    def __attrs_post_init__(self) -> None:
        _checked(self, "percent", 0)

    def _does(self) -> list[Does]:
        return [("percent", self.percent, None)]


@attrs.frozen
class DamageDealt(_Share):
    """Multiply your attack's Greens, rating and bonuses: a `percent` of 200 doubles them. It rounds down."""

    stat = "damage-dealt"

    def describe(self) -> str:
        return super().describe().replace("damage", "damage dealt", 1)


@attrs.frozen
class DamageTaken(_Share):
    """Multiply the damage that you take before armor, direct harm too: a `percent` of 50 halves it."""

    stat = "damage-taken"


@attrs.frozen(kw_only=True)
class Immunity(Defined):
    """Take no damage: `Immunity(situation="fire")`. Or, with `conditions`, no effect can give you those."""

    stat = "damage-taken"
    conditions: tuple[str, ...] = attrs.field(
        default=(), converter=to_ids, metadata=names("condition-or-tag")
    )

    def __attrs_post_init__(self) -> None:
        if self.conditions and self.situation:
            raise BadValueError(
                "An Immunity is to damage in a situation= or to conditions=. Use one for each."
            )

    @property
    def _channel(self) -> Channel:
        return "immunity" if self.conditions else self.stat

    def _does(self) -> list[Does]:
        return [("add", 1, bare(each)) for each in self.conditions] or [("percent", 0, None)]

    def describe(self) -> str:
        return "immune to " + (listed(f'"{spoken(each)}"' for each in self.conditions) or "damage")
