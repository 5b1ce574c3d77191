"""Playing a move, asking why it cannot be played, and taking it back."""

import attrs

from fortune_engine.errors import BadValueError, EffectError, FortuneError, PolicyError, StaleMoveError, say
from fortune_engine.events import Event
from fortune_engine.events.of_the_table import Rewound
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.log import are_apart
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Policies, check_policies
from fortune_engine.game.play.recording import in_one_step, next_game
from fortune_engine.game.play.view import seat_in
from fortune_engine.game.stack.envelope import NO_RNG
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
    by: Seat = GM,
    revision: int | None = None,
    policy: Policies | None = None,
) -> tuple[Game, tuple[Event, ...]]:
    """Play one move, and go on until it is over or someone must answer. A refused move changes nothing.

    Args:
        game: The game, which is never changed.
        move: An action, an answer to `game.pending`, or a move of the GM's.
        by: The seat that makes it. A player may move only whom they control, and `GM` anyone.
        revision: The revision that the mover was looking at. Any other is refused as stale.
        policy: Answers decisions on the way: one for everyone, or a mapping by seat.

    Returns:
        The next game, and what happened as that seat may see it. `latest.seen_by` gives it for any other.
    """
    table = table_of(game, revision)
    try:
        after = played_out(game, table, plan(table, move, by), policy)
    except (EffectError, PolicyError) as error:
        if by is GM:
            raise
        raise _unexplained(error) from None
    return after, tuple(table.envelope.events or ()) if by is GM else after.latest.seen_by(seat_in(game, by))


def played_out(game: Game, table: Table, deed: Deed, policy: Policies | None) -> Game:
    """Do a deed and all that follows from it, with the game's generator, and return the next game."""
    envelope = table.envelope
    envelope.rng, envelope.round, envelope.manual = game._rng, game.round, game.manual
    envelope.results, envelope.events = game.results, []
    policies = None if policy is None else check_policies(policy, table)
    deed()
    run(table, policies, generate=not envelope.manual)
    return next_game(game, table.rules, table.freeze(), envelope)


def why_not(game: Game, move: Move, *, by: Seat = GM, revision: int | None = None) -> FortuneError | None:
    """The error with which `play` would refuse a move, or `None` if it is legal."""
    try:
        plan(table_of(game, revision), move, by)
    except FortuneError as error:
        return _unexplained(error) if isinstance(error, EffectError) and by is not GM else error
    return None


def _unexplained(error: EffectError | PolicyError) -> FortuneError:
    """Such an error names effects and options, which may be on a secret sheet (S2)."""
    culprit = "A policy" if isinstance(error, PolicyError) else "A flavor's effect"
    return type(error)(f"{culprit} failed in this move. The GM can make it, to see why.", code=error.code)


def rewind(current: Game, earlier: Game) -> Game:
    """Undo: the earlier game as the next revision, so that old buttons stay stale and the log tells of it.

    The same move then draws the same cards, so that an undo is no redraw. For other cards, play `Reseed`.
    Another campaign's game is refused, unless it is a new one, with which to start afresh.
    """
    current, earlier = instance(current, Game, "The game"), instance(earlier, Game, "The earlier game")
    if earlier._rng is NO_RNG:
        raise BadValueError("The earlier game was never played. It is one that odds or tactics suppose.")
    if earlier.revision and are_apart(current._campaign, earlier._campaign):
        raise BadValueError("The earlier game is another game. The two did not begin as one.")
    if earlier.revision > current.revision:
        raise BadValueError("The earlier game has the later revision. Give the current game first.")
    gone = [*current._state.vacated, *(who.id for who in current if not who.npc)]
    seated = {who.id for who in earlier if not who.npc}
    state = attrs.evolve(
        earlier._state, vacated=tuple(dict.fromkeys(who for who in gone if who not in seated))
    )
    return in_one_step(current, attrs.evolve(earlier, state=state), [Rewound(earlier.revision)])
