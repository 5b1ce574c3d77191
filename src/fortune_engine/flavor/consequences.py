"""Consequences: the closed set of things that an effect can make happen."""

from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.attributes import Attribute, to_attribute
from fortune_engine.mechanics.durations import Span, Until, lasting, to_span, to_until
from fortune_engine.mechanics.limits import MAX_CALLED_CHECKS, MAX_NUMBER
from fortune_engine.mechanics.names import one_of, spoken, to_id, to_tags
from fortune_engine.mechanics.saved import SAVED, members, saved_as
from fortune_engine.mechanics.validation import brief, flag, several, signed, whole
from fortune_engine.mechanics.wording import counted, listed

Aim = Literal["self", "target", "allies", "foes", "actor", "players", "npcs", "everyone", "summons"]
Whose = Literal["self", "target"]
AIMS: tuple[Aim, ...] = get_args(Aim)

_WHOM = {
    "self": "you",
    "target": "the other party",
    "allies": "each ally",
    "foes": "each foe",
    "actor": "whoever acts",
    "players": "everyone on the players' side",
    "npcs": "everyone against the players",
    "everyone": "everyone who stands",
    "summons": "each that you summoned",
}


def to_aim(value: Aim) -> Aim:
    return one_of(value, AIMS, "aim")


def _amount(value: int) -> int:
    return whole(value, "An amount")


def to_change(value: int) -> int:
    return signed(value, "A change")


def to_switch(value: bool) -> bool:
    return flag(value, "A switch")


def to_count(value: int | None) -> int | None:
    return None if value is None else whole(value, "A number of turns or uses", 1)


def _side(value: str | None) -> str | None:
    return None if value is None else to_id(value, "A side")


def _whose_counter(value: Whose) -> Whose:
    owners: tuple[Whose, ...] = get_args(Whose)
    return one_of(value, owners, "owner of the counter")


@saved_as("consequence", family=True)
@attrs.frozen
class Consequence:
    """Something that happens to whoever it is aimed at. The set is closed: do not subclass it.

    Attributes:
        aim: `"self"` is the character who has the effect, and `"target"` the other party. `"allies"`
            (not counting self) and `"foes"` are all who stand, within the encounter if one is running.
            So are `"players"`, `"npcs"` and `"everyone"`, which are the same whoever has the effect.
            `"actor"` is whoever attacks, checks or uses an ability, and `"summons"` all that you summoned.
    """

    aim: Aim = attrs.field(
        default="self",
        kw_only=True,
        converter=to_aim,
    )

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

    @property
    def _whom(self) -> str:
        return _WHOM[self.aim]

    def _whose(self, gear: str | None) -> str:
        owner = "your" if self.aim == "self" else f"{_WHOM[self.aim]}'s"
        return f"{owner} {spoken(gear)}" if gear else "the item"


def to_consequences(value: Consequence | Iterable[Consequence] | None) -> tuple[Consequence, ...]:
    given: tuple[Consequence, ...] = several(value)
    for entry in given:
        if not isinstance(entry, Consequence) or type(entry) not in SAVED or type(entry) is Consequence:
            allowed = ", ".join(kind.__name__ for kind in members(Consequence).values())
            raise BadValueError(f"{brief(entry)} is not a consequence. Choose from: {allowed}.")
    return given


def in_words(consequences: Iterable[Consequence]) -> str:
    return listed(consequence.describe() for consequence in consequences) or "nothing happens"


