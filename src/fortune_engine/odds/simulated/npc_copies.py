"""Finding the foe that a name means, and making a game with any number of copies of it."""

import itertools
import re
from collections.abc import Hashable
from itertools import islice

import attrs

from fortune_engine.errors import BadValueError, UnknownNameError
from fortune_engine.game.effects.creation import create_npc
from fortune_engine.game.model.character import PLAYERS, Character, nameless
from fortune_engine.game.plans.gm_table import remembered_surprise
from fortune_engine.game.play.game import Game, new_game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.mechanics.names import ambiguous, bare, is_called, match_key, slug, unknown


def unnumbered(name: str) -> str:
    return re.sub(r"[ -]\d+$", "", name)


def foe_to_copy(game: Game, name: str) -> tuple[Character, set[str]]:
    """The NPC to copy, and the ids of all whom the copies replace."""
    npcs = [c for c in game if c.npc and not c.summoned]
    named, group = _named(npcs, name)
    named = named or [_from_template(game, name, npcs)]
    foes = [c for c in named if c.own_side != PLAYERS]
    if not foes:
        raise BadValueError(f"{named[0].name} is on the players' side. Name one of their foes.")
    # In a fight that is under way, some of them may be hurt.
    healthiest = sorted((c for c in foes if c.standing), key=lambda each: -each.health)
    if not healthiest:
        raise BadValueError(f"{foes[0].name} has fallen, so copies would be no threat.")
    first = healthiest[0]
    kinds = {_kind(game, each): each.id for each in reversed(healthiest)}
    if len(kinds) > 1:
        raise ambiguous(name, sorted(kinds.values()))
    model = attrs.evolve(first, id=unnumbered(first.id), name=unnumbered(first.name))
    return model, {c.id for c in group if _kind(game, c) in kinds}


def _named(npcs: list[Character], name: str) -> tuple[list[Character], list[Character]]:
    """Those whom a name fits best, and the whole of their numbered group or template."""
    key = match_key(name)
    for name_of in (
        lambda c: c.id,
        lambda c: c.name,
        lambda c: unnumbered(c.id),
        lambda c: unnumbered(c.name),
    ):
        if named := [c for c in npcs if match_key(name_of(c)) == key]:
            stems = {unnumbered(c.id) for c in named}
            return named, [c for c in npcs if unnumbered(c.id) in stems]
    typed = [c for c in npcs if isinstance(c.type, str) and is_called(c.type, name)]
    return typed, typed


def _from_template(game: Game, name: str, npcs: list[Character]) -> Character:
    try:
        return create_npc(game.rules, template=name)
    except UnknownNameError:
        known = [*(unnumbered(c.id) for c in npcs), *(bare(template.id) for template in game.rules.npcs)]
        raise unknown("NPC", name, known) from None


def _kind(game: Game, npc: Character) -> Hashable:
    """It is equal for NPCs who are alike. What a running fight has done to them does not count."""
    if not game.in_encounter:
        return nameless(npc)
    gear = tuple(item.gear for item in npc.gear)
    return (
        npc.own_side,
        npc.type,
        npc.tough,
        npc.quick,
        npc.smart,
        npc.max_health,
        npc.edges,
        npc.hindrances,
        npc.tags,
        npc.flees_when,
        gear,
    )


def with_copies(game: Game, model: Character, group: set[str], count: int) -> Game:
    present = set(game.order) or {c.id for c in game}
    others = [
        c for c in game if not c.summoned and not (c.npc and c.id in group) and (c.id in present or not c.npc)
    ]
    taken = {c.id for c in others}
    numbers = islice((n for n in itertools.count(1) if f"{model.id}-{n}" not in taken), count)
    copies = [attrs.evolve(model, id=f"{model.id}-{n}", name=f"{model.name} {n}") for n in numbers]
    # Ties in the turn order go by the cast's order, so the copies take the place of those they replace.
    earlier = {c.id for c in itertools.takewhile(lambda c: c.id not in group, game)}
    place = len(earlier & taken)
    cast = (*others[:place], *copies, *others[place:])
    caught = remembered_surprise(table_of(game), present)
    surprised = [c.id for c in others if c.id in caught]
    if (group and group <= caught) or model.own_side in map(slug, game._state.surprised):
        surprised += [copy.id for copy in copies]
    state = new_game(game.rules, cast, seed=0)._state
    return unsealed(
        game.rules,
        attrs.evolve(state, clocks=game.clocks, surprised=tuple(surprised), area_size=game._state.area_size),
    )
