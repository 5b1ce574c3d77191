"""The `Rulebook`: all the content and house rules of one table."""

from typing import Literal, TypeVar, overload

import attrs

from fortune_engine.flavor.content import (
    CharacterType,
    Condition,
    Content,
    Counter,
    Edge,
    Gear,
    HealingMethod,
    Hindrance,
    Npc,
    Power,
)
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.homebrew import HOMEBREW, Entry, Homebrew
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.invented_content import brew
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.plugin import Pack, qualified
from fortune_engine.flavor.references import KINDS, Kind, Wanted, kinds_wanted
from fortune_engine.flavor.table_content import Clock, GenreRule
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import ambiguous, bare, one_of, unknown
from fortune_engine.mechanics.validation import note

C = TypeVar("C", bound=Content)

NOUNS: dict[Wanted, str] = {
    "type": "character type",
    "edge": "edge or power",
    "hindrance": "hindrance",
    "gear": "gear",
    "healing": "healing method",
    "condition": "condition",
    "counter": "counter",
    "npc": "NPC template",
    "clock": "clock",
    "genre": "genre rule",
    "condition-or-tag": "condition or tag of one",
    "possession": "type, trait, gear or condition",
}


@attrs.frozen(repr=False, hash=False)
class Rulebook:
    """The flavors and house rules of a table. Make one with `load_rules`.

    Attributes:
        house_rules: The table's house rules.
    """

    _packs: tuple[Pack, ...]
    house_rules: HouseRules
    # Flavors that a save named but that were not to be had, as (id, version). Saving again keeps them.
    _absent: tuple[tuple[str, str], ...] = ()
    # The data that a save carried for any of those, as (id, data).
    _shelved: tuple[tuple[str, str], ...] = attrs.field(default=(), kw_only=True)
    _lookup: Lookup = attrs.field(
        eq=False, default=attrs.Factory(lambda self: Lookup(self._packs), takes_self=True)
    )

    def __hash__(self) -> int:
        return hash((tuple(self._lookup.scopes), self.house_rules))

    def __repr__(self) -> str:
        return f"<Rulebook: {', '.join(flavor.id for flavor in self.flavors)}>"

    @property
    def flavors(self) -> tuple[Flavor, ...]:
        """The flavors in play: the core first, then by id."""
        return tuple(pack.flavor for pack in self._packs)

    @property
    def content(self) -> tuple[Content, ...]:
        """Every entry of every kind. A trait with `choices` is one entry for each."""
        return self._lookup.content

    def _all(self, kind: type[C]) -> tuple[C, ...]:
        return tuple(entry for entry in self.content if isinstance(entry, kind))

    @property
    def character_types(self) -> tuple[CharacterType, ...]:
        """The character types."""
        return self._all(CharacterType)

    @property
    def edges(self) -> tuple[Edge, ...]:
        """The edges that are not powers."""
        return tuple(edge for edge in self._all(Edge) if not isinstance(edge, Power))

    @property
    def powers(self) -> tuple[Power, ...]:
        """The powers."""
        return self._all(Power)

    @property
    def hindrances(self) -> tuple[Hindrance, ...]:
        """The hindrances."""
        return self._all(Hindrance)

    @property
    def gear(self) -> tuple[Gear, ...]:
        """The gear."""
        return self._all(Gear)

    @property
    def healing_methods(self) -> tuple[HealingMethod, ...]:
        """The ways to heal."""
        return self._all(HealingMethod)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The conditions."""
        return self._all(Condition)

    @property
    def counters(self) -> tuple[Counter, ...]:
        """The counters."""
        return self._all(Counter)

    @property
    def npcs(self) -> tuple[Npc, ...]:
        """The NPC templates."""
        return self._all(Npc)

    @property
    def clocks(self) -> tuple[Clock, ...]:
        """The clocks that the flavors declare."""
        return self._all(Clock)

    @property
    def genre_rules(self) -> tuple[GenreRule, ...]:
        """The rules that hold for every PC."""
        return self._lookup.genre_rules

    @property
    def starting_gear(self) -> tuple[Gear, ...]:
        """The gear to offer a new character: all but what every genre at the table lacks (X7)."""
        genres = {
            entry.flavor for entry in (*self.character_types, *(r for r in self.genre_rules if r.lacks))
        }
        lacked = [self._lacked_by(flavor) for flavor in genres] or [set()]
        return tuple(gear for gear in self.gear if not all(gear.id in each for each in lacked))

    def _lacked_by(self, flavor: str) -> set[str]:
        rules = (rule for rule in self.genre_rules if rule.flavor in self._lookup.scopes[flavor])
        return {self._require("gear", name, rule.flavor)[0].id for rule in rules for name in rule.lacks}

    @property
    def situations(self) -> tuple[str, ...]:
        """Every situation tag that some effect looks for, in order."""
        return self._lookup.situations

    @overload
    def find(self, kind: Literal["type"], name: Entry) -> CharacterType: ...
    @overload
    def find(self, kind: Literal["gear"], name: Entry) -> Gear: ...
    @overload
    def find(self, kind: Literal["healing"], name: Entry) -> HealingMethod: ...
    @overload
    def find(self, kind: Literal["condition"], name: Entry) -> Condition: ...
    @overload
    def find(self, kind: Literal["counter"], name: Entry) -> Counter: ...
    @overload
    def find(self, kind: Literal["npc"], name: Entry) -> Npc: ...
    @overload
    def find(self, kind: Kind, name: Entry) -> Content: ...
    def find(self, kind: Kind, name: Entry) -> Content:
        """Look content up by id or name, whatever its letter case, spaces or hyphens.

        Among namesakes, homebrew comes first, and a flavor before those that it builds on and the core.

        Args:
            kind: "type", "edge" (powers too), "hindrance", "gear", "healing", "condition", "counter",
                "npc", "clock" or "genre".
            name: Such as "Silver Knife", or `horror:silver-knife` to settle a clash.
        """
        kind = one_of(kind, KINDS, "kind of content")
        if isinstance(name, Homebrew):
            return qualified(brew(kind, name), HOMEBREW)
        if entry := self._lookup.by_id.get((kind, note(name, f"The {NOUNS[kind]}"))):
            return entry
        found = self._lookup.nearest(kind, name)
        if len(found) > 1:
            raise ambiguous(name, found)
        if not found:
            known = [
                entry.id if ":" in name else bare(entry.id) for entry in self.content if entry.kind == kind
            ]
            raise unknown(NOUNS[kind], name, known)
        return found.popitem()[1]

    def _held(self, kind: Kind, entry: Entry) -> Content | None:
        return self._lookup.held(kind, entry)

    def _meant(self, kind: type[C], name: str, flavor: str) -> C | None:
        """The content of this class that an id means when a flavor writes it."""
        found = self._lookup.meanings(kind.kind, name, flavor)
        return found[0] if found and isinstance(found[0], kind) else None

    def _require(self, wanted: Wanted, name: str, flavor: str) -> tuple[Content, ...]:
        """All that an id means when a flavor writes it. One that means nothing is an error."""
        if found := self._lookup.meanings(wanted, name, flavor):
            return found
        scope = self._lookup.scopes.get(flavor, (CORE,))
        kinds = kinds_wanted(wanted)
        raise unknown(
            NOUNS[wanted], name, [bare(e.id) for e in self.content if e.kind in kinds and e.flavor in scope]
        )