@saved_as("deal-harm")
@attrs.frozen
class DealHarm(Consequence):
    """Damage. It is direct, skipping armor and soak, unless `direct=False`. `tags` meet vulnerabilities.

    Attributes:
        per_green: That much more for each Green of the check that led here.
        per: A counter. `amount` is then for each point of it.
        of: Whose counter: your own (`"self"`), or that of whoever this befalls (`"target"`).
        per_damage: That much more for each point of the damage that a trigger or a reaction answers.
        percent: `amount` is a percentage of their maximum health, rounded up.
    """

    amount: int = attrs.field(default=1, converter=_amount)
    per_green: int = attrs.field(default=0, kw_only=True, converter=_amount)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    direct: bool = attrs.field(default=True, kw_only=True, converter=to_switch)
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))
    of: Whose = attrs.field(default="self", kw_only=True, converter=_whose_counter)
    per_damage: int = attrs.field(default=0, kw_only=True, converter=_amount)
    percent: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def __attrs_post_init__(self) -> None:
        _check_measure(self)

    def describe(self) -> str:
        kind = " ".join([*(["direct"] if self.direct else []), *map(spoken, self.tags), "damage"])
        return f"{self._does('take')} {_measured(self, kind)}"


@attrs.frozen
class _Health(Consequence):
    amount: int = attrs.field(default=1, converter=_amount)
    per_green: int = attrs.field(default=0, kw_only=True, converter=_amount)
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))
    of: Whose = attrs.field(default="self", kw_only=True, converter=_whose_counter)
    per_damage: int = attrs.field(default=0, kw_only=True, converter=_amount)
    percent: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def __attrs_post_init__(self) -> None:
        _check_measure(self)


@saved_as("restore-health")
@attrs.frozen
class RestoreHealth(_Health):
    """Health comes back, up to the maximum. The amount can grow as for `DealHarm`."""

    def describe(self) -> str:
        return f"{self._does('regain')} {_measured(self, 'health')}"


@saved_as("add-temporary-health")
@attrs.frozen
class AddTemporaryHealth(_Health):
    """Health that is lost first, and is not healed. It does not add up: the larger stands (X1).

    Attributes:
        condition: It ends with this condition, and is not given to someone who lacks it. The default is
            the content that gives it, if they hold that. Otherwise it lasts until it is lost.
    """

    condition: str | None = attrs.field(default=None, kw_only=True, metadata=names("condition"))

    def describe(self) -> str:
        lasting = f' while "{spoken(self.condition)}" lasts' if self.condition else ""
        return f"{self._does('gain')} {_measured(self, 'temporary health')}{lasting}"


@saved_as("slay")
@attrs.frozen
class Slay(Consequence):
    """Death, which Luck may cheat if the GM permits."""

    def describe(self) -> str:
        return self._does("die")


@saved_as("add-condition")
@attrs.frozen
class AddCondition(Consequence):
    """Give a condition: for the bearer's next `turns` turns, `until` something, or else until it is lifted.

    A condition declared with `on_item=True` goes on an item: the `gear` named, or else `Context.item`.
    """

    condition: str = attrs.field(metadata=names("condition"))
    turns: int | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        ends = lasting(self.turns, self.until, own=self.aim == "self")
        return f'"{spoken(self.condition)}" sets in{self._for(self.gear)}{ends}'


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
    change: int = attrs.field(default=1, converter=to_change)

    def describe(self) -> str:
        return (
            f"{self._does('gain' if self.change >= 0 else 'lose')} {abs(self.change)} {spoken(self.counter)}"
        )


@saved_as("refill")
@attrs.frozen
class Refill(Consequence):
    """Give uses back to the `gear` named, or else to `Context.item`. With no number, fill it."""

    uses: int | None = attrs.field(default=None, converter=to_count)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        return (
            f"{self._whose(self.gear)} regains {counted(self.uses, 'use') if self.uses else 'all its uses'}"
        )


@saved_as("drain")
@attrs.frozen
class Drain(Consequence):
    """Take uses from the `gear` named, or else from `Context.item`. With no number, empty it."""

    uses: int | None = attrs.field(default=None, converter=to_count)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        return f"{self._whose(self.gear)} loses {counted(self.uses, 'use') if self.uses else 'all its uses'}"


