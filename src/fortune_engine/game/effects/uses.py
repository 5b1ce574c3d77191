"""Spending and restoring the uses of an item."""

from fortune_engine.events import UsesChanged
from fortune_engine.flavor.content import Gear
from fortune_engine.game.model.character import with_uses
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.stack.table import Table


def uses_room(table: Table, who: str, slot: int, change: int) -> int:
    """How far an item's uses can really move."""
    item = table[who].gear[slot]
    gear = table.rules._held("gear", item.gear)
    if item.uses is None or not isinstance(gear, Gear):
        return 0
    return max(0, min(gear.uses or 0, item.uses + change)) - item.uses


def change_uses(table: Table, who: str, slot: int, change: int) -> None:
    if change := uses_room(table, who, slot, change):
        item = table[who].gear[slot]
        uses = (item.uses or 0) + change
        table.put(with_uses(table[who], slot, uses))
        table.tell(UsesChanged, table.ref(who), ref_of(table.rules, "gear", item.gear), change, uses)
