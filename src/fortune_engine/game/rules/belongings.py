"""Gaining, losing and passing on gear and traits in the middle of play."""

from functools import partial

import attrs

from fortune_engine.errors import BuildError, LimitError
from fortune_engine.events import Given, ItemPassed, Taken
from fortune_engine.flavor.choices import May, OneOf
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.homebrew import Entry
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.sheet_consequences import Gain, Loot, Lose
from fortune_engine.flavor.variants import variants
from fortune_engine.game.effects.aims import might_be_among, plan_consequence
from fortune_engine.game.effects.creation import equipped
from fortune_engine.game.effects.firing import Origin
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Item
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.consequence_plans import slots_meant
from fortune_engine.game.stack.rewriting import rewritten
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.limits import MAX_GAINED, MAX_LIST


def remove_item(table: Table, who: str, slot: int) -> Item:
    """The items after it move up, so whatever waits to use one of them is told its new place."""

    def follow(part: object) -> object:
        if (
            isinstance(part, Occasion | Origin)
            and part.who == who
            and part.slot is not None
            and part.slot >= slot
        ):
            return attrs.evolve(part, slot=None if part.slot == slot else part.slot - 1)
        return part

    gear = table[who].gear
    refit(table, attrs.evolve(table[who], gear=gear[:slot] + gear[slot + 1 :]))
    table.stack[:] = rewritten(tuple(table.stack), follow)
    table.toil += len(table.stack)
    return gear[slot]


def has_room(table: Table, who: str) -> bool:
    return len(table[who].gear) < MAX_LIST


def pass_item(table: Table, who: str, slot: int, to: str, *, taken: bool) -> None:
    """It keeps its uses and its conditions (S3)."""
    item = remove_item(table, who, slot)
    refit(table, attrs.evolve(table[to], gear=(*table[to].gear, item)))
    table.tell(ItemPassed, table.ref(who), table.ref(to), ref_of(table.rules, "gear", item.gear), taken)


def _meant(table: Table, origin: Origin, consequence: Gain | Lose) -> Content | None:
    found = (
        table.rules._lookup.meanings(kind, name, origin.flavor) for kind, name in consequence._named.items()
    )
    return next((content for meanings in found for content in meanings), None)


@plan_consequence.register
def _gain(gain: Gain, table: Table, origin: Origin, who: str) -> Deed | None:
    c = table[who]
    # Each gain makes the kit anew, and what is gained may itself give more.
    held = c.gear if gain.gear else c.edges if gain.edge else c.hindrances
    if len(held) >= MAX_GAINED or (content := _meant(table, origin, gain)) is None:
        return None
    if choices := list(variants(content)):
        return _ask_which(table, origin, who, choices)
    try:
        richer = equipped(table.rules, table[who], **{content.kind: content.id})
    except (BuildError, LimitError):
        return None

    def deed() -> None:
        refit(table, richer)
        table.tell(Given, table.ref(who), content._ref)

    return deed if richer != table[who] else None


def _ask_which(table: Table, origin: Origin, who: str, choices: list[Content]) -> Deed | None:
    gains = (Gain(edge=c.id) if c.kind == "edge" else Gain(hindrance=c.id) for c in choices)
    return plan_consequence(OneOf([May(gain) for gain in gains]), table, origin, who)


@plan_consequence.register
def _lose(lose: Lose, table: Table, origin: Origin, who: str) -> Deed | None:
    if not (lose.edge or lose.hindrance):
        slots = slots_meant(table, origin, lose.gear, who)
        return partial(_drop, table, who, slots[0]) if slots else None
    trait = _meant(table, origin, lose)
    if trait is None or (trait.kind, trait.id) not in table.kit(who).holdings:
        return None
    return partial(_forget, table, who, trait)


def _drop(table: Table, who: str, slot: int) -> None:
    table.tell(Taken, table.ref(who), ref_of(table.rules, "gear", table[who].gear[slot].gear))
    remove_item(table, who, slot)


def _forget(table: Table, who: str, trait: Content) -> None:
    def others(kind: Kind, held: tuple[Entry, ...]) -> tuple[Entry, ...]:
        def goes(entry: Entry) -> bool:
            found = table.rules._held(kind, entry)
            return kind == trait.kind and found is not None and trait.id in found._ids

        return tuple(entry for entry in held if not goes(entry))

    c = table[who]
    table.tell(Taken, table.ref(who), trait._ref)
    refit(table, attrs.evolve(c, edges=others("edge", c.edges), hindrances=others("hindrance", c.hindrances)))


@plan_consequence.register
def _loot(loot: Loot, table: Table, origin: Origin, who: str) -> Deed | None:
    kit = table.kit(who)
    best_first = [item.slot for item in (*kit.weapons, *kit.items) if item.slot is not None]
    slots = slots_meant(table, origin, loot.gear, who) if loot.gear or origin.item else best_first
    to = next(iter(might_be_among(table, origin, loot.to)), who)
    if not slots or who == to or absence(table, to) or not has_room(table, to):
        return None
    return partial(pass_item, table, who, slots[0], to, taken=who != origin.who)
