"""How hard the attacks of a fighter's foes land on them."""

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from fortune_engine.mechanics.durations import SPANS
from fortune_engine.odds.sensible.attacks import Attacker
from fortune_engine.odds.sensible.probes import Probe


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


def struck(victim: Attacker, by: Sequence[tuple[Attacker, int]], band: int, singled: bool) -> Blows:
    """Of what comes only once, the greatest blow and the best defence count. They are one of a `band`."""
    blows = [_struck_by(rival, victim, band, singled) for rival, _ in by]
    (steady, looming, returned), numbers = zip(*blows, strict=True), [number for _, number in by]
    return Blows(fmean(steady, numbers), max(0, *looming) + min(0, *looming), fmean(returned, numbers))


def _struck_by(rival: Attacker, victim: Attacker, band: int, singled: bool) -> Blows:
    """An attack that takes something off the victim is followed by ones that find it gone."""
    at_first, steady, taking_off, returned = 0.0, 0.0, 0.0, 0.0
    for means in rival.armed_attacks:
        if not (first := rival.unhurt.attack(means, victim.unhurt, False, singled)):
            continue
        if means is rival.best_attack:
            returned = max(0.0, first.own.damage - rival.recoil)
        later: Probe | None = first
        if gone := first.other.taken_off:
            taking_off = max(taking_off, first.other.damage)
            later = rival.unhurt.attack(means, victim.after(gone).unhurt, False, singled)
        # What strikes all of a side finds the victim more often than what picks one of it.
        spread = math.sqrt(band) if "foes" in means.also else 1
        at_first = max(at_first, first.other.damage * spread)
        steady = max(steady, later.other.damage * spread if later else 0.0)
    return Blows(steady, max(0.0, taking_off - steady) + min(0.0, at_first - steady), returned)


def in_reserve(victim: Attacker) -> float:
    """The most damage that they could stop with a reaction whose uses are not back within a fight."""
    asked = (offer for offer in victim.kit.responses if not offer.effect.automatic)
    if not any(offer.price.uses or offer.effect.recharge in SPANS for offer in asked):
        return 0.0
    me, stopped = victim.unhurt.look("whole"), 0.0
    for rival, _ in victim.rivals:
        for means in rival.armed_attacks:
            theirs = rival.unhurt.look("acting", means.id, victim.unhurt)
            blow = partial(victim.probes.move, theirs, means, me, friend=False, aimed=True)
            if (met := blow(reacting=True)) and (plain := blow()):
                stopped = max(stopped, plain.other.damage - met.other.damage)
    return stopped
