"""Estimating the odds of a fight of any size, by playing it many times."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

import attrs

from fortune_engine.errors import PolicyError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Policies, Standing, check_policies, name_of
from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.rng import Rng, Seed, restore
from fortune_engine.mechanics.validation import whole
from fortune_engine.odds.assumed_play import play_in_words
from fortune_engine.odds.batches import check_progress, played
from fortune_engine.odds.estimates import Simulation
from fortune_engine.odds.explorer import NO_SPENDING
from fortune_engine.odds.fight_table import FightTable
from fortune_engine.odds.outcomes import (
    MAX_MOVES_IN_A_ROUND,
    Fighters,
    Outcome,
    Tally,
    open_fight,
)
from fortune_engine.odds.stalemates import Search, Stop, Watch
from fortune_engine.odds.tactics import Tactics, check_tactics, random_deed, random_foe

# The batches do not depend on the executor, so neither does the result.
_FIGHTERS_IN_A_BATCH = 800
_BATCHES_IN_FLIGHT = 64

# So that memory stays flat, `outcomes` stops growing when its endings times the fighters come to this.
_HEALTHS_KEPT = 20_000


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
    job = Job(game.rules, game._state, fighters, check_policies(policy), check_tactics(tactics), Rng(seed))
    size = max(1, _FIGHTERS_IN_A_BATCH // len(fighters.ids))
    batches = (
        range(start, min(start + size, runs))
        for start in range(0, whole(runs, "The number of runs", 1), size)
    )
    check_progress(progress)
    count = Count()
    for batch in played(job, batches, executor, _BATCHES_IN_FLIGHT):
        count.take(fighters, ((ending, 1) for ending in batch))
        if progress:
            progress(count.runs, runs)
    return Simulation(**count.simulation(fighters), play=play_in_words(tactics, tactics, policy))


class Ending(NamedTuple):
    """How one run went. One that was stopped has no `outcome`. `cards` is as for a `Trend`.

    In a gauntlet, a run that did not get as far as this fight has 0 `rounds`, and the end that it came to.
    """

    outcome: Outcome | None
    stop: Stop | None
    rounds: int
    down: frozenset[str]
    sheets: tuple[Character, ...] = ()
    cards: float = 0.0


@attrs.frozen
class Job:
    """All that a worker needs to play any of the runs.

    Attributes:
        opening: Starts the encounter, if none is running.
        in_full: Each ending has its `sheets` and its `cards`.
    """

    rules: Rulebook
    state: State
    fighters: Fighters
    policies: Standing
    tactics: Tactics
    rng: Rng
    opening: StartEncounter | None = None
    in_full: bool = False

    def __call__(self, batch: range) -> list[Ending]:
        search = self.search()
        return [self.fight(self.ring(self.state, self.rng_of(n)), self.opening, search) for n in batch]

    def search(self) -> Search:
        return Search(self.rules, self.fighters, self.policies, self.tactics)

    def rng_of(self, number: int) -> Rng:
        """Each run has its own stretch of the generator, far longer than any fight."""
        return restore(self.rng._key, number << 64)

    def ring(self, state: State, rng: Rng) -> FightTable:
        ring = FightTable(self.rules, state)
        ring.envelope.round, ring.envelope.rng = 1, rng
        return ring

    def fight(self, ring: FightTable, opening: StartEncounter | None, search: Search) -> Ending:
        fighters, watch = self.fighters, Watch(search.patience)
        open_fight(ring, opening)
        run_on = partial(
            run, ring, self.policies, generate=True, ask=False, dealt=ring.note if self.in_full else None
        )
        run_on()
        round, moves, down = ring.envelope.round, 0, set[str]()
        cast = set(fighters.ids)
        outcome: Outcome | None = None
        stop: Stop | None = None
        while True:
            if ring.shaken:
                down.update(who for who in ring.shaken & cast if not ring[who].standing)
                outcome = None if ring.contested() else fighters.outcome(ring)
                ring.shaken.clear()
            if outcome is None and ring.envelope.round != round:
                round, moves = ring.envelope.round, 0
                stop = watch.stop(
                    round, [c.health for c in ring.values()], lambda: search.can_end(ring.freeze())
                )
            if outcome is None and moves and ring.encounter and ring.encounter.waiting:
                stop = "stalemate"
            if outcome or stop:
                sheets = tuple(ring[who] for who in fighters.ids) if self.in_full else ()
                return Ending(outcome, stop, round, frozenset(down), sheets, ring.cards)
            if (moves := moves + 1) > MAX_MOVES_IN_A_ROUND:
                raise PolicyError(
                    f"The tactics {name_of(self.tactics)} keep choosing moves that take no turn."
                )
            random_deed(ring, self.tactics)()
            run_on()


@attrs.define
class Count(Tally):
    """A tally of runs. `listed` is how many of them are in `outcomes`."""

    runs: int = 0
    listed: int = 0
    weight: int = 0

    def take(self, fighters: Fighters, batch: Iterable[tuple[Ending, int]]) -> None:
        """Each ending comes with its weight."""
        listing = len(self.outcomes) * len(fighters.ids) < _HEALTHS_KEPT
        for ending, weight in batch:
            self.runs, self.weight = self.runs + 1, self.weight + weight
            if ending.outcome:
                self.add(fighters, ending.outcome, ending.down, weight)
            elif ending.stop == "stalemate":
                self.stalemate += weight
            else:
                self.overlong += weight
            if ending.outcome and ending.rounds:
                self.rounds[ending.rounds] += weight
                if listing:
                    self.outcomes[ending.outcome] += weight
                    self.listed += 1

    def simulation(self, fighters: Fighters) -> dict[str, Any]:
        """The fields of a `Simulation`, but for its `play`."""
        return self.fields(fighters, self.weight) | {"runs": self.runs, "listed": self.listed}
