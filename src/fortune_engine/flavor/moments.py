"""Moments: what a trigger answers, how each is put in words, and what can be seen at it."""

from functools import partial
from typing import Literal, NamedTuple

Moment = Literal[
    "check-start",
    "check-over",
    "ability-used",
    "attack-made",
    "attacked",
    "hit-dealt",
    "hit-taken",
    "miss-dealt",
    "miss-taken",
    "harm-dealt",
    "hurt",
    "down",
    "felled",
    "death",
    "healed",
    "healing-given",
    "fortune-spent",
    "counter-rose",
    "counter-fell",
    "condition-gained",
    "condition-given",
    "condition-ended",
    "gained",
    "lost",
    "turn-start",
    "turn-end",
    "turn-down",
    "round-start",
    "encounter-start",
    "encounter-end",
    "rest",
    "new-scene",
    "new-session",
    "clock-filled",
    "before-harm-dealt",
    "before-hurt",
    "before-down",
    "before-death",
    "before-healed",
    "before-condition",
    "before-counter-rises",
    "before-counter-falls",
]
"""What a trigger answers."""


class Facts(NamedTuple):
    """How a moment is put in words, as `Subject.fill` takes them, and what a trigger can see at it.

    Attributes:
        past: Its words after "you have", if a formula can ask whether it has come.
        about: Its words for the counter or the condition whose id or tag is `{name}`.
    """

    words: str
    past: str = ""
    about: str = ""
    tags: bool = False
    other_party: bool = False
    cards: bool = False
    damage: bool = False


_AIMED = partial(Facts, tags=True, other_party=True)
_CHECK = partial(_AIMED, cards=True)
_HIT = partial(_CHECK, damage=True)

MOMENTS: dict[Moment, Facts] = {
    "check-start": _AIMED("before {whose} check"),
    "check-over": _CHECK("after {whose} check", "made a check"),
    "ability-used": _AIMED("after {who} use{s} an ability", "used an ability"),
    "attack-made": _CHECK("after {who} attack{s}", "attacked"),
    "attacked": _CHECK("after {who} {be} attacked", "been attacked"),
    "hit-dealt": _HIT("after {whose} attack hits", "hit someone"),
    "hit-taken": _HIT("after {who} {be} hit", "been hit"),
    "miss-dealt": _CHECK("after {whose} attack misses", "missed someone"),
    "miss-taken": _CHECK("after an attack misses {whom}", "been missed"),
    "harm-dealt": _HIT("after {who} damage{s} someone", "damaged someone"),
    "hurt": _HIT("after {who} take{s} damage", "taken damage"),
    "down": _HIT("when {who} {be} incapacitated", "been incapacitated"),
    "felled": _HIT("when {who} incapacitate{s} someone", "incapacitated someone"),
    "death": Facts("when {who} die{s}"),
    "healed": _CHECK("after {who} regain{s} health", "regained health"),
    "healing-given": _CHECK("after {who} heal{s} someone", "healed someone"),
    "fortune-spent": Facts("after {who} spend{s} good fortune", "spent good fortune", tags=True),
    "counter-rose": Facts("when {the} counter rises", about="when {whose} {name} rises", tags=True),
    "counter-fell": Facts("when {the} counter falls", about="when {whose} {name} falls", tags=True),
    "condition-gained": _AIMED(
        "when {who} gain{s} a condition", "gained a condition", 'when {who} gain{s} "{name}"'
    ),
    "condition-given": _AIMED(
        "when {who} give{s} someone a condition",
        "given someone a condition",
        'when {who} give{s} someone "{name}"',
    ),
    "condition-ended": Facts("when {the} condition ends", about='when {whose} "{name}" ends', tags=True),
    "gained": Facts("when {who} gain{s} a trait or an item", about='when {who} gain{s} "{name}"', tags=True),
    "lost": Facts("when {who} lose{s} a trait or an item", about='when {who} lose{s} "{name}"', tags=True),
    "turn-start": Facts("at the start of {whose} turn"),
    "turn-end": Facts("at the end of {whose} turn"),
    "turn-down": Facts("when {whose} turn comes while {who} {be} incapacitated"),
    "round-start": Facts("at the start of each round"),
    "encounter-start": Facts("when an encounter starts"),
    "encounter-end": Facts("when an encounter ends"),
    "rest": Facts("when {who} rest{s}"),
    "new-scene": Facts("at each new scene"),
    "new-session": Facts("at each new game session"),
    "clock-filled": Facts("when a clock fills", tags=True),
    "before-harm-dealt": _HIT("when {who} {be} about to deal damage"),
    "before-hurt": _HIT("when {who} {be} about to take damage"),
    "before-down": _HIT("when damage is about to incapacitate {whom}"),
    "before-death": _AIMED("when {who} {be} about to be slain"),
    "before-healed": _CHECK("when {who} {be} about to regain health"),
    "before-condition": _AIMED(
        "when {who} {be} about to gain a condition", about='when {who} {be} about to gain "{name}"'
    ),
    "before-counter-rises": _AIMED(
        "when {the} counter is about to rise", about="when {whose} {name} is about to rise"
    ),
    "before-counter-falls": _AIMED(
        "when {the} counter is about to fall", about="when {whose} {name} is about to fall"
    ),
}

BEFORE: frozenset[Moment] = frozenset(moment for moment in MOMENTS if moment.startswith("before-"))
"""At these, something is about to happen, and a trigger can still change it."""
