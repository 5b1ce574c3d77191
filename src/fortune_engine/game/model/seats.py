"""Which seat a caller means."""

from fortune_engine.errors import SeatError
from fortune_engine.game.model.character import GM, OPEN_TABLE, WATCHERS, GameMaster, Seat
from fortune_engine.mechanics.names import slug
from fortune_engine.mechanics.roster import Roster
from fortune_engine.mechanics.validation import brief


def check_seat(who: object) -> Seat:
    """`None` is what a look-up of a stranger gives, so it never stands for the GM."""
    if not isinstance(who, str | GameMaster):
        raise SeatError(f"A seat is the id of a player's character, GM or AUDIENCE, not {brief(who)}.")
    # A character may be named anything, so only the constant itself opens the sheets.
    return slug(who) if isinstance(who, str) and who == OPEN_TABLE and who is not OPEN_TABLE else who


def find_seat(roster: Roster, who: Seat) -> Seat:
    """`GM`, a seat that watches, or the id of someone in plain sight."""
    seat = check_seat(who)
    return seat if seat is GM or seat in WATCHERS else roster.seen.find(seat)


def find_seat_or_npc(roster: Roster, who: Seat) -> Seat:
    """As `find_seat`, but the GM may also ask about a hidden NPC, by its id."""
    return who if check_seat(who) in roster else find_seat(roster, who)
