"""A kit: the weapons, armor and effects that a character has from all that they hold.

It is worked out from the sheet, and never saved, so no effect can outlive its source.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

import attrs

from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.boosts import counted_as
from fortune_engine.flavor.channels import Channel, Moment
from fortune_engine.flavor.content import Condition, Content, Gear, HealingMethod, Power, Trait
from fortune_engine.flavor.core import UNARMED
from fortune_engine.flavor.costs import NO_COST, Cost
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.formulas import SELF, Read
from fortune_engine.flavor.formulas.facts import CROWDS
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.tag_modifiers import Suppress
from fortune_engine.flavor.triggers import Trigger
from fortune_engine.game.model.character import Character, Status
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.durations import BY_TURNS, FLEETING, Until
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref, bare, spoken
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.mechanics.roster import distinct_names

_ONE_USE = Cost(uses=1)
POWER = "power"

Offered = TypeVar("Offered", Ability, Reaction)


def ref_of(rules: Rulebook, kind: Kind, entry: Entry) -> Ref:
    return _ref(rules._lookup, kind, entry)


@lru_cache(maxsize=1_024)
def _ref(lookup: Lookup, kind: Kind, entry: Entry) -> Ref:
    content = lookup.held(kind, entry)
    return Ref(id_of(entry), content.name if content else spoken(id_of(entry)))


@inner_value(eq=False)
class Held:
    """A carried item, with its place in the character's gear. Bare hands have no place."""

    slot: int | None
    gear: Gear
    ref: Ref
    tags: tuple[str, ...]
    disabled: bool = False


@inner_value(slots=False, eq=False)
class Source:
    """Content whose effects a character has, and the item that it is or is on."""

    content: Content
    item: Held | None = None

    @remembered
    def ref(self) -> Ref:
        return self.content._ref

    @remembered
    def flavor(self) -> str:
        return self.content.flavor

    @remembered
    def cause(self) -> tuple[str, ...]:
        """The tags of whatever it sets going."""
        content = self.content
        own = content.tags if isinstance(content, Condition | HealingMethod | Trait) else ()
        marks = (POWER,) if isinstance(content, Power) else ()
        return tuple(
            dict.fromkeys((*marks, *map(bare, content._ids), *own, *(self.item.tags if self.item else ())))
        )

    @property
    def slot(self) -> int | None:
        return self.item.slot if self.item else None


class Active(NamedTuple):
    """A modifier that someone has. Two with the same `key` count once."""

    source: Source
    modifier: Modifier
    key: Hashable


@inner_value(slots=False, eq=False)
class Granted(Generic[Offered]):
    """An ability or a reaction that someone has."""

    ref: Ref
    source: Source
    effect: Offered

    @remembered
    def terms(self) -> str:
        """When it works, in words. Each hand and hit asks whether a reaction does, and is told why not."""
        return ", ".join(self.effect._clauses())

    @remembered
    def cause(self) -> tuple[str, ...]:
        """The tags of whatever it sets going."""
        marks: tuple[str, ...] = (
            ("reaction",) if isinstance(self.effect, Reaction) else ("ability", *self.effect.tags)
        )
        return tuple(dict.fromkeys((*marks, bare(self.ref.id), *self.source.cause)))

    @property
    def price(self) -> Cost:
        """Unless it says otherwise, using a limited item spends one use (K6)."""
        if self.effect.cost is not None:
            return self.effect.cost
        return _ONE_USE if self.source.item and self.source.item.gear.uses else NO_COST


