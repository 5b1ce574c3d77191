"""What a game can wait for: a decision, or real cards and dice."""

from typing import Literal

import attrs

from fortune_engine.errors import printable
from fortune_engine.game.model.character import Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.mechanics.cards import Deck
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.saved import added_in, saved_as, widened_in

DecisionKind = Literal["trait", "check", "test", "hit", "wound", "death", "reaction"]


@saved_as("option")
@attrs.frozen
class Option:
    """One way to answer: the `move` to play, a `label` for its button, and its `price`."""

    move: Move
    label: str
    price: Price

    def __str__(self) -> str:
        return printable(f"{self.label} ({self.price})" if self.price else self.label)


@saved_as("pending", family=True)
@attrs.frozen
class _Question:
    who: Seat
    about: str
    prompt: str

    def __str__(self) -> str:
        return printable(self.prompt)


@saved_as("decision")
@attrs.frozen
class Decision(_Question):
    """Someone may spend something. The game stops only when there is a real choice.

    Attributes:
        who: The seat that must answer. The GM always may.
        about: The id of the character whom it concerns.
        prompt: The question, in words.
        kind: "trait" (before a draw), "check", "test" (a d100), "hit", "wound", "death", or "reaction"
            (to someone else's action).
        options: The first is always `Accept()`.
        succeeded: For a check or a test, how it stands now.
        damage: For a hit, the damage that waits.
    """

    kind: DecisionKind = attrs.field(
        metadata=widened_in(2, Literal["trait", "check", "test", "hit", "wound", "death"])
    )
    options: tuple[Option, ...]
    succeeded: bool | None = None
    damage: int = 0


@saved_as("cards-wanted")
@attrs.frozen
class CardsWanted(_Question):
    """A manual game waits for `count` real cards. Answer with `Drew`. The other fields are a `Decision`'s.

    Attributes:
        deck: The deck to draw from, if an effect has changed the table's for this check.
    """

    count: int
    deck: Deck | None = attrs.field(default=None, metadata=added_in(2))


@saved_as("roll-wanted")
@attrs.frozen
class RollWanted(_Question):
    """A manual game waits for a real d100. Answer with `Rolled`. The fields are a `Decision`'s."""


Pending = Decision | CardsWanted | RollWanted
"""Whatever a game can wait for."""


@saved_as("result")
@attrs.frozen
class Result:
    """How a check or a d100 test ended.

    Attributes:
        who: The id of whoever made it.
        succeeded: Whether it succeeded.
        degrees: A check's Greens, which are 0 on a failure, or a test's degrees of success or failure.
        critical: Whether it was a critical success or failure.
        tie: Whether a check's total was 0.
    """

    who: str
    succeeded: bool
    degrees: int
    critical: bool
    tie: bool
