"""A game as one player must suppose it to be, so that advice to them gives away no secret (S2)."""

from typing import Any, cast

import attrs

from fortune_engine.game.effects.trigger_firing import Firing, Step
from fortune_engine.game.model.character import GM, Character, Item, Seat
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.plans.group_checks import Gathering
from fortune_engine.game.plans.plain_checks import Task
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.secrecy import seen_cast, seen_clocks
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.hands import PLAIN
from fortune_engine.game.rules.turns import withdraw
from fortune_engine.game.stack.rewriting import named_in, rewritten
from fortune_engine.game.stack.table import Frame, State
from fortune_engine.mechanics.attributes import usual_health

_ORDINARY, _SWORD = 2, "core:sword"


def blinded(game: Game, seat: Seat) -> Game:
    """What the seat cannot see is gone, and an NPC that it only glimpses is an ordinary one with a sword."""
    if seat is GM:
        return game
    table, seen = table_of(game), {each.id: each for each in seen_cast(game, seat)}
    clocks = seen_clocks(table.clocks, seat)
    secret = {clock.id for clock in table.clocks if clock not in clocks}
    closed = {who for who in table if not isinstance(seen.get(who), Character)}
    sword = game.rules.find("gear", _SWORD).rating or 0
    table.stack = _as_it_seems(table.stack, table.characters.keys() - seen, secret)
    table.stack = _with_ordinary_doings(table.stack, closed, sword)
    # The action that waits cannot go on without those whom it names.
    gone = table.characters.keys() - seen - named_in(table.stack)
    withdraw(table, gone)
    for character in game:
        if character.id in gone:
            del table.characters[character.id]
        elif character.id in closed:
            table.put(_ordinary(character))
        else:
            table.put(cast(Character, seen[character.id]))
    table.recast()
    # Only what is named here comes along, so whatever is new in a state stays secret.
    all_of_it = table.freeze()
    kept = all_of_it.characters, all_of_it.encounter, all_of_it.stack, all_of_it.paid, all_of_it.index
    # A flavor's clock that was left out would come back in the open when it is moved.
    declared = game.rules._lookup.clocks
    clocks += tuple(TableClock(c.id, c.name, c.size, 0, secret=True) for c in declared if c.id in secret)
    results = tuple(result for result in game.results if result.who in seen)
    return unsealed(game.rules, State(*kept, clocks, area_size=table.area_size), results)


def _as_it_seems(stack: list[Frame], hidden: set[str], secret: set[str]) -> list[Frame]:
    """A check seems a plain one if it is part of a whole with someone hidden, or works on a secret clock."""

    def plain(part: Any) -> Any:
        if getattr(part, "clock", None) not in secret:
            return part
        return PLAIN if isinstance(part, Task) else attrs.evolve(part, clock=None)

    frames = [f for f in stack if not isinstance(f, Gathering) or hidden.isdisjoint(named_in([f]))]
    return [rewritten(frame, plain) for frame in frames] if secret else frames


def _with_ordinary_doings(stack: list[Frame], closed: set[str], rating: int) -> list[Frame]:
    """What a `closed` sheet has set going would tell what is on it. So it is taken for a plain blow."""

    def ordinary(part: Any) -> Any:
        purpose = getattr(part, "purpose", None)
        if isinstance(purpose, Branching) and purpose.origin.who in closed:
            theirs = part.occasion.who == purpose.origin.who
            return attrs.evolve(part, purpose=Strike(purpose.origin.source, rating) if theirs else PLAIN)
        if isinstance(purpose, Strike) and part.occasion.who in closed:
            return attrs.evolve(part, purpose=Strike(purpose.weapon, rating))
        return part

    frames = (f for f in stack if not isinstance(f, Step | Firing) or f.origin.who not in closed)
    return [rewritten(frame, ordinary) for frame in frames]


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
        gear=(Item(_SWORD),),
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
