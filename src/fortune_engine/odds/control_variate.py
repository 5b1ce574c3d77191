"""Evening out the cards, so that fewer fights give the same certainty.

In any set of runs, the players' side draws a little better or worse than it should on average, and by how
much is known exactly. The runs are weighted so that this comes to nothing. Statisticians call it a control
variate.
"""

import math
from functools import lru_cache
from statistics import fmean

import attrs

from fortune_engine.game.rules.hands import Terms
from fortune_engine.mechanics.cards import Deck, hand_size, keep, possible_hands

# The weight of a run when the cards need no evening out.
FULL_WEIGHT = 10**6
# With fewer wins or losses than this, how much the cards explain is itself too unsure to lean on.
_FEWEST_OF_EACH = 20
# One run never counts as more than this many.
_MOST_GAINED = 3.0


def surprise(deck: Deck, terms: Terms, hand: tuple[int, ...]) -> float:
    """How much better a hand is than its check's hands are on average. Its mean is exactly 0."""
    check = terms.count, terms.advantage, terms.bonus
    return _merit(hand, *check) - _usual_merit(deck, *check)


def _merit(hand: tuple[int, ...], count: int, advantage: int, bonus: int) -> float:
    """Any measure would do. This one, of success and then of Greens, goes closely with winning."""
    total = sum(keep(hand, count, advantage)[0]) + bonus
    return 1 + total / 2 if total > 0 else 0


@lru_cache(maxsize=1_024)
def _usual_merit(deck: Deck, count: int, advantage: int, bonus: int) -> float:
    hands, ways = zip(*possible_hands(deck, hand_size(deck, count, advantage)), strict=True)
    return fmean([_merit(hand, count, advantage, bonus) for hand in hands], ways)


@attrs.define
class Trend:
    """How winning goes with the cards, over the runs so far: a straight line fitted through them."""

    runs: int = 0
    wins: int = 0
    _cards: float = 0.0
    _squares: float = 0.0
    _cards_in_wins: float = 0.0

    def add(self, won: bool, cards: float) -> None:
        """`cards` is the sum of a run's surprises, with those of the players' foes taken away."""
        self.runs += 1
        self._cards += cards
        self._squares += cards * cards
        if won:
            self.wins += 1
            self._cards_in_wins += cards

    @property
    def _spread(self) -> float:
        return self._squares - self._cards**2 / self.runs

    @property
    def _with_wins(self) -> float:
        return self._cards_in_wins - self._cards * self.wins / self.runs

    @property
    def _usable(self) -> bool:
        return min(self.wins, self.runs - self.wins) >= _FEWEST_OF_EACH and self._spread > 1e-6

    def weight(self, cards: float) -> int:
        """That of a run with these cards."""
        if not self._usable:
            return FULL_WEIGHT
        return max(
            1, round(FULL_WEIGHT * (1 - self._cards * (cards - self._cards / self.runs) / self._spread))
        )

    @property
    def share(self) -> float:
        """The chance to win, by the weighted runs."""
        gift = self._with_wins / self._spread * self._cards if self._usable else 0
        return min(1.0, max(0.0, (self.wins - gift) / self.runs))

    @property
    def worth(self) -> float:
        """How many unweighted runs would give the chance to win as surely."""
        if not self._usable:
            return self.runs
        variation = self.wins * (1 - self.wins / self.runs)
        unexplained = 1 - self._with_wins**2 / self._spread / variation
        # Fitting the line uses up two runs.
        return (self.runs - 2) / max(unexplained, 1 / _MOST_GAINED)


@attrs.frozen
class Streak:
    """The trends of fights in a row, each over the runs that won all before it, and with its own cards."""

    trends: tuple[Trend, ...]

    @property
    def runs(self) -> int:
        return self.trends[0].runs

    @property
    def share(self) -> float:
        """The chance to win them all."""
        return math.prod(trend.share if trend.runs else 0 for trend in self.trends)

    @property
    def worth(self) -> float:
        """As for a trend. The relative variances of the chances add up, which is Greenwood's formula."""
        share = self.share
        if not 0 < share < 1:
            return self.runs
        return (1 / share - 1) / sum((1 / trend.share - 1) / trend.worth for trend in self.trends)
