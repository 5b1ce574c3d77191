"""Choosing what to do with a turn."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.effects.presence import opponents, takes_part
from fortune_engine.game.model.character import Character, all_spent
from fortune_engine.game.model.moves import EndTurn, Move
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.asks import too_wide_to_probe
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import UNTOUCHED, changed_by, prospects, turns_left
from fortune_engine.odds.sensible.outlook import clocks_moved, do, endings
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.repertoire import HORIZON, Means
from fortune_engine.odds.sensible.worth import KEPT

# A move that takes no turn must bring at least this, so that rounding errors buy nothing.
_WORTHWHILE = 1e-6
# What attacking wears down, such as ammunition, is there to be used, so it only settles near ties.
_WEAR = 0.02
# How much healing counts, at the least and at the most. These were fitted against the best possible play.
_LEAST_BOUGHT, _MOST_BOUGHT = 0.4, 1.2
# Each try on the real table goes through the whole cast.
_TRIED_IN_FULL = 12


class Aimed(NamedTuple):
    """One of a fighter's means, aimed, with what it brings to their side."""

    gain: float
    means: Means
    targets: tuple[str, ...]
    safe_attack: bool


def sensible_move(game: Game, who: str) -> Move:
    """Tactics: the move that leaves this fighter's side best placed, as far as one move can show.

    Fighters focus their attacks, pick the weapon that suits the foe, aim an area at foes alone, and heal,
    reload, summon or hex when that does more than attacking. An NPC uses only what its own sheet gives it.
    It knows every sheet, and never the cards to come.
    """
    table = table_of(game)
    return next(moves_in_order(table, table.find(who)), EndTurn())


def moves_in_order(table: Table, who: str) -> Iterator[Move]:
    """The legal moves that are worth weighing, best first, with passing in its place among them."""
    plans = sorted(_plans(Battlefield(table, table[who].side), table[who]), key=_precedence)
    passing: list[Move] = [EndTurn()] if table.encounter else []
    seen: set[Move] = set()
    for each in plans:
        if (move := each.means.at(who, each.targets)) in seen:
            continue
        seen.add(move)
        if passing and not _beats_passing(each):
            yield passing.pop()
        try:
            plan(table, move)
        except IllegalMoveError:
            continue
        if each.means.takes_turn or _costs_something(table, who, move):
            yield move
    yield from passing


def _beats_passing(each: Aimed) -> bool:
    """A safe attack is made even if it seems to bring nothing, since waiting wins no fight."""
    return each.gain > _WORTHWHILE or each.safe_attack


def _precedence(each: Aimed) -> tuple[bool, bool, float]:
    """What takes no turn comes before what does, since one can have both."""
    worthwhile = _beats_passing(each)
    return not worthwhile, worthwhile and each.means.takes_turn, -round(each.gain, 9)


def _plans(field: Battlefield, me: Character) -> Iterator[Aimed]:
    table, mine = field.table, field.fighter(me)
    others = [
        c
        for c in table.values()
        if c is not me and takes_part(table, c.id) and not (c.dead or c.away or c.hidden)
    ]
    foes = sorted(opponents(table, me.id), key=lambda foe: table.index.places[foe.id])
    friends = [c for c in others if c.side == c.own_side == me.side]
    hurt = [c for c in (me, *friends) if c.health < c.max_health]
    parties = {
        "nobody": [me],
        "foes": foes,
        "friends": [me, *friends],
        "hurt": hurt,
        "anyone": [*foes, me, *friends],
    }
    for means in mine.form.means:
        if means.kind == "use" and means.id in too_wide_to_probe(table.kit(me.id)):
            yield from _tried_in_full(field, me, means, parties[means.whom][:_TRIED_IN_FULL])
            continue
        tried = [
            (other, probe) for other in parties[means.whom] if (probe := _probe(field, me, means, other))
        ]
        asides = []
        for other in [*foes, *friends] if means.also and (tried or means.whom == "nobody") else ():
            touched = other.standing and ("allies" if other.side == me.side else "foes") in means.also
            if touched and (probe := _probe(field, me, means, other, aimed=False)):
                asides.append(field.gain(other, probe.other))
                # What touches only allies is refused in a probe that has none.
                tried = tried or [(me, probe._replace(other=UNTOUCHED))]
        aside = sum(sorted(asides, reverse=True)[: means.picks] if means.picks else asides, 0.0)
        aimed = [_aimed(field, me, means, other, probe, aside) for other, probe in tried]
        if means.area and (caught := [(each, theirs) for each, theirs in aimed if theirs > _WORTHWHILE]):
            if means.max_targets:
                caught = sorted(caught, key=lambda pair: -pair[1])[: means.max_targets]
            # One check serves them all, so what it brings to the fighter's own side counts once.
            gain = fmean(each.gain - theirs for each, theirs in caught) + sum(theirs for _, theirs in caught)
            targets = tuple(who for each, _ in caught for who in each.targets)
            yield Aimed(gain, means, targets, all(each.safe_attack for each, _ in caught))
        else:
            yield from (each for each, _ in aimed)


