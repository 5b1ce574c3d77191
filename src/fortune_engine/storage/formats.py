"""The formats of a save: what it holds, and the step from each format to the next."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.events import Event
from fortune_engine.flavor.saved_flavors import SavedFlavor
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.moves import Move
from fortune_engine.game.model.pending import Result
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.catalogues import Catalogue
from fortune_engine.game.play.log import LogEntry
from fortune_engine.game.play.sheets import Sheet
from fortune_engine.game.play.view import View
from fortune_engine.game.stack.table import USUAL_AREA, Frame
from fortune_engine.mechanics.annotations import fields_of, is_record, options_of
from fortune_engine.mechanics.draws import Draw
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import slug
from fortune_engine.mechanics.rng import KEY_BYTES, Rng, restore
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.sides import side_meant
from fortune_engine.storage.scene_homebrews import with_shared_ids

Document = dict[str, Any]
"""A whole save as plain data: its format, and one of the `KINDS`."""

TAG = "type"
# Far above any number in a legal game, and within what a database column holds.
BIGGEST = 2**63 - 1
# The largest whole number that JavaScript reads as it is. A longer seed is saved as `DIGITS`.
EXACT = 2**53 - 1
DIGITS, DIGITS_PATTERN = "digits", "-?[0-9]{1,4300}"


@saved_as("rng")
@attrs.frozen
class SavedRng:
    """The generator: its secret key, and how many numbers it has given."""

    key: str
    counter: int

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", self.key):
            raise BadValueError("The generator's key is damaged.")
        if self.counter < 0:
            raise BadValueError("The generator's counter cannot be negative.")

    @classmethod
    def of(cls, rng: Rng) -> "SavedRng":
        return cls(rng._key.hex(), rng._counter)

    def restored(self) -> Rng:
        return restore(bytes.fromhex(self.key), self.counter)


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
    clocks: tuple[TableClock, ...] = ()
    surprised: tuple[str, ...] = ()
    area_size: int = USUAL_AREA
    latest: LogEntry | None = None
    description: str = ""
    notes: str = ""
    vacated: tuple[str, ...] = ()
    mark: str = ""


KINDS: dict[str, type] = {
    "game": SavedGame,
    "character": Character,
    "move": Move,
    "event": Event,
    "entry": LogEntry,
    "view": View,
    "sheet": Sheet,
    "catalogue": Catalogue,
    "rng": SavedRng,
    "luck": Luck,
    "fortune": Fortune,
    "draw": Draw,
}


def _objects_in(data: object) -> list[dict[str, Any]]:
    """Every object at any depth, for a step to change in place. Nothing in them has been checked yet."""
    found, nodes = [], [data]
    for node in nodes:
        if isinstance(node, dict):
            found.append(node)
            nodes += node.values()
        elif isinstance(node, list):
            nodes += node
    return found


def _settle_seat(sheet: dict[str, Any], *, joined: bool) -> None:
    """Drop the key `lent`. A PC who was not lent, and whose id was edited by hand, gets their own seat."""
    lent, name = sheet.pop("lent", False), sheet.get("name")
    if not (joined or lent or sheet["npc"]) and isinstance(name, str) and sheet["controller"] == slug(name):
        sheet["controller"] = sheet.get("id")


def _mark_resized(game: dict[str, Any]) -> None:
    """A clock keeps its size, unless the flavor that the save carries shows that it is the flavor's own."""
    declared = set()
    # Whatever is damaged here is refused once the save is read.
    with suppress(TypeError, KeyError, ValueError, AttributeError, RecursionError):
        for flavor in (each for each in game["flavors"] if each.get("data")):
            clocks = json.loads(flavor["data"]).get("clocks", ())
            declared |= {(f"{flavor['id']}:{each['id']}", each.get("size", 6)) for each in clocks}
    with suppress(TypeError, KeyError):
        for clock in game["clocks"]:
            clock["resized"] = (clock["id"], clock["size"]) not in declared


def _from_1_to_2(save: Document) -> Document:
    """Format 2 only adds: classes that format 1 never holds, and fields whose defaults suit older saves."""
    return save


def _from_2_to_3(save: Document) -> Document:
    for part in _objects_in(save):
        if isinstance(side := part.get("side"), str):
            part["side"] = side_meant(side)
        if "flavors" in part and "clocks" in part:
            _mark_resized(part)
        if "controller" in part and "npc" in part:
            _settle_seat(part, joined="game" in save)
        elif part.get(TAG) in ("rest", "start-encounter"):
            # An empty list stood for the default, and now means nobody.
            part |= {key: None for key in ("who", "surprised") if part.get(key) == []}
    return with_shared_ids(save)


# The step out of each format, oldest first. A key that a format added needs none: it gets its default.
STEPS: tuple[Callable[[Document], Document], ...] = (_from_1_to_2, _from_2_to_3)
FORMAT = len(STEPS) + 1


def upgraded(save: Document) -> Document:
    for step in STEPS[save["format"] - 1 :]:
        save = step(save)
    return save


def has_every_key(kind: str, format: int) -> bool:
    """Whether a missing key is damage. An older save lacks the newer keys, and tools write moves by hand."""
    return format == FORMAT and kind != "move"


def required(kind: type, every_key: bool) -> list[str]:
    return [field.name for field in fields_of(kind) if every_key or field.default is attrs.NOTHING]


def saved_options(union: Any) -> tuple[Any, ...]:
    """A union's alternatives. Several classes are told apart by tag, so their base stands for them."""
    options = options_of(union)
    records = [option for option in options if is_record(option)]
    if len(records) < 2:
        return options
    return records[0].__bases__[0], *(option for option in options if option not in records)
