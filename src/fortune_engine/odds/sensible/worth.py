"""What a fighter is worth to their side.

    worth = threat * sqrt(health / exposure)

Threat is what they do for their side in a turn, counted in damage: their best attack, and their support.
Exposure is how hard their foes' attacks land on them. The root makes the last points of a foe's health the
best to take, and so fighters focus their attacks.
"""

import math
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple

import attrs

from fortune_engine.flavor.core import UNARMED
from fortune_engine.game.model.character import (
    GM,
    NPCS,
    PLAYERS,
    Character,
    Status,
    as_if_fallen,
    with_numbers,
    with_spent,
)
from fortune_engine.game.model.kit import Kit, kit_of
from fortune_engine.mechanics.durations import SPANS
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.changes import (
    Change,
    Prospects,
    SheetChange,
    changed_by,
    half_hurt,
    stamina_of,
    turns_left,
)
from fortune_engine.odds.sensible.circumstances import STURDY, Circumstances, Support
from fortune_engine.odds.sensible.falls import fall
from fortune_engine.odds.sensible.look_ahead import EACH_ROUND, WHILE_DOWN
from fortune_engine.odds.sensible.probes import ME, Look, Probe, Probes, facing
from fortune_engine.odds.sensible.repertoire import Means, means_of
from fortune_engine.odds.sensible.rounded_sheets import Lens, Numbers, Part, lens_for, numbers_of, rounded
from fortune_engine.odds.sensible.singling_out import singled_out
from fortune_engine.odds.sensible.third_parties import needs_company, tied_by
from fortune_engine.odds.sensible.tuning import Tuning
from fortune_engine.odds.sensible.what_effects_read import has_defences
from fortune_engine.odds.sensible.what_is_due import Ending, due_to

# Points of anything past this many add nothing, so they are spent freely.
POINTS_COUNTED = 6
# The budget: for so many turns, what time does to a sheet is followed.
_TURNS_FORESEEN = 4


class _Measures(NamedTuple):
    """`drift` is the health that a turn brings them. `looming` is as for `_Blows`."""

    threat: float
    exposure: float
    drift: float
    looming: float


class _Blows(NamedTuple):
    """What the rivals' best attacks on someone come to, in damage.

    Attributes:
        steady: To them, on average.
        looming: What one may do beyond that, only once. It is below 0 if something will stop a blow.
        returned: To the attacker, on average.
    """

    steady: float
    looming: float
    returned: float


_ALONE = Circumstances()
_Looks = dict[tuple[Lens, Numbers, bool], Look]
_LooksByPart = dict[tuple[Part, str | None, Kit | None, bool], Look]


