"""Set-ups: moves that pay only through a later one, the fighter's own or a friend's.

A move is a set-up if it gives what some ability of the side reads. The chain from it to that ability is
played on a copy of the table. So it knows no kind of set-up: a mark, a supply and a deep breath are alike.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.model.character import Character
from fortune_engine.odds.sensible.aiming import WORTHWHILE, Aimed, aims_of
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.set_up_steps import SetUp
from fortune_engine.odds.sensible.what_effects_read import awaited

# The budget: the moves before the one that pays, and the friends who may take part.
_MOST_STEPS, _FRIENDS = 3, 6


Waiting = list[tuple[str, str]]
"""Who has an ability or a weapon that a step may unlock or improve, and its id."""


def with_set_ups(field: Battlefield, me: Character, aims: Iterable[Aimed]) -> Iterator[Aimed]:
    """Each that is a set-up gains its share of what the chain brings."""
    for each in aims:
        waiting = _waiting(field, SetUp(me.id, each)) if each.means.kind == "use" else None
        if waiting:
            gain = max([each.gain, *_chains(field, SetUp(me.id, each), waiting)])
            each = each._replace(gain=gain, lasts=1 if gain > each.gain else each.lasts)
        yield each


def _chains(start: Battlefield, first: SetUp, waiting: Waiting) -> Iterator[float]:
    """What each longer chain brings, for each turn of the first mover's. All give up their usual attack."""
    field, step, surplus, turns = start, first, 0.0, 0.0
    usual = cache(partial(_usual, start))

    def beyond_usual(each: SetUp) -> float:
        besides = tuple(id for who, id in waiting if who == each.who)
        return each.aimed.gain - usual(each.who, besides) * each.aimed.means.takes_turn

    def turns_of(each: SetUp) -> int:
        return each.who == first.who and each.aimed.means.takes_turn

    for _ in range(_MOST_STEPS):
        if not (done := step.done(field)) or first.who not in done[0].table:
            return
        field, tries = done
        waiting = [(who, id) for who, id in waiting if who in field.table]
        # What a friend's step brings by itself is no credit to this one.
        surplus += tries * (beyond_usual(step) if step.who == first.who else min(0.0, beyond_usual(step)))
        turns += tries * turns_of(step)
        ready = [SetUp(who, each) for who, id in waiting for each in aims_of(field, field.table[who], id)]
        if (payoff := max(ready, key=beyond_usual, default=None)) and beyond_usual(payoff) > WORTHWHILE:
            share = (surplus + beyond_usual(payoff)) / max(1, turns + turns_of(payoff))
            yield first.aimed.gain - beyond_usual(first) + share
        if not (following := next(_next_steps(field, first), None)):
            return
        step, waiting = following


def _usual(field: Battlefield, who: str, besides: Iterable[str]) -> float:
    """What their turn would bring by their best attack, or by one of the means `besides`."""
    if who not in field.table:
        return 0.0  # The chain summons them.
    attack = field.fighter(field.table[who]).form.best_attack
    ids = dict.fromkeys([*besides, *([attack.id] if attack else [])])
    return max([0.0, *(each.gain for id in ids for each in aims_of(field, field.table[who], id))])


def _team(field: Battlefield, who: str) -> list[Character]:
    """They and their friends who have abilities."""
    table, me = field.table, field.table[who]
    friends = [c for c in field.standing if c.side == me.side and c is not me and table.kit(c.id).abilities]
    return [me, *(c for c in friends[:_FRIENDS] if can_act(table, c.id))]


def _next_steps(field: Battlefield, first: SetUp) -> Iterator[tuple[SetUp, Waiting]]:
    """The set-ups that anyone of the side has for the same party."""
    for each in _team(field, first.who):
        for ability in field.table.kit(each.id).abilities_by_id:
            for aimed in aims_of(field, each, ability):
                step = SetUp(each.id, aimed)
                if step.party == first.party or not (aimed.targets or first.aimed.targets):
                    yield from [(step, waiting)] if (waiting := _waiting(field, step)) else []


def _waiting(field: Battlefield, step: SetUp) -> Waiting:
    """A move waits on itself only if it brings nothing yet."""
    table, probe = field.table, step.probe(field)
    if step.aimed.idle or not (given := step.given(probe)):
        return []
    other, change = table[step.party], probe.other.likeliest_sheet
    found = [
        (each.id, ability)
        for each in _team(field, step.who)
        for who, ids in given.items()
        for ability, reads in awaited(
            table.rules._lookup, table.kit(each.id), table[who].side != field.side
        ).items()
        if ids & reads and (ability != step.aimed.means.id or step.aimed.gain <= WORTHWHILE)
    ]
    if change and other.side == field.side and can_act(table, other.id):
        form = field.fighter(other).form
        new = [means.id for means in form.after(change[0]).means if means not in form.means]
        found += [(other.id, id) for id in new if (other.id, id) not in found]
    return found
