"""What a game can wait for: a decision, or real cards and dice."""

from typing import Literal

import attrs

from fortune_engine.errors import printable
from fortune_engine.flavor.channels import Cue
from fortune_engine.game.model.character import Character, Seat, may_read
from fortune_engine.game.model.moves import Move
from fortune_engine.mechanics.annotations import in_full
from fortune_engine.mechanics.cards import Deck
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.saved import saved_as

DecisionKind = Literal["trait", "check", "test", "hit", "wound", "death", "reaction", "choice"]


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
@attrs.frozen(repr=False)
class _Question:
    """What a game waits for."""

    who: Seat
    about: str
    prompt: str
    secret: bool = attrs.field(default=False, kw_only=True, repr=False)

    def __str__(self) -> str:
        return "The table waits for the GM." if self.secret else printable(self.prompt)

    def __repr__(self) -> str:
        """The options would show what an NPC has."""
        return in_full(self) if self.who == self.about else f"<{self}>"


@saved_as("decision")
@attrs.frozen(repr=False)
class Decision(_Question):
    """Someone may spend something. The game stops only when there is a real choice.

    Attributes:
        who: The seat that must answer. The GM always may.
        about: The id of the character whom it concerns.
        prompt: The question, in words. `str` gives it too, unless it is `secret`.
        secret: It is the GM's, and would give away a hidden NPC or an NPC's option. In a view, it never is.
        kind: "trait" (before a draw), "check", "test" (a d100), "hit", "wound", "death", "reaction"
            (to someone else's action), or "choice" (among a flavor's options).
        options: The first is always `Accept()`, which is free. Where they must choose, it takes one option.
        succeeded: For a check or a test, how it stands now.
        damage: For a hit, the damage that waits.
        cards: For a check, the kept cards, lowest first.
        total: For a check, their total with the bonus Greens. For a test, its degrees.
        critical: Whether the check or the test is a critical.
        roll: For a test, the d100.
        target: For a test, its target number.
        cue: For a reaction, what it would answer: "ability", "attack", "hit", "hurt", "miss" or "draw".
        actor: For a reaction, the id of whoever acts.
        targets: For a reaction, the ids of those at whom that is aimed.
        source: The weapon or ability that a reaction would answer, the condition that is a wound, or
            what gives a choice.
    """

    kind: DecisionKind
    options: tuple[Option, ...]
    succeeded: bool | None = None
    damage: int = 0
    cards: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    total: int | None = attrs.field(default=None, kw_only=True)
    critical: bool = attrs.field(default=False, kw_only=True)
    roll: int | None = attrs.field(default=None, kw_only=True)
    target: int | None = attrs.field(default=None, kw_only=True)
    cue: Cue | None = attrs.field(default=None, kw_only=True)
    actor: str | None = attrs.field(default=None, kw_only=True)
    targets: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    source: Ref | None = attrs.field(default=None, kw_only=True)


@saved_as("cards-wanted")
@attrs.frozen(repr=False)
class CardsWanted(_Question):
    """A manual game waits for `count` real cards. Answer with `Drew`. The other fields are a `Decision`'s.

    Attributes:
        deck: The deck to draw from, if an effect has changed the table's for this check.
    """

    count: int
    deck: Deck | None = None


@saved_as("roll-wanted")
@attrs.frozen(repr=False)
class RollWanted(_Question):
    """A manual game waits for a real d100. Answer with `Rolled`. The fields are a `Decision`'s."""


Pending = Decision | CardsWanted | RollWanted
"""Whatever a game can wait for."""


@saved_as("result")
@attrs.frozen
class Result:
    """How a check, a d100 test, a group check or a contest ended.

    Attributes:
        who: The id of whoever made it. A group's and a contest's is that of its first part.
        succeeded: Whether it succeeded.
        degrees: A check's Greens, which are 0 on a failure, or a test's degrees of success or failure.
            For a group, how many passed. For a contest, the margin.
        critical: Whether it was a critical success or failure.
        tie: Whether a check's total was 0, or nobody won a contest.
        total: A check's total. It is `None` for anything else, and in a result saved in format 1.
    """

    who: str
    succeeded: bool
    degrees: int
    critical: bool
    tie: bool
    total: int | None = None


def is_secret_from(seat: Seat, pending: Pending, about: Character) -> bool:
    """Whether the pending question would reveal a hidden NPC, or that an NPC has an option (S2)."""
    reacting = isinstance(pending, Decision) and pending.kind in ("reaction", "choice")
    return (about.hidden or reacting) and not may_read(seat, about)
