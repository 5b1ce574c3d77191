"""Playing many checks outside a fight, with random cards."""

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError
from fortune_engine.events import Event
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.moves import Move
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Policies, Standing
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.rng import Rng, Seed, restore
from fortune_engine.odds.assumed_play import for_every_seat
from fortune_engine.odds.sensible.answer import sensible_answer


@attrs.frozen
class Runs:
    """All that a worker needs to play any run from one start."""

    rules: Rulebook
    state: State
    policies: Standing
    rng: Rng

    @classmethod
    def of(cls, game: Game, policy: Policies | None, seed: Seed | None) -> "Runs":
        if game.pending:
            raise BadValueError(f"Finish the pending action first: {game.pending}")
        policies = sensible_answer if policy is None else for_every_seat(policy, game, sensible_answer)
        return cls(game.rules, game._state, policies, Rng(seed))

    def table(self, number: int) -> Table:
        """Each run has its own stretch of the generator."""
        return Table(self.rules, self.state, Envelope(restore(self.rng._key, number << 64)))

    def play(self, table: Table, move: Move, events: list[Event] | None = None) -> bool:
        """Whether the move's check succeeded. Whoever cannot make theirs just then sits it out."""
        try:
            deed = plan(table, move)
        except IllegalMoveError:
            return False
        table.envelope = Envelope(table.envelope.rng, table.envelope.round, results=(), events=events)
        deed()
        run(table, self.policies, generate=True, ask=False)
        return any(result.succeeded for result in (table.envelope.results or ())[:1])
