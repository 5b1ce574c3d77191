"""Modifiers: effects that change a stat while their conditions hold."""

import re
from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational
from fortune_engine.flavor.formulas import SELF, Amount, Number, Read, Who, amount_words, to_amount, to_who
from fortune_engine.flavor.formulas.facts import AGAINST
from fortune_engine.flavor.formulas.lookups import tag_in_words
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, THE_TARGET, Opaque, Scope, Voice
from fortune_engine.flavor.stats import COUNTS_AS, STATS, WAYS, Change, Stat, Way, directions, stat_facts
from fortune_engine.mechanics.attributes import ATTRIBUTES, MAX_PC_ATTRIBUTE
from fortune_engine.mechanics.cards import CARD_NAMES, to_card
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.validation import signed
from fortune_engine.mechanics.wording import listed

Does = tuple[Way, Amount, str | int | None]
"""A `Change`, with its amount as it was written."""

# For these, what `adjust()` gives is a change in percent.
_IN_PERCENT = ("damage-dealt", "damage-taken")
_SWITCHES = {
    "forbid": "a ban on acting",
    "surprise": "surprised when an encounter starts",
    "immunity": "immunity to conditions",
    "critical": "the check is a critical",
    "irreducible": "damage that cannot be reduced",
}
# Their situation says which item, ability, counter or condition they are about.
_OF_SOMETHING = ("uses", "recharge", "counter-max", "duration", "immunity")
_PLURAL = re.compile(r"(?:(?<=use)|(?<=turn)|(?<=card)|(?<=Green))s")


def share_in_words(percent: int) -> str:
    return {0: "no", 50: "half", 200: "double", 300: "triple"}.get(percent, f"{percent}% of the")


@attrs.frozen
class Modifier(Situational):
    """Adjusts one stat. To write your own, subclass it with `@attrs.frozen`, and set `stat`.

    Attributes:
        stat: What it adjusts. For `"forbid"` and `"immunity"`, any number but 0 will do. For
            `"damage-dealt"` and `"damage-taken"`, `adjust` gives a change in percent.
        situation: It applies only when the situation has one of these tags.
        reach: Whose stat, as a selector: your own; that of your `"allies"` or `"foes"`, while you can act;
            or that of your `"opponent"`, who attacks you or whom you attack.
    """

    stat: ClassVar[Stat]
    reach: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)

    @abstractmethod
    def adjust(self, context: Context) -> int:
        """How much to add. It must depend on `context` and this object's fields alone."""

    @property
    def _channel(self) -> Channel:
        if getattr(self, "stat", None) not in STATS:
            raise BadValueError(f"{type(self).__name__} must set stat to one of: {', '.join(STATS)}.")
        return COUNTS_AS.get(self.stat, self.stat)

    @cached_property
    def _changes(self) -> tuple[Change, ...]:
        """All that the rules know of what it does."""
        return self._defined() or (self._by_adjust(),)

    def _defined(self) -> tuple[Change, ...]:
        return ()

    def _by_adjust(self) -> Change:
        neutral = 100 if self.stat in _IN_PERCENT and self._channel != "immunity" else 0

        def amount(context: Context) -> int:
            given = self.adjust(context)
            # Armor may stop all of a hit, and a hit may add up to more than any one number.
            fits = type(given) is int and abs(given) <= MAX_NUMBER + context.damage
            return neutral + (given if fits else signed(given, "What adjust() returns"))

        part = self.stat if self.stat in ATTRIBUTES else None
        return Change("percent" if neutral else "add", Opaque("number", amount, self.describe), part)

    @cached_property
    def _asks(self) -> frozenset[Read]:
        """All that it reads, where `each` is whom it reaches."""
        amounts = (change.amount for change in self._changes if not isinstance(change.amount, int))
        trees = (*amounts, self.reach.tree, *(each._tree for each in self.when))
        return frozenset(read for tree in trees for read in tree.asks(self.reach.among))

    @cached_property
    def _sought(self) -> frozenset[str]:
        """The tags that it looks for."""
        asked = (read.name for read in self._asks if read.fact == "tags" and not read.of and read.name)
        return frozenset((*self.situation, *asked))

    @cached_property
    def _gains(self) -> frozenset[int]:
        """Whether it can help (1), and whether it can hinder (-1), whoever has the stat. 0 is no telling."""
        return frozenset(gain for change in self._changes for gain in self._gains_by(change))

    def _gains_by(self, change: Change) -> set[int]:
        way, amount, part = change
        if isinstance(amount, Opaque):
            return {0}
        low, high = (amount, amount) if isinstance(amount, int) else amount.span
        if self._channel == "attribute" and way == "set":
            return directions("add", low - MAX_PC_ATTRIBUTE, high - 1)
        if self._channel == "immunity":
            return {1, -1}  # A condition may be a blessing.
        better = stat_facts(self.stat).better * (-1 if part in (-1, -2) else 1)
        return {better * sign for sign in directions(way, low, high)}

    @property
    def _voice(self) -> Voice:
        # For whoever is hit, "the target" would seem to be themself.
        defends = (stat_facts(self.stat).role == "receiving") != (self.reach.among <= AGAINST)
        return self.reach.voice._replace(target=OTHER_PARTY if defends else THE_TARGET)

    def _where(self) -> list[str]:
        if self._channel in _OF_SOMETHING and self.situation:
            return ["for " + listed((f'"{tag_in_words(tag)}"' for tag in self.situation), "or")]
        return super()._where()

    def _clauses(self) -> list[str]:
        whom = self.reach.tree.crowd(Voice(target=OTHER_PARTY))
        return [*([f"for {whom}"] if self.reach != SELF else []), *super()._clauses()]


