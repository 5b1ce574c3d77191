"""Thinning a crowd, so that a choice costs little more among many than among a few."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from operator import attrgetter

from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import ATTRIBUTES

# The budget: up to so many, each is weighed.
_CROWD = 4
_features = attrgetter("health", "max_health", "temporary_health", *ATTRIBUTES, "tags", "counters", "side")


def roughly(number: int) -> int:
    """Down to a power of two, so that few falls make anyone be weighed anew."""
    return 1 << max(0, number.bit_length() - 1)


def few_of(table: Table, crowd: list[Character], many: int, apart: Collection[str]) -> list[Character]:
    """The first so `many` of those who are much alike stand for the rest. Those set `apart` stand alone."""
    if len(crowd) <= _CROWD:
        return crowd
    kinds, kits = defaultdict[Hashable, list[Character]](list), table.index.kits
    for c in crowd:
        kinds[c.id if c.id in apart else (kits[c.id].holdings, _features(c))].append(c)
    return [c for alike in kinds.values() for c in alike[:many]]
