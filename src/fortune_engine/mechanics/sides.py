"""The words for a side. Each means the same in a scene, a flavor, a move and a call."""

from collections.abc import Iterable

from fortune_engine.errors import BadValueError, say
from fortune_engine.mechanics.names import given_id, is_slip_of, match_key

_WORDS = {
    **dict.fromkeys(("players", "player", "party", "pcs", "pc", "allies", "ally", "allied"), "players"),
    **dict.fromkeys(("npcs", "npc", "enemies", "enemy", "foes", "foe"), "npcs"),
}
_OFTEN_TYPED = ("players", "party", "allies", "npcs", "enemies")


def side_meant(side: str) -> str:
    """The usual side that a word stands for, or else the word."""
    return _WORDS.get(match_key(side).removeprefix("the"), side)


def to_side(value: object, what: str) -> str:
    side = side_meant(given_id(value, what))
    check_no_slip(side, _OFTEN_TYPED)
    return side


def check_no_slip(side: str, others: Iterable[str]) -> None:
    """A misspelt side would be one more, and at war with the side that was meant."""
    for other in others:
        if side != other and _looks_like(side, other):
            raise BadValueError(
                say(
                    "The side {side!r} looks like a slip for {other!r}. Spell it so, or give a side of its "
                    "own a name that is less alike.",
                    side=side,
                    other=other,
                )
            )


def _looks_like(side: str, other: str) -> bool:
    ours, theirs = (match_key(each.removeprefix("the-")) for each in (side, other))
    if ours in (theirs, f"{theirs}s") or theirs == f"{ours}s":
        return True
    # "Team A" and "Team B" are two sides, as are "cats" and "rats", or "players" and "slayers".
    if ours[1:] == theirs[1:]:
        return False
    words = set(side.split("-")) ^ set(other.split("-"))
    spelt_out = all(word.isalpha() for word in words) and max(map(len, words), default=0) > 4
    return is_slip_of(ours, theirs) and (spelt_out or (ours.isalpha() and sorted(ours) == sorted(theirs)))
