"""Checking that the fields of a move or a sheet hold what they declare, within the limits."""

from functools import cache, partial

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.shapes import (
    Either,
    FieldCheck,
    ListOf,
    Pair,
    Record,
    Scalar,
    Shape,
    Words,
    fields_of,
    type_of,
)
from fortune_engine.mechanics.validation import brief, flag, instance, note, short_list, signed

_SCALARS: dict[type, FieldCheck] = {str: note, int: signed, bool: flag}


def check_each_field(value: object, whose: str) -> None:
    kind: type = type(value)
    for name, default, check in _checks_of(kind):
        if (held := getattr(value, name)) is not default:
            check(held, f"{whose}'s {name}")


@cache
def _checks_of(kind: type) -> list[tuple[str, object, FieldCheck]]:
    return [(field.name, field.default, field.check or _check(field.shape)) for field in fields_of(kind)]


def _check(shape: Shape) -> FieldCheck:
    match shape:
        case Scalar(kind) if kind in _SCALARS:
            return _SCALARS[kind]
        case Words(choices):
            return lambda value, what: one_of(value, choices, what)
        case ListOf(entry):
            return partial(_check_list, _check(entry))
        case Pair(parts):
            return partial(_check_pair, [_check(part) for part in parts])
        case Either(options):
            return partial(_check_either, {type_of(option): _check(option) for option in options})
        case Record(kind) if not hasattr(kind, "__attrs_post_init__"):
            return lambda value, what: check_each_field(instance(value, kind, what), what)
    # What is left has no fields, or checked its own when it was made.
    return lambda value, what: instance(value, type_of(shape), what)


def _check_list(check: FieldCheck, values: object, what: str) -> None:
    for value in short_list(instance(values, tuple, what), what):
        check(value, what)


def _check_pair(checks: list[FieldCheck], values: object, what: str) -> None:
    if not isinstance(values, tuple) or len(values) != len(checks):
        raise BadValueError(f"{what} must hold pairs, not {brief(values)}.")
    for check, value in zip(checks, values, strict=True):
        check(value, what)


def _check_either(checks: dict[type, FieldCheck], value: object, what: str) -> None:
    """A value of none of the types is refused in the words of the first."""
    (checks.get(type(value)) or next(iter(checks.values())))(value, what)