@attrs.define(slots=False, eq=False)
class Form:
    """A fighter but for their health, fortune and Luck, which change too often to remember things by.

    Attributes:
        usual_looks: Those for which none of that matters, if they stand and have no temporary health.
    """

    scales: "Scales"
    sheet: Character
    circumstances: Circumstances
    usual_looks: _LooksByPart = attrs.Factory(dict)

    @remembered
    def _looks(self) -> _Looks:
        return self.scales.looks_of(self.sheet)

    @remembered
    def kit(self) -> Kit:
        return kit_of(self.scales.rules, self.sheet)

    def look(self, lens: Lens, numbers: Numbers, singled: bool) -> Look:
        if (look := self._looks.get(key := (lens, numbers, singled))) is None:
            sheet = rounded(self.scales.rules, facing(self.sheet, singled), lens, numbers)
            look = self._looks[key] = self.scales.probes.look(sheet)
        return look

    @remembered
    def unhurt(self) -> "Fighter":
        return Fighter(self, self.sheet)

    @remembered
    def means(self) -> dict[Means, float]:
        return means_of(self.scales.rules, self.sheet)

    @remembered
    def company(self) -> tuple[Look, ...]:
        """If what they suffer hangs on their friends, those are taken to be like them, with no condition."""
        if not needs_company(self.kit):
            return ()
        plain = _without(self.sheet, [status.id for status in self.sheet.conditions])
        return (self.scales.fighter(plain, _ALONE).look("whole"),) * (self.circumstances.band - 1)

    @remembered
    def ties(self) -> frozenset[str]:
        """The ids of the conditions through which what befalls them may reach a third party."""
        return tied_by(self.scales.rules._lookup, self.kit)

    @remembered
    def support(self) -> Support:
        return self.circumstances.support(self.sheet)

    def worth(self, health: int) -> float:
        worth = self._worth_as_is(health)
        for nearness, otherwise, prospects in self._due if worth else ():
            then = prospects.mean(partial(self._worth_after, health))
            worth += nearness * (then - otherwise._worth_as_is(health))
        return max(0.0, worth)

    @remembered
    def _due(self) -> list[tuple[float, "Form", Prospects]]:
        """What is on its way: how near it is, what they would be if it set nothing off, and what it does."""
        scales, found = self.scales, []
        for event, nearness in due_to(scales.rules, self.sheet, self.kit, self._passing, scales.tuning):
            bare = _without(self.sheet, [event.condition]) if isinstance(event, Ending) else self.sheet
            probe = scales.probes.brought(self.unhurt.look("whole", singled=True), event)
            found.append((nearness, scales.form(bare, self.circumstances), probe.own))
        return found

    def _worth_after(self, health: int, change: Change) -> float:
        form = self.scales.after(self, change.sheet) if change.sheet else self
        return form._worth_as_is(health + change.health)

    def _worth_as_is(self, health: int) -> float:
        if health <= 0:
            return 0.0
        power, drift, looming = self._weights
        worth = power * math.sqrt(max(0.0, health + drift - looming) + self.scales.tuning.standing)
        doomed = drift < 0 and health <= -round(drift, 9)
        return worth * self._share_left(health, -drift) if doomed else worth

    def _share_left(self, health: int, harm: float) -> float:
        """Of the next turns, for one whom they will fell. They may fall before they act in the last."""
        ticking = round(self._turn.own.damage, 9)
        turns = math.ceil(health / ticking) - 0.5 if ticking > 0 else math.inf
        return min(health / harm, turns / self.scales.tuning.drift_turns)

    @remembered
    def _weights(self) -> tuple[float, float, float]:
        """What the root of their health is multiplied by, what their turns add to it, and what looms."""
        tuning = self.scales.tuning
        threat, exposure, drift, looming = self._measures
        if passing := self._passing:
            later = self.scales.form(_without(self.sheet, passing), self.circumstances)._measures
            turns = max(*passing.values(), 0.5)
            threat = _blend(threat, later.threat, turns / tuning.turns_ahead)
            # Foes turn on whoever is laid open, with the blows that the rest of the band would have had.
            drawn = self.circumstances.band if exposure > later.exposure else 1
            exposure = _blend(exposure, later.exposure, drawn * turns / tuning.turns_ahead)
            drift = _blend(drift, later.drift, turns / tuning.drift_turns)
            looming = _blend(looming, later.looming, turns / tuning.drift_turns)
        # An item that answers an action or holds a card is kept for its moment.
        trumps = {o.source.slot for o in self.kit.reactions if o.effect.to or o.effect.card}
        kept = sum(_counted(item.uses or 0) for slot, item in enumerate(self.sheet.gear) if slot in trumps)
        power = (1 + tuning.trump * kept) * (threat + tuning.least_threat) / math.sqrt(exposure)
        return (
            power,
            drift * tuning.drift_turns,
            tuning.kept * (looming - self._in_reserve - self.second_life),
        )

    @remembered
    def _rising(self) -> Prospects | None:
        """What may come to them once they have fallen, if they may rise unaided and in their own shape."""
        if self.kit.triggers.keys().isdisjoint(("down", *WHILE_DOWN)):
            return None
        fallen = Fighter(self, as_if_fallen(self.sheet)).look("whole")
        risen = self.scales.probes.brought(fallen, _falling).own
        turned = risen.likeliest_sheet and risen.likeliest_sheet[0].shape
        return risen if risen.damage < 0 and not turned else None

    @property
    def second_life(self) -> float:
        """The health that rising brings them, again and again if it uses up nothing."""
        if not (risen := self._rising):
            return 0.0
        return -risen.damage / (1 if risen.likeliest_sheet else 1 - self.scales.tuning.kept)

    def worth_once_risen(self, health: int) -> float:
        """If friends raise them, it is taken to cost them a turn, and leave them the `health` they had."""
        if not (risen := self._rising):
            return self.worth(health) * (1 - 1 / self.scales.tuning.turns_ahead)
        return risen.mean(partial(self._worth_after, 0)) / risen.mean(lambda change: change.health > 0)

    @property
    def _in_reserve(self) -> float:
        """The most damage that they could stop with a reaction whose uses are not back within a fight."""
        asked = (offer for offer in self.kit.responses if not offer.effect.automatic)
        if not any(offer.price.uses or offer.effect.recharge in SPANS for offer in asked):
            return 0.0
        me, move, stopped = self.unhurt.look("whole"), self.scales.probes.move, 0.0
        for rival in (self.scales.fighter(sheet, _ALONE) for sheet, _ in self.circumstances.rivals):
            for means in rival.form._armed_attacks:
                blow = partial(move, rival.look("acting", means.id, self.unhurt), means, me, False, True)
                if (met := blow(True)) and (plain := blow()):
                    stopped = max(stopped, plain.other.damage - met.other.damage)
        return stopped

    def _growth(self, turns: int) -> float:
        """What so many turns will add to their threat by changing their sheet, as they do an egg's."""
        if not turns or not (likeliest := self._turn.own.likeliest_sheet):
            return 0.0
        later, ahead = self.scales.after(self, likeliest[0]), self.scales.tuning.turns_ahead
        # Support that a turn uses up counts for no more than its share already.
        support = self.scales.tuning.support * max(0.0, later.support.threat - self.support.threat)
        grown = later._own_threat + later._growth(turns - 1) - self._own_threat + support
        return likeliest[1] * (1 - 1 / ahead) * grown

    def fights_alike_after(self, change: SheetChange) -> bool:
        return self.scales.after(self, change)._measures == self._measures

    @remembered
    def _passing(self) -> dict[str, float]:
        """The turns for which each condition will last, if it is timed or their attacks tend to end it."""
        held = [*self.sheet.conditions, *(status for item in self.sheet.gear for status in item.conditions)]
        turns: dict[str, float] = {s.id: left for s in held if (left := turns_left(s)) is not None}
        for _, probe in self._attacks[-1:] if held else ():
            for status in held:
                if ends := probe.own.mean(partial(_lifts, status.id)):
                    turns[status.id] = min(turns.get(status.id, math.inf), 1 / ends)
        return turns

    @remembered
    def _turn(self) -> Probe:
        """What a turn brings them unasked. What recharges within a fight is taken to be back by then."""
        if self.kit.triggers.keys().isdisjoint(EACH_ROUND):
            return Probe()
        ready = with_spent(self.sheet, lambda each: each if each.until in SPANS else None)
        return self.scales.probes.turn(Fighter(self, half_hurt(ready)).look("whole", singled=True))

    @remembered
    def _measures(self) -> _Measures:
        scales, tuning, turn = self.scales, self.scales.tuning, self._turn
        # If a condition singles someone out, the next foe may be that one or another.
        cases = (False, True) if singled_out(self.sheet) else (False,)
        threat = sum(self._attacking(turn.extra, singled) for singled in cases) / len(cases)
        threat += (
            0 if self.kit.helpless else tuning.support * (self.support.threat + self.circumstances.joint)
        )
        blows = _Blows(
            *map(fmean, zip(*[_struck(self.unhurt, self.circumstances, each) for each in cases], strict=True))
        )
        threat += blows.returned * self.circumstances.crowd / self.circumstances.band
        threat += self._growth(_TURNS_FORESEEN)
        struck, plain = blows.steady * (1 + self.support.spill), scales.usual_blow(self.circumstances)
        exposure = (struck + tuning.least_threat) / (plain + tuning.least_threat)
        threat = 0.0 if self.sheet.thrall else max(0.0, threat)
        return _Measures(threat, exposure, -turn.own.damage - self._recoil + self._drained, blows.looming)

    @property
    def _recoil(self) -> float:
        """What their best attack does to themself."""
        return self._attacks[-1][1].own.damage if self._attacks else 0.0

    @property
    def _drained(self) -> float:
        """The health that it gives them in a turn if they are hurt, for as often as they can make it."""
        hurt, best = Fighter(self, half_hurt(self.sheet)), self.best_attack
        if not best or not (probe := hurt.attack(best, self._usual_foe, False, False)):
            return 0.0
        share = min(1.0, self.means[best] / self.scales.tuning.turns_ahead)
        return share * max(0.0, self._recoil - probe.own.damage)

    @remembered
    def _armed_attacks(self) -> list[Means]:
        return [means for means in self.means if means.attacks and means is not self.last_resort]

    @property
    def _usual_foe(self) -> "Fighter":
        return self.scales.fighter(self.scales.probes.stand_in(self.circumstances.theirs), _ALONE)

    def _times(self, means: Means, probe: Probe, most: int) -> float:
        """How often they can pay for an attack, before what it builds up bars it or does them harm."""
        form, paid_for = self, self.means[means]
        for times in range(int(min(most, paid_for))):
            if not probe.own.built_up:
                break
            form = self.scales.after(form, probe.own.built_up)
            if form._turn.own.damage > self._turn.own.damage:
                return times
            if not (again := form.unhurt.attack(means, self._usual_foe, False, False)):
                return times + 1
            probe = again
        return paid_for

    def _attacks_on(self, singled: bool) -> list[tuple[Means, Probe]]:
        """Each attack that they can make on their usual foe, with the most harmful last."""
        foe, attacks = self._usual_foe, (means for means in self.means if means.attacks)
        tried = [
            (means, probe) for means in attacks if (probe := self.unhurt.attack(means, foe, singled, False))
        ]
        return sorted(tried, key=lambda attack: attack[1].other.damage)

    @remembered
    def _attacks(self) -> list[tuple[Means, Probe]]:
        return self._attacks_on(False)

    def _on_all(self, means: Means, probe: Probe, singled: bool) -> float:
        """An attack's damage, over all their foes' health. A foe with defences is tried in person."""
        damages, healths = [], []
        for sheet, number in self.circumstances.rivals:
            foe = self.scales.fighter(sheet, _ALONE)
            tried = has_defences(foe.form.kit) and self.unhurt.attack(means, foe, singled, False)
            damages.append(max(0.0, (tried or probe).other.damage))
            healths.append(number * sheet.max_health)
        return fmean(damages, healths) if damages else probe.other.damage

    def _damages(self, extra: float, singled: bool) -> tuple[float, list[float]]:
        """That of the best attack that lasts for the turns ahead, and of each use of a better one.

        `extra` is the chance that a turn starts with an extra action.
        """
        around, turns, attacks = self.circumstances, round(self.scales.tuning.turns_ahead), []
        for means, probe in self._attacks_on(True) if singled else self._attacks:
            # Damage that is spread over a crowd fells nobody soon, so it counts for less than its sum.
            crowd = math.sqrt(around.crowd if "foes" in means.also else around.caught if means.area else 1)
            damage = self._on_all(means, probe, singled) * crowd * (1 + max(extra, probe.extra))
            attacks.append((damage, self._times(means, probe, turns)))
        steady = max([damage for damage, times in attacks if times >= turns], default=0.0)
        better = [damage for damage, times in attacks if damage > steady for _ in range(int(times))]
        return steady, sorted(better)[-turns:]

    @remembered
    def _own_threat(self) -> float:
        """That of their attacks, with nothing for what time or others bring."""
        return self._attacking(0.0, False)

    def _attacking(self, extra: float, singled: bool) -> float:
        """The average damage of the next turns, each of which goes to the best attack that is not used up."""
        tuning, (steady, better) = self.scales.tuning, self._damages(extra, singled)
        return steady + tuning.kept * sum(damage - steady for damage in better) / round(tuning.turns_ahead)

    @remembered
    def last_resort(self) -> Means | None:
        """Their bare hands, if they have a weapon that does more."""
        damage = {means: probe.other.damage for means, probe in self._attacks if means.kind == "attack"}
        fists = next((means for means in self.means if means.id == UNARMED and means in damage), None)
        return fists if fists and damage[fists] < max(damage.values()) else None

    @remembered
    def weighed_as_attacks(self) -> frozenset[Means]:
        """Those that are in their threat already. One that needs a friend, or a certain foe, is not."""
        return frozenset(means for means, _ in self._attacks)

    @property
    def threat(self) -> float:
        return self._measures.threat

    @property
    def best_attack(self) -> Means | None:
        return self._attacks[-1][0] if self._attacks else None

    @remembered
    def blow(self) -> tuple[float, float]:
        """The damage of their best attack on average, and its chance to do any."""
        best = self._attacks[-1][1] if self._attacks else Probe()
        return max(0.0, best.other.damage), best.other.mean(lambda change: change.health < 0)

    @remembered
    def soak(self) -> float:
        """The damage that their soak takes off a heavy blow, on average."""
        return self.scales.probes.soak(self.unhurt.look("acting"))


