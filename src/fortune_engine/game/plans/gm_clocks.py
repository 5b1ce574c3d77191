"""The GM's moves that make, set and remove clocks (X6)."""

from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError, UnknownNameError, say
from fortune_engine.events import ClockRemoved
from fortune_engine.flavor.references import parts
from fortune_engine.game.effects.clocks import (
    clock_called,
    find_clock,
    no_such_clock,
    set_clock,
    updated_clock,
)
from fortune_engine.game.effects.presence import all_standing
from fortune_engine.game.model.gm_moves import RemoveClock, SetClock
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.names import to_id
from fortune_engine.mechanics.validation import short_list, whole


@plans(SetClock, aside=True)
def plan_set_clock(table: Table, move: SetClock) -> Deed:
    if (old := clock_called(table, move.clock)) is None:
        if move.size is None:
            raise UnknownNameError(
                say("{unknown} To make one, give size=.", unknown=no_such_clock(table, move.clock).args[0])
            )
        short_list((*table.clocks, move), "The list of clocks")
        old = TableClock(to_id(move.clock, "A clock's name"), move.clock.strip(), move.size, 0)
    size = old.size if move.size is None else whole(move.size, f"The size of {old.name}", 1)
    filled = (
        min(old.filled, size) if move.filled is None else whole(move.filled, f"The clock {old.name}", 0, size)
    )
    secret = old.secret if move.secret is None else move.secret
    # What a filling brings has to come from someone, so the first who stands is taken to have filled it.
    who = next((character.id for character in sorted(all_standing(table), key=lambda each: each.npc)), None)
    clock = updated_clock(table.rules, TableClock(old.id, old.name, size, filled, secret, resized=True))
    return partial(set_clock, table, clock, who)


@plans(RemoveClock, aside=True)
def plan_remove_clock(table: Table, move: RemoveClock) -> Deed:
    clock = find_clock(table, move.clock)
    if any(getattr(part, "clock", None) == clock.id for part in parts(table.stack, object)):
        raise IllegalMoveError(
            say("The pending action is working on the clock {clock}.", clock=clock._ref), code="pending"
        )

    def deed() -> None:
        # A flavor's clock can always be moved again, and must not come back in the open.
        if clock.secret and table.rules._held("clock", clock.id):
            emptied = updated_clock(table.rules, attrs.evolve(clock, filled=0, resized=False))
            table.clocks = tuple(emptied if each.id == clock.id else each for each in table.clocks)
        else:
            table.clocks = tuple(each for each in table.clocks if each.id != clock.id)
        table.tell(ClockRemoved, clock._ref)

    return deed
