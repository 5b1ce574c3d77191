"""`Correct` and `Amend`: what the GM can set on a sheet."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from fortune_engine.errors import BadValueError, BuildError, say
from fortune_engine.events import Corrected, Renamed
from fortune_engine.game.effects.maximums import most_health, most_points, most_uses
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Character, counter_value, with_counter, with_uses
from fortune_engine.game.model.gm_moves import Amend, Correct
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.attributes import ATTRIBUTES, Attribute, check_build, to_attribute, usual_health
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.names import Ref, bare, copies_called, match_key, unknown
from fortune_engine.mechanics.validation import text, whole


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
    if not absence(table, who):
        yield _Number(
            "health", c.health, 0, c.max_health, lambda n: evolve(c, health=n, ignoring_wound=False)
        )
        yield _Number(
            "temporary-health", c.temporary_health, 0, None, lambda n: evolve(c, temporary_health=n)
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
            yield _Number(
                item.gear.id, uses, 0, most_uses(table, who, item), partial(with_uses, c, item.slot)
            )
    for id, counter in counters.items():
        yield _Number(
            id, counter_value(c, id), 0, most_points(table, who, counter), partial(with_counter, c, id)
        )


@plans(Correct, aside=True)
def plan_correct(table: Table, move: Correct) -> Deed:
    who = table.find(move.who)
    if match_key(move.number) in ATTRIBUTES:
        return _amend(table, who, None, {to_attribute(move.number): move.value})
    numbers = list(_numbers(table, who))
    found = copies_called(move.number, numbers, lambda number: Ref(number.name, number.name))
    if not found:
        raise unknown(
            f"number on {table.ref(who)}'s sheet",
            move.number,
            [*(bare(n.name) for n in numbers), *ATTRIBUTES],
        )
    # Of an item's copies, the first that is not right already.
    name, before, lowest, highest, sheet_with = min(found, key=lambda number: number.value == move.value)
    whole(move.value, f"{table.ref(who)}'s {bare(name)}", lowest, highest)

    def deed() -> None:
        refit(table, sheet_with(move.value))
        table.tell(Corrected, table.ref(who), name, before, move.value)

    return deed


@plans(Amend, aside=True)
def plan_amend(table: Table, move: Amend) -> Deed:
    scores = {name: score for name in ATTRIBUTES if (score := getattr(move, name)) is not None}
    if move.name is None and not scores:
        raise BadValueError("Amend needs name=, tough=, quick= or smart=.")
    return _amend(table, table.find(move.who), move.name, scores)


def _amend(table: Table, who: str, name: str | None, scores: dict[Attribute, int]) -> Deed:
    old, called = table[who], table.ref(who).name
    tough, quick, smart = (scores.get(each, getattr(old, each)) for each in ATTRIBUTES)
    try:
        check_build(called, old.npc, (tough, quick, smart))
    except BuildError as error:
        if old.npc or len(scores) > 1:
            raise
        raise BuildError(say("{error} Amend sets several at once.", error=error.args[0])) from None
    usual = old.own_max_health == usual_health(old.tough)
    own = usual_health(tough) if usual else old.own_max_health
    name = old.name if name is None else text(name, "A character's name")

    def deed() -> None:
        scored = evolve(old, name=name, tough=tough, quick=quick, smart=smart)
        table.put(evolve(scored, max_health=own, health_bonus=0))
        most = most_health(table, who)
        health = old.health and max(1, old.health + most - old.max_health)
        refit(table, evolve(scored, health=health, max_health=most, health_bonus=most - own))
        if name != old.name:
            table.recast()
            table.tell(Renamed, table.ref(who), called)
        for attribute, score in scores.items():
            table.tell(Corrected, table.ref(who), attribute, getattr(old, attribute), score)
        if table.encounter and quick != old.quick:
            table.encounter = evolve(table.encounter, shifted=True)

    return deed
