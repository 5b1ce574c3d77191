"""Finding each side's plan, by playing the fight under orders that are drawn at random.

Every trial fight tries many orders at once, for all sides, and a regression then tells what each one brought.
Clear losers are dropped as it goes. The trials have a seed of their own, so a fight has one plan whatever the
caller's seed, and that plan is then measured on cards that the search never saw.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import Character, nameless
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.rng import Rng, restore
from fortune_engine.odds.batches import batches_of, played
from fortune_engine.odds.plans import Focus, Following, Habit, Order, Plan, called
from fortune_engine.odds.regression import Effect, effects
from fortune_engine.odds.runs import Ending, Job

# The budget: trial fights in all and between two looks, their rounds, and the orders that compete in a slot.
MOST_TRIALS, _FIRST_LOOK, _NEXT_LOOK, _LAST_ROUND, _IN_A_SLOT = 350, 100, 50, 40, 6
_KINDS = 6
# A fight's score runs from -1.5 to 1.5, and this much of it is about 3 points of a close fight's chance.
_WORTH_FINDING = 0.05
# In standard errors: the benefit of the doubt that keeps an order in the race, and the lead that adopts it.
_DOUBT, _SURE = 1.0, 1.3
# An order that changes a move in a smaller share of its fights cannot matter.
_LEAST_HEEDED = 0.15
_CARDS, _DRAWS = Rng("trial cards"), Rng("trial orders")


class Slot(NamedTuple):
    """Orders that exclude each other, such as whom to go for."""

    side: str
    orders: tuple[Order, ...]


Given = tuple[tuple[str, Order], ...]
"""Orders, each with its side."""


class _Trial(NamedTuple):
    given: Given
    heeded: frozenset[Order]
    cards: int
    scores: dict[str, float]
    winner: str | None


def planned(job: Job, is_sensible: Callable[[str], bool], runs: int, executor: Executor | None) -> Job:
    """The job with a plan for each side that plays sensibly. It spends no more than `runs` trials on them."""
    table = Table(job.rules, job.state)
    cast = [table[who] for who in job.fighters.ids]
    sides = [side for side in dict.fromkeys(c.own_side for c in cast) if is_sensible(side)]
    if not sides:
        return job
    slots = [slot for side in sides for slot in _slots(table, cast, side) if slot.orders]
    plans = _plans(sides, _race(job, slots, min(runs, MOST_TRIALS), executor))
    tactics = Following(plans, job.tactics) if any(plan.orders for plan in plans) else job.tactics
    return attrs.evolve(job, plans=plans, tactics=tactics)


def _slots(table: Table, cast: list[Character], side: str) -> Iterator[Slot]:
    """Habits come before the focus, which then aims them."""
    for alike in _kinds([c for c in cast if c.own_side == side]):
        kit, (ids, name) = table.kit(alike[0].id), _known_as(table, alike)
        means = {offer.ref.id: offer.ref.name for offer in kit.abilities}
        if len(weapons := {w.gear.id: w.gear.name for w in kit.weapons if w.slot is not None}) > 1:
            means |= weapons
        habits = [Habit(ids, name), *(Habit(ids, name, *each) for each in means.items())]
        yield Slot(side, tuple(habits[:_IN_A_SLOT]))
    if len(foes := _kinds([c for c in cast if c.own_side != side])) > 1:
        yield Slot(side, tuple(Focus(*_known_as(table, alike)) for alike in foes))


def _kinds(cast: list[Character]) -> list[list[Character]]:
    """Those who are alike go together. The rarest come first, since a crowd's leader is one of a kind."""
    kinds = defaultdict[Character, list[Character]](list)
    for each in cast:
        kinds[nameless(each)].append(each)
    return sorted(kinds.values(), key=len)[:_KINDS]


def _known_as(table: Table, alike: list[Character]) -> tuple[frozenset[str], str]:
    return frozenset(c.id for c in alike), called([table.ref(c.id).name for c in alike])


def _plans(sides: Sequence[str], given: Given) -> tuple[Plan, ...]:
    return tuple(Plan(side, tuple(order for whose, order in given if whose == side)) for side in sides)


