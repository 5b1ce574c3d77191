"""Finds a table's line-up with each fighter's support, and remembers it from turn to turn."""

from collections.abc import Hashable
from functools import lru_cache

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.clocks import clocks_of, moved
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.kit import kit_of
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.being_there import BeingThere
from fortune_engine.odds.sensible.changes import half_hurt
from fortune_engine.odds.sensible.circumstances import Finder, Support, no_support
from fortune_engine.odds.sensible.identity_key import Same
from fortune_engine.odds.sensible.lineup import Bond, Lineup, at_rest, kinds_of, lasting
from fortune_engine.odds.sensible.look_ahead import skip_ahead, small_table
from fortune_engine.odds.sensible.openings import forget_openings
from fortune_engine.odds.sensible.own_turns import OwnTurns
from fortune_engine.odds.sensible.phase import forget_phases
from fortune_engine.odds.sensible.third_parties import beyond_two
from fortune_engine.odds.sensible.tuning import TUNED, Tuning

# The budget: so many of a kind, and so many in all, are tried out.
_OF_A_KIND, _IN_ALL = 4, 10
# No name makes this id.
_NEWCOMER = "<newcomer>"


def battlefield_of(table: Table, side: str, tuning: Tuning = TUNED) -> Battlefield:
    order = table.encounter.order if table.encounter else None
    filled = tuple([clock for clock in table.clocks if clock.full])
    cast = _Cast(table, (table.index, Same(table.rules), order, filled))
    return Battlefield(table, side, _lineup_lately(cast, filled, tuning))


def forget() -> None:
    """Drop all that is remembered, so that a benchmark starts from cold."""
    _lineup_lately.cache_clear()
    _lineup.cache_clear()
    forget_phases()
    forget_openings()


class _Cast:
    """Carries a table's fighters into a cache, which knows them by the `key` alone."""

    __slots__ = ("key", "table")

    def __init__(self, table: Table, key: Hashable) -> None:
        self.table, self.key = table, key

    def fighters(self) -> list[Character]:
        return [c for c in self.table.values() if not c.summoned and takes_part(self.table, c.id)]

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Cast) and other.key == self.key


@lru_cache(maxsize=16)
def _lineup_lately(cast: _Cast, filled: tuple[TableClock, ...], tuning: Tuning) -> Lineup:
    """An index is replaced whenever what someone holds changes, so while it lasts the line-up does too."""
    key = tuple([(lasting(c), *[item.gear for item in c.gear]) for c in cast.fighters()])
    return _lineup(_Cast(cast.table, key), cast.table.rules, filled, tuning)


@lru_cache(maxsize=256)
def _lineup(cast: _Cast, rules: Rulebook, filled: tuple[TableClock, ...], tuning: Tuning) -> Lineup:
    rested = tuple(at_rest(rules, each) for each in cast.fighters())
    kinds = kinds_of(rested)
    on_trial = [each for n in range(_OF_A_KIND) for alike in kinds for each in alike[n : n + 1]]
    table = small_table(rules, list(map(half_hurt, on_trial[:_IN_ALL])), fighting=True)
    _set_midway(table, filled)
    plain = Lineup(rules, tuning, rested, {}, {})
    if len(sides := {c.side for c in table.values()}) < 2:
        return plain
    support: dict[str, Finder] = dict.fromkeys((each.id for each in rested), no_support)
    bonds: list[Bond] = []
    favours: list[Bond] = []
    kind_of = {each.id: alike for alike in kinds for each in alike}
    for alike in (each for each in kinds if each[0].id in table):
        turns, ids = OwnTurns(table, plain, table[alike[0].id]), frozenset(each.id for each in alike)
        there = BeingThere(table, plain, table[alike[0].id])
        support |= dict.fromkeys(ids, _finder(there, turns))
        favours += [Bond(ids, c.id, n) for who, n in there.favours().items() for c in kind_of[who] if n > 0]
        bonds += [Bond(ids, *partner) for partner in turns.partners().items()]
    newcomers = {side: _of_newcomers(table, plain, side) for side in sides}
    return Lineup(rules, tuning, rested, support, newcomers, bonds, favours)


def _finder(there: BeingThere, turns: OwnTurns) -> Finder:
    def support(sheet: Character) -> Support:
        found = there.support(sheet)
        return found._replace(threat=found.threat + turns.support)

    return support


def _set_midway(table: Table, clocks: tuple[TableClock, ...]) -> None:
    """Some rounds have passed, and but for these `clocks`, each has room to move either way."""
    skip_ahead(table)
    begun = {id: moved(clock, min(1, clock.size - 1)) for id, clock in clocks_of(table).items()}
    table.clocks = tuple(clock for _, clock in sorted((begun | {c.id: c for c in clocks}).items()))


def _of_newcomers(table: Table, plain: Lineup, side: str) -> Finder:
    """For whoever is summoned to a side. Each kind is tried as one more of the line-up."""
    rules = table.rules

    @lru_cache(_IN_ALL)
    def tried(rested: Character) -> Finder:
        me = attrs.evolve(half_hurt(rested), id=_NEWCOMER)
        joined = small_table(rules, [*table.values(), me], fighting=True)
        _set_midway(joined, table.clocks)
        return _finder(BeingThere(joined, plain, me), OwnTurns(joined, plain, me))

    def support(sheet: Character) -> Support:
        kit = kit_of(rules, sheet)
        if not (kit.abilities or beyond_two(rules._lookup, kit)):
            return Support()
        return tried(at_rest(rules, attrs.evolve(sheet, side=side, thrall=None)))(sheet)

    return support
