"""Reading a whole flavor: from a file, from text, or from the `homebrew` of a scene."""

import json
import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Any

from fortune_engine.errors import BadValueError, FlavorError, LimitError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.reader import ValueReader, given_for, label
from fortune_engine.flavor.data.vocabulary import SCHEMA, TABLES, keys_of
from fortune_engine.flavor.data.writer import written
from fortune_engine.flavor.data_plugin import DataFlavor
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.plugin import check_entry, check_unreserved
from fortune_engine.mechanics.limits import MAX_FILE_BYTES, MAX_VALUES, SAVE_ROOM, TOO_MANY_VALUES
from fortune_engine.mechanics.names import given_id
from fortune_engine.mechanics.validation import brief
from fortune_engine.reading.documents import check_depth, parse_typed, read_file
from fortune_engine.reading.mistakes import at, read_all
from fortune_engine.reading.typed_by_hand import (
    Reader,
    any_table,
    each,
    entries,
    is_blank,
    spelling,
    table,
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
        _check_is_a_flavor(document)
        reader = ValueReader(room * MAX_VALUES)
        readers = reader.readers(Flavor) | {"requires": _requires, SCHEMA: words}
        about, content = _read(reader, document, readers, _any_length if carried else entries)
        about.pop(SCHEMA, None)
        with at("id" if "id" in about else "name", FlavorError):
            about["id"] = given_id(about.get("id", about["name"]), "It")
            if not (carried and about["id"] == HOMEBREW):
                check_unreserved(about["id"])
        return plugin_of(Flavor(**about), content, origin, room)


def homebrew_in(tables: object, requires: Iterable[str]) -> DataFlavor | None:
    """A scene's own tables, as a flavor."""
    with at(HOMEBREW, FlavorError):
        _, content = _read(ValueReader(), any_table(tables), {}, entries)
        flavor = Flavor(HOMEBREW, "Homebrew", requires=tuple(requires))
        return plugin_of(flavor, content, HOMEBREW) if content else None


def names_a_file(name: str) -> bool:
    """Whether a path stands where a flavor's id could."""
    return "/" in name or "\\" in name or name.strip().lower().endswith((".toml", ".json"))


def _requires(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each(_required)(value)))


def _required(value: object) -> str:
    if names_a_file(name := words(value)):
        raise BadValueError(f"Give the id of a flavor, not the file {brief(name)}. A scene lists the files.")
    return given_id(name, "A flavor's id")


def _check_is_a_flavor(document: dict[str, Any]) -> None:
    keys = set(map(spelling, document))
    if "format" in keys and "name" not in keys:
        raise BadValueError("This is a save, not a flavor. Open it with fe.load or `fortune play`.")
    if not keys:
        raise BadValueError(f"It is empty. {_START}")
    if "name" not in keys and keys & set(map(spelling, _ONLY_SCENES_HAVE)):
        raise BadValueError(
            f"This is a scene, not a flavor. Open it with load_scene or `fortune play`. {_START}"
        )
    if "name" not in keys and keys <= set(map(spelling, (*TABLES, *keys_of(Flavor)))):
        raise BadValueError(f"It has no name. {_START}")


def _any_length(value: object) -> list[object]:
    return value if isinstance(value, list) else entries(value)


def _read(
    reader: ValueReader, document: dict[str, Any], readers: dict[str, Reader], as_list: Reader
) -> tuple[dict[str, Any], tuple[Content, ...]]:
    """The keys that `readers` names, and the entries of all the tables."""
    seen: set[tuple[str, str]] = set()

    def entry(name: str, place: int, given: object) -> Content:
        with at(label(name, place, given_for("name", given)), FlavorError):
            _check_is_an_entry(name, given)
            check_entry(made := reader.entry(TABLES[name], given), seen)
            return made

    def entries_of(name: str) -> list[Content]:
        given = given_for(spelling(name), document)
        with at(name, FlavorError):
            rows = [] if is_blank(given) else as_list(given)
        return read_all(partial(entry, name, *row) for row in enumerate(rows, 1))

    left_for_later: dict[str, Reader] = dict.fromkeys(TABLES, bool)
    needs = ("name",) if "name" in readers else ()
    steps: list[Callable[[], Any]] = [partial(table, document, readers | left_for_later, needs=needs)]
    steps += [partial(entries_of, name) for name in TABLES]
    top, *tables = read_all(steps)
    return {key: top[key] for key in top if key in readers}, tuple(chain.from_iterable(tables))


def _check_is_an_entry(name: str, given: object) -> None:
    """TOML invites a header with the entry's id in it: `[gear.rum]`."""
    if not isinstance(given, dict) or (given and all(isinstance(held, dict) for held in given.values())):
        raise BadValueError(f'Start each entry with [[{name}]], and give it a name: name = "...".')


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
