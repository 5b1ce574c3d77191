"""The players' moves that need no more than a few lines: checks, tests, Luck's story moves, and passing."""

from functools import partial

from fortune_engine.events import TurnPassed
from fortune_engine.game.effects.adjustments import check_allowed
from fortune_engine.game.effects.situations import tags_for
from fortune_engine.game.effects.spending import bill, luck_of
from fortune_engine.game.model.moves import BurnLuck, ChangeStory, Check, D100Test, EndTurn, LuckTest
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.parties import actor, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.hands import PLAIN
from fortune_engine.game.rules.rolls import Rolling
from fortune_engine.game.rules.turns import TURN_TAKEN, begin_move, running, set_extra
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.attributes import to_attribute
from fortune_engine.mechanics.price import ONE_LUCK_POINT, Price
from fortune_engine.mechanics.validation import whole


@plans(Check)
def plan_check(table: Table, move: Check) -> Deed:
    who, attribute = actor(table, move.who, on_turn=False), to_attribute(move.attribute)
    occasion = Occasion(who, (attribute, *tags_for(table, who, move.situation)), attribute=attribute)
    check_allowed(table, occasion)
    return lambda: begin_check(table, occasion, PLAIN, move.advantage, situation=move.situation)


@plans(LuckTest)
def plan_luck_test(table: Table, move: LuckTest) -> Deed:
    """The target is the Luck score (P1)."""
    who = actor(table, move.who, on_turn=False)
    return partial(table.stack.append, Rolling(who, luck_of(table, who).score + move.modifier))


@plans(D100Test)
def plan_d100_test(table: Table, move: D100Test) -> Deed:
    who = actor(table, move.who, on_turn=False)
    return partial(table.stack.append, Rolling(who, move.target + move.modifier))


@plans(ChangeStory)
def plan_story(table: Table, move: ChangeStory) -> Deed:
    """A Luck Point changes the story, and the event records the player's words (L6)."""
    due = bill(table, actor(table, move.who, on_turn=False), ONE_LUCK_POINT)
    return lambda: due.pay(move.words)


@plans(BurnLuck, at_any_time=True)
def plan_burn(table: Table, move: BurnLuck) -> Deed:
    """Burning is not an action, so the fallen can do it too (L7)."""
    due = bill(table, present(table, move.who), Price(burn=whole(move.amount, "The Luck to burn", 1)))
    return lambda: due.pay(move.words)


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
