"""Consequences: the closed set of things that an effect can make happen."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.formulas import (
    SELF,
    TARGET,
    Amount,
    Formula,
    Number,
    Read,
    Whether,
    Which,
    Who,
    amount_words,
    check_words,
    to_amount,
    to_which,
    to_who,
    tree_of,
)
from fortune_engine.flavor.formulas.facts import OF_THE_DRAW
from fortune_engine.flavor.formulas.lookups import subject
from fortune_engine.flavor.formulas.numbers import Arithmetic
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Voice
from fortune_engine.flavor.references import PICKED_CONDITION, names, parts
from fortune_engine.flavor.requirements import Holds, Requirement, all_of, if_words, to_formulas
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.durations import (
    BY_TURNS,
    CountedBy,
    Span,
    Until,
    lasting,
    to_counted_by,
    to_span,
    to_until,
)
from fortune_engine.mechanics.limits import MAX_CALLED_CHECKS, MAX_NUMBER
from fortune_engine.mechanics.names import spoken, to_tags
from fortune_engine.mechanics.saved import SAVED, members, saved_as
from fortune_engine.mechanics.sides import to_side
from fortune_engine.mechanics.validation import brief, flag, several, whole
from fortune_engine.mechanics.wording import counted, listed, singular

_OF_WHAT_LED_HERE = ("per_green", "per_damage", "beat_greens")


def _amount(value: int | str) -> Amount:
    return to_amount(value, "An amount")


def _growth(value: int) -> int:
    return whole(value, "An amount")


def to_change(value: int | str) -> Amount:
    return to_amount(value, "A change", -MAX_NUMBER)


def to_switch(value: bool) -> bool:
    return flag(value, "A switch")


def to_count(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "A number of turns or uses", 1)


def _test(value: str | None) -> Whether | None:
    return None if value is None else Whether(value)


def _setting(value: int | str | None) -> Amount | None:
    return None if value is None else to_change(value)


def _level(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "A level", 1)


def _level_words(level: Amount, aim: Who) -> str:
    return f"level {level}" if isinstance(level, int) else f"a level equal to {level.words(aim.voice)}"


def _quoted(condition: str) -> str:
    return "that condition" if condition == PICKED_CONDITION else f'"{spoken(condition)}"'


def _side(value: str | None) -> str | None:
    return None if value is None else to_side(value, "A side")


@saved_as("consequence", family=True)
@attrs.frozen
class Consequence:
    """Something that happens to whoever it is aimed at. The set is closed: do not subclass it.

    Attributes:
        aim: Whom it affects, as a selector: `"self"`, `"target"` or `"allies - target"`.
        when: A formula that must hold. It is asked about `each` that it is aimed at, as its turn comes.
    """

    aim: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)
    when: tuple[Holds, ...] = attrs.field(
        default=(), kw_only=True, converter=to_formulas, metadata={"typed_as": tuple[Requirement, ...]}
    )

    # It counts towards the limit on depth.
    _nests: ClassVar[bool] = False
    # The rulebook puts another step in its place, so it is never saved.
    _of_data: ClassVar[bool] = False

    @cached_property
    def _numbers(self) -> dict[str, Number]:
        """Its keywords that are given as formulas."""
        held = attrs.asdict(self, recurse=False)
        return {name: value for name, value in held.items() if isinstance(value, Number)}

    def _given(self, numbers: Mapping[str, Any]) -> Self | None:
        """With what its formulas came to. `None` if it then does nothing, as for 0 turns."""
        try:
            return attrs.evolve(self, when=(), **numbers)
        except BadValueError:
            return None

    def _formulas(self) -> Iterable[Formula]:
        return (held for held in attrs.astuple(self, recurse=False) if isinstance(held, Formula))

    @cached_property
    def _asks(self) -> frozenset[Read]:
        """What its own keywords read, where `each` is whom it is aimed at."""
        trees = (all_of(self.when), *(formula.tree for formula in self._formulas()))
        return frozenset(
            read for tree in trees for read in tree.asks(self.aim.among - {"each"} or SELF.among)
        )

    @cached_property
    def _facts(self) -> frozenset[str]:
        """The names of the table's that it reads, with all that it leads to."""
        nested = (read for each in parts(self, Consequence) for read in each._asks)
        return frozenset(read.fact for read in nested if read.of is None)

    @property
    def _inner(self) -> list["Consequence"]:
        """The consequences that it holds itself."""
        held = (each for each in attrs.astuple(self, recurse=False) if isinstance(each, tuple))
        return [each for group in held for each in group if isinstance(each, Consequence)]

    def _depth(self) -> int:
        return self._nests + max((each._depth() for each in self._inner), default=0)

    def _check_depth(self) -> None:
        if self._depth() > MAX_CALLED_CHECKS:
            raise LimitError(f"Checks and choices nest past the limit of {MAX_CALLED_CHECKS} deep.")

    def describe(self) -> str:
        """What happens, in words."""
        raise NotImplementedError

    def _does(self, verb: str) -> str:
        return f"you {verb}" if self.aim == SELF else f"{self._whom} {verb}s"

    def _changes(self, change: Amount, noun: str) -> str:
        if isinstance(change, int):
            return f"{self._does('gain' if change >= 0 else 'lose')} {abs(change)} {singular(noun, change)}"
        words, tree = change.words(self.aim.voice), change.tree
        negated = isinstance(tree, Arithmetic) and (tree.sign, getattr(tree.left, "held", 1)) == ("-", 0)
        verb = "lose" if words.startswith("minus ") and (negated or tree.span[1] <= 0) else "gain"
        return (
            f"{self._does(verb)} {noun} equal to {words.removeprefix('minus ') if verb == 'lose' else words}"
        )

    def _lasting(self, turns: Amount | None, until: Until | None, *, own: bool = False) -> str:
        if isinstance(turns, Number):
            return (
                f" for {self._counted(turns, 'turn')}{' or' if until else ''}{lasting(None, until, own=own)}"
            )
        return lasting(turns, until, own=own)

    def _edge(self, advantage: Amount) -> str:
        if isinstance(advantage, int):
            return f"{'dis' * (advantage < 0)}advantage {abs(advantage)}"
        return amount_words(advantage, "advantage", self.aim.voice)

    @cached_property
    def _looks_back(self) -> bool:
        """Whether it reads the result of a step before it. `per_green` and its like keep to what led here."""
        keeps = any(getattr(each, key, 0) for each in parts(self, Consequence) for key in _OF_WHAT_LED_HERE)
        return not keeps and not self._facts.isdisjoint((*OF_THE_DRAW, "damage"))

    def _counted(self, count: Amount, noun: str) -> str:
        return (
            counted(count, noun)
            if isinstance(count, int)
            else amount_words(count, f"{noun}s", self.aim.voice)
        )

    def _for(self, gear: str | None) -> str:
        """Only the condition knows whether it goes on you or on your item, so that is left unsaid."""
        if gear:
            return f" on {self._whose(gear)}"
        return "" if self.aim == "self" else f" on {self._whom}"

    @property
    def _whom(self) -> str:
        return self.aim.words(Voice(target=OTHER_PARTY))

    @property
    def _whose_own(self) -> str:
        return "your" if self.aim == "self" else f"{self._whom}'s"

    def _whose(self, gear: str | None) -> str:
        if gear and " who" in f" {self._whom}":
            return f"the {spoken(gear)} of {self._whom}"
        return f"{self._whose_own} {spoken(gear)}" if gear else "the item"


