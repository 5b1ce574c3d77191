"""What the trials show of the orders. All are fitted at once, so that every trial tells about every slot.

Each order adds something to a side's log-odds of winning, and so does each pair, since one order may be good
only with another. What is believed beforehand keeps a few lucky trials from counting for much. Statisticians
call it a Bayesian logistic regression.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import combinations
from statistics import NormalDist
from typing import NamedTuple

from fortune_engine.odds.simulated.cholesky import Cholesky
from fortune_engine.odds.simulated.search_tuning import SearchTuning

# The budget: the steps of Newton's method at each look, and the pairs that are fitted.
_STEPS, _PAIRS = 2, 30
# Without these, a fight that is always lost would have endless log-odds, and steps as long.
_VARIANCE_OF_FIGHTS, _LEAST_WEIGHT, _FURTHEST = 9.0, 0.02, 5.0
_NORMAL = NormalDist()

Given = tuple[int, ...]
"""For each slot, the place of the order that it has. At 0 it has none."""
Entrant = tuple[int, int]
"""An order: its slot, and its place there."""
_Term = tuple[Entrant, ...]
"""What has an effect: an order, a pair of them or, with neither, the fight itself."""


class Belief(NamedTuple):
    """About a lead in the log-odds."""

    mean: float
    variance: float

    @property
    def promise(self) -> float:
        """What knowing the truth would bring, on average, to one who may take the lead or leave it."""
        error = math.sqrt(self.variance)
        return error * _NORMAL.pdf(self.mean / error) + self.mean * _NORMAL.cdf(self.mean / error)


class Standings:
    """For the side whose slots are `ours`."""

    def __init__(self, ours: Sequence[bool], tuning: SearchTuning) -> None:
        self._ours, self._tuning = ours, tuning
        self._effects: dict[_Term, float] = {}
        self._heeded: Mapping[Entrant, float] = {}
        self._certainty, self._noise = Cholesky([]), 1.0

    def fit(self, trials: Iterable[tuple[Given, float]], heeded: Mapping[Entrant, float]) -> None:
        """Each trial has a score, from about 0 for a loss to 1 for a win.

        An order can matter only in the share of its fights in which it is `heeded`.
        """
        self._heeded, scores = heeded, defaultdict[Given, list[float]](list)
        for given, score in trials:
            scores[given].append(score)
        groups = [(_terms_of(given), each) for given, each in scores.items()]
        met = Counter(term for terms, each in groups for term in terms * len(each) if term[1:])
        for _ in range(_STEPS):
            # The pairs that met most often, and may matter most.
            pairs = nlargest(_PAIRS, met, key=lambda pair: met[pair] * self._prior(pair).variance)
            self._step([(), *((order,) for order in heeded), *pairs], groups)

    def _step(self, fitted: list[_Term], groups: list[tuple[list[_Term], list[float]]]) -> None:
        """A group has the terms that some trials share, and their scores.

        The misses pull on each effect, and the certainty says how hard it is to move any two.
        """
        places = {term: place for place, term in enumerate(fitted)}
        effects = [self._effects.get(term, 0.0) for term in fitted]
        certainty, pulls, squares = [[0.0] * (n + 1) for n in places.values()], [0.0] * len(fitted), 0.0
        for terms, scores in groups:
            present = sorted([places[term] for term in terms if term in places])
            chance = chance_at(sum([effects[place] for place in present]))
            weight, miss = (
                (chance * (1 - chance) + _LEAST_WEIGHT) * len(scores),
                sum(scores) - chance * len(scores),
            )
            squares += sum([(score - chance) ** 2 for score in scores])
            for count, place in enumerate(present, 1):
                pulls[place] += miss
                row = certainty[place]
                for other in present[:count]:
                    row[other] += weight
        self._noise = noise = max(self._tuning.least_noise, squares / certainty[0][0])
        for place, prior in enumerate(map(self._prior, fitted)):
            certainty[place][place] += noise / prior.variance
            pulls[place] += noise / prior.variance * (prior.mean - effects[place])
        self._certainty = Cholesky(certainty)
        steps = self._certainty.solved(pulls)
        self._effects = {term: effects[place] + steps[place] for term, place in places.items()}

    def _prior(self, term: _Term) -> Belief:
        """Most orders matter little. A few decide the fight, and those change most what others do."""
        tuning = self._tuning
        if not term:
            return Belief(0.0, _VARIANCE_OF_FIGHTS)
        if term[1:]:
            return Belief(0.0, (tuning.interplay * math.prod(map(self._sway, term))) ** 2)
        share, weight = self._heeded[term[0]], tuning.prior_weight
        usual = share * tuning.usual_loss * (-1 if self._ours[term[0][0]] else 1)
        strayed = min(_FURTHEST, abs(self._effects.get(term, usual) - usual))
        return Belief(usual, (weight * (share * tuning.variation) ** 2 + strayed**2) / (weight + 1))

    def _sway(self, order: Entrant) -> float:
        effect = abs(self._effects.get((order,), 0.0))
        return self._heeded[order] * (1 + min(1.0, effect / self._tuning.decisive))

    def log_odds(self, given: Given) -> float:
        return sum([self._effects.get(term, 0.0) for term in _terms_of(given)])

    def lead(self, given: Given, over: Given) -> Belief:
        signs = Counter(_terms_of(given))
        signs.subtract(_terms_of(over))
        fitted = self._noise * self._certainty.inverse_square([signs[term] for term in self._effects])
        unfitted = (term for term, sign in signs.items() if sign and term not in self._effects)
        variance = fitted + sum(self._prior(term).variance for term in unfitted)
        return Belief(self.log_odds(given) - self.log_odds(over), variance)


def _terms_of(given: Given) -> list[_Term]:
    orders = [(slot, place) for slot, place in enumerate(given) if place]
    return [(), *zip(orders), *combinations(orders, 2)]


def chance_at(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
