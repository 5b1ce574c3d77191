"""The JSON Schema of a save, made from the same classes that are saved."""

from collections.abc import Callable
from functools import partial
from types import NoneType
from typing import Any, assert_never

import attrs

from fortune_engine.mechanics.docstrings import class_words, field_words
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.saved import SAVED, members
from fortune_engine.mechanics.shapes import (
    Constant,
    Digits,
    Either,
    Family,
    Field,
    ListOf,
    Pair,
    Record,
    Scalar,
    Shape,
    Words,
    fields_of,
    shape_of,
)
from fortune_engine.mechanics.validation import instance
from fortune_engine.storage.formats import DIGITS, DIGITS_PATTERN, FORMAT, KINDS, TAG, required

Json = dict[str, object]

_TYPES = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}
_DEFS = "#/$defs/"


def json_schema(*kinds: str, ref_prefix: str = _DEFS) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of all that `dumps` writes. It gives the shape; `loads` checks more.

    Each class has a named and described entry in `$defs`, such as `Move`, `AttackMove` or `HurtEvent`.
    `MoveSave` and its like are whole documents, with their `format`.

    Args:
        kinds: Only these, and what they hold: "game", "character", "move", "event", "view", "sheet" or
            "catalogue". The default is all.
        ref_prefix: Where you will put the `$defs`. For OpenAPI it is "#/components/schemas/".
    """
    wanted = [one_of(kind, list(KINDS), "kind of save") for kind in kinds]
    schema = _Schema(instance(ref_prefix, str, "ref_prefix"), _written_by_hand())
    saves = [schema.save(kind) for kind in dict.fromkeys(wanted or KINDS)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Save",
        "description": f"What fortune-engine writes as JSON, in format {FORMAT}.",
        "oneOf": saves,
        "$defs": dict(sorted(schema.definitions.items())),
    }


def _written_by_hand() -> frozenset[str]:
    """The names of all that a move can hold. Only in these may a key be left out."""
    moves = _Schema(_DEFS, frozenset())
    moves.save("move")
    return frozenset(moves.definitions)


def _capitalised(tag: str) -> str:
    return "".join(word.capitalize() for word in tag.split("-"))


def _variant_name(kind: type) -> str:
    """Such as `AttackMove`. Names come from tags, so renaming a class renames no generated type."""
    family = next(SAVED[base].tag for base in reversed(kind.__mro__) if base in SAVED and SAVED[base].family)
    tag = SAVED[kind].tag
    return _capitalised(f"{'plain' if tag == family else tag}-{family}")


def _object(properties: dict[str, Json], needed: list[str] | None = None) -> Json:
    needed = list(properties) if needed is None else needed
    return {"type": "object", "properties": properties, "required": needed, "additionalProperties": False}


def _word(word: str) -> Json:
    return {"type": "string", "const": word}


def _pair(parts: list[Json]) -> Json:
    """`items` allows nothing more. It is for generators that do not read `prefixItems`."""
    either = parts[0] if all(part == parts[0] for part in parts) else {"anyOf": parts}
    size = len(parts)
    return {"type": "array", "prefixItems": parts, "items": either, "minItems": size, "maxItems": size}


def _default(field: Field) -> Json:
    """Without it, a generator takes a key that may be left out for one that may be null."""
    if field.default == ():
        return {"default": []}
    return {"default": field.default} if type(field.default) in _TYPES else {}


@attrs.define
class _Schema:
    ref_prefix: str
    by_hand: frozenset[str]
    definitions: dict[str, Json] = attrs.Factory(dict)

    def save(self, kind: str) -> Json:
        number: Json = {"type": "integer", "enum": [FORMAT]}
        return self._named(
            _capitalised(f"{kind}-save"),
            f"One {kind} with the number of its format, as `dumps` writes it.",
            lambda: _object({"format": number, kind: self._of(shape_of(KINDS[kind]))}),
        )

    def _named(self, name: str, description: str, build: Callable[[], Json]) -> Json:
        if name not in self.definitions:
            # It is entered before it is built, since a class may contain itself.
            self.definitions[name] = {"title": name, "description": description}
            self.definitions[name] |= build()
        return {"$ref": self.ref_prefix + name}

    def _class(self, name: str, kind: type, build: Callable[[], Json]) -> Json:
        return self._named(name, class_words(kind) or f'What a save calls "{SAVED[kind].tag}".', build)

    def _of(self, shape: Shape) -> Json:
        match shape:
            case Scalar(kind):
                return {"type": _TYPES[kind]}
            case Digits():
                whole: Json = {"type": "integer"}
                return {"anyOf": [whole, self._digits()]}
            case Words(choices):
                return {"type": "string", "enum": list(choices)}
            case Constant(member):
                return _word(member.value)
            case ListOf(entry):
                return {"type": "array", "items": self._of(entry)}
            case Pair(parts):
                return _pair([self._of(part) for part in parts])
            case Either(options):
                return {"anyOf": [self._of(option) for option in options]}
            case Record(kind):
                return self._class(_capitalised(SAVED[kind].tag), kind, partial(self._record, kind))
            case Family(kind):
                return self._class(_capitalised(SAVED[kind].tag), kind, partial(self._family, kind))
            case _:
                assert_never(shape)

    def _digits(self) -> Json:
        return self._named(
            "Digits",
            "A whole number that JavaScript would round.",
            lambda: _object({DIGITS: {"type": "string", "pattern": f"^{DIGITS_PATTERN}$"}}),
        )

    def _family(self, base: type) -> Json:
        variants = {
            tag: self._class(_variant_name(kind), kind, partial(self._record, kind, tag))
            for tag, kind in members(base).items()
        }
        mapping = {tag: variant["$ref"] for tag, variant in variants.items()}
        return {"oneOf": list(variants.values()), "discriminator": {"propertyName": TAG, "mapping": mapping}}

    def _record(self, kind: type, tag: str | None = None) -> Json:
        properties: dict[str, Json] = {TAG: _word(tag)} if tag else {}
        name = _variant_name(kind) if tag else _capitalised(SAVED[kind].tag)
        needed, words = [*properties, *required(kind, name not in self.by_hand)], field_words(kind)
        for field in fields_of(kind):
            notes = {} if field.name in needed else _default(field)
            notes |= {"description": words[field.name]} if field.name in words else {}
            properties[field.name] = _annotated(self._of(field.shape), notes)
        return _object(properties, needed)


def _annotated(schema: Json, notes: Json) -> Json:
    """A generator would make a second type, such as `Ref1`, of a `$ref` that has other keys beside it."""
    return {"allOf": [schema], **notes} if notes and "$ref" in schema else schema | notes
