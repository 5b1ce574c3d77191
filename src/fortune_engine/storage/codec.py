"""cattrs, made strict: nothing is coerced, no key is dropped, and each union is closed."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from fortune_engine.errors import BadValueError, FortuneError
from fortune_engine.flavor.homebrew import Entry, Homebrew
from fortune_engine.game.character import GM, Seat
from fortune_engine.mechanics.limits import brief
from fortune_engine.mechanics.names import unknown
from fortune_engine.storage.shapes import BIGGEST, FAMILIES, TAG, required, tag_of

Hook = Callable[[Any, Any], Any]

_NOUNS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def is_optional(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)


def without_none(kind: Any) -> Any:
    first, *rest = (member for member in get_args(kind) if member is not NoneType)
    for member in rest:
        first |= member
    return first


def _made_from(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


def _exactly(value: Any, kind: type) -> Any:
    if kind is int and isinstance(value, int) and abs(value) > BIGGEST:
        raise BadValueError("the number is too large")
    if type(value) is not kind:
        raise BadValueError(f"it must be {_NOUNS[kind]}, not {brief(value)}")
    return value


def _literal(value: Any, kind: Any) -> Any:
    if _exactly(value, str) not in get_args(kind):
        raise unknown("value", value, get_args(kind))
    return value


def _plain_object(converter: cattrs.Converter, kind: type) -> Hook:
    structure: Hook = make_dict_structure_fn(kind, converter)
    known, needed = attrs.fields_dict(kind).keys(), set(required(kind))

    def hook(value: Any, _: Any) -> Any:
        if extra := _exactly(value, dict).keys() - known:
            raise unknown("key", min(extra), known)
        if lacking := needed - value.keys():
            raise BadValueError(f"the key {min(lacking)!r} is missing")
        return structure(value, kind)

    return hook


def _register_family(converter: cattrs.Converter, base: object, members: dict[str, type]) -> None:
    # Made on first use, since a member may hold others of its own family.
    reader = cache(lambda tag: _plain_object(converter, members[tag]))
    writer: Callable[[str], Any] = cache(lambda tag: make_dict_unstructure_fn(members[tag], converter))

    def structure(value: Any, _: Any) -> Any:
        fields = dict(_exactly(value, dict))
        tag = _exactly(fields.pop(TAG, ""), str)
        if tag not in members:
            raise unknown(TAG, tag, members)
        return reader(tag)(fields, None)

    def unstructure(value: object) -> dict[str, Any]:
        tag = tag_of(type(value))
        if members.get(tag) is not type(value):
            raise BadValueError(f"A {type(value).__name__} cannot be saved.")
        return {TAG: tag, **writer(tag)(value)}

    converter.register_structure_hook_func(lambda kind: kind == base, structure)
    converter.register_unstructure_hook_func(lambda kind: kind == base, unstructure)


def _sequence(converter: cattrs.Converter, kind: Any) -> Hook:
    structure = homogenous_tuple_structure_factory(kind, converter)
    return lambda value, _: structure(_exactly(value, list), kind)


def _pair(converter: cattrs.Converter, value: Any, kind: Any) -> tuple[Any, ...]:
    if len(_exactly(value, list)) != len(get_args(kind)):
        raise BadValueError(f"it must be a pair, not {brief(value)}")
    return tuple(map(converter.structure, value, get_args(kind)))


def _register_union(
    converter: cattrs.Converter, union: object, read: Callable[[Any], Any], write: Callable[[Any], Any]
) -> None:
    converter.register_structure_hook_func(lambda kind: kind == union, lambda value, _: read(value))
    converter.register_unstructure_hook_func(lambda kind: kind == union, write)


@cache
def _converter() -> cattrs.Converter:
    c = cattrs.Converter()
    for scalar in (int, str, bool):
        c.register_structure_hook(scalar, _exactly)
    c.register_structure_hook_func(_made_from(Literal), _literal)
    c.register_structure_hook_factory(attrs.has, lambda kind: _plain_object(c, kind))
    c.register_structure_hook_func(_made_from(tuple), lambda value, kind: _pair(c, value, kind))
    c.register_structure_hook_factory(lambda kind: ... in get_args(kind), lambda kind: _sequence(c, kind))
    c.register_structure_hook_factory(
        is_optional, lambda kind: _optional(c.get_structure_hook(without_none(kind)), kind)
    )
    c.register_unstructure_hook_factory(
        is_optional,
        lambda kind: lambda value: None if value is None else c.unstructure(value, without_none(kind)),
    )
    _register_union(
        c, Seat, lambda v: GM if v == GM.value else _exactly(v, str), lambda v: GM.value if v is GM else v
    )
    _register_union(c, Entry, lambda v: v if type(v) is str else c.structure(v, Homebrew), c.unstructure)
    _register_union(c, int | str, lambda v: v if type(v) is int else _exactly(v, str), lambda v: v)
    for base, members in FAMILIES.items():
        _register_family(c, base, members)
    return c


def _optional(structure: Hook, kind: Any) -> Hook:
    inner = without_none(kind)
    return lambda value, _: None if value is None else structure(value, inner)


def to_data(value: object, kind: type) -> object:
    return _converter().unstructure(value, kind)


def from_data(data: object, kind: type, path: str) -> Any:
    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as errors:
        raise _first_fault(errors, path) from None


def _first_fault(error: BaseException, path: str) -> FortuneError:
    """cattrs nests one group of errors for each level, with a note that says which key or index."""
    while isinstance(error, cattrs.BaseValidationError):
        error = error.exceptions[0]
        for note in getattr(error, "__notes__", ()):
            if isinstance(note, cattrs.AttributeValidationNote):
                path += f".{note.name}"
            elif isinstance(note, cattrs.IterableValidationNote):
                path += f"[{note.index}]"
    return BadValueError(f"At {path}: {str(error).rstrip('.')}.".replace("?.", "?"))