def to_consequences(value: Consequence | Iterable[Consequence] | None) -> tuple[Consequence, ...]:
    given: tuple[Consequence, ...] = several(value)
    for entry in given:
        known = isinstance(entry, Consequence) and (type(entry) in SAVED or "_of_data" in vars(type(entry)))
        if not known or type(entry) is Consequence:
            allowed = ", ".join(kind.__name__ for kind in members(Consequence).values())
            raise BadValueError(f"{brief(entry)} is not a consequence. Choose from: {allowed}.")
    return given


def in_words(consequences: Iterable[Consequence]) -> str:
    def said(each: Consequence) -> str:
        return f"{each.describe()} ({if_words(each.when, each.aim.voice)})" if each.when else each.describe()

    return listed(map(said, consequences)) or "nothing happens"


def _later_test(value: str | None) -> Whether | None:
    test = _test(value)
    asked = {name for read in (test.reads if test else ()) for name in (read.fact, read.of)}
    if past := asked & {"actor", "attacker", "item", "damage", *OF_THE_DRAW}:
        raise BadValueError(
            f"as_long_as= is tested later, when there is no {min(map(str, past))!r}. It can ask about self, "
            "who gave it, and target, who bears it."
        )
    return test


@attrs.frozen
class Lasting(Consequence):
    """What it gives may be bound to whoever gave it.

    Attributes:
        counted_by: With `"giver"`, it is the giver's turns that count, and not the bearer's.
        as_long_as: It ends as soon as this formula fails. `self` is the giver, and `target` the bearer.
    """

    counted_by: CountedBy = attrs.field(default="bearer", kw_only=True, converter=to_counted_by)
    as_long_as: Whether | None = attrs.field(default=None, kw_only=True, converter=_later_test)

    def _check_timing(self, turns: Amount | None, until: Until | None) -> None:
        if self.counted_by == "giver" and turns is None and until not in BY_TURNS:
            raise BadValueError('counted_by= says whose turns count. Give turns=, or until="turn-start".')

    def _lasting(self, turns: Amount | None, until: Until | None, *, own: bool = False) -> str:
        ends = super()._lasting(turns, until, own=own)
        if self.counted_by == "giver":
            ends = (
                ends + ", going by your turns"
                if isinstance(turns, Number)
                else lasting(turns, until, own=own, by="your")
            )
        voice = self.aim.voice._replace(target=OTHER_PARTY)
        return ends + (f" as long as {self.as_long_as.words(voice)}" if self.as_long_as else "")


