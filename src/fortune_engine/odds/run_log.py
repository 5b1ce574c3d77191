"""Keeping the books of an assessment's runs, and adding them up."""

from array import array
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

import attrs

from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.odds.control_variate import Streak, Trend
from fortune_engine.odds.outcomes import Fighters, Outcome
from fortune_engine.odds.reports import LEFT, Run, what_is_left
from fortune_engine.odds.simulation import Count, Ending


class RunLog:
    """Every run of one fight so far. They are added up at the end, when their weights are known.

    Args:
        game: It has the sheets against which the cost is counted.
        fighters: Who is reported on.
        before: The books of the fight before it in a gauntlet, which must be added up first.
    """

    def __init__(self, game: Game, fighters: Fighters, before: "RunLog | None" = None) -> None:
        self._cast = tuple(attrs.evolve(game[who], name=game.name_of(who)) for who in fighters.ids)
        self._fighters, self._before, self._trend = fighters, before, Trend()
        self.streak: Streak = Streak((*(before.streak.trends if before else ()), self._trend))
        self._fights: list[Run] = []
        self._weights: list[int] = []

    def take(self, batch: list[Ending]) -> None:
        for outcome, stop, rounds, down, sheets, cards in batch:
            numbers = [n for sheet in sheets for n in (*what_is_left(sheet), sheet.id in down, sheet.dead)]
            winner = outcome.winner if outcome else None
            self._fights.append(Run(winner, stop, rounds, cards, array("i", numbers)))
            if rounds:
                self._trend.add(winner == PLAYERS, cards)

    def _weighed(self) -> list[int]:
        """The runs that got here share out what they weighed before, so the chance to win can never rise."""
        own = [self._trend.weight(run.cards) for run in self._fights if run.rounds]
        if self._before is None:
            return own
        earlier = list(zip(self._fights, self._before._weights, strict=True))
        pot, total = sum(weight for run, weight in earlier if run.rounds), sum(own)
        shares = (pot * b // total - pot * a // total for a, b in pairwise(accumulate(own, initial=0)))
        return [next(shares) if run.rounds else weight for run, weight in earlier]

    def added_up(self) -> dict[str, Any]:
        """The fields of an `Assessment`, but for its `play` and its `place`."""
        count, lost, deaths, self._weights = Count(), [0] * len(LEFT), 0, self._weighed()
        for run, weight in zip(self._fights, self._weights, strict=True):
            sheets = list(zip(self._cast, run.sheets(), strict=True))
            healths = tuple((who.id, left[LEFT.index("health")]) for who, (left, _, _) in sheets)
            fallen = frozenset(who.id for who, (_, down, _) in sheets if down)
            outcome = None if run.stop else Outcome(run.winner, healths)
            count.take(self._fighters, [(Ending(outcome, run.stop, run.rounds, fallen), weight)])
            pcs = [(who, left, dead) for who, (left, _, dead) in sheets if who.id in self._fighters.pcs]
            for who, left, _ in pcs:
                lost = [n + weight * (a - b) for n, a, b in zip(lost, what_is_left(who), left, strict=True)]
            if any(dead for _, _, dead in pcs):
                deaths += weight
        return count.simulation(self._fighters) | {
            "any_pc_dies": Fraction(deaths, count.weight),
            "cost": tuple(each / count.weight for each in lost),
            "cast": self._cast,
            "fights": tuple(self._fights),
            "trend": self.streak,
            "weights": tuple(self._weights),
        }
