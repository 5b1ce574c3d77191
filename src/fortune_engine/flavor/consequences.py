"""Consequences: the closed set of things that an effect can make happen."""

from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.attributes import Attribute, to_attribute
from fortune_engine.mechanics.limits import MAX_CALLED_CHECKS
from fortune_engine.mechanics.names import one_of, spoken, to_tags
from fortune_engine.mechanics.saved import members, saved_as
from fortune_engine.mechanics.validation import brief, flag, several, signed, whole
from fortune_engine.mechanics.wording import counted, listed

Aim = Literal["self", "target", "allies", "foes"]
AIMS: tuple[Aim, ...] = get_args(Aim)

_WHOM = {"self": "you", "target": "the other party", "allies": "each ally", "foes": "each foe"}


def _aim(value: Aim) -> Aim:
    return one_of(value, AIMS, "aim")


def _amount(value: int) -> int:
    return whole(value, "An amount")


def _change(value: int) -> int:
    return signed(value, "A change")


def _flag(value: bool) -> bool:
    return flag(value, "A switch")


def _some(value: int | None) -> int | None:
    return None if value is None else whole(value, "A number of turns or uses", 1)


def _scaled(amount: int, per_green: int, noun: str) -> str:
    if not per_green:
        return f"{amount} {noun}"
    return f"{amount} {noun} and {per_green} more per Green" if amount else f"{per_green} {noun} per Green"


@saved_as("consequence", family=True)
@attrs.frozen
class Consequence:
    """Something that happens to whoever it is aimed at. The set is closed: do not subclass it.

    Attributes:
        aim: `"self"` is the character who has the effect, and `"target"` the other party. `"allies"`
            (not counting self) and `"foes"` are all who stand, within the encounter if one is running.
    """

    aim: Aim = attrs.field(default="self", kw_only=True, converter=_aim)

    def describe(self) -> str:
        """What happens, in words."""
        raise NotImplementedError

    def _does(self, verb: str) -> str:
        return f"you {verb}" if self.aim == "self" else f"{_WHOM[self.aim]} {verb}s"

    def _for(self, gear: str | None) -> str:
        """Only the condition knows whether it goes on you or on your item, so that is left unsaid."""
        if gear:
            return f" on {self._whose(gear)}"
        return "" if self.aim == "self" else f" on {_WHOM[self.aim]}"

    def _whose(self, gear: str | None) -> str:
        owner = "your" if self.aim == "self" else f"{_WHOM[self.aim]}'s"
        return f"{owner} {spoken(gear)}" if gear else "the item"


def to_consequences(value: Consequence | Iterable[Consequence] | None) -> tuple[Consequence, ...]:
    given: tuple[Consequence, ...] = several(value)
    for entry in given:
        if type(entry) not in CONSEQUENCES:
            allowed = ", ".join(kind.__name__ for kind in CONSEQUENCES)
            raise BadValueError(f"{brief(entry)} is not a consequence. Choose from: {allowed}.")
    return given


def in_words(consequences: Iterable[Consequence]) -> str:
    return listed(consequence.describe() for consequence in consequences) or "nothing happens"


@saved_as("deal-harm")
@attrs.frozen
class DealHarm(Consequence):
    """Damage. It is direct, skipping armor and soak, unless `direct=False`. `tags` meet vulnerabilities."""

    amount: int = attrs.field(default=1, converter=_amount)
    per_green: int = attrs.field(default=0, kw_only=True, converter=_amount)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    direct: bool = attrs.field(default=True, kw_only=True, converter=_flag)

    def describe(self) -> str:
        kind = " ".join([*(["direct"] if self.direct else []), *map(spoken, self.tags), "damage"])
        return f"{self._does('take')} {_scaled(self.amount, self.per_green, kind)}"


@saved_as("restore-health")
@attrs.frozen
class RestoreHealth(Consequence):
    """Health comes back, up to the maximum."""

    amount: int = attrs.field(default=1, converter=_amount)
    per_green: int = attrs.field(default=0, kw_only=True, converter=_amount)

    def describe(self) -> str:
        return f"{self._does('regain')} {_scaled(self.amount, self.per_green, 'health')}"


@saved_as("slay")
@attrs.frozen
class Slay(Consequence):
    """Death, which Luck may cheat if the GM permits."""

    def describe(self) -> str:
        return self._does("die")


