"""Finding each side's plan, by playing the fight under orders that are drawn at random.

Every trial fight tries many orders at once, for all sides. Orders that exclude each other share a slot, where
they race each other and having none. The trials have a seed of their own, so a fight has one plan whatever
the caller's seed, and that plan is then measured on cards that the search never saw.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain
from statistics import fmean, linear_regression
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.rng import Rng, restore
from fortune_engine.odds.sensible.lineup import kinds_of
from fortune_engine.odds.sensible.repertoire import is_a_reload
from fortune_engine.odds.simulated.batches import BATCH, batches_of, played
from fortune_engine.odds.simulated.card_luck import handicap, share_won
from fortune_engine.odds.simulated.plans import Focus, Following, Habit, Order, Plan, called
from fortune_engine.odds.simulated.runs import Ending, Job

# The budget, in trial fights and in the machine's steps. Light fights can afford more trials than heavy ones.
MOST_TRIALS, _FIRST_LOOK, _FEWEST_TRIALS, _MOST_STEPS = 1_000, 50, 100, 60_000
# The rounds of a trial, the kinds of fighter who get orders, and the orders in a slot.
_LAST_ROUND, _KINDS, _IN_A_SLOT = 40, 6, 6
# A fight scores 1 or -1, and this share of its margin. So 0.02 is about a point of the chance to win.
_MARGIN = 0.15
_WORTH_FINDING, _RUINOUS = 0.1, 0.2
# In standard errors: the benefit of the doubt that keeps an order in the race, and the lead that adopts it.
# One target is often as good as another, but a habit is mostly worse than choosing afresh each turn.
_DOUBT, _PAST_DOUBT = 1.6, 2.6
_SURE: dict[type, float] = {Focus: 0.7, Habit: 1.7}
# An order that changes a move in a smaller share of its fights is as good as none.
_LEAST_HEEDED = 0.1
_CARDS, _DRAWS = Rng("trial cards"), Rng("trial orders")


class Slot(NamedTuple):
    """Orders that exclude each other, such as whom to go for. `None` is to have none of them."""

    side: str
    orders: tuple[Order | None, ...]


class _Trial(NamedTuple):
    """`given` has an order for each slot."""

    given: tuple[Order | None, ...]
    heeded: frozenset[Order]
    cards: int
    scores: dict[str, float]
    winner: str | None
    steps: int


class _Mean(NamedTuple):
    score: float
    error: float


_UNTRIED = _Mean(0.0, math.inf)
_Standings = dict[Order | None, _Mean]
_Placed = tuple[int, Order | None]
"""An order, with the place of its slot."""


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
    """Habits come before the focus, which then aims them."""
    for alike in kinds_of(c for c in cast if c.own_side == side)[:_KINDS]:
        kit, (ids, name) = table.kit(alike[0].id), _known_as(table, alike)
        means = {offer.ref.id: offer.ref.name for offer in kit.abilities if not is_a_reload(offer)}
        if len(weapons := {w.gear.id: w.gear.name for w in kit.weapons if w.slot is not None}) > 1:
            means |= weapons
        habits = [Habit(ids, name), *(Habit(ids, name, *each, table.area_size) for each in means.items())]
        yield Slot(side, (None, *habits[:_IN_A_SLOT]))
    if len(foes := kinds_of(c for c in cast if c.own_side != side)[:_KINDS]) > 1:
        yield Slot(side, (None, *(Focus(*_known_as(table, alike)) for alike in foes)))


def _known_as(table: Table, alike: list[Character]) -> tuple[frozenset[str], str]:
    return frozenset(c.id for c in alike), called([table.ref(c.id).name for c in alike])


def _plans(sides: Sequence[str], slots: Sequence[Slot], given: Sequence[Order | None]) -> tuple[Plan, ...]:
    orders = [(slot.side, order) for slot, order in zip(slots, given, strict=True) if order]
    return tuple(Plan(side, tuple(order for whose, order in orders if whose == side)) for side in sides)


def _race(
    job: Job, slots: list[Slot], budget: int, executor: Executor | None
) -> tuple[Job, list[Order | None]]:
    """The job with what its trials showed, and the best order of each slot.

    Those that cannot beat it by much get no more trials.
    """
    looks, leaders = list[list[_Trial]](), list[Order | None]([None] * len(slots))
    trials, ruinous = list[_Trial](), set[_Placed]()
    while any(slot.orders[1:] for slot in slots) and (end := _next_look(trials, budget)):
        batches = played(_Trials(job, tuple(slots)), batches_of(end, len(trials)), executor)
        looks.append(list(chain.from_iterable(batches)))
        trials += looks[-1]
        won = share_won((trial.winner, trial.cards) for trial in trials[end // 4 :])
        job = attrs.evolve(job, handicap=handicap(job.state.characters, won, end), trials=end)
        standings = _standings(slots, looks, ruinous)
        ruinous |= {(n, order) for n, each in enumerate(standings) for order in _behind(each, -_RUINOUS)}
        standings = _standings(slots, looks, ruinous)
        leaders = [_leader(each) for each in standings]
        slots = [
            Slot(slot.side, _hopeful(each, len(trials))) for slot, each in zip(slots, standings, strict=True)
        ]
        if len(trials) >= _FEWEST_TRIALS and len({trial.winner for trial in trials}) == 1:
            break
    return job, leaders


def _next_look(trials: list[_Trial], budget: int) -> int | None:
    """At how many trials to look again, if the budget allows any more."""
    if not trials:
        return _FIRST_LOOK if budget >= _FEWEST_TRIALS else None
    affordable = max(_FEWEST_TRIALS, _MOST_STEPS * len(trials) // (1 + sum(trial.steps for trial in trials)))
    end = min(budget, affordable, max(_FEWEST_TRIALS, len(trials) * 3 // 2)) // BATCH * BATCH
    return end if end > len(trials) else None


def _standings(slots: list[Slot], looks: list[list[_Trial]], ruinous: set[_Placed]) -> list[_Standings]:
    """No plan will hold a ruinous order, so a trial that has one tells nothing about the other slots."""
    found = []
    for place, slot in enumerate(slots):
        others = [(n, order) for n, order in ruinous if n != place]
        fair = [[t for t in look if all(t.given[n] != order for n, order in others)] for look in looks]
        found.append(_means(slot, place, fair if any(fair) else looks))
    return found


def _means(slot: Slot, place: int, looks: list[list[_Trial]]) -> _Standings:
    """What each order scores, allowing for the cards. One that is hardly ever heeded counts as none."""
    trials = list(chain.from_iterable(looks))
    given = Counter(trial.given[place] for trial in trials)
    heeded = Counter(order for trial in trials if (order := trial.given[place]) in trial.heeded)
    idle = {order for order, times in given.items() if order and heeded[order] + 1 < _LEAST_HEEDED * times}
    cards, results = [trial.cards for trial in trials], [trial.scores[slot.side] for trial in trials]
    slope = linear_regression(cards, results).slope if len(set(cards)) > 1 else 0.0
    scores: dict[Order | None, list[float]] = {o: [] for o in slot.orders if o is None or o not in idle}
    # The other slots change from look to look, so each trial is held against those of its own look.
    for look in looks:
        rows = [
            (None if t.given[place] in idle else t.given[place], t.scores[slot.side] - slope * t.cards)
            for t in look
        ]
        if rows := [(order, each) for order, each in rows if order in scores]:
            usual = fmean([each for _, each in rows])
            for order, each in rows:
                scores[order].append(each - usual)
    spread = math.sqrt(fmean([each * each for row in scores.values() for each in row] or [0]))
    return {
        order: _Mean(fmean(row), spread / math.sqrt(len(row))) if row else _UNTRIED
        for order, row in scores.items()
    } or {None: _UNTRIED}


def _leader(standings: _Standings) -> Order | None:
    """An order has to be plainly better than none."""
    return max(
        standings, key=lambda o: standings[o].score - (_SURE[type(o)] * standings[o].error if o else 0)
    )


def _behind(standings: _Standings, by: float, doubt: float = _DOUBT) -> list[Order | None]:
    """Those that could hardly be ahead of the leader by this much."""
    best = standings[leader := _leader(standings)]
    return [
        order
        for order, each in standings.items()
        if order != leader and each.score - best.score + doubt * math.hypot(each.error, best.error) < by
    ]


def _hopeful(standings: _Standings, trials: int) -> tuple[Order | None, ...]:
    """The leader is partly a lucky one. So the first trials drop only what is beaten past doubt.

    Nothing less ever drops having no order, or a lucky start could settle a slot.
    """
    out = set(_behind(standings, 0, _PAST_DOUBT))
    if trials > _FEWEST_TRIALS:
        out.update(filter(None, _behind(standings, _WORTH_FINDING)))
    return tuple(order for order in standings if order not in out)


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
        ending = job.fight(job.table(job.state, job.rng_of(number)), None, _LAST_ROUND)
        scores = {side: score(job, side, ending) for side in sides}
        return _Trial(tuple(given), frozenset(heeded), ending.cards, scores, ending.winner, ending.steps)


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
