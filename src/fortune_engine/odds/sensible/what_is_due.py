"""What is on its way to a fighter: the end of a timed condition, or a counter's next threshold.

Each is brought about at once on a small table, and counts for as much as it is near.
"""

from collections.abc import Iterator
from typing import NamedTuple

from fortune_engine.flavor.content import Counter
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.conditions import lift_condition
from fortune_engine.game.effects.counters import move_counter
from fortune_engine.game.model.character import Character, counter_value
from fortune_engine.game.model.kit import Kit
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.probes import ME, OTHER
from fortune_engine.odds.sensible.tuning import Tuning
from fortune_engine.odds.sensible.what_effects_read import thresholds_of


class Ending(NamedTuple):
    condition: str

    def __call__(self, table: Table) -> None:
        lift_condition(table, ME, None, self.condition)


class Reaching(NamedTuple):
    counter: Counter
    points: int

    def __call__(self, table: Table) -> None:
        change = self.points - counter_value(table[ME], self.counter.id)
        move_counter(table, ME, self.counter, change, Occasion(OTHER))


def due_to(
    rules: Rulebook, sheet: Character, kit: Kit, passing: dict[str, float], tuning: Tuning
) -> Iterator[tuple[Ending | Reaching, float]]:
    """Each with its nearness, from 0 to 1. The `passing` conditions have so many turns left."""
    for condition, turns in passing.items() if "condition-ended" in kit.triggers else ():
        if turns < tuning.turns_ahead:
            yield Ending(condition), 1 - turns / tuning.turns_ahead
    for id, held in sheet.counters:
        thresholds = thresholds_of(rules._lookup, kit).get(id, ())
        last, coming = max([0, *(n for n in thresholds if n <= held)]), [n for n in thresholds if n > held]
        if coming and held > last and isinstance(counter := rules._held("counter", id), Counter):
            yield Reaching(counter, min(coming)), tuning.kept * (held - last) / (min(coming) - last)