@saved_as("add-condition")
@attrs.frozen
class AddCondition(Consequence):
    """Give a condition, until it is lifted or for the bearer's next `turns` turns.

    A condition declared with `on_item=True` goes on an item: the `gear` named, or else `Context.item`.
    """

    condition: str = attrs.field(metadata=names("condition"))
    turns: int | None = attrs.field(default=None, kw_only=True, converter=_some)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        lasting = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        return f'"{spoken(self.condition)}" sets in{self._for(self.gear)}{lasting}'


@saved_as("lift-condition")
@attrs.frozen
class LiftCondition(Consequence):
    """End a condition. One that is on an item is found as for `AddCondition`."""

    condition: str = attrs.field(metadata=names("condition"))
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        return f'"{spoken(self.condition)}" ends{self._for(self.gear)}'


@saved_as("move-counter")
@attrs.frozen
class MoveCounter(Consequence):
    """Raise a counter, or lower it with a negative `change`. It stops at 0 and at its maximum."""

    counter: str = attrs.field(metadata=names("counter"))
    change: int = attrs.field(default=1, converter=_change)

    def describe(self) -> str:
        return (
            f"{self._does('gain' if self.change >= 0 else 'lose')} {abs(self.change)} {spoken(self.counter)}"
        )


@saved_as("refill")
@attrs.frozen
class Refill(Consequence):
    """Give uses back to the `gear` named, or else to `Context.item`. With no number, fill it."""

    uses: int | None = attrs.field(default=None, converter=_some)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        return (
            f"{self._whose(self.gear)} regains {counted(self.uses, 'use') if self.uses else 'all its uses'}"
        )


@saved_as("drain")
@attrs.frozen
class Drain(Consequence):
    """Take uses from the `gear` named, or else from `Context.item`. With no number, empty it."""

    uses: int | None = attrs.field(default=None, converter=_some)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        return f"{self._whose(self.gear)} loses {counted(self.uses, 'use') if self.uses else 'all its uses'}"


@saved_as("change-fortune")
@attrs.frozen(kw_only=True)
class ChangeFortune(Consequence):
    """Add to a PC's pools, or take from them with a negative number. They stop at 0."""

    good: int = attrs.field(default=0, converter=_change)
    bad: int = attrs.field(default=0, converter=_change)

    def describe(self) -> str:
        pools = (("good", self.good), ("bad", self.bad))
        return listed(
            f"{self._does('gain' if n > 0 else 'lose')} {abs(n)} {p} fortune" for p, n in pools if n
        )


@saved_as("summon")
@attrs.frozen
class Summon(Consequence):
    """An NPC joins the summoner's side, under their control, unless `limit` of them already stand.

    It leaves when the encounter ends, or when its summoner leaves.
    """

    npc: str = attrs.field(metadata=names("npc"))
    limit: int = attrs.field(default=1, kw_only=True, converter=_amount)

    def describe(self) -> str:
        return f'{self._does("summon")} "{spoken(self.npc)}" (at most {self.limit} at a time)'


@saved_as("call-check")
@attrs.frozen
class CallCheck(Consequence):
    """Call for a check, then follow one branch.

    In the branches `"self"` is still whoever has the effect, and `"target"` is whoever else made the check.
    With `beat_greens`, the total must be higher than the Greens of the check that led here.
    """

    attribute: Attribute = attrs.field(converter=to_attribute)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    beat_greens: bool = attrs.field(default=False, kw_only=True, converter=_flag)
    success: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    failure: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        if self._depth() > MAX_CALLED_CHECKS:
            raise LimitError(f"Checks are called within checks past the limit of {MAX_CALLED_CHECKS} deep.")

    def _depth(self) -> int:
        inner = (each for each in self.success + self.failure if isinstance(each, CallCheck))
        return 1 + max((each._depth() for each in inner), default=0)

    def describe(self) -> str:
        about = f" for {listed(map(spoken, self.situation))}" if self.situation else ""
        against = " to beat your Greens" if self.beat_greens else ""
        outcomes = (("success", self.success), ("failure", self.failure))
        branches = "; ".join(f"on a {name} {in_words(branch)}" for name, branch in outcomes if branch)
        return (
            f"{self._does('make')} a {self.attribute.title()} check{about}{against} ({branches or 'no more'})"
        )


CONSEQUENCES = tuple(members(Consequence).values())
