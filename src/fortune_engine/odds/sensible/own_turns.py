"""What a fighter's own turns bring their side beyond an attack: their best other moves, on the line-up."""

from collections import defaultdict
from heapq import nlargest
from operator import itemgetter
from statistics import fmean

import attrs

from fortune_engine.game.model.character import Character, as_if_fallen
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.aiming import aims_of
from fortune_engine.odds.sensible.rehearsal import with_rehearsals
from fortune_engine.odds.sensible.repertoire import Means, means_of
from fortune_engine.odds.sensible.set_up_chains import with_set_ups
from fortune_engine.odds.sensible.trying_out import TURNS, TriedOut
from fortune_engine.odds.sensible.what_effects_read import awaited


class OwnTurns(TriedOut):
    @remembered
    def support(self) -> float:
        """In damage a turn, over the cases that call for other means."""
        return round(self._best_case[0], 2)

    @remembered
    def _best_case(self) -> tuple[float, list[Character]]:
        """What it brings, and the sheets that differ in it."""
        me, friends, found = self._me, self._friends, self._beyond_attacking()
        means = means_of(self._table.rules, me)
        if friends and any(each.restores for each in means):
            found = fmean([found, self._beyond_attacking(as_if_fallen(friends[0]))])
        # With nothing to pay with, they may build up to something, or a friend may need supplies.
        cases = [[attrs.evolve(me, counters=self._drained(me).counters)]]
        if any(
            each.kind == "use" and (each.whom in ("friends", "anyone") or "allies" in each.also)
            for each in means
        ):
            cases.append([*map(self._drained, friends)])
        drained_too = [(self._beyond_attacking(*case), case) for case in cases if case not in (friends, [me])]
        return max([(found, []), *drained_too], key=itemgetter(0))

    def partners(self) -> dict[str, float]:
        """Each friend on whom most of their support hangs, with how much.

        What would go with any one friend is no partner's doing.
        """
        (found, case), means = self._best_case, means_of(self._table.rules, self._me)
        if found < self._tuning.slight or all(each.attacks or each.restores for each in means):
            return {}
        gone = (attrs.evolve(friend, health=0, away=True) for friend in self._friends)
        left = {each.id: self._beyond_attacking(*case, each) for each in gone}
        usual = min(found, max(left.values())) if len(left) > 1 else found
        return {
            who: round(found * (1 - rest / usual), 2)
            for who, rest in left.items()
            if usual - rest > found * self._tuning.bonding
        }

    def _beyond_attacking(self, *changed: Character) -> float:
        field, blow = self._field_with(self._me, *changed), self._field.fighter(self._me).form.blow[0]
        me, gains = field.table[self._me.id], defaultdict[Means, list[float]](list)
        times, attacks = (form := field.fighter(me).form).means, form.weighed_as_attacks
        building = awaited(self._table.rules._lookup, self._table.kit(me.id), False)
        others = dict.fromkeys(means.id for means in times if means not in attacks or building.get(means.id))
        plain = [each for id in others for each in aims_of(field, me, id)]
        # A guard that they may take up is counted once it stands, as a part of their being there.
        foreseen = with_rehearsals(field, me, with_set_ups(field, me, plain), reacting=False)
        for before, each in zip(plain, foreseen, strict=True):
            if each.means in attacks and each.gain <= before.gain:
                continue
            gain = each.gain / self._point_of_damage - blow * each.means.takes_turn
            gains[each.means] += [gain] * max(1, int(TURNS / each.lasts))
        paid_for = [gain for means in gains for gain in nlargest(int(min(times[means], TURNS)), gains[means])]
        return sum(max(0.0, gain) for gain in nlargest(TURNS, paid_for)) / TURNS
