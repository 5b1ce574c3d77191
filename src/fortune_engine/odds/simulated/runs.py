"""One run of a simulation: a fight played to its end with random cards."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import attrs

from fortune_engine.errors import PolicyError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Standing, name_of
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.rng import Rng, restore
from fortune_engine.odds.outcomes import MAX_MOVES_IN_A_ROUND, Fact, Fighters, Outcome, open_fight
from fortune_engine.odds.sensible.answer import SpendingSensibly, sensible_answer
from fortune_engine.odds.simulated.card_luck import Judge
from fortune_engine.odds.simulated.plans import Plan
from fortune_engine.odds.simulated.scorekeeper import Scorekeeper
from fortune_engine.odds.stalemates import Search, Stop, Watch
from fortune_engine.odds.tactics import Tactics, random_deed

# Weighing a decision takes about as long as so many steps.
_STEPS_TO_WEIGH = 12


class Left(NamedTuple):
    """What a fighter has left."""

    health: int
    good_fortune: int
    bad_fortune: int
    luck_points: int
    luck: int
    uses: int

    @classmethod
    def on(cls, sheet: Character) -> "Left":
        points, score = (sheet.luck.points, sheet.luck.score) if sheet.luck else (0, 0)
        uses = sum([item.uses or 0 for item in sheet.gear])
        return cls(sheet.health, sheet.fortune.good, sheet.fortune.bad, points, score, uses)


class Ending(NamedTuple):
    """How one run went.

    Attributes:
        outcome: `None` if the run was stopped, and then `stop` says why.
        down: Those who were down after some turn.
        left: For each fighter's id.
        cards: How much better than usual the players' side drew.
        deeds: As for a `Scorekeeper`.
        steps: The work that it took, in steps of the machine, which is a measure that is the same anywhere.
        missed: In a gauntlet, how many fights ago the run came to its end, or 0 if it got to this one.
            `outcome`, `stop`, `rounds`, `cards` and `deeds` are those of the last fight that it played.
    """

    outcome: Outcome | None
    stop: Stop | None
    rounds: int
    down: frozenset[str]
    dead: frozenset[str]
    left: Mapping[str, Left]
    cards: int
    deeds: Mapping[Fact, int]
    steps: int = 0
    missed: int = 0

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if self.outcome else None


@attrs.frozen
class Job:
    """All that a worker needs to play any of the runs of one fight.

    Attributes:
        judge: Of the luck of the cards.
        trials: How many fights it took to find the `plans`.
    """

    rules: Rulebook
    state: State
    fighters: Fighters
    policies: Standing
    tactics: Tactics
    rng: Rng
    plans: tuple[Plan, ...] = ()
    judge: Judge = attrs.Factory(Judge)
    trials: int = 0

    def __call__(self, batch: range) -> list[list[Ending]]:
        """The ending of each run, in the form of a gauntlet's that has one fight."""
        search = self.search()
        return [[self.fight(self.keeper(self.state, self.rng_of(n)), search) for n in batch]]

    def search(self) -> Search:
        return Search(self.rules, self.fighters, self.policies, self.tactics)

    def rng_of(self, number: int) -> Rng:
        """Each run has its own stretch of the generator, far longer than any fight."""
        return restore(self.rng._key, number << 64)

    def keeper(self, state: State, rng: Rng) -> Scorekeeper:
        """One who looks on at a new table, in this state."""
        return Scorekeeper(Table(self.rules, state, Envelope(rng, round=1)))

    def fight(self, keeper: Scorekeeper, search: Search | None, last_round: int = 0) -> Ending:
        """With no `search` for a way to end it, it is simply stopped after the `last_round`."""
        table, fighters, watch = keeper.table, self.fighters, Watch(search.patience if search else 0)
        open_fight(table)
        sensibly = SpendingSensibly()
        policies = sensibly if self.policies is sensible_answer else self.policies
        run_on = partial(run, table, policies, generate=True, ask=False, dealt=keeper.note_chance)
        steps = run_on()
        round, moves, down = table.envelope.round, 0, set[str]()
        cast = set(fighters.ids)
        outcome: Outcome | None = None
        stop: Stop | None = None
        while True:
            if keeper.changed:
                changed = (fighters.sheet(table, who) for who in keeper.changed & cast)
                down.update(c.id for c in changed if not (c.standing or c.fled))
                outcome = None if keeper.contested() else fighters.outcome(table)
                keeper.changed.clear()
            if outcome is None and table.envelope.round != round:
                round, moves = table.envelope.round, 0
                if search:
                    healths = [c.health for c in table.values()]
                    stop = watch.stop(round, healths, lambda: search.can_end(table.freeze()))
                elif round > last_round:
                    stop = "overlong"
            if outcome is None and moves and table.encounter and table.encounter.waiting:
                stop = "stalemate"
            if outcome or stop:
                sheets = fighters.sheets(table)
                left, dead = {c.id: Left.on(c) for c in sheets}, frozenset(c.id for c in sheets if c.dead)
                cards = self.judge.luck(keeper.log.draws)
                steps += _STEPS_TO_WEIGH * sensibly.weighed.total()
                table.onlooker = None  # Or each would keep the other from being freed.
                return Ending(outcome, stop, round, frozenset(down), dead, left, cards, keeper.deeds, steps)
            if (moves := moves + 1) > MAX_MOVES_IN_A_ROUND:
                raise PolicyError(
                    f"The tactics {name_of(self.tactics)} keep choosing moves that take no turn."
                )
            random_deed(keeper, self.tactics)()
            steps += run_on()
