"""What the trials show of each order. All are fitted at once, so that every trial tells about every slot.

Each order adds something to a side's log-odds of winning. What is believed of that beforehand keeps a few
lucky trials from counting for much. Statisticians call it a Bayesian logistic regression.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED, SearchTuning

# The fit goes over the slots this often, and moves no effect further than this at once.
_SWEEPS, _LONGEST_STEP = 6, 2.0
_NORMAL = NormalDist()


class Belief(NamedTuple):
    """About an effect on the log-odds. Besides its own `variance`, it has a `shared` error with its slot."""

    mean: float = 0.0
    variance: float = 0.0
    shared: float = 0.0

    def may_beat(self, leader: "Belief") -> float:
        """What knowing the truth of these two would bring, on average."""
        error = math.sqrt(self.variance + leader.variance + (self.shared - leader.shared) ** 2)
        behind = (self.mean - leader.mean) / error
        return error * (_NORMAL.pdf(behind) + behind * _NORMAL.cdf(behind))


class Entrant(NamedTuple):
    """An order.

    Attributes:
        trials: The number of each that had it, with how much that one counts.
        prior: Of its lead over having none.
    """

    trials: dict[int, float]
    prior: Belief


def standings(
    scores: Sequence[float], slots: Sequence[Sequence[Entrant]], tuning: SearchTuning = SEARCH_TUNED
) -> list[list[Belief]]:
    """Scores run from about 0 for a loss to 1 for a win. The first entrant of a slot is to have no order."""
    usual = min(0.97, max(0.03, fmean(scores)))
    odds = [math.log(usual / (1 - usual))] * len(scores)
    beliefs = [[Belief(0.0, each.prior.variance) for each in slot] for slot in slots]
    for _ in range(_SWEEPS):
        _, weight, squares = _misses(scores, odds, dict.fromkeys(range(len(scores)), 1.0))
        noise = max(tuning.least_noise, squares / weight)
        for slot, before in zip(slots, beliefs, strict=True):
            seen = [
                _seen(_misses(scores, odds, e.trials), b.mean, noise, tuning.noise_weight)
                for e, b in zip(slot, before, strict=True)
            ]
            priors = [
                _widened(e.prior, b, before[0], tuning.prior_weight)
                for e, b in zip(slot, before, strict=True)
            ]
            for place, after in enumerate(_weighed(seen, priors)):
                for number in slot[place].trials:
                    odds[number] += after.mean - before[place].mean
                before[place] = after
    return beliefs


def chance_at(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


class _Misses(NamedTuple):
    """How far some trials lie from the fit, added up, and how much they can tell."""

    total: float
    weight: float
    squares: float


def _misses(scores: Sequence[float], odds: list[float], trials: dict[int, float]) -> _Misses:
    total, weight, squares = 0.0, 1e-3, 0.0
    for number, counts in trials.items():
        miss = scores[number] - (chance := chance_at(odds[number]))
        total, squares = total + counts * miss, squares + counts * miss * miss
        weight += counts * chance * (1 - chance)
    return _Misses(total, weight, squares)


def _seen(misses: _Misses, effect: float, usual_noise: float, its_weight: float) -> Belief:
    """What an order's own trials say of it, with the other slots as they stand: one step of Newton's.

    Each order has a noise of its own, since the judge of the cards knows some fights better than others.
    """
    noise = (misses.squares + its_weight * usual_noise) / (misses.weight + its_weight)
    step = misses.total / misses.weight
    return Belief(effect + max(-_LONGEST_STEP, min(_LONGEST_STEP, step)), noise / misses.weight)


def _widened(prior: Belief, belief: Belief, none: Belief, weight: float) -> Belief:
    """Most orders matter little, and a few decide the fight."""
    if not prior.variance:
        return prior
    found = (belief.mean - none.mean - prior.mean) ** 2 + belief.variance
    return Belief(prior.mean, (weight * prior.variance + found) / (weight + 1))


def _weighed(seen: list[Belief], priors: list[Belief]) -> list[Belief]:
    """Each order tells a little about having none, and is itself drawn towards what was believed of it."""
    pairs = list(zip(seen, priors, strict=True))
    weights = [1 / (own.variance + prior.variance) for own, prior in pairs]
    none, found = fmean([own.mean - prior.mean for own, prior in pairs], weights), []
    for (own, prior), weight in zip(pairs, weights, strict=True):
        trust = prior.variance * weight
        mean = trust * own.mean + (1 - trust) * (none + prior.mean)
        found.append(Belief(mean, trust * own.variance, (1 - trust) / math.sqrt(sum(weights))))
    return found
