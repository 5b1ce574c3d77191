"""Reading a whole flavor: from a file, from text, or from the `homebrew` of a scene."""

import hashlib
import json
import os
from collections.abc import Iterable
from functools import partial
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
from fortune_engine.mechanics.limits import MAX_VALUES, TOO_MANY_VALUES
from fortune_engine.mechanics.names import given_id
from fortune_engine.mechanics.validation import brief
from fortune_engine.reading.documents import at, check_depth, parse_typed, read_file
from fortune_engine.reading.typed_by_hand import any_table, each, entries, spelling, table, words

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


def flavor_in(text: str | bytes, origin: str) -> DataFlavor:
    with at(origin, FlavorError):
        document = any_table(parse_typed(text))
        _check_is_a_flavor(document)
        reader = ValueReader()
        readers = reader.readers(Flavor) | {"requires": _requires, SCHEMA: words}
        top = table(document, readers | dict.fromkeys(TABLES, entries), needs=("name",))
        content = _content(reader, top)
        about = {key: top[key] for key in keys_of(Flavor) if key in top}
        with at("id" if "id" in about else "name", FlavorError):
            about["id"] = given_id(about.get("id", about["name"]), "It")
            check_unreserved(about["id"])
        return _plugin(Flavor(**about), content, origin)


def homebrew_in(tables: object, requires: Iterable[str]) -> DataFlavor | None:
    """A scene's own tables. The id comes of what they say, so that two scenes' homebrew can share a game."""
    with at(HOMEBREW, FlavorError):
        content = _content(ValueReader(), table(tables, dict.fromkeys(TABLES, entries)))
        named = partial(Flavor, name="Homebrew", requires=tuple(requires))
        mark = hashlib.sha256(_canonical(written(named(HOMEBREW), content)).encode()).hexdigest()
        return _plugin(named(f"{HOMEBREW}-{mark[:10]}"), content, HOMEBREW) if content else None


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


def _content(reader: ValueReader, top: dict[str, Any]) -> tuple[Content, ...]:
    content: list[Content] = []
    seen: set[tuple[str, str]] = set()
    for name, kind in TABLES.items():
        for place, given in enumerate(top.get(name, ()), 1):
            with at(label(name, place, given_for("name", given)), FlavorError):
                _check_is_an_entry(name, given)
                content.append(reader.entry(kind, given))
                check_entry(content[-1], seen)
    return tuple(content)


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


def _plugin(flavor: Flavor, content: tuple[Content, ...], origin: str) -> DataFlavor:
    # A save spells out what was typed in short, and that too must be within the limits.
    document = written(flavor, content)
    check_depth(document)
    if (size := _values_in(document)) > MAX_VALUES:
        raise LimitError(TOO_MANY_VALUES)
    return DataFlavor(flavor, content, _canonical(document), size, origin)
