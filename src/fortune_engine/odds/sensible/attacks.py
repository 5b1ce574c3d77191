"""What a fighter's attacks come to. They are tried on a stand-in with the foes' armor, health and tags."""

import math
from statistics import fmean
from typing import Self

from fortune_engine.flavor.core import UNARMED
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.changes import (
    half_hurt,
)
from fortune_engine.odds.sensible.circumstances import STURDY
from fortune_engine.odds.sensible.figures import Figure, Outline
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.repertoire import Means
from fortune_engine.odds.sensible.what_effects_read import has_defences


class Attacker(Outline):
    @remembered
    def rivals(self) -> list[tuple[Self, int]]:
        """One foe of each of a few kinds, with the number of that kind."""
        rivals = self.circumstances.rivals or ((self.probes.stand_in(STURDY), 1),)
        return [(self.alone(sheet), number) for sheet, number in rivals]

    @property
    def recoil(self) -> float:
        """What their best attack does to themself."""
        return self._attacks[-1][1].own.damage if self._attacks else 0.0

    @property
    def _drained(self) -> float:
        """The health that it gives them in a turn if they are hurt, for as often as they can make it."""
        hurt, best = Figure(self, half_hurt(self.sheet)), self.best_attack
        if not best or not (probe := hurt.attack(best, self._usual_foe, False, False)):
            return 0.0
        share = min(1.0, self.means[best] / self.tuning.turns_ahead)
        return share * max(0.0, self.recoil - probe.own.damage)

    @remembered
    def armed_attacks(self) -> list[Means]:
        return [means for means in self.means if means.attacks and means is not self.last_resort]

    @property
    def _usual_foe(self) -> Figure:
        return self.alone(self.probes.stand_in(self.circumstances.theirs)).unhurt

    def _times(self, means: Means, probe: Probe, most: int) -> float:
        """How often they can pay for an attack, before what it builds up bars it or does them harm."""
        form, paid_for = self, self.means[means]
        for times in range(int(min(most, paid_for))):
            if not probe.own.built_up:
                break
            form = form.after(probe.own.built_up)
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

    def _against_all_foes(self, means: Means, probe: Probe, singled: bool) -> float:
        """An attack's damage, over all their foes' health. A foe with defences is tried in person."""
        damages, healths = [], []
        for foe, number in self.rivals:
            tried = has_defences(foe.kit) and self.unhurt.attack(means, foe.unhurt, singled, False)
            damages.append(max(0.0, (tried or probe).other.damage))
            healths.append(number * foe.sheet.max_health)
        return fmean(damages, healths)

    def _damages(self, extra: float, singled: bool) -> tuple[float, list[float]]:
        """That of the best attack that lasts for the turns ahead, and of each use of a better one.

        `extra` is the chance that a turn starts with an extra action.
        """
        around, turns, attacks = self.circumstances, round(self.tuning.turns_ahead), []
        for means, probe in self._attacks_on(True) if singled else self._attacks:
            # Damage that is spread over a crowd fells nobody soon, so it counts for less than its sum.
            crowd = math.sqrt(around.crowd if "foes" in means.also else around.caught if means.area else 1)
            damage = self._against_all_foes(means, probe, singled) * crowd * (1 + max(extra, probe.extra))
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
        tuning, (steady, better) = self.tuning, self._damages(extra, singled)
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
    def best_attack(self) -> Means | None:
        return self._attacks[-1][0] if self._attacks else None

    @remembered
    def blow(self) -> tuple[float, float]:
        """The damage of their best attack on average, and its chance to do any."""
        best = self._attacks[-1][1] if self._attacks else Probe()
        return max(0.0, best.other.damage), best.other.mean(lambda change: change.health < 0)
