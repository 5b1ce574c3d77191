"""Each of a fighter's means, aimed at each party that it may suit, with what that brings to their side."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain, islice, starmap
from statistics import fmean
from typing import NamedTuple

from fortune_engine.game.effects.presence import acting_between, can_act, opponents_among, takes_part
from fortune_engine.game.model.character import Character
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import UNTOUCHED, Prospects, prospects, turns_left
from fortune_engine.odds.sensible.crowds import few_of
from fortune_engine.odds.sensible.look_ahead import ClockMoves, Skipped, clocks_moved, do_in_turn
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.repertoire import Means, all_means_of
from fortune_engine.odds.sensible.third_parties import answers_abilities, too_wide_to_probe

# A gain that is smaller than this is a rounding error.
WORTHWHILE = 1e-6
# The budget: the targets of a move that must be tried on the real table, and the blows at one who is revived.
_TRIED_IN_FULL, _BLOWS_COUNTED = 12, 8


class Aimed(NamedTuple):
    """One of a fighter's means, aimed.

    Attributes:
        gain: What it brings to their side.
        safe_attack: It is an attack on foes that can harm no friend, and that waiting would not make safer.
        lasts: For how many turns what it gives will last, so that doing it again brings little.
        idle: All that it gives is there already.
        unexplained: It gives something or moves a clock, and makes nobody a better or a worse fighter.
        reaching: One of those whom it touches, if it is aimed at nobody.
    """

    gain: float
    means: Means
    targets: tuple[str, ...]
    safe_attack: bool = False
    lasts: float = 1
    idle: bool = False
    unexplained: bool = False
    reaching: str | None = None

    @property
    def deed(self) -> tuple[Means, tuple[str, ...]]:
        """What is done, and to whom."""
        return self.means, self.targets


_AtOne = tuple[Aimed, float]
"""A means at one target, and the part of its gain that comes through that target."""


def aims(field: Battlefield, me: Character, *, listing: bool = False) -> Iterator[Aimed]:
    """A last resort is left out while there is a better attack, unless they are for `listing`."""
    return _Aiming(field, me, listing).aims()


def aims_of(field: Battlefield, me: Character, id: str) -> Iterator[Aimed]:
    """Those of one weapon, ability or way to heal."""
    for means in field.fighter(me).form.means:
        if means.id == id:
            yield from _Aiming(field, me).at_each(means)


def aims_in_full(field: Battlefield, me: Character, ability: str) -> Iterator[Aimed]:
    """One ability's, as the real table shows them."""
    for means in all_means_of(field.table.rules, field.fighter(me).form.sheet):
        if (means.kind, means.id) == ("use", ability):
            yield from _Aiming(field, me).tried_in_full(means)