class Assets(NamedTuple):
    """What a fighter is worth, and the points that they can spend, whose prices depend on the fight."""

    worth: float
    good: float
    luck_points: float
    bad: float = 0.0
    """Only a change in it is counted, and never what they hold."""


class Fighter:
    """One sheet, as sensible play weighs it.

    Attributes:
        singled_out: The ids of those whom their conditions tell from everyone else.
    """

    def __init__(self, form: Form, sheet: Character) -> None:
        self.form, self._sheet, self.health = form, sheet, stamina_of(sheet)
        self.singled_out = singled_out(sheet)
        self._looks: _LooksByPart = {}
        self._usual_looks = form.usual_looks if sheet.health and self.health == sheet.health else self._looks
        self._gains: dict[Prospects, Assets] = {}

    def look(
        self, part: Part, using: str | None = None, other: "Fighter | None" = None, singled: bool = False
    ) -> Look:
        """Their sheet, rounded for their part towards another fighter, who may be `singled` out."""
        key = part, using, (kit := other.form.kit if other else None), singled
        if (look := self._usual_looks.get(key) or self._looks.get(key)) is None:
            lens = lens_for(self.form.scales.rules._lookup, self.form.kit, part, using, kit)
            look = self.form.look(lens, numbers_of(self._sheet, lens), singled)
            (self._looks if lens.asks.numbers else self._usual_looks)[key] = look
        return look

    def attack(self, means: Means, foe: "Fighter", singled: bool, by_foe: bool) -> Probe | None:
        """The foe may be `singled` out by them, and they `by_foe`."""
        probes, mine = self.form.scales.probes, self.look("acting", means.id, foe, singled)
        theirs = probes.joined(foe.look("receiving", means.id, self, by_foe), foe.form.company)
        return probes.move(mine, means, theirs, False, True)

    @remembered
    def worth(self) -> float:
        """Leaving their points aside."""
        return self.form.worth(self.health)

    @remembered
    def assets(self) -> Assets:
        sheet = self._sheet
        if self.health <= 0:
            return Assets(0, 0, 0)
        luck_points = sheet.luck.points if sheet.luck else 0
        return Assets(self.worth, _counted(sheet.fortune.good), _counted(luck_points))

    def gain(self, prospects: Prospects) -> Assets:
        """How much more they can expect to have."""
        if (gain := self._gains.get(prospects)) is None:
            gain = self._gains[prospects] = self.gain_by(prospects.changes)
        return gain

    def gain_by(self, changes: Iterable[tuple[Change, float]]) -> Assets:
        """The same, of some changes with their chances."""
        sheet, form, (worth, good, points, _) = self._sheet, self.form, self.assets
        more_worth, more_good, more_points, more_bad = 0.0, 0.0, 0.0, 0.0
        for (healed, earned, owed, refreshed, refit, _), chance in changes:
            more_bad += chance * owed
            if (health := self.health + healed) <= 0:
                more_worth, more_good = more_worth - chance * worth, more_good - chance * good
                more_points -= chance * points
            else:
                gained = (form.scales.after(form, refit) if refit else form).worth(health) - worth
                # Each turn that their side loses to someone's control, the other gains.
                more_worth += chance * gained * (2 if refit and refit.turned else 1)
                if earned or not self.health:
                    more_good += chance * (_counted(sheet.fortune.good + earned) - good)
                if sheet.luck and (refreshed or not self.health):
                    more_points += chance * (_counted(sheet.luck.points + refreshed) - points)
            if healed < 0:
                more_worth -= chance * form.support.spill_worth * min(self.health, -healed)
        return Assets(more_worth, more_good, more_points, more_bad)


