"""Marking classes for saves. Each has a fixed tag, so renaming the class changes no save."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, Self, TypeVar

Class = TypeVar("Class", bound=type)


class Saved(NamedTuple):
    tag: str
    family: bool


SAVED: dict[type, Saved] = {}
"""Every class that a save can hold. A tag in a save can pick only one of these, so it imports nothing."""


def saved_as(tag: str, *, family: bool = False) -> Callable[[Class], Class]:
    """Let a class be saved. The keys in the save are the names of its fields.

    Args:
        tag: Its name in saves and in their schema. Once released, it never changes.
        family: It is a base class. A field of this type holds any subclass, saved with its tag.
    """

    def record(kind: Class) -> Class:
        SAVED[kind] = Saved(tag, family)
        return kind

    return record


class WrittenAsText:
    """The base of a class that is one string in saves and in flavor files. `str(value)` gives that string."""

    __slots__ = ()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The value that the text stands for. Wrong text raises a `FortuneError`."""
        return cls(text)  # type: ignore[call-arg]


LongNumber = Annotated[int, "of any length"]
"""A whole number that may be longer than JavaScript can read. A long one is saved as its digits."""


def is_family(annotation: object) -> bool:
    return isinstance(annotation, type) and annotation in SAVED and SAVED[annotation].family


def members(family: type) -> dict[str, type]:
    """The classes of a family, by tag."""
    found = {
        saved.tag: kind for kind, saved in SAVED.items() if issubclass(kind, family) and not saved.family
    }
    return dict(sorted(found.items()))
