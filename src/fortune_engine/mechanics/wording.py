"""Putting lists and numbers into English."""

import re
from collections.abc import Iterable


def listed(words: Iterable[object], last: str = "and") -> str:
    """A list in words: "Ann, Bo and Cy"."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some_of(words: Iterable[object], most: int = 12) -> str:
    """The start of a long list, and how much is left of it: "Ann, Bo, and 3 more"."""
    every = [str(word) for word in words]
    return ", ".join(every[:most]) + (f", and {len(every) - most} more" if every[most:] else "")


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 turn", "2 turns", "2 successes"."""
    ending = "es" if noun.endswith("ss") else "s"
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}{ending}"


def singular(noun: str, number: int) -> str:
    """A name that may be a plural, to follow a number: "1 slot", but "1 stress" and "1 focus"."""
    return noun[:-1] if abs(number) == 1 and re.search(r"[^aeiosu]s$|[^i]es$(?<![hsx]es)", noun) else noun
