"""A passing bonus or penalty: a modifier that lasts a while, and needs no condition to be declared."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Lasting, to_count
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.formulas import SELF, Amount, Who, to_amount
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Voice
from fortune_engine.flavor.modifiers import Modify
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.flavor.stats import STATS, WAYS, Stat, Way
from fortune_engine.mechanics.durations import Until, to_until
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import one_of, spoken, to_id, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed

Reach = Literal["self", "opponent", "attacker", "allies", "foes"]
_REACHES: tuple[Reach, ...] = get_args(Reach)


def _stat(value: Stat) -> Stat:
    return one_of(value, STATS, "stat")


def _amount(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "An amount", -MAX_NUMBER)


def _reach(value: Reach) -> Reach:
    return one_of(value, _REACHES, "reach")


def _against(value: str | None) -> Who | None:
    return None if value is None else Who(value)


@saved_as("boost")
@attrs.frozen
class Boost(Lasting):
    """A `Modify` that lasts a while: `Boost("advantage", add=1, until="check")`. It can be a penalty.

    Its amounts are worked out as it is given. The same boost does not add up. It is kept apart for each
    `against`, and for each giver to whom it is bound, and otherwise the latest stands.

    Attributes:
        stat: What it changes. `set`, `add`, `percent`, `at_least`, `at_most` and `card` are as for `Modify`.
        situation: It applies, and is used up, only when the situation has one of these tags.
        against: It applies, and is used up, only when one of these is the other party.
        reach: Whose stat it changes: the bearer's own, their `"opponent"`'s, `"allies"`' or `"foes"`'.
        turns: How many of the bearer's turns it lasts.
        until: What ends it, such as `"check"` or `"hit"`.
        name: What a sheet calls it. The default is the name of what gives it.
    """

    stat: Stat = attrs.field(converter=_stat)
    set: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    add: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    percent: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    at_least: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    at_most: Amount | None = attrs.field(default=None, kw_only=True, converter=_amount)
    card: int | None = attrs.field(default=None, kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    against: Who | None = attrs.field(default=None, kw_only=True, converter=_against)
    reach: Reach = attrs.field(default="self", kw_only=True, converter=_reach)
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)
    name: str | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.name is not None:
            to_id(self.name, "A boost's name")
        if not self._amounts:
            raise BadValueError("Boost needs add=, set=, percent=, at_least= or at_most=.")
        self._check_timing(self.turns, self.until)
        if self.turns is None and self.until is None and self.as_long_as is None:
            raise BadValueError('Boost needs turns= or until=, such as until="check".')
        self._modifier  # noqa: B018 - It refuses what Modify would.

    @property
    def _amounts(self) -> dict[Way, Amount]:
        return {way: amount for way in WAYS if (amount := getattr(self, way)) is not None}

    @cached_property
    def _modifier(self) -> Modify:
        return _modify(self.stat, self._amounts.items(), self.card, self.situation, self.reach)

    def describe(self) -> str:
        terms = self._modifier._clauses()
        if self.against:
            terms.append(f"against {self.against.tree.crowd(Voice(target=OTHER_PARTY))}")
        change = self._modifier.describe() + (f" ({', '.join(terms)})" if terms else "")
        gift = f"{self._does('get')} {change}" if self.set is None else f"for {self._whom}, {change}"
        return gift + self._lasting(self.turns, self.until, own=self.aim == SELF)


def _modify(
    stat: Stat,
    amounts: Iterable[tuple[Way, Amount]],
    card: int | None,
    situation: tuple[str, ...],
    reach: Reach,
) -> Modify:
    given: dict[str, Any] = dict(amounts)
    return Modify(stat, card=card, situation=situation, reach=reach, **given)


@attrs.frozen
class _Against(Requirement):
    ids: tuple[str, ...]

    def holds(self, context: Context) -> bool:
        return context.target is not None and context.target.id in self.ids

    def describe(self) -> str:
        return f"it is against {listed((spoken(id).title() for id in self.ids), 'or')}"


@saved_as("bonus")
@attrs.frozen
class Bonus:
    """A `Boost` as it was given, which its bearer holds as an invented condition.

    Attributes:
        key: Tells it from other boosts of the same name.
        against: The ids of those against whom it counts. With none, it counts against anyone.
    """

    key: str
    stat: Stat
    amounts: tuple[tuple[Way, int], ...]
    card: int | None
    reach: Reach
    against: tuple[str, ...]

    def modifier(self, situation: tuple[str, ...]) -> Modify:
        plain = _modify(self.stat, self.amounts, self.card, situation, self.reach)
        return attrs.evolve(plain, when=_Against(self.against)) if self.against else plain


_KEPT_APART = re.compile(r"(homebrew:.*-[0-9a-f]{8})-[0-9a-f]{8}")


def counted_as(content_id: str) -> str:
    """Boosts that differ only in their giver, or in whom they are against, count once."""
    same = _KEPT_APART.fullmatch(content_id)
    return same[1] if same else content_id
