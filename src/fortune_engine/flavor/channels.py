"""Channels: the places where the rules look for effects. Each effect is on exactly one."""

from functools import partial
from typing import Literal, NamedTuple

from fortune_engine.flavor.stats import Stat

Moment = Literal[
    "check-start",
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

Cue = Literal["ability", "attack", "hit", "hurt", "miss", "draw"]
"""What a reaction can answer in an action."""

BEFORE_THE_DRAW: tuple[Cue, ...] = ("ability", "attack")
# The others are about whoever is hit or missed.
OF_THE_ACTOR: tuple[Cue, ...] = (*BEFORE_THE_DRAW, "draw")

Channel = (
    Stat
    | Moment
    | Literal["ability", "reaction", "response", "draw", "ignore", "tags", "restless", "expiring"]
)
"""A "restless" modifier is of a maximum, which may then change though nothing that is held does.

Something is "expiring" if a check will end it.
"""


class Facts(NamedTuple):
    """How a moment is put in words, as `Subject.fill` takes them, and what a trigger can see at it."""

    words: str
    tags: bool = False
    other_party: bool = False
    cards: bool = False
    damage: bool = False


_HIT = partial(Facts, tags=True, other_party=True, cards=True, damage=True)

MOMENTS: dict[Moment, Facts] = {
    "check-start": Facts("before {whose} check", tags=True, other_party=True),
    "check-over": Facts("after {whose} check", tags=True, other_party=True, cards=True),
    "hit-dealt": _HIT("after {whose} attack hits"),
    "hit-taken": _HIT("after {who} {be} hit"),
    "hurt": _HIT("after {who} take{s} damage"),
    "down": _HIT("when {who} {be} incapacitated"),
    "felled": _HIT("when {who} incapacitate{s} someone"),
    "healed": Facts("after {who} regain{s} health", tags=True, other_party=True, cards=True),
    "counter-rose": Facts("when {the} counter rises", tags=True),
    "counter-fell": Facts("when {the} counter falls", tags=True),
    "condition-ended": Facts("when {the} condition ends", tags=True),
    "turn-start": Facts("at the start of {whose} turn"),
    "turn-end": Facts("at the end of {whose} turn"),
    "encounter-start": Facts("when an encounter starts"),
    "encounter-end": Facts("when an encounter ends"),
    "rest": Facts("when {who} rest{s}"),
    "new-scene": Facts("at each new scene"),
    "new-session": Facts("at each new game session"),
    "clock-filled": Facts("when a clock fills", tags=True),
}
