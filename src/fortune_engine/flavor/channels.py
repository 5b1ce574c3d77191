"""Channels: the places where the rules look for effects. Each effect is on exactly one."""

from typing import Literal

from fortune_engine.flavor.moments import Moment as Moment
from fortune_engine.flavor.stats import Stat

Cue = Literal["ability", "attack", "hit", "hurt", "miss", "draw"]
"""What a reaction can answer in an action."""

BEFORE_THE_DRAW: tuple[Cue, ...] = ("ability", "attack")
# The others are about whoever is hit or missed.
OF_THE_ACTOR: tuple[Cue, ...] = (*BEFORE_THE_DRAW, "draw")

Channel = (
    Stat
    | Moment
    | Literal[
        "ability",
        "reaction",
        "response",
        "draw",
        "ignore",
        "tags",
        "restless",
        "expiring",
        "fleeting",
        "bound",
        "suppress",
    ]
)
"""A "restless" modifier is of a maximum, which may then change though nothing that is held does.

Something is "expiring" if a check will end it, and "bound" if its giver's turns or state will.
It is "fleeting" if the end of anyone's action, turn or round will.
"""
