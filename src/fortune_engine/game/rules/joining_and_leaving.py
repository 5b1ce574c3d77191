"""Coming and going: joining, leaving and being summoned."""

from functools import lru_cache
from itertools import count

import attrs

from fortune_engine.events import Joined, Left
from fortune_engine.flavor.consequences import Summon
from fortune_engine.flavor.content import Npc
from fortune_engine.game.effects.creation import create_npc
from fortune_engine.game.model.character import GM, Character, as_if_fallen
from fortune_engine.game.model.newcomer_checks import has_room_for
from fortune_engine.game.rules.control import release
from fortune_engine.game.rules.turns import enter, withdraw
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.limits import MAX_CHARACTERS, MAX_NAME
from fortune_engine.mechanics.names import slug

# A fight calls up the same few again and again.
_created = lru_cache(maxsize=64)(create_npc)


def join(table: Table, *newcomers: Character) -> None:
    for character in newcomers:
        table.put(character)
    table.vacated = tuple(who for who in table.vacated if who not in table or table[who].npc)
    table.recast()
    for character in newcomers:
        # Reinforcements for another side come because of someone, but not at their call.
        caller = (
            character.summoner
            if character.summoner and table[character.summoner].side == character.side
            else None
        )
        table.tell(Joined, table.ref(character.id), table.ref(caller) if caller else None)
        if table.encounter:
            enter(table, character.id)


def leave(table: Table, leaving: set[str]) -> None:
    """Their summons go with them, and whoever else they controlled goes back to their usual seat."""
    leaving = set(leaving)
    for character in table.values():
        # A summoner always stands earlier in the cast than what they summoned.
        if character.id in leaving or character.summoner in leaving:
            leaving.add(character.id)
            table.tell(Left, table.ref(character.id))
    for character in list(table.values()):
        thrall = character.thrall
        ties = {thrall.master, thrall.controller, character.controller} if thrall else set()
        if character.id not in leaving and ties & leaving:
            release(table, character.id)
    withdraw(table, leaving)
    for character in list(table.values()):
        if character.id in leaving:
            if table.onlooker:
                table.onlooker.note_sheet(as_if_fallen(character))
            del table.characters[character.id]
            table.vacated += () if character.npc else (character.id,)
        elif character.controller in leaving:
            table.put(attrs.evolve(character, controller=GM if character.npc else character.id))
    table.recast()


def _summoned(table: Table, summoner: str | None, template: Npc) -> list[Character]:
    """With no summoner, the table's own (X6)."""
    return [c for c in table.values() if c.summoned and c.summoner == summoner and c.type == template.id]


def can_summon(table: Table, summoner: str | None, template: Npc, limit: int) -> bool:
    standing = sum(character.standing for character in _summoned(table, summoner, template))
    return standing < limit and len(table) < MAX_CHARACTERS and has_room_for(table.values(), template)


def summons(table: Table, caller: Character, by_clock: bool, template: Npc, call: Summon) -> Character:
    """Whom a call brings. They take the place of one who fell, so that a long fight does not fill up."""
    summoner = None if by_clock else caller.id
    fallen = next((c for c in _summoned(table, summoner, template) if not c.standing), None)
    stem = template.name[: MAX_NAME - 10] if slug(template.name) else "Summoned"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    name = fallen.name if fallen else next(name for name in names if slug(name) not in table.index.refs.seen)
    npc = _created(table.rules, name, template=template.id)
    return attrs.evolve(
        npc,
        id=fallen.id if fallen else npc.id,
        side=call.side or caller.side,
        controller=GM if call.side or by_clock else caller.controller,
        summoner=summoner,
        called_by_clock=by_clock,
        summoned_until=call.until,
    )
