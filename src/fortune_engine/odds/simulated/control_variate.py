"""Weighting the runs of a simulation to cancel out good and bad cards, so that fewer runs are needed.

In any set of runs, the players' side draws a little better or worse than it should on average, and by how
much is known exactly. The runs are weighted so that this comes to nothing. Statisticians call it a control
variate. A weight is linear in the run's cards, so sums of runs can be weighted after the runs are gone.
"""

import math
from fractions import Fraction

import attrs

from fortune_engine.odds.simulated.intervals import CONFIDENCE, Estimate, wilson

# Weights are whole numbers, so that chances are fractions which add up exactly.
_FULL_WEIGHT = 10**13
# With fewer wins or losses than this, the fitted line is too unsure to use.
_FEWEST_OF_EACH = 20
# One run never counts as more than this many.
_MOST_GAINED = 6.0
# The line is made less steep if it would take more than this from a run's weight.
_MOST_LOST = 0.99


@attrs.define
class Trend:
    """How winning goes with the cards, over the runs so far: a straight line fitted through them."""

    runs: int = 0
    wins: int = 0
    cards: int = 0
    cards_in_wins: int = 0
    _squares: int = 0
    _worst: int = 0
    _best: int = 0

    def add(self, won: bool, cards: int) -> None:
        """`cards` is the sum of `above_usual` over the run's draws."""
        self.runs += 1
        self.cards += cards
        self._squares += cards * cards
        self._worst, self._best = min(self._worst, cards), max(self._best, cards)
        if won:
            self.wins += 1
            self.cards_in_wins += cards

    @property
    def _spread(self) -> float:
        return self._squares - self.cards**2 / self.runs

    @property
    def _usable(self) -> bool:
        return min(self.wins, self.runs - self.wins) >= _FEWEST_OF_EACH and self._spread > 1

    def weight(self, runs: int, cards: int) -> int:
        """The weight of so many runs together, whose cards add up to this."""
        if not self._usable:
            return runs * _FULL_WEIGHT
        mean = round(self.cards / self.runs)
        furthest = (self._best if self.cards > 0 else self._worst) - mean
        slope = min(self.cards / self._spread, _MOST_LOST / (furthest or 1), key=abs)
        return runs * _FULL_WEIGHT - int(slope * _FULL_WEIGHT) * (cards - runs * mean)

    @property
    def share(self) -> Fraction:
        """The chance to win, by the weighted runs."""
        return Fraction(self.weight(self.wins, self.cards_in_wins), self.weight(self.runs, self.cards) or 1)

    @property
    def slope(self) -> float:
        return self._with_wins / self._spread if self._usable else 0.0

    @property
    def _with_wins(self) -> float:
        return self.cards_in_wins - self.cards * self.wins / self.runs

    @property
    def effective_runs(self) -> float:
        """How many unweighted runs would give the chance to win as surely."""
        if not self._usable:
            return self.runs
        unexplained = 1 - self._with_wins * self.slope / (self.wins * (1 - self.wins / self.runs))
        # Fitting the line uses up two runs.
        return (self.runs - 2) / max(unexplained, 1 / _MOST_GAINED)


@attrs.frozen
class Streak:
    """The trends of fights in a row. Each is over the runs that won all the fights before it."""

    trends: tuple[Trend, ...]

    @property
    def runs(self) -> int:
        return self.trends[0].runs

    def weight(self, missed: int, runs: int, cards: int) -> Fraction:
        """As for a trend, of runs whose last fight was `missed` before the end. A usual run weighs 1.

        The runs that get to a fight share the weight of those that won the one before, so the chance to
        have won them all never rises.
        """
        *earlier, last = self.trends[: len(self.trends) - missed]
        reaching = self.runs * math.prod(trend.share for trend in earlier)
        return reaching * Fraction(last.weight(runs, cards), last.weight(last.runs, last.cards))

    @property
    def share(self) -> float:
        """The chance to win them all."""
        return float(math.prod(trend.share for trend in self.trends))

    @property
    def effective_runs(self) -> float:
        """As for a trend. The relative variances of the chances add up, which is Greenwood's formula."""
        share = self.share
        if not 0 < share < 1:
            return self.runs
        return (1 / share - 1) / sum((1 / trend.share - 1) / trend.effective_runs for trend in self.trends)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.share, *wilson(self.share, self.effective_runs, CONFIDENCE))
