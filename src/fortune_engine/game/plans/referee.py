"""Legality, written once: `plan` refuses a move, or hands back the doing of it."""

from functools import partial

from fortune_engine.errors import BadValueError, IllegalMoveError, SeatError, say
from fortune_engine.game.model import moves
from fortune_engine.game.model.character import GM, WATCHERS, Seat
from fortune_engine.game.model.moves import Action, Answer, Move, check_fields
from fortune_engine.game.model.pending import is_secret_from
from fortune_engine.game.plans.moves_in_mid_action import involves, set_aside
from fortune_engine.game.plans.planners import PLANNERS, Planner
from fortune_engine.game.rules.turns import TURN_KEPT, begin_move
from fortune_engine.game.stack.asker import as_seen_by, asker
from fortune_engine.game.stack.questions import pending_question
from fortune_engine.game.stack.seats import find_seat
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.validation import instance, several

_GIFTS = {
    "advantage": "Advantage or disadvantage",
    "modifier": "A modifier",
    "helper": "A helper",
    "clock": "Work on a clock",
    "situation": "The situation",
}


def plan(table: Table, move: Move, by: Seat = GM) -> Deed:
    """Nothing on the table changes until the deed is called."""
    planner = PLANNERS.get(type(move))
    if planner is None and isinstance(move, Move) and not isinstance(move, Answer):
        raise BadValueError(say("{move} is not a move that can be played.", move=type(move).__name__))
    check_fields(move)
    if by is not GM:
        player = find_seat(table, by)
        if not isinstance(player, str) or player in WATCHERS:
            raise SeatError("The audience only watches. Give the seat of whoever makes the move.")
        as_seen_by(player, partial(_check_seat, table, move, player))
        if planner:
            return as_seen_by(player, partial(_plan_move, table, move, planner))
    return plan_own(table, move)


def plan_own(table: Table, move: Move) -> Deed:
    """As `plan`, with no check of the seat or the fields. A move that the engine made needs neither."""
    if planner := PLANNERS.get(type(move)):
        return _plan_move(table, move, planner)
    return plan_answer(table, instance(move, Answer, "The move"))


def _plan_move(table: Table, move: Move, planner: Planner) -> Deed:
    if not table.stack:
        deed = planner.plan(table, move)
        return deed if planner.may_take_turn else partial(_keeping_the_turn, table, deed)
    if planner.at_any_time or (planner.aside and not involves(table, move)):
        return partial(set_aside, table, planner.plan(table, move))
    pending = pending_question(table).ask(table)
    whose = pending.who if pending.who is GM else table.ref(pending.who)
    prompt = (
        say("")
        if is_secret_from(asker(), pending, table[pending.about])
        else say(" {pending}", pending=pending.prompt)
    )
    raise IllegalMoveError(
        say("One action at a time: {whose} must answer first.{prompt}", whose=whose, prompt=prompt),
        code="pending",
    )


def _keeping_the_turn(table: Table, deed: Deed) -> None:
    begin_move(table, TURN_KEPT)
    deed()


def plan_answer(table: Table, answer: Answer) -> Deed:
    deed = pending_question(table).plan(table, answer)

    def resume() -> None:
        table.stack.pop()
        deed()

    return resume


def _gms_to_give(table: Table, move: Action) -> str | None:
    """What, in a player's action, is not theirs to choose. A plain check names its own situation."""
    for name, words in _GIFTS.items():
        if getattr(move, name, None) and not (name == "situation" and isinstance(move, moves.Check)):
            return say(words)
    if isinstance(move, moves.Heal) and (method := table.rules.find("healing", move.method)).granted:
        return method.name
    return None


def _check_seat(table: Table, move: Move, player: str) -> None:
    """This comes before any rule, so that a refusal tells a player nothing of another's sheet."""
    owner: Seat = GM
    if isinstance(move, Answer):
        owner = pending_question(table).seat(table)
        for payer in several(getattr(move, "payer", None)):
            table.find(payer)  # The answer's own error might suggest someone who is hidden.
    elif isinstance(move, moves.BurnLuck | moves.ChangeStory):
        owner = table[table.find(move.who)].own_controller
    elif isinstance(move, Action):
        owner = table[table.find(move.who)].controller
        if owner == player and (gift := _gms_to_give(table, move)):
            raise SeatError(
                say(
                    "{gift} is the GM's to give. The GM can make this move for {player}.",
                    gift=gift,
                    player=table.ref(player),
                )
            )
    elif isinstance(move, moves.EndTurn) and table.encounter and (turn := table.encounter.turn):
        owner = table[turn].controller
    if owner != player:
        whose = owner if owner is GM else table.ref(owner)
        raise SeatError(
            say(
                "That move is for {whose} to make, not {player}.",
                whose=whose,
                player=table.ref(player),
            )
        )
