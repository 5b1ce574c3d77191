"""What should I do? The choices of a turn or a decision, best first."""

from functools import partial

import attrs

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError, printable, say
from fortune_engine.game.effects.presence import around
from fortune_engine.game.model.character import AUDIENCE, GM, OPEN_TABLE, WATCHERS, Seat, may_read
from fortune_engine.game.model.moves import Move, Use
from fortune_engine.game.plans.actor_and_targets import actor
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.labels import label
from fortune_engine.game.play.legal_moves import asked_by, legal_moves, seat_for
from fortune_engine.game.play.playing import table_of, why_not
from fortune_engine.game.play.scene import with_area_size
from fortune_engine.game.play.view import view
from fortune_engine.game.rules.turns import running
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Choice
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.validation import flag
from fortune_engine.odds.sensible.answer import options_in_order
from fortune_engine.odds.sensible.blindness import blinded
from fortune_engine.odds.sensible.joint_checks import table_with_results
from fortune_engine.odds.sensible.reasons import why
from fortune_engine.odds.sensible.turn import aims_in_order, moves_in_order


@attrs.frozen
class Ranked:
    """One choice: the `move` to play, a `label` for its button, and a line that says `why`.

    Attributes:
        guess: Its figures rest on an NPC whose sheet the seat cannot read. `why` then says so too.
    """

    move: Move
    label: str
    why: str
    guess: bool = False

    def __str__(self) -> str:
        return printable(f"{self.label}: {self.why}")


def rank(game: Game, who: Seat, *, blind: bool = True, area_size: int | None = None) -> tuple[Ranked, ...]:
    """The moves of someone's turn, or their pending options, in the order in which sensible play likes them.

    Each `why` gives exact figures for the action itself, supposing that nothing more is spent. It leaves out
    whatever waits behind that, such as other people's checks.

    A player's advice goes by what they can see. It takes each NPC for an ordinary one, marks what rests on
    that as a guess, and puts last the moves that might work on something else.

    Args:
        game: The game.
        who: The seat that has the turn or the decision, or outside an encounter any player's.
            `OPEN_TABLE` gets advice for whoever is up, from the sheets in sight.
        blind: With `False`, it goes by all that the GM knows, for the GM's eyes. `who` may then be an NPC.
        area_size: The most that an area is aimed at. The default is the scene's, or else 4.
    """
    game, who = asked_by(game, who, None if flag(blind, "blind") or who in WATCHERS else GM)
    table = table_of(game)
    if who == AUDIENCE:
        return ()
    knower: Seat
    if who == OPEN_TABLE:
        seen = view(game, who)
        if not (seen.pending if table.stack else seen.turn):
            return ()
        knower, who = OPEN_TABLE, GM
    else:
        knower = seat_for(table, who)
    knower = knower if blind else GM
    seat = seat_for(table, who)
    supposed = blinded(with_area_size(game, area_size), knower)
    if table.stack:
        mover, moves = _choice(game, who, seat).about, options_in_order(table_with_results(supposed))
    else:
        mover = as_seen_by(seat, partial(_mover, table, who))
        known = table_of(supposed)
        moves = [move for move, _ in moves_in_order(known, mover, aims_in_order(known, mover, listing=True))]
    ranked = [_ranked(supposed, move, mover, knower) for move in moves]
    by = GM if knower is GM else seat
    if by is not GM and not table.stack:
        ranked += _long_shots(game, supposed, mover, seat)
    return tuple(each for each in ranked if why_not(game, each.move, by=by) is None)


def _choice(game: Game, who: Seat, seat: Seat) -> Choice:
    table = table_of(game)
    choice = table.stack[-1]
    if isinstance(choice, Choice) and who in (GM, choice.seat(table), choice.about):
        return choice
    pending = view(game, seat).pending or "the table waits for the GM."
    raise IllegalMoveError(
        say("There is nothing to choose until this is answered: {pending}", pending=pending), code="pending"
    )


def _mover(table: Table, who: Seat) -> str:
    turn = running(table).turn if table.encounter or who is GM else None
    if turn and who in (GM, table[turn].controller):
        return turn
    if isinstance(who, str):
        return actor(table, who, on_turn=True)
    raise IllegalMoveError("It is nobody's turn.", code="not-your-turn")


def _long_shots(game: Game, supposed: Game, who: str, seat: Seat) -> list[Ranked]:
    """The abilities that a player may try, though they would not work if all were as supposed."""
    others = {each.id for each in around(table_of(supposed), who, allies=True)} | {who}
    uses = (m for m in legal_moves(game, seat) if isinstance(m, Use) and m.who == who and not m.far)
    return [
        Ranked(use, label(game, use), "it depends on what you cannot see", True)
        for use in uses
        if others.isdisjoint(use.targets) and why_not(supposed, use)
    ]


def _ranked(supposed: Game, move: Move, who: str, knower: Seat) -> Ranked:
    table = table_with_results(supposed)
    choice = table.stack[-1] if table.stack else None
    success_shown = not isinstance(choice, Choice) or choice.kind in ("trait", "check", "test")
    secrets = [*(c.id for c in supposed if c.hidden), *(c.id for c in supposed.clocks if c.secret)]
    unnamed = set(() if knower is GM else secrets)
    try:
        reason, concerned = why(table, move, who, success_shown, unnamed)
    except (EffectError, LimitError) as error:
        # A faulty effect behind one choice must not bar the way to the others.
        reason, concerned = f"it may fail: {error}", set()
    guess = not all(may_read(knower, table[each]) for each in concerned - unnamed)
    return Ranked(move, label(supposed, move), f"at a guess, {reason}" if guess else reason, guess)
