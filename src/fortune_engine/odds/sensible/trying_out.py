"""One fighter on trial: a table of the line-up, on which to find what they do for their side."""

import attrs

from fortune_engine.game.effects.recharging import charge_of
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Character, Item
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import SPANS
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.lineup import Lineup
from fortune_engine.odds.sensible.look_ahead import give_turn

TURNS = 4
"""Support is averaged over so many turns."""


class TriedOut:
    """The table has a foe of theirs. Nobody in the `lineup` has any support yet."""

    def __init__(self, table: Table, lineup: Lineup, me: Character) -> None:
        self._table, self._lineup, self._me, self._tuning = table, lineup, me, lineup.tuning
        self._foes = [c for c in table.values() if c.side != me.side]

    @remembered
    def _field(self) -> Battlefield:
        return self._field_with(self._me)

    @remembered
    def _friends(self) -> list[Character]:
        """The best first."""
        friends = [c for c in self._table.values() if c.side == self._me.side and c is not self._me]
        return sorted(friends, key=lambda each: -self._field.fighter(each).worth)

    def _field_with(self, turn: Character, *changed: Character) -> Battlefield:
        table = Table(self._table.rules, self._table.freeze())
        give_turn(table, turn.id)
        for each in changed:
            refit(table, each)
        return Battlefield(table, self._me.side, self._lineup)

    @remembered
    def _point_of_damage(self) -> float:
        return self._worth_of_health(self._foes)

    def _worth_of_health(self, whose: list[Character]) -> float:
        """Of one point more or less. Worth goes with the root of health, so it is half of the average."""
        return sum(self._field.fighter(c).worth for c in whose) / sum(c.health for c in whose) / 2

    def _drained(self, c: Character) -> Character:
        """As they may be after a few turns: with nothing left to pay with, and a use gone for each turn."""
        gear = tuple(Item(item.gear, item.uses and max(0, item.uses - TURNS)) for item in c.gear)
        table = Table(self._table.rules, self._table.freeze())
        refit(table, attrs.evolve(c, counters=tuple((id, 0) for id, _ in c.counters), gear=gear))
        for offer in table.kit(c.id).abilities:
            if (charge := charge_of(table, c.id, offer)) and charge.until in SPANS:
                for _ in range(min(charge.left(table), TURNS)):
                    charge.spend(table)
        return table[c.id]
