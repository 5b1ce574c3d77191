"""Looking through the frames that wait, and changing them where they lie."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import attrs

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.annotations import fields_of, is_record

# The fields in which a frame, or a part of one, names characters.
NAMING = frozenset(["who", "victim", "recipient", "targets", "actor", "helper", "reactors", "previous"])


def named_in(frames: Sequence[Frame]) -> set[str]:
    """The ids of all whom these frames concern."""
    found: set[str] = set()
    waiting: list[Any] = [*frames]
    for part in waiting:
        for field in _fields_within(part.__class__):
            if held := getattr(part, field):
                several = held if isinstance(held, tuple) else (held,)
                (found.update if field in NAMING else waiting.extend)(several)
    return found


@cache
def _fields_within(kind: type) -> list[str]:
    """A sheet or a consequence that a frame holds names nobody."""
    is_part = is_record(kind) and not issubclass(kind, Character | Consequence)
    return [field.name for field in fields_of(kind)] if is_part else []


def topmost(table: Table, *kinds: type[Frame]) -> tuple[int, Frame | None]:
    """The latest frame of one of these kinds, with its place."""
    places = reversed(range(len(table.stack)))
    return next(((n, table.stack[n]) for n in places if isinstance(table.stack[n], kinds)), (0, None))


def rewritten(value: Any, change: Callable[[Any], Any]) -> Any:
    """A frame, or any part of one, with `change` applied to each record in it, innermost first."""
    if isinstance(value, tuple):
        return tuple(rewritten(each, change) for each in value)
    if not (names := _fields_within(value.__class__)):
        return value
    return change(attrs.evolve(value, **{name: rewritten(getattr(value, name), change) for name in names}))
