"""The JSON Schema of a save, made from the same classes that are saved."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from types import NoneType
from typing import Any

import attrs

from fortune_engine.game.model.moves import Move
from fortune_engine.mechanics.annotations import (
    entry_of,
    fields_of,
    is_text_class,
    options_of,
    parts_of,
    words_of,
)
from fortune_engine.mechanics.docstrings import class_words, field_words
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.saved import SAVED, LongNumber, is_family, members
from fortune_engine.mechanics.validation import instance
from fortune_engine.storage.formats import DIGITS, DIGITS_PATTERN, FORMAT, KINDS, TAG, required, saved_options

Json = dict[str, object]

_TYPES = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}
_DEFS = "#/$defs/"


def json_schema(*kinds: str, ref_prefix: str = _DEFS) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of all that `dumps` writes. It gives the shape; `loads` checks more.

    Each class has a named and described entry in `$defs`, such as `Move`, `AttackMove` or `HurtEvent`.
    `MoveSave` and its like are whole documents, with their `format`. `HomebrewInput` and its like are
    the classes as a move holds them, where a key that has a default may be left out.

    Args:
        kinds: Only these, and what they hold: "game", "character", "move", "event", "view", "sheet",
            "catalogue", "rng", "luck", "fortune" or "draw". The default is all.
        ref_prefix: Where you will put the `$defs`. For OpenAPI it is "#/components/schemas/".
    """
    wanted = [one_of(kind, list(KINDS), "kind of save") for kind in kinds]
    schema = _Schema(instance(ref_prefix, str, "ref_prefix"))
    saves = [schema.save(kind) for kind in dict.fromkeys(wanted or KINDS)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Save",
        "description": f"What fortune-engine writes as JSON, in format {FORMAT}.",
        "oneOf": saves,
        "$defs": dict(sorted(schema.definitions.items())),
    }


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
    """`items` only repeats `prefixItems`, for generators that do not read that."""
    either = parts[0] if all(part == parts[0] for part in parts) else {"anyOf": parts}
    size = len(parts)
    return {"type": "array", "prefixItems": parts, "items": either, "minItems": size, "maxItems": size}


def _default(value: object) -> Json:
    """If an optional key has no `default`, generators of types make it nullable."""
    if value == ():
        return {"default": []}
    return {"default": value} if type(value) in _TYPES else {}


@attrs.define
class _Schema:
    ref_prefix: str
    definitions: dict[str, Json] = attrs.Factory(dict)

    def save(self, kind: str) -> Json:
        number: Json = {"type": "integer", "enum": [FORMAT]}
        return self._named(
            _capitalised(f"{kind}-save"),
            f"One {kind} with the number of its format, as `dumps` writes it.",
            lambda: _object({"format": number, kind: self._of(KINDS[kind])}),
        )

    def _named(self, name: str, description: str, build: Callable[[], Json]) -> Json:
        if name not in self.definitions:
            # It is entered before it is built, since a class may contain itself.
            self.definitions[name] = {"title": name, "description": description}
            self.definitions[name] |= build()
        return {"$ref": self.ref_prefix + name}

    def _class(self, name: str, kind: type, build: Callable[[], Json]) -> Json:
        return self._named(name, class_words(kind) or f'What a save calls "{SAVED[kind].tag}".', build)

    def _of(self, annotation: Any, by_hand: bool = False) -> Json:
        """`by_hand` is for what a move holds, where any key with a default may be left out."""
        if annotation in _TYPES or is_text_class(annotation):
            return {"type": _TYPES.get(annotation, "string")}
        if annotation == LongNumber:
            return {"anyOf": [{"type": "integer"}, self._digits()]}
        if words := words_of(annotation):
            return {"type": "string", "enum": list(words)}
        if entry := entry_of(annotation):
            return {"type": "array", "items": self._of(entry, by_hand)}
        if parts := parts_of(annotation):
            return _pair([self._of(part, by_hand) for part in parts])
        if options_of(annotation):
            return {"anyOf": [self._of(option, by_hand) for option in saved_options(annotation)]}
        if issubclass(annotation, Enum):
            return _word(next(iter(annotation)).value)
        name = _capitalised(SAVED[annotation].tag)
        if is_family(annotation):
            return self._class(name, annotation, partial(self._family, annotation))
        by_hand = by_hand and required(annotation, False) != required(annotation, True)
        return self._class(name + "Input" * by_hand, annotation, partial(self._record, annotation, by_hand))

    def _digits(self) -> Json:
        return self._named(
            "Digits",
            "A whole number that JavaScript would round.",
            lambda: _object({DIGITS: {"type": "string", "pattern": f"^{DIGITS_PATTERN}$"}}),
        )

    def _family(self, base: type) -> Json:
        variants = {
            tag: self._class(_variant_name(kind), kind, partial(self._record, kind, base is Move, tag))
            for tag, kind in members(base).items()
        }
        mapping = {tag: variant["$ref"] for tag, variant in variants.items()}
        return {"oneOf": list(variants.values()), "discriminator": {"propertyName": TAG, "mapping": mapping}}

    def _record(self, kind: type, by_hand: bool, tag: str | None = None) -> Json:
        properties: dict[str, Json] = {TAG: _word(tag)} if tag else {}
        needed, words = [*properties, *required(kind, not by_hand)], field_words(kind)
        for field in fields_of(kind):
            notes = {} if field.name in needed else _default(field.default)
            notes |= {"description": words[field.name]} if field.name in words else {}
            properties[field.name] = _annotated(self._of(field.type, by_hand), notes)
        return _object(properties, needed)


def _annotated(schema: Json, notes: Json) -> Json:
    """A generator would make a second type, such as `Ref1`, of a `$ref` that has other keys beside it."""
    return {"allOf": [schema], **notes} if notes and "$ref" in schema else schema | notes
