"""Adding and lifting conditions, on characters and on their items."""

from collections.abc import Sequence
from functools import partial

import attrs

from fortune_engine.events import ConditionAdded, ConditionLifted, Resisted, UsesChanged
from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.grants import Passing, counts_uses
from fortune_engine.flavor.sheet_consequences import Lose
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.stat_changes import adjustments, modified, switched_on
from fortune_engine.game.effects.trigger_firing import Origin, fire, unfold
from fortune_engine.game.model.character import Character, Status, with_item, with_numbers
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.durations import SPANS, ends_with
from fortune_engine.mechanics.names import Ref, bare

Statuses = tuple[Status, ...]


def statuses(character: Character, slot: int | None) -> Statuses:
    """The conditions on an item or, with no slot, on the character."""
    return character.conditions if slot is None else character.gear[slot].conditions


def status_of(character: Character, slot: int | None, condition: str) -> Status | None:
    return next((status for status in statuses(character, slot) if status.id == condition), None)


def with_statuses_at(character: Character, slot: int | None, conditions: Statuses) -> Character:
    if slot is None:
        return with_numbers(character, conditions=conditions)
    return with_item(character, slot, attrs.evolve(character.gear[slot], conditions=conditions))


def placed_statuses(character: Character) -> list[tuple[int | None, Status]]:
    """Each of their conditions and their items', with its slot."""
    on_items = [(slot, status) for slot, item in enumerate(character.gear) for status in item.conditions]
    return [*((None, status) for status in character.conditions), *on_items]


def _item(table: Table, who: str, slot: int | None) -> Ref | None:
    return None if slot is None else ref_of(table.rules, "gear", table[who].gear[slot].gear)


def outlasts(old: Status | None, new: Status) -> bool:
    """Whether a condition that is there already makes a new one pointless. The longer of the two lasts."""
    if old and new.bound and not (old.bound or old.ignored or old.turns is not None or old.until):
        return True
    if old is None or (old.ignored, old.giver) != (new.ignored, new.giver):
        return False
    if old.bound and (old.by_giver, old.tie) != (new.by_giver, new.tie):
        return False
    if new.level > old.level or not set(old.givers).issuperset(new.givers):
        return False
    if new.homebrew and new.homebrew.bonus and new.homebrew != old.homebrew:
        return False
    if old.turns is not None and (new.turns is None or new.turns > old.turns):
        return False
    if old.until in (None, new.until):
        return True
    return any(span == old.until and ends_with(span, new.turns or new.until) for span in SPANS)


def neediest(character: Character, slots: Sequence[int | None], new: Status) -> int | None:
    """Of several copies of an item, one that lacks a condition, or else one on which it would last longer."""

    def rank(slot: int | None) -> tuple[bool, bool]:
        old = status_of(character, slot, new.id)
        return old is not None, outlasts(old, new)

    return min(slots, key=rank)


def add_condition(
    table: Table, who: str, slot: int | None, new: Status, given: Occasion | None = None
) -> None:
    """`given` is the occasion, if an effect gives it."""
    old = status_of(table[who], slot, new.id)
    if outlasts(old, new):
        return
    if old and (old.level, old.givers) != (new.level, new.givers):
        # A higher level or another giver does not cut it short.
        longer = old if outlasts(old, attrs.evolve(new, level=0, givers=(), giver=old.giver)) else new
        new = attrs.evolve(longer, level=max(old.level, new.level), givers=new.givers, giver=new.giver)
    put_status(table, who, slot, old, new)
    if old is None and not (new.homebrew and (new.homebrew.bonus or new.homebrew.times)):
        _announce_start(table, who, new, given)


def lower_condition(table: Table, who: str, slot: int | None, condition: str, levels: int) -> None:
    """It ends when it has no level left."""
    old = status_of(table[who], slot, condition)
    if old and old.level > levels:
        put_status(table, who, slot, old, attrs.evolve(old, level=old.level - levels))
    else:
        lift_condition(table, who, slot, condition)


