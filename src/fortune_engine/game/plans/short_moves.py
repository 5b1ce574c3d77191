"""The players' moves that need no more than a few lines: Luck's story moves, handing over, and passing."""

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import TurnPassed
from fortune_engine.game.effects.finding_by_name import carried
from fortune_engine.game.effects.secrets import reveal
from fortune_engine.game.effects.spending import Reason, bill
from fortune_engine.game.model.moves import (
    BurnLuck,
    ChangeStory,
    EndTurn,
    HandOver,
)
from fortune_engine.game.plans.actor_and_targets import actor, bad_target, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.belongings import has_room, pass_item
from fortune_engine.game.rules.turns import TURN_TAKEN, begin_move, running, set_extra
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.price import ONE_LUCK_POINT, Price
from fortune_engine.mechanics.validation import whole


@plans(ChangeStory)
def plan_story(table: Table, move: ChangeStory) -> Deed:
    """A Luck Point changes the story, and the event records the player's words (L6)."""
    due = bill(table, actor(table, move.who, on_turn=False), ONE_LUCK_POINT)
    return lambda: due.pay(Reason("change-story", move.words))


@plans(BurnLuck, at_any_time=True)
def plan_burn(table: Table, move: BurnLuck) -> Deed:
    """Burning is not an action, so the fallen can do it too (L7)."""
    due = bill(table, present(table, move.who), Price(burn=whole(move.amount, "The Luck to burn", 1)))
    return lambda: due.pay(Reason("burn-luck", move.words))


@plans(HandOver, may_take_turn=True)
def plan_hand_over(table: Table, move: HandOver) -> Deed:
    who, to = actor(table, move.who, on_turn=True), present(table, move.to)
    slot = carried(table.index, who, move.gear)[0].slot
    if slot is None:
        raise IllegalMoveError("Bare hands are not an item.", code="not-carried")
    if to == who:
        raise bad_target(say("{who} has that already. Name someone else to hand it to.", who=table.ref(who)))
    if not has_room(table, to):
        raise bad_target(say("{to} can carry no more.", to=table.ref(to)))

    def deed() -> None:
        begin_move(table, TURN_TAKEN)
        reveal(table, who)
        pass_item(table, who, slot, to, taken=False)

    return deed


@plans(EndTurn, may_take_turn=True)
def plan_end_turn(table: Table, move: EndTurn) -> Deed:
    turn = running(table).turn

    def deed() -> None:
        if turn:
            table.tell(TurnPassed, table.ref(turn), False)
        if running(table).extra == "owed":
            set_extra(table, "taken")
        begin_move(table, TURN_TAKEN)

    return deed
