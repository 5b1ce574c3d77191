"""What a fighter's worth hangs on that their own sheet does not show."""

from collections.abc import Callable
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import Character


class Support(NamedTuple):
    """What only a whole table shows of a fighter.

    Attributes:
        threat: What they do for their side in a turn, beyond their attack on one foe. It is in damage.
        spill: The damage that a blow on them does to their friends, for each point that it does to them.
        spill_worth: The same, in what those friends lose by it.
        rises: A fall of theirs may be undone soon after, in a way that no probe shows.
    """

    threat: float = 0.0
    spill: float = 0.0
    spill_worth: float = 0.0
    rises: bool = False


class Build(NamedTuple):
    """That of a stand-in for the members of a side."""

    armor: int
    health: int
    tags: tuple[str, ...] = ()


STURDY = Build(0, 12)
"""It has more health than one hit takes."""


Finder = Callable[[Character], Support]


def no_support(sheet: Character) -> Support:
    return Support()


@attrs.frozen(cache_hash=True)
class Circumstances:
    """What one fighter's worth hangs on, besides their own sheet.

    Attributes:
        rivals: One foe of each of a few kinds, unhurt, with the number of that kind.
        theirs: The foes' usual armor and tags, and the most health that a blow could take from one.
        ours: The same for their own side.
        crowd: About how many foes stand or, for one who cannot strike several, stood at first.
        caught: How many of those an area catches.
        band: How many there are on their own side, in the line-up.
        support: Finds their support, with what a sheet of theirs holds.
        joint: The support of friends that hangs on them, less their own that hung on the fallen.
        raised: The ids of the counters and clocks that someone of the line-up may move up.
    """

    rivals: tuple[tuple[Character, int], ...] = ()
    theirs: Build = STURDY
    ours: Build = STURDY
    crowd: int = 1
    caught: int = 1
    band: int = 1
    support: Finder = no_support
    joint: float = 0.0
    raised: frozenset[str] = frozenset()
