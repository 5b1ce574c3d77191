"""What an action did to one character, put so that it can be done again to another sheet."""

from collections import Counter as Multiset
from collections import defaultdict
from collections.abc import Callable, Container
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from fortune_engine.flavor.content import Counter
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.conditions import add_condition, lift_condition, placed_statuses
from fortune_engine.game.effects.counters import counter_room
from fortune_engine.game.effects.item_uses import change_uses
from fortune_engine.game.model.character import (
    GM,
    Character,
    Item,
    Spent,
    Status,
    Thrall,
    as_if_fallen,
    counter_value,
    with_counter,
    with_item,
    with_numbers,
)
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import SPANS
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.look_ahead import Endings, small_table
from fortune_engine.odds.sensible.what_effects_read import Tokens

_SHAPE = "type", "tough", "quick", "smart", "edges", "hindrances", "tags"
_holdings = attrgetter("conditions", "counters", "gear", "spent", "thrall", "history", *_SHAPE)


@attrs.frozen(cache_hash=True)
class SheetChange:
    """All but health, fortune and Luck. A slot is a place in the gear, or `None` for the character.

    Attributes:
        dropped: The slots of the items that are lost.
        spent: The uses of what recharges that are gone, and `recharged` those that are back.
        shape: Each field of `_SHAPE` that changed, with what it now holds.
        turned: The id of the condition with which they fall under someone's control.
        lately: What has now happened to them that some formula looks back on.
    """

    added: tuple[tuple[int | None, Status], ...]
    lifted: tuple[tuple[int | None, str], ...]
    counters: tuple[tuple[str, int], ...]
    uses: tuple[tuple[int, int], ...]
    dropped: tuple[int, ...]
    gained: tuple[Item, ...]
    spent: tuple[tuple[int | None, Spent], ...]
    recharged: tuple[tuple[int | None, Spent], ...]
    shape: tuple[tuple[str, Any], ...]
    turned: str | None
    lately: frozenset[tuple[str, str]]

    @property
    def raises(self) -> bool:
        """Whether some counter rises."""
        return any(points > 0 for _, points in self.counters)

    @property
    def gives(self) -> bool:
        """Whether it is more than a price that is paid, or a reload."""
        return bool(self.raises or self.added or self.gained or self.recharged or self.shape)

    def net_conditions(self, ids: Container[str]) -> int:
        """How many more of these they have."""
        return sum(status.id in ids for _, status in self.added) - sum(id in ids for _, id in self.lifted)


class Change(NamedTuple):
    """`gone` is whether it takes them out for good, as death and flight do."""

    health: int = 0
    good: int = 0
    bad: int = 0
    luck_points: int = 0
    sheet: SheetChange | None = None
    gone: bool = False

    def purse(self, tokens: Tokens) -> int:
        """The change in all that they could give up for an ability, but for health."""
        sheet, points = self.sheet, self.good + self.bad + self.luck_points
        if sheet:
            points += sum(change for _, change in sheet.uses) + sheet.net_conditions(tokens.given_up)
            points += sum(change for id, change in sheet.counters if id not in tokens.taken_on)
        return points

    def strain(self, tokens: Tokens) -> int:
        """The change in all that they could take on for one, harm included."""
        sheet, points = self.sheet, -self.health
        if sheet:
            points += sheet.net_conditions(tokens.taken_on)
            points += sum(change for id, change in sheet.counters if id in tokens.taken_on)
        return points


@inner_value(slots=False, eq=False)
class Prospects:
    """Each change that may come to one character, with its chance."""

    changes: tuple[tuple[Change, float], ...] = ()

    def mean(self, measure: Callable[[Change], float]) -> float:
        return sum(measure(change) * chance for change, chance in self.changes)

    @remembered
    def damage(self) -> float:
        """The health that is lost, on average."""
        return -self.mean(lambda change: change.health)

    @remembered
    def taken_off(self) -> SheetChange | None:
        """A change in which they lose a condition, a use of what recharges, or points of a counter."""
        sheets = (change.sheet for change, _ in self.changes if change.sheet)
        return next((s for s in sheets if s.lifted or s.spent or any(n < 0 for _, n in s.counters)), None)

    @remembered
    def likeliest_sheet(self) -> tuple[SheetChange, float] | None:
        """The likeliest change to what they hold, with the chance of any."""
        found = [(change.sheet, chance) for change, chance in self.changes if change.sheet]
        return (max(found, key=lambda each: each[1])[0], sum(p for _, p in found)) if found else None

    @remembered
    def built_up(self) -> SheetChange | None:
        """That change, if a counter rises in it, such as heat."""
        change = self.likeliest_sheet and self.likeliest_sheet[0]
        return change if change and change.raises else None

    @remembered
    def lingers(self) -> bool:
        """Whether that change leaves them with a higher counter or a condition."""
        return bool(self.built_up or (self.likeliest_sheet and self.likeliest_sheet[0].added))


UNTOUCHED = Prospects()

_NO_CHANGE = Change()
# Many probes come to the same, and what is worked out for one then serves them all.
_shared = lru_cache(maxsize=8_192)(Prospects)


def health_of(character: Character) -> int:
    """Someone who is ignoring a wound falls to any damage, as they would at 1 health."""
    return 0 if character.fled else character.health or int(character.ignoring_wound)


def stamina_of(character: Character) -> int:
    """The damage that it takes to fell someone."""
    return (health := health_of(character)) and health + character.temporary_health


