"""Is this encounter fair? Play it until the answer is sure enough."""

import itertools
from array import array
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from fractions import Fraction
from typing import Any

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, check_policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.batches import check_progress, played
from fortune_engine.odds.evening_out import Trend
from fortune_engine.odds.intervals import wilson
from fortune_engine.odds.outcomes import Fighters, Outcome
from fortune_engine.odds.reports import LEFT, Assessment, Run, what_is_left
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.simulation import Count, Ending, Job
from fortune_engine.odds.tactics import Tactics, check_tactics
from fortune_engine.odds.ways_of_play import BySide, play_in_words

MAX_ASSESSED = 1_000_000
# The error is looked at after each batch. The batches do not depend on the executor, so nor does the result.
BATCH, FEWEST_RUNS = 25, 100
_BATCHES_IN_FLIGHT = 16
_CONFIDENCE = 0.95


def staged(scene_or_game: Scene | Game) -> tuple[Game, StartEncounter]:
    """The game, and the move that starts its encounter if none is running."""
    if isinstance(scene_or_game, Game):
        return scene_or_game, StartEncounter()
    if not isinstance(scene_or_game, Scene):
        raise BadValueError(f"Give a scene or a game, not {brief(scene_or_game)}. load_scene reads a file.")
    return scene_or_game.new_game(seed=0), scene_or_game.opening


def assess(
    scene_or_game: Scene | Game,
    *,
    within: float = 0.03,
    seed: Seed | None = None,
    players: Tactics = sensible_move,
    npcs: Tactics = sensible_move,
    policy: Policies = sensible_answer,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Assessment:
    """Play an encounter many times with sensible play, and say who wins and what it costs.

    Args:
        scene_or_game: A scene's encounter is started anew in every run, and so is that of a game which has
            none running. One that is running is played on from where it stands.
        within: It stops when the 95% interval of the players' chance reaches this far to either side.
            Half as much takes four times as long.
        seed: One seed gives one result, whatever the executor. With none, each call differs.
        players: The tactics of the players' side.
        npcs: The tactics of everyone else.
        policy: Answers decisions: one for everyone, or a mapping by seat.
        executor: Any `concurrent.futures.Executor`.
        progress: Called with the runs done so far, and the number that now seems to be needed.
    """
    game, opening = staged(scene_or_game)
    fighters = Fighters.of(game)
    if not fighters.players:
        raise BadValueError(
            f"Nobody in this fight is on the side {PLAYERS!r}, so there is nobody to assess it for."
        )
    _check_within(within)
    check_progress(progress)
    tactics = (
        check_tactics(players) if players is npcs else BySide(check_tactics(players), check_tactics(npcs))
    )
    job = Job(game.rules, game._state, fighters, check_policies(policy), tactics, Rng(seed), opening, True)
    batches = (range(start, start + BATCH) for start in itertools.count(0, BATCH))
    books = _Books(game, fighters)
    with closing(played(job, batches, executor, _BATCHES_IN_FLIGHT)) as results:
        for batch in results:
            books.take(batch)
            runs, needed = books.trend.runs, runs_needed(books.trend, within)
            if progress:
                progress(runs, needed)
            if needed == runs:
                break
    return Assessment(**books.fields(), play=play_in_words(players, npcs, policy))


def runs_needed(trend: Trend, within: float) -> int:
    """The runs so far if they are enough to stop at, or else a guess at how many will be."""
    low, high = wilson(trend.share, trend.worth, _CONFIDENCE)
    error, runs = (high - low) / 2, trend.runs
    if error <= within and runs >= FEWEST_RUNS:
        return runs
    return max(runs + 1, FEWEST_RUNS, round(runs * (error / within) ** 2))


def _check_within(within: float) -> None:
    if type(within) is not float or not 0 < within < 0.5:
        raise BadValueError(
            f"within is a share between 0 and 0.5, such as 0.03 for 3 points, not {brief(within)}."
        )
    if runs_needed(Trend(FEWEST_RUNS, FEWEST_RUNS // 2), within) > MAX_ASSESSED:
        raise LimitError(
            f"An error of {within:g} can take more than the limit of {MAX_ASSESSED:,} fights to reach. "
            "Ask for 0.001 or more."
        )


class _Books:
    """Every run so far. They are added up at the end, when their weights are known."""

    def __init__(self, game: Game, fighters: Fighters) -> None:
        self._cast = tuple(attrs.evolve(game[who], name=game.name_of(who)) for who in fighters.ids)
        self._fighters, self.trend = fighters, Trend()
        self._fights: list[Run] = []

    def take(self, batch: list[Ending]) -> None:
        for outcome, stop, rounds, down, sheets, cards in batch:
            numbers = [n for sheet in sheets for n in (*what_is_left(sheet), sheet.id in down, sheet.dead)]
            winner = outcome.winner if outcome else None
            self._fights.append(Run(winner, stop, rounds, cards, array("i", numbers)))
            self.trend.add(winner == PLAYERS, cards)

    def fields(self) -> dict[str, Any]:
        """Those of an `Assessment`, but for its `play`."""
        count, lost, deaths = Count(), [0] * len(LEFT), 0
        for run in self._fights:
            weight, sheets = self.trend.weight(run.cards), list(zip(self._cast, run.sheets(), strict=True))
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
            "trend": self.trend,
        }
