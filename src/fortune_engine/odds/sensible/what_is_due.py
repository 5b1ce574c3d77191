"""What is on its way to a fighter: the end of a timed condition, or a counter's next threshold.

Each is brought about at once on a small table, and counts for as much as it is near.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fortune_engine.flavor.content import Counter
from fortune_engine.game.effects.conditions import lift_condition
from fortune_engine.game.effects.counters import move_counter
from fortune_engine.game.model.character import counter_value
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.figures import Outline
from fortune_engine.odds.sensible.probes import ME, OTHER
from fortune_engine.odds.sensible.what_effects_read import raised_by, thresholds_of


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


def due_to(form: Outline, turns_left: Mapping[str, float]) -> Iterator[tuple[Ending | Reaching, float]]:
    """Each with its nearness, which is above 0 and below 1. `turns_left` are those of passing conditions."""
    rules, sheet, kit, tuning = form.probes.rules, form.sheet, form.kit, form.tuning
    for status in sheet.conditions if "condition-ended" in kit.triggers else ():
        if (turns := max(0.5, turns_left.get(status.id, math.inf))) < tuning.turns_ahead:
            yield Ending(status.id), 1 - turns / tuning.turns_ahead
    for id, held in sheet.counters:
        thresholds = thresholds_of(rules._lookup, kit).get(id, ())
        last, coming = max([0, *(n for n in thresholds if n <= held)]), [n for n in thresholds if n > held]
        may_rise = id in form.circumstances.raised or id in raised_by(rules._lookup, kit)
        if coming and held > last and may_rise and isinstance(counter := rules._held("counter", id), Counter):
            yield Reaching(counter, min(coming)), tuning.kept * (held - last) / (min(coming) - last)
