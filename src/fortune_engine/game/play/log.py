"""The log: one entry for each call that changes a game."""

from collections.abc import Iterable
from hashlib import blake2b

import attrs

from fortune_engine.errors import SeatError
from fortune_engine.events import Event
from fortune_engine.flavor.saved_flavors import SavedFlavor
from fortune_engine.game.model.character import AUDIENCE, GM, OPEN_TABLE, Character, Seat
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.pending import Result
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.secrecy import seen_events
from fortune_engine.game.stack.seats import check_seat, refuse_gm_as_text
from fortune_engine.game.stack.table import Frame
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import as_id
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief

Campaign = str | None
"""The mark of the new game from which a game has come. A save in format 1 or 2 has none."""


def mark_of(rng: Rng, revision: int, cast: Iterable[str], events: Iterable[Event] = ()) -> str:
    """It tells one game's revision from another's, and gives nothing of the generator away."""
    told = " ".join([f"{rng._counter} {revision}", *cast, *map(str, events)])
    return blake2b(ascii(told).encode(), key=rng._key, digest_size=6, person=b"log").hexdigest()


def are_apart(*campaigns: Campaign) -> bool:
    return len({*campaigns} - {None}) > 1


@saved_as("changes")
@attrs.frozen(repr=False)
class Changes:
    """How one call left a game. `replay` plays no move again, so a corrected rule spoils no log.

    Attributes:
        follows: The `mark` of the game that the call was made on.
        mark: It tells the game that it led to from any other at that revision.
        characters: The sheets that changed, or are new.
        cast: Everyone's id, in order. Like `flavors`, `house_rules` and `key`, it is null unless it changed.
        key: The generator's key.
        counter: How many numbers the generator has given.
        description: The scene's. Like the `notes`, it is null unless it changed.
    """

    follows: str
    mark: str
    characters: tuple[Character, ...]
    cast: tuple[str, ...] | None
    flavors: tuple[SavedFlavor, ...] | None
    house_rules: HouseRules | None
    key: str | None
    counter: int
    encounter: Encounter | None
    stack: tuple[Frame, ...]
    paid: tuple[tuple[str, str], ...]
    clocks: tuple[TableClock, ...]
    surprised: tuple[str, ...]
    area_size: int
    round: int
    manual: bool
    results: tuple[Result, ...]
    description: str | None
    notes: str | None
    vacated: tuple[str, ...]


@saved_as("log-entry")
@attrs.frozen(repr=False)
class LogEntry:
    """What one call did to a game. It can be stored with `dumps`, and shown later with no game.

    Its JSON is the GM's, as a save is. Give a seat what `seen_by` returns. `str` gives what anyone may read.

    Attributes:
        revision: The revision that it led to.
        events: All that happened, as the GM sees it.
        readers: Pairs of a character's id and the seat that could read their sheet. `AUDIENCE` means all.
        changes: What `replay` needs. A new game's entry has none.
        hidden: The ids of the NPCs who were hidden.
        campaign: A mark that all the entries of one game share.
    """

    revision: int
    events: tuple[Event, ...] = ()
    readers: tuple[tuple[str, str], ...] = ()
    changes: Changes | None = None
    hidden: tuple[str, ...] = ()
    campaign: Campaign = None

    def seen_by(self, seat: Seat) -> tuple[Event, ...]:
        """What happened, as a player, `GM` or `AUDIENCE` could see it then.

        An NPC's health, counters and uses are left out, and its traits and armor go unnamed. Nothing mentions
        a hidden NPC or a secret clock. An id that was not in the game sees what the audience does.
        """
        if (seat := check_seat(seat)) is GM:
            return self.events
        if seat == OPEN_TABLE:
            return seen_events(self.events, lambda who: who not in self.hidden)
        players = [who for who, by in self.readers if by == AUDIENCE]
        refuse_gm_as_text(seat, players)
        if self.events and seat not in (AUDIENCE, as_id(seat)) and as_id(seat) not in players:
            raise SeatError(f"The log knows players by their ids, and {brief(seat)} is not one.")
        seats = (AUDIENCE,) if seat == AUDIENCE else (AUDIENCE, as_id(seat))
        return seen_events(self.events, {who for who, by in self.readers if by in seats}.__contains__)

    def __str__(self) -> str:
        return "\n".join(map(str, self.seen_by(AUDIENCE)))

    def __repr__(self) -> str:
        return f"<LogEntry for revision {self.revision}>"
