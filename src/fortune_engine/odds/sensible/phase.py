"""A phase of a fight: what lasts from one choice to the next, until a fall changes the circumstances."""

from functools import lru_cache
from typing import NamedTuple

from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.crowds import roughly
from fortune_engine.odds.sensible.lineup import Lineup, Out
from fortune_engine.odds.sensible.probes import Probes
from fortune_engine.odds.sensible.rounded_time import Time, time_at
from fortune_engine.odds.sensible.scales import Fighter, Scales

# So many sheets are known by sight, and so many more for each who stands.
_LATELY, _FOR_EACH = 50, 4

# Rulebooks that are equal share their probes, so a worker keeps them from one batch of fights to the next.
_probes = lru_cache(maxsize=32)(Probes)
_scales = lru_cache(maxsize=32)(Scales)


class _Crowds(NamedTuple):
    """About how many stand: `against` each side that still does, and `in_all`."""

    against: tuple[tuple[str, int], ...]
    in_all: int


@lru_cache(maxsize=256)
def _crowds_of(sides: tuple[str, ...]) -> _Crowds:
    """`sides` has that of each who stands."""
    against = ((side, roughly(len(sides) - sides.count(side))) for side in dict.fromkeys(sides))
    return _Crowds(tuple(against), roughly(len(sides)))


class Phase:
    def __init__(self, lineup: Lineup, time: Time, crowds: _Crowds, out: Out, area_size: int) -> None:
        self.scales = _scales(_probes(lineup.rules, time), lineup.tuning)
        self._lineup, self._out, self._area_size = lineup, out, area_size
        self._against, self._in_all = dict(crowds.against), crowds.in_all
        self._lately: dict[int, tuple[Fighter, Character]] = {}

    def fighter(self, character: Character) -> Fighter:
        """Most sheets are the very same from one choice to the next, and comparing equal ones is slow."""
        if seen := self._lately.get(id(character)):
            return seen[0]
        if len(self._lately) > _LATELY + _FOR_EACH * self._in_all:
            self._lately.clear()
        crowd = self._against.get(side := character.side, self._in_all)
        around = self._lineup.circumstances(character.id, side, crowd, self._area_size, self._out)
        fighter = self.scales.fighter(character, around)
        # Keeping the sheet keeps its id from passing to another.
        self._lately[id(character)] = fighter, character
        return fighter


_phase = lru_cache(maxsize=64)(Phase)


def phase_at(table: Table, lineup: Lineup, standing: list[Character]) -> Phase:
    cast = table.characters
    out = frozenset([who for who in lineup.counted_on if who in cast and not cast[who].standing])
    return _phase(lineup, time_at(table), _crowds_of(tuple([c.side for c in standing])), out, table.area_size)


def forget_phases() -> None:
    for cache in (_probes, _scales, _phase):
        cache.cache_clear()
