"""Looking through the frames that wait, and changing them where they lie."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.references import parts
from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.annotations import fields_of, is_record
from fortune_engine.mechanics.validation import several

# The fields in which a frame, or a part of one, names characters.
NAMING = frozenset(["who", "victim", "recipient", "targets", "actor", "helper", "reactors", "previous"])


def named_in(frames: Sequence[Frame]) -> set[str]:
    """The ids of all whom these frames concern."""
    return {
        name
        for part in parts(frames, object)
        for field in NAMING
        for name in several(getattr(part, field, None))
    }


def topmost(table: Table, *kinds: type[Frame]) -> tuple[int, Frame | None]:
    """The latest frame of one of these kinds, with its place."""
    places = reversed(range(len(table.stack)))
    return next(((n, table.stack[n]) for n in places if isinstance(table.stack[n], kinds)), (0, None))


def rewritten(value: Any, change: Callable[[Any], Any]) -> Any:
    """A frame, or any part of one, with `change` applied to each record in it, innermost first."""
    if isinstance(value, tuple):
        return tuple(rewritten(each, change) for each in value)
    if not is_record(type(value)) or isinstance(value, Character | Consequence):
        return value
    kind: type = type(value)
    fields = {field.name: rewritten(getattr(value, field.name), change) for field in fields_of(kind)}
    return change(attrs.evolve(value, **fields))
