"""What each fighter does for their side besides attacking. It is found once for a line-up, by trying.

It is the sum of what their own turns bring beyond an attack, and of what their side would lose in a round
without them. So it knows no kind of support: healing, an aura and a ritual are all found alike.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from heapq import nlargest
from itertools import cycle
from statistics import fmean
from typing import NamedTuple

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.presence import takes_part
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import Character, nameless
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.rules.turns import rout, running
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.aiming import other_aims
from fortune_engine.odds.sensible.battlefield import Battlefield, forget_probes
from fortune_engine.odds.sensible.identity_key import Same
from fortune_engine.odds.sensible.lineup import Lineup, at_rest, lasting
from fortune_engine.odds.sensible.look_ahead import do, small_table
from fortune_engine.odds.sensible.repertoire import Means, means_of
from fortune_engine.odds.sensible.tuning import TUNED, Tuning
from fortune_engine.odds.sensible.what_effects_read import minds_others, reaches_others

# The budget: so many of a kind, and so many in all, are put on trial, for so many turns.
_OF_A_KIND, _IN_ALL, _TURNS = 2, 10, 4
_FRIENDS_TRIED = 3
# The share of the rounds in which a friend is taken to be down, or about to flee.
_NOW_AND_THEN = 0.5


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
        return [c for c in self.table.values() if not c.summoned and takes_part(self.table, c.id)]

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Cast) and other.key == self.key


@lru_cache(maxsize=16)
def _lineup_lately(cast: _Cast, rules: Same[Rulebook], filled: tuple[TableClock, ...]) -> Lineup:
    """An index is replaced whenever what someone holds changes, so while it lasts the line-up does too."""
    key = tuple([(lasting(c), *[item.gear for item in c.gear]) for c in cast.fighters()])
    return _lineup(_Cast(cast.table, key), rules.value, filled)


@lru_cache(maxsize=256)
def _lineup(cast: _Cast, rules: Rulebook, filled: tuple[TableClock, ...]) -> Lineup:
    rested = tuple(at_rest(rules, each) for each in cast.fighters())
    kinds = defaultdict[Character, list[Character]](list)
    for each in rested:
        kinds[nameless(each)].append(each)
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


class _Part(NamedTuple):
    """A part of a round: whose turn it is in, how often it comes, what sets it going, and who is down."""

    turn: Character
    times: float
    begin: Callable[[Table], None]
    fallen: Character | None = None


class _Trials:
    def __init__(self, table: Table, lineup: Lineup) -> None:
        self._table, self._lineup = table, lineup

    def _field(self, turn: Character, side: str, *changed: Character | None) -> Battlefield:
        table = Table(self._table.rules, self._table.freeze())
        table.encounter = attrs.evolve(running(table), position=running(table).order.index(turn.id))
        for each in filter(None, changed):
            table.put(each)
        return Battlefield(table, side, self._lineup, TUNED)

    def support(self, me: Character) -> float:
        """In damage a turn. It is rounded, so that what is nearly nothing is nothing."""
        field, everyone = self._field(me, me.side), self._table.values()
        foes = [c for c in everyone if c.side != me.side]
        if not foes:
            return 0.0
        friends = [c for c in everyone if c.side == me.side and c is not me]
        friends.sort(key=lambda each: -field.fighter(each).worth)
        point_of_damage = sum(field.fighter(c).worth for c in foes) / sum(c.health for c in foes)
        attack = field.fighter(me).form.blow[0] * point_of_damage
        gain = self._by_acting(me, friends, attack) + self._by_being_there(me, friends, foes)
        return round(gain / point_of_damage, 1)

    def _by_acting(self, me: Character, friends: list[Character], attack: float) -> float:
        """What their turns bring beyond an `attack`, on average over the cases that call for other means."""
        cases: list[Character | None] = [None]
        if friends and any(each.restores for each in means_of(self._table.rules, me)):
            cases.append(attrs.evolve(friends[0], health=0))
        found = fmean(_beyond(attack, self._field(me, me.side, case), me.id) for case in cases)
        if not me.counters:
            return found
        # With nothing to pay with, they may build up to something.
        spent = attrs.evolve(me, counters=tuple((id, 0) for id, _ in me.counters))
        return max(found, _beyond(attack, self._field(me, me.side, spent), me.id))

    def _by_being_there(self, me: Character, friends: list[Character], foes: list[Character]) -> float:
        """What a round brings the others of their side with them, less what it brings without."""
        lost = 0.0
        for turn, times, begin, fallen in self._round(me, friends, foes):
            fields = (self._field(turn, me.side, fallen, case) for case in (None, attrs.evolve(me, health=0)))
            present, absent = (field.tried(begin, helper=me.id) or 0.0 for field in fields)
            lost += times * (present - absent)
        return lost

    def _round(self, me: Character, friends: list[Character], foes: list[Character]) -> Iterator[_Part]:
        """Each part of a round that may hang on them."""
        kit = self._table.kit

        def may_hang_on_me(*others: Character) -> bool:
            return reaches_others(kit(me.id)) or any(minds_others(kit(each.id)) for each in others)

        for who in self._table.values():
            heard = kit(who.id).triggers.keys() | kit(me.id).listening.keys()
            if heard & {"turn-start", "turn-end"} and (who is me or may_hang_on_me(who)):
                yield _Part(who, 1 / _TURNS, partial(_pass_turns, who.id))
                if who is me and friends:
                    yield _Part(
                        me, _NOW_AND_THEN, partial(_pass_turns, me.id), attrs.evolve(friends[0], health=0)
                    )
        if self._table.index.wavering:
            yield _Part(me, _NOW_AND_THEN, rout)
        tried = friends[:_FRIENDS_TRIED]
        for friend, foe in zip(tried, cycle(foes)):
            for who, whom, many in ((friend, foe, friends), (foe, friend, foes)):
                attack = self._field(who, who.side).fighter(who).form.best_attack
                if attack and may_hang_on_me(who, whom):
                    move = attack.at(who.id, [] if attack.whom == "nobody" else [whom.id])
                    yield _Part(who, len(many) / len(tried), partial(do, move=move))


def _beyond(attack: float, field: Battlefield, who: str) -> float:
    """What someone's other means bring beyond an attack, on average over a few turns."""
    me, gains = field.table[who], defaultdict[Means, list[float]](list)
    for each in other_aims(field, me):
        gain = each.gain - (attack if each.means.takes_turn else 0)
        gains[each.means] += [gain] * max(1, int(_TURNS / each.lasts))
    times = field.fighter(me).form.means
    paid_for = [
        gain for means, found in gains.items() for gain in nlargest(int(min(times[means], _TURNS)), found)
    ]
    return sum(max(0.0, gain) for gain in nlargest(_TURNS, paid_for)) / _TURNS


def _pass_turns(who: str, table: Table) -> None:
    for _ in range(_TURNS if table[who].standing else 0):
        fire(table, "turn-end", who)
        fire(table, "turn-start", who)
