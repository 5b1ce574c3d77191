"""`Correct`: the numbers on a sheet that the GM can set."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from attrs import evolve

from fortune_engine.events import Corrected
from fortune_engine.game.model.character import Character, counter_value, with_counter, with_uses
from fortune_engine.game.model.gm_moves import Correct
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.names import Ref, bare, called, unknown
from fortune_engine.mechanics.validation import whole


class _Number(NamedTuple):
    value: int
    lowest: int
    highest: int | None
    sheet_with: Callable[[int], Character]


def _numbers(table: Table, who: str) -> dict[str, _Number]:
    """All that the GM can correct on one sheet. The Luck score is not here, for it never rises (L1)."""
    c, numbers = table[who], dict[str, _Number]()
    good, bad = c.fortune.good, c.fortune.bad
    if not table.absence(who):
        numbers["health"] = _Number(
            c.health, 0, c.max_health, lambda n: evolve(c, health=n, ignoring_wound=False)
        )
    if c.npc:
        numbers["max-health"] = _Number(
            c.max_health, 1, None, lambda n: evolve(c, max_health=n, health=min(n, c.health))
        )
    else:
        numbers["good-fortune"] = _Number(good, 0, None, lambda n: evolve(c, fortune=Fortune(n, bad)))
        numbers["bad-fortune"] = _Number(bad, 0, None, lambda n: evolve(c, fortune=Fortune(good, n)))
    if luck := c.luck:
        numbers["luck-points"] = _Number(
            luck.points, 0, luck.bonus, lambda n: evolve(c, luck=evolve(luck, points=n, fresh=False))
        )
    for item in reversed(table.kit(who).items):
        if item.gear.uses and item.slot is not None:
            numbers[item.gear.id] = _Number(
                c.gear[item.slot].uses or 0, 0, item.gear.uses, partial(with_uses, c, item.slot)
            )
    for counter in table.rules.counters:
        numbers[counter.id] = _Number(
            counter_value(c, counter.id), 0, counter.maximum, partial(with_counter, c, counter.id)
        )
    return numbers


@plans(Correct)
def plan_correct(table: Table, move: Correct) -> Deed:
    who = table.find(move.who)
    numbers = _numbers(table, who)
    found = called(move.number, numbers, lambda name: Ref(name, name))
    if not found:
        raise unknown(f"number on {table.ref(who)}'s sheet", move.number, map(bare, numbers))
    name = found[0]
    before, lowest, highest, sheet_with = numbers[name]
    whole(move.value, f"{table.ref(who)}'s {bare(name)}", lowest, highest)

    def deed() -> None:
        table.refit(sheet_with(move.value))
        table.tell(Corrected, table.ref(who), name, before, move.value)

    return deed
