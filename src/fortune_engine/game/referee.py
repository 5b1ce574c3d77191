"""Legality, written once: `plan` refuses a move, or hands back the doing of it."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from fortune_engine.errors import BadValueError, IllegalMoveError, SeatError
from fortune_engine.game import gm_moves, gm_sheets, gm_table, moves, plain_moves
from fortune_engine.game.abilities import plan_use
from fortune_engine.game.character import GM, Seat
from fortune_engine.game.combat import plan_attack
from fortune_engine.game.frames import Question
from fortune_engine.game.healing import plan_heal, plan_rest
from fortune_engine.game.move_fields import check_fields
from fortune_engine.game.moves import Action, Answer, Move
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.turns import TURN_KEPT, begin_move

PLANS: dict[type[Move], Callable[[Table, Any], Deed]] = {
    moves.Check: plain_moves.plan_check,
    moves.Attack: plan_attack,
    moves.Heal: plan_heal,
    moves.Use: plan_use,
    moves.LuckTest: plain_moves.plan_test,
    moves.D100Test: plain_moves.plan_test,
    moves.ChangeStory: plain_moves.plan_story,
    moves.BurnLuck: plain_moves.plan_burn,
    moves.EndTurn: plain_moves.plan_end_turn,
    gm_moves.Give: gm_sheets.plan_give,
    gm_moves.Take: gm_sheets.plan_take,
    gm_moves.Harm: gm_sheets.plan_harm,
    gm_moves.Kill: gm_sheets.plan_kill,
    gm_moves.Rest: plan_rest,
    gm_moves.SetCondition: gm_sheets.plan_set_condition,
    gm_moves.ClearCondition: gm_sheets.plan_clear_condition,
    gm_moves.Correct: gm_sheets.plan_correct,
    gm_moves.AwardLuck: gm_sheets.plan_award,
    gm_moves.Join: gm_table.plan_join,
    gm_moves.Leave: gm_table.plan_leave,
    gm_moves.StartEncounter: gm_table.plan_start,
    gm_moves.EnterEncounter: gm_table.plan_enter,
    gm_moves.EndEncounter: gm_table.plan_end,
    gm_moves.NewSession: gm_table.plan_session,
    gm_moves.Reseed: gm_table.plan_reseed,
    gm_moves.Cancel: gm_table.plan_cancel,
}

# These may be played in the middle of an action.
_AT_ANY_TIME = frozenset([moves.BurnLuck, gm_moves.AwardLuck, gm_moves.Reseed, gm_moves.Cancel])

# These call `begin_move` themselves, since they may take the turn.
_TURN_TAKERS = frozenset([moves.Attack, moves.Heal, moves.Use, moves.EndTurn])


def plan(table: Table, move: Move, by: Seat | None = None) -> Deed:
    """Nothing on the table changes until the deed is called."""
    kind = type(move)
    if kind not in PLANS and isinstance(move, Move) and not isinstance(move, Answer):
        raise BadValueError(f"{kind.__name__} is not a move that can be played.")
    check_fields(move)
    if by is not None and by is not GM:
        _check_seat(table, move, table.find(by))
    if kind not in PLANS:
        return _plan_answer(table, cast(Answer, move))
    if table.stack and kind not in _AT_ANY_TIME:
        pending = _question(table).ask(table)
        whose = pending.who if pending.who is GM else table.ref(pending.who)
        raise IllegalMoveError(f"One action at a time: {whose} must answer first. {pending}", code="pending")
    deed = PLANS[kind](table, move)
    return deed if table.stack or kind in _TURN_TAKERS else partial(_keeping_the_turn, table, deed)


def _keeping_the_turn(table: Table, deed: Deed) -> None:
    begin_move(table, TURN_KEPT)
    deed()


def _question(table: Table) -> Question:
    if not table.stack:
        raise IllegalMoveError("Nothing is pending, so there is nothing to answer.", code="nothing-pending")
    return cast(Question, table.stack[-1])


def _plan_answer(table: Table, answer: Answer) -> Deed:
    deed = _question(table).plan(table, answer)

    def resume() -> None:
        table.stack.pop()
        deed()

    return resume


def _gms_to_give(table: Table, move: Action) -> str | None:
    """What, in a player's action, is not theirs to choose. A plain check names its own situation."""
    for name in ("advantage", "modifier", *(() if isinstance(move, moves.Check) else ("situation",))):
        if getattr(move, name, None):
            return f"{name}="
    if isinstance(move, moves.Heal) and (method := table.rules.find("healing", move.method)).granted:
        return method.name
    return None


def _check_seat(table: Table, move: Move, player: str) -> None:
    """This comes before any rule, so that a refusal tells a player nothing of another's sheet."""
    owner: Seat = GM
    if isinstance(move, Answer):
        owner = _question(table).seat(table)
    elif isinstance(move, Action):
        owner = table[table.find(move.who)].controller
        if owner == player and (gift := _gms_to_give(table, move)):
            raise SeatError(f"{gift} is the GM's to give. The GM can make this move for {table.ref(player)}.")
    elif isinstance(move, moves.EndTurn) and table.encounter and (turn := table.encounter.turn):
        owner = table[turn].controller
    if owner != player:
        whose = owner if owner is GM else table.ref(owner)
        raise SeatError(f"That {type(move).__name__} is for {whose} to make, not {table.ref(player)}.")
