"""The luck of the cards: how far a fight's hands moved the players' chance to win, beyond the usual.

Any measure would do, if all but the hand is known before each draw, since its mean is then 0. The closer it
goes with winning, the fewer runs an estimate needs. So the trials of a fight teach a judge what matters in
it: who, with which conditions, and which checks. Statisticians call that temporal-difference learning.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import mul
from statistics import fmean

import attrs

from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.odds.simulated.draw_log import LEAD, Draw
from fortune_engine.odds.simulated.hand_merits import FITTED, USUAL_WEIGHTS, Yardstick, strength
from fortune_engine.odds.simulated.standings import chance_at

# Luck is a whole number, so that chances are fractions which add up exactly. About this much is worth a win.
_A_WIN = 10**6


@attrs.define(eq=False)
class Judge:
    """Guesses the players' log-odds at each draw, and what the hand adds to them.

    Attributes:
        handicap: The log-odds that the position does not explain.
        weights: Of each feature of a position.
        checks: For each kind of check, the weights of a hand's merits.
    """

    handicap: float = 0.0
    weights: dict[Hashable, float] = attrs.Factory(lambda: {LEAD: 1.0})
    checks: dict[Hashable, Sequence[float]] = attrs.Factory(dict)

    def luck(self, draws: Sequence[Draw]) -> int:
        """For the players' side, whoever drew."""
        return _luck_in(self.guesses(draws))

    def guesses(self, draws: Sequence[Draw]) -> list[tuple[float, float]]:
        """The players' chance before each draw, and how far the hand moved it."""
        weights, checks, lead, found = self.weights, self.checks, 0.0, []
        for changes, scale, check, merits, sign in draws:
            for feature, amount in changes:
                lead += weights.get(feature, 0.0) * amount
            chance = chance_at(self.handicap + scale * lead)
            merit = sum(map(mul, checks.get(check, USUAL_WEIGHTS), merits))
            found.append((chance, chance * (1 - chance) * scale * sign * merit))
        return found


def _luck_in(guesses: list[tuple[float, float]]) -> int:
    return round(_A_WIN * sum([moved for _, moved in guesses]))


class Learner:
    """Teaches a judge. Each weight takes shorter steps as its errors add up, which is known as AdaGrad."""

    def __init__(self, judge: Judge, stick: Yardstick = FITTED) -> None:
        self.judge, self._stick = judge, stick
        self._squares = defaultdict[Hashable, float](lambda: stick.seen_of_a_position)
        self._of_checks = defaultdict[Hashable, list[float]](
            lambda: [stick.seen_of_a_check] * len(USUAL_WEIGHTS)
        )

    def learn(self, draws: Sequence[Draw], won: bool) -> int:
        """Learn from one fight, and give its luck as it was judged before that."""
        judge, guesses = self.judge, self.judge.guesses(draws)
        of_features, of_checks = defaultdict[Hashable, float](float), dict[Hashable, list[float]]()
        later, error, errors, scaled = float(won), 0.0, 0.0, 0.0
        for (changes, scale, check, merits, sign), (chance, moved) in zip(
            reversed(draws), reversed(guesses), strict=True
        ):
            # What came next and the hand does not explain, with a fading share of all that came after.
            error, later = later - chance - moved + self._stick.memory * error, chance
            errors, scaled = errors + error, scaled + error * scale
            for feature, amount in changes:
                of_features[feature] += scaled * amount
            pull, before = error * chance * (1 - chance) * scale * sign, of_checks.get(check, _NO_PULL)
            of_checks[check] = [so_far + pull * merit for so_far, merit in zip(before, merits, strict=True)]
        judge.handicap += self._step(None, errors)
        for feature, pull in of_features.items():
            judge.weights[feature] = judge.weights.get(feature, 0.0) + self._step(feature, pull)
        for check, pulls in of_checks.items():
            judge.checks[check] = self._stepped(check, pulls)
        return _luck_in(guesses)

    def _step(self, feature: Hashable, pull: float) -> float:
        self._squares[feature] += pull * pull
        return self._stick.step * pull / math.sqrt(self._squares[feature])

    def _stepped(self, check: Hashable, pulls: list[float]) -> list[float]:
        squares = self._of_checks[check]
        squares[:] = [so_far + pull * pull for so_far, pull in zip(squares, pulls, strict=True)]
        weights = zip(self.judge.checks.get(check, USUAL_WEIGHTS), pulls, squares, strict=True)
        return [weight + self._stick.step * pull / math.sqrt(square) for weight, pull, square in weights]


_NO_PULL = [0.0] * len(USUAL_WEIGHTS)


def first_judge(cast: Iterable[Character], won: float, fights: int, stick: Yardstick = FITTED) -> Judge:
    """One who knows only that the players `won` this share of so many fights."""
    signed = [strength(c, stick) * (1 if c.own_side == PLAYERS else -1) for c in cast]
    log_odds = math.log((won * fights + 1) / ((1 - won) * fights + 1))
    return Judge(log_odds - stick.steepness * sum(signed) / math.sqrt(sum(map(abs, signed)) or 1))


def share_won(fights: Iterable[tuple[str | None, int]]) -> float:
    """The players' share of a few fights, less their luck. Each is given as its winner and its cards."""
    return min(1.0, max(0.0, fmean([(winner == PLAYERS) - cards / _A_WIN for winner, cards in fights])))