@inner_value(slots=False, eq=False)
class Kit:
    """Characters who hold the same things share one, so it is never changed once it is made.

    Attributes:
        weapons: The highest rating first. Bare hands are among them.
        holdings: The kind and id of all that they hold, but for their items' conditions.
        modifiers: Those of their own stats.
        reaching: Those that reach another party to an action.
        auras: Those that reach further.
        setters: The ids of the content that sets a stat.
        listening: The triggers that may hear of others. `triggers` has the rest.
        awaits: All that would end a condition of theirs or of their items, or recharge an item.
        timed: Some of that goes by turns.
        switched_off: What they hold that is dormant, suppressed or disabled.
    """

    items: tuple[Held, ...]
    weapons: tuple[Held, ...]
    armor: tuple[Held, ...]
    holdings: frozenset[tuple[Kind, str]]
    helpless: bool
    awaits: frozenset[Until]
    timed: bool
    absent: bool
    switched_off: list[Content]
    channels: set[Channel] = attrs.Factory(set)
    modifiers: dict[Channel, list[Active]] = attrs.Factory(dict)
    reaching: dict[Channel, list[Active]] = attrs.Factory(dict)
    setters: list[str] = attrs.Factory(list)
    auras: list[Active] = attrs.Factory(list)
    triggers: dict[Moment, list[tuple[Source, Trigger]]] = attrs.Factory(dict)
    listening: dict[Moment, list[tuple[Source, Trigger]]] = attrs.Factory(dict)
    abilities: list[Granted[Ability]] = attrs.Factory(list)
    reactions: list[Granted[Reaction]] = attrs.Factory(list)

    @remembered
    def gear_by_id(self) -> dict[str, list[Held]]:
        """The copies of each item, in the order in which they are carried. Bare hands come last."""
        found: dict[str, list[Held]] = {}
        for item in (*self.items, *(weapon for weapon in self.weapons if weapon.slot is None)):
            found.setdefault(item.ref.id, []).append(item)
        return found

    @remembered
    def abilities_by_id(self) -> dict[str, list[Granted[Ability]]]:
        found: dict[str, list[Granted[Ability]]] = {}
        for offer in self.abilities:
            found.setdefault(offer.ref.id, []).append(offer)
        return found

    @remembered
    def responses(self) -> list[Granted[Reaction]]:
        """The reactions that answer someone else's action."""
        return [offer for offer in self.reactions if offer.effect.to]

    @remembered
    def gear_names(self) -> dict[str, str]:
        return distinct_names(copies[0].ref for copies in self.gear_by_id.values())

    @remembered
    def ability_names(self) -> dict[str, str]:
        return distinct_names(offer.ref for offer in self.abilities)

    @remembered
    def reaction_names(self) -> dict[str, str]:
        return distinct_names(offer.ref for offer in self.reactions)


def kit_of(rules: Rulebook, character: Character) -> Kit:
    return _kit(
        rules._lookup,
        (*character._holdings(), *(() if character.npc else rules._lookup.genre_holdings)),
        tuple([status.id for status in character.conditions if status.ignored]),
        tuple([tuple([status.id for status in item.conditions]) for item in character.gear]),
        frozenset(_awaited(character)),
        any(status.bound for status in _statuses(character)),
    )


def _statuses(character: Character) -> Iterator[Status]:
    return chain(character.conditions, *[item.conditions for item in character.gear])


def _awaited(character: Character) -> Iterator[Until]:
    for status in _statuses(character):
        if status.turns is not None:
            yield "turn-end"
        if status.until:
            yield status.until
    for spent in character.spent:
        if spent.until in FLEETING:
            yield spent.until
    for item in character.gear:
        for spent in item.spent:
            yield "turn-start" if isinstance(spent.until, int) else spent.until


