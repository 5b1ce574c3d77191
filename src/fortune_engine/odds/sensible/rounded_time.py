"""Rounding the time at a table, so that moments which no effect tells apart can share a probe."""

from typing import NamedTuple

import attrs

from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.what_effects_read import clock_marks, last_round_minded

# The budget: from round 13 on, rounds 7 to 12 stand in, which keeps "every second" and "every third" true.
_ROUNDS = 6


class Time(NamedTuple):
    """Whether there is an encounter, the rounds of it that have `passed`, and a flavor's clocks."""

    fighting: bool
    passed: int
    clocks: tuple[TableClock, ...]


def time_at(table: Table) -> Time:
    return Time(table.encounter is not None, _rounded_rounds(table), _rounded_clocks(table))


def _rounded_rounds(table: Table) -> int:
    """Those that have passed, as far as anyone present can tell them apart."""
    if not table.encounter or not table.encounter.passed:
        return 0
    passed = min(table.encounter.passed, max(map(last_round_minded, table.index.kits.values()), default=0))
    return min(passed, _ROUNDS + passed % _ROUNDS)


def _rounded_clocks(table: Table) -> tuple[TableClock, ...]:
    """Each is turned back to the last number that an effect asks about."""
    if not table.clocks:
        return ()
    marks = clock_marks(table.rules._lookup)
    return tuple(
        attrs.evolve(clock, filled=max(n for n in {*marks[clock.id], clock.size} if n <= clock.filled))
        for clock in table.clocks
        if clock.id in marks and clock.filled
    )
