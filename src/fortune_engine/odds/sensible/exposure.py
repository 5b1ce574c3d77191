"""Exposure: how hard the attacks of a fighter's foes land on them."""

import math
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from fortune_engine.odds.sensible.circumstances import ALONE, STURDY, Circumstances
from fortune_engine.odds.sensible.probes import Probe

if TYPE_CHECKING:
    from fortune_engine.odds.sensible.worth import Fighter


class Blows(NamedTuple):
    """What the rivals' best attacks on someone come to, in damage.

    Attributes:
        steady: To them, on average.
        looming: What one may do beyond that, only once. It is below 0 if something will stop a blow.
        returned: To the attacker, on average.
    """

    steady: float
    looming: float
    returned: float


def struck_by_all(victim: "Fighter", around: Circumstances, singled: bool) -> Blows:
    """By all the rivals. Of what comes only once, the greatest blow and the best defence count."""
    scales = victim.form.scales
    rivals = around.rivals or ((scales.probes.stand_in(STURDY), 1),)
    blows = [_struck_by(scales.fighter(sheet, ALONE), victim, around.band, singled) for sheet, _ in rivals]
    (steady, looming, returned), numbers = zip(*blows, strict=True), [number for _, number in rivals]
    return Blows(fmean(steady, numbers), max(0, *looming) + min(0, *looming), fmean(returned, numbers))


def _struck_by(rival: "Fighter", victim: "Fighter", band: int, singled: bool) -> Blows:
    """An attack that takes something off the victim is followed by ones that find it gone."""
    at_first, steady, taking_off, returned = 0.0, 0.0, 0.0, 0.0
    for means in rival.form.armed_attacks:
        if not (first := rival.attack(means, victim, False, singled)):
            continue
        if means is rival.form.best_attack:
            returned = max(0.0, first.own.damage - rival.form.recoil)
        later: Probe | None = first
        if gone := first.other.taken_off:
            taking_off = max(taking_off, first.other.damage)
            later = rival.attack(means, victim.form.scales.after(victim.form, gone).unhurt, False, singled)
        # What strikes all of a side finds the victim more often than what picks one of it.
        spread = math.sqrt(band) if "foes" in means.also else 1
        at_first = max(at_first, first.other.damage * spread)
        steady = max(steady, later.other.damage * spread if later else 0.0)
    return Blows(steady, max(0.0, taking_off - steady) + min(0.0, at_first - steady), returned)
