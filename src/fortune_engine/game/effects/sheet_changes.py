"""Storing a changed sheet, with all that follows from the change."""

import attrs

from fortune_engine.events import ControlChanged, TemporaryHealthChanged
from fortune_engine.game.effects.maximums import remeasure
from fortune_engine.game.model.character import Character, freed
from fortune_engine.game.model.index import refitted
from fortune_engine.game.model.kit import Kit, kit_of
from fortune_engine.game.stack.table import Table


def refit(table: Table, *characters: Character) -> None:
    """Store characters whose traits, gear, conditions or list of counters changed."""
    kits = {}
    for character in characters:
        kits[character.id] = kit = kit_of(table.rules, character)
        table.toil += len(kit.holdings) + len(kit.items)
        table.put(_in_order_gained(table, character, kit) if kit.setters or character.gained else character)
    table.index = refitted(table.index, table.values(), kits)
    for character in characters:
        if character.thrall or character.temporary_source:
            _lapse(table, character.id)
    remeasure(table, kits)


def _in_order_gained(table: Table, character: Character, kit: Kit) -> Character:
    """Of several effects that set one stat, the latest gained stands (X1)."""
    before = character.gained or table.index.kits.get(character.id, kit).setters
    order = list(dict.fromkeys([*(id for id in before if id in kit.setters), *kit.setters]))
    return attrs.evolve(character, gained=() if order == kit.setters else tuple(order))


def _lapse(table: Table, who: str) -> None:
    """Temporary health and control are written on the sheet, so here they end with their source."""
    held, character = {id for _, id in table.kit(who).holdings}, table[who]
    if character.temporary_source and character.temporary_source not in held:
        table.put(attrs.evolve(character, temporary_health=0, temporary_source=None))
        table.tell(TemporaryHealthChanged, table.ref(who), -character.temporary_health, 0)
    if character.thrall and character.thrall.condition not in held:
        reseat(table, freed(table[who]))
        table.recast()
        table.tell(ControlChanged, table.ref(who), None)


def reseat(table: Table, character: Character) -> None:
    """Store someone whose side or seat changed. Their thralls and their summons go with them."""
    old, side, seat = table[character.id], character.side, character.controller
    before = old.side, old.controller
    table.put(character)
    if before == (side, seat):
        return
    for who in table:
        other = table[who]
        follows = other.summoner == old.id and (other.own_side, other.own_controller) == before
        if thrall := other.thrall:
            if follows:
                # A summons that someone controls will go back to where its summoner now stands.
                other = attrs.evolve(other, thrall=attrs.evolve(thrall, side=side, controller=seat))
                table.put(other)
            follows = thrall.master == old.id
        if follows:
            reseat(table, attrs.evolve(other, side=side, controller=seat))