class _Aiming:
    def __init__(self, field: Battlefield, me: Character, listing: bool = False) -> None:
        self.field, self.me, self._listing, table = field, me, listing, field.table
        self.foes = sorted(opponents_among(field.standing, me), key=lambda foe: table.index.places[foe.id])
        kit = table.kit(me.id)
        watched = kit.abilities and any(answers_abilities(table.kit(foe.id)) for foe in self.foes)
        self._wide: Collection[str] = kit.abilities_by_id if watched else too_wide_to_probe(kit)

    @remembered
    def friends(self) -> list[Character]:
        me, table = self.me, self.field.table
        present = (c for c in table.values() if c.side == me.side and not (c.dead or c.away or c.hidden))
        return [c for c in present if c.own_side == me.side and c is not me and takes_part(table, c.id)]

    def _weighed(self, crowd: list[Character], means: Means) -> list[Character]:
        table, apart = self.field.table, self.field.fighter(self.me).singled_out
        return crowd if self._listing else few_of(table, crowd, table.area_size if means.area else 1, apart)

    def _parties(self, means: Means) -> list[Character]:
        me, whom = self.me, means.whom
        if whom in ("foes", "nobody"):
            return self._weighed(self.foes, means) if whom == "foes" else [me]
        if whom == "hurt":
            hurt = [c for c in self.friends if c.health < c.max_health]
            return [me] * (me.health < me.max_health) + self._weighed(hurt, means)
        ours = [me, *self._weighed(self.friends, means)]
        return [*self._weighed(self.foes, means), *ours] if whom == "anyone" else ours

    def aims(self) -> Iterator[Aimed]:
        form = self.field.fighter(self.me).form
        fists = form.last_resort
        found = {means: self.at_each(means) for means in form.means if means is not fists}
        if "cost" in self.field.table.index.auras:
            too_dear = (
                means for means in all_means_of(form.probes.rules, form.sheet) if means not in form.means
            )
            found |= {means: self.tried_in_full(means) for means in too_dear}
        armed = [each.gain for aimed in found.values() for each in aimed if each.safe_attack]
        if fists and (self._listing or max(armed, default=0) <= WORTHWHILE):
            punches = self.at_each(fists)
            # Even where every attack has its price, a punch must do some good to come before a weapon.
            if armed and (max(armed) > WORTHWHILE or all(each.gain <= WORTHWHILE for each in punches)):
                last = min(0.0, *armed)
                punches = [each._replace(gain=min(last, each.gain)) for each in punches]
            found[fists] = punches
        return chain.from_iterable(found.values())

    def at_each(self, means: Means) -> list[Aimed]:
        if (means.kind == "use" and means.id in self._wide) or (aimed := self._probed(means)) is None:
            return self.tried_in_full(means)
        if not means.area or not (caught := self._caught(means, aimed)):
            return [each for each, _ in aimed]
        # One check serves them all, so what it brings to the fighter's own side counts once.
        gain = fmean(each.gain - theirs for each, theirs in caught) + sum(theirs for _, theirs in caught)
        safe = all(each.safe_attack for each, _ in caught)
        return [caught[0][0]._replace(gain=gain, targets=_targets_of(caught), safe_attack=safe)]

    def _probed(self, means: Means) -> list[_AtOne] | None:
        """`None` if probes cannot show what it does to those who stand by, as it needs a certain target."""
        field, me = self.field, self.me
        tried = [(other, probe) for other in self._parties(means) if (probe := field.probe(me, means, other))]
        if means.also and not tried and means.whom != "nobody":
            return None
        asides: list[tuple[Character, Prospects]] = []
        for other in [*self.foes, *self.friends] if means.also else ():
            if not other.standing or ("allies" if other.side == me.side else "foes") not in means.also:
                continue
            if probe := field.probe(me, means, other, aimed=False):
                asides.append((other, probe.other))
                # What touches only allies is refused in a probe that has none.
                tried = tried or [(me, probe._replace(other=UNTOUCHED))]
            elif means.whom != "nobody":
                return None
        aside = sum(sorted(starmap(field.gain, asides), reverse=True)[: means.picks], 0.0) if asides else 0.0
        aimed = [self._aimed(means, other, probe, aside) for other, probe in tried]
        if means.whom == "nobody" and (reached := _reached(asides)):
            aimed = [(each._replace(reaching=reached), theirs) for each, theirs in aimed]
        if means.kind != "use" or any(each.gain > WORTHWHILE for each, _ in aimed):
            return aimed
        return [
            (self._flagged(each, [(me, probe.own), (other, probe.other), *asides], probe.clocks), theirs)
            for (each, theirs), (other, probe) in zip(aimed, tried, strict=True)
        ]

    def _flagged(
        self, aimed: Aimed, touched: Iterable[tuple[Character, Prospects]], clocks: ClockMoves
    ) -> Aimed:
        """With `unexplained` set, if it is."""
        if aimed.means.attacks or aimed.idle or aimed.gain > WORTHWHILE:
            return aimed
        changes = [(c, each.likeliest_sheet[0]) for c, each in touched if each.likeliest_sheet]
        gives = bool(clocks) or any(change.gives or c is not self.me for c, change in changes)
        alike = (self.field.fighter(c).form.fights_alike_after(change) for c, change in changes)
        return aimed._replace(unexplained=True) if gives and all(alike) else aimed

    def _caught(self, means: Means, aimed: list[_AtOne]) -> list[_AtOne]:
        """Whom an area takes in."""
        caught = [pair for pair in aimed if pair[1] > WORTHWHILE]
        if not caught and means.whom != "anyone":
            # It seems to bring nothing, but whoever uses it all the same would not aim it at one alone.
            caught = [pair for pair in aimed if pair[1] > -WORTHWHILE and not pair[0].idle]
        most = min(self.field.table.area_size, means.max_targets or len(caught))
        return sorted(caught, key=lambda pair: -pair[1])[:most] if len(caught) > most else caught

    def _aimed(self, means: Means, other: Character, probe: Probe, aside: float) -> _AtOne:
        field, me, friendly = self.field, self.me, other.own_side == self.me.side
        own, theirs = field.own_gain(me, probe), field.gain(other, probe.other)
        safe = means.attacks and (aside > 0 if other is me else aside >= 0 and not friendly)
        if probe.own.damage > 0 or (theirs < 0 and self._lets_sleep(other)):
            # To hold back is of use only against what will pass.
            safe = safe and other is not me and all(turns_left(each) is None for each in other.conditions)
        elif safe and own < 0 and not probe.own.lingers:
            # What attacking uses up, such as ammunition, is there to be used. Not so what it leaves behind.
            own = min(0.0, own - min(0.0, field.gain(me, probe.own)))
        touched = probe.own if other is me else probe.other
        if friendly and touched.damage < 0:
            share = self._share_of_healing(touched, own if other is me else theirs)
            own, theirs = own * share, theirs * share
        theirs *= 1 if other.standing else self._chance_to_act(other)
        aside += field.clock_gain(probe.clocks, me.id) if probe.clocks else 0.0
        gain, targets = aside + own + theirs, () if means.whom == "nobody" else (other.id,)
        if means.attacks:
            return Aimed(gain, means, targets, safe), theirs
        cures = means.restores and other.health < other.max_health
        if gain > 0 and means.takes_turn and not cures and self._holds_off(other, touched):
            # A turn that only holds foes off is a turn in which the side's own attack is that much weaker.
            share = field.share_of_the_attack(me, self._doing_the_same(touched) if other is me else ())
            gain *= 1 - share / _turns_added(other, touched)
        lasts = 1 if touched.damage or probe.clocks or probe.summoned else _turns_given(touched)
        return Aimed(gain, means, targets, safe, lasts, _has_it_all(other, touched)), theirs

    def _lets_sleep(self, foe: Character) -> bool:
        """A sleeper is best woken just after a turn of theirs, so that all can strike before the next."""
        table, me = self.field.table, self.me
        earlier = () if can_act(table, foe.id) else acting_between(table, foe.id, me.id)
        return any(each.side == me.side for each in earlier)

    def _doing_the_same(self, touched: Prospects) -> list[Character]:
        """The friends who have what it gives. If each counted on the others to attack, nobody would."""
        change = touched.likeliest_sheet
        given = {status.id for _, status in change[0].added} if change else set()
        return [c for c in self.friends if c.standing and any(each.id in given for each in c.conditions)]

    def _holds_off(self, other: Character, touched: Prospects) -> bool:
        """Whether it harms nobody, and hinders a foe or only makes a friend last longer."""
        if touched.damage > 0:
            return False
        if other.own_side != self.me.side:
            return True
        if not touched.likeliest_sheet or (fighter := self.field.fighter(other)).gain(touched).worth <= 0:
            return False
        return fighter.form.after(touched.likeliest_sheet[0]).threat <= fighter.form.threat

    def _share_of_healing(self, healing: Prospects, gain: float) -> float:
        """How much of its gain counts. Even when it works, it brings no more than felling every foe would."""
        field, tuning = self.field, self.field.tuning
        bought = max(tuning.least_healing, tuning.most_healing * min(1.0, -healing.damage / field.danger))
        most = field.victory * healing.mean(lambda change: change.health > 0)
        return most / gain if 0 < most < bought * gain else bought

    def _chance_to_act(self, revived: Character) -> float:
        """One blow fells whoever is just back on their feet, so each foe who acts before them must miss."""
        foes = (c for c in acting_between(self.field.table, self.me.id, revived.id) if c.side != self.me.side)
        return math.prod(1 - self.field.fighter(foe).form.blow[1] for foe in islice(foes, _BLOWS_COUNTED))

    def tried_in_full(self, means: Means) -> list[Aimed]:
        """On the real table, for what hangs on who else is there."""
        field, me, others = self.field, self.me, self._parties(means)[:_TRIED_IN_FULL]

        def tried(targets: tuple[str, ...]) -> list[_AtOne]:
            begin = partial(do_in_turn, who=me.id, move=means.at(me.id, targets))
            minded, skipped = (me.id, *targets[:1]), Skipped()
            if not (ended := field.endings(begin, minded, skipped=skipped)):
                return []
            party, gain = field.table[targets[0]] if targets else me, field.gain_at(ended, me.id)
            gain += field.gain_by_checks(begin, minded, skipped, gain) if skipped else 0.0
            idle = _has_it_all(party, prospects(party, ended))
            aimed = Aimed(gain, means, targets, means.attacks and gain > WORTHWHILE, idle=idle)
            clocks = clocks_moved(field.table.clocks, ended)
            touched = [] if means.attacks else [(c, prospects(c, ended)) for c in field.standing]
            reached = None if targets else _reached(each for each in touched if each[0] is not me)
            aimed = self._flagged(aimed._replace(reaching=reached), touched, clocks)
            return [(aimed, 0.0 if aimed.unexplained else gain)]

        singly = [each for other in others for each in tried(() if means.whom == "nobody" else (other.id,))]
        caught = _targets_of(self._caught(means, singly)) if means.area else ()
        return [each for each, _ in (tried(caught) if caught[1:] else []) + singly]


