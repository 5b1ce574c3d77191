"""The difference between two fights that are played on the same seeds."""

import itertools
import math
from collections import Counter

from fortune_engine.game.model.character import PLAYERS
from fortune_engine.odds.simulated.control_variate import Streak
from fortune_engine.odds.simulated.intervals import Estimate, of_difference
from fortune_engine.odds.simulated.runs import Ending


class PairedRuns:
    """Runs with one seed tend to go the same way, so part of the two errors cancels out."""

    def __init__(self, first: Streak, second: Streak) -> None:
        self._streaks = first, second
        # The sums of products of: 1, the first's win and cards, and the second's win and cards.
        self._products = Counter[tuple[int, int]]()

    def take(self, firsts: list[Ending], seconds: list[Ending]) -> None:
        for one, other in zip(firsts, seconds, strict=True):
            row = 1, one.winner == PLAYERS, one.cards, other.winner == PLAYERS, other.cards
            for (i, x), (j, y) in itertools.product(enumerate(row), repeat=2):
                self._products[i, j] += x * y

    def _covariance(self, one: dict[int, float], other: dict[int, float]) -> float:
        """Of two weighted sums of the row's figures, times the number of runs."""
        sums = self._products
        pairs = itertools.product(one.items(), other.items())
        return sum(x * y * (sums[i, j] - sums[0, i] * sums[0, j] / sums[0, 0]) for (i, x), (j, y) in pairs)

    @property
    def estimate(self) -> Estimate:
        first, second = self._streaks
        # Each error is in the part of winning that the cards do not explain.
        one, other = {1: 1.0, 2: -first.trends[0].slope}, {3: 1.0, 4: -second.trends[0].slope}
        both, spread = (
            self._covariance(one, other),
            self._covariance(one, one) * self._covariance(other, other),
        )
        if spread <= 0:
            return of_difference(first.estimate, second.estimate, 0.0)
        # Fights that seldom differ may not have differed yet, so one run each way is supposed to have.
        squares = math.sqrt(
            math.prod(s.runs**2 * s.share * (1 - s.share) / s.effective_runs for s in self._streaks)
        )
        correlation = both / math.sqrt(spread)
        correlation -= min(1 / max(1.0, squares), max(0.0, correlation))
        return of_difference(first.estimate, second.estimate, correlation)
