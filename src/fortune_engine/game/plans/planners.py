"""The register of planners. A planner refuses a move, or hands back the deed that carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from fortune_engine.game.model.moves import Move
from fortune_engine.game.stack.table import Deed, Table

Planned = TypeVar("Planned", bound=Move)
Plan = Callable[[Table, Planned], Deed]


class Planner(NamedTuple):
    plan: Plan[Any]
    may_take_turn: bool
    at_any_time: bool
    aside: bool


PLANNERS: dict[type[Move], Planner] = {}


def plans(
    kind: type[Planned], *, may_take_turn: bool = False, at_any_time: bool = False, aside: bool = False
) -> Callable[[Plan[Planned]], Plan[Planned]]:
    """Make a function the planner of one kind of move.

    Args:
        kind: The move's class.
        may_take_turn: Its deed calls `begin_move` itself, to say whether it does. Any other keeps the turn.
        at_any_time: It may be played in the middle of an action.
        aside: It may be played in the middle of an action that does not involve its `who`.
    """

    def record(plan: Plan[Planned]) -> Plan[Planned]:
        PLANNERS[kind] = Planner(plan, may_take_turn, at_any_time, aside)
        return plan

    return record