@attrs.frozen
class _Measured(Consequence):
    """Its keywords for an amount that grows are short for a formula, which is `_measure`."""

    amount: Amount = attrs.field(default=1, converter=_amount)
    per_green: int = attrs.field(default=0, kw_only=True, converter=_growth)
    per: str | None = attrs.field(default=None, kw_only=True, metadata=names("counter"))
    of: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)
    per_damage: int = attrs.field(default=0, kw_only=True, converter=_growth)
    percent: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def __attrs_post_init__(self) -> None:
        if (self.per or self.percent) and self.per_damage:
            raise BadValueError("An amount goes by per_damage=, or else by per= or percent=, not both.")

    @cached_property
    def _measure(self) -> Amount:
        text = f"({self.amount})"
        if self.per:
            counter = f"each.counter({self.per!r})"
            text += f" * {counter}" if self.of == TARGET else f" * sum({self.of}, {counter})"
        if self.percent:
            text = f"({text} * each.max_health + 99) / 100"
        growth = ((self.per_green, "greens"), (self.per_damage, "damage"))
        return _amount(text + "".join(f" + {n} * {fact}" for n, fact in growth if n))

    def _formulas(self) -> Iterable[Formula]:
        return (self.aim, self._measure) if isinstance(self._measure, Number) else (self.aim,)

    def _given(self, numbers: Mapping[str, Any]) -> Self | None:
        given = super()._given({name: max(0, number) for name, number in numbers.items()})
        return given if given and (given._measure or not numbers) else None

    def _in_words(self, noun: str) -> str:
        """The amount, with whatever it grows by."""
        amount, per = self.amount, self.per
        whose = self.aim.voice.each.whose if self.of == TARGET else subject(self.of.tree, Voice()).whose
        terms = [
            (amount, f" per point of {whose} {spoken(per)}" if per else ""),
            (self.per_green, " per Green"),
            (self.per_damage, " per point of the damage"),
        ]
        (number, each), *others = [term for term in terms if term[0]] or terms[:1]
        measure = amount_words(number, noun, self.aim.voice)
        if self.percent and amount:
            share = (
                f"{number}%"
                if isinstance(number, int)
                else amount_words(number, "a percentage", self.aim.voice)
            )
            measure = f"{share} of maximum health{'' if noun == 'health' else f' as {noun}'}"
        return listed([f"{measure}{each}", *(f"{n} more{words}" for n, words in others)])


@saved_as("deal-harm")
@attrs.frozen
class DealHarm(_Measured):
    """Damage. It is direct, skipping armor and soak, unless `direct=False`. `tags` meet vulnerabilities.

    Attributes:
        amount: A number, or a formula.
        per_green: That much more for each Green of the check that led here.
        per: A counter. `amount` is then for each point of it.
        of: Whose counter: your own (`"self"`), that of whoever this affects (`"target"`), or another's.
        per_damage: That much more for each point of the damage that a trigger or a reaction answers.
        percent: `amount` is a percentage of their maximum health, rounded up.
    """

    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    direct: bool = attrs.field(default=True, kw_only=True, converter=to_switch)

    def describe(self) -> str:
        kind = " ".join([*(["direct"] if self.direct else []), *map(spoken, self.tags), "damage"])
        return f"{self._does('take')} {self._in_words(kind)}"