def _race(job: Job, slots: list[Slot], budget: int, executor: Executor | None) -> Given:
    trials, found = list[_Trial](), dict[tuple[str, Order], Effect]()
    while (
        any(slot.orders for slot in slots) and (end := max(_FIRST_LOOK, len(trials) + _NEXT_LOOK)) <= budget
    ):
        for batch in played(_Trials(job, tuple(slots)), batches_of(end, len(trials)), executor):
            trials += batch
        found = _effects(trials)
        slots = [Slot(slot.side, _hopeful(slot, found, trials)) for slot in slots]
        if _settled(slots, found, trials):
            break
    best = [max(keys, key=lambda key: found[key].size) for s in slots if found and (keys := _keys(s))]
    return tuple(key for key in best if _is_sure(found[key]))


def _keys(slot: Slot) -> list[tuple[str, Order]]:
    return [(slot.side, order) for order in slot.orders]


def _is_sure(effect: Effect) -> bool:
    return effect.size > _SURE * effect.error


def _effects(trials: list[_Trial]) -> dict[tuple[str, Order], Effect]:
    """What each order brings to its own side, allowing for the other orders and for the cards."""
    keys = list(dict.fromkeys(key for trial in trials for key in trial.given))
    columns = [[float(key in trial.given) for trial in trials] for key in keys]
    columns.append([float(trial.cards) for trial in trials])
    found: dict[tuple[str, Order], Effect] = {}
    for side in dict.fromkeys(side for side, _ in keys):
        fitted = zip(keys, effects(columns, [trial.scores[side] for trial in trials]), strict=False)
        found |= {key: effect for key, effect in fitted if key[0] == side}
    return defaultdict(lambda: Effect(0.0, math.inf), found)


def _hopeful(slot: Slot, found: dict[tuple[str, Order], Effect], trials: list[_Trial]) -> tuple[Order, ...]:
    """The orders that make a difference, and may yet beat both having none and the best of the slot."""
    tried = Counter(key for trial in trials for key in trial.given)
    heeded = Counter(key for trial in trials for key in trial.given if key[1] in trial.heeded)
    live = {key[1]: found[key] for key in _keys(slot) if heeded[key] >= _LEAST_HEEDED * tried[key]}
    bar = max([_WORTH_FINDING, *(each.size - _DOUBT * each.error for each in live.values())])
    return tuple(order for order, each in live.items() if each.size + _DOUBT * each.error >= bar)


def _settled(slots: list[Slot], found: dict[tuple[str, Order], Effect], trials: list[_Trial]) -> bool:
    """Either no order has changed who wins, or each slot is down to one that is plainly good."""
    return len({trial.winner for trial in trials}) == 1 or all(
        len(slot.orders) == 1 and found[key].size > 3 * found[key].error
        for slot in slots
        for key in _keys(slot)
    )


@attrs.frozen
class _Trials:
    """Plays trial fights. In each, every slot has one of its orders, or none."""

    job: Job
    slots: tuple[Slot, ...]

    def __call__(self, batch: range) -> list[_Trial]:
        return [self._trial(number) for number in batch]

    def _trial(self, number: int) -> _Trial:
        rng, given = restore(_DRAWS._key, number << 64), list[tuple[str, Order]]()
        for slot in self.slots:
            place, rng = rng.below(len(slot.orders) + 1 + (len(slot.orders) > 2))
            given += _keys(slot)[place : place + 1]
        sides, heeded = list(dict.fromkeys(slot.side for slot in self.slots)), set[Order]()
        tactics = Following(_plans(sides, tuple(given)), self.job.tactics, heeded)
        job = attrs.evolve(self.job, tactics=tactics, rng=_CARDS)
        ending = job.fight(job.table(job.state, job.rng_of(number)), None, _LAST_ROUND)
        scores = {side: score(job, side, ending) for side in sides}
        return _Trial(tuple(given), frozenset(heeded), ending.cards, scores, ending.winner)


def score(job: Job, side: str, ending: Ending) -> float:
    """By how much a side won tells more than whether it did. Dragging a fight out counts as losing it."""
    cast, margin = [c for c in job.state.characters if c.id in ending.left], 0.0
    for ours in (True, False):
        members = [c for c in cast if (c.own_side == side) == ours]
        left = sum(ending.left[c.id].health for c in members) / max(1, sum(c.max_health for c in members))
        if not ending.outcome or (ending.winner == side) == ours:
            margin += left if ours else -left
    return margin + (0.5 if ending.winner == side else -0.5)
