"""The players' moves that need no more than a few lines: checks, tests, Luck's story moves, and passing."""

from fortune_engine.game.actions import actor, present
from fortune_engine.game.checks import begin_check
from fortune_engine.game.d100 import Rolling
from fortune_engine.game.events import TurnPassed
from fortune_engine.game.hands import PLAIN
from fortune_engine.game.modifiers import check_allowed
from fortune_engine.game.moves import BurnLuck, ChangeStory, Check, D100Test, EndTurn, LuckTest
from fortune_engine.game.spending import ONE_LUCK_POINT, bill, luck_of
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.turns import TURN_TAKEN, begin_move, running
from fortune_engine.mechanics.limits import whole
from fortune_engine.mechanics.names import to_attribute, to_tags
from fortune_engine.mechanics.price import Price


def plan_check(table: Table, move: Check) -> Deed:
    who, attribute = actor(table, move.who, on_turn=False), to_attribute(move.attribute)
    occasion = Occasion(who, (attribute, *to_tags(move.situation)), attribute=attribute)
    check_allowed(table, occasion)
    return lambda: begin_check(table, occasion, PLAIN, move.advantage)


def plan_test(table: Table, move: LuckTest | D100Test) -> Deed:
    """P1."""
    who = actor(table, move.who, on_turn=False)
    target = luck_of(table, who).score if isinstance(move, LuckTest) else move.target
    return lambda: table.stack.append(Rolling(who, target + move.modifier))


def plan_story(table: Table, move: ChangeStory) -> Deed:
    """L6."""
    due = bill(table, actor(table, move.who, on_turn=False), ONE_LUCK_POINT)
    return lambda: due.pay(move.words)


def plan_burn(table: Table, move: BurnLuck) -> Deed:
    """L7: burning is not an action, so the fallen can do it too."""
    due = bill(table, present(table, move.who), Price(burn=whole(move.amount, "The Luck to burn", 1)))
    return lambda: due.pay(move.words)


def plan_end_turn(table: Table, move: EndTurn) -> Deed:
    turn = running(table).turn

    def deed() -> None:
        if turn:
            table.tell(TurnPassed, table.ref(turn), False)
        begin_move(table, TURN_TAKEN)

    return deed
