"""Reading and moving counters."""

from functools import partial

import attrs

from fortune_engine.events import CounterMoved
from fortune_engine.flavor.content import Counter
from fortune_engine.game.effects.about_to_happen import Impending, happen
from fortune_engine.game.effects.maximums import most_points
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import counter_value, with_counter
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import bare
from fortune_engine.mechanics.saved import saved_as


def counter_room(table: Table, who: str, counter: Counter, change: int) -> int:
    """How far a counter can really move."""
    value = counter_value(table[who], counter.id)
    return (
        max(-value, change) if change <= 0 else max(0, min(most_points(table, who, counter) - value, change))
    )


def move_counter(
    table: Table, who: str, counter: Counter, change: int, by: Occasion, *, price: bool = False
) -> None:
    """`by` is what moves it. Nothing comes between a `price` and its being taken."""
    occasion = attrs.evolve(by, tags=(bare(counter.id),))
    if (price and change < 0) or not counter_room(table, who, counter, change):
        _move(table, who, counter, change, occasion)
    else:
        event = Moving(who, occasion, abs(change), counter.id, change > 0)
        happen(
            table,
            "before-counter-rises" if change > 0 else "before-counter-falls",
            event,
            ("counter", counter.id),
        )


@saved_as("moving")
@inner_value
class Moving(Impending):
    """A counter that is about to rise, or else to fall."""

    counter: str
    rises: bool

    def land(self, table: Table) -> None:
        if isinstance(counter := table.rules._held("counter", self.counter), Counter):
            _move(table, self.recipient, counter, self.amount if self.rises else -self.amount, self.occasion)


def _move(table: Table, who: str, counter: Counter, change: int, occasion: Occasion) -> None:
    if change := counter_room(table, who, counter, change):
        value = counter_value(table[who], counter.id) + change
        store = table.put if ("counter", counter.id) in table.kit(who).holdings else partial(refit, table)
        if table.onlooker and change > 0 and counter.effects:
            table.onlooker.note_gift(occasion.who, occasion.cause, who, counter.id)
        store(with_counter(table[who], counter.id, value))
        table.tell(CounterMoved, table.ref(who), counter._ref, change, value)
        moved = Occasion(who, occasion.tags, cause=occasion.cause, amount=abs(change))
        fire(table, "counter-rose" if change > 0 else "counter-fell", who, moved, ("counter", counter.id))
