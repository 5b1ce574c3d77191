"""What each fighter does for their side besides attacking. It is found once for a line-up, by trying.

It is the sum of what their own turns bring beyond an attack, and of what their side would lose in a round
without them. So it knows no kind of support: healing, an aura and a ritual are all found alike.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from itertools import cycle
from statistics import fmean

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.firing import fire
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.rules.turns import running
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.aiming import Aimed, aims
from fortune_engine.odds.sensible.battlefield import Battlefield, Same, forget_probes
from fortune_engine.odds.sensible.lineup import Lineup, at_rest, lasting
from fortune_engine.odds.sensible.outlook import do, small_table
from fortune_engine.odds.sensible.repertoire import Means
from fortune_engine.odds.sensible.tuning import TUNED, Tuning

# The budget: so many of a kind, and so many in all, are put on trial, for so many turns.
_OF_A_KIND, _IN_ALL, _TURNS = 2, 10, 4
_FRIENDS_TRIED = 3


def battlefield_of(table: Table, side: str, tuning: Tuning = TUNED) -> Battlefield:
    fighters = table.encounter.fighters if table.encounter else None
    filled = tuple([clock for clock in table.clocks if clock.full])
    cast = _Cast(table, (id(table.index), fighters, filled))
    return Battlefield(table, side, _lineup_lately(cast, Same(table.rules), filled), tuning)


def forget() -> None:
    """Drop all that is remembered, so that a benchmark starts from cold."""
    _lineup_lately.cache_clear()
    _lineup.cache_clear()
    forget_probes()


class _Cast:
    """Carries a table's fighters into a cache, which knows them by the `key` alone."""

    __slots__ = ("index", "key", "table")

    def __init__(self, table: Table, key: Hashable) -> None:
        # Keeping the index keeps its id from passing to another.
        self.table, self.key, self.index = table, key, table.index

    def fighters(self) -> list[Character]:
        return [c for c in self.table.values() if c.summoner is None and takes_part(self.table, c.id)]

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Cast) and other.key == self.key


@lru_cache(maxsize=16)
def _lineup_lately(cast: _Cast, rules: Same, filled: tuple[TableClock, ...]) -> Lineup:
    """An index is replaced whenever what someone holds changes, so while it lasts the line-up does too."""
    key = tuple([(lasting(c), *[item.gear for item in c.gear]) for c in cast.fighters()])
    return _lineup(_Cast(cast.table, key), rules.rules, filled)


@lru_cache(maxsize=256)
def _lineup(cast: _Cast, rules: Rulebook, filled: tuple[TableClock, ...]) -> Lineup:
    rested = tuple(at_rest(rules, each) for each in cast.fighters())
    kinds = defaultdict[Character, list[Character]](list)
    for each in rested:
        kinds[attrs.evolve(each, id="", name="")].append(each)
    on_trial = [each for n in range(_OF_A_KIND) for alike in kinds.values() for each in alike[n : n + 1]]
    # At half health there is room both to heal and to harm.
    table = small_table(
        rules, [attrs.evolve(c, health=(c.health + 1) // 2) for c in on_trial[:_IN_ALL]], fighting=True
    )
    table.clocks = filled
    trials, support = _Trials(table, Lineup(rules, rested, {})), dict[str, float]()
    for alike in kinds.values():
        if alike[0].id in table:
            support |= dict.fromkeys((each.id for each in alike), trials.support(table[alike[0].id]))
    return Lineup(rules, rested, support)


class _Trials:
    def __init__(self, table: Table, lineup: Lineup) -> None:
        self._table, self._lineup = table, lineup
        self._aims = {c.id: list(aims(self._field(table, c.id, c.side), c)) for c in table.values()}

    def _field(self, table: Table, turn: str, side: str) -> Battlefield:
        table = Table(table.rules, table.freeze())
        table.encounter = attrs.evolve(running(table), position=running(table).order.index(turn))
        return Battlefield(table, side, self._lineup, TUNED)

    def support(self, me: Character) -> float:
        """In damage a turn. It is rounded, so that what is nearly nothing is nothing."""
        field = self._field(self._table, me.id, me.side)
        foes = [field.fighter(c) for c in self._table.values() if c.side != me.side]
        if not foes:
            return 0.0
        point_of_damage = sum(foe.worth for foe in foes) / sum(foe.health for foe in foes)
        return round((self._by_acting(me) + self._by_being_there(me)) / point_of_damage, 1)

    def _by_acting(self, me: Character) -> float:
        """What their turns bring beyond attacks: half of the time, with their best friend down."""
        field = self._field(self._table, me.id, me.side)
        means, cases = field.fighter(me).form.means, [self._aims[me.id]]
        friends = [c for c in self._table.values() if c.side == me.side and c is not me]
        if friends and any(each.restores for each in means):
            friend = max(friends, key=lambda each: field.fighter(each).worth)
            cases.append(list(aims(self._field(self._without(friend), me.id, me.side), me)))
        return fmean(self._beyond_attacks(mine, means) for mine in cases)

    def _without(self, character: Character) -> Table:
        table = Table(self._table.rules, self._table.freeze())
        table.put(attrs.evolve(character, health=0))
        return table

    @staticmethod
    def _beyond_attacks(mine: list[Aimed], times: dict[Means, float]) -> float:
        """On average over a few turns."""
        attack = max([0.0, *(each.gain for each in mine if each.means.attacks)])
        gains = defaultdict[Means, list[float]](list)
        for each in (each for each in mine if not each.means.attacks):
            beyond = each.gain - (attack if each.means.takes_turn else 0)
            gains[each.means] += [beyond] * max(1, int(_TURNS / each.lasts))
        paid_for = [
            gain
            for means, found in gains.items()
            for gain in sorted(found, reverse=True)[: int(min(times[means], _TURNS))]
        ]
        return sum(max(0.0, gain) for gain in sorted(paid_for)[-_TURNS:]) / _TURNS

    def _by_being_there(self, me: Character) -> float:
        """What a round brings the others of their side with them, less what it brings without."""
        without, lost = self._without(me), 0.0
        for turn, times, begin in self._round(me):
            gains = [self._field(t, turn, me.side).tried(begin, but=me.id) for t in (self._table, without)]
            lost += times * ((gains[0] or 0.0) - (gains[1] or 0.0))
        return lost

    def _round(self, me: Character) -> Iterator[tuple[str, float, Callable[[Table], None]]]:
        """The parts of a round: whose turn each is in, how often it comes, and what sets it going."""
        if self._table.index.channels & {"turn-start", "turn-end"} or self._table.index.listeners:
            yield me.id, 1 / _TURNS, _pass_turns
        friends = [c for c in self._table.values() if c.side == me.side and c is not me]
        foes, tried = [c for c in self._table.values() if c.side != me.side], friends[:_FRIENDS_TRIED]
        for friend, foe in zip(tried, cycle(foes)):
            for who, whom, many in ((friend, foe, friends), (foe, friend, foes)):
                if attack := self._attack(who, whom):
                    move = attack.means.at(who.id, attack.targets and [whom.id])
                    yield who.id, len(many) / len(tried), partial(do, move=move)

    def _attack(self, who: Character, whom: Character) -> Aimed | None:
        attacks = [a for a in self._aims[who.id] if a.means.attacks and whom.id in (a.targets or [whom.id])]
        return max(attacks, key=lambda each: each.gain, default=None)


def _pass_turns(table: Table) -> None:
    for who in [c.id for c in table.values() if c.standing] * _TURNS:
        fire(table, "turn-end", who)
        fire(table, "turn-start", who)