@saved_as("change-fortune")
@attrs.frozen(kw_only=True)
class ChangeFortune(Consequence):
    """Add to a PC's pools, or take from them with a negative number. They stop at 0."""

    good: int = attrs.field(default=0, converter=to_change)
    bad: int = attrs.field(default=0, converter=to_change)

    def describe(self) -> str:
        pools = (("good", self.good), ("bad", self.bad))
        return listed(
            f"{self._does('gain' if n > 0 else 'lose')} {abs(n)} {p} fortune" for p, n in pools if n
        )


@saved_as("summon")
@attrs.frozen
class Summon(Consequence):
    """An NPC joins the summoner's side, under their control, unless `limit` of them already stand.

    Attributes:
        until: When it leaves. With `None` it stays for as long as its summoner does.
        side: It joins this side in place of the summoner's, under the GM: `"npcs"` for reinforcements.
        then: What happens as it arrives, with the newcomer as the target.
    """

    npc: str = attrs.field(metadata=names("npc"))
    limit: int = attrs.field(default=1, kw_only=True, converter=_amount)
    side: str | None = attrs.field(default=None, kw_only=True, converter=_side)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    until: Span | None = attrs.field(default="encounter", kw_only=True, converter=to_span)

    def __attrs_post_init__(self) -> None:
        if any(isinstance(each, Summon | CallCheck) for each in self.then):
            raise BadValueError(
                "A Summon's then= cannot summon or call a check. Give that to the NPC's effects."
            )

    def describe(self) -> str:
        npc = f'"{spoken(self.npc)}"'
        coming = (
            f'{npc} joins the side "{spoken(self.side)}"' if self.side else f"{self._does('summon')} {npc}"
        )
        then = f"; with it as the other party, {in_words(self.then)}" if self.then else ""
        stay = "" if self.until == "encounter" else lasting(None, self.until) or " to stay"
        return f"{coming}{stay} (at most {self.limit} at a time{then})"


@saved_as("call-check")
@attrs.frozen
class CallCheck(Consequence):
    """Call for a check, then follow one branch.

    In the branches `"self"` is still whoever has the effect, and `"target"` is whoever else made the check.
    With `beat_greens`, the total must be higher than the Greens of the check that led here.
    """

    attribute: Attribute = attrs.field(converter=to_attribute)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    beat_greens: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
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


Measured = DealHarm | _Health


def _measured(consequence: Measured, noun: str) -> str:
    """The amount in words, with whatever it grows by."""
    amount, per = consequence.amount, consequence.per
    whose = "their" if consequence.of == "target" and consequence.aim != "self" else "your"
    terms = [
        (amount, f" per point of {whose} {spoken(per)}" if per else ""),
        (consequence.per_green, " per Green"),
        (consequence.per_damage, " per point of the damage"),
    ]
    (number, each), *others = [term for term in terms if term[0]] or terms[:1]
    share = f"{number}% of maximum health{'' if noun == 'health' else f' as {noun}'}"
    measure = share if consequence.percent and amount else f"{number} {noun}"
    return listed([f"{measure}{each}", *(f"{n} more{words}" for n, words in others)])


def given_damage(consequence: Consequence, damage: int) -> Consequence:
    """With each `per_damage` worked out, so that a waiting consequence need not remember the hit."""
    if isinstance(consequence, CallCheck):
        success, failure = (
            [given_damage(each, damage) for each in branch]
            for branch in (consequence.success, consequence.failure)
        )
        return attrs.evolve(consequence, success=success, failure=failure)
    if isinstance(consequence, Measured) and consequence.per_damage:
        amount = min(MAX_NUMBER, consequence.amount + consequence.per_damage * damage)
        return attrs.evolve(consequence, amount=amount, per_damage=0)
    return consequence


def _check_measure(consequence: Measured) -> None:
    if (consequence.per or consequence.percent) and consequence.per_damage:
        raise BadValueError("An amount goes by per_damage=, or else by per= or percent=, not both.")