# Conditions come and go all through a fight, and the same few kits come round again.
@lru_cache(maxsize=2_048)
def _kit(
    lookup: Lookup,
    holdings: tuple[tuple[Kind, Entry], ...],
    ignored: tuple[str, ...],
    item_conditions: tuple[tuple[str, ...], ...],
    awaits: frozenset[Until],
    bound: bool,
) -> Kit:
    working = [(kind, entry) for kind, entry in holdings if kind != "condition" or entry not in ignored]
    sources = [
        Source(found) for kind, entry in working if kind != "gear" and (found := lookup.held(kind, entry))
    ]
    bases = [(source.content.kind, id) for source in sources for id in source.content._ids[1:]]
    held, sources = sources, _without_dormant(lookup, sources)
    items: list[Held] = []
    for slot, entry in enumerate(entry for kind, entry in holdings if kind == "gear"):
        if item := _held(lookup, slot, entry):
            conditions = list(filter(None, (lookup.held("condition", id) for id in item_conditions[slot])))
            if off := [each for each in conditions if isinstance(each, Condition) and each.disables]:
                item = attrs.evolve(item, disabled=True)
            items.append(item)
            sources += [Source(content, item) for content in off or (item.gear, *conditions)]
    ready = [item for item in items if not item.disabled]
    everything = [*(source.content for source in held), *(item.gear for item in items)]
    sources = _unsuppressed(sources)
    live = {source.content.id for source in sources}
    helpless = any(
        isinstance(source.content, Condition) and not source.item and source.content.helpless
        for source in sources
    )
    weapons = [
        item for item in (*ready, _held(lookup, None, UNARMED)) if item and item.gear.rating is not None
    ]
    kit = Kit(
        items=tuple(items),
        weapons=tuple(sorted(weapons, key=lambda item: -(item.gear.rating or 0))),
        armor=tuple(sorted((item for item in ready if item.gear.armor), key=lambda item: -item.gear.armor)),
        holdings=frozenset([*((kind, id_of(entry)) for kind, entry in holdings), *bases]),
        helpless=helpless,
        awaits=awaits,
        absent=any(getattr(source.content, "absent", False) for source in sources),
        switched_off=[each for each in everything if each.id not in live],
        timed=not awaits.isdisjoint((*BY_TURNS, *FLEETING)),
    )
    if bound:
        kit.channels.add("bound")
    if not awaits.isdisjoint(FLEETING):
        kit.channels.add("fleeting")
    if "check" in awaits:
        kit.channels.add("expiring")
    for source in sources:
        for effect in source.content.effects:
            _file(kit, source, effect)
    return kit


def _without_dormant(lookup: Lookup, sources: list[Source]) -> list[Source]:
    """An edge does nothing while one that it requires is missing, or dormant in its turn."""
    edges = {id for source in sources if source.content.kind == "edge" for id in source.content._ids}
    awake = [source for source in sources if not lookup.unmet(source.content, edges)]
    return sources if len(awake) == len(sources) else _without_dormant(lookup, awake)


def _unsuppressed(sources: list[Source]) -> list[Source]:
    """No entry switches itself off, and one that is switched off still switches others off."""
    bans = [(s.content, e.what) for s in sources for e in s.content.effects if isinstance(e, Suppress)]
    return [
        source
        for source in sources
        if not any(by is not source.content and not set(what).isdisjoint(source.cause) for by, what in bans)
    ]


def _held(lookup: Lookup, slot: int | None, entry: Entry) -> Held | None:
    gear = lookup.held("gear", entry)
    if not isinstance(gear, Gear):
        return None
    return Held(slot, gear, Ref(gear.id, gear.name), gear._tags)


def _file_modifier(kit: Kit, source: Source, modifier: Modifier) -> None:
    content, channel = source.content, modifier._channel
    # Two of the same thing count once, but each piece of armor is judged by itself.
    piece = source.slot if channel == "armor" and source.item and source.item.gear.armor else None
    active = Active(
        source, modifier, (content.kind, counted_as(content.id), content.effects.index(modifier), piece)
    )
    if modifier.reach.among & CROWDS:
        kit.auras.append(active)
    else:
        (kit.modifiers if modifier.reach == SELF else kit.reaching).setdefault(channel, []).append(active)
    if content.id not in kit.setters and any(change.way == "set" for change in modifier._changes):
        kit.setters.append(content.id)
    if channel in ("max-health", "uses", "counter-max") and not all(map(_is_on_the_sheet, modifier._asks)):
        kit.channels.add("restless")


def _is_on_the_sheet(read: Read) -> bool:
    """Whether it changes only when the kit is made anew."""
    return read.fact in ("self", "tags") or (
        read.of == "self" and read.fact in (*ATTRIBUTES, "has", "max_health")
    )


def _file(kit: Kit, source: Source, effect: Effect) -> None:
    content = source.content
    kit.channels.add(effect._channel)
    if isinstance(effect, Modifier):
        _file_modifier(kit, source, effect)
    elif isinstance(effect, Trigger):
        filed = kit.triggers if effect.whose == "self" else kit.listening
        for moment in effect._moments:
            kit.channels.add(moment)
            filed.setdefault(moment, []).append((source, effect))
    elif isinstance(effect, Ability):
        kit.abilities.append(Granted(offer_ref(content, effect), source, effect))
    elif isinstance(effect, Reaction):
        kit.reactions.append(Granted(offer_ref(content, effect), source, effect))
