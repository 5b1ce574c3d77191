"""Playing a move, asking why it cannot be played, and taking it back."""

import attrs

from fortune_engine.errors import FortuneError, StaleMoveError, say
from fortune_engine.events import Event
from fortune_engine.game.model.character import Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Policies, check_policies
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.validation import brief, instance


def table_of(game: Game, revision: int | None = None) -> Table:
    instance(game, Game, "The game")
    if revision is not None and instance(revision, int, "The revision") != game.revision:
        raise StaleMoveError(
            say(
                "That move was meant for revision {revision}, but the game is at {current}. Look at the"
                " game again, and choose anew.",
                revision=brief(revision),
                current=game.revision,
            )
        )
    return Table(game.rules, game._state)


def play(
    game: Game,
    move: Move,
    *,
    by: Seat | None = None,
    revision: int | None = None,
    policy: Policies | None = None,
) -> tuple[Game, tuple[Event, ...]]:
    """Play one move, and go on until it is over or someone must answer. A refused move changes nothing.

    Args:
        game: The game, which is never changed.
        move: An action, an answer to `game.pending`, or a move of the GM's.
        by: The seat that makes it. A player may move only whom they control, and `GM` anyone.
            `None` trusts the caller.
        revision: The revision that the mover was looking at. Any other is refused as stale.
        policy: Answers decisions on the way: one for everyone, or a mapping by seat.

    Returns:
        The next game, and what happened.
    """
    table = table_of(game, revision)
    return played_out(game, table, plan(table, move, by), policy)


def played_out(
    game: Game, table: Table, deed: Deed, policy: Policies | None
) -> tuple[Game, tuple[Event, ...]]:
    """Open the game's envelope on its table, do a deed and all that follows, and seal the next game."""
    events: list[Event] = []
    envelope = table.envelope = Envelope(game._rng, game.round, game.manual, game.results, events)
    policies = None if policy is None else check_policies(policy)
    deed()
    run(table, policies, generate=not envelope.manual)
    after = Game(
        table.rules,
        table.freeze(),
        envelope.rng,
        game.revision + 1,
        envelope.round,
        envelope.manual,
        envelope.results or (),
    )
    return after, tuple(events)


def why_not(
    game: Game, move: Move, *, by: Seat | None = None, revision: int | None = None
) -> FortuneError | None:
    """The error with which `play` would refuse a move, or `None` if it is legal."""
    try:
        plan(table_of(game, revision), move, by)
    except FortuneError as error:
        return error
    return None


def rewind(current: Game, earlier: Game) -> Game:
    """Undo: the earlier game, with a revision that keeps counting, so that old buttons stay stale.

    The same move then draws the same cards, so this previews the deck. It is for the GM, who can `Reseed`.
    """
    latest = max(instance(game, Game, "A game").revision for game in (current, earlier))
    return attrs.evolve(earlier, revision=latest + 1)
