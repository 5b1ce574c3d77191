"""Rounding the time at a table, so that moments which no effect tells apart can share a probe."""

from typing import NamedTuple

import attrs

from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.what_effects_read import clock_marks, last_round_minded

# The budget: after twice so many rounds, the last so many stand for the rest in turn.
_ROUNDS = 6


class Time(NamedTuple):
    """Whether there is an encounter, the rounds of it that have `passed`, and a flavor's clocks."""

    fighting: bool
    passed: int
    clocks: tuple[TableClock, ...]


def time_at(table: Table) -> Time:
    if passed := table.encounter.passed if table.encounter else 0:
        passed = min(passed, max(map(last_round_minded, table.index.kits.values()), default=0))
    return Time(table.encounter is not None, min(passed, _ROUNDS + passed % _ROUNDS), _rounded_clocks(table))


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
