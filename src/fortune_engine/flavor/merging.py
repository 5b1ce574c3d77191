"""Putting two rulebooks together, as a game does when it goes on to a scene (S1)."""

import copy
import json
from collections.abc import Iterable, Sequence
from functools import partial

import attrs

from fortune_engine.errors import FlavorError, LimitError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.flavor_files import plugin_of
from fortune_engine.flavor.data.id_resolution import Settler
from fortune_engine.flavor.discovery import with_packs
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.plugin import Pack, qualified, read_plugin
from fortune_engine.flavor.references import Wanted
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.limits import MAX_FILE_BYTES, MAX_VALUES, SAVE_ROOM
from fortune_engine.mechanics.names import bare
from fortune_engine.mechanics.validation import short_list


def merged(rules: Rulebook, more: Rulebook) -> Rulebook:
    """The rules with another rulebook's flavors, which replace those with the same id, and its homebrew."""
    packs = {pack.flavor.id: pack for pack in rules._packs}
    new = {pack.flavor.id: pack for pack in more._packs if packs.get(pack.flavor.id) != pack}
    if HOMEBREW in new and HOMEBREW in dict(rules._shelved):
        raise FlavorError("The game's homebrew needs a flavor that is missing, so none can be added to it.")
    if HOMEBREW in new and HOMEBREW in packs:
        parts = [(rules, packs[HOMEBREW]), (more, new.pop(HOMEBREW))]
        others = [pack for id, pack in (packs | new).items() if id != HOMEBREW]
        if (homebrew := collected(parts, others)) != packs[HOMEBREW]:
            new[HOMEBREW] = homebrew
    if not new:
        return rules
    absent, shelved = (
        tuple(pair for pair in pairs if pair[0] not in new) for pairs in (rules._absent, rules._shelved)
    )
    return attrs.evolve(with_packs(rules, new.values()), absent=absent, shelved=shelved)


def collected(parts: Sequence[tuple[Rulebook, Pack]], others: Iterable[Pack]) -> Pack:
    """One homebrew, in which a later entry replaces an earlier. Each part comes with its own rules."""
    requires = dict.fromkeys(required for _, pack in parts for required in pack.flavor.requires)
    flavor = attrs.evolve(parts[0][1].flavor, id=HOMEBREW, requires=tuple(requires))
    latest = {
        (entry.kind, bare(entry.id)): (rules._lookup, pack.flavor.id, _unqualified(entry))
        for rules, pack in parts
        for entry in pack.content
    }
    draft = Pack(flavor, tuple(qualified(entry, HOMEBREW) for *_, entry in latest.values()))
    together = Lookup((*others, draft))
    content = (Settler(partial(_kept, was, own, together)).within(e) for was, own, e in latest.values())
    return read_plugin(plugin_of(flavor, tuple(content), HOMEBREW, SAVE_ROOM), HOMEBREW)


def _unqualified(entry: Content) -> Content:
    plain = copy.copy(entry)
    object.__setattr__(plain, "id", bare(entry.id))
    return plain


def _kept(before: Lookup, own: str, after: Lookup, wanted: Wanted, name: str) -> str:
    """An id that goes on meaning what it did, whatever namesakes another scene has brought."""
    # A tag is not tied to the conditions that had it.
    wanted = "condition" if wanted == "condition-or-tag" else wanted
    was = [
        f"{HOMEBREW}:{bare(entry.id)}" if entry.flavor == own else entry.id
        for entry in before.meanings(wanted, name, own)
    ]
    return name if {entry.id for entry in after.meanings(wanted, name, HOMEBREW)} >= set(was) else was[0]


def check_growth(before: Rulebook, after: Rulebook) -> None:
    """Refuse to add to what a save must carry, once that is past the limits."""
    short_list((*after._packs, *after._absent), "The list of flavors")
    loads = zip(_load(before), _load(after), (MAX_VALUES, MAX_FILE_BYTES), ("values", "bytes"), strict=True)
    for old, new, limit, unit in loads:
        if new > max(old, limit):
            raise LimitError(
                f"The game's homebrew and flavor files would hold {new:,} {unit}; the limit is {limit:,}."
            )


def _load(rules: Rulebook) -> tuple[int, int]:
    carried = [pack for pack in rules._packs if pack.data]
    return sum(pack.size for pack in carried), sum(len(json.dumps(pack.data)) for pack in carried)
