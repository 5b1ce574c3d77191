"""Spending and restoring the uses of an item."""

from fortune_engine.events import UsesChanged
from fortune_engine.game.effects.maximums import most_uses
from fortune_engine.game.model.character import with_uses
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.stack.table import Table


def uses_room(table: Table, who: str, slot: int, change: int) -> int:
    """How far an item's uses can really move."""
    uses = table[who].gear[slot].uses
    item = next((item for item in table.kit(who).items if item.slot == slot), None)
    if uses is None or item is None:
        return 0
    return max(0, min(most_uses(table, who, item), uses + change)) - uses


def change_uses(table: Table, who: str, slot: int, change: int) -> None:
    if change := uses_room(table, who, slot, change):
        item = table[who].gear[slot]
        uses = (item.uses or 0) + change
        table.put(with_uses(table[who], slot, uses))
        table.tell(UsesChanged, table.ref(who), ref_of(table.rules, "gear", item.gear), change, uses)
