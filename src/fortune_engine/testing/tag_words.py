"""What a tag that nothing supplies was likely meant to be, going by its spelling and its sense."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from fortune_engine.mechanics.names import match_key

_OTHER_WORDS = {
    "attack": "attacking combat fight fighting hit strike",
    "close": "close-combat close-range adjacent near",
    "melee": "mêlée melee-attack melee-combat hand-to-hand",
    "weapon": "weapons",
    "far": "afar distant distance long-range",
    "ranged": "range ranged-attack ranged-combat missile projectile shooting",
    "area": "aoe area-effect area-of-effect splash",
    "unarmed": "barehanded fist fists punch punching",
    "ability": "abilities",
    "reaction": "reactions",
    "power": "spell spells spellcasting",
    "healing": "heal heals",
    "soak": "soaking",
    "contest": "contests opposed",
    "tough": "toughness strength constitution",
    "quick": "quickness dexterity agility",
    "smart": "intelligence",
}
RULES_TAGS = tuple(_OTHER_WORDS)
"""The tags that the rules set themselves."""
_MEANT = {match_key(word): tag for tag, words in _OTHER_WORDS.items() for word in words.split()}

# Words of a story that lie one letter from a common tag, or from each other.
_NO_SLIPS = {
    *("arena", "canon", "canyon", "clone", "hearing", "heating", "poker", "powder", "ranger"),
    *("speak", "start", "touch", "diving", "driving", "staking", "stalking", "taking", "talking"),
}
# One letter turns most shorter words into others: fear and far, lock and rock.
_LONG = 5


def rules_word_for(tag: str) -> str | None:
    return _MEANT.get(match_key(tag))


def slip_of(tag: str, known: Iterable[str], *, surely: bool = False) -> str | None:
    """The known tag that this is one slip of the hand away from.

    Args:
        tag: What was written.
        known: The tags that it might be meant for.
        surely: Leave out a changed letter, which as often makes another word: tracking and tricking.
    """
    key = match_key(tag)
    slips = (each for each in known if each != tag and _one_slip(key, match_key(each), surely))
    return None if tag in _NO_SLIPS else min(slips, default=None)


def _one_slip(one: str, other: str, surely: bool) -> bool:
    same = len(list(takewhile(bool, map(eq, one, other))))
    short, long = sorted((one[same:], other[same:]), key=len)
    swapped = short == long[1:2] + long[:1] + long[2:]
    added, changed = short == long[1:], short[1:] == long[1:] and len(short) == len(long)
    if swapped or (added and long[0] in ("s", one[same - 1 : same]) and same > 2):
        return True
    # Few slip on the first letter, and many words differ in it alone: dealing and healing.
    return same > 0 and max(len(one), len(other)) >= _LONG and (added or (changed and not surely))
