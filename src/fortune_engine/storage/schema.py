"""The JSON Schema of a save, made from the same classes that are saved."""

from types import NoneType
from typing import assert_never

import attrs

from fortune_engine.mechanics.saved import SAVED, members
from fortune_engine.mechanics.shapes import (
    Constant,
    Digits,
    Either,
    Family,
    ListOf,
    Pair,
    Record,
    Scalar,
    Shape,
    Words,
    fields_of,
    shape_of,
)
from fortune_engine.storage.formats import DIGITS, DIGITS_PATTERN, FORMAT, KINDS, TAG, WRITTEN, required

Json = dict[str, object]

_TYPES = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}


def json_schema() -> dict[str, object]:
    """The JSON Schema (draft 2020-12) of all that `dumps` writes. It gives the shape; `loads` checks more."""
    return schema_of(FORMAT)


def schema_of(format: int) -> Json:
    """The schema of one of the `WRITTEN` formats, which takes in those before it."""
    schema, numbers = _Schema(format), [number for number in WRITTEN if number <= format]
    number: Json = {"enum": numbers} if len(numbers) > 1 else {"const": format}
    kinds = [
        _object({"format": number, kind: schema.of(shape_of(held))})
        for kind, held in KINDS.items()
        if SAVED[held].since <= format
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"fortune-engine save, format {format}",
        "oneOf": kinds,
        "$defs": dict(sorted(schema.definitions.items())),
    }


def _object(properties: dict[str, Json], needed: list[str] | None = None) -> Json:
    needed = list(properties) if needed is None else needed
    return {"type": "object", "properties": properties, "required": needed, "additionalProperties": False}


@attrs.define
class _Schema:
    format: int
    definitions: dict[str, Json] = attrs.Factory(dict)

    def of(self, shape: Shape) -> Json:
        match shape:
            case Scalar(kind):
                return {"type": _TYPES[kind]}
            case Digits():
                digits = _object({DIGITS: {"type": "string", "pattern": f"^{DIGITS_PATTERN}$"}})
                return {"anyOf": [{"type": "integer"}, digits]} if self.format > 1 else {"type": "integer"}
            case Words(choices):
                return {"enum": list(choices)}
            case Constant(member):
                return {"const": member.value}
            case ListOf(entry):
                return {"type": "array", "items": self.of(entry)}
            case Pair(parts):
                pair = [self.of(part) for part in parts]
                return {"type": "array", "prefixItems": pair, "minItems": len(pair), "items": False}
            case Either(options):
                return {"anyOf": [self.of(option) for option in options]}
            case Record(kind) | Family(kind):
                name = SAVED[kind].tag
                if name not in self.definitions:
                    self.definitions[name] = {}  # Holds the place, since a class may contain itself.
                    self.definitions[name] = self._family(kind) if SAVED[kind].family else self._record(kind)
                return {"$ref": f"#/$defs/{name}"}
            case _:
                assert_never(shape)

    def _family(self, base: type) -> Json:
        known = {tag: kind for tag, kind in members(base).items() if SAVED[kind].since <= self.format}
        return {"oneOf": [self._record(kind, tag) for tag, kind in known.items()]}

    def _record(self, kind: type, tag: str | None = None) -> Json:
        tagged: dict[str, Json] = {TAG: {"const": tag}} if tag else {}
        properties = {
            f.name: self.of(f.shape_in(self.format)) for f in fields_of(kind) if f.since <= self.format
        }
        return _object(tagged | properties, [*tagged, *required(kind)])
