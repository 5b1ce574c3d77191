"""The names under which values are saved. They are written out, so that renaming a class changes no save."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

Class = TypeVar("Class", bound=type)


class Saved(NamedTuple):
    tag: str
    family: bool


SAVED: dict[type, Saved] = {}
"""Every class that a save can hold. A tag picks one of these, and nothing is imported by a name in a file."""


def saved_as(tag: str, *, family: bool = False) -> Callable[[Class], Class]:
    """Let a class be saved. The keys in the save are the names of its fields.

    Args:
        tag: Its name in saves and in their schema. Once released, it never changes.
        family: It is a base class. A field of this type holds one of its subclasses, with that one's tag.
    """

    def record(kind: Class) -> Class:
        SAVED[kind] = Saved(tag, family)
        return kind

    return record


def members(family: type) -> dict[str, type]:
    """The classes of a family, by tag."""
    found = {
        saved.tag: kind for kind, saved in SAVED.items() if issubclass(kind, family) and not saved.family
    }
    return dict(sorted(found.items()))
