"""Estimating the odds of a fight of any size, by playing it many times."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief, whole
from fortune_engine.odds.assessment import Assessment, Place
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.batches import batches_of, played
from fortune_engine.odds.control_variate import Streak
from fortune_engine.odds.intervals import wilson
from fortune_engine.odds.outcomes import Fighters, as_game, check_party
from fortune_engine.odds.plan_search import planned
from fortune_engine.odds.run_log import PlayBatch, RunLog
from fortune_engine.odds.runs import Job, Left
from fortune_engine.odds.tactics import Tactics

MAX_RUNS, FEWEST_RUNS = 1_000_000, 100
_CONFIDENCE = 0.95
# The square of the error of one run of an even fight, at that confidence.
_EVEN_FIGHT = 0.96


def assess(
    scene_or_game: Scene | Game,
    *,
    within: float = 0.03,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Assessment:
    """Play an encounter until the players' chance is sure enough, and say who wins and what it costs.

    Everyone plays sensibly, except as `tactics`, `players`, `npcs` and `policy` say.

    Args:
        scene_or_game: An encounter that is running is played on from where it stands. Otherwise one is
            started anew in every run, with the scene's surprise. The game's own seed plays no part.
        within: It stops when the 95% interval of the players' chance reaches this far to either side.
            Half as much takes four times as long.
        seed: One seed gives one result, whatever the executor. With none, each call differs.
        tactics: What the fighters of both sides do with their turns.
        players: The tactics of the players' side, in place of `tactics`.
        npcs: The tactics of everyone else, in place of `tactics`.
        policy: Answers decisions, and one that it leaves unanswered is accepted. In a mapping by seat,
            the seats that are left out spend sensibly.
        executor: Any `concurrent.futures.Executor`. For processes, policy and tactics must be picklable.
        progress: Called with the runs done so far, and the number that seems to be needed.
    """
    game = as_game(scene_or_game)
    check_players(game)
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    return Simulator(play, Within(within), Rng(seed), executor, progress).fight(game)


def simulate(
    scene_or_game: Scene | Game,
    *,
    runs: int = 1_000,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Assessment:
    """As `assess`, but it plays a set number of `runs`. So it also takes a fight that has no players."""
    game = as_game(scene_or_game)
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    runs = whole(runs, "The number of runs", 1)
    return Simulator(play, runs, Rng(seed), executor, progress).fight(game)


def check_players(game: Game) -> None:
    """Refuse a fight in which the players' chance means nothing."""
    check_party(game)
    if not Fighters.of(game).players:
        raise BadValueError(
            f"Nobody in this fight is on the side {PLAYERS!r}, so there is nobody to assess it for. "
            "simulate takes any sides."
        )


@attrs.frozen
class Within:
    """The rule to stop once the players' chance is known to within this `error`."""

    error: float

    def __attrs_post_init__(self) -> None:
        if type(self.error) is not float or not 0 < self.error < 0.5:
            raise BadValueError(
                f"within is a share between 0 and 0.5, such as 0.03 for 3 points, not {brief(self.error)}."
            )
        if self.most_runs > MAX_RUNS:
            raise LimitError(
                f"An error of {self.error:g} can take more than the limit of {MAX_RUNS:,} fights to reach. "
                "Ask for 0.001 or more."
            )

    @property
    def most_runs(self) -> int:
        """About how many runs an even fight takes."""
        return round(_EVEN_FIGHT / self.error**2)

    def runs_needed(self, streak: Streak) -> int:
        """The runs so far if they are enough to stop at, or else a guess at how many will be."""
        low, high = wilson(streak.share, streak.effective_runs, _CONFIDENCE)
        error, runs = (high - low) / 2, streak.runs
        if error <= self.error and runs >= FEWEST_RUNS:
            return runs
        return max(runs + 1, FEWEST_RUNS, round(runs * (error / self.error) ** 2))


@attrs.frozen
class Simulator:
    """Plays the runs behind every estimate. `until` is a number of runs, or an error to reach."""

    play: Play
    until: int | Within
    rng: Rng
    executor: Executor | None
    progress: Callable[[int, int], object] | None

    def __attrs_post_init__(self) -> None:
        if self.progress is not None and not callable(self.progress):
            raise BadValueError(f"progress must be a function of (done, total), not {brief(self.progress)}.")

    def job(self, game: Game) -> Job:
        play, until = self.play, self.until
        job = Job(game.rules, game._state, Fighters.of(game), play.policies, play.tactics, self.rng)
        return planned(
            job, play.is_sensible, until if isinstance(until, int) else until.most_runs, self.executor
        )

    def fight(self, game: Game) -> Assessment:
        job = self.job(game)
        log = RunLog(game, job.fighters)
        self.fill([log], job)
        return self.assessment(log, job)

    def fill(self, logs: Sequence[RunLog], play: PlayBatch) -> None:
        """Give each fight's log its endings, a batch at a time, until all have enough."""
        until = self.until
        batches = batches_of(until if isinstance(until, int) else None)
        with closing(played(play, batches, self.executor)) as results:
            for fights in results:
                for log, endings in zip(logs, fights, strict=True):
                    log.take(endings)
                done = logs[0].streak.runs
                needed = until if isinstance(until, int) else max(until.runs_needed(e.streak) for e in logs)
                if self.progress:
                    self.progress(done, needed)
                if done == needed:
                    break

    def assessment(self, log: RunLog, play: PlayBatch, place: Place | None = None) -> Assessment:
        tally = log.tally()
        return Assessment(
            **tally.fields(log.fighters),
            play=str(self.play),
            runs=log.streak.runs,
            any_pc_dies=tally.share("any_pc_dies"),
            cost=tuple((what, float(tally.share("lost", what))) for what in Left._fields),
            ended=log.ended,
            listed=log.listed,
            records=log.records(play),
            place=place,
        )