@saved_as("restore-health")
@attrs.frozen
class RestoreHealth(_Measured):
    """Health comes back, up to the maximum. The amount can grow as for `DealHarm`."""

    def describe(self) -> str:
        return f"{self._does('regain')} {self._in_words('health')}"


@saved_as("revive")
@attrs.frozen
class Revive(_Measured):
    """One who is dead or incapacitated gets up, with this much health. Find the dead with `"dead"`."""

    def describe(self) -> str:
        return f"{self._does('rise')} again, even from death, with {self._in_words('health')}"


@saved_as("add-temporary-health")
@attrs.frozen
class AddTemporaryHealth(_Measured):
    """Health that is lost first, and is not healed. It does not add up: the larger stands (X1).

    Attributes:
        condition: It ends with this condition, and is not given to someone who lacks it. The default is
            the content that gives it, if they hold that. Otherwise it lasts until it is lost.
        turns: With `until`, as for `AddCondition`.
    """

    condition: str | None = attrs.field(default=None, kw_only=True, metadata=names("condition"))
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.condition and (self.turns or self.until):
            raise BadValueError("It ends with condition=, so give turns= or until= to that condition.")

    def describe(self) -> str:
        lasting = f' while "{spoken(self.condition)}" lasts' if self.condition else ""
        lasting += self._lasting(self.turns, self.until, own=self.aim == SELF)
        return f"{self._does('gain')} {self._in_words('temporary health')}{lasting}"


@saved_as("slay")
@attrs.frozen
class Slay(Consequence):
    """Death, which Luck may cheat if the GM permits."""

    def describe(self) -> str:
        return self._does("die")


@saved_as("add-condition")
@attrs.frozen
class AddCondition(Lasting):
    """Give a condition: for the bearer's next `turns` turns, `until` something, or else until it is lifted.

    A condition declared with `on_item=True` goes on an item: the `gear` named, or else `Context.item`.
    It holds its `level`, a number that its effects can read. Of two levels, the higher stands.
    """

    condition: str = attrs.field(metadata=names("condition"))
    level: Amount | None = attrs.field(default=None, kw_only=True, converter=_level)
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))
    # Its words, if it stands for a `Grant`.
    said: str = attrs.field(default="", kw_only=True, repr=False, metadata={"typed": False})

    def __attrs_post_init__(self) -> None:
        self._check_timing(self.turns, self.until)

    def describe(self) -> str:
        if self.said:
            return self.said
        ends = self._lasting(self.turns, self.until, own=self.aim == SELF)
        level = f" at {_level_words(self.level, self.aim)}" if self.level else ""
        return f"{_quoted(self.condition)} sets in{self._for(self.gear)}{level}{ends}"


@saved_as("lift-condition")
@attrs.frozen
class LiftCondition(Consequence):
    """End a condition, or lower it by some `levels`. One on an item is found as for `AddCondition`."""

    condition: str = attrs.field(metadata=names("condition"))
    levels: Amount | None = attrs.field(default=None, kw_only=True, converter=_level)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))
    # Its words, if it takes one use of a `Grant`.
    said: str = attrs.field(default="", kw_only=True, repr=False, metadata={"typed": False})

    def describe(self) -> str:
        how = f"loses {self._counted(self.levels, 'level')}" if self.levels else "ends"
        return self.said or f"{_quoted(self.condition)} {how}{self._for(self.gear)}"


@saved_as("move-counter")
@attrs.frozen
class MoveCounter(Consequence):
    """Move a counter up or down by `change`, or set it `to` a number. It stops at 0 and at its maximum."""

    counter: str = attrs.field(metadata=names("counter"))
    change: Amount = attrs.field(default=1, converter=to_change)
    to: Amount | None = attrs.field(default=None, kw_only=True, converter=_setting)

    def __attrs_post_init__(self) -> None:
        if self.to is not None and self.change != 1:
            raise BadValueError("A counter moves by change=, or is set with to=, not both.")

    def describe(self) -> str:
        if self.to is not None:
            return f"{self._whose(self.counter)} becomes {tree_of(self.to).words(self.aim.voice)}"
        return self._changes(self.change, spoken(self.counter))


