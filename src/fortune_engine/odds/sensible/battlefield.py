"""The field: everyone on a real table, weighed from one side's point of view."""

from functools import cached_property, lru_cache
from statistics import median_low

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.clocks import clocks_of, moved, set_clock
from fortune_engine.game.effects.presence import around, takes_part
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.asks import clock_marks
from fortune_engine.odds.sensible.changes import UNTOUCHED, Prospects, change_between, prospects
from fortune_engine.odds.sensible.outlook import Endings, endings
from fortune_engine.odds.sensible.prices import Prices, prices
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.worth import (
    KEPT,
    LEAST_THREAT,
    SUMMONED,
    Assets,
    Fighter,
    Opposition,
    Scales,
)


# Rulebooks that are equal share their scales, so a worker keeps them from one batch of fights to the next.
@lru_cache(maxsize=16)
def _scales(rules: Rulebook, fighting: bool, clocks: tuple[TableClock, ...]) -> Scales:
    return Scales(rules, fighting, clocks)


@attrs.frozen(eq=False)
class _Same:
    """Finds a rulebook by identity, since comparing two equal ones goes through all their content."""

    rules: Rulebook

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.rules is self.rules


@lru_cache(maxsize=16)
def _scales_of(same: _Same, fighting: bool, clocks: tuple[TableClock, ...]) -> Scales:
    return _scales(same.rules, fighting, clocks)


def forget() -> None:
    """Drop every probe, so that a benchmark starts from cold."""
    _scales.cache_clear()
    _scales_of.cache_clear()


@lru_cache(maxsize=256)
def _oppositions(cast: tuple[tuple[str, int, bool], ...]) -> dict[str, Opposition]:
    """For each side, from every fighter's side, their armor, and whether they stand."""
    found = {}
    for side in {side for side, _, _ in cast}:
        ours, theirs = [n for s, n, _ in cast if s == side], [n for s, n, _ in cast if s != side] or [0]
        standing = sum(stands for s, _, stands in cast if s != side)
        # Down to a power of two, so that few falls make everyone be weighed anew.
        found[side] = Opposition(median_low(theirs), median_low(ours), 1 << max(0, standing.bit_length() - 1))
    return found


def _rounded_clocks(table: Table) -> tuple[TableClock, ...]:
    """A flavor's clocks, each turned back to the last number that an effect asks about."""
    if not table.clocks:
        return ()
    marks = clock_marks(table.rules._lookup)
    return tuple(
        attrs.evolve(clock, filled=max(n for n in {*marks[clock.id], clock.size} if n <= clock.filled))
        for clock in table.clocks
        if clock.id in marks and clock.filled
    )


class Battlefield:
    def __init__(self, table: Table, side: str) -> None:
        self.table, self.side = table, side
        self.scales = _scales_of(_Same(table.rules), table.encounter is not None, _rounded_clocks(table))
        self._prices: dict[str, Prices] = {}
        self._fillings: dict[str, float] = {}
        worn = [(c, table.index.kits[c.id].armor) for c in table.values()]
        self._oppositions = _oppositions(
            tuple([(c.side, armor[0].gear.armor if armor else 0, c.standing) for c, armor in worn])
        )

    def fighter(self, character: Character) -> Fighter:
        return self.scales.fighter(character, self._oppositions[character.side])

    def gain(self, character: Character, prospects: Prospects) -> float:
        """What these prospects for a friend or a foe bring to this side."""
        if prospects is UNTOUCHED:
            return 0.0
        return self._priced(character, self.fighter(character).gain(prospects))

    def gain_by(self, before: Character, after: Character) -> float:
        """What a change that has happened brings to this side."""
        return self._priced(before, self.fighter(before).gain_by(change_between(before, after)))

    def _priced(self, character: Character, gain: Assets) -> float:
        worth = gain.worth
        if gain.good or gain.luck_points:
            cost = self._prices_for(character.id)
            worth += gain.good * cost.good + gain.luck_points * cost.luck_point
        return worth if character.own_side == self.side else -worth

    def _prices_for(self, who: str) -> Prices:
        if (cost := self._prices.get(who)) is None:
            foes = [self.fighter(foe) for foe in around(self.table, who, allies=False)]
            cost = self._prices[who] = prices(self.fighter(self.table[who]), foes)
        return cost

    def gain_at(self, ended: Endings) -> float:
        """What these endings of the real table bring to this side. It is dear, and so for what is rare."""
        gain = sum(self.gain(character, prospects(character, ended)) for character in self.table.values())
        for chance, end in ended:
            for npc in (c for c in end.values() if c.id not in self.table):
                gain += chance * self._newcomer(npc, npc.side == self.side)
        return gain

    def _newcomer(self, npc: Character, friend: bool) -> float:
        opposition = self._oppositions.get(self.side) or next(iter(self._oppositions.values()))
        worth = SUMMONED * self.scales.fighter(npc, opposition).assets.worth
        return worth if friend else -worth

    def clock_gain(self, moves: tuple[tuple[str, float], ...], who: str) -> float:
        """Each step of a clock is worth its share of what the filling would bring."""
        gain = 0.0
        for id, change in moves:
            clock = clocks_of(self.table)[id]
            if id not in self._fillings:
                trial = Table(self.table.rules, self.table.freeze())
                trial.stack.clear()
                set_clock(trial, moved(clock, clock.size), who)
                self._fillings[id] = self.gain_at(endings(trial, self.table)[0])
            gain += KEPT * self._fillings[id] * min(1.0, change / max(1, clock.size - clock.filled))
        return gain

    @cached_property
    def lead(self) -> float:
        """What this side is worth, over what its foes are."""
        worths = [
            (c.own_side == self.side, self.fighter(c).worth)
            for c in self.table.values()
            if takes_part(self.table, c.id)
        ]
        ours, theirs = (
            sum(worth for friend, worth in worths if friend == wanted) for wanted in (True, False)
        )
        return ours / theirs if theirs else 1.0

    @cached_property
    def danger(self) -> float:
        """The damage that this side's foes deal in a round."""
        foes = [
            c
            for c in self.table.values()
            if c.side != self.side and c.standing and takes_part(self.table, c.id)
        ]
        return LEAST_THREAT + sum(self.fighter(foe).form.blow[0] for foe in foes)

    def action_price(self, who: str) -> float:
        """What an extra action is worth to someone, if this turn still allows one."""
        encounter = self.table.encounter
        return self._prices_for(who).action if encounter and encounter.extra == "none" else 0.0

    def own_gain(self, me: Character, probe: Probe) -> float:
        """What a probe brings through the one who chooses, and through whatever is summoned."""
        gain = self.gain(me, probe.own)
        for npc, chance in probe.summoned:
            # A probe knows only two sides.
            friend = ((npc.side == PLAYERS) == (me.side == PLAYERS)) == (me.side == self.side)
            gain += chance * self._newcomer(npc, friend)
        if probe.extra:
            gain += probe.extra * self.action_price(me.id)
        if probe.clocks:
            gain += self.clock_gain(probe.clocks, me.id)
        return gain
