"""Listing the moves that can be made. The referee alone decides which of the candidates are legal."""

from collections.abc import Iterator

import attrs

from fortune_engine.errors import IllegalMoveError, SeatError
from fortune_engine.game.model import gm_moves, moves
from fortune_engine.game.model.character import GM, WATCHERS, Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.plans.use import Usable, usables
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.rules.hands import Drawing
from fortune_engine.game.stack.seats import check_seat, find_seat
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.d100 import ROLLS
from fortune_engine.mechanics.validation import instance


def legal_moves(game: Game, who: Seat, *, seat: Seat | None = None) -> tuple[Move, ...]:
    """The moves open to someone now, with one target each, and none that needs free text or a number.

    A player's list gives away no secret. So it may hold a move that is paid for and comes to nothing,
    which only that player can make: play it with `by=`.

    Args:
        game: The game.
        who: A player, for their character and those they control; or `GM`, for the GM's own moves and those
            of the NPC whose turn it is.
        seat: With the seat of the GM or of its controller, `who` may be an NPC.
    """
    game, who = asked_by(game, who, seat)
    if who in WATCHERS:
        return ()
    table = table_of(game)
    by = seat_for(table, who)
    candidates = _answers(game, table, who) if table.stack else _actions(table, who, by)
    return tuple(move for move in dict.fromkeys(candidates) if _legal(table, move, by))


def _asked_about(table: Table, who: Seat, seat: Seat | None) -> Seat:
    """A seat asks about itself. Only the GM may name anyone else, and a player those whom they control."""
    if seat is None:
        return find_seat(table, who)
    seat, roster = find_seat(table, seat), table.index.refs
    if check_seat(who) == seat:
        return seat
    found = (roster if seat is GM else roster.seen).find(instance(who, str, "A character's id"))
    if seat not in (GM, found, table[found].controller):
        raise SeatError(f"That seat does not control {roster.seen[found].name}.")
    return found


def asked_by(game: Game, who: Seat, seat: Seat | None) -> tuple[Game, Seat]:
    """The game to answer from, and whom. A PC's id is a player's seat, even if another runs that PC."""
    table = table_of(game)
    who = _asked_about(table, who, seat)
    if who is GM or who in WATCHERS or (pc := table[who]).npc or pc.own_controller == who:
        return game, who
    thrall = pc.thrall and attrs.evolve(pc.thrall, controller=who)
    table.put(attrs.evolve(pc, controller=pc.controller if thrall else who, thrall=thrall))
    return unsealed(game.rules, table.freeze(), game.results), who


def seat_for(table: Table, who: Seat) -> Seat:
    """The seat that asks on someone's behalf. For an NPC, that is its controller."""
    return table[who].controller if who is not GM and table[who].npc else who


def abilities(game: Game, who: Seat, *, seat: Seat | None = None) -> tuple[Usable, ...]:
    """All that a player's character has to `Use`, legal now or not. `GM` and `AUDIENCE` have nothing.

    With the `seat` of the GM or of its controller, `who` may be an NPC.
    """
    table = table_of(game)
    found = _asked_about(table, who, seat)
    return () if found is GM or found in WATCHERS else usables(table, found)


def _legal(table: Table, move: Move, seat: Seat) -> bool:
    try:
        plan(table, move, seat)
    except IllegalMoveError:
        return False
    return True


def _answers(game: Game, table: Table, who: Seat) -> Iterator[Move]:
    pending = game.pending
    assert pending is not None
    if who not in (GM, pending.who, pending.about):
        return
    if isinstance(pending, Decision):
        yield from (option.move for option in pending.options)
    elif isinstance(drawing := table.stack[-1], Drawing):
        yield from (moves.Drew(hand) for hand, _ in drawing.outcomes(table))
    else:
        yield from map(moves.Rolled, ROLLS)
    if who is GM:
        yield gm_moves.Cancel()


def _actions(table: Table, who: Seat, seat: Seat) -> Iterator[Move]:
    turn = table.encounter.turn if table.encounter else None
    if who is GM:
        movers = [turn] if turn and table[turn].controller is GM else []
    else:
        movers = [character.id for character in table.values() if who in (character.id, character.controller)]
    for mover in movers:
        if turn == mover or table.encounter is None:
            yield from _turn_takers(table, mover, list(table if seat is GM else table.index.refs.seen))
        yield from (moves.Check(mover, attribute) for attribute in ATTRIBUTES)
        yield moves.LuckTest(mover)
    if who is GM or turn in movers:
        yield moves.EndTurn()
    if who is GM:
        yield from (gm_moves.Reveal(character.id) for character in table.values() if character.hidden)
        yield from (gm_moves.StartEncounter(), gm_moves.EndEncounter(), gm_moves.NewSession())
        yield from (gm_moves.Rest(method=method.id) for method in table.rules.healing_methods)


def _turn_takers(table: Table, who: str, everyone: list[str]) -> Iterator[Move]:
    for weapon in {weapon.ref.id: weapon for weapon in table.kit(who).weapons}.values():
        for far in (False, True) if weapon.gear.ranged else (False,):
            yield from (moves.Attack(who, target, weapon=weapon.ref.id, far=far) for target in everyone)
    for usable in usables(table, who):
        ability = usable.effect
        if ability.target == "nobody":
            yield moves.Use(who, usable.id)
            continue
        for far in (False, True) if ability.ranged else (False,):
            yield from (moves.Use(who, usable.id, target, far=far) for target in everyone)
    for method in table.rules.healing_methods:
        if not method.granted:
            yield from (moves.Heal(who, target, method=method.id) for target in everyone)
