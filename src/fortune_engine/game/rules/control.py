"""Taking control of someone (X2). The table ends it when its condition goes."""

from functools import partial

import attrs

from fortune_engine.events import ControlChanged
from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.sheet_consequences import TakeControl
from fortune_engine.game.effects.bound_conditions import bound
from fortune_engine.game.effects.conditions import (
    add_condition,
    giving,
    lift_condition,
    outlasts,
    resistance,
    status_of,
    turns_given,
)
from fortune_engine.game.effects.consequence_targets import amount_of, plan_consequence
from fortune_engine.game.effects.sheet_changes import reseat
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Status, Thrall
from fortune_engine.game.stack.table import Deed, Table


@plan_consequence.register
def _take_control(control: TakeControl, table: Table, origin: Origin, who: str) -> Deed | None:
    condition = table.rules._meant(Condition, control.condition, origin.flavor)
    if condition is None or condition.on_item or who == origin.who or not table[who].standing:
        return None
    turns = turns_given(table, origin, who, condition, amount_of(table, origin, who, control.turns or 0))
    status, thrall = (
        bound(Status(condition.id, turns, giver=origin.who, until=control.until), control, origin),
        table[who].thrall,
    )
    if thrall and thrall.master == origin.who and outlasts(status_of(table[who], None, status.id), status):
        return None
    return resistance(table, who, condition, giving(origin, who, condition)) or partial(
        _enthrall, table, who, origin.who, status
    )


def _enthrall(table: Table, who: str, master: str, status: Status) -> None:
    """The latest master takes over from any earlier one."""
    release(table, who)
    add_condition(table, who, None, status)
    own, ruler = table[who], table[master]
    thrall = Thrall(master, status.id, own.side, own.controller)
    reseat(
        table, attrs.evolve(own, side=ruler.side, controller=ruler.controller, thrall=thrall, hidden=False)
    )
    table.recast()
    table.tell(ControlChanged, table.ref(who), table.ref(master))


def release(table: Table, who: str) -> None:
    if thrall := table[who].thrall:
        lift_condition(table, who, None, thrall.condition)
