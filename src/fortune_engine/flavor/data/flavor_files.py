"""Reading a whole flavor: from a file, from text, or from the `homebrew` of a scene."""

import json
import os
from collections.abc import Iterable
from functools import partial
from typing import Any

from fortune_engine.errors import BadValueError, FlavorError, LimitError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.drafts import Draft
from fortune_engine.flavor.data.reader import ValueReader, given_for
from fortune_engine.flavor.data.vocabulary import SCHEMA, TABLES, keys_of, names_a_file
from fortune_engine.flavor.data.writer import written
from fortune_engine.flavor.data_plugin import DataFlavor
from fortune_engine.flavor.discovery import load_rules
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.plugin import check_unreserved
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.limits import MAX_FILE_BYTES, MAX_VALUES, SAVE_ROOM, TOO_MANY_VALUES
from fortune_engine.mechanics.names import given_id
from fortune_engine.mechanics.validation import brief
from fortune_engine.reading.documents import check_depth, parse_typed, read_file
from fortune_engine.reading.mistakes import at
from fortune_engine.reading.typed_by_hand import (
    any_table,
    each,
    entries,
    spelling,
    words,
)

_START = 'A flavor starts with its name, before any table: name = "Pirates".'
_ONLY_SCENES_HAVE = ("title", "flavors", "characters", "surprised", "house_rules", HOMEBREW)


def load_flavor(path: str | os.PathLike[str]) -> object:
    """Read a flavor file, in TOML or JSON. The result is a plugin, for `load_rules(plugins=[...])`."""
    return flavor_at(path)


def flavor_at(path: str | os.PathLike[str]) -> DataFlavor:
    with at(str(path), FlavorError):
        data = read_file(path)
    return flavor_in(data, str(path))


def read_flavor(text: str | bytes, *, name: str = "The flavor") -> object:
    """As `load_flavor`, for text such as a GM uploaded. It opens no file. Errors call it `name`."""
    return flavor_in(text, name)


def flavor_in(text: str | bytes, origin: str, *, carried: bool = False) -> DataFlavor:
    """What a save has `carried` may be a game's homebrew, and larger than any file."""
    room = SAVE_ROOM if carried else 1
    with at(origin, FlavorError):
        document = any_table(parse_typed(text, room * MAX_FILE_BYTES))
    _check_is_no_scene(document, origin)
    with at(origin, FlavorError):
        _check_is_a_flavor(document)
        reader = ValueReader(room * MAX_VALUES)
        readers = reader.readers(Flavor) | {"requires": _requires, SCHEMA: words}
        draft = Draft(reader, document, _any_length if carried else entries)
        about, content = draft.read(readers, partial(_installed_bases, document))
        about.pop(SCHEMA, None)
        with at("id" if "id" in about else "name", FlavorError):
            about["id"] = given_id(about.get("id", about["name"]), "It")
            if not (carried and about["id"] == HOMEBREW):
                check_unreserved(about["id"])
        return plugin_of(Flavor(**about), content, origin, room)


def homebrew_in(tables: object, requires: Iterable[str], rules: Rulebook) -> DataFlavor | None:
    """A scene's own tables, as a flavor that builds on some of its rules."""
    with at(HOMEBREW, FlavorError):
        flavor = Flavor(HOMEBREW, "Homebrew", requires=tuple(requires))
        _, content = Draft(ValueReader(), any_table(tables), entries).read({}, lambda: (flavor, rules))
        return plugin_of(flavor, content, HOMEBREW) if content else None


def _requires(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each(_required)(value)))


def _required(value: object) -> str:
    if names_a_file(name := words(value)):
        raise BadValueError(f"Give the id of a flavor, not the file {brief(name)}. A scene lists the files.")
    return given_id(name, "A flavor's id")


def _check_is_no_scene(document: dict[str, Any], origin: str) -> None:
    keys = set(map(spelling, document))
    if "name" not in keys and keys & set(map(spelling, _ONLY_SCENES_HAVE)):
        raise FlavorError(
            f"{origin}: This is a scene, not a flavor. Open it with load_scene or `fortune play`. {_START}",
            code="wrong-kind",
        )


def _check_is_a_flavor(document: dict[str, Any]) -> None:
    keys = set(map(spelling, document))
    if "format" in keys and "name" not in keys:
        raise BadValueError("This is a save, not a flavor. Open it with fe.load or `fortune play`.")
    if not keys:
        raise BadValueError(f"It is empty. {_START}")
    if "name" not in keys and keys <= set(map(spelling, (*TABLES, *keys_of(Flavor)))):
        raise BadValueError(f"It has no name. {_START}")


def _any_length(value: object) -> list[object]:
    return value if isinstance(value, list) else entries(value)


def _installed_bases(document: dict[str, Any]) -> tuple[Flavor, Rulebook]:
    id = given_id(words(given_for("id", document) or given_for("name", document)), "It")
    check_unreserved(id)
    requires = _requires(given_for("requires", document) or [])
    return Flavor(id, id, requires=requires), load_rules(*requires)


def _canonical(document: dict[str, Any]) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _values_in(data: object) -> int:
    if isinstance(data, dict):
        return sum(1 + _values_in(held) for held in data.values())
    return sum(1 + _values_in(held) for held in data) if isinstance(data, list) else 0


def plugin_of(flavor: Flavor, content: tuple[Content, ...], origin: str, room: int = 1) -> DataFlavor:
    # A save spells out what was typed in short, and that too must be within the limits.
    document = written(flavor, content)
    check_depth(document)
    if (size := _values_in(document)) > room * MAX_VALUES:
        raise LimitError(TOO_MANY_VALUES)
    return DataFlavor(flavor, content, _canonical(document), size, origin)
