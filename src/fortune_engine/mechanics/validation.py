"""The checks that a value passes on its way into the engine. Inside, nothing is checked again."""

import re
import reprlib
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from fortune_engine.errors import BadValueError, LimitError, say
from fortune_engine.mechanics.limits import MAX_LIST, MAX_NAME, MAX_NOTE, MAX_NUMBER, MAX_PROSE

T = TypeVar("T")


class _Outline(reprlib.Repr):
    """An error may be shown to anyone, so it does not look inside what may hold a secret."""

    def repr_instance(self, x: object, level: int) -> str:
        return f"{type(x).__name__}(...)" if attrs.has(type(x)) else super().repr_instance(x, level)


_SHORT = _Outline()
_SHORT.maxother, _SHORT.maxlevel = 100, 1
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def clipped(text: str) -> str:
    return text if len(text) <= 80 else text[:77] + "..."


def brief(value: object) -> str:
    """Quote a value in an error, however large it is."""
    if isinstance(value, str):
        return repr(clipped(value))
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python will not print a whole number of thousands of digits.
        return "a huge number"


def whole(value: object, what: str, low: int = 0, high: int | None = None) -> int:
    """Check a whole number that a user gave."""
    if type(value) is not int:
        raise BadValueError(say("{what} must be a whole number, not {value}.", what=what, value=brief(value)))
    if high is None and abs(value) > MAX_NUMBER:
        raise LimitError(
            say(
                "{what} is {value}; the limit for a number is {limit:,}.",
                what=what,
                value=brief(value),
                limit=MAX_NUMBER,
            )
        )
    if value < low or (high is not None and value > high):
        allowed = (
            say("{low} or more", low=low) if high is None else say("from {low} to {high}", low=low, high=high)
        )
        raise BadValueError(
            say("{what} must be {allowed}, not {value}.", what=what, allowed=allowed, value=brief(value))
        )
    return value


def signed(value: object, what: str) -> int:
    """Check a whole number that may be negative."""
    return whole(value, what, -MAX_NUMBER)


def flag(value: object, what: str) -> bool:
    if type(value) is not bool:
        raise BadValueError(say("{what} must be true or false, not {value}.", what=what, value=brief(value)))
    return value


def text(value: object, what: str, limit: int = MAX_NAME) -> str:
    """Check a name that a user gave."""
    if not isinstance(value, str):
        raise BadValueError(say("{what} must be text, not {value}.", what=what, value=brief(value)))
    if len(value) > limit:
        raise LimitError(
            say(
                "{what} has {count:,} letters; the limit is {limit:,}.",
                what=what,
                count=len(value),
                limit=limit,
            )
        )
    if not value.strip():
        raise BadValueError(say("{what} must not be empty.", what=what))
    if not value.isascii() and _HALF_CHARACTER.search(value):
        raise BadValueError(say("{what} is not valid Unicode: {value}.", what=what, value=brief(value)))
    return value


def note(value: object, what: str) -> str:
    if type(value) is str and len(value) <= MAX_NOTE and value.isascii() and value.strip():
        return value  # Every name in every move comes this way.
    return text(value, what, MAX_NOTE)


def prose(value: object, what: str) -> str:
    """Check the notes or the description of a scene or a character, which may be empty."""
    return "" if value == "" else text(value, what, MAX_PROSE)


def _wrong_type(value: object, kind: type, what: str) -> BadValueError:
    return BadValueError(
        say("{what} must be of type {kind}, not {value}.", what=what, kind=kind.__name__, value=brief(value))
    )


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
        raise LimitError(
            say(
                "{what} has {count:,} entries; the limit is {limit:,}.",
                what=what,
                count=len(values),
                limit=MAX_LIST,
            )
        )
    return values
