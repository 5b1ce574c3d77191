"""Reading values as people type them. Anything unclear is refused, never guessed or dropped."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from fortune_engine.errors import BadValueError, FortuneError
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import match_key, unknown
from fortune_engine.mechanics.validation import brief, short_list, whole
from fortune_engine.reading.mistakes import at, read_all

Reader = Callable[[Any], Any]

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


_key = lru_cache(maxsize=1_024)(match_key)


def spelling(key: str) -> str:
    """A key without its case, spaces and punctuation, for matching."""
    return _key(key[:1000])


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def words(value: object) -> str:
    if type(value) is int and abs(value) < 10**18:
        return str(value)
    if not isinstance(value, str):
        raise BadValueError(f"This must be text in quotes, not {brief(value)}.")
    return unicodedata.normalize("NFC", " ".join(value.split()))


def paragraphs(value: object) -> str:
    """Text that keeps its lines, but not their indents. A list gives a line for each entry."""
    parts = value if isinstance(value, list) else [value]
    lines = (line for part in parts for line in (part.splitlines() if isinstance(part, str) else [part]))
    return "\n".join(map(words, lines)).strip()


def number(value: object) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    if isinstance(value, str):
        typed = unicodedata.normalize("NFKC", value).strip().replace("\u2212", "-")
        # "2.000" could be two or two thousand, so at most two zeros may follow the point.
        if found := re.fullmatch(r"([-+]?[0-9]{1,18})(\.00?)?", typed):
            return int(found[1])
    raise BadValueError(f"This must be a whole number, not {brief(value)}.")


def to_number(typed: str, *, low: int | None = None, high: int | None = None) -> int:
    """A whole number as people type it, such as " +2" or "2.0". One outside `low` to `high` is refused."""
    return whole(number(typed), "The number", -MAX_NUMBER if low is None else low, high)


def switch(value: object) -> bool:
    found = _SWITCHES.get(value.strip().lower()) if isinstance(value, str) else value
    if not isinstance(found, bool):
        raise BadValueError(f"This must be true or false, not {brief(value)}.")
    return found


def entries(value: object) -> list[Any]:
    """A list, one thing where a list belongs, or one string with commas."""
    if isinstance(value, str):
        value = [part for part in re.split("[,;]", value) if part.strip()]
    return list(short_list(tuple(value) if isinstance(value, list) else (value,), "The list"))


def each(read: Reader) -> Reader:
    return lambda value: read_all(partial(read, entry) for entry in entries(value))


def one(read: Reader) -> Reader:
    """Read a single value, or a list that holds only that value."""
    return lambda value: read(value[0] if isinstance(value, list) and len(value) == 1 else value)


def any_table(value: object) -> dict[str, Any]:
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    if not isinstance(value, dict):
        raise BadValueError(f"This must be a table of keys and values, not {brief(value)}.")
    spellings: dict[str, str] = {}
    for key in short_list(tuple(value), "The table"):
        if spellings.setdefault(spelling(key), key) != key:
            raise BadValueError(
                f"{brief(spellings[spelling(key)])} and {brief(key)} are the same key. Keep one."
            )
    return value


def table(
    value: object,
    readers: Mapping[str, Reader],
    *,
    needs: tuple[str, ...] = (),
    stray: Callable[[str], FortuneError] | None = None,
) -> dict[str, Any]:
    """Read each key with its reader. A null or a blank counts as left out. `stray` refuses a key."""
    known, read = {spelling(key): key for key in readers}, {}

    def read_key(typed: str, given: object) -> None:
        key = known.get(spelling(typed))
        if key is None:
            raise stray(typed) if stray else unknown("key", typed, readers)
        if not is_blank(given):
            with at(key, BadValueError):
                read[key] = readers[key](given)

    def check_needs() -> None:
        given = {known.get(spelling(typed)) for typed, held in keys.items() if not is_blank(held)}
        # A key that is not known may be the very one that is lacking.
        if None not in given and (lacking := [key for key in needs if key not in given]):
            raise BadValueError(f"This needs a value for: {', '.join(lacking)}.")

    keys = any_table(value)
    steps: list[Callable[[], None]] = [partial(read_key, *pair) for pair in keys.items()]
    read_all([*steps, check_needs])
    return read
