"""A game as one player must suppose it to be, so that advice to them gives away no secret (S2)."""

from typing import cast

from fortune_engine.game.model.character import GM, Character, Item, Seat
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.secrecy import seen_cast, seen_clocks
from fortune_engine.game.rules.turns import withdraw
from fortune_engine.game.stack.rewriting import named_in
from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.attributes import usual_health

_ORDINARY = 2


def blinded(game: Game, seat: Seat) -> Game:
    """What the seat cannot see is gone, and an NPC that it only glimpses is an ordinary one with a sword."""
    if seat is GM:
        return game
    table, seen = table_of(game), {each.id: each for each in seen_cast(game, seat)}
    # The action that waits cannot go on without those whom it names.
    gone = table.characters.keys() - seen - named_in(table.stack)
    withdraw(table, gone)
    for character in game:
        if character.id in gone:
            del table.characters[character.id]
        elif not isinstance(seen.get(character.id), Character):
            table.put(_ordinary(character))
        else:
            table.put(cast(Character, seen[character.id]))
    table.recast()
    # Only what is named here comes along, so whatever is new in a state stays secret.
    all_of_it, clocks = table.freeze(), seen_clocks(table.clocks, seat)
    kept = all_of_it.characters, all_of_it.encounter, all_of_it.stack, all_of_it.paid, all_of_it.index
    return unsealed(game.rules, State(*kept, clocks, area_size=table.area_size), game.results)


def _ordinary(npc: Character) -> Character:
    """It is built up from what anyone at the table can see, so no secret comes along."""
    most = usual_health(_ORDINARY)
    return Character(
        id=npc.id,
        name=npc.name,
        npc=True,
        type=None,
        tough=_ORDINARY,
        quick=_ORDINARY,
        smart=_ORDINARY,
        health=npc.health and (most if npc.health == npc.max_health else most - most // 2),
        max_health=most,
        edges=(),
        hindrances=(),
        gear=(Item("core:sword"),),
        conditions=tuple(status for status in npc.conditions if not status.private),
        counters=(),
        tags=(),
        fortune=npc.fortune,
        luck=None,
        side=npc.side,
        controller=npc.controller,
        summoner=npc.summoner,
        dead=npc.dead,
        away=False,
        ignoring_wound=False,
        hidden=npc.hidden,
        thrall=npc.thrall,
        fled=npc.fled,
        called_by_clock=npc.called_by_clock,
    )
