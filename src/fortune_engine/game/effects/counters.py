"""Reading and moving counters."""

from functools import partial

from fortune_engine.events import CounterMoved
from fortune_engine.flavor.content import Counter
from fortune_engine.game.effects.firing import fire
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Character, counter_value, with_counter
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare


def counter_room(character: Character, counter: Counter, change: int) -> int:
    """How far a counter can really move."""
    value = counter_value(character, counter.id)
    return max(0, min(counter.maximum, value + change)) - value


def move_counter(table: Table, who: str, counter: Counter, change: int) -> None:
    if change := counter_room(table[who], counter, change):
        value = counter_value(table[who], counter.id) + change
        store = table.put if ("counter", counter.id) in table.kit(who).holdings else partial(refit, table)
        store(with_counter(table[who], counter.id, value))
        table.tell(CounterMoved, table.ref(who), counter._ref, change, value)
        fire(
            table,
            "counter-rose" if change > 0 else "counter-fell",
            who,
            Occasion(who, (bare(counter.id),)),
            ("counter", counter.id),
        )
