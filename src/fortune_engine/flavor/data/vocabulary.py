"""The tables, types and keys of a flavor file, as the classes themselves give them."""

import inspect
import re
import sys
from functools import cache
from types import NoneType
from typing import Any, NamedTuple

import attrs

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.hooks import CONTENT_HOOKS, Flavor
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.mechanics.annotations import entry_of, fields_of, options_of, parts_of

TYPE = "type"
# TOML has no null.
NONE = "none"
# JSON files name their schema by this key, for an editor.
SCHEMA = "$schema"

TABLES: dict[str, type[Content]] = {
    hook.removeprefix("fortune_"): kind for hook, kind in CONTENT_HOOKS.items()
}
TABLE_OF = {kind: name for name, kind in TABLES.items()}
FAMILIES: dict[type, str] = {Effect: "effect", Consequence: "consequence", Requirement: "requirement"}


class Key(NamedTuple):
    """A keyword of a class. `holds_ids` says that it names content."""

    annotation: Any
    default: object
    needed: bool
    holds_ids: bool

    @property
    def can_be_unset(self) -> bool:
        """Whether "none" differs from leaving the key out."""
        return NoneType in options_of(self.annotation) and self.default is not None


@cache
def keys_of(kind: type) -> dict[str, Key]:
    keys = {}
    for field in (each for each in fields_of(kind) if each.metadata.get("typed", True)):
        from_name = field.name == "id" and issubclass(kind, Content | Flavor)
        needed = field.default is attrs.NOTHING and not from_name
        annotation = field.metadata.get("typed_as", field.type)
        keys[field.name] = Key(annotation, field.default, needed, "names" in field.metadata)
    return keys


def type_word(kind: type) -> str:
    """A class's name in kebab case."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", kind.__name__).lower()


def family_of(kind: type) -> type | None:
    return next((base for base in FAMILIES if issubclass(kind, base)), None)


@cache
def stock(base: type) -> dict[str, type]:
    """The stock classes that can stand for a base, by their `type`. They are those that authors import."""
    exported = vars(sys.modules["fortune_engine.flavor"]).values()
    kinds = [kind for kind in exported if inspect.isclass(kind) and issubclass(kind, base)]
    found = {type_word(kind): kind for kind in kinds if kind not in FAMILIES and not inspect.isabstract(kind)}
    return dict(sorted(found.items()))


def pairs_in(annotation: Any) -> tuple[Any, ...]:
    """A list of pairs, such as counters and their numbers, is written as a table."""
    return parts_of(entry_of(annotation))


def names_a_file(name: str) -> bool:
    """Whether a path stands where a flavor's id could."""
    return "/" in name or "\\" in name or name.strip().lower().endswith((".toml", ".json"))
