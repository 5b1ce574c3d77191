"""The formats of a save: what it holds, and the step from each format to the next."""

from collections.abc import Callable
from typing import Any

import attrs

from fortune_engine.events import Event
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.moves import Move
from fortune_engine.game.model.pending import Result
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.catalogues import Catalogue
from fortune_engine.game.play.sheets import Sheet
from fortune_engine.game.play.view import View
from fortune_engine.game.stack.table import Frame
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.saved import added_in, saved_as
from fortune_engine.mechanics.shapes import fields_of

Document = dict[str, Any]
"""A whole save as plain data: its format, and one of the `KINDS`."""

TAG = "type"
# Far above any number in a legal game, and within what a database column holds.
BIGGEST = 2**63 - 1
# The largest whole number that JavaScript reads as it is. From format 2, a longer seed is saved as `DIGITS`.
EXACT = 2**53 - 1
DIGITS, DIGITS_PATTERN = "digits", "-?[0-9]{1,4300}"


@saved_as("flavor")
@attrs.frozen
class SavedFlavor:
    """A flavor that a game uses.

    Attributes:
        data: The whole of a data flavor that was not installed, as the JSON text of a flavor file.
    """

    id: str
    version: str
    data: str = attrs.field(default="", metadata=added_in(2))


@saved_as("rng")
@attrs.frozen
class SavedRng:
    """The generator: its secret key, and how many numbers it has given."""

    key: str
    counter: int


@saved_as("game")
@attrs.frozen
class SavedGame:
    """A whole game, with its generator and its secrets."""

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
    clocks: tuple[TableClock, ...] = attrs.field(default=(), metadata=added_in(2))


KINDS: dict[str, type] = {
    "game": SavedGame,
    "character": Character,
    "move": Move,
    "event": Event,
    "view": View,
    "sheet": Sheet,
    "catalogue": Catalogue,
}


def _from_1_to_2(save: Document) -> Document:
    """Format 2 only adds: classes that format 1 never holds, and fields whose defaults suit older saves."""
    return save


# The step out of each format, oldest first.
STEPS: tuple[Callable[[Document], Document], ...] = (_from_1_to_2,)
FORMAT = len(STEPS) + 1
# A value is written in the oldest of these that can hold it, so that older releases read what they can.
# A step that changes the data makes the formats before it unfit for this.
WRITTEN = (1, 2)


def upgraded(save: Document) -> Document:
    for step in STEPS[save["format"] - 1 :]:
        save = step(save)
    return save


def required(kind: type) -> list[str]:
    """The keys that must be there. A move, which a tool may write by hand, can leave out any default."""
    by_hand = issubclass(kind, Move)
    return [f.name for f in fields_of(kind) if f.default is attrs.NOTHING or not (by_hand or f.since > 1)]
