"""Maximum health (X1), the most uses of an item, and the most of a counter. Sheets are kept up to date."""

from collections.abc import Iterable

import attrs

from fortune_engine.events import CounterMoved, MaxHealthChanged
from fortune_engine.flavor.content import Counter
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.stat_changes import modified
from fortune_engine.game.model.character import Character, with_counter, with_uses
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.kit import Held
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import bare


def most_uses(table: Table, who: str, item: Held) -> int:
    """0 for an item that never runs out."""
    if not item.gear.uses:
        return 0
    occasion = Occasion(who, item.tags, slot=item.slot)
    return max(0, min(MAX_NUMBER, modified(table, "uses", who, occasion, item.gear.uses)))


def most_points(table: Table, who: str, counter: Counter) -> int:
    if "counter-max" not in table.index.channels:
        return counter.maximum
    most = modified(table, "counter-max", who, Occasion(who, (bare(counter.id),)), counter.maximum)
    return max(0, min(MAX_NUMBER, most))


def most_health(table: Table, who: str) -> int:
    """A formula sees their own maximum, or it would feed on what it added."""
    character = table[who]
    table.put(attrs.evolve(character, max_health=character.own_max_health, health_bonus=0))
    most = modified(table, "max-health", who, Occasion(who), character.own_max_health)
    table.put(character)
    return max(1, min(MAX_NUMBER, most))


def remeasure(table: Table, ids: Iterable[str]) -> None:
    """What is above a maximum when it falls is lost. Nothing is gained when it rises."""
    channels = table.index.channels
    for who in list(ids):
        old = table[who]
        if (old.health_bonus or "max-health" in channels) and (
            most := most_health(table, who)
        ) != old.max_health:
            bonus, health = most - old.own_max_health, min(old.health, most)
            table.put(attrs.evolve(old, max_health=most, health_bonus=bonus, health=health))
            table.tell(MaxHealthChanged, table.ref(who), most, health)
        for item in table.kit(who).items if "uses" in table.rules._lookup.channels else ():
            if item.slot is not None and (table[who].gear[item.slot].uses or 0) > (
                most := most_uses(table, who, item)
            ):
                table.put(with_uses(table[who], item.slot, most))
        for id, value in old.counters if "counter-max" in table.rules._lookup.channels else ():
            counter = table.rules._held("counter", id)
            if isinstance(counter, Counter) and value > (most := most_points(table, who, counter)):
                table.put(with_counter(table[who], id, most))
                table.tell(CounterMoved, table.ref(who), counter._ref, most - value, most)


def at_their_best(rules: Rulebook, character: Character) -> Character:
    """A new character, with as much health and as many uses as their own effects allow."""
    if rules._lookup.channels.isdisjoint(("max-health", "uses", "counter-max")):
        return character
    table, who = Table(rules, State((character,), None, (), (), index_of(rules, [character]))), character.id
    remeasure(table, [who])
    best = attrs.evolve(table[who], health=table[who].max_health)
    for item in table.kit(who).items:
        if item.slot is not None and item.gear.uses:
            best = with_uses(best, item.slot, most_uses(table, who, item))
    return best