def _struck(victim: Fighter, around: Circumstances, singled: bool) -> _Blows:
    """By all the rivals. Of what comes only once, the greatest blow and the best defence count."""
    scales = victim.form.scales
    rivals = around.rivals or ((scales.probes.stand_in(STURDY), 1),)
    blows = [_struck_by(scales.fighter(sheet, _ALONE), victim, around.band, singled) for sheet, _ in rivals]
    (steady, looming, returned), numbers = zip(*blows, strict=True), [number for _, number in rivals]
    return _Blows(fmean(steady, numbers), max(0, *looming) + min(0, *looming), fmean(returned, numbers))


def _struck_by(rival: Fighter, victim: Fighter, band: int, singled: bool) -> _Blows:
    """An attack that takes something off the victim is followed by ones that find it gone."""
    at_first, steady, taking_off, returned = 0.0, 0.0, 0.0, 0.0
    for means in rival.form._armed_attacks:
        if not (first := rival.attack(means, victim, False, singled)):
            continue
        if means is rival.form.best_attack:
            returned = max(0.0, first.own.damage - rival.form._recoil)
        later: Probe | None = first
        if gone := first.other.taken_off:
            taking_off = max(taking_off, first.other.damage)
            later = rival.attack(means, victim.form.scales.after(victim.form, gone).unhurt, False, singled)
        # What strikes all of a side finds the victim more often than what picks one of it.
        spread = math.sqrt(band) if "foes" in means.also else 1
        at_first = max(at_first, first.other.damage * spread)
        steady = max(steady, later.other.damage * spread if later else 0.0)
    return _Blows(steady, max(0.0, taking_off - steady) + min(0.0, at_first - steady), returned)


