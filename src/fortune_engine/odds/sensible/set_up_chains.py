"""Set-ups: moves that pay only through a later one, the fighter's own or a friend's.

A move is a set-up if it gives what some ability of the side reads. The chain from it to that ability is
played on a copy of the table. So it knows no kind of set-up: a mark, a supply and a deep breath are alike.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.model.character import Character
from fortune_engine.odds.sensible.aiming import WORTHWHILE, Aimed, aims_of
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import Prospects, prospects
from fortune_engine.odds.sensible.look_ahead import clocks_moved, do_in_turn, endings_of
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.what_effects_read import ANY_CONDITION, awaited

# The budget: the moves before the one that pays, and the friends who may take part.
_MOST_STEPS, _FRIENDS = 3, 6


class _Step(NamedTuple):
    who: str
    aimed: Aimed


Waiting = list[tuple[str, str]]
"""Who has an ability or a weapon that a step may unlock or improve, and its id."""


def with_set_ups(field: Battlefield, me: Character, aims: Iterable[Aimed]) -> Iterator[Aimed]:
    """Each that is a set-up gains its share of what the chain brings."""
    for each in aims:
        waiting = _waiting(field, _Step(me.id, each)) if each.means.kind == "use" else None
        if waiting:
            gain = max([each.gain, *_chains(field, _Step(me.id, each), waiting)])
            each = each._replace(gain=gain, lasts=1 if gain > each.gain else each.lasts)
        yield each


def _chains(start: Battlefield, first: _Step, waiting: Waiting) -> Iterator[float]:
    """What each longer chain brings, for each turn of the first mover's. All give up their usual attack."""
    field, step, surplus, turns = start, first, 0.0, 0.0
    usual = cache(partial(_usual, start))

    def beyond_usual(each: _Step) -> float:
        besides = tuple(id for who, id in waiting if who == each.who)
        return each.aimed.gain - usual(each.who, besides) * each.aimed.means.takes_turn

    def turns_of(each: _Step) -> int:
        return each.who == first.who and each.aimed.means.takes_turn

    for _ in range(_MOST_STEPS):
        if not (done := _done(field, step)):
            return
        field, tries = done
        # What a friend's step brings by itself is no credit to this one.
        surplus += tries * (beyond_usual(step) if step.who == first.who else min(0.0, beyond_usual(step)))
        turns += tries * turns_of(step)
        ready = [_Step(who, each) for who, id in waiting for each in aims_of(field, field.table[who], id)]
        if (payoff := max(ready, key=beyond_usual, default=None)) and beyond_usual(payoff) > WORTHWHILE:
            share = (surplus + beyond_usual(payoff)) / max(1, turns + turns_of(payoff))
            yield first.aimed.gain - beyond_usual(first) + share
        if not (following := next(_next_steps(field, first), None)):
            return
        step, waiting = following


def _usual(field: Battlefield, who: str, besides: Iterable[str]) -> float:
    """What their turn would bring by their best attack, or by one of the means `besides`."""
    attack = field.fighter(field.table[who]).form.best_attack
    ids = dict.fromkeys([*besides, *([attack.id] if attack else [])])
    return max([0.0, *(each.gain for id in ids for each in aims_of(field, field.table[who], id))])


def _team(field: Battlefield, who: str) -> list[Character]:
    """They and their friends who have abilities."""
    table, me = field.table, field.table[who]
    friends = [c for c in field.standing if c.side == me.side and c is not me and table.kit(c.id).abilities]
    return [me, *(c for c in friends[:_FRIENDS] if can_act(table, c.id))]


def _next_steps(field: Battlefield, first: _Step) -> Iterator[tuple[_Step, Waiting]]:
    """The set-ups that anyone of the side has for the same party."""
    for each in _team(field, first.who):
        for ability in field.table.kit(each.id).abilities_by_id:
            for aimed in aims_of(field, each, ability):
                step = _Step(each.id, aimed)
                if _party(step) == _party(first) or not (aimed.targets or first.aimed.targets):
                    yield from [(step, waiting)] if (waiting := _waiting(field, step)) else []


def _party(step: _Step) -> str:
    return step.aimed.targets[0] if step.aimed.targets else step.who


def _probe(field: Battlefield, step: _Step) -> Probe:
    return field.probe(field.table[step.who], step.aimed.means, field.table[_party(step)]) or Probe()


def _waiting(field: Battlefield, step: _Step) -> Waiting:
    """A move waits on itself only if it brings nothing yet."""
    table, probe = field.table, _probe(field, step)
    if step.aimed.idle or not (given := _given(step, probe)):
        return []
    other, change = table[_party(step)], probe.other.likeliest_sheet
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
        new = [means.id for means in field.scales.after(form, change[0]).means if means not in form.means]
        found += [(other.id, id) for id in new if (other.id, id) not in found]
    return found


def _given(step: _Step, probe: Probe) -> dict[str, set[str]]:
    """For each party, the ids of what it likely gives them, or moves. A clock counts as the mover's.

    What an attack does to its target is weighed with their worth, so only its maker's gains count here.
    """
    own = _ids_in(probe.own, paying=True)
    if step.aimed.means.attacks:
        return {step.who: own} if own else {}
    given = {_party(step): _ids_in(probe.other, paying=False)}
    given[step.who] = own.union(dict(probe.clocks))
    return {who: ids for who, ids in given.items() if ids}


def _ids_in(prospects: Prospects, *, paying: bool) -> set[str]:
    """What someone who is `paying` loses is only the price."""
    if not prospects.likeliest_sheet:
        return set()
    change = prospects.likeliest_sheet[0]
    return {
        *(id for _, status in change.added for id in (status.id, ANY_CONDITION)),
        *(id for id, points in change.counters if points > 0 or not paying),
        *(item.id for item in change.gained),
        *(f"uses {slot}" for slot, _ in change.uses if not paying),
    }


def _done(field: Battlefield, step: _Step) -> tuple[Battlefield, float] | None:
    """The field once a step has worked, and the tries that that takes on average."""
    table, parties, wanted = field.table, (step.who, _party(step)), _given(step, _probe(field, step))
    move, worked = step.aimed.means.at(step.who, step.aimed.targets), []
    for ending in endings_of(table, partial(do_in_turn, who=step.who, move=move), parties):
        sure = [(1.0, ending[1])]
        own, other = (prospects(table[who], sure) for who in parties)
        given = _given(step, Probe(own, other, clocks=clocks_moved(table.clocks, sure)))
        if all(ids <= given.get(who, set()) for who, ids in wanted.items()):
            worked.append(ending)
    if not worked:
        return None
    likeliest = max(worked, key=lambda each: each[0])[1]
    likeliest.stack.clear()
    return field.moved_to(likeliest), 1 / sum(chance for chance, _ in worked)
