"""Rehearsing a move that gives something of no plain use, such as cover from a blow that is coming.

The next rounds are gone through on a copy of the table, with the move and without it. Time passes as the
rules say. The others do nothing, but each is credited with what their best move would then bring. So it
knows no kind of use: a friend may make it, a foe may be denied something, or time may bring it.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import tee
from operator import itemgetter
from typing import NamedTuple

from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.secrets import passes
from fortune_engine.game.model.character import Character, with_numbers
from fortune_engine.game.model.moves import EndTurn
from fortune_engine.game.plans.referee import plan_own
from fortune_engine.odds.sensible.aiming import WORTHWHILE, Aimed, aims, aims_of
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import sheet_at
from fortune_engine.odds.sensible.look_ahead import do
from fortune_engine.odds.sensible.set_up_steps import SetUp
from fortune_engine.odds.sensible.third_parties import steps_in

# The budget.
_ROUNDS = 4


class _SoFar(NamedTuple):
    """How far a rehearsal has got: what it has brought the side, and in how many tries of the move."""

    field: Battlefield
    reacting: bool = False
    gain: float = 0.0
    tries: float = 0.0

    def plus(self, gain: float) -> "_SoFar":
        return self._replace(gain=self.gain + gain)


def with_rehearsals(
    field: Battlefield, me: Character, aimed: Iterable[Aimed], *, reacting: bool
) -> Iterator[Aimed]:
    """One that pays gains as much as the move that it displaces, and its lead over that.

    Unless those who are attacked are `reacting`, their side takes only its automatic reactions.
    """
    usual = _rehearsed(_SoFar(field, reacting), me.id, None)
    for each in aimed:
        if each.unexplained and each.gain <= WORTHWHILE and field.table.encounter:
            # The rounds without a move serve them all, and are gone through only as far as is needed.
            usual, without = tee(usual)
            rounds = _rehearsed(_SoFar(field, reacting), me.id, SetUp(me.id, each))
            for ours, plain in zip(rounds, without, strict=False):
                if (lead := ours.gain - plain.gain) > WORTHWHILE:
                    displaced = _best(field.in_turn_of(me.id), me.id) * each.means.takes_turn
                    each = each._replace(gain=displaced + lead / ours.tries, lasts=1)
                    break
        yield each


def _rehearsed(start: _SoFar, who: str, move: SetUp | None) -> Iterator[_SoFar]:
    """After each round, for as long as the move, or time, still changes what it gives."""
    field = start.field
    so_far, at_first = start._replace(field=field.in_turn_of(who)), field.table[move.party] if move else None
    given = move.given(move.probe(field)).get(move.party, set()) if move else set()
    for _ in range(_ROUNDS):
        before, so_far = so_far.field.table, _own_turn(so_far, who, move)
        if (move and not so_far.tries) or not (later := _others_turns(so_far, who, at_first)):
            return
        yield (so_far := later)
        table, party = so_far.field.table, move.party if move else who
        if who not in table or party not in table or table[who].side != field.side:
            return
        if move and _of(before[party], given) == _of(table[party], given):
            return


def _of(sheet: Character, ids: set[str]) -> list[object]:
    return [
        *(s for s in sheet.conditions if s.id in ids),
        *(each for each in sheet.counters if each[0] in ids),
    ]


def _own_turn(so_far: _SoFar, who: str, move: SetUp | None) -> _SoFar:
    """They make the move if they can, and otherwise their best."""
    field, usual = so_far.field, partial(_best, so_far.field, who)
    aimed = aims_of(field, field.table[who], move.aimed.means.id) if move else ()
    again = next((each for each in aimed if move and each.deed == move.aimed.deed and not each.idle), None)
    if not again or not (done := SetUp(who, again).done(field)):
        return so_far.plus(usual())
    field, tries = done
    # Each try that fails costs a turn too. After a move that takes none, the turn is still theirs.
    wasted = (tries - 1) * usual() if again.means.takes_turn and tries != 1 else 0.0
    rest = -wasted if again.means.takes_turn else _best(field, who)
    return _SoFar(field, so_far.reacting, so_far.gain + again.gain + rest, so_far.tries + tries)


def _others_turns(so_far: _SoFar, who: str, party: Character | None) -> _SoFar | None:
    """Up to their next turn. There is none if the budget or the fight ends first.

    `party` is the one to whom the rehearsed move was done, as they were before it.
    """
    waiting = set(so_far.field.table) - {who}
    while not (field := so_far.field).over_budget:
        if not (ended := field.endings(lambda table: plan_own(table, EndTurn())(), ())):
            break
        so_far = so_far.plus(field.gain_at(ended, who))._replace(field=field.after(ended))
        encounter = so_far.field.table.encounter
        if not encounter or not encounter.turn or encounter.turn not in waiting:
            return so_far
        waiting.remove(encounter.turn)
        so_far = _turn_of(so_far, encounter.turn, party)
    return None


def _best(field: Battlefield, who: str) -> float:
    """What the best move of whoever has the turn brings this side."""
    return _turn_of(_SoFar(field), who, None).gain


def _turn_of(so_far: _SoFar, who: str, party: Character | None) -> _SoFar:
    field, table = so_far.field, so_far.field.table
    if who not in table or not can_act(table, who):
        return so_far
    theirs = field.seen_by(side := table[who].side)
    for each in sorted(aims(theirs, table[who]), key=lambda each: -each.gain):
        move = each.means.at(who, each.targets)
        if each.means.takes_turn and each.gain > 0 and passes(partial(plan_own, table, move)):
            gain = each.gain
            if party and (stepped_in := _by_answers(theirs, who, each, party, so_far.reacting)):
                more, left = stepped_in
                gain, so_far = gain + more, so_far._replace(field=field.supposing(left))
            return so_far.plus(gain if side == field.side else -gain * field.caution)
    return so_far


def _by_answers(
    field: Battlefield, who: str, aimed: Aimed, party: Character, reacting: bool
) -> tuple[float, Character] | None:
    """What the rehearsed move adds to an attack by having someone react or step in, which no probe shows.

    And the party with what they likely still hold after it, since a trap may spring only once.
    """
    table, pair = field.table, (who, *aimed.targets[:1])
    answering = [c.id for c in field.standing if c.id not in pair and steps_in(table.kit(c.id))]
    answering += [target for target in pair[1:] if table.kit(target).reactions]
    if not (aimed.means.attacks and answering and party.id in (*aimed.targets, *answering)):
        return None
    attack, now = partial(do, move=aimed.means.at(who, aimed.targets)), table[party.id]
    eager = tuple(each for each in answering if reacting and table[each].side != field.side)
    plain = field.supposing(_holding(now, party))
    ended, otherwise = (each.endings(attack, pair, eager) for each in (field, plain))
    if not (ended and otherwise):
        return None
    later = sheet_at(max(ended, key=itemgetter(0))[1], now)
    return field.gain_at(ended, who) - plain.gain_at(otherwise, who), _holding(now, later)


def _holding(sheet: Character, like: Character) -> Character:
    return with_numbers(sheet, conditions=like.conditions, counters=like.counters)
