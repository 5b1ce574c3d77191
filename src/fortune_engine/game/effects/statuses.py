"""Adding, timing and lifting conditions, on characters and on their items."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

import attrs

from fortune_engine.events import ConditionAdded, ConditionLifted, Resisted
from fortune_engine.flavor.abilities import Respite
from fortune_engine.flavor.content import Condition
from fortune_engine.game.effects.adjustments import adjustments
from fortune_engine.game.effects.firing import fire
from fortune_engine.game.effects.recharging import count_charge, recharge
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Character, Status, with_item, with_statuses
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.names import Ref, bare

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


def outlasts(old: Status | None, new: Status) -> bool:
    """Whether a condition that is there already makes a new one pointless. The longer of the two lasts."""
    if old is None or (old.ignored, old.giver) != (new.ignored, new.giver):
        return False
    return old.turns is None or (new.turns is not None and old.turns >= new.turns)


def neediest(character: Character, slots: Sequence[int | None], new: Status) -> int | None:
    """Of several copies of an item, one that lacks a condition, or else one on which it would last longer."""

    def rank(slot: int | None) -> tuple[bool, bool]:
        old = status_of(character, slot, new.id)
        return old is not None, outlasts(old, new)

    return min(slots, key=rank)


def add_condition(table: Table, who: str, slot: int | None, new: Status) -> None:
    old = status_of(table[who], slot, new.id)
    if outlasts(old, new):
        return
    others = [status for status in statuses(table[who], slot) if status is not old]
    refit(table, _with(table[who], slot, tuple(sorted([*others, new], key=lambda status: status.id))))
    condition = ref_of(table.rules, "condition", new.homebrew or new.id)
    table.tell(ConditionAdded, table.ref(who), condition, new.turns, _item(table, who, slot))


def lift_condition(table: Table, who: str, slot: int | None, condition: str) -> None:
    if status := status_of(table[who], slot, condition):
        _announce_end(table, who, slot, status)
        refit(
            table, _with(table[who], slot, tuple(s for s in statuses(table[who], slot) if s.id != condition))
        )


def _announce_end(table: Table, who: str, slot: int | None, status: Status) -> None:
    """This comes just before it goes, so that its own triggers can still answer."""
    ref = ref_of(table.rules, "condition", status.homebrew or status.id)
    table.tell(ConditionLifted, table.ref(who), ref, _item(table, who, slot))
    fire(
        table, "condition-ended", who, Occasion(who, (bare(status.id),), slot=slot), ("condition", status.id)
    )


def count_turn(table: Table, who: str) -> None:
    """A turn begins, so each timed condition has one less to see."""
    if table[who].spent:
        count_charge(table, who)
    if table.kit(who).timed:
        table.put(with_statuses(table[who], lambda s: s._lasting(s.turns and s.turns - 1)))


def lift_spent(table: Table, ids: Iterable[str]) -> None:
    """Lift the conditions that have seen their last turn."""
    _lift_timed(table, ids, lambda status: status.turns == 0)


def wear_off(table: Table, ids: Collection[str], respite: Respite = "encounter") -> None:
    """Lift every timed condition, however long it had to run (K8), and let abilities recharge."""
    recharge(table, ids, respite)
    _lift_timed(table, ids, lambda status: status.turns is not None)


def _lift_timed(table: Table, ids: Iterable[str], over: Callable[[Status], bool]) -> None:
    """All at once, since making a kit anew for each would take the square of their number."""
    freed = []
    for who in ids:
        if not table.kit(who).timed:
            continue
        character = table[who]
        ended = [(slot, s) for slot in _slots(character) for s in statuses(character, slot) if over(s)]
        for slot, status in ended:
            _announce_end(table, who, slot, status)
        if ended:
            freed.append(with_statuses(character, lambda status: None if over(status) else status))
    if freed:
        refit(table, *freed)


def resistance(table: Table, who: str, condition: Condition) -> Deed | None:
    """If someone is immune to a condition, the telling of that."""
    if adjustments(table, "immunity", who, Occasion(who, (bare(condition.id),))):
        return partial(table.tell, Resisted, table.ref(who), condition._ref)
    return None
