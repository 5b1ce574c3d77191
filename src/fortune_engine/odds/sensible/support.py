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
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.kit import kit_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.rules.turns import rout, running
from fortune_engine.game.rules.wounds import Falling
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.aiming import other_aims
from fortune_engine.odds.sensible.battlefield import Battlefield, forget_probes
from fortune_engine.odds.sensible.changes import changed_by
from fortune_engine.odds.sensible.identity_key import Same
from fortune_engine.odds.sensible.lineup import Lineup, Support, at_rest, kinds_of, lasting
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
    kinds = kinds_of(rested)
    on_trial = [each for n in range(_OF_A_KIND) for alike in kinds for each in alike[n : n + 1]]
    # At half health there is room both to heal and to harm.
    table = small_table(
        rules, [attrs.evolve(c, health=(c.health + 1) // 2) for c in on_trial[:_IN_ALL]], fighting=True
    )
    table.clocks = filled
    trials, support = _Trials(table, Lineup(rules, rested, {})), dict[str, Support]()
    for alike in kinds:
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

    def support(self, me: Character) -> Support:
        """In damage a turn. It is rounded, so that what is nearly nothing is nothing."""
        field, everyone = self._field(me, me.side), self._table.values()
        foes = [c for c in everyone if c.side != me.side]
        if not foes:
            return Support()
        friends = [c for c in everyone if c.side == me.side and c is not me]
        friends.sort(key=lambda each: -field.fighter(each).worth)
        point_of_damage = sum(field.fighter(c).worth for c in foes) / sum(c.health for c in foes)
        attack = field.fighter(me).form.blow[0] * point_of_damage
        there = self._by_being_there(me, friends, foes)
        always = (self._by_acting(me, friends, attack) + there) / point_of_damage + self._by_falling(me)
        stances = [
            (
                id,
                round((self._with(sheet)._by_being_there(sheet, friends, foes) - there) / point_of_damage, 1),
            )
            for id, sheet in _stances(field, me)
        ]
        return Support(round(always, 1), tuple(stances))

    def _with(self, sheet: Character) -> "_Trials":
        table = Table(self._table.rules, self._table.freeze())
        refit(table, sheet)
        return _Trials(table, self._lineup)

    def _by_falling(self, me: Character) -> float:
        """In damage a turn. Their own attacks count for less if their fall is undone, or avenged."""
        kit, field = self._table.kit, self._field(me, me.side)
        others = [c.id for c in self._table.values() if c is not me]
        heeding = [who for who in others if reaches_others(kit(who)) or minds_others(kit(who))]
        if not heeding and "down" not in kit(me.id).triggers:
            return 0.0

        def a_round(falling: bool, table: Table) -> None:
            if falling:
                table.put(attrs.evolve(me, health=0))
            for who in heeding:
                _pass_turns(who, table, 1)
            table.stack += [Falling(me.id, Occasion(me.id))] if falling else []

        usual, fallen = (field.tried(partial(a_round, falling)) for falling in (False, True))
        if usual is None or fallen is None:
            return 0.0
        fighter = field.fighter(me)
        return ((usual - fallen) / fighter.worth - 1) * fighter.form.threat / TUNED.support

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


def _stances(field: Battlefield, me: Character) -> Iterator[tuple[str, Character]]:
    """Each condition that they can take on and that bears on others, and their sheet with it."""
    rules = field.table.rules
    for means in field.fighter(me).form.means:
        probe = field.probe(me, means, me) if means.kind == "use" and not means.attacks else None
        if probe and (change := probe.own.likeliest_sheet) and change[0].added:
            sheet = changed_by(rules, me, change[0])
            if reaches_others(kit_of(rules, sheet)):
                yield change[0].added[0][1].id, sheet


def _pass_turns(who: str, table: Table, turns: int = _TURNS) -> None:
    for _ in range(turns if table[who].standing else 0):
        fire(table, "turn-end", who)
        fire(table, "turn-start", who)
