"""The draws of a simulated fight, each with the position in which it came, for judging their luck.

A position is a set of features with amounts, in strength. Only the changes are kept, so a draw costs the same
however large the cast.
"""

import math
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from fortune_engine.game.model.character import PLAYERS, Character, Status
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.rules.hands import Terms
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.simulated.hand_merits import FITTED, Yardstick, kind_of_check, merits_of, strength

LEAD = "<lead>"
"""The feature for the strength of the players' side, less that of everyone else."""

# The amount of what is there or not, such as a condition, and of a point of a counter or a clock.
_PRESENT, _A_POINT = 150, 50
# The rest of a longer fight is left out. So are hands that are too many to average over.
_MOST_DRAWS, _LARGEST_HAND = 1_000, 16

Changes = list[tuple[Hashable, int]]
_NOTHING: Changes = []


class Draw(NamedTuple):
    """One hand.

    Attributes:
        changes: To the position, since the draw before.
        scale: The log-odds that a point of strength is worth.
        check: The kind of check that it is for.
        merits: How much better than usual it is for whoever drew it, in each way.
        sign: 1 if they are on the players' side, or else -1.
    """

    changes: Changes
    scale: float
    check: Hashable
    merits: tuple[float, ...]
    sign: int


class DrawLog:
    """`stale` has the ids of those whose sheets have changed since the last draw."""

    def __init__(self, cast: Iterable[str], stick: Yardstick = FITTED) -> None:
        self.draws: list[Draw] = []
        self.stale = dict.fromkeys(cast)
        self._stick, self._strengths = stick, [0, 0]
        self._changes: Changes = []
        self._known: dict[str, tuple[bool, int, Changes]] = {}
        self._moment: tuple[str | None, tuple[TableClock, ...]] = None, ()

    def note(self, table: Table, terms: Terms, hand: tuple[int, ...]) -> None:
        if len(hand) > _LARGEST_HAND or len(self.draws) >= _MOST_DRAWS:
            return
        for who in self.stale:
            self._look_at(who, table.characters.get(who))
        self.stale.clear()
        if (now := (table.encounter.turn if table.encounter else None, table.clocks)) != self._moment:
            self._changes += [(feature, -amount) for feature, amount in _of_the_table(*self._moment)]
            self._changes += _of_the_table(*now)
            self._moment = now
        if all(self._strengths):
            scale = self._stick.steepness / math.sqrt(sum(self._strengths))
            sign = 1 if table.characters[terms.occasion.who].side == PLAYERS else -1
            merits = merits_of(table, terms, hand, self._stick)
            self.draws.append(Draw(self._changes, scale, kind_of_check(terms), merits, sign))
            self._changes = []

    def _look_at(self, who: str, sheet: Character | None) -> None:
        was_ours, was, held = self._known.get(who, (False, 0, _NOTHING))
        ours, now, holds = False, 0, _NOTHING
        if sheet and sheet.standing:
            ours, now = sheet.own_side == PLAYERS, strength(sheet, self._stick)
            holds = _of_a_sheet(ours, sheet.conditions, sheet.counters)
        self._known[who] = ours, now, holds
        self._strengths[was_ours] -= was
        self._strengths[ours] += now
        if change := (now if ours else -now) - (was if was_ours else -was):
            self._changes.append((LEAD, change))
            # A fighter's own feature starts at nothing, or learning it would shift the handicap.
            self._changes += [(who, change)] if self.draws else []
        if holds != held:
            self._changes += [
                (feature, -amount) for feature, amount in held if (feature, amount) not in holds
            ]
            self._changes += [each for each in holds if each not in held]


@lru_cache(maxsize=1_024)
def _of_a_sheet(ours: bool, conditions: tuple[Status, ...], counters: tuple[tuple[str, int], ...]) -> Changes:
    present: Changes = [((ours, status.id), _PRESENT) for status in conditions]
    return present + [((ours, id), _A_POINT * points) for id, points in counters]


def _of_the_table(turn: str | None, clocks: tuple[TableClock, ...]) -> Changes:
    filled: Changes = [(("clock", clock.id), _A_POINT * clock.filled) for clock in clocks]
    return [(("turn", turn), _PRESENT), *filled] if turn else filled
