"""Putting lists and numbers into English."""

from collections.abc import Iterable


def listed(words: Iterable[object], last: str = "and") -> str:
    """A list in words: "Ann, Bo and Cy"."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 turn", "2 turns"."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"
