"""What should I do? The choices of a turn or a decision, best first."""

import attrs

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError, printable, say
from fortune_engine.game.effects.presence import opponents
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Move, Use
from fortune_engine.game.plans.parties import actor
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.labels import label
from fortune_engine.game.play.legal_moves import legal_moves
from fortune_engine.game.play.playing import table_of, why_not
from fortune_engine.game.play.view import view
from fortune_engine.game.rules.turns import running
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Choice
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.validation import flag
from fortune_engine.odds.sensible.answer import options_in_order
from fortune_engine.odds.sensible.blindness import blinded
from fortune_engine.odds.sensible.reasons import why
from fortune_engine.odds.sensible.turn import moves_in_order


@attrs.frozen
class Ranked:
    """One choice: the `move` to play, a `label` for its button, and a line that says `why`."""

    move: Move
    label: str
    why: str

    def __str__(self) -> str:
        return printable(f"{self.label}: {self.why}")


def rank(game: Game, who: Seat, *, blind: bool = False) -> tuple[Ranked, ...]:
    """The moves of someone's turn, or their pending options, in the order in which sensible play likes them.

    Each `why` gives exact figures for the action itself, supposing that nothing more is spent. It leaves out
    whatever waits behind that, such as other people's checks. Unless it is `blind`, it knows the NPCs'
    sheets, so it can give away their armor and weaknesses.

    Args:
        game: The game.
        who: A character, or a seat that has the turn or the decision. Outside an encounter, any character.
        blind: Go only by what that player can see, as their buttons should. Each NPC is then taken for an
            ordinary one, and the moves that might work on something else come last.
    """
    table = table_of(game)
    seat = who if who is GM else table.find(who)
    if flag(blind, "blind") and seat is not GM:
        game = blinded(game, game[seat].controller if game[seat].npc else game[seat].own_controller)
        table = table_of(game)
    if not table.stack:
        mover = _mover(table, seat)
        ranked = tuple(_ranked(game, table, move, mover, True, seat) for move in moves_in_order(table, mover))
        return ranked + (_long_shots(game, mover) if blind else ())
    choice = table.stack[-1]
    if not isinstance(choice, Choice) or seat not in (GM, choice.seat(table), choice.about):
        pending = view(game, seat).pending or "the GM has a move to make."
        raise IllegalMoveError(
            say("There is nothing to choose until this is answered: {pending}", pending=pending),
            code="pending",
        )
    checking = choice.kind in ("trait", "check", "test")
    return tuple(
        _ranked(game, table, move, choice.about, checking, seat) for move in options_in_order(table, choice)
    )


def _long_shots(game: Game, who: str) -> tuple[Ranked, ...]:
    """The abilities that a player may try on a foe, though they would not work on an ordinary one."""
    foes = {foe.id for foe in opponents(table_of(game), who)}
    uses = (m for m in legal_moves(game, who) if isinstance(m, Use) and m.who == who and not m.far)
    return tuple(
        Ranked(use, label(game, use), "it depends on what you cannot see")
        for use in uses
        if foes.intersection(use.targets) and why_not(game, use, by=GM)
    )


def _mover(table: Table, seat: Seat) -> str:
    turn = running(table).turn if table.encounter or seat is GM else None
    if turn and seat in (GM, table[turn].controller):
        return turn
    if isinstance(seat, str):
        return as_seen_by(table[seat].controller, lambda: actor(table, seat, on_turn=True))
    raise IllegalMoveError("It is nobody's turn.", code="not-your-turn")


def _ranked(game: Game, table: Table, move: Move, who: str, success_shown: bool, seat: Seat) -> Ranked:
    hidden = {c.id for c in game if c.hidden and seat is not GM and not game[seat].npc}
    try:
        reason = why(table, move, who, success_shown, hidden)
    except (EffectError, LimitError) as error:
        # A faulty effect behind one choice must not bar the way to the others.
        reason = f"it may fail: {error}"
    return Ranked(move, label(game, move), reason)
