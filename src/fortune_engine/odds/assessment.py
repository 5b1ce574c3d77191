"""Is this encounter fair? Play it until the answer is sure enough."""

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, check_policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.assumed_play import BySide, play_in_words
from fortune_engine.odds.batches import check_progress, played
from fortune_engine.odds.control_variate import Streak, Trend
from fortune_engine.odds.intervals import wilson
from fortune_engine.odds.outcomes import Fighters
from fortune_engine.odds.reports import Assessment
from fortune_engine.odds.run_log import RunLog
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.simulation import Ending, Job
from fortune_engine.odds.tactics import Tactics, check_tactics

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
    return Assessor(within, seed, players, npcs, policy, executor, progress).assess(game, opening)


def check_party(game: Game) -> None:
    if game.characters and all(who.npc and who.own_side != PLAYERS for who in game):
        raise BadValueError(
            "There are only NPCs here, and no party. Add PCs, or bring them from a game or another scene: "
            "odds.gauntlet(party, [scene])."
        )


@attrs.frozen
class Assessor:
    """The keywords of `assess`, and the playing that they ask for."""

    within: float
    seed: Seed | None
    players: Tactics
    npcs: Tactics
    policy: Policies
    executor: Executor | None
    progress: Callable[[int, int], object] | None

    def __attrs_post_init__(self) -> None:
        _check_within(self.within)
        check_progress(self.progress)

    @property
    def play(self) -> str:
        return play_in_words(self.players, self.npcs, self.policy)

    def assess(self, game: Game, opening: StartEncounter) -> Assessment:
        check_party(game)
        job = self.job(game, opening)
        books = RunLog(game, job.fighters)
        self.play_until_sure(partial(_alone, job), [books])
        return Assessment(**books.added_up(), play=self.play)

    def job(self, game: Game, opening: StartEncounter) -> Job:
        fighters = Fighters.of(game)
        if not fighters.players:
            raise BadValueError(
                f"Nobody in this fight is on the side {PLAYERS!r}, so there is nobody to assess it for."
            )
        players, npcs = check_tactics(self.players), check_tactics(self.npcs)
        tactics, policies = players if players is npcs else BySide(players, npcs), check_policies(self.policy)
        return Job(game.rules, game._state, fighters, policies, tactics, Rng(self.seed), opening, True)

    def play_until_sure(self, job: Callable[[range], list[list[Ending]]], books: Sequence[RunLog]) -> None:
        """Fill each fight's books with the job's endings for that fight, until all are within the error."""
        batches = (range(start, start + BATCH) for start in itertools.count(0, BATCH))
        with closing(played(job, batches, self.executor, _BATCHES_IN_FLIGHT)) as results:
            for fights in results:
                for each, endings in zip(books, fights, strict=True):
                    each.take(endings)
                runs, needed = books[0].streak.runs, max(runs_needed(b.streak, self.within) for b in books)
                if self.progress:
                    self.progress(runs, needed)
                if needed == runs:
                    break


def _alone(job: Job, batch: range) -> list[list[Ending]]:
    return [job(batch)]


def runs_needed(trend: Trend | Streak, within: float) -> int:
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