def half_hurt(character: Character) -> Character:
    """At half health there is room both to heal and to harm."""
    return with_numbers(character, health=(character.max_health + 1) // 2)


def turns_left(status: Status) -> int | None:
    """About how many of its bearer's turns a condition will see; `None` if it outlasts a fight."""
    return status.turns if status.until is None or status.until in SPANS else 1


def sheet_at(end: Table, before: Character) -> Character:
    return end.characters.get(before.id) or as_if_fallen(before)


def prospects(before: Character, ended: Endings) -> Prospects:
    if all(end.characters.get(before.id) is before for _, end in ended):
        return UNTOUCHED
    chances: defaultdict[Change, float] = defaultdict(float)
    # Many endings differ only in numbers.
    refits: dict[object, SheetChange | None] = {_holdings(before): None}
    for chance, end in ended:
        if (held := _holdings(after := sheet_at(end, before))) not in refits:
            refits[held] = _sheet_change(before, after)
        chances[_change(before, after, refits[held])] += chance
    return _shared(tuple(chances.items())) if chances.keys() - {_NO_CHANGE} else UNTOUCHED


def change_between(before: Character, after: Character) -> Change:
    alike = _holdings(before) == _holdings(after)
    return _change(before, after, None if alike else _sheet_change(before, after))


def _change(before: Character, after: Character, refit: SheetChange | None) -> Change:
    if after is before:
        return _NO_CHANGE
    return Change(
        stamina_of(after) - stamina_of(before),
        after.fortune.good - before.fortune.good,
        after.fortune.bad - before.fortune.bad,
        after.luck.points - before.luck.points if after.luck and before.luck else 0,
        refit,
        before.standing and not (after.standing or after.incapacitated),
    )


def _statuses(character: Character) -> dict[tuple[int | None, str], Status]:
    return {(slot, status.id): status for slot, status in placed_statuses(character)}


def _spent(character: Character) -> Multiset[tuple[int | None, Spent]]:
    on_items = [(slot, each) for slot, item in enumerate(character.gear) for each in item.spent]
    return Multiset([*((None, each) for each in character.spent), *on_items])


def _lined_up(before: Character, after: Character) -> tuple[Character, tuple[int, ...], tuple[Item, ...]]:
    """The later sheet with its items in their earlier slots, the slots that it lost, and what it gained."""
    if [item.gear for item in before.gear] == [item.gear for item in after.gear]:
        return after, (), ()
    left, kept, dropped = list(after.gear), [], []
    for slot, item in enumerate(before.gear):
        if left and left[0].gear == item.gear:
            kept.append(left.pop(0))
        else:
            kept.append(item)
            dropped.append(slot)
    return attrs.evolve(after, gear=tuple(kept)), tuple(dropped), tuple(left)


def _sheet_change(before: Character, after: Character) -> SheetChange:
    after, dropped, gained = _lined_up(before, after)
    was_spent, is_spent = _spent(before), _spent(after)
    old, new = _statuses(before), _statuses(after)
    counters = [(id, value - counter_value(before, id)) for id, value in after.counters]
    items = enumerate(zip(before.gear, after.gear, strict=False))
    uses = [(slot, (now.uses or 0) - (then.uses or 0)) for slot, (then, now) in items]
    return SheetChange(
        tuple((key[0], status) for key, status in new.items() if old.get(key) != status),
        tuple(key for key in old if key not in new),
        tuple((id, change) for id, change in counters if change),
        tuple((slot, change) for slot, change in uses if change),
        dropped,
        gained,
        tuple((is_spent - was_spent).elements()),
        tuple((was_spent - is_spent).elements()),
        tuple((name, now) for name in _SHAPE if (now := getattr(after, name)) != getattr(before, name)),
        after.thrall.condition if after.thrall and not before.thrall else None,
        frozenset(after.history).difference(before.history),
    )


@lru_cache(maxsize=1_024)
def changed_by(rules: Rulebook, character: Character, change: SheetChange) -> Character:
    """The machine's own bookkeeping keeps each number within its bounds."""
    table, who = small_table(rules, [character], fighting=False), character.id
    for slot, condition in change.lifted:
        lift_condition(table, who, slot, condition)
    for slot, status in change.added:
        add_condition(table, who, slot, status)
    for slot, uses in change.uses:
        change_uses(table, who, slot, uses)
    for id, points in change.counters:
        if isinstance(counter := rules._held("counter", id), Counter):
            value = counter_value(table[who], id) + counter_room(table, who, counter, points)
            table.put(with_counter(table[who], id, value))
    sheet = table[who]
    spent = _spent(sheet) + Multiset(change.spent) - Multiset(change.recharged)
    for slot in {slot for slot, _ in (*change.spent, *change.recharged)}:
        left = tuple(sorted((each for at, each in spent.elements() if at == slot), key=attrgetter("id")))
        sheet = (
            attrs.evolve(sheet, spent=left)
            if slot is None
            else with_item(sheet, slot, attrs.evolve(sheet.gear[slot], spent=left))
        )
    return attrs.evolve(
        sheet,
        gear=(*(item for slot, item in enumerate(sheet.gear) if slot not in change.dropped), *change.gained),
        thrall=Thrall(who, change.turned, sheet.side, GM) if change.turned else sheet.thrall,
        history=tuple(sorted(change.lately.union(sheet.history))),
        **dict(change.shape),
    )