def put_status(table: Table, who: str, slot: int | None, old: Status | None, new: Status) -> None:
    ref = ref_of(table.rules, "condition", new.entry)
    content = table.rules._held("condition", new.entry) if table.envelope.events is not None else None
    condition = Ref(ref.id, new._called(ref.name, content))
    bonus = new.homebrew and new.homebrew.bonus
    does = (
        str(bonus.modifier(new.homebrew.situation))
        if new.homebrew and bonus and table.envelope.events is not None
        else ""
    )
    terms = new.until, new.by_giver, new.tie is not None, does
    if old and new.level < old.level and counts_uses(content):
        table.tell(UsesChanged, table.ref(who), ref, new.level - old.level, new.level)
    elif not (new.private and table[who].npc):
        table.tell(ConditionAdded, table.ref(who), condition, new.turns, _item(table, who, slot), *terms)
    others = [status for status in statuses(table[who], slot) if status is not old]
    refit(
        table, with_statuses_at(table[who], slot, tuple(sorted([*others, new], key=lambda status: status.id)))
    )


def _announce_start(table: Table, who: str, new: Status, given: Occasion | None) -> None:
    if not table.index.channels.isdisjoint(("condition-gained", "condition-given")):
        if isinstance(condition := table.rules._held("condition", new.entry), Passing):
            return
        tags = getattr(condition, "tags", ())
        occasion = attrs.evolve(given or Occasion(who, (bare(new.id), *tags)), amount=new.turns or 0)
        if occasion.who != who:
            fire(table, "condition-given", occasion.who, occasion)
        fire(table, "condition-gained", who, occasion, ("condition", new.id))


def lift_condition(table: Table, who: str, slot: int | None, condition: str) -> None:
    if status := status_of(table[who], slot, condition):
        announce_end(table, who, slot, status)
        refit(
            table,
            with_statuses_at(
                table[who], slot, tuple(s for s in statuses(table[who], slot) if s.id != condition)
            ),
        )


def announce_end(table: Table, who: str, slot: int | None, status: Status) -> None:
    """This comes just before it goes, so that its own triggers can still answer."""
    ref = ref_of(table.rules, "condition", status.entry)
    if status.homebrew and status.homebrew.times == "loan":
        _take_back(table, who, slot, status)
    elif not (status.private and table[who].npc):
        table.tell(ConditionLifted, table.ref(who), ref, _item(table, who, slot))
    if status.private:
        return
    fire(
        table, "condition-ended", who, Occasion(who, (bare(status.id),), slot=slot), ("condition", status.id)
    )


def _take_back(table: Table, who: str, slot: int | None, loan: Status) -> None:
    """A loan lies on the item that was lent, or else holds the id of the trait."""
    lent = loan.words[0] if loan.words else loan.id
    steps = (Lose(),) if slot is not None else (Lose(edge=lent), Lose(hindrance=lent))
    unfold(table, Origin(Ref(lent, "A loan"), who, (), slot, 0), steps)


def giving(origin: Origin, who: str, condition: Condition) -> Occasion:
    return origin.causing(who, (bare(condition.id), *condition.tags))


def turns_given(table: Table, origin: Origin, who: str, condition: Condition, turns: int) -> int | None:
    """`None` for a condition that is not timed. A timed one lasts at least a turn."""
    return (
        max(1, modified(table, "duration", origin.who, giving(origin, who, condition), turns))
        if turns
        else None
    )


def resistance(table: Table, who: str, condition: Condition, given: Occasion) -> Deed | None:
    """If someone is immune to a condition, a deed that tells of it."""
    names = (bare(condition.id), *condition.tags)
    found = [each for name in names for each in adjustments(table, "immunity", who, given, name)]
    if switched_on(table, who, found):
        return partial(table.tell, Resisted, table.ref(who), condition._ref)
    return None
