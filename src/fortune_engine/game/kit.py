"""What each character's sources add up to. It is derived from the sheet, and never saved."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs

from fortune_engine.flavor.content import Condition, Content, Gear
from fortune_engine.flavor.core import UNARMED
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.character import Character
from fortune_engine.mechanics.names import Ref, bare, spoken


def ref_of(rules: Rulebook, kind: Kind, entry: Entry) -> Ref:
    content = rules._held(kind, entry)
    return Ref(id_of(entry), content.name if content else spoken(id_of(entry)))


@attrs.frozen(eq=False)
class Held:
    """A carried item, with its place in the character's gear. Bare hands have no place."""

    slot: int | None
    gear: Gear
    ref: Ref
    tags: tuple[str, ...]


class Source(NamedTuple):
    """Content whose effects a character has, and the item that it is or is on."""

    content: Content
    item: Held | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.content.id, self.content.name)

    @property
    def slot(self) -> int | None:
        return self.item.slot if self.item else None


@attrs.frozen(eq=False)
class Kit:
    ref: Ref
    items: tuple[Held, ...]
    weapons: tuple[Held, ...]  # Best first.
    armor: tuple[Held, ...]  # Best first.
    effects: dict[str, list[tuple[Source, Effect]]]  # By channel.
    helpless: bool
    timed: bool
    aura: bool


def _held(slot: int | None, gear: Gear) -> Held:
    edges = ["ranged"] * gear.ranged + ["area"] * gear.area
    return Held(slot, gear, Ref(gear.id, gear.name), (bare(gear.id), *edges, *gear.tags))


def _sources(rules: Rulebook, character: Character, items: Iterable[Held]) -> Iterator[Source]:
    ignored = {status.id for status in character.conditions if status.ignored}
    for kind, entry in character._holdings():
        if (
            kind != "gear"
            and not (kind == "condition" and entry in ignored)
            and (found := rules._held(kind, entry))
        ):
            yield Source(found)
    for item in items:
        yield Source(item.gear, item)
        for status in character.gear[item.slot or 0].conditions:
            if condition := rules._held("condition", status.id):
                yield Source(condition, item)


def kit_of(rules: Rulebook, character: Character) -> Kit:
    carried = enumerate(rules._held("gear", item.gear) for item in character.gear)
    items = tuple(_held(slot, gear) for slot, gear in carried if isinstance(gear, Gear))
    weapons = [
        item for item in (*items, _held(None, rules.find("gear", UNARMED))) if item.gear.rating is not None
    ]
    sources = list(_sources(rules, character, items))
    effects: dict[str, list[tuple[Source, Effect]]] = {}
    for source in sources:
        for effect in source.content.effects:
            effects.setdefault(effect._channel, []).append((source, effect))
    modifiers = [
        effect for source in sources for effect in source.content.effects if isinstance(effect, Modifier)
    ]
    statuses = [*character.conditions, *(status for item in character.gear for status in item.conditions)]
    return Kit(
        ref=Ref(character.id, character.name),
        items=items,
        weapons=tuple(sorted(weapons, key=lambda item: -(item.gear.rating or 0))),
        armor=tuple(sorted((item for item in items if item.gear.armor), key=lambda item: -item.gear.armor)),
        effects=effects,
        helpless=any(isinstance(source.content, Condition) and source.content.helpless for source in sources),
        timed=any(status.turns is not None for status in statuses),
        aura=any(modifier.reach in ("allies", "foes") for modifier in modifiers),
    )


@attrs.frozen(eq=False)
class Index:
    """Lookups that keep a move's cost from growing with the cast. Never changed in place."""

    places: dict[str, int]
    kits: dict[str, Kit]
    refs: dict[str, Ref]
    auras: tuple[str, ...]  # Those whose modifiers reach allies or foes.
    channels: frozenset[str]  # Every channel that anyone has, and perhaps some that they had.

    @classmethod
    def of(cls, kits: dict[str, Kit]) -> "Index":
        return cls(
            {who: place for place, who in enumerate(kits)},
            kits,
            {who: kit.ref for who, kit in kits.items()},
            tuple(who for who, kit in kits.items() if kit.aura),
            frozenset(channel for kit in kits.values() for channel in kit.effects),
        )

    def with_kit(self, who: str, kit: Kit) -> "Index":
        kits = self.kits | {who: kit}
        if who not in self.kits or kit.aura != self.kits[who].aura:
            return Index.of(kits)
        return Index(self.places, kits, self.refs, self.auras, self.channels.union(kit.effects))
