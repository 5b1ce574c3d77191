"""Finding each side's plan, by playing the fight under orders that are drawn at random.

Every trial fight tries many orders at once, for all sides. Orders that exclude each other share a slot, where
they race each other and having none. The trials have a seed of their own, so a fight has one plan whatever
the caller's seed, and that plan is then measured on cards that the search never saw.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain
from statistics import fmean, linear_regression
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.rng import Rng, restore
from fortune_engine.odds.sensible.lineup import kinds_of
from fortune_engine.odds.sensible.repertoire import is_a_reload
from fortune_engine.odds.simulated.batches import BATCH, batches_of, played
from fortune_engine.odds.simulated.card_luck import Learner, first_judge, share_won
from fortune_engine.odds.simulated.draw_log import Draw
from fortune_engine.odds.simulated.plans import Focus, Following, Habit, Order, Plan, Spread, called
from fortune_engine.odds.simulated.runs import Ending, Job
from fortune_engine.odds.simulated.standings import Belief, Entrant, standings

# The budget, in trial fights and in the machine's steps. Light fights can afford more trials than heavy ones.
MOST_TRIALS, _FIRST_LOOK, _FEWEST_TRIALS, _MOST_STEPS = 1_000, 50, 100, 48_000
# The rounds of a trial, the kinds of fighter who get orders, and the orders in a slot.
_LAST_ROUND, _KINDS, _IN_A_SLOT = 40, 6, 6
# A fight scores 1 or -1, and this share of its margin.
_MARGIN = 0.15
# In log-odds: what an order that is heeded in every fight tends to bring, how far that varies, and the lead
# that puts it in the plan. Most orders are a little worse than choosing afresh each turn.
_USUAL_EFFECT, _VARIATION, _LEAST_LEAD = -0.3, 0.7, 0.08
# An order gets more trials while they may be expected to add this much to the chance to win.
_WORTH_FINDING = 0.002
# A fight may be closer under the right plan, so none is taken to be more lopsided than this.
_SUREST = 0.95
_CARDS, _DRAWS = Rng("trial cards"), Rng("trial orders")


class Slot(NamedTuple):
    """Orders that exclude each other, such as whom to go for. `None` is to have none of them."""

    side: str
    orders: tuple[Order | None, ...]


class _Trial(NamedTuple):
    """`given` has an order for each slot."""

    given: tuple[Order | None, ...]
    heeded: frozenset[Order]
    draws: list[Draw]
    scores: dict[str, float]
    winner: str | None
    steps: int


_Standings = dict[Order | None, Belief]


def planned(job: Job, is_sensible: Callable[[str], bool], runs: int, executor: Executor | None) -> Job:
    """The job with a plan for each side that plays sensibly. It spends no more than `runs` trials on them."""
    table = Table(job.rules, job.state)
    cast = [table[who] for who in job.fighters.ids]
    sides = [side for side in dict.fromkeys(c.own_side for c in cast) if is_sensible(side)]
    if not sides:
        return job
    slots = [slot for side in sides for slot in _slots(table, cast, side) if slot.orders[1:]]
    job, orders = _race(job, slots, min(runs, MOST_TRIALS), executor)
    plans = _plans(sides, slots, orders)
    return attrs.evolve(job, plans=plans, tactics=Following(plans, job.tactics))


def _slots(table: Table, cast: list[Character], side: str) -> Iterator[Slot]:
    """Habits come before the choice of target, which then aims them."""
    for alike in kinds_of(c for c in cast if c.own_side == side)[:_KINDS]:
        kit, (ids, name) = table.kit(alike[0].id), _known_as(table, alike)
        means = {offer.ref.id: offer.ref.name for offer in kit.abilities if not is_a_reload(offer)}
        if len(weapons := {w.gear.id: w.gear.name for w in kit.weapons if w.slot is not None}) > 1:
            means |= weapons
        habits = [Habit(ids, name), *(Habit(ids, name, *each, table.area_size) for each in means.items())]
        yield Slot(side, (None, *habits[:_IN_A_SLOT]))
    if len(foes := [c for c in cast if c.own_side != side]) > 1:
        kinds = kinds_of(foes)[:_KINDS]
        yield Slot(side, (None, *(Focus(*_known_as(table, alike)) for alike in kinds if kinds[1:]), Spread()))


def _known_as(table: Table, alike: list[Character]) -> tuple[frozenset[str], str]:
    return frozenset(c.id for c in alike), called([table.ref(c.id).name for c in alike])


def _plans(sides: Sequence[str], slots: Sequence[Slot], given: Sequence[Order | None]) -> tuple[Plan, ...]:
    orders = [(slot.side, order) for slot, order in zip(slots, given, strict=True) if order]
    return tuple(Plan(side, tuple(order for whose, order in orders if whose == side)) for side in sides)


def _race(
    job: Job, slots: list[Slot], budget: int, executor: Executor | None
) -> tuple[Job, list[Order | None]]:
    """The job with what its trials showed, and the best order of each slot.

    Those that could hardly beat it sit out, unless it falls back.
    """
    trials, racing, leaders = list[_Trial](), slots, list[Order | None]([None] * len(slots))
    learner = None
    while any(slot.orders[1:] for slot in racing) and (end := _next_look(trials, budget)):
        batches = played(_Trials(job, tuple(racing)), batches_of(end, len(trials)), executor)
        trials += chain.from_iterable(batches)
        learner = learner or Learner(first_judge(job.state.characters, _share_won(trials), end))
        cards = [learner.learn(trial.draws, trial.winner == PLAYERS) for trial in trials]
        won = share_won(list(zip([trial.winner for trial in trials], cards, strict=True))[end // 4 :])
        job = attrs.evolve(job, judge=learner.judge, trials=end)
        by_side = {
            side: _standings(side, slots, trials, cards) for side in dict.fromkeys(s.side for s in slots)
        }
        found = [by_side[slot.side][place] for place, slot in enumerate(slots)]
        leaders = list(map(_leader, found))
        closeness = max(won * (1 - won), _SUREST * (1 - _SUREST))
        racing = [Slot(slot.side, _hopeful(each, closeness)) for slot, each in zip(slots, found, strict=True)]
    return job, leaders


def _share_won(trials: list[_Trial]) -> float:
    return fmean([trial.winner == PLAYERS for trial in trials])


def _next_look(trials: list[_Trial], budget: int) -> int | None:
    """At how many trials to look again, if the budget allows any more."""
    if not trials:
        return _FIRST_LOOK if budget >= _FEWEST_TRIALS else None
    affordable = max(_FEWEST_TRIALS, _MOST_STEPS * len(trials) // (1 + sum(trial.steps for trial in trials)))
    end = min(budget, affordable, max(_FEWEST_TRIALS, len(trials) * 3 // 2)) // BATCH * BATCH
    return end if end > len(trials) else None


def _standings(side: str, slots: list[Slot], trials: list[_Trial], cards: list[int]) -> list[_Standings]:
    """What each order of every side does for this one, allowing for the cards."""
    scores = [(1 + t.scores[side] / (1 + _MARGIN)) / 2 for t in trials]
    slope = linear_regression(cards, scores).slope if len(set(cards)) > 1 else 0.0
    entrants = [
        [_entrant(trials, place, order, slot.side == side) for order in slot.orders]
        for place, slot in enumerate(slots)
    ]
    found = standings([score - slope * luck for score, luck in zip(scores, cards, strict=True)], entrants)
    return [dict(zip(slot.orders, each, strict=True)) for slot, each in zip(slots, found, strict=True)]


def _entrant(trials: list[_Trial], place: int, order: Order | None, ours: bool) -> Entrant:
    """An order can matter only in the share of its fights in which it changes a move."""
    numbers = [number for number, trial in enumerate(trials) if trial.given[place] == order]
    share = (sum(order in trials[n].heeded for n in numbers) + 1) / (len(numbers) + 1) if order else 0.0
    return Entrant(
        numbers, Belief(share * (_USUAL_EFFECT if ours else -_USUAL_EFFECT), (share * _VARIATION) ** 2)
    )


def _leader(found: _Standings) -> Order | None:
    return max(found, key=lambda order: found[order].mean - (_LEAST_LEAD if order else 0))


def _hopeful(found: _Standings, closeness: float) -> tuple[Order | None, ...]:
    """`closeness` turns log-odds into the chance to win."""
    best = max(found, key=lambda order: found[order].mean)
    return tuple(
        order
        for order, each in found.items()
        if order == best or closeness * each.may_beat(found[best]) > _WORTH_FINDING
    )


@attrs.frozen
class _Trials:
    """Plays trial fights. In each, every slot has one of its orders."""

    job: Job
    slots: tuple[Slot, ...]

    def __call__(self, batch: range) -> list[_Trial]:
        return [self._trial(number) for number in batch]

    def _trial(self, number: int) -> _Trial:
        rng, given = restore(_DRAWS._key, number << 64), []
        for slot in self.slots:
            place, rng = rng.below(len(slot.orders))
            given.append(slot.orders[place])
        sides, heeded = list(dict.fromkeys(slot.side for slot in self.slots)), set[Order]()
        tactics = Following(_plans(sides, self.slots, given), self.job.tactics, heeded)
        job = attrs.evolve(self.job, tactics=tactics, rng=_CARDS)
        table = job.table(job.state, job.rng_of(number))
        ending = job.fight(table, None, _LAST_ROUND)
        scores = {side: score(job, side, ending) for side in sides}
        return _Trial(tuple(given), frozenset(heeded), table.log.draws, scores, ending.winner, ending.steps)


def score(job: Job, side: str, ending: Ending) -> float:
    """Dragging a fight out counts as losing it.

    The margin counts for little, since a plan that wins more often may also lose by more.
    """
    cast, margin = [c for c in job.state.characters if c.id in ending.left], 0.0
    for ours in (True, False):
        members = [c for c in cast if (c.own_side == side) == ours]
        left = sum(ending.left[c.id].health for c in members) / max(1, sum(c.max_health for c in members))
        if not ending.outcome or (ending.winner == side) == ours:
            margin += left if ours else -left
    return _MARGIN * margin + (1 if ending.winner == side else -1)
