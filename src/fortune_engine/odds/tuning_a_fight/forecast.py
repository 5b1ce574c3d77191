"""Foretelling the players' chance in many like fights, from a few runs of some of them.

It is a Bayesian logistic regression. A fight's log-odds are a guess, plus a weight for each of its traits. So
what is learned of one fight tells of all that share a trait with it.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from statistics import NormalDist
from typing import NamedTuple

import attrs

from fortune_engine.odds.simulated.standings import chance_at

_SUREST = 12.0


class Guess(NamedTuple):
    """Log-odds, and for each trait the standard deviation of what it adds to them."""

    log_odds: float
    traits: Mapping[Hashable, float]


def _chance(log_odds: float) -> float:
    return chance_at(max(-_SUREST, min(_SUREST, log_odds)))


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance)) if 0 < chance < 1 else math.copysign(math.inf, chance - 0.5)


def _dot(weights: Mapping[Hashable, float], guess: Guess) -> float:
    return sum([weights.get(trait, 0.0) * size for trait, size in guess.traits.items()])


@attrs.frozen
class Forecast:
    _weights: Mapping[Hashable, float] = attrs.Factory(dict)
    # The weights' covariance is the identity, less each of these times itself.
    _lessons: tuple[Mapping[Hashable, float], ...] = ()

    def chance(self, guess: Guess) -> float:
        """The players' chance that seems likeliest."""
        return _chance(self._mean(guess))

    def between(self, guess: Guess, low: float, high: float) -> float:
        """How likely the players' chance is to lie between these."""
        belief = NormalDist(self._mean(guess), math.sqrt(self._variance(guess)))
        return belief.cdf(_log_odds(high)) - belief.cdf(_log_odds(low))

    def after(self, guess: Guess, won: float, runs: float) -> "Forecast":
        """The forecast once the players have won this share of so many runs."""
        mean, variance = self._mean(guess), self._variance(guess)
        low, high = mean - 2 * _SUREST, mean + 2 * _SUREST
        while high - low > 1e-4:
            peak = (low + high) / 2
            rising = runs * (won - _chance(peak)) > (peak - mean) / variance
            low, high = (peak, high) if rising else (low, peak)
        lesson = defaultdict[Hashable, float](float, guess.traits)
        for earlier in self._lessons:
            shared = _dot(earlier, guess)
            for trait, size in earlier.items():
                lesson[trait] -= shared * size
        noise = 1 / (runs * _chance(low) * _chance(-low))
        step, scale = (low - mean) / variance, math.sqrt(variance + noise)
        # The lesson has every trait that has a weight.
        weights = {trait: self._weights.get(trait, 0.0) + size * step for trait, size in lesson.items()}
        return Forecast(weights, (*self._lessons, {trait: size / scale for trait, size in lesson.items()}))

    def _mean(self, guess: Guess) -> float:
        return guess.log_odds + _dot(self._weights, guess)

    def _variance(self, guess: Guess) -> float:
        return _dot(guess.traits, guess) - sum([_dot(lesson, guess) ** 2 for lesson in self._lessons])
