"""Adding, timing and lifting conditions, on characters and on their items."""

from collections.abc import Callable

import attrs

from fortune_engine.events import ConditionAdded, ConditionLifted
from fortune_engine.game.model.character import Character, Status, with_item
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import Ref

Statuses = tuple[Status, ...]


def statuses(character: Character, slot: int | None) -> Statuses:
    """The conditions on an item or, with no slot, on the character."""
    return character.conditions if slot is None else character.gear[slot].conditions


def status_of(character: Character, slot: int | None, condition: str) -> Status | None:
    return next((status for status in statuses(character, slot) if status.id == condition), None)


def _with(character: Character, slot: int | None, conditions: Statuses) -> Character:
    if slot is None:
        return attrs.evolve(character, conditions=conditions)
    return with_item(character, slot, attrs.evolve(character.gear[slot], conditions=conditions))


def _slots(character: Character) -> list[int | None]:
    return [None, *range(len(character.gear))]


def _item(table: Table, who: str, slot: int | None) -> Ref | None:
    return None if slot is None else ref_of(table.rules, "gear", table[who].gear[slot].gear)


def add_condition(table: Table, who: str, slot: int | None, new: Status) -> None:
    """If it is there already, the longer of the two lasts."""
    old = status_of(table[who], slot, new.id)
    if (
        old
        and old.ignored == new.ignored
        and (old.turns is None or old.turns >= (new.turns or old.turns + 1))
    ):
        return
    others = [status for status in statuses(table[who], slot) if status is not old]
    table.refit(_with(table[who], slot, tuple(sorted([*others, new], key=lambda status: status.id))))
    condition = ref_of(table.rules, "condition", new.id)
    table.tell(ConditionAdded, table.ref(who), condition, new.turns, _item(table, who, slot))


def lift_condition(table: Table, who: str, slot: int | None, condition: str) -> None:
    if status_of(table[who], slot, condition):
        table.refit(
            _with(table[who], slot, tuple(s for s in statuses(table[who], slot) if s.id != condition))
        )
        table.tell(
            ConditionLifted,
            table.ref(who),
            ref_of(table.rules, "condition", condition),
            _item(table, who, slot),
        )


def count_turn(table: Table, who: str) -> None:
    """A turn begins, so each timed condition has one less to see."""
    if table.kit(who).timed:
        for slot in _slots(table[who]):
            if any(status.turns for status in statuses(table[who], slot)):
                fewer = [Status(s.id, s.turns and s.turns - 1, s.ignored) for s in statuses(table[who], slot)]
                table.put(_with(table[who], slot, tuple(fewer)))


def lift_timed(table: Table, who: str, over: Callable[[int], bool] = lambda turns: turns == 0) -> None:
    if table.kit(who).timed:
        for slot in _slots(table[who]):
            for status in statuses(table[who], slot):
                if status.turns is not None and over(status.turns):
                    lift_condition(table, who, slot, status.id)
