"""The events of fortune and Luck."""

from typing import Literal

import attrs

from fortune_engine.events.basics import CharacterEvent, change_in_words
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted

Cause = Literal[
    "earned",
    "effect",
    "price",
    "redraw",
    "soak",
    "reroll",
    "add-degree",
    "negate-critical",
    "ignore-wound",
    "cheat-death",
    "new-session",
    "change-story",
    "burn-luck",
    "award-luck",
]


@saved_as("fortune-changed")
@attrs.frozen
class FortuneChanged(CharacterEvent):
    """A pool moved by `change`, and now stands at `points`.

    Attributes:
        reason: Why, in English.
        cause: Why, for programs: "earned", "effect", "price", or the move that spent it, such as "redraw".
        about: What a price was paid for, or the NPC for whom the GM spent it.
    """

    pool: Pool
    change: int
    points: int
    reason: str
    cause: Cause | None = None
    about: Ref | None = None

    def _words(self) -> str:
        moves = change_in_words(self.change)
        return f"{self.who} {moves} {self.pool} fortune ({self.reason}; now {self.points})."


@saved_as("luck-changed")
@attrs.frozen
class LuckChanged(CharacterEvent):
    """Luck Points moved by `change`, or Luck was `burned`. `points` and `score` are what is left.

    Attributes:
        reason: Why, in English or in the words that a player or the GM gave.
        cause: Why, for programs: "price", or the move that did it, such as "reroll" or "new-session".
        about: What a price was paid for.
    """

    change: int
    burned: int
    points: int
    score: int
    reason: str
    cause: Cause | None = None
    about: Ref | None = None

    def _words(self) -> str:
        points = counted(self.points, "Luck Point")
        if self.burned:
            return f"{self.who} burns {self.burned} Luck ({self.reason}; now Luck {self.score}, {points})."
        plural = "" if abs(self.change) == 1 else "s"
        moves = change_in_words(self.change)
        return f"{self.who} {moves} Luck Point{plural} ({self.reason}; now {self.points})."


@saved_as("wound-ignored")
@attrs.frozen
class WoundIgnored(CharacterEvent):
    """Burned Luck keeps a wound from having any effect."""

    def _words(self) -> str:
        return f"{self.who} ignores the wound."


@saved_as("death-cheated")
@attrs.frozen
class DeathCheated(CharacterEvent):
    """Burned Luck saves someone from death."""

    def _words(self) -> str:
        return f"{self.who} cheats death."


@saved_as("returned")
@attrs.frozen
class Returned(CharacterEvent):
    """Someone who cheated death comes back."""

    def _words(self) -> str:
        return f"{self.who} is back in play, at 0 health."
