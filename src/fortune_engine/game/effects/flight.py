"""Whether an NPC has reached the point at which it flees or yields (K10)."""

from fortune_engine.errors import UnknownNameError
from fortune_engine.flavor.lookup import EVERY_FLAVOR
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.effects.sight import Sight
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table


class _BetweenActions(Sight):
    __slots__ = ()

    def __init__(self, table: Table, who: str) -> None:
        self._table, self._bearer, self._each, self._occasion = table, who, who, Occasion(who)
        self._flavor, self._slot = EVERY_FLAVOR, None


def has_had_enough(table: Table, who: str) -> bool:
    """Nobody flees while controlled, or from a fight that they have won."""
    npc = table[who]
    if not (npc.flees_when and npc.standing and takes_part(table, who)) or npc.thrall:
        return False
    try:
        holds = npc.flees_when.holds(_BetweenActions(table, who))
    except UnknownNameError:
        return False  # A save was opened without the flavor that it names.
    return holds and any(
        c.standing and c.own_side != npc.side and takes_part(table, c.id) for c in table.values()
    )
