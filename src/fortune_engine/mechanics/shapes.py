"""What a field may hold, read from its annotation.

This is the only place that looks inside annotations. Checking a move or a sheet, reading and writing a save,
and the save's schema all work from these shapes.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from fortune_engine.mechanics.saved import SAVED

FieldCheck = Callable[[Any, str], object]
"""Takes a value and the words for it, and raises if the value will not do."""


@attrs.frozen
class Scalar:
    """A whole number, text, true or false, or `None`."""

    kind: type


@attrs.frozen
class Digits:
    """A whole number of any length. JavaScript would round a long one, so that is saved as its digits."""


LongNumber = Annotated[int, Digits()]


@attrs.frozen
class Words:
    """One of a few fixed words."""

    choices: tuple[str, ...]


@attrs.frozen
class Constant:
    """The only member of an enum, such as `GM`."""

    member: Enum


@attrs.frozen
class ListOf:
    entry: "Shape"


@attrs.frozen
class Pair:
    parts: tuple["Shape", ...]


@attrs.frozen
class Either:
    options: tuple["Shape", ...]


@attrs.frozen
class Record:
    """An attrs class."""

    kind: type


@attrs.frozen
class Family:
    """Any saved subclass of a base."""

    kind: type


Shape = Scalar | Digits | Words | Constant | ListOf | Pair | Either | Record | Family

NOTHING = Scalar(NoneType)


class Field(NamedTuple):
    name: str
    shape: Shape
    default: object
    check: FieldCheck | None


def checked_by(check: FieldCheck) -> dict[str, object]:
    """Metadata for a field whose value needs a check of its own, in place of its shape's."""
    return {"check": check}


@cache
def fields_of(kind: type) -> tuple[Field, ...]:
    return tuple(
        Field(
            f.name,
            shape_of(f.type),
            f.default,
            f.metadata.get("check"),
        )
        for f in attrs.fields(kind)
    )


def shape_of(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation == LongNumber:
        return Digits()
    if origin is Literal:
        return Words(arguments)
    if origin is tuple:
        return ListOf(shape_of(arguments[0])) if ... in arguments else Pair(tuple(map(shape_of, arguments)))
    if origin in (Union, UnionType):
        return _either(tuple(map(shape_of, arguments)))
    if annotation in (int, str, bool, NoneType):
        return Scalar(annotation)
    if issubclass(annotation, Enum):
        return Constant(*annotation)
    return Family(annotation) if annotation in SAVED and SAVED[annotation].family else Record(annotation)


def _either(options: tuple[Shape, ...]) -> Shape:
    """Several classes can be told apart only by their tags, so they stand as the family of their base."""
    records = [option.kind for option in options if isinstance(option, Record)]
    if len(records) < 2:
        return Either(options)
    others = [option for option in options if not isinstance(option, Record)]
    return Either((shape_of(records[0].__bases__[0]), *others))


def type_of(shape: Shape) -> type:
    """The class of the values that have this shape."""
    if isinstance(shape, Scalar | Record | Family):
        return shape.kind
    if isinstance(shape, Digits):
        return int
    if isinstance(shape, Constant):
        return type(shape.member)
    return str if isinstance(shape, Words) else tuple
