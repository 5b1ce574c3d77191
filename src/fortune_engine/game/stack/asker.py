"""The seat whose move is being judged. While it is a player's, nothing that is secret from them counts."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from fortune_engine.game.model.character import GM, Character, Seat, may_read

T = TypeVar("T")
_ASKER: ContextVar[Seat] = ContextVar("asker", default=GM)
asker: Callable[[], Seat] = _ASKER.get


def as_seen_by(seat: Seat, judge: Callable[[], T]) -> T:
    before = _ASKER.set(seat)
    try:
        return judge()
    finally:
        _ASKER.reset(before)


def is_secret(character: Character) -> bool:
    """Whether a sheet is closed to the asker (S2)."""
    return not may_read(asker(), character)
