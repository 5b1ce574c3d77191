"""`Correct`: the numbers on a sheet that the GM can set."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from fortune_engine.events import Corrected
from fortune_engine.game.model.character import Character, counter_value, with_counter, with_uses
from fortune_engine.game.model.gm_moves import Correct
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.names import Ref, bare, copies_called, unknown
from fortune_engine.mechanics.validation import whole


class _Number(NamedTuple):
    name: str
    value: int
    lowest: int
    highest: int | None
    sheet_with: Callable[[int], Character]


def _numbers(table: Table, who: str) -> Iterator[_Number]:
    """All that the GM can correct on one sheet. The Luck score is not here, for it never rises (L1)."""
    c = table[who]
    good, bad = c.fortune.good, c.fortune.bad
    if not table.absence(who):
        yield _Number(
            "health", c.health, 0, c.max_health, lambda n: evolve(c, health=n, ignoring_wound=False)
        )
    if c.npc:
        yield _Number(
            "max-health", c.max_health, 1, None, lambda n: evolve(c, max_health=n, health=min(n, c.health))
        )
    else:
        yield _Number("good-fortune", good, 0, None, lambda n: evolve(c, fortune=Fortune(n, bad)))
        yield _Number("bad-fortune", bad, 0, None, lambda n: evolve(c, fortune=Fortune(good, n)))
    if luck := c.luck:
        yield _Number(
            "luck-points",
            luck.points,
            0,
            luck.bonus,
            lambda n: evolve(c, luck=evolve(luck, points=n, fresh=False)),
        )
    counters = {counter.id: counter for counter in table.rules.counters}
    for item in table.kit(who).items:
        if item.gear.uses and item.slot is not None and item.gear.id not in counters:
            uses = c.gear[item.slot].uses or 0
            yield _Number(item.gear.id, uses, 0, item.gear.uses, partial(with_uses, c, item.slot))
    for id, counter in counters.items():
        yield _Number(id, counter_value(c, id), 0, counter.maximum, partial(with_counter, c, id))


@plans(Correct)
def plan_correct(table: Table, move: Correct) -> Deed:
    who = table.find(move.who)
    numbers = list(_numbers(table, who))
    found = copies_called(move.number, numbers, lambda number: Ref(number.name, number.name))
    if not found:
        raise unknown(f"number on {table.ref(who)}'s sheet", move.number, (bare(n.name) for n in numbers))
    # Of an item's copies, the first that is not right already.
    name, before, lowest, highest, sheet_with = min(found, key=lambda number: number.value == move.value)
    whole(move.value, f"{table.ref(who)}'s {bare(name)}", lowest, highest)

    def deed() -> None:
        table.refit(sheet_with(move.value))
        table.tell(Corrected, table.ref(who), name, before, move.value)

    return deed
