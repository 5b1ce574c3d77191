"""What every action asks of its actor and its targets."""

from functools import partial

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.game.effects.presence import absence, can_act
from fortune_engine.game.rules.turns import check_turn
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import Ref


def actor(table: Table, name: str, *, on_turn: bool) -> str:
    """The id of someone who is able to act (K5), and whose turn it is if that matters (K7)."""
    who = table.find(name)
    if not can_act(table, who):
        state = say("helpless" if table[who].standing else "incapacitated, and takes no action until healed")
        raise IllegalMoveError(
            absence(table, who) or say("{who} is {state}.", who=table.ref(who), state=state),
            code="cannot-act",
        )
    if on_turn and table.encounter:
        check_turn(table, who)
    return who


def bad_target(message: str) -> IllegalMoveError:
    return IllegalMoveError(message, code="bad-target")


def present(table: Table, name: str) -> str:
    """The id of someone to whom things can still happen."""
    who = table.find(name)
    if not table[who].standing and (reason := absence(table, who)):
        raise bad_target(reason)
    return who


def distinct_targets(table: Table, names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) == 1:
        return (present(table, names[0]),)
    targets = tuple(map(partial(present, table), names))
    if not targets:
        raise bad_target("Name at least one target.")
    if len(set(targets)) < len(targets):
        raise bad_target("Name each target only once.")
    return targets


def check_reach(weapon: Ref, ranged: bool, area: bool, far: bool, targets: tuple[str, ...]) -> None:
    """A far target needs Ranged, and several targets need Area Effect (K6)."""
    if far and not ranged:
        raise IllegalMoveError(
            say("{weapon} is not Ranged, so it cannot reach a far target.", weapon=weapon),
            code="out-of-reach",
        )
    if len(targets) > 1 and not area:
        raise bad_target(
            say(
                "{weapon} has no Area Effect, so it takes one target, not {count}.",
                weapon=weapon,
                count=len(targets),
            )
        )


def no_effect(message: str) -> IllegalMoveError:
    return IllegalMoveError(message, code="no-effect")