def _tried_in_full(field: Battlefield, me: Character, means: Means, others: list[Character]) -> list[Aimed]:
    """On the real table, for what hangs on who else is there."""

    def tried(targets: tuple[str, ...]) -> list[Aimed]:
        trial = Table(field.table.rules, field.table.freeze())
        try:
            do(trial, means.at(me.id, targets))
        except IllegalMoveError:
            return []
        ended, _ = endings(trial, (me.id, *targets[:1]))
        gain = field.gain_at(ended) + field.clock_gain(clocks_moved(field.table.clocks, ended), me.id)
        return [Aimed(gain, means, targets, False)]

    singly = [each for other in others for each in tried(() if means.whom == "nobody" else (other.id,))]
    good = sorted((each for each in singly if each.gain > _WORTHWHILE), key=lambda each: -each.gain)
    caught = tuple(who for each in good[: means.max_targets] for who in each.targets)
    return singly + tried(caught) if means.area and len(caught) > 1 else singly


def _aimed(
    field: Battlefield, me: Character, means: Means, other: Character, probe: Probe, aside: float
) -> tuple[Aimed, float]:
    """The means at one target, and the part of its gain that comes through that target."""
    own, theirs = field.own_gain(me, probe), field.gain(other, probe.other)
    if (
        not means.attacks
        and other.own_side != me.side
        and (asked := field.fighter(me).form.asks["acting"].content)
    ):
        theirs += _set_up(field, me, other, probe, asked)
    safe = means.attacks and aside >= 0 and probe.own.damage <= 0 and other.own_side != me.side
    if safe and own < 0:
        wear = min(0.0, field.gain(me, probe.own))
        own = min(own - wear, 0.0) + max(own, wear) * _WEAR
    friendly = other.own_side == me.side
    share = _own_share(field, -(probe.own if other is me else probe.other).damage if friendly else 0)
    own, theirs = own * share, theirs * share if friendly else theirs
    targets = () if means.whom == "nobody" else (other.id,)
    return Aimed(aside + own + theirs, means, targets, safe), theirs


def _set_up(field: Battlefield, me: Character, foe: Character, probe: Probe, asked: frozenset[str]) -> float:
    """What a mark or a counter on a foe adds to this fighter's own next attacks, if they ask about it."""

    def best(target: Character) -> tuple[float, float]:
        tries = (_probe(field, me, means, target) for means in field.fighter(me).form.means if means.attacks)
        return max(
            ((field.gain(foe, each.other), each.other.damage) for each in tries if each), default=(0, 0)
        )

    gain, victim = 0.0, field.fighter(foe)
    for change, chance in probe.other.changes:
        sheet, health = change.sheet, victim.health + change.health
        if sheet and health > 0 and asked & {*(s.id for _, s in sheet.added), *dict(sheet.counters)}:
            (before, _), (after, damage) = best(foe), best(changed_by(field.table.rules, foe, sheet))
            turns = min(
                [HORIZON, health / max(damage, 0.1), *filter(None, (turns_left(s) for _, s in sheet.added))]
            )
            gain += chance * KEPT * turns * max(0.0, after - before)
    return gain


def _own_share(field: Battlefield, healed: float) -> float:
    """How much of what a move does for the fighter's own side counts, beside what it does to foes."""
    # Healing only buys time, and little if foes deal more than it restores.
    bought = max(_LEAST_BOUGHT, _MOST_BOUGHT * min(1.0, healed / field.danger)) if healed > 0 else 1
    # A side that is far ahead has less to gain by growing stronger than by finishing the fight.
    return bought / max(1.0, field.lead)


def _probe(
    field: Battlefield, me: Character, means: Means, other: Character, *, aimed: bool = True
) -> Probe | None:
    return field.fighter(me).tries(
        means, None if other is me else field.fighter(other), other.side == me.side, aimed
    )


def _costs_something(table: Table, who: str, move: Move) -> bool:
    """A move that takes no turn and pays for itself could be made for ever, so it is never made.

    This is asked of the real table, since a probe might not see the refund.
    """
    trial = Table(table.rules, table.freeze())
    do(trial, move)
    if all_spent(trial[who]) != all_spent(table[who]):
        return True
    return prospects(table[who], endings(trial, (who,))[0]).mean(lambda change: change.purse) < -_WORTHWHILE
