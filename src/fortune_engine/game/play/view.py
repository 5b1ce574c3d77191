"""A game as one seat may see it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import attrs

from fortune_engine.errors import printable
from fortune_engine.events import Event
from fortune_engine.game.model.character import AUDIENCE, GM, WATCHERS, Character, Seat, may_read
from fortune_engine.game.model.pending import Pending
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.secrecy import Glimpse, seen_cast, seen_clocks, seen_events, seen_pending
from fortune_engine.game.stack.seats import find_seat
from fortune_engine.mechanics.names import is_known
from fortune_engine.mechanics.roster import Roster
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance, several


@saved_as("view")
@attrs.frozen(slots=False)
class View:
    """What one seat may see of a game. It is safe to send to that player, and has no generator.

    `view["raider"]` is a `Character` or a `Glimpse`. The other fields are those of `Game`.

    Attributes:
        seat: Whose view it is.
        characters: The sheets that they may read: every PC's, and those of the NPCs that they control.
        others: Everyone else who is not hidden.
        turn: `None` also while it is a hidden NPC's.
        pending: What is pending, unless that is a secret. A decision that is not theirs has no options.
        clocks: Those that are not kept secret from them.
        waiting_for: The seat that the table waits for. While a hidden NPC is up, that is `GM`.
    """

    seat: Seat
    revision: int
    round: int
    turn: str | None
    order: tuple[str, ...]
    characters: tuple[Character, ...]
    others: tuple[Glimpse, ...]
    pending: Pending | None
    clocks: tuple[TableClock, ...] = ()
    waiting_for: Seat | None = None

    def __iter__(self) -> Iterator[Character | Glimpse]:
        return iter((*self.characters, *self.others))

    def __getitem__(self, who: str) -> Character | Glimpse:
        return self._by_id[self._roster.find(who)]

    def __contains__(self, who: str) -> bool:
        return is_known(self.__getitem__, who)

    def __str__(self) -> str:
        """A line for each character and clock, and then what is pending."""
        sheets = [f"{self.name_of(c.id)}: health {c.health}/{c.max_health}" for c in self.characters]
        glimpses = [f"{self.name_of(c.id)}: {_looks(c)}" for c in self.others]
        pending = [self.pending] if self.pending else []
        return "\n".join(printable(str(line)) for line in (*sheets, *glimpses, *self.clocks, *pending))

    def name_of(self, who: str) -> str:
        """What events and labels call someone, as `Game.name_of` gives it."""
        return self._roster[self._roster.find(who)].name

    @cached_property
    def _by_id(self) -> dict[str, Character | Glimpse]:
        return {each.id: each for each in self}

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self, {character.id for character in self.characters if character.hidden})


def _looks(npc: Glimpse) -> str:
    return "out of the fight" if not npc.standing else "hurt" if npc.hurt else "unhurt"


def view(game: Game, who: Seat) -> View:
    """What a player, `GM` or `AUDIENCE` may see of a game. For all but the GM, a hidden NPC is not in it."""
    seat, pending = seat_in(game, who), game.pending
    known = {each.id: each for each in seen_cast(game, seat)}
    return View(
        seat,
        game.revision,
        game.round,
        game.turn if game.turn in known else None,
        tuple(who for who in game.order if who in known),
        tuple(each for each in known.values() if isinstance(each, Character)),
        tuple(each for each in known.values() if isinstance(each, Glimpse)),
        pending and seen_pending(pending, game[pending.about], seat),
        seen_clocks(game.clocks, seat),
        game.waiting_for,
    )


def view_events(game: Game, events: Iterable[Event], who: Seat) -> tuple[Event, ...]:
    """The GM's events that came with `game`, as a seat may see them. For earlier ones, use the log.

    Nothing says who controlled an NPC at an earlier call, so such an event is shown as to the audience.
    """
    seat = seat_in(game, who)
    given: tuple[object, ...] = several(events)
    told = tuple(instance(event, Event, "Each event") for event in given)
    if seat is GM:
        return told
    earlier = seat not in WATCHERS and game.latest.changes and not set(told) <= set(game.latest.events)
    return seen_events(told, {c.id for c in game if may_read(AUDIENCE if earlier else seat, c)}.__contains__)


def seat_in(game: Game, who: Seat) -> Seat:
    return find_seat(instance(game, Game, "The game")._state, who)
