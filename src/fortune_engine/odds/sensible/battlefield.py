"""The field: everyone on a real table, weighed from one side's point of view."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from fortune_engine.game.effects.clocks import clocks_of, moved, set_clock
from fortune_engine.game.effects.presence import all_standing
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.alike_hands import cards_are_minded
from fortune_engine.odds.sensible.changes import UNTOUCHED, Prospects, change_between, prospects
from fortune_engine.odds.sensible.falls import chance_to_stand, fall, strike_down, upholds
from fortune_engine.odds.sensible.lineup import Lineup
from fortune_engine.odds.sensible.look_ahead import (
    ClockMoves,
    Endings,
    Skipped,
    clocks_moved,
    endings_of,
    give_turn,
    summoned,
)
from fortune_engine.odds.sensible.phase import phase_at
from fortune_engine.odds.sensible.prices import Force, Prices, prices
from fortune_engine.odds.sensible.probes import COMPANY, Look, Probe
from fortune_engine.odds.sensible.repertoire import Means
from fortune_engine.odds.sensible.rounded_sheets import Part
from fortune_engine.odds.sensible.scales import Assets
from fortune_engine.odds.sensible.third_parties import backs_up
from fortune_engine.odds.sensible.what_effects_read import raised_by

_SAMPLED, _CHECKS_FOLLOWED = 8, 2
# The budget of one choice, on the real table.
_MOST_ENDINGS = 600


class _Budget:
    """It counts endings."""

    spent = 0


class Battlefield:
    """What a change to anyone on a table is worth to one side."""

    def __init__(self, table: Table, side: str, lineup: Lineup) -> None:
        self.table, self.side, self.tuning, self._lineup = table, side, lineup.tuning, lineup
        self.standing = all_standing(table)
        phase = phase_at(table, lineup, self.standing)
        self.scales, self.fighter = phase.scales, phase.fighter
        self._prices: dict[str, Prices] = {}
        self._foes: dict[str, Force] = {}
        self._fillings: dict[str, float] = {}
        self._risings: dict[Character, float] = {}
        self._upholdings: dict[str, float] = {}
        self._budget, self._derived = _Budget(), False

    def _moved_to(self, table: Table, side: str) -> "Battlefield":
        """The same fight, on the same budget."""
        field = Battlefield(table, side, self._lineup)
        field._budget, field._derived = self._budget, True
        return field

    def after(self, ended: Endings) -> "Battlefield":
        """At the likeliest of these, whose table is cleared of any action that still waits."""
        _, table = max(ended, key=itemgetter(0))
        table.stack.clear()
        return self._moved_to(table, self.side)

    def in_turn_of(self, who: str) -> "Battlefield":
        give_turn(table := Table(self.table.rules, self.table.freeze()), who)
        return self._moved_to(table, self.side)

    def supposing(self, sheet: Character) -> "Battlefield":
        refit(table := Table(self.table.rules, self.table.freeze()), sheet)
        return self._moved_to(table, self.side)

    def seen_by(self, side: str) -> "Battlefield":
        return self if side == self.side else self._moved_to(self.table, side)

    def endings(
        self,
        begin: Callable[[Table], None],
        minded: Collection[str],
        reacting: tuple[str, ...] = (),
        skipped: Skipped | None = None,
    ) -> Endings:
        """Those of something that is begun on a copy of the real table. They count against the budget.

        Once that is spent, only the choice's own field gives any, and none that was derived from it.
        """
        if self._derived and self.over_budget:
            return []
        ended = endings_of(self.table, begin, minded, reacting, skipped)
        self._budget.spent += len(ended)
        return ended

    @property
    def over_budget(self) -> bool:
        """Whether to look no further than the move itself."""
        return self._budget.spent > _MOST_ENDINGS

    def looks(
        self, me: Character, mine: Part, other: Character, theirs: Part, using: str | None
    ) -> tuple[Look, Look]:
        """Two sheets, each rounded for the part that it plays towards the other."""
        first, second = self.fighter(me), self.fighter(other)
        own = first.look(mine, using, second, other.id in first.singled_out)
        look = second.look(theirs, using, first, me.id in second.singled_out)
        if theirs == "receiving" and (second.form.company or self._backers):
            own = own if other.side == me.side else self._with_company(own, me, other)
            look = self._with_company(look, other, me)
        return own, look

    def _with_company(self, look: Look, me: Character, other: Character) -> Look:
        """Their friends who back them up, or any friends if an effect of theirs counts those."""
        present: Iterable[Character] = (backers := self._backers.get(me.side, ()))
        if self.fighter(me).form.company:
            present = chain(backers, (c for c in self.standing if c.side == me.side and c not in backers))
        elif not backers:
            return look
        friends = (c for c in present if c.id not in (me.id, other.id))
        company = [self.fighter(c).form.unhurt.look("whole") for c in islice(friends, COMPANY)]
        return self.scales.probes.joined(look, tuple(company))

    @remembered
    def _backers(self) -> dict[str, list[Character]]:
        """By side. There are enough for a company, even without the two who are probed."""
        found: dict[str, list[Character]] = {}
        kits = self.table.index.kits
        for c in self.standing if self.table.index.auras else ():
            if backs_up(kits[c.id]) and len(backers := found.setdefault(c.side, [])) < COMPANY + 2:
                backers.append(c)
        return found

    def probe(self, me: Character, means: Means, other: Character, *, aimed: bool = True) -> Probe | None:
        """What one of someone's means does, to another fighter or to themself."""
        move = self.scales.probes.move
        if other.id == me.id:
            look = self.fighter(me).look("acting" if means.whom == "nobody" else "both", means.id)
            return move(look, means, None, True, aimed)
        mine, theirs = self.looks(me, "acting", other, "receiving", means.id)
        return move(mine, means, theirs, other.side == me.side, aimed)

    def gain(self, character: Character, prospects: Prospects, *, probed: bool = True) -> float:
        """What these prospects for a friend or a foe bring to this side.

        If they are `probed`, they leave out what ends on other sheets with a fall.
        """
        if prospects is UNTOUCHED:
            return 0.0
        gain = (fighter := self.fighter(character)).gain(prospects)
        bound = fighter.form.ties or "bound" in self.table.index.channels
        if probed and bound and prospects.damage and fighter.worth:
            gain = gain._replace(worth=gain.worth * max(0.0, 1 + self._upheld(character) / fighter.worth))
        if fighter.health and fighter.form.support.rises:
            downed = prospects.mean(lambda change: change.health <= -fighter.health and not change.gone)
            undone = downed * self._chance_to_rise(character) if downed else 0.0
            gain = gain._replace(worth=gain.worth + undone * fighter.form.worth_once_risen(fighter.health))
        return self._priced(character, gain)

    def _upheld(self, giver: Character) -> float:
        """What their side would lose on other sheets by their fall, as things stand."""
        if giver.id not in self._upholdings:
            table, ties, begin = self.table, self.fighter(giver).form.ties, partial(strike_down, giver.id)
            ended = endings_of(table, begin, ()) if upholds(table, giver.id, ties) else []
            self._upholdings[giver.id] = sum(
                self.fighter(c).gain(prospects(c, ended)).worth * (-1 if c.own_side == giver.own_side else 1)
                for c in (table.values() if ended else ())
                if c is not giver
            )
        return self._upholdings[giver.id]

    def _chance_to_rise(self, character: Character) -> float:
        """It is tried on the real table, for one of each kind."""
        if (kind := self.fighter(character).form.sheet) not in self._risings:
            ended = endings_of(self.table, partial(fall, character.id), self.table)
            self._risings[kind] = chance_to_stand(character.id, ended)
        return self._risings[kind]

    def gain_by(self, before: Character, after: Character) -> float:
        """What a change that has happened brings to this side."""
        return self._priced(before, self.fighter(before).gain_by([(change_between(before, after), 1.0)]))

    def _priced(self, character: Character, gain: Assets) -> float:
        worth, good, luck_points, bad = gain
        if ours := character.own_side == self.side:
            worth *= self.caution
        if good or luck_points or bad:
            cost = self._prices_for(character.id)
            worth += good * cost.good + luck_points * cost.luck_point - bad * cost.bad
        return worth if ours else -worth

    def _prices_for(self, who: str) -> Prices:
        if (cost := self._prices.get(who)) is None:
            me = self.table[who]
            own, theirs = (self.caution, 1.0) if me.own_side == self.side else (1.0, self.caution)
            cost = self._prices[who] = prices(self.fighter(me), own, self._against(me.side), theirs)
        return cost

    def _against(self, side: str) -> Force:
        if (found := self._foes.get(side)) is None:
            found = self._foes[side] = self._force([c for c in self.standing if c.side != side])
        return found

    def _force(self, members: list[Character]) -> Force:
        """A crowd is judged by a few of its members."""
        some, worth, health, damage = members[:: 1 + len(members) // _SAMPLED], 0.0, 0, 0.0
        for each in map(self.fighter, some):
            worth, health, damage = worth + each.worth, health + each.health, damage + each.form.blow[0]
        scale = len(members) / (len(some) or 1)
        return Force(len(members), scale * worth, scale * health, scale * damage)

    def tried(self, begin: Callable[[Table], None], minded: Collection[str] | None = None) -> float | None:
        """What something brings when it is tried on the real table, or `None` if it cannot be done.

        It is dear, and so for what is rare. Only the `minded` make checks.
        """
        if not (ended := self.endings(begin, self.table if minded is None else minded)):
            return None
        turn = self.table.encounter and self.table.encounter.turn
        return self.gain_at(ended, turn or next(iter(self.table)))

    def gain_by_checks(
        self, begin: Callable[[Table], None], minded: Collection[str], skipped: Skipped, gain: float
    ) -> float:
        """What the `skipped` checks add to a move's `gain`. A few of each side are followed, one by one."""
        sides, more = defaultdict[str | None, list[str]](list), 0.0
        for who in skipped:
            sides[self.table[who].side if who in self.table else None].append(who)
        for ids in sides.values():
            looks = [self.tried(begin, (*minded, who)) for who in ids[:_CHECKS_FOLLOWED]]
            more += sum(each - gain for each in looks if each is not None) * len(ids) / len(looks)
        # Each look may have felled the same foe.
        return min(more, max(0.0, self.victory - gain))

    def gain_at(self, ended: Endings, mover: str, but: str | None = None) -> float:
        """What these endings of the real table bring to this side. `mover` is who moved any clock."""
        gain = sum(
            [self.gain(c, prospects(c, ended), probed=False) for c in self.table.values() if c.id != but]
        )
        for npc, chance in summoned(self.table.characters, ended):
            gain += chance * self._newcomer(npc, npc.side == self.side)
        return gain + self.clock_gain(clocks_moved(self.table.clocks, ended, unless_full=True), mover)

    def _newcomer(self, npc: Character, friend: bool) -> float:
        worth = self.tuning.kept * self.fighter(npc).assets.worth
        return worth * self.caution if friend else -worth

    def clock_gain(self, moves: ClockMoves, who: str) -> float:
        """Each step of a clock is worth its share of what the filling would bring."""
        gain = 0.0
        for id, change in moves:
            clock = clocks_of(self.table)[id]
            if id not in self._fillings:
                # A filling may move this very clock, or another that moves it.
                self._fillings[id], full = 0.0, moved(clock, clock.size)
                filling = partial(set_clock, clock=full, who=self._filler(id, who))
                self._fillings[id] = self.tried(filling) or 0.0
            share = min(1.0, change / max(1, clock.size - clock.filled - min(0, change)))
            gain += self.tuning.kept * self._fillings[id] * share
        return gain

    def _filler(self, clock: str, mover: str) -> str:
        """A filling's "foes" are those of whoever fills it, who need not be whoever turns it back."""
        table = self.table
        cast = [who for who in (mover, *(c.id for c in self.standing)) if who in table] or list(table)
        return next((who for who in cast if clock in raised_by(table.rules._lookup, table.kit(who))), cast[0])

    @remembered
    def cards_are_minded(self) -> bool:
        return cards_are_minded(self.table)

    @property
    def victory(self) -> float:
        """What this side's foes are worth, and so what felling them all would bring."""
        return self._against(self.side).worth

    @remembered
    def _ours(self) -> Force:
        return self._force([c for c in self.standing if c.side == self.side])

    def share_of_the_attack(self, member: Character, idle: Iterable[Character]) -> float:
        """Of their side's, if some friends are `idle`."""
        mine = self.fighter(member).form.blow[0]
        whole = self._ours.damage - sum(self.fighter(each).form.blow[0] for each in idle)
        return mine / whole if whole > mine else 1.0

    @remembered
    def caution(self) -> float:
        """How much this side's own worth counts beside its foes'. A side that is ahead had better finish."""
        theirs, ours = self.victory, self._ours.worth
        return theirs / ours if 0 < theirs < ours else 1.0

    @property
    def danger(self) -> float:
        """The damage that this side's foes deal in a round."""
        return self.tuning.least_threat + self._against(self.side).damage

    def action_price(self, who: str) -> float:
        """What an extra action is worth to someone, if it is their turn and that still allows one."""
        encounter = self.table.encounter
        allowed = encounter and encounter.turn == who and encounter.extra == "none"
        return self._prices_for(who).action if allowed else 0.0

    def own_gain(self, me: Character, probe: Probe) -> float:
        """What a probe brings through the one who chooses, and through whatever is summoned."""
        gain = self.gain(me, probe.own)
        for npc, chance in probe.summoned:
            # A probe knows only two sides.
            friend = ((npc.side == PLAYERS) == (me.side == PLAYERS)) == (me.side == self.side)
            gain += chance * self._newcomer(npc, friend)
        if probe.extra:
            gain += probe.extra * self.action_price(me.id)
        return gain
