"""A planner for each move, which refuses it or hands back the doing of it, and the referee."""

# Importing a file registers its planners, of moves or of consequences.
from fortune_engine.game.plans import (
    attack,
    corrections,
    gm_clocks,
    gm_sheets,
    gm_table,
    group_checks,
    heal,
    plain_checks,
    short_moves,
    use,
)
from fortune_engine.game.rules import belongings, boosting, choosing, control, reaction_plans

__all__ = [
    "attack",
    "belongings",
    "boosting",
    "choosing",
    "control",
    "corrections",
    "gm_clocks",
    "gm_sheets",
    "gm_table",
    "group_checks",
    "heal",
    "plain_checks",
    "reaction_plans",
    "short_moves",
    "use",
]
