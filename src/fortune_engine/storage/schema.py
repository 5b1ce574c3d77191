"""The JSON Schema of a save, made from the same classes that are saved."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from fortune_engine.game.character import GM, GameMaster
from fortune_engine.game.pending import Pending
from fortune_engine.storage.shapes import FAMILIES, FORMAT, KINDS, TAG, required, tag_of

Json = dict[str, object]

_SCALARS: dict[object, Json] = {
    int: {"type": "integer"},
    str: {"type": "string"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    GameMaster: {"const": GM.value},
}


def json_schema() -> dict[str, object]:
    """The JSON Schema (draft 2020-12) of all that `dumps` writes. It gives the shape; `loads` checks more."""
    definitions: dict[str, Json] = {}
    kinds = [
        _object({"format": {"const": FORMAT}, kind: _of(shape, definitions)}) for kind, shape in KINDS.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"fortune-engine save, format {FORMAT}",
        "oneOf": kinds,
        "$defs": dict(sorted(definitions.items())),
    }


def _object(properties: dict[str, Json], needed: list[str] | None = None) -> Json:
    needed = list(properties) if needed is None else needed
    return {"type": "object", "properties": properties, "required": needed, "additionalProperties": False}


def _fields(kind: type, definitions: dict[str, Json], tag: str | None = None) -> Json:
    tagged: dict[str, Json] = {TAG: {"const": tag}} if tag else {}
    properties = {field.name: _of(field.type, definitions) for field in attrs.fields(kind)}
    return _object(tagged | properties, [*tagged, *required(kind)])


def _of(kind: Any, definitions: dict[str, Json]) -> Json:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _SCALARS:
        return dict(_SCALARS[kind])
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple and ... in arguments:
        return {"type": "array", "items": _of(arguments[0], definitions)}
    if origin is tuple:
        pair = [_of(argument, definitions) for argument in arguments]
        return {"type": "array", "prefixItems": pair, "minItems": len(pair), "items": False}
    if origin in (Union, UnionType) and kind != Pending:
        members = (Pending, NoneType) if kind == Pending | None else arguments
        return {"anyOf": [_of(member, definitions) for member in members]}
    name = "pending" if kind == Pending else tag_of(kind).removeprefix("saved-")
    if name not in definitions:
        definitions[name] = {}  # Holds the place, since a class may contain itself.
        if kind in FAMILIES:
            definitions[name] = {
                "oneOf": [_fields(member, definitions, tag) for tag, member in FAMILIES[kind].items()]
            }
        else:
            definitions[name] = _fields(kind, definitions)
    return {"$ref": f"#/$defs/{name}"}
