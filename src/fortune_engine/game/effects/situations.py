"""The situation that someone names for a move, matched against the tags that effects look for (E1)."""

import difflib

from fortune_engine.events.basics import NearMisses
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import match_key, to_tags

# One slip in a word of five letters.
_NEAR = 0.8


def _own(table: Table, who: str) -> set[str]:
    own = (*table.kit(who).modifiers.values(), *table.kit(who).reaching.values())
    return {tag for group in own for active in group for tag in active.modifier.situation}


def _sought(table: Table, who: str) -> set[str]:
    """Those of the rules, and those of what the character has invented."""
    return {*table.rules.situations, *_own(table, who)}


def _open_to(table: Table, who: str) -> set[str]:
    """A scene's homebrew may be a hidden NPC's, so of that only their own counts (S2)."""
    held = table.kit(who).holdings
    known = (c for c in table.rules.content if c.flavor != HOMEBREW or (c.kind, c.id) in held)
    return {*(tag for content in known for tag in content.situations), *_own(table, who)}


def tags_for(table: Table, who: str, situation: tuple[str, ...]) -> tuple[str, ...]:
    """Spaces and hyphens do not matter, so "lock picking" brings in the tag `lockpicking` too."""
    if not situation:
        return ()
    tags, sought = to_tags(situation), _sought(table, who)
    if sought.issuperset(tags):
        return tags
    keys = {match_key(tag) for tag in tags if tag not in sought}
    return tuple(dict.fromkeys([*tags, *sorted(tag for tag in sought if match_key(tag) in keys)]))


def near_misses(table: Table, who: str, situation: tuple[str, ...]) -> NearMisses:
    """Each tag that nothing looks for, with the one that was likely meant. A slip would cost an edge."""
    if not situation:
        return ()
    tags, sought = tags_for(table, who, situation), _sought(table, who)
    keys = set(map(match_key, sought))
    if not (slips := [tag for tag in tags if match_key(tag) not in keys]):
        return ()
    others = sorted(_open_to(table, who).intersection(sought).difference(tags))
    return tuple((tag, near) for tag in slips for near in difflib.get_close_matches(tag, others, 1, _NEAR))
