"""Finding and moving the table's clocks (X6)."""

from functools import partial

import attrs

from fortune_engine.errors import UnknownNameError
from fortune_engine.events import ClockMoved
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.table_content import Clock
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.effects.trigger_firing import Origin, fire_for_all, set_off
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare, called, unknown


def clocks_of(table: Table) -> dict[str, TableClock]:
    """Every clock by id. A flavor's stands at 0 until it is first moved."""
    declared = (TableClock(clock.id, clock.name, clock.size, 0) for clock in table.rules._lookup.clocks)
    return {clock.id: clock for clock in (*declared, *table.clocks)}


def clock_called(table: Table, name: str) -> TableClock | None:
    found = called(name, clocks_of(table).values(), lambda clock: clock._ref)
    return found[0] if found else None


def find_clock(table: Table, name: str) -> TableClock:
    if clock := clock_called(table, name):
        return clock
    raise no_such_clock(table, name)


def no_such_clock(table: Table, name: str) -> UnknownNameError:
    return unknown("clock", name, map(bare, clocks_of(table)))


def work_on(table: Table, id: str, degrees: int, who: str) -> None:
    """An extended task adds up the degrees of its successes (G4)."""
    if (clock := clocks_of(table).get(id)) and (later := moved(clock, degrees)) != clock:
        set_clock(table, later, who)


def updated_clocks(rules: Rulebook, clocks: tuple[TableClock, ...]) -> tuple[TableClock, ...]:
    """Follow the flavors' present names and sizes."""
    return tuple(sorted((updated_clock(rules, clock) for clock in clocks), key=lambda clock: clock.id))


def updated_clock(rules: Rulebook, clock: TableClock) -> TableClock:
    declared = rules._held("clock", clock.id)
    if not isinstance(declared, Clock):
        return attrs.evolve(clock, resized=clock.resized and ":" in clock.id)
    size = clock.size if clock.resized else declared.size
    # A shortened clock stops one short of full, so that its filling is still to come.
    filled = clock.filled if size >= clock.size else size if clock.full else min(clock.filled, size - 1)
    return TableClock(declared.id, declared.name, size, filled, clock.secret, size != declared.size)


def moved(clock: TableClock, change: int) -> TableClock:
    return attrs.evolve(clock, filled=max(0, min(clock.size, clock.filled + change)))


def set_clock(table: Table, clock: TableClock, who: str | None) -> None:
    """Store a clock. If that fills it, its own consequences come from `who`, and then everyone's triggers."""
    old, ref = clocks_of(table).get(clock.id), clock._ref
    others = [each for each in table.clocks if each.id != clock.id]
    table.clocks = tuple(sorted([*others, clock], key=lambda each: each.id))
    table.tell(ClockMoved, ref, clock.filled - (old.filled if old else 0), clock.filled, clock.size)
    if clock.full and not (old and old.full):
        fire_for_all(table, "clock-filled", filter(partial(takes_part, table), table), (bare(clock.id),))
        if who and isinstance(declared := table.rules._held("clock", clock.id), Clock):
            set_off(table, Origin(ref, who, (), None, 0, by_clock=True), declared.then)
