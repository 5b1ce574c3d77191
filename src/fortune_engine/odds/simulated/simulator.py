"""Playing the runs behind every estimate, until there are enough."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.game.model.character import NPCS, PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.assumed_play import Play, careless
from fortune_engine.odds.outcomes import Fighters
from fortune_engine.odds.simulated.assessment import Assessment, Place, Progress
from fortune_engine.odds.simulated.batches import batches_of, played
from fortune_engine.odds.simulated.contributions import contributions
from fortune_engine.odds.simulated.intervals import Estimate
from fortune_engine.odds.simulated.order_race import FEWEST_TRIALS
from fortune_engine.odds.simulated.paired_runs import PairedRuns
from fortune_engine.odds.simulated.plan_search import planned
from fortune_engine.odds.simulated.plan_words import plan_in_words
from fortune_engine.odds.simulated.run_log import PlayBatch, RunLog
from fortune_engine.odds.simulated.runs import Ending, Job, Left

MAX_RUNS, FEWEST_RUNS, CARELESS_RUNS = 1_000_000, 100, 200
# The square of the error of one run of an even fight, for a 95% interval.
_EVEN_FIGHT = 0.96

Interim = Callable[[float, float, float], object]


@attrs.frozen
class Within:
    """The rule to stop once each estimate is known to within this `error`."""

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

    def runs_needed(self, runs: int, estimate: Estimate) -> int:
        """The runs so far if they are enough to stop at, or else a guess at how many will be."""
        error = (estimate.high - estimate.low) / 2
        if error <= self.error and runs >= FEWEST_RUNS:
            return runs
        return max(runs + 1, FEWEST_RUNS, round(runs * (error / self.error) ** 2))


def _each_alone(jobs: Sequence[Job], batch: range) -> list[list[Ending]]:
    return [endings for job in jobs for endings in job(batch)]


@attrs.frozen
class Fights:
    """Fights that are played together, on the same seeds.

    Attributes:
        casts: For each, a game with the sheets against which the cost is counted.
        places: Where each stands, if they are in a row. Otherwise each stands alone.
        play: Plays some runs of all the jobs.
    """

    casts: tuple[Game, ...]
    jobs: tuple[Job, ...]
    places: tuple[Place, ...] = ()
    play: Callable[[Sequence[Job], range], list[list[Ending]]] = _each_alone


@attrs.frozen
class Simulator:
    """`until` is a number of runs, or an error to reach."""

    play: Play
    until: int | Within
    rng: Rng
    executor: Executor | None = None
    progress: Progress | None = None
    interim: Interim | None = None

    def __attrs_post_init__(self) -> None:
        for name, given, of in (
            ("progress", self.progress, "done, total"),
            ("interim", self.interim, "chance, low, high"),
        ):
            if given is not None and not callable(given):
                raise BadValueError(f"{name} must be a function of ({of}), not {brief(given)}.")

    def job(self, game: Game) -> Job:
        play, until = self.play, self.until
        job = Job(game.rules, game._state, Fighters.of(game), play.policies, play.tactics, self.rng)
        # However rough the estimate, it is of the right play.
        budget = until if isinstance(until, int) else max(FEWEST_TRIALS, until.most_runs)
        return planned(job, play.is_sensible, budget, self.executor)

    def fight(self, game: Game) -> Assessment:
        return self.assess(Fights((game,), (self.job(game),)))[0][0]

    def assess(self, fights: Fights, *, paired: bool = False) -> tuple[list[Assessment], list[Estimate]]:
        """A report for each fight and, if they are `paired`, how each later one differs from the first."""
        logs: list[RunLog] = []
        for cast, job in zip(fights.casts, fights.jobs, strict=True):
            logs.append(RunLog(cast, job.fighters, logs[-1] if logs and fights.places else None))
        pairs = [PairedRuns(logs[0].streak, log.streak) for log in logs[1:] if paired]
        play = partial(fights.play, fights.jobs)
        self._fill(logs, pairs, play)
        again = _Careless(Simulator(self.play, min(logs[0].streak.runs, CARELESS_RUNS), self.rng), fights)
        reports = [self._assessment(log, number, play, again) for number, log in enumerate(logs)]
        return reports, [pair.estimate for pair in pairs]

    def _fill(self, logs: Sequence[RunLog], pairs: Sequence[PairedRuns], play: PlayBatch) -> None:
        """Give each fight's log its endings, a batch at a time, until all have enough."""
        until = self.until
        batches = batches_of(until if isinstance(until, int) else None)
        with closing(played(play, batches, self.executor)) as results:
            for fights in results:
                for log, endings in zip(logs, fights, strict=True):
                    log.take(endings)
                for pair, endings in zip(pairs, fights[1:], strict=False):
                    pair.take(fights[0], endings)
                done = logs[0].streak.runs
                estimates = [*(log.streak.estimate for log in logs), *(pair.estimate for pair in pairs)]
                needed = (
                    until if isinstance(until, int) else max(until.runs_needed(done, e) for e in estimates)
                )
                if self.interim:
                    self.interim(*estimates[-1])
                if self.progress:
                    self.progress(done, needed)
                if done == needed:
                    break

    def _assessment(self, log: RunLog, number: int, play: PlayBatch, again: "_Careless") -> Assessment:
        tally, places, game = log.tally(), again.fights.places, again.fights.casts[number]
        plans = [plan for plan in again.fights.jobs[number].plans if self.play.is_sensible(plan.side)]
        everyone = contributions(game.rules, log.cast, tally)
        too_few = isinstance(self.until, int) and self.until < FEWEST_TRIALS
        caveat = f" (it takes {FEWEST_TRIALS} runs to look for a better plan)" if too_few else ""
        return Assessment(
            **tally.fields(log.fighters),
            play=str(self.play),
            runs=log.streak.runs,
            any_pc_dies=tally.share("any_pc_dies"),
            contributions=everyone,
            cost=tuple((what, float(tally.share("lost", what))) for what in Left._fields),
            ended=log.ended,
            listed=log.listed,
            records=log.records(play, number),
            place=places[number] if places else None,
            careless=partial(again.assess, number),
            may_be_careless=tuple(
                filter(self.play.is_sensible, (PLAYERS, NPCS) if log.fighters.players else ())
            ),
            plans=tuple((plan.side, plan_in_words(plan, game, everyone, tally) + caveat) for plan in plans),
        )


@attrs.define
class _Careless:
    """Plays the same fights again when asked, with one side careless. The other keeps to its plan."""

    simulator: Simulator
    fights: Fights
    _found: dict[str, list[Assessment]] = attrs.Factory(dict)

    def assess(
        self, number: int, side: str, executor: Executor | None, progress: Progress | None
    ) -> Assessment:
        if side not in (PLAYERS, NPCS):
            raise BadValueError(f"The careless side is fe.PLAYERS or fe.NPCS, not {brief(side)}.")
        if side not in self._found:
            play = self.simulator.play.with_careless(side)
            simulator = attrs.evolve(self.simulator, play=play, executor=executor, progress=progress)
            jobs = tuple(attrs.evolve(job, tactics=careless(side, job.tactics)) for job in self.fights.jobs)
            reports, _ = simulator.assess(attrs.evolve(self.fights, jobs=jobs))
            self._found[side] = [attrs.evolve(report, may_be_careless=()) for report in reports]
        return self._found[side][number]
