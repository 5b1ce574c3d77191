"""Estimating the odds of a fight of any size, by playing it many times."""

import math
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from fractions import Fraction
from statistics import NormalDist

import attrs

from fortune_engine.errors import BadValueError, PolicyError
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Policies, Standing, check_policies, name_of
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.rng import Rng, Seed, restore
from fortune_engine.mechanics.validation import brief, instance, whole
from fortune_engine.odds.explorer import NO_SPENDING, Budget, Explorer, Node, table_for
from fortune_engine.odds.fights import is_stalemate
from fortune_engine.odds.outcomes import (
    MAX_MOVES_IN_A_ROUND,
    MAX_ROUNDS,
    STALEMATE_ROUNDS,
    Fighters,
    FightOdds,
    Tally,
    open_fight,
)
from fortune_engine.odds.pools import keeping
from fortune_engine.odds.tactics import Tactics, check_tactics, random_deed, random_foe

# The batches do not depend on the executor, so neither does the result.
_FIGHTERS_IN_A_BATCH = 800
_BATCHES_IN_FLIGHT = 64
# So that memory stays flat, `outcomes` stops growing when it holds this many figures of health.
_HEALTHS_KEPT = 20_000
# After this many rounds with no change of health, a short exact search asks if the fight can end at all.
_SUSPICIOUS_ROUNDS, _SEARCH_BUDGET, _SEARCHES_IN_A_BATCH = 8, 50_000, 4


