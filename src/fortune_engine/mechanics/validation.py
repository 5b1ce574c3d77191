"""The checks that a value passes on its way into the engine. Inside, nothing is checked again."""

import re
import reprlib
from collections.abc import Iterable
from typing import Any, TypeVar

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.mechanics.limits import MAX_LIST, MAX_NAME, MAX_NOTE, MAX_NUMBER

T = TypeVar("T")

_SHORT = reprlib.Repr()
_SHORT.maxother = 100
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def brief(value: object) -> str:
    """Quote a value in an error, however large it is."""
    if isinstance(value, str):
        return repr(value if len(value) <= 80 else value[:77] + "...")
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python will not print a whole number of thousands of digits.
        return "a huge number"


def whole(value: object, what: str, low: int = 0, high: int | None = None) -> int:
    """Check a whole number that a user gave."""
    if type(value) is not int:
        raise BadValueError(f"{what} must be a whole number, not {brief(value)}.")
    if high is None and abs(value) > MAX_NUMBER:
        raise LimitError(f"{what} is {brief(value)}; the limit for a number is {MAX_NUMBER:,}.")
    if value < low or (high is not None and value > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise BadValueError(f"{what} must be {allowed}, not {brief(value)}.")
    return value


def signed(value: object, what: str) -> int:
    """Check a whole number that may be negative."""
    return whole(value, what, -MAX_NUMBER)


def flag(value: object, what: str) -> bool:
    if type(value) is not bool:
        raise BadValueError(f"{what} must be true or false, not {brief(value)}.")
    return value


def text(value: object, what: str, limit: int = MAX_NAME) -> str:
    """Check a name that a user gave."""
    if not isinstance(value, str):
        raise BadValueError(f"{what} must be text, not {brief(value)}.")
    if len(value) > limit:
        raise LimitError(f"{what} has {len(value):,} letters; the limit is {limit:,}.")
    if not value.strip():
        raise BadValueError(f"{what} must not be empty.")
    if not value.isascii() and _HALF_CHARACTER.search(value):
        raise BadValueError(f"{what} is not valid Unicode: {brief(value)}.")
    return value


def note(value: object, what: str) -> str:
    return text(value, what, MAX_NOTE)


def _wrong_type(value: object, kind: type, what: str) -> BadValueError:
    return BadValueError(f"{what} must be of type {kind.__name__}, not {brief(value)}.")


def instance(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise _wrong_type(value, kind, what)
    return value


def check_type(value: object, kind: type, what: str) -> None:
    """As `instance`, for an abstract class."""
    if not isinstance(value, kind):
        raise _wrong_type(value, kind, what)


def several(value: object) -> tuple[Any, ...]:
    """Take none, one or many as a tuple. A string is one thing, and a set gets a fixed order."""
    if isinstance(value, str):
        return (value,)
    if type(value) is tuple:
        return value
    if value is None:
        return ()
    if isinstance(value, set | frozenset):
        return tuple(sorted(value, key=repr))
    if isinstance(value, Iterable) and not isinstance(value, bytes | dict):
        return tuple(value)
    return (value,)


def short_list(values: tuple[T, ...], what: str) -> tuple[T, ...]:
    if len(values) > MAX_LIST:
        raise LimitError(f"{what} has {len(values):,} entries; the limit is {MAX_LIST:,}.")
    return values
