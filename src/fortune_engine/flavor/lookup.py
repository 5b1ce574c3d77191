"""The ways to look a rulebook's content up, worked out once."""

from collections.abc import Container, Iterable
from functools import cached_property

from fortune_engine.flavor.boosts import Boost
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.content import Condition, Content, Counter, Edge
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.formulas.facts import LOOKING_BACK, last_round_asked
from fortune_engine.flavor.grants import Passing, with_grants_declared
from fortune_engine.flavor.homebrew import HOMEBREW, Entry
from fortune_engine.flavor.invented_content import brew
from fortune_engine.flavor.modifiers import Modify
from fortune_engine.flavor.plugin import Pack, qualified
from fortune_engine.flavor.reads import reads_of
from fortune_engine.flavor.references import KINDS, Kind, Wanted, kinds_wanted, parts
from fortune_engine.flavor.table_content import Clock, GenreRule
from fortune_engine.flavor.triggers import On, Trigger
from fortune_engine.flavor.variants import with_variants
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import bare, match_key

EVERY_FLAVOR = "*"
"""Stands for the flavor of what the GM writes, which may name anything at the table."""


class Lookup:
    def __init__(self, packs: tuple[Pack, ...]) -> None:
        content = with_grants_declared(with_variants(entry for pack in packs for entry in pack.content))
        self.by_id = {(entry.kind, entry.id): entry for entry in content}
        self.scopes = {pack.flavor.id: _scope(pack.flavor.id, packs) for pack in packs}
        # A flavor comes before those that it builds on.
        self.scopes[EVERY_FLAVOR] = tuple(
            sorted(self.scopes, key=lambda id: (id == CORE, -len(self.scopes[id])))
        )
        self.clocks = tuple(entry for entry in content if isinstance(entry, Clock))
        self.genre_rules = tuple(entry for entry in content if isinstance(entry, GenreRule))
        self.genre_holdings = [(rule.kind, rule.id) for rule in self.genre_rules if rule.effects]
        self.renamed = {f"{pack.flavor.id}:{old}": new for pack in packs for old, new in pack.flavor.renamed}
        self.renamed |= {
            f"{old}-{word}": f"{new}-{word}"
            for old, new in self.renamed.items()
            for kind in ("edge", "hindrance")
            for word in getattr(self.following(kind, old), "choices", ())
        }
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
        self._meanings: dict[tuple[Wanted, str, str], tuple[Content, ...]] = {}

    @cached_property
    def content(self) -> tuple[Content, ...]:
        """What the flavors declare."""
        return tuple(entry for entry in self.in_play if not isinstance(entry, Passing))

    @cached_property
    def in_play(self) -> tuple[Content, ...]:
        """A trait with choices is there only as its variants."""
        return tuple(entry for entry in self.by_id.values() if not getattr(entry, "choices", ()))

    @cached_property
    def situations(self) -> tuple[str, ...]:
        return tuple(sorted({tag for entry in self.in_play for tag in entry.situations}))

    @cached_property
    def channels(self) -> frozenset[Channel]:
        """Every channel that some content has an effect on, or may give a boost on."""
        effects = [effect for entry in self.in_play for effect in entry.effects]
        if any(isinstance(effect, Trigger) and type(effect) is not On for effect in effects):
            effects += [Modify(stat, add=1) for stat in ("attribute", "initiative")]
        effects += [boost._modifier for boost in parts(self.in_play, Boost)]
        return frozenset(each._channel for effect in effects for each in effect._singly)

    def ceiling(self, counter: Counter) -> int:
        """The most that a sheet from outside may hold. If an effect can move that, the rules see to it."""
        return MAX_NUMBER if "counter-max" in self.channels else counter.maximum

    @cached_property
    def shifts_order(self) -> bool:
        """Whether any effect could change the order of turns."""
        return not self.channels.isdisjoint(("initiative", "attribute"))

    @cached_property
    def traced(self) -> frozenset[str]:
        """The ids of the conditions whose giver matters. Noting any other's would split equal states."""
        return frozenset(
            condition.id
            for entry in self.by_id.values()
            for read in reads_of(entry)
            if read.fact == "giver" and read.name
            for condition in self.meanings("condition", read.name, entry.flavor)
        )

    @cached_property
    def remembered(self) -> dict[str, set[tuple[str, str]]]:
        """For each moment that some formula looks back on: the spans, each with the moment and any tag."""
        found: dict[str, set[tuple[str, str]]] = {}
        for read in reads_of(tuple(self.by_id.values())):
            if read.fact in LOOKING_BACK and read.name:
                found.setdefault(read.name.partition(" ")[0], set()).add((read.fact, read.name))
        return found

    @cached_property
    def facts(self) -> frozenset[str]:
        """The names of all that some formula reads."""
        return frozenset(read.fact for read in reads_of(tuple(self.by_id.values())))

    @cached_property
    def last_round(self) -> int:
        return last_round_asked(reads_of(tuple(self.by_id.values())))

    @cached_property
    def shared(self) -> frozenset[str]:
        """The ids of the conditions for which every giver matters, and not only the last."""
        sought = {read.name for read in reads_of(tuple(self.by_id.values())) if read.fact == "givers"}
        return frozenset(each.id for tag in sought for each in self.marked(str(tag)))

    def marked(self, tag: str) -> list[Condition]:
        """The conditions that have this id or tag."""
        return self._conditions_by_tag.get(tag, [])

    @cached_property
    def _conditions_by_tag(self) -> dict[str, list[Condition]]:
        found: dict[str, list[Condition]] = {}
        for entry in (each for each in self.in_play if isinstance(each, Condition)):
            for tag in {entry.id, bare(entry.id), *entry.tags}:
                found.setdefault(tag, []).append(entry)
        return found

    def nearest(self, kind: Kind, name: str) -> dict[str, Content]:
        """What a name may mean, by id. Homebrew comes first, and a flavor before those that it builds on."""
        key = match_key(name)
        found = self.by_key.get((kind, f"{HOMEBREW}:{key}")) or self.by_key.get((kind, key), [])
        bases = {base for entry in found for base in self.scopes[entry.flavor] if base != entry.flavor}
        return {entry.id: entry for entry in found if entry.flavor not in bases}

    def unmet(self, edge: Content, held: Container[str]) -> list[Content]:
        """The edges that this one requires, and whose ids are not among those held."""
        required = edge.requires if isinstance(edge, Edge) else ()
        meant = (each for name in required for each in self.meanings("edge", name, edge.flavor))
        return [each for each in meant if each.id not in held]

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

    def held(self, kind: Kind, entry: Entry) -> Content | None:
        """The content behind what a character holds; `None` if it is missing, and so inert."""
        return (
            self.following(kind, entry) if isinstance(entry, str) else qualified(brew(kind, entry), HOMEBREW)
        )

    def meanings(self, wanted: Wanted, name: str, flavor: str) -> tuple[Content, ...]:
        """What an id means when a flavor writes it: of each kind, the nearest in its scope."""
        if known := self._meanings.get((wanted, name, flavor)):
            return known
        scope = self.scopes.get(flavor, (CORE,))
        spellings = [f"{member}:{name}" for member in scope]
        if ":" in name:
            spellings = [name] if name.partition(":")[0] in scope else []
        found: tuple[Content, ...] = ()
        for kind in kinds_wanted(wanted):
            found += tuple(filter(None, (self.following(kind, spelling) for spelling in spellings)))[:1]
        if wanted == "condition-or-tag" and not found and ":" not in name:
            found = tuple(self.marked(name))
        if found:
            self._meanings[wanted, name, flavor] = found
        return found


def _scope(flavor: str, packs: tuple[Pack, ...]) -> tuple[str, ...]:
    """Where a flavor's bare ids are sought: itself, then what it requires, then the core."""
    requires = {pack.flavor.id: pack.flavor.requires for pack in packs}
    scope = [flavor]
    for member in scope:
        scope += [required for required in requires.get(member, ()) if required not in scope]
    return (*scope, CORE)
