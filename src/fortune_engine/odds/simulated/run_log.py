"""Adding up the runs of one fight as they come, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.play.game import Game
from fortune_engine.odds.outcomes import Fact, Fighters, Tally, facts_of_falls
from fortune_engine.odds.simulated.batches import batches_of
from fortune_engine.odds.simulated.control_variate import Streak, Trend
from fortune_engine.odds.simulated.runs import Ending, Left

# The most rows, one for each run and fighter, that are kept for `outcomes`, and again for `records`.
ROWS_KEPT = 20_000

PlayBatch = Callable[[range], list[list[Ending]]]
"""Plays the runs of these numbers, and gives their endings for each of the fights."""


class _Sums(NamedTuple):
    """For each fact: how often it was true, and the sum of those runs' cards. They give its weight."""

    runs: Counter[Fact]
    cards: Counter[Fact]


class RunLog:
    """The runs of one fight so far.

    Args:
        game: It has the sheets against which the cost is counted.
        fighters: Who is reported on.
        before: The log of the fight before it, in a gauntlet.

    Attributes:
        ended: How many runs got to this fight and ended it.
        listed: How many of those count towards `outcomes`.
    """

    def __init__(self, game: Game, fighters: Fighters, before: "RunLog | None" = None) -> None:
        self.cast = tuple(attrs.evolve(game[who], name=game.name_of(who)) for who in fighters.ids)
        self.fighters = fighters
        self.streak: Streak = Streak((*(before.streak.trends if before else ()), Trend()))
        self.ended = self.listed = 0
        self._pcs = {who.id: Left.on(who) for who in self.cast if who.id in fighters.pcs}
        # A run's weight depends on the last fight that it played, so each such fight has its own sums.
        self._sums = [_Sums(Counter(), Counter()) for _ in self.streak.trends]
        self._outcomes: set[object] = set()
        self._kept: list[Ending] = []

    def take(self, batch: list[Ending]) -> None:
        if len(self._kept) * len(self.cast) < ROWS_KEPT:
            self._kept += batch
        listing = len(self._outcomes) * len(self.cast) < ROWS_KEPT
        for ending in batch:
            amounts = dict.fromkeys(self._facts(ending), 1) | self._losses(ending)
            if not ending.missed:
                self.streak.trends[-1].add(ending.winner == PLAYERS, ending.cards)
                amounts |= ending.deeds
                amounts["reached", True] = 1
            if ending.outcome and not ending.missed:
                self.ended += 1
                amounts["rounds", ending.rounds] = 1
                amounts |= {("fled", who): 1 for who in ending.outcome.fled}
                if listing:
                    self.listed += 1
                    self._outcomes.add(ending.outcome)
                    amounts["outcome", ending.outcome] = 1
            runs, cards = self._sums[ending.missed]
            for fact, amount in amounts.items():
                runs[fact] += amount
                cards[fact] += amount * ending.cards

    def _facts(self, ending: Ending) -> list[Fact]:
        return [
            ("stop", ending.stop) if ending.stop else ("winner", ending.winner),
            ("any_pc_dies", bool(ending.dead & self.fighters.pcs)),
            *facts_of_falls(self.fighters, ending.down),
        ]

    def _losses(self, ending: Ending) -> dict[Fact, int]:
        return {
            ("lost", what): sum([had[place] - ending.left[who][place] for who, had in self._pcs.items()])
            for place, what in enumerate(Left._fields)
        }

    def tally(self) -> Tally:
        tally = Tally(self.streak.runs)
        for missed, (runs, cards) in enumerate(self._sums):
            for fact, count in runs.items():
                tally.add(fact, self.streak.weight(missed, count, cards[fact]))
        return tally

    def records(self, play: PlayBatch, place: int) -> "Records":
        return Records(self.cast, self.streak, tuple(self._kept), play, place)


@attrs.frozen
class Records:
    """Every run of one fight. The first are `kept`, and the rest are played again from their seeds.

    Attributes:
        place: Which of the fights that `play` plays it is.
    """

    cast: tuple[Character, ...]
    streak: Streak
    kept: tuple[Ending, ...]
    play: PlayBatch
    place: int

    def _endings(self) -> Iterator[Ending]:
        yield from self.kept
        for batch in batches_of(self.streak.runs, start=len(self.kept)):
            yield from self.play(batch)[self.place]

    def rows(
        self, plans: Mapping[str, str], usable: Sequence[str], *, in_a_row: bool
    ) -> Iterator[dict[str, object]]:
        for number, ending in enumerate(self._endings(), 1):
            run: dict[str, object] = {"fight": number, "winner": ending.winner, "ended": ending.stop is None}
            run["rounds"] = None if ending.missed else ending.rounds
            if in_a_row:
                run["reached"] = not ending.missed
            run["weight"] = float(self.streak.weight(ending.missed, 1, ending.cards))
            fled = ending.outcome.fled if ending.outcome and not ending.missed else ()
            deeds = {} if ending.missed else ending.deeds
            for who in self.cast:
                yield (
                    run
                    | {"who": who.id, "name": who.name, "side": who.own_side, "npc": who.npc}
                    | {"plan": plans.get(who.own_side)}
                    | ending.left[who.id]._asdict()
                    | {"down": who.id in ending.down, "dead": who.id in ending.dead}
                    | {"fled": who.id in fled}
                    | {subject: deeds.get((subject, who.id), 0) for subject in ("dealt", "taken")}
                    | {f"used {name}": deeds.get(("used", (who.id, name)), 0) for name in usable}
                )