@attrs.frozen
class Defined(Modifier):
    """A modifier that is no more than its changes."""

    @abstractmethod
    def _does(self) -> list[Does]:
        """Its changes."""

    def _stated(self) -> tuple[Change, ...]:
        return tuple(
            Change(way, n.tree if isinstance(n, Number) else n, part) for way, n, part in self._does()
        )

    def _defined(self) -> tuple[Change, ...]:
        # An author's subclass may have an `adjust` of its own.
        return self._stated() if type(self).adjust is Defined.adjust else ()

    def adjust(self, context: Context) -> int:
        added = 0
        for way, amount, part in self._stated():
            if part in (None, *context.cards, context.attribute) or (
                not context.attribute and part in context.tags
            ):
                number = amount if isinstance(amount, int) else amount.value(Scope(context))
                neutral = {"add": 0, "percent": 100, "set": getattr(context.each, str(part), 0)}
                added += number - neutral.get(way, number)
        return added

    def describe(self) -> str:
        return listed(self._in_words(*change) for change in self._does())

    def _in_words(self, way: Way, amount: Amount, part: str | int | None) -> str:
        noun = stat_facts(self.stat).noun
        if way == "add":
            noun = noun.replace("the checked", "to the checked" if isinstance(amount, int) else "checked")
        if part:
            noun = part.title() if isinstance(part, str) else f"{CARD_NAMES[part]} {noun}"
        number = amount.words(self._voice) if isinstance(amount, Number) else str(amount)
        match way:
            case "add" | "set" if self.stat in _SWITCHES and isinstance(amount, int) and amount:
                return _SWITCHES[self.stat]
            case "set" | "at_most" if self.stat == "surprise" and amount == 0:
                return "never surprised"
            case "set" | "at_most" if self.stat == "critical" and amount == 0:
                return "the check is no critical"
            case "add" if isinstance(amount, int):
                return f"{amount:+d} {_PLURAL.sub('', noun, 1) if abs(amount) == 1 else noun}"
            case "add" if (
                number.startswith("minus ") and isinstance(amount, Number) and amount.tree.span[1] <= 0
            ):
                less = "disadvantage on checks equal to" if self.stat == "advantage" else f"{noun} lowered by"
                return f"{less} {number.removeprefix('minus ')}"
            case "add" if isinstance(amount, Number) and amount.tree.span[0] < 0 and number.startswith("-"):
                return f"{noun} changed by {number}"
            case "add":
                return f"extra {amount_words(amount, noun, self._voice)}"
            case "percent" if isinstance(amount, int):
                return f"{share_in_words(amount)} {noun}"
            case "percent":
                return f"{noun} at a percentage equal to {number}"
            case "set":
                return f"{noun} becomes {number}"
        return f"{noun} of {way.replace('_', ' ')} {number}"


def _stat(value: Stat) -> Stat:
    return one_of(value, STATS, "stat")


def _amount(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "An amount", -MAX_NUMBER)


def _card(value: int | None) -> int | None:
    return None if value is None else to_card(value)


@attrs.frozen
class Modify(Defined):
    """Change any stat: `Modify("armor", at_least=2)`. Each amount is a number or a formula.

    Attributes:
        stat: What it changes.
        set: It becomes this. Of several, the latest gained stands.
        add: Then this is added.
        percent: Then it is multiplied: 200 doubles it. It rounds down.
        at_least: Then it is raised to this.
        at_most: And last, it is lowered to this.
        card: For the `"deck"`: the card whose number it changes.
    """

    stat: Stat = attrs.field(converter=_stat)  # type: ignore[misc]
    set: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    add: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    percent: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    at_least: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    at_most: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    card: int | None = attrs.field(default=None, kw_only=True, converter=_card)

    def __attrs_post_init__(self) -> None:
        if not self._does():
            raise BadValueError("Modify needs add=, set=, percent=, at_least= or at_most=.")
        if (self.stat == "deck") != (self.card is not None):
            raise BadValueError('The stat "deck" goes with card=, which says whose number changes.')
        if isinstance(self.percent, int) and self.percent < 0:
            raise BadValueError(
                "percent= is what is left of the stat, so 50 halves it. It cannot be below 0."
            )

    def _does(self) -> list[Does]:
        part = self.stat if self.stat in ATTRIBUTES else self.card
        return [(way, amount, part) for way in WAYS if (amount := getattr(self, way)) is not None]
