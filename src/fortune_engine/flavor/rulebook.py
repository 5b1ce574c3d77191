"""The `Rulebook`: all the content and house rules of one table."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeVar, overload

import attrs

from fortune_engine.errors import AmbiguousNameError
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
from fortune_engine.flavor.effects import Situational
from fortune_engine.flavor.homebrew import HOMEBREW, Entry, Homebrew, brew
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.plugin import Pack, qualified
from fortune_engine.flavor.references import KINDS, POSSESSIONS, Kind, Wanted, parts
from fortune_engine.flavor.requirements import Tagged
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.limits import brief, note
from fortune_engine.mechanics.names import bare, listed, match_key, one_of, unknown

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
    "possession": "type, trait, gear or condition",
}


class _Catalogue:
    """The ways to look content up, worked out once."""

    def __init__(self, packs: tuple[Pack, ...]) -> None:
        content = [entry for pack in packs for entry in pack.content]
        self.by_id = {(entry.kind, entry.id): entry for entry in content}
        self.scopes = {pack.flavor.id: _scope(pack.flavor.id, packs) for pack in packs}
        self.renamed = {f"{pack.flavor.id}:{old}": new for pack in packs for old, new in pack.flavor.renamed}
        # An id is matched before a name to show, and that before an id of the past.
        self.by_key: dict[tuple[Kind, str], list[Content]] = {}
        self._file((entry, bare(entry.id), entry.flavor) for entry in content)
        self._file((entry, entry.name.replace(":", " "), entry.flavor) for entry in content)
        self._file(
            (entry, bare(old), old.partition(":")[0])
            for old in self.renamed
            for kind in KINDS
            if (entry := self.following(kind, old))
        )

    @cached_property
    def situations(self) -> tuple[str, ...]:
        found = list(parts(list(self.by_id.values()), object))
        tags = {tag for part in found if isinstance(part, Situational) for tag in part.situation}
        return tuple(sorted(tags | {part.tag for part in found if isinstance(part, Tagged)}))

    def _file(self, spellings: Iterable[tuple[Content, str, str]]) -> None:
        found: dict[tuple[Kind, str], list[Content]] = {}
        for entry, name, flavor in spellings:
            for key in (match_key(name), match_key(f"{flavor}:{name}")):
                found.setdefault((entry.kind, key), []).append(entry)
        self.by_key = found | self.by_key

    def following(self, kind: Kind, qualified_id: str) -> Content | None:
        """The content that has this id, or had it before a rename."""
        for _ in range(len(self.renamed) + 1):
            if entry := self.by_id.get((kind, qualified_id)):
                return entry
            if (new := self.renamed.get(qualified_id)) is None:
                break
            qualified_id = new if ":" in new else f"{qualified_id.partition(':')[0]}:{new}"
        return None


def _scope(flavor: str, packs: tuple[Pack, ...]) -> tuple[str, ...]:
    """Where a flavor's bare ids are sought: itself, then what it requires, then the core."""
    requires = {pack.flavor.id: pack.flavor.requires for pack in packs}
    scope = [flavor]
    for member in scope:
        scope += [required for required in requires.get(member, ()) if required not in scope]
    return (*scope, CORE)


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
    _catalogue: _Catalogue = attrs.field(
        eq=False, default=attrs.Factory(lambda self: _Catalogue(self._packs), takes_self=True)
    )

    def __hash__(self) -> int:
        return hash((tuple(self._catalogue.scopes), self.house_rules))

    def __repr__(self) -> str:
        return f"<Rulebook: {', '.join(flavor.id for flavor in self.flavors)}>"

    @property
    def flavors(self) -> tuple[Flavor, ...]:
        """The flavors in play: the core first, then by id."""
        return tuple(pack.flavor for pack in self._packs)

    @property
    def content(self) -> tuple[Content, ...]:
        """Every entry of every kind."""
        return tuple(self._catalogue.by_id.values())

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
    def situations(self) -> tuple[str, ...]:
        """Every situation tag that some effect looks for, in order."""
        return self._catalogue.situations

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

        Args:
            kind: "type", "edge" (powers too), "hindrance", "gear", "healing", "condition", "counter"
                or "npc".
            name: Such as "Silver Knife", or `horror:silver-knife` to settle a clash.
        """
        kind = one_of(kind, KINDS, "kind of content")
        if isinstance(name, Homebrew):
            return qualified(brew(kind, name), HOMEBREW)
        if entry := self._catalogue.by_id.get((kind, note(name, f"The {NOUNS[kind]}"))):
            return entry
        found = {entry.id: entry for entry in self._catalogue.by_key.get((kind, match_key(name)), ())}
        if len(found) > 1:
            raise AmbiguousNameError(f"{brief(name)} could be {listed(found, 'or')}. Give one of those.")
        if not found:
            known = [
                entry.id if ":" in name else bare(entry.id) for entry in self.content if entry.kind == kind
            ]
            raise unknown(NOUNS[kind], name, known)
        return found.popitem()[1]

    def _held(self, kind: Kind, entry: Entry) -> Content | None:
        """The content behind what a character holds; `None` if it is missing, and so inert."""
        return self._catalogue.following(kind, entry) if isinstance(entry, str) else self.find(kind, entry)

    def _meanings(self, wanted: Wanted, name: str, flavor: str) -> Iterator[Content]:
        """What an id means when a flavor writes it: of each kind, the nearest in its scope."""
        scope = self._catalogue.scopes.get(flavor, (CORE,))
        spellings = [f"{member}:{name}" for member in scope]
        if ":" in name:
            spellings = [name] if name.partition(":")[0] in scope else []
        for kind in POSSESSIONS if wanted == "possession" else (wanted,):
            for spelling in spellings:
                if entry := self._catalogue.following(kind, spelling):
                    yield entry
                    break

    def _meant(self, kind: type[C], name: str, flavor: str) -> C | None:
        entry = next(self._meanings(kind.kind, name, flavor), None)
        return entry if isinstance(entry, kind) else None

    def _require(self, wanted: Wanted, name: str, flavor: str) -> list[Content]:
        """Like `_meanings`, but an id that dangles is an error."""
        if found := list(self._meanings(wanted, name, flavor)):
            return found
        scope = self._catalogue.scopes.get(flavor, (CORE,))
        kinds = POSSESSIONS if wanted == "possession" else (wanted,)
        raise unknown(
            NOUNS[wanted], name, [bare(e.id) for e in self.content if e.kind in kinds and e.flavor in scope]
        )
