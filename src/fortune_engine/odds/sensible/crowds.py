"""Thinning a crowd, so that a choice costs little more among many than among a few."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from operator import attrgetter

from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Table

# The budget: up to so many, each is weighed.
_CROWD = 4
_health = attrgetter("health")


def few_of(table: Table, crowd: list[Character], many: int, apart: Collection[str]) -> list[Character]:
    """Of each kind, so `many` of the most hurt and the least hurt. Those set `apart` are one of a kind."""
    if len(crowd) <= _CROWD:
        return crowd
    kinds, kits = defaultdict[Hashable, list[Character]](list), table.index.kits
    for c in sorted(crowd, key=_health):
        kinds[c.id if c.id in apart else (kits[c.id], c.quick, c.smart, c.counters, c.side)].append(c)
    few = {c.id for alike in kinds.values() for c in (*alike[:many], max(alike, key=_health))}
    return [c for c in crowd if c.id in few]
