"""A planner for each move, which refuses it or hands back the doing of it, and the referee."""

# Importing a file registers its planners.
from fortune_engine.game.plans import attack, corrections, gm_sheets, gm_table, heal, short_moves, use

__all__ = ["attack", "corrections", "gm_sheets", "gm_table", "heal", "short_moves", "use"]
