"""Checking that the fields of a move or a sheet hold what they declare, within the limits."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.annotations import (
    class_of,
    entry_of,
    fields_of,
    is_record,
    options_of,
    parts_of,
    words_of,
)
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.saved import is_family
from fortune_engine.mechanics.validation import brief, flag, instance, note, short_list, signed

FieldCheck = Callable[[Any, str], object]
"""Takes a value and the words for it, and raises if the value will not do."""

_SCALARS: dict[type, FieldCheck] = {str: note, int: signed, bool: flag}


def checked_by(check: FieldCheck) -> dict[str, object]:
    """Metadata for a field that needs a check of its own, in place of the one for its type."""
    return {"check": check}


def check_each_field(value: object, whose: str) -> None:
    kind: type = type(value)
    for name, default, check in _checks_of(kind):
        if (held := getattr(value, name)) is not default:
            check(held, f"{whose}'s {name}")


@cache
def _checks_of(kind: type) -> list[tuple[str, object, FieldCheck]]:
    return [(f.name, f.default, f.metadata.get("check") or _check(f.type)) for f in fields_of(kind)]


def _check(annotation: Any) -> FieldCheck:
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if words := words_of(annotation):
        return lambda value, what: one_of(value, words, what)
    if entry := entry_of(annotation):
        return partial(_check_list, _check(entry))
    if parts := parts_of(annotation):
        return partial(_check_pair, [_check(part) for part in parts])
    if options := options_of(annotation):
        return partial(_check_either, {class_of(option): _check(option) for option in options})
    kind = class_of(annotation)
    if is_record(kind) and not is_family(kind) and not hasattr(kind, "__attrs_post_init__"):
        return lambda value, what: check_each_field(instance(value, kind, what), what)
    # Anything else has no fields, or checked its own when it was made.
    return lambda value, what: instance(value, kind, what)


def _check_list(check: FieldCheck, values: object, what: str) -> None:
    for value in short_list(instance(values, tuple, what), what):
        check(value, what)


def _check_pair(checks: list[FieldCheck], values: object, what: str) -> None:
    if not isinstance(values, tuple) or len(values) != len(checks):
        raise BadValueError(f"{what} must hold pairs, not {brief(values)}.")
    for check, value in zip(checks, values, strict=True):
        check(value, what)


def _check_either(checks: dict[type, FieldCheck], value: object, what: str) -> None:
    """A value of none of the types gets the error of the first."""
    fitting = (check for kind, check in checks.items() if isinstance(value, kind))
    (checks.get(type(value)) or next(fitting, None) or next(iter(checks.values())))(value, what)