class Scales:
    """Weighs fighters under one rulebook, and remembers what it has found."""

    def __init__(self, probes: Probes, tuning: Tuning) -> None:
        self.rules, self.probes, self.tuning = probes.rules, probes, tuning
        self.fighter = lru_cache(8_000)(self._fighter)
        self.form = lru_cache(4_000)(partial(Form, self))
        # A sheet looks the same in any circumstances.
        self.looks_of: Callable[[Character], _Looks] = lru_cache(2_000)(lambda _: {})
        self.after = lru_cache(8_000)(self._after)
        self.usual_blow = lru_cache(256)(self._usual_blow)

    def _fighter(self, character: Character, circumstances: Circumstances) -> Fighter:
        side = PLAYERS if character.side == PLAYERS else NPCS
        sheet = with_numbers(character, id=ME, name=ME, side=side, controller=GM, summoner=None, hidden=False)
        rested = with_numbers(
            sheet,
            health=sheet.max_health,
            ignoring_wound=False,
            fortune=_NO_FORTUNE,
            luck=None,
            temporary_health=0,
            temporary_source=None,
        )
        return Fighter(self.form(rested, circumstances), sheet)

    def _usual_blow(self, around: Circumstances) -> float:
        """What the rivals would do to an ordinary member of the side."""
        return _struck(self.fighter(self.probes.stand_in(around.ours), _ALONE), around, False).steady

    def _after(self, form: Form, change: SheetChange) -> Form:
        return self.form(changed_by(self.rules, form.sheet, change), form.circumstances)


_NO_FORTUNE = Fortune()
_falling = partial(fall, ME)


def _counted(points: int) -> int:
    return POINTS_COUNTED if points > POINTS_COUNTED else max(0, points)


def _blend(now: float, later: float, share: float) -> float:
    return later + min(1.0, share) * (now - later)


def _lifts(condition: str, change: Change) -> bool:
    return change.sheet is not None and any(lifted == condition for _, lifted in change.sheet.lifted)


def _without(sheet: Character, conditions: Collection[str]) -> Character:
    def others(statuses: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(status for status in statuses if status.id not in conditions)

    gear = tuple(attrs.evolve(item, conditions=others(item.conditions)) for item in sheet.gear)
    thrall = None if sheet.thrall and sheet.thrall.condition in conditions else sheet.thrall
    return with_numbers(sheet, conditions=others(sheet.conditions), gear=gear, thrall=thrall)
