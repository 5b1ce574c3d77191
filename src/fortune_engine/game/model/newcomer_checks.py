"""Checks on characters who join a game. A save skips them, so that it opens as it was written."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from fortune_engine.errors import LimitError, say
from fortune_engine.flavor.content import Npc
from fortune_engine.flavor.homebrew import Entry
from fortune_engine.game.model.character import Character
from fortune_engine.mechanics.limits import MAX_CAST_BYTES
from fortune_engine.mechanics.sides import check_no_slip

# Rounded up, what a save spends on an empty sheet, and on the keys of one thing that it holds.
_SHEET, _HOLDING = 1_000, 100
# Each side is compared with every other.
_FEW_SIDES = 50


def check_arrivals(present: Collection[Character], newcomers: Collection[Character]) -> None:
    sides = list(dict.fromkeys(character.own_side for character in present))
    for side in dict.fromkeys(character.own_side for character in newcomers):
        if side not in sides:
            check_no_slip(side, sides[:_FEW_SIDES])
            sides.append(side)
    check_bulk((*present, *newcomers))


def check_bulk(cast: Iterable[Character]) -> None:
    if (size := sum(map(_bulk, cast))) > MAX_CAST_BYTES:
        raise LimitError(
            say(
                "The sheets would take about {size:,} bytes in a save; the limit for a game is {limit:,}.",
                size=size,
                limit=MAX_CAST_BYTES,
            )
        )


def has_room_for(cast: Iterable[Character], template: Npc) -> bool:
    held = (*template.gear, *template.edges, *template.hindrances, *template.tags)
    return sum(map(_bulk, cast)) + _SHEET + sum(map(_held, held)) <= MAX_CAST_BYTES


def _bulk(c: Character) -> int:
    words = ascii((c.id, c.name, c.side, c.controller, c.tags, c.flees_when, c.description, c.notes))
    return _SHEET + len(words) + sum([_held(entry) for _, entry in c._holdings()])


@lru_cache(maxsize=4_096)
def _held(entry: Entry) -> int:
    return _HOLDING + len(ascii(entry))
