"""Checking the type and size of a move's fields, by their annotations."""

from collections.abc import Callable
from functools import cache
from typing import Any

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.homebrew import Entry, Homebrew
from fortune_engine.game.character import Character
from fortune_engine.game.moves import Move
from fortune_engine.game.soundness import check_sheet
from fortune_engine.mechanics.limits import brief, flag, note, short_list, signed
from fortune_engine.mechanics.rng import Rng

FieldCheck = Callable[[Any, str], object]


def _optional(check: FieldCheck) -> FieldCheck:
    return lambda value, what: value is None or check(value, what)


def _each(check: FieldCheck) -> FieldCheck:
    def check_each(values: tuple[object, ...], what: str) -> None:
        for value in short_list(values, what):
            check(value, what)

    return check_each


_FIELD_CHECKS: dict[object, FieldCheck] = {
    str: note,
    int: signed,
    bool: flag,
    str | None: _optional(note),
    int | None: _optional(signed),
    int | str | None: _optional(lambda seed, _: Rng(seed)),
    tuple[str, ...]: _each(note),
    tuple[int, ...]: _each(signed),
    tuple[Entry, ...]: _each(lambda value, what: isinstance(value, Homebrew) or note(value, what)),
    Character: lambda character, _: check_sheet(character),
}


@cache
def _checks_of(kind: type) -> list[tuple[str, object, FieldCheck, str]]:
    return [
        (f.name, f.default, _FIELD_CHECKS[f.type], f"{kind.__name__}'s {f.name}") for f in attrs.fields(kind)
    ]


def check_fields(move: Move) -> None:
    if not isinstance(move, Move):
        hint = f" Write {move.__name__}(...)." if isinstance(move, type) and issubclass(move, Move) else ""
        raise BadValueError(f"{brief(move)} is not a move.{hint}")
    if move._checked:
        return
    kind: type = type(move)
    for name, default, check, what in _checks_of(kind):
        if (value := getattr(move, name)) is not default:
            check(value, what)
    # A move cannot change, and the same options and attacks are played over and over.
    move.__dict__["_checked"] = True