@attrs.frozen
class Simulation(FightOdds):
    """The fields of `FightOdds` as shares of the `runs`. Stalemates are `undecided`.

    A large fight can end in too many ways to keep. So `outcomes` takes in no more runs once its endings,
    times the number of fighters, come to 20,000. Every other field counts every run.
    """

    runs: int

    def interval(self, share: Fraction, *, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson confidence interval of any of its chances: `result.interval(result.players)`."""
        if not isinstance(share, Fraction | float | int) or not 0 <= share <= 1:
            raise BadValueError(
                f"Give one of the result's chances, such as result.players, not {brief(share)}."
            )
        z, p, n = _z(confidence), float(share), self.runs
        middle, spread = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        low, high = ((middle + sign * spread) / (1 + z * z / n) for sign in (-1, 1))
        return max(0.0, min(low, p)), min(1.0, max(high, p))

    def rounds_interval(self, *, confidence: float = 0.95) -> tuple[float, float]:
        """The confidence interval of the mean number of rounds."""
        mean, ended = self.rounds.mean(), self.runs * (1 - self.undecided)
        variance = self.rounds.map(lambda rounds: (rounds - mean) ** 2).mean()
        spread = _z(confidence) * math.sqrt(variance / (ended - 1)) if ended > 1 else math.inf
        return max(1.0, float(mean) - spread), float(mean) + spread


def _z(confidence: float) -> float:
    if type(confidence) is not float or not 0 < confidence < 1 - 1e-15:
        raise BadValueError(f"The confidence must be between 0 and 1, such as 0.95, not {brief(confidence)}.")
    return NormalDist().inv_cdf((1 + confidence) / 2)


def simulate(
    game: Game,
    *,
    runs: int = 10_000,
    seed: Seed | None = None,
    policy: Policies = NO_SPENDING,
    tactics: Tactics = random_foe,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Play a fight many times. `game`, `policy` and `tactics` are as for `fight`.

    Args:
        game: Its own seed plays no part.
        runs: How many fights.
        seed: One seed gives one result, whatever the executor. With none, each call differs.
        policy: Answers decisions.
        tactics: What each fighter does with their turn.
        executor: Any `concurrent.futures.Executor`. For processes, policy and tactics must be picklable.
        progress: Called with the runs done so far and the runs in all.
    """
    fighters = Fighters.of(game)
    job = _Job(game.rules, game._state, fighters, check_policies(policy), check_tactics(tactics), Rng(seed))
    size = max(1, _FIGHTERS_IN_A_BATCH // len(fighters.ids))
    batches = (
        range(start, min(start + size, runs))
        for start in range(0, whole(runs, "The number of runs", 1), size)
    )
    if progress is not None and not callable(progress):
        raise BadValueError(f"progress must be a function of (done, total), not {brief(progress)}.")
    total, done = Tally(), 0
    for tally in map(job, batches) if executor is None else _on(executor, job, batches):
        total.winners.update(tally.winners)
        total.rounds.update(tally.rounds)
        total.down.update(tally.down)
        total.any_player_down += tally.any_player_down
        if len(total.outcomes) * len(fighters.ids) < _HEALTHS_KEPT:
            total.outcomes.update(tally.outcomes)
        done = min(done + size, runs)
        if progress:
            progress(done, runs)
    return Simulation(**total.fields(fighters, runs), runs=runs)


def _on(executor: Executor, job: "_Job", batches: Iterable[range]) -> Iterator[Tally]:
    """The batches' results in order, with only so many waiting at once."""
    if isinstance(instance(executor, Executor, "The executor"), ProcessPoolExecutor):
        try:
            pickle.dumps(job)
        except Exception as error:
            message = (
                "Processes need a policy, tactics and effects defined at the top of a module, not a lambda."
            )
            raise BadValueError(f"{message} {cause_of(error)}") from error
    waiting: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(job, batch))
            if len(waiting) >= _BATCHES_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _at_zero(table: Table) -> list[Character]:
    return [character for character in table.values() if not character.health]


@attrs.frozen
class _Job:
    """All that a worker needs to play any of the runs."""

    rules: Rulebook
    state: State
    fighters: Fighters
    policies: Standing
    tactics: Tactics
    rng: Rng

    def __call__(self, batch: range) -> Tally:
        tally, endless = Tally(), dict[object, bool]()
        for number in batch:
            table = table_for(self.rules, Node(self.state, 1, None), self.policies)
            # Each run has its own stretch of the generator, far longer than any fight.
            table.rng = restore(self.rng._key, number << 64)
            self._play(table, tally, endless)
        return tally

    def _play(self, table: Table, tally: Tally, endless: dict[object, bool]) -> None:
        fighters = self.fighters
        open_fight(table)
        run(table, self.policies, generate=True, ask=False)
        round, quiet, moves = table.round, 0, 0
        healths, down = None, fighters.fallen(table)
        outcome, at_zero = fighters.outcome(table), _at_zero(table)
        while outcome is None:
            if table.round != round:
                before, healths = healths, [character.health for character in table.values()]
                round, quiet, moves = table.round, quiet + 1 if healths == before else 0, 0
                if round > MAX_ROUNDS or quiet >= STALEMATE_ROUNDS:
                    return
                if quiet == _SUSPICIOUS_ROUNDS and self._cannot_end(table, endless):
                    return
            if (moves := moves + 1) > MAX_MOVES_IN_A_ROUND:
                raise PolicyError(
                    f"The tactics {name_of(self.tactics)} keep choosing moves that take no turn."
                )
            if table.encounter and table.encounter.waiting and moves > 1:
                return
            random_deed(table, self.tactics)()
            run(table, self.policies, generate=True, ask=False)
            # Nobody falls or rises without a change among those at 0 health.
            if at_zero != (at_zero := _at_zero(table)):
                outcome, down = fighters.outcome(table), down | fighters.fallen(table)
        tally.add(fighters, outcome, down, 1)
        tally.rounds[round] += 1

    def _cannot_end(self, table: Table, endless: dict[object, bool]) -> bool:
        """Whether an exact search finds no end. Its verdict is reused where only fortune differs."""
        now = table.freeze()
        key = keeping(now, ())
        if key not in endless and len(endless) < _SEARCHES_IN_A_BATCH:
            explorer = Explorer(self.rules, self.policies, Budget(_SEARCH_BUDGET))
            endless[key] = is_stalemate(explorer, self.fighters, self.tactics, now)
        return endless.get(key, False)
