"""Keeping the books on conditions, counters and items' uses."""

from collections.abc import Callable

import attrs

from fortune_engine.flavor.content import Counter
from fortune_engine.game.character import Character, Status
from fortune_engine.game.events import ConditionAdded, ConditionLifted, CounterMoved, UsesChanged
from fortune_engine.game.kit import ref_of
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.game.triggers import fire
from fortune_engine.mechanics.names import Ref, bare
from fortune_engine.mechanics.values import changed

Statuses = tuple[Status, ...]


def statuses(character: Character, slot: int | None) -> Statuses:
    """The conditions on an item or, with no slot, on the character."""
    return character.conditions if slot is None else character.gear[slot].conditions


def status_of(character: Character, slot: int | None, condition: str) -> Status | None:
    return next((status for status in statuses(character, slot) if status.id == condition), None)


def with_item(character: Character, slot: int, **changes: Statuses | int) -> Character:
    gear = list(character.gear)
    gear[slot] = attrs.evolve(gear[slot], **changes)  # type: ignore[arg-type]
    return changed(character, gear=tuple(gear))


def _with(character: Character, slot: int | None, conditions: Statuses) -> Character:
    if slot is None:
        return changed(character, conditions=conditions)
    return with_item(character, slot, conditions=conditions)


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
            counted = [
                attrs.evolve(s, turns=s.turns - 1) if s.turns else s for s in statuses(table[who], slot)
            ]
            table.put(_with(table[who], slot, tuple(counted)))


def lift_timed(table: Table, who: str, over: Callable[[int], bool] = lambda turns: turns == 0) -> None:
    if table.kit(who).timed:
        for slot in _slots(table[who]):
            for status in statuses(table[who], slot):
                if status.turns is not None and over(status.turns):
                    lift_condition(table, who, slot, status.id)


def counter_value(character: Character, counter: str) -> int:
    return dict(character.counters).get(counter, 0)


def counter_room(character: Character, counter: Counter, change: int) -> int:
    """How far a counter can really move."""
    value = counter_value(character, counter.id)
    return max(0, min(counter.maximum, value + change)) - value


def set_counter(table: Table, who: str, counter: str, value: int) -> None:
    values = dict(table[who].counters)
    store = table.put if counter in values else table.refit
    store(changed(table[who], counters=tuple(sorted((values | {counter: value}).items()))))


def move_counter(table: Table, who: str, counter: Counter, change: int) -> None:
    if change := counter_room(table[who], counter, change):
        value = counter_value(table[who], counter.id) + change
        set_counter(table, who, counter.id, value)
        table.tell(CounterMoved, table.ref(who), Ref(counter.id, counter.name), change, value)
        fire(
            table,
            "counter-rose" if change > 0 else "counter-fell",
            who,
            Occasion(who, (bare(counter.id),)),
            counter.id,
        )


def uses_room(table: Table, who: str, slot: int, change: int) -> int:
    """How far an item's uses can really move."""
    item = table[who].gear[slot]
    if item.uses is None or not table.rules._held("gear", item.gear):
        return 0
    return max(0, min(table.rules.find("gear", item.gear).uses or 0, item.uses + change)) - item.uses


def change_uses(table: Table, who: str, slot: int, change: int) -> None:
    if change := uses_room(table, who, slot, change):
        item = table[who].gear[slot]
        uses = (item.uses or 0) + change
        table.put(with_item(table[who], slot, uses=uses))
        table.tell(UsesChanged, table.ref(who), ref_of(table.rules, "gear", item.gear), change, uses)