def _reached(touched: Iterable[tuple[Character, Prospects]]) -> str | None:
    return next((c.id for c, each in touched if each.likeliest_sheet), None)


def _targets_of(caught: list[_AtOne]) -> tuple[str, ...]:
    return tuple(who for each, _ in caught for who in each.targets)


def _turns_added(bearer: Character, prospects: Prospects) -> float:
    """How many turns it adds to the conditions that it gives them. What is not timed lasts for ever."""
    change = prospects.likeliest_sheet
    held = {status.id: turns_left(status) or 0 for status in bearer.conditions}
    added = [(turns_left(s), held.get(s.id, 0)) for _, s in change[0].added] if change else []
    if not added or any(turns is None for turns, _ in added):
        return math.inf
    return max(1, *((turns or 0) - had for turns, had in added))


def _turns_given(prospects: Prospects) -> float:
    change = prospects.likeliest_sheet
    turns = [turns_left(status) for _, status in change[0].added] if change else []
    return max([math.inf if each is None else max(1, each) for each in turns], default=math.inf)


def _has_it_all(character: Character, prospects: Prospects) -> bool:
    change, held = prospects.likeliest_sheet, {status.id: status.level for status in character.conditions}
    if not change or not change[0].added or prospects.damage:
        return False
    return all(status.level <= held.get(status.id, -1) for _, status in change[0].added)
