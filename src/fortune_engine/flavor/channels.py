"""Channels: the places where the rules look for effects. Each effect is on exactly one."""

from functools import partial
from typing import Literal, NamedTuple

from fortune_engine.flavor.stats import Stat

Moment = Literal[
    "check-over",
    "hit-dealt",
    "hit-taken",
    "hurt",
    "down",
    "felled",
    "healed",
    "counter-rose",
    "counter-fell",
    "condition-ended",
    "turn-start",
    "turn-end",
    "encounter-start",
    "encounter-end",
    "rest",
    "new-scene",
    "new-session",
    "clock-filled",
]
"""What a trigger answers."""

Cue = Literal["ability", "attack", "hit", "hurt", "miss"]
"""What a reaction can answer in someone else's action."""

# These are about whoever acts. The others are about whoever is hit or missed.
BEFORE_THE_DRAW: tuple[Cue, ...] = ("ability", "attack")

Channel = Stat | Moment | Literal["ability", "reaction", "response", "ignore", "restless"]
"""A "restless" modifier is of a maximum, which may then change though nothing that is held does."""


class Facts(NamedTuple):
    """How a moment is put in words, and what a trigger can see at it."""

    words: str
    tags: bool = False
    other_party: bool = False
    cards: bool = False
    damage: bool = False


_HIT = partial(Facts, tags=True, other_party=True, cards=True, damage=True)

MOMENTS: dict[Moment, Facts] = {
    "check-over": Facts("after your check", tags=True, other_party=True, cards=True),
    "hit-dealt": _HIT("after your attack hits"),
    "hit-taken": _HIT("after you are hit"),
    "hurt": _HIT("after you take damage"),
    "down": _HIT("when you are incapacitated"),
    "felled": _HIT("when you incapacitate someone"),
    "healed": Facts("after you regain health", tags=True, other_party=True, cards=True),
    "counter-rose": Facts("when the counter rises", tags=True),
    "counter-fell": Facts("when the counter falls", tags=True),
    "condition-ended": Facts("when the condition ends", tags=True),
    "turn-start": Facts("at the start of your turn"),
    "turn-end": Facts("at the end of your turn"),
    "encounter-start": Facts("when an encounter starts"),
    "encounter-end": Facts("when an encounter ends"),
    "rest": Facts("when you rest"),
    "new-scene": Facts("at each new scene"),
    "new-session": Facts("at each new game session"),
    "clock-filled": Facts("when a clock fills", tags=True),
}
