"""Format 1: what can be saved, and the closed families within it."""

import re
from typing import get_args

import attrs

from fortune_engine.flavor.consequences import CONSEQUENCES, Consequence
from fortune_engine.game import (
    checks,
    combat,
    consequences,
    d100,
    damage,
    events,
    hands,
    healing,
    moves,
    triggers,
    turns,
    wounds,
)
from fortune_engine.game.character import Character
from fortune_engine.game.frames import Frame
from fortune_engine.game.pending import Pending, Result
from fortune_engine.game.referee import PLANS
from fortune_engine.game.state import Encounter
from fortune_engine.game.view import View
from fortune_engine.mechanics.house_rules import HouseRules

FORMAT = 1
TAG = "type"
# Far above any number in a legal game, and within what a database column holds.
BIGGEST = 2**63 - 1


@attrs.frozen
class SavedFlavor:
    id: str
    version: str


@attrs.frozen
class SavedRng:
    key: str
    counter: int


@attrs.frozen
class SavedGame:
    flavors: tuple[SavedFlavor, ...]
    house_rules: HouseRules
    characters: tuple[Character, ...]
    encounter: Encounter | None
    stack: tuple[Frame, ...]
    paid: tuple[tuple[str, str], ...]
    rng: SavedRng
    revision: int
    round: int
    manual: bool
    results: tuple[Result, ...]


def tag_of(kind: type) -> str:
    """`D100Test` is saved as "d100-test"."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower()


def _family(*kinds: type) -> dict[str, type]:
    return {tag_of(kind): kind for kind in kinds}


def _defined(module: object, base: type) -> list[type]:
    found = [kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base)]
    return [kind for kind in found if kind not in (base, events.CharacterEvent)]


# A tag in a file picks one of these classes, and nothing is ever imported by a name found there.
FAMILIES: dict[object, dict[str, type]] = {
    moves.Move: _family(*PLANS, *_defined(moves, moves.Answer)),
    events.Event: _family(*_defined(events, events.Event)),
    Pending: _family(*get_args(Pending)),
    Consequence: _family(*CONSEQUENCES),
    hands.Purpose: _family(
        hands.Purpose, combat.Strike, damage.Soaking, healing.Mending, consequences.Branching
    ),
    Frame: _family(
        *(turns.MoveOver, turns.TurnOver, turns.TurnBegun),
        *(checks.BringingIn, hands.Drawing, hands.CriticalRoll, hands.Hand, d100.Rolling, d100.Roll),
        *(combat.Striking, damage.Blow, wounds.Falling, wounds.Wounding, wounds.Dying, healing.Resting),
        *(triggers.Firing, triggers.Fired, triggers.Befalling),
    ),
}

KINDS: dict[str, type] = {
    "game": SavedGame,
    "character": Character,
    "move": moves.Move,
    "event": events.Event,
    "view": View,
}


def required(kind: type) -> list[str]:
    """The keys that must be there. Only a move, which a tool may write by hand, can leave out defaults."""
    fields = attrs.fields(kind)
    return [f.name for f in fields if f.default is attrs.NOTHING or not issubclass(kind, moves.Move)]
