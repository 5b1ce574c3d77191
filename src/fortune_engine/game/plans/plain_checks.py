"""A plain check or a d100 test, perhaps with a helper (G3) or towards an extended task (G4)."""

from functools import partial

import attrs

from fortune_engine.errors import say
from fortune_engine.game.effects.clocks import find_clock, work_on
from fortune_engine.game.effects.secrets import come_to_nothing, in_truth, reveal
from fortune_engine.game.effects.situations import tags_for
from fortune_engine.game.effects.spending import luck_of
from fortune_engine.game.effects.stat_changes import check_allowed, modified
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.moves import Check, D100Test, LuckTest
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import actor, bad_target, no_effect
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.hands import PLAIN, Purpose
from fortune_engine.game.rules.rolls import Rolling
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.attributes import to_attribute
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as

Trial = Check | LuckTest | D100Test


def _help_and_task(table: Table, who: str, move: Trial) -> tuple[str | None, str | None]:
    """The ids of the helper and of the clock."""
    helper = move.helper and actor(table, move.helper, on_turn=False)
    if helper == who:
        raise bad_target(say("{who} cannot be their own helper.", who=table.ref(who)))
    clock = find_clock(table, move.clock) if move.clock else None
    if clock and clock.full and not table.stack:
        raise no_effect(say("The clock {clock} is full already.", clock=clock._ref))
    return helper, clock.id if clock else None


def resolved(table: Table, move: Trial) -> Trial:
    """With ids in place of names, for a part that waits for those before it."""
    who = table.find(move.who)
    helper, clock = _help_and_task(table, who, move)
    return attrs.evolve(move, who=who, helper=helper, clock=clock)


@plans(Check)
def plan_check(table: Table, move: Check) -> Deed:
    return plan_against(table, move, ())


def plan_against(table: Table, move: Check, rivals: tuple[str, ...]) -> Deed:
    """A check, as part of a contest if there are `rivals`. Its maker is one of them."""
    who, attribute = actor(table, move.who, on_turn=False), to_attribute(move.attribute)
    helper, clock = _help_and_task(table, who, move)
    tags = (attribute, *tags_for(table, who, (*move.situation, "contest") if rivals else move.situation))
    occasion = Occasion(who, tags, tuple(each for each in rivals if each != who), attribute)
    check_allowed(table, occasion)
    unsure = asker() is not GM

    def deed() -> None:
        if unsure and not in_truth(occasion, partial(check_allowed, table)):
            come_to_nothing(table, who)
            return
        if helper:
            reveal(table, helper)
        purpose = Task(clock) if clock else PLAIN
        begin_check(table, occasion, purpose, move.advantage, situation=move.situation, helper=helper)

    return deed


@saved_as("task")
@inner_value
class Task(Purpose):
    """A check whose Greens fill a clock."""

    clock: str

    def follow(self, table: Table, occasion: Occasion) -> None:
        work_on(table, self.clock, occasion.greens, occasion.who)


@plans(LuckTest)
def plan_luck_test(table: Table, move: LuckTest) -> Deed:
    """The target is the Luck score (P1)."""
    who = actor(table, move.who, on_turn=False)
    return _plan_roll(table, who, luck_of(table, who).score, move)


@plans(D100Test)
def plan_d100_test(table: Table, move: D100Test) -> Deed:
    return _plan_roll(table, actor(table, move.who, on_turn=False), move.target, move)


def _plan_roll(table: Table, who: str, target: int, move: LuckTest | D100Test) -> Deed:
    helper, clock = _help_and_task(table, who, move)

    def deed() -> None:
        if helper:
            reveal(table, helper)
        test = Occasion(who, ("luck",) if isinstance(move, LuckTest) else (), helper=helper)
        table.stack.append(
            Rolling(
                who, modified(table, "d100", who, test, target + move.modifier), helper=helper, clock=clock
            )
        )

    return deed
