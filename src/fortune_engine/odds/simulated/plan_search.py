"""Finding each side's plan, by playing the fight under orders that are drawn at random.

Every trial fight tries many orders at once, for all sides. Orders that exclude each other share a slot, where
they race each other and having none. The trials have a seed of their own, so a fight has one plan whatever
the caller's seed, and that plan is then measured on cards that the search never saw.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice, starmap
from statistics import fmean, linear_regression
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.rng import Rng, restore
from fortune_engine.odds.sensible.lineup import at_rest, kinds_of
from fortune_engine.odds.sensible.repertoire import means_of
from fortune_engine.odds.sensible.third_parties import reaches_others
from fortune_engine.odds.sensible.what_effects_read import is_a_reload
from fortune_engine.odds.simulated.batches import batches_of, played
from fortune_engine.odds.simulated.card_luck import Learner, first_judge
from fortune_engine.odds.simulated.draw_log import Draw
from fortune_engine.odds.simulated.order_race import Racing, Slot, Trial, race
from fortune_engine.odds.simulated.plans import Focus, Following, Habit, Order, Plan, Spread, called
from fortune_engine.odds.simulated.runs import Ending, Job
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED
from fortune_engine.odds.simulated.standings import Given

# The rounds of a trial, the kinds of fighter who get orders, and the orders in a slot.
_LAST_ROUND, _KINDS, _IN_A_SLOT = 40, 6, 6
# The judge goes over all the trials again each time that they have grown so much.
_GROWN = 1.5
_CARDS, _DRAWS = Rng("trial cards"), Rng("trial orders")


class _Fought(NamedTuple):
    trial: Trial
    won: bool
    draws: list[Draw]


def planned(job: Job, is_sensible: Callable[[str], bool], runs: int, executor: Executor | None) -> Job:
    """The job with a plan for each side that plays sensibly. It spends no more than `runs` trials on them."""
    table = Table(job.rules, job.state)
    cast = [table[who] for who in job.fighters.ids]
    sides = [side for side in dict.fromkeys(c.own_side for c in cast) if is_sensible(side)]
    if not sides:
        return job
    slots = [slot for side in sides for slot in _slots(table, cast, side) if slot.orders[1:]]
    trials = _Trials(job, _Orders(sides, slots), executor)
    winners = race(slots, trials, runs)
    plans = trials.orders.plans(winners)
    return attrs.evolve(trials.job_under(winners), plans=plans, tactics=Following(plans, job.tactics))


def _slots(table: Table, cast: list[Character], side: str) -> Iterator[Slot[Order | None]]:
    """One for each kind of fighter's habit, and one for whom the side goes for."""
    foes = [c for c in cast if c.own_side != side]
    kinds = kinds_of(foes)[:_KINDS]
    aims = [Focus(*_known_as(table, alike)) for alike in kinds if kinds[1:]]
    for alike in kinds_of(c for c in cast if c.own_side == side)[:_KINDS]:
        yield Slot(side, (None, *islice(_habits(table, alike, aims), _IN_A_SLOT)))
    if foes[1:]:
        yield Slot(side, (None, *aims, Spread()))


def _habits(table: Table, alike: list[Character], aims: list[Focus]) -> Iterator[Habit]:
    """Each poor order blurs the trials of the rest, so what probes see all of is left out.

    That is a plain weapon, and what a hex does to a foe who has no bearing on anyone else. So is the
    strongest weapon, which one who only attacks would use anyway.
    """
    kit, habit = table.kit(alike[0].id), partial(Habit, *_known_as(table, alike))
    means = {offer.ref.id: offer.ref.name for offer in kit.abilities if not is_a_reload(offer)}
    weapons = sorted(
        (w.gear for w in kit.weapons if w.slot is not None), key=lambda gear: -(gear.rating or 0)
    )
    means |= {g.id: g.name for g in weapons if g != weapons[0] and (g.effects or g.tags or g.area)}
    yield habit()
    yield from starmap(habit, means.items())
    meddlers = [aim for aim in aims if reaches_others(table.kit(min(aim.foes)))]
    for each in means_of(table.rules, at_rest(table.rules, alike[0])):
        hexes = each.whom in ("foes", "anyone") and not (each.attacks or each.area or each.option)
        if hexes and each.id in means:
            yield from (habit(each.id, means[each.id], only_on=aim) for aim in meddlers)


