"""A game as one player must suppose it to be, so that advice to them gives away no secret (S2)."""

import attrs

from fortune_engine.game.model.character import GM, Character, Item, Seat, may_read
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.rules.turns import withdraw
from fortune_engine.game.stack.rewriting import named_in
from fortune_engine.mechanics.attributes import usual_health

_ORDINARY = 2


def blinded(game: Game, seat: Seat) -> Game:
    """Hidden NPCs are gone, and any other whose sheet is secret is an ordinary one with a sword."""
    table = table_of(game)
    if seat is not GM:
        hidden = {who for who, character in table.characters.items() if character.hidden} - named_in(
            table.stack
        )
        withdraw(table, hidden)
        for who, character in list(table.characters.items()):
            if who in hidden:
                del table.characters[who]
            elif not may_read(seat, character):
                table.put(_as_glimpsed(character))
        table.recast()
    return unsealed(game.rules, table.freeze(), game.results)


def _as_glimpsed(npc: Character) -> Character:
    most = usual_health(_ORDINARY)
    return attrs.evolve(
        npc,
        type=None,
        tough=_ORDINARY,
        quick=_ORDINARY,
        smart=_ORDINARY,
        health=npc.health and (most if npc.health == npc.max_health else most - most // 2),
        max_health=most,
        edges=(),
        hindrances=(),
        gear=(Item("core:sword"),),
        counters=(),
        tags=(),
        temporary_health=0,
        temporary_source=None,
        spent=(),
    )
