"""Fields that name other content, so that a dangling id is found before play."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeVar, get_args

import attrs

from fortune_engine.flavor.formulas import Formula
from fortune_engine.mechanics.validation import note, several

T = TypeVar("T")

Kind = Literal[
    "type", "edge", "hindrance", "gear", "healing", "condition", "counter", "npc", "clock", "genre"
]
"""A kind of content, as `Rulebook.find` takes it."""
KINDS: tuple[Kind, ...] = get_args(Kind)

Wanted = Kind | Literal["possession", "condition-or-tag"]
"""A possession is what `has()` can ask about. A tag stands for all the conditions that have it."""
POSSESSIONS: tuple[Kind, ...] = ("type", "npc", "edge", "hindrance", "gear", "condition")

APART = {"apart": True}
"""Metadata for a field of effects. Their steps are not among those of the step that holds them."""

PICKED_CONDITION = "<picked>"
"""Stands for the condition, or other content, that a `Pick` around it finds. No content can have this id."""


def kinds_wanted(wanted: Wanted) -> tuple[Kind, ...]:
    if wanted == "possession":
        return POSSESSIONS
    return ("condition",) if wanted == "condition-or-tag" else (wanted,)


def names(kind: Wanted) -> dict[str, Wanted]:
    """Metadata for a field that holds the id of content, several ids, or (id, number) pairs."""
    return {"names": kind}


def to_ids(value: str | Iterable[str]) -> tuple[str, ...]:
    given: tuple[object, ...] = several(value)
    return tuple(note(entry, "An id") for entry in given)


def _fields(value: object) -> "tuple[attrs.Attribute[object], ...]":
    return getattr(type(value), "__attrs_attrs__", ())


def parts(value: object, kind: type[T]) -> Iterator[T]:
    """Everything of one class within a value, at any depth."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, tuple | list):
        for entry in value:
            yield from parts(entry, kind)
    for field in _fields(value):
        if "apart" not in field.metadata or not hasattr(kind, "_nests"):
            yield from parts(getattr(value, field.name), kind)


def references(value: object) -> Iterator[tuple[Wanted, str]]:
    """Every id within a value, with the kind of content that it must name."""
    for part in parts(value, object):
        if isinstance(part, Formula):
            yield from part.ids()
        for field in _fields(part):
            for entry in several(getattr(part, field.name)) if "names" in field.metadata else ():
                name = entry[0] if isinstance(entry, tuple) else entry
                # What is invented on the spot names nothing.
                if not _fields(name) and name != PICKED_CONDITION:
                    yield field.metadata["names"], note(name, f"{type(part).__name__}'s {field.name}")