def _known_as(table: Table, alike: list[Character]) -> tuple[frozenset[str], str]:
    return frozenset(c.id for c in alike), called([table.ref(c.id).name for c in alike])


@attrs.frozen
class _Orders:
    """The slots of all the sides that play sensibly."""

    sides: list[str]
    slots: list[Slot[Order | None]]

    def plans(self, given: Sequence[int]) -> tuple[Plan, ...]:
        orders = [(slot.side, slot.orders[place]) for slot, place in zip(self.slots, given, strict=True)]
        return tuple(
            Plan(side, tuple(o for whose, o in orders if o and whose == side)) for side in self.sides
        )


@attrs.define
class _Trials:
    """The trials so far. They also teach a judge, who takes the luck out of them."""

    job: Job
    orders: _Orders
    executor: Executor | None
    _fought: list[_Fought] = attrs.Factory(list)
    _learner: Learner | None = None
    _cards: list[int] = attrs.Factory(list)
    _gone_over: int = 0

    def __call__(self, racing: Racing, end: int) -> list[Trial]:
        fought, fighting = self._fought, partial(_fights, self.job, self.orders, racing)
        fought += chain.from_iterable(played(fighting, batches_of(end, len(fought)), self.executor))
        if not self._learner:
            won = fmean([each.won for each in fought])
            self._learner = Learner(first_judge(self.job.state.characters, won, end))
        if end >= self._gone_over * _GROWN:
            self._cards, self._gone_over = [], end
        cards = self._cards
        cards += [self._learner.learn(each.draws, each.won) for each in fought[len(cards) :]]
        slopes = {
            side: linear_regression(cards, [each.trial.scores[side] for each in fought]).slope
            for side in self.orders.sides
            if len(set(cards)) > 1
        }
        return [
            trial._replace(scores={side: y - slopes.get(side, 0) * luck for side, y in trial.scores.items()})
            for (trial, _, _), luck in zip(fought, cards, strict=True)
        ]

    def job_under(self, winners: Given) -> Job:
        """Its judge has gone over the trials once more, ending with those that were most like the plans."""
        if not self._learner:
            return self.job
        for each in sorted(self._fought, key=lambda each: -_unlikeness(each.trial, winners)):
            self._learner.learn(each.draws, each.won)
        return attrs.evolve(self.job, judge=self._learner.judge, trials=len(self._fought))


def _unlikeness(trial: Trial, winners: Given) -> int:
    """In how many slots it differed from the plans. An order that was never heeded is as good as none."""
    slots = zip(trial.given, trial.heeded, winners, strict=True)
    return sum(given != winner and (heeded or winner > 0) for given, heeded, winner in slots)


def _fights(job: Job, orders: _Orders, racing: Racing, batch: range) -> list[_Fought]:
    return [_fight(job, orders, racing, number) for number in batch]


def _fight(job: Job, orders: _Orders, racing: Racing, number: int) -> _Fought:
    """Every slot has one of the orders that are racing in it."""
    rng, given, heeded = restore(_DRAWS._key, number << 64), [], set[Order]()
    for places in racing:
        drawn, rng = rng.below(len(places))
        given.append(places[drawn])
    job = attrs.evolve(job, tactics=Following(orders.plans(given), job.tactics, heeded), rng=_CARDS)
    keeper = job.keeper(job.state, job.rng_of(number))
    ending = job.fight(keeper, None, _LAST_ROUND)
    mattered = [slot.orders[place] in heeded for slot, place in zip(orders.slots, given, strict=True)]
    scores = {side: (1 + score(job, side, ending) / (1 + SEARCH_TUNED.margin)) / 2 for side in orders.sides}
    return _Fought(
        Trial(tuple(given), mattered, scores, ending.steps), ending.winner == PLAYERS, keeper.log.draws
    )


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
    return SEARCH_TUNED.margin * margin + (1 if ending.winner == side else -1)
