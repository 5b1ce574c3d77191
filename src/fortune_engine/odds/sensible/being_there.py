"""What a fighter brings their side by being there, whatever they do with their turns.

It is what their side would lose in a round without them, what spills from their blows, and what their fall
sets off. The first two are tried anew with each condition, counter and item that may bear on a third party.
So it knows no kind of support: a banner, a bodyguard and a ritual are found alike.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import cycle
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import Character, Item, Status, all_spent, as_if_fallen
from fortune_engine.game.model.kit import kit_of
from fortune_engine.game.rules.turns import rout
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import prospects, sheet_at
from fortune_engine.odds.sensible.circumstances import STURDY, Support
from fortune_engine.odds.sensible.falls import chance_to_stand, fall, is_heeded, lie_there, pass_a_round
from fortune_engine.odds.sensible.lineup import Lineup
from fortune_engine.odds.sensible.look_ahead import EACH_ROUND, WHILE_DOWN, do, endings_of, pass_turns
from fortune_engine.odds.sensible.probes import facing
from fortune_engine.odds.sensible.repertoire import Means, rounds_to_recharge
from fortune_engine.odds.sensible.third_parties import beyond_two, minds_others, reaches_others
from fortune_engine.odds.sensible.trying_out import TURNS, TriedOut
from fortune_engine.odds.sensible.what_effects_read import ANY_CONDITION

# The budget: the friends who are tried, and the holdings that are remembered.
_FRIENDS_TRIED, _REMEMBERED = 3, 256


class _Part(NamedTuple):
    """A part of a round: whose turn it is in, how often it comes, what sets it going, and who is changed."""

    turn: Character
    times: float
    begin: Callable[[Table], None]
    changed: tuple[Character, ...] = ()


class BeingThere(TriedOut):
    def __init__(self, table: Table, lineup: Lineup, me: Character) -> None:
        super().__init__(table, lineup, me)
        self._holding = lru_cache(_REMEMBERED)(self._by_holding)
        self._parts = lru_cache(_REMEMBERED)(self._in_a_round)

    def favours(self) -> dict[str, float]:
        """The damage that their aura adds to the attack of each friend who was tried."""
        if not self._table.kit(self._me.id).auras:
            return {}
        parts, _ = self._parts(self._me, ())
        friends = (each.id for each in self._friends[:_FRIENDS_TRIED])
        each_counts = max(1, len(self._friends) / _FRIENDS_TRIED)
        return {who: round(parts.get(who, 0) / each_counts / self._point_of_damage, 2) for who in friends}

    def support(self, sheet: Character) -> Support:
        """Of what the sheet holds, only what may bear on a third party is tried."""
        rules, me = self._table.rules, self._me
        ids = beyond_two(rules._lookup, kit_of(rules, sheet))
        held = facing(sheet, False).conditions
        conditions = [s._lasting(None) for s in held if s.id in ids or ANY_CONDITION in ids]
        counters = [(id, points) for id, points in sheet.counters if id in ids and points]
        # An item that is lost or broken is missing from the sheet's ids.
        items = ids | beyond_two(rules._lookup, self._table.kit(me.id))
        gear = (*(i for i in me.gear if i.id not in items), *(i for i in sheet.gear if i.id in items))
        return self._holding(tuple(conditions), tuple(counters), ids.intersection(dict(me.counters)), gear)

    def _by_holding(
        self,
        conditions: tuple[Status, ...],
        counters: tuple[tuple[str, int], ...],
        emptied: frozenset[str],
        gear: tuple[Item, ...],
    ) -> Support:
        """The `emptied` are full at rest. It is rounded, so that what is nearly nothing is nothing."""
        points = dict(self._me.counters) | dict.fromkeys(emptied, 0) | dict(counters)
        me = attrs.evolve(self._me, conditions=conditions, counters=tuple(sorted(points.items())), gear=gear)
        parts, wear = self._parts(me, (*(s.id for s in conditions), *dict(counters)))
        there = sum(parts.values())
        blows = self._by_blows(me)
        falling, rises = self._by_falling
        found = [blows.threat + falling + there / self._point_of_damage, blows.spill, blows.spill_worth]
        if (turns := wear * self._tuning.turns_ahead / self._tuning.kept) > 1:
            # What is soon used up counts for its share of the turns ahead.
            *without, _ = self._holding((), (), emptied, gear)
            found = [bare + (held - bare) / turns for bare, held in zip(without, found, strict=True)]
        threat, spill, spill_worth = (round(each, 2) for each in found)
        return Support(threat, spill, spill_worth, rises)

    def _by_blows(self, me: Character) -> Support:
        """What spills onto third parties from a blow by them, and from one on them."""
        rules, foe = self._table.rules, self._foes[0]
        if not beyond_two(rules._lookup, kit_of(rules, me)):
            return Support()
        # What others would add to it is their own support.
        stand_in = self._field.scales.probes.stand_in(STURDY)
        meddling = [*self._foes, *(c for c in self._friends if reaches_others(self._table.kit(c.id)))]
        plain = {c.id: attrs.evolve(stand_in, id=c.id, side=c.side) for c in meddling}
        _, dealt = _blow(self._field_with(me, me, *plain.values()), me.id, foe.id)
        # What binds one to others may need them to bear it too.
        bound = [attrs.evolve(plain.get(c.id, c), conditions=me.conditions) for c in self._friends]
        taken, spilled = _blow(self._field_with(foe, me, *plain.values(), *bound), foe.id, me.id)
        if taken <= 0 or spilled <= 0:
            return Support(dealt)
        return Support(dealt, spilled / taken, spilled / taken * self._worth_of_health(self._friends))

    @remembered
    def _by_falling(self) -> tuple[float, bool]:
        """In damage a turn, and `Support.rises`. They count for less if a fall is undone or avenged."""
        field, who = self._field, self._me.id
        if not is_heeded(field.table, who):
            return 0.0, False
        usual, fallen = (field.endings(partial(each, who), field.table) for each in (pass_a_round, fall))
        if not (usual and fallen):
            return 0.0, False
        fighter = field.fighter(self._me)
        # A rising of their own is in their worth already.
        but, whole = who if fighter.form.second_life else None, fighter.worth * field.caution
        lost = field.gain_at(usual, who, but) - field.gain_at(fallen, who, but) + (whole if but else 0.0)
        threat = (lost / whole - 1) * fighter.form.threat / self._tuning.support
        return threat, "down" not in field.table.kit(who).triggers and chance_to_stand(who, fallen) > 0

    def _in_a_round(self, me: Character, held: tuple[str, ...]) -> tuple[dict[str, float], float]:
        """What each one's turn brings the others of their side with them, less what it brings without.

        And the share that it uses up of the conditions and counters that are `held`.
        """
        lost, limited = defaultdict[str, float](float), defaultdict[str, float](float)
        wear, rounds = 0.0, 0.0
        for turn, times, begin, changed in self._round(me):
            present = self._field_with(turn, *changed, me)
            absent = self._field_with(turn, *changed, as_if_fallen(me))
            ended, without = (
                endings_of(each.table, begin, each.table, (me.id,), deepest=1) for each in (present, absent)
            )
            # One field weighs both, since without them a foe's area would seem to be worth less.
            gain, anyway = (present.gain_at(each, turn.id, me.id) for each in (ended, without))
            if turn.id != me.id:
                # What comes to them would have gone to a friend, and they need not step in at a loss.
                # If they do so by what is held, what it costs them is in the wear.
                own = present.gain(present.table[me.id], prospects(me, ended), probed=False)
                gain += max(own, 0.0 if held else min(0.0, anyway - gain))
            wear += times * sum(chance * _used_up(me, sheet_at(end, me), held) for chance, end in ended)
            ends = ended if turn.id != me.id else ()
            waited = times * sum(chance * self._wait_for_a_use(sheet_at(end, me)) for chance, end in ends)
            (limited if waited else lost)[turn.id] += times * (gain - anyway)
            rounds += waited
        # Each part found them fresh, so what recharges may have answered more parts than a round allows.
        for who, gain in limited.items():
            lost[who] += gain / max(1, rounds)
        return lost, wear

    def _wait_for_a_use(self, sheet: Character) -> float:
        """How many rounds it takes to earn back the use that they have spent, if any."""
        longest = self._tuning.turns_ahead
        return max((min(longest, rounds_to_recharge(s.until)) / s.of for s in all_spent(sheet)), default=0)

    def _round(self, me: Character) -> Iterator[_Part]:
        """Each part of a round that may hang on them."""
        table, friends, foes = self._field_with(me, me).table, self._friends, self._foes
        kit = table.kit

        def may_hang_on_me(*others: Character) -> bool:
            return reaches_others(kit(me.id)) or any(minds_others(kit(each.id)) for each in others)

        for who in table.values():
            heard = kit(who.id).triggers.keys() | kit(me.id).listening.keys()
            if heard.intersection(EACH_ROUND) and (who.id == me.id or may_hang_on_me(who)):
                down = self._tuning.now_and_then if who.id == me.id and friends else 0.0
                turns = partial(pass_turns, who.id, turns=TURNS)
                yield _Part(who, (1 - down) / TURNS, turns, tuple(map(self._drained, friends)))
                if down:
                    fallen = as_if_fallen(friends[0])
                    yield _Part(me, down, partial(pass_turns, me.id, turns=1), (fallen,))
            if heard.intersection(WHILE_DOWN) and who.id != me.id and may_hang_on_me(who):
                fallen = as_if_fallen(who)
                yield _Part(me, self._tuning.now_and_then, partial(lie_there, who.id), (fallen,))
        if table.index.wavering:
            yield _Part(me, self._tuning.now_and_then, rout)
        tried = friends[:_FRIENDS_TRIED]
        for friend, foe in zip(tried, cycle(foes)):
            for who, whom, many in ((friend, foe, friends), (foe, friend, foes)):
                if may_hang_on_me(who, whom) and (attack := self._field.fighter(who).form.best_attack):
                    begin = _attacking(attack, who.id, whom.id)
                    # More damage shows only on one who can take it, and a rescue only on one who cannot.
                    for victim in (whom, attrs.evolve(whom, health=whom.max_health)):
                        yield _Part(who, len(many) / len(tried) / 2, begin, (victim,))


def _attacking(attack: Means, who: str, whom: str) -> Callable[[Table], None]:
    return partial(do, move=attack.at(who, [] if attack.whom == "nobody" else [whom]))


def _blow(field: Battlefield, who: str, whom: str) -> tuple[float, float]:
    """The damage of someone's best attack to its target, and to the rest of that side."""
    table, attack = field.table, field.fighter(field.table[who]).form.best_attack
    # One that says whom else it touches is counted for that already.
    if not attack or attack.also:
        return 0.0, 0.0
    ended = endings_of(table, _attacking(attack, who, whom), (who, whom))
    damage = {c.id: prospects(c, ended).damage for c in table.values() if c.side == table[whom].side}
    return damage.pop(whom), sum(damage.values())


def _used_up(before: Character, after: Character, held: tuple[str, ...]) -> float:
    """The share of what is `held` that is gone, or of their health if it has them take blows for others."""

    def points(c: Character) -> int:
        return sum(n for id, n in c.counters if id in held) + sum(s.id in held for s in c.conditions)

    return max(0, 1 - points(after) / points(before), 1 - after.health / before.health) if held else 0.0
