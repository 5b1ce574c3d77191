"""One piece of content, ready to show."""

from collections.abc import Iterator

import attrs

from fortune_engine.flavor.abilities import Ability
from fortune_engine.flavor.content import Archetype, Condition, Content, Counter, Gear, HealingMethod, Power
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.table_content import Clock
from fortune_engine.game.play.layout import Block, LaidOut, Row
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.names import Ref, spoken
from fortune_engine.mechanics.saved import saved_as

# What one is called, and the title of their section, in a catalogue's order.
HEADINGS: dict[str, tuple[str, str]] = {
    "genre": ("Genre rule", "Genre rules"),
    "type": ("Type", "Character types"),
    "edge": ("Edge", "Edges"),
    "power": ("Power", "Powers"),
    "hindrance": ("Hindrance", "Hindrances"),
    "gear": ("Gear", "Gear"),
    "healing": ("Healing", "Healing"),
    "condition": ("Condition", "Conditions"),
    "counter": ("Counter", "Counters"),
    "clock": ("Clock", "Clocks"),
    "npc": ("Template", "NPCs"),
}


@saved_as("entry")
@attrs.frozen(kw_only=True)
class Described(LaidOut):
    """One entry of a sheet or a catalogue. A field that does not suit its kind is empty.

    Attributes:
        kind: Its kind of content. A power's is "edge".
        id: Its qualified id.
        name: What it is called.
        label: Its name with its state, such as "Pistol #2 (3 uses left)".
        section: The title under which a catalogue lists it, such as "Powers".
        description: A line to read aloud.
        effects: What it does, a sentence at a time.
        situations: The tags that its effects look for.
        abilities: What it lets its holder `Use`.
        tags: Those of gear, a type, a template or a healing method.
        power: It is a power.
        missing: The rules lack it, so it does nothing.
        offered: False for gear that the genre does not offer to a new character. Only a catalogue says so.
        rating: What a weapon adds to damage.
        armor: The damage that it soaks.
        ranged: It can reach a far target.
        area: One attack can hit several targets.
        wound: Luck can be burned to ignore this condition.
        helpless: This condition's bearer cannot act.
        maximum: A counter's maximum, a clock's size, or the uses of a new item.
        value: On a sheet, where a counter stands.
        uses: On a sheet, the uses that an item has left.
        number: On a sheet with several of this item, which one it is. A move names it as `knife#2`.
        conditions: On a sheet, an item's own conditions.
        turns: On a sheet, the turns that a timed condition has left.
        until: On a sheet, what else ends a condition.
        ignored: On a sheet, Luck was burned so that this wound has no effect.
    """

    kind: Kind
    id: str
    name: str
    label: str
    section: str
    description: str = ""
    effects: tuple[str, ...] = ()
    situations: tuple[str, ...] = ()
    abilities: tuple[Ref, ...] = ()
    tags: tuple[str, ...] = ()
    power: bool = False
    missing: bool = False
    offered: bool = True
    rating: int | None = None
    armor: int = 0
    ranged: bool = False
    area: bool = False
    wound: bool = False
    helpless: bool = False
    maximum: int | None = None
    value: int | None = None
    uses: int | None = None
    number: int | None = None
    conditions: "tuple[Described, ...]" = ()
    turns: int | None = None
    until: Until | None = None
    ignored: bool = False

    @property
    def noun(self) -> str:
        """What a sheet calls one of its kind, such as "Edge" or "Power"."""
        return HEADINGS["power" if self.power else self.kind][0]

    def _blocks(self) -> Iterator[Block]:
        yield self._rows(self.label)

    def _rows(self, heading: str) -> Block:
        description = [Row("description", self.description)] if self.description else []
        return Row("name", heading), *description, *(Row("effect", effect) for effect in self.effects)


attrs.resolve_types(Described)


def described(content: Content) -> Described:
    power = isinstance(content, Power)
    entry = Described(
        kind=content.kind,
        id=content.id,
        name=content.name,
        label=content.name,
        section=HEADINGS["power" if power else content.kind][1],
        # A long one may be wrapped in its file.
        description=" ".join(content.description.split()),
        effects=content.describe(),
        situations=content.situations,
        abilities=tuple(offer_ref(content, each) for each in content.effects if isinstance(each, Ability)),
        tags=content.tags if isinstance(content, Gear | Archetype | HealingMethod) else (),
        power=power,
    )
    match content:
        case Gear(rating=rating, armor=armor, ranged=ranged, area=area, uses=uses):
            return attrs.evolve(entry, rating=rating, armor=armor, ranged=ranged, area=area, maximum=uses)
        case Condition(wound=wound, helpless=helpless):
            return attrs.evolve(entry, wound=wound, helpless=helpless)
        case Counter(maximum=maximum) | Clock(size=maximum):
            return attrs.evolve(entry, maximum=maximum)
    return entry


def inert(kind: Kind, id: str) -> Described:
    """What stands for content that the rules lack."""
    effects = (f"The rules lack {id}, so it does nothing.",)
    name, section = spoken(id), HEADINGS[kind][1]
    return Described(kind=kind, id=id, name=name, label=name, section=section, effects=effects, missing=True)
