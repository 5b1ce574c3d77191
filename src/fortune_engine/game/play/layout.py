"""Things that show as several lines. Plain text and Markdown are both set from the same rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fortune_engine.errors import printable


class Row(NamedTuple):
    style: Literal["title", "fact", "name", "description", "effect"]
    text: str


Block = tuple[Row, ...]
"""Rows that a chat keeps in one message if it can."""

_LEADS = {"title": "", "fact": "  ", "name": "  ", "description": "    ", "effect": "    - "}


class LaidOut(ABC):
    __slots__ = ()

    @abstractmethod
    def _blocks(self) -> Iterator[Block]: ...

    def __str__(self) -> str:
        rows = [row for block in self._blocks() for row in block]
        return "\n".join(_LEADS[row.style] + printable(row.text) for row in rows).lstrip(" ")
