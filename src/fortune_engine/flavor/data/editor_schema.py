"""The JSON Schema of a flavor file, with the classes' own docstrings as its descriptions."""

from types import NoneType
from typing import Any

import attrs

from fortune_engine.flavor.choices import May
from fortune_engine.flavor.data.vocabulary import (
    FAMILIES,
    NONE,
    SCHEMA,
    TABLES,
    TYPE,
    Key,
    family_of,
    keys_of,
    pairs_in,
    stock,
    type_word,
)
from fortune_engine.flavor.formulas import Formula, Number, Whether, Which, Who
from fortune_engine.flavor.formulas.facts import CHOSEN, OF_THE_TABLE, SAME_AS, SELECTORS
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.mechanics.annotations import entry_of, is_text_class, options_of, words_of
from fortune_engine.mechanics.docstrings import class_words, field_words
from fortune_engine.mechanics.limits import MAX_FORMULA, MAX_LIST

Json = dict[str, object]

_TYPES = {int: "integer", str: "string", bool: "boolean"}
_FORMULAS: dict[type, str] = {
    Number: "min(2 * greens, self.smart + 1)",
    Whether: "count(foes) > count(allies) + 1",
    Which: "best('tough', 'quick')",
    Who: "least(allies - target, each.health)",
}


def flavor_schema() -> dict[str, object]:
    """The JSON Schema of a flavor file, for editors. It holds the usual spellings; the reader takes more."""
    schema = _Schema()
    tables = {
        name: {"description": class_words(kind), **schema.one_or_more(kind)} for name, kind in TABLES.items()
    }
    top = schema.record(
        Flavor, {SCHEMA: {"type": "string", "description": "Where this schema is."}, **tables}
    )
    return {
        # The draft that editors of TOML and JSON all know.
        "$schema": "http://json-schema.org/draft-07/schema#",
        **top,
        "title": "fortune-engine flavor",
        "description": "A flavor of Changing Fortunes, as a TOML or JSON file.",
        "definitions": dict(sorted(schema.definitions.items())),
    }


def _in_general(kind: type, key: Key) -> str:
    """For a key that has no words of its own."""
    return ("An id or a name. " if key.holds_ids else "") + class_words(kind)


def _formula(kind: type[Formula]) -> Json:
    """An editor can offer the names that stand alone, and mark any other single word."""
    facts = [
        name
        for name, fact in OF_THE_TABLE.items()
        if fact.sort == kind.sort and not (fact.names or fact.word)
    ]
    names = [*SELECTORS, *SAME_AS] if kind is Who else [CHOSEN] if kind is Which else facts
    return {
        "description": f"A formula, such as {_FORMULAS[kind]}.",
        "type": "string",
        "maxLength": MAX_FORMULA,
        "anyOf": [{"enum": names}, {"pattern": "^-|[^A-Za-z_-]"}],
    }


def _json_type(annotation: Any) -> str:
    if is_text_class(annotation) or words_of(annotation):
        return "string"
    return _TYPES.get(annotation, "array" if entry_of(annotation) and not pairs_in(annotation) else "object")


def _by_type(shapes: dict[str, Json], otherwise: Json) -> Json:
    """A value is checked against the one shape of its JSON type. With `anyOf`, each shape would complain."""
    for name, shape in shapes.items():
        otherwise = {"if": {"type": name}, "then": shape, "else": otherwise}
    return otherwise


def _ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


@attrs.define
class _Schema:
    definitions: dict[str, Json] = attrs.Factory(dict)

    def of(self, annotation: Any) -> Json:
        if annotation in _FORMULAS:
            self.definitions[annotation.__name__] = _formula(annotation)
            return _ref(annotation.__name__)
        if annotation in _TYPES or is_text_class(annotation):
            return {"type": _TYPES.get(annotation, "string")}
        if words := words_of(annotation):
            return {"enum": list(words)}
        if pair := pairs_in(annotation):
            return {"type": "object", "additionalProperties": self.of(pair[1])}
        if entry := entry_of(annotation):
            return self.one_or_more(entry)
        if options := options_of(annotation):
            return self._either([option for option in options if option is not NoneType])
        return self._class(annotation)

    def _either(self, options: list[Any]) -> Json:
        by_type: dict[str, list[Json]] = {}
        for option in options:
            by_type.setdefault(_json_type(option), []).append(self.of(option))
        shapes: dict[str, Json] = {
            name: some[0] if len(some) == 1 else {"anyOf": some} for name, some in by_type.items()
        }
        first = shapes.pop(next(iter(shapes)))
        return _by_type(shapes, first)

    def one_or_more(self, entry: Any) -> Json:
        one = self.of(entry)
        return _by_type({"array": {"items": one, "maxItems": MAX_LIST}}, one)

    def _class(self, kind: type) -> Json:
        if kind.__name__ not in self.definitions:
            self.definitions[kind.__name__] = {}  # Holds the place, since a class may contain itself.
            is_base = family_of(kind) and kind not in stock(kind).values()
            self.definitions[kind.__name__] = self._family(kind) if is_base else self.record(kind, {})
        return _ref(kind.__name__)

    def _family(self, base: type) -> Json:
        kinds = stock(base)
        bare = [word for word, kind in kinds.items() if not any(key.needed for key in keys_of(kind).values())]
        formulas = [self.of(Whether)] if base is Requirement else []
        typed = [
            {"if": {"properties": {TYPE: {"const": word}}, "required": [TYPE]}, "then": self.of(kind)}
            for word, kind in kinds.items()
        ]
        table: Json = {"properties": {TYPE: {"enum": list(kinds)}}, "required": [TYPE], "allOf": typed}
        return {
            "title": base.__name__,
            "description": f"One {FAMILIES[family_of(base) or base]}. If it needs no keys, its type will do.",
            **_by_type(
                {"object": table}, {"anyOf": [{"enum": bare}, *formulas]} if formulas else {"enum": bare}
            ),
        }

    def record(self, kind: type, more: dict[str, Json]) -> Json:
        keys, described = keys_of(kind), field_words(kind)
        if "id" in keys:
            described["id"] = "Lower case with hyphens. The default is made from the name. Saves hold it."
        tagged = (
            {TYPE: {"const": type_word(kind), "description": class_words(kind)}} if family_of(kind) else {}
        )
        properties = {
            name: self._key(key, described.get(name) or _in_general(kind, key)) for name, key in keys.items()
        }
        return {
            "title": kind.__name__,
            "description": class_words(kind),
            "type": "object",
            "properties": {**tagged, **properties, **more},
            # Among the options of a OneOf, a May needs no type.
            "required": [
                *(() if kind is May else tagged),
                *(name for name, key in keys.items() if key.needed),
            ],
            "additionalProperties": False,
        }

    def _key(self, key: Key, description: str) -> Json:
        shape = self.of(key.annotation)
        default = {"default": key.default} if isinstance(key.default, int | str) and key.default != "" else {}
        if key.can_be_unset:
            shape = {"if": {"enum": [NONE, None]}, "then": {"enum": [NONE, None]}, "else": shape}
            description += f' In a file, that is "{NONE}".'
        # This draft ignores whatever stands beside a reference.
        return {"description": description, **({"allOf": [shape]} if "$ref" in shape else shape), **default}
