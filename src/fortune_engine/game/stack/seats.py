"""Which seat a caller means."""

from collections.abc import Iterable

from fortune_engine.errors import SeatError, UnknownNameError, say
from fortune_engine.game.model.character import GM, OPEN_TABLE, WATCHERS, GameMaster, Seat
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.names import as_id, match_key, slug
from fortune_engine.mechanics.validation import brief


def refuse_gm_as_text(seat: Seat, players: Iterable[str]) -> None:
    """It is an easy slip for `GM`, and means a player only if one of them has that id."""
    if isinstance(seat, str) and as_id(seat) == "gm" and "gm" not in players:
        raise UnknownNameError(say("No player is called {seat!r}. For the GM's seat, give fe.GM.", seat=seat))


def check_seat(who: object) -> Seat:
    """`None` is what a look-up of a stranger gives, so it never stands for the GM."""
    if not isinstance(who, str | GameMaster):
        raise SeatError(f"A seat is the id of a player's character, GM or AUDIENCE, not {brief(who)}.")
    # A character may be named anything, so only the constant itself opens the sheets.
    return slug(who) if isinstance(who, str) and who == OPEN_TABLE and who is not OPEN_TABLE else who


def find_seat(table: Table | State, who: Seat) -> Seat:
    """`GM`, a seat that watches, or a PC's id. A name will not do, since a player chooses their own."""
    seat, seen = check_seat(who), table.index.refs.seen
    if seat is GM or seat in WATCHERS:
        return seat
    id = seat if seat in seen else as_id(seat)
    # A tool may still hold that seat, and someone else may have the id by now.
    if id in table.vacated:
        raise UnknownNameError(say("The player of {seat!r} has left the game.", seat=id))
    if id not in seen:
        refuse_gm_as_text(seat, ())
        if match_key(id := seen.find(seat)) != match_key(seat):
            raise SeatError(f"A seat is an id, and that of {seen[id].name} is {id!r}.")
    if (table.characters[table.index.places[id]] if isinstance(table, State) else table[id]).npc:
        raise SeatError(
            f"{seen[id].name} is an NPC, and has no seat. Give the seat that controls it, such as GM."
        )
    return id
