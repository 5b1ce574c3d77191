"""Which NPCs have reached the point at which they flee or yield (K10)."""

from collections.abc import Hashable
from functools import lru_cache

from fortune_engine.errors import UnknownNameError
from fortune_engine.flavor.formulas import Whether
from fortune_engine.flavor.formulas.facts import CROWDS
from fortune_engine.flavor.lookup import EVERY_FLAVOR
from fortune_engine.game.effects.effect_context import Sight
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table

_HEADCOUNTS = {(None, name) for name in ("self", *CROWDS - {"summons"})}
_HEALTH = {("self", fact) for fact in ("health", "max_health", "hurt")}


class _BetweenActions(Sight):
    __slots__ = ()

    def __init__(self, table: Table, who: str) -> None:
        self._table, self._bearer, self._each, self._occasion = table, who, who, Occasion(who)
        self._flavor, self._slot = EVERY_FLAVOR, None


def fleeing(table: Table) -> list[str]:
    """Those whose `flees_when` holds. Nobody flees while controlled, or from a fight that they have won."""
    going, judged = [], dict[Hashable, bool]()
    for npc in map(table.characters.__getitem__, table.index.wavering):
        if (point := npc.flees_when) and npc.standing and not npc.thrall and takes_part(table, npc.id):
            # Judging each of a crowd by counting that crowd would slow a large fight many times over.
            health = _asks_health(point)
            alike = (
                npc.id
                if health is None
                else (point, npc.side, npc.hidden, health and (npc.health, npc.max_health))
            )
            if alike not in judged:
                judged[alike] = _holds(table, npc.id, point) and _is_opposed(table, npc.side)
            if judged[alike]:
                going.append(npc.id)
    return going


@lru_cache(maxsize=256)
def _asks_health(point: Whether) -> bool | None:
    """Whether it asks about the NPC's health, or `None` if it asks more than that and how many there are."""
    facts = {(read.of, read.fact) for read in point.reads} - _HEADCOUNTS
    return bool(facts) if facts <= _HEALTH else None


def _holds(table: Table, who: str, point: Whether) -> bool:
    try:
        return point.holds(_BetweenActions(table, who))
    except UnknownNameError:
        return False  # A save was opened without the flavor that it names.


def _is_opposed(table: Table, side: str) -> bool:
    return any(c.standing and c.own_side != side and takes_part(table, c.id) for c in table.values())
