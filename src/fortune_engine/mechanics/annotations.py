"""Questions about a field's annotation, for the code that checks, reads and describes fields."""

from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from fortune_engine.mechanics.saved import SAVED, WrittenAsText


def fields_of(kind: Any) -> list["attrs.Attribute[Any]"]:
    """The fields that a class is made from. It works out any others itself."""
    return [field for field in attrs.fields(kind) if field.init]


def in_full(record: Any) -> str:
    """The usual `repr`, for a class that has a discreet one too."""
    names = (field.name for field in attrs.fields(type(record)) if field.repr)
    return f"{type(record).__name__}({', '.join(f'{name}={getattr(record, name)!r}' for name in names)})"


def options_of(annotation: Any) -> tuple[Any, ...]:
    """The alternatives of a union. Any other annotation has none."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()


def words_of(annotation: Any) -> tuple[Any, ...]:
    """The choices of a `Literal`."""
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def entry_of(annotation: Any) -> Any:
    """The `X` of `tuple[X, ...]`, or else `None`."""
    return get_args(annotation)[0] if get_args(annotation)[1:] == (...,) else None


def parts_of(annotation: Any) -> tuple[Any, ...]:
    """The `X` and `Y` of `tuple[X, Y]`."""
    return get_args(annotation) if get_origin(annotation) is tuple and not entry_of(annotation) else ()


def class_of(annotation: Any) -> type:
    """The class of the values that fit an annotation, which is not a union."""
    if words := words_of(annotation):
        return type(words[0])
    origin = get_origin(annotation)
    kind: type = get_args(annotation)[0] if origin is Annotated else origin or annotation
    return kind


def is_text_class(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, WrittenAsText)


def is_record(annotation: Any) -> bool:
    """Whether it is a class that is written as a table of its fields."""
    return isinstance(annotation, type) and not is_text_class(annotation) and _has_fields(annotation)


def _has_fields(kind: type) -> bool:
    """The base of a family may leave all the fields to its subclasses."""
    return attrs.has(kind) or kind in SAVED
