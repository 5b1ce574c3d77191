"""Conditions that are bound to their giver: they go by the giver's turns, or last while something holds."""

import attrs

from fortune_engine.errors import UnknownNameError
from fortune_engine.flavor.consequences import Lasting
from fortune_engine.game.effects.conditions import lift_condition, placed_statuses
from fortune_engine.game.effects.effect_context import Sight
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Status, Tie
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table


def bound(status: Status, step: Lasting, origin: Origin) -> Status:
    """The condition on the terms of the step that gives it."""
    if step.counted_by == "bearer" and step.as_long_as is None:
        return status
    tie = Tie(step.as_long_as, origin.flavor) if step.as_long_as else None
    return attrs.evolve(status, giver=origin.who, by_giver=step.counted_by == "giver", tie=tie)


def bearers(table: Table) -> list[str]:
    """Those who have a condition that is bound to its giver."""
    return [who for who, kit in table.index.kits.items() if "bound" in kit.channels]


class _GiversSight(Sight):
    __slots__ = ()

    def __init__(self, table: Table, giver: str, bearer: str, flavor: str) -> None:
        self._table, self._bearer, self._each = table, giver, bearer
        self._occasion, self._flavor, self._slot = Occasion(giver, targets=(bearer,)), flavor, None


def _holds(table: Table, who: str, status: Status) -> bool:
    if status.giver is None or status.giver not in table:
        return False
    try:
        return not status.tie or status.tie.test.holds(
            _GiversSight(table, status.giver, who, status.tie.flavor)
        )
    except UnknownNameError:
        return False  # A save was opened without the flavor that it names.


def lapse(table: Table) -> bool:
    """End each whose giver has left, or whose test fails, and say whether there was any."""
    over = [
        (who, slot, status.id)
        for who in bearers(table)
        for slot, status in placed_statuses(table[who])
        if status.bound and not _holds(table, who, status)
    ]
    for who, slot, condition in over:
        lift_condition(table, who, slot, condition)
    return bool(over)