@saved_as("refill")
@attrs.frozen
class Refill(Consequence):
    """Give uses back to the `gear` named, or else to `Context.item`. With no number, fill it."""

    uses: Amount | None = attrs.field(default=None, converter=to_count)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        uses = self._counted(self.uses, "use") if self.uses else "all its uses"
        return f"{self._whose(self.gear)} regains {uses}"


@saved_as("drain")
@attrs.frozen
class Drain(Consequence):
    """Take uses from the `gear` named, or else from `Context.item`. With no number, empty it."""

    uses: Amount | None = attrs.field(default=None, converter=to_count)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))

    def describe(self) -> str:
        uses = self._counted(self.uses, "use") if self.uses else "all its uses"
        return f"{self._whose(self.gear)} loses {uses}"


@saved_as("change-fortune")
@attrs.frozen(kw_only=True)
class ChangeFortune(Consequence):
    """Add to a PC's pools, or take from them with a negative number. They stop at 0."""

    good: Amount = attrs.field(default=0, converter=to_change)
    bad: Amount = attrs.field(default=0, converter=to_change)

    def describe(self) -> str:
        pools = (("good", self.good), ("bad", self.bad))
        return listed(self._changes(n, f"{pool} fortune") for pool, n in pools if n)


@saved_as("summon")
@attrs.frozen
class Summon(Lasting):
    """An NPC joins the summoner's side, under their control, unless `limit` of them already stand.

    Attributes:
        until: When it leaves. With `None` it stays for as long as its summoner does.
        turns: It leaves sooner, after this many of its turns.
        side: It joins this side in place of the summoner's, under the GM: `"npcs"` for reinforcements.
        then: What happens as it arrives, with the newcomer as the target.
    """

    npc: str = attrs.field(metadata=names("npc"))
    limit: Amount = attrs.field(default=1, kw_only=True, converter=_amount)
    side: str | None = attrs.field(default=None, kw_only=True, converter=_side)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    until: Span | None = attrs.field(default="encounter", kw_only=True, converter=to_span)
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)

    def __attrs_post_init__(self) -> None:
        self._check_timing(self.turns, None)
        if any(isinstance(each, Summon | CallCheck) for each in parts(self.then, Consequence)):
            raise BadValueError(
                "A Summon's then= cannot summon or call a check. Give that to the NPC's effects."
            )

    def describe(self) -> str:
        npc = f'"{spoken(self.npc)}"'
        coming = (
            f'{npc} joins the side "{spoken(self.side)}"' if self.side else f"{self._does('summon')} {npc}"
        )
        then = f"; {in_words(self.then).replace(OTHER_PARTY, 'the newcomer')}" if self.then else ""
        stay = "" if self.until == "encounter" else lasting(None, self.until) or " to stay"
        stay += self._lasting(self.turns, None)
        return f"{coming}{stay} (at most {tree_of(self.limit).words(Voice())} at a time{then})"


@saved_as("call-check")
@attrs.frozen
class CallCheck(Consequence):
    """Call for a check, then follow one branch.

    In the branches `"self"` is still whoever has the effect, and `"target"` is whoever else made the check.
    With `beat_greens`, the total must be higher than the Greens of the check that led here.
    `to_beat` is more that it must beat, and `advantage` is for this check alone.
    """

    _nests = True
    attribute: Attribute | Which = attrs.field(converter=to_which)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    beat_greens: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    success: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    failure: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    advantage: Amount = attrs.field(default=0, kw_only=True, converter=to_change)
    to_beat: Amount = attrs.field(default=0, kw_only=True, converter=to_change)

    def __attrs_post_init__(self) -> None:
        self._check_depth()

    def describe(self) -> str:
        about = f" involving {listed(map(spoken, self.situation))}" if self.situation else ""
        against = " to beat your Greens" if self.beat_greens else ""
        if self.to_beat:
            against += f"{' plus' if against else ' to beat'} {tree_of(self.to_beat).words(self.aim.voice)}"
        if self.advantage:
            against += f" with {self._edge(self.advantage)}"
        outcomes = (("success", self.success), ("failure", self.failure))
        branches = "; ".join(f"on a {name} {in_words(branch)}" for name, branch in outcomes if branch)
        if self.aim not in (SELF, TARGET):
            branches = branches.replace(OTHER_PARTY, "that one")
        check = check_words(self.attribute, "check", self.aim.voice)
        return f"{self._does('make')} {check}{about}{against}" + f" ({branches})" * bool(branches)
