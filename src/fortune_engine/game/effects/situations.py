"""The situation that someone names for a move, matched against the tags that effects look for (E1)."""

import difflib

from fortune_engine.events.basics import NearMisses
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import match_key, to_tags

# One slip in a word of five letters.
_NEAR = 0.8


def _sought(table: Table, who: str) -> set[str]:
    """Those of the rules, and those of what the character has invented."""
    own = (*table.kit(who).modifiers.values(), *table.kit(who).reaching.values())
    return {*table.rules.situations, *(tag for group in own for a in group for tag in a.modifier.situation)}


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
    keys, others = set(map(match_key, sought)), sorted(sought.difference(tags))
    return tuple(
        (tag, near)
        for tag in tags
        if match_key(tag) not in keys
        for near in difflib.get_close_matches(tag, others, 1, _NEAR)
    )
