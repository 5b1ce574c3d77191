"""Rehearsing a move that gives something of no plain use, such as cover from a blow that is coming.

The next rounds are gone through on a copy of the table, with the move and without it. Time passes as the
rules say. The others do nothing, but each is credited with what their best move would then bring. So it
knows no kind of use: a friend may make it, a foe may be denied something, or time may bring it.
"""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.moves import EndTurn
from fortune_engine.game.plans.referee import plan_own
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.aiming import WORTHWHILE, Aimed, aims, aims_of
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import change_between, prospects
from fortune_engine.odds.sensible.set_up_steps import SetUp

# The budget.
_ROUNDS = 4


class _SoFar(NamedTuple):
    """What the rounds have brought the side, and in how many tries of the move."""

    gain: float
    tries: float


def with_rehearsals(field: Battlefield, me: Character, aims: Iterable[Aimed]) -> Iterator[Aimed]:
    """One that pays gains as much as the move that it displaces, and its lead over that."""
    usual = _rounds(field, me.id, None)
    for each in aims:
        if each.unexplained and each.gain <= WORTHWHILE and field.table.encounter:
            usual, without = tee(usual)
            for ours, plain in zip(_rounds(field, me.id, SetUp(me.id, each)), without, strict=False):
                if (lead := ours.gain - plain.gain) > WORTHWHILE:
                    displaced = _best(field.in_turn_of(me.id), me.id) * each.means.takes_turn
                    each = each._replace(gain=displaced + lead / ours.tries, lasts=1)
                    break
        yield each


def _rounds(field: Battlefield, who: str, move: SetUp | None) -> Iterator[_SoFar]:
    """Up to each of their next turns, for as long as the move can be made again or time works on it."""
    field, gain, tries = field.in_turn_of(who), 0.0, 0.0
    for _ in range(_ROUNDS):
        before, again = field, move and _again(field, move)
        if again and (done := again.done(field)):
            field, tries = done[0], tries + done[1]
            gain += again.aimed.gain - (done[1] - 1) * _best(before, who) * again.aimed.means.takes_turn
        elif move and not tries:
            return
        if field is before or not (again and again.aimed.means.takes_turn):
            gain += _best(field, who)
        if not (later := _round(field, who)):
            return
        field, gain = later[0], gain + later[1]
        yield _SoFar(gain, tries)
        if move and not change_between(before.table[move.party], field.table[move.party]).sheet:
            return


def _again(field: Battlefield, move: SetUp) -> SetUp | None:
    aimed = aims_of(field, field.table[move.who], move.aimed.means.id)
    same = (each for each in aimed if each[1:3] == move.aimed[1:3] and not each.idle)
    return next((SetUp(move.who, each) for each in same), None)


def _round(field: Battlefield, who: str) -> tuple[Battlefield, float] | None:
    """The field once all have had a turn since theirs, and what those turns bring."""
    gain, waiting = 0.0, set(field.table) - {who}
    while not field.over_budget and (ended := field.endings(_end_turn, ())):
        ours = sum(field.gain(c, prospects(c, ended)) for c in field.table.values() if c.side == field.side)
        gain, field = gain + field.gain_at(ended, who) + ours * (field.caution - 1), field.after(ended)
        if (turn := field.table.encounter and field.table.encounter.turn) not in waiting:
            return field, gain
        assert turn
        waiting.remove(turn)
        gain += _best(field, turn)
    return None


def _end_turn(table: Table) -> None:
    plan_own(table, EndTurn())()


def _best(field: Battlefield, who: str) -> float:
    """What the best move of whoever has the turn brings this side."""
    table, side = field.table, field.table[who].side
    aimed = aims(field.seen_by(side), table[who]) if can_act(table, who) else ()
    for each in sorted(aimed, key=lambda each: -each.gain):
        if each.means.takes_turn and each.gain > 0 and _is_legal(table, who, each):
            return each.gain if side == field.side else -each.gain * field.caution
    return 0.0


def _is_legal(table: Table, who: str, aimed: Aimed) -> bool:
    try:
        plan_own(table, aimed.means.at(who, aimed.targets))
    except IllegalMoveError:
        return False
    return True
