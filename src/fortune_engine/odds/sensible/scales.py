"""Weighing one sheet, with its health and its points, and what a change to it would bring."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fortune_engine.game.model.character import (
    Character,
)
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.changes import (
    Change,
    Prospects,
)
from fortune_engine.odds.sensible.circumstances import Circumstances
from fortune_engine.odds.sensible.figures import Figure, as_probed, without_numbers
from fortune_engine.odds.sensible.probes import Probes
from fortune_engine.odds.sensible.singling_out import singled_out
from fortune_engine.odds.sensible.tuning import Tuning
from fortune_engine.odds.sensible.worth import Form, Forms, counted_points


class Assets(NamedTuple):
    """What a fighter is worth, and the points that they can spend, whose prices depend on the fight."""

    worth: float
    good: float
    luck_points: float
    bad: float = 0.0
    """Only a change in it is counted, and never what they hold."""


class Fighter(Figure):
    """One sheet, as sensible play weighs it.

    Attributes:
        singled_out: The ids of those whom their conditions tell from everyone else.
    """

    form: Form

    def __init__(self, form: Form, sheet: Character) -> None:
        super().__init__(form, sheet)
        self.singled_out = singled_out(sheet)
        self._gains: dict[Prospects, Assets] = {}

    @remembered
    def worth(self) -> float:
        """Leaving their points aside."""
        return self.form.worth(self.health)

    @remembered
    def assets(self) -> Assets:
        sheet = self._sheet
        if self.health <= 0:
            return Assets(0, 0, 0)
        luck_points = sheet.luck.points if sheet.luck else 0
        return Assets(self.worth, counted_points(sheet.fortune.good), counted_points(luck_points))

    def gain(self, prospects: Prospects) -> Assets:
        """How much more they can expect to have."""
        if (gain := self._gains.get(prospects)) is None:
            gain = self._gains[prospects] = self.gain_by(prospects.changes)
        return gain

    def gain_by(self, changes: Iterable[tuple[Change, float]]) -> Assets:
        """The same, of some changes with their chances."""
        sheet, form, (worth, good, points, _) = self._sheet, self.form, self.assets
        more_worth, more_good, more_points, more_bad = 0.0, 0.0, 0.0, 0.0
        for (healed, earned, owed, refreshed, refit, _), chance in changes:
            more_bad += chance * owed
            if (health := self.health + healed) <= 0:
                more_worth, more_good = more_worth - chance * worth, more_good - chance * good
                more_points -= chance * points
            else:
                gained = (form.after(refit) if refit else form).worth(health) - worth
                # Each turn that their side loses to someone's control, the other gains.
                more_worth += chance * gained * (2 if refit and refit.turned else 1)
                if earned or not self.health:
                    more_good += chance * (counted_points(sheet.fortune.good + earned) - good)
                if sheet.luck and (refreshed or not self.health):
                    more_points += chance * (counted_points(sheet.luck.points + refreshed) - points)
            if healed < 0:
                more_worth -= chance * form.support.spill_worth * min(self.health, -healed)
        return Assets(more_worth, more_good, more_points, more_bad)


class Scales(Forms):
    def __init__(self, probes: Probes, tuning: Tuning) -> None:
        super().__init__(probes, tuning)
        self.fighter = lru_cache(8_000)(self._fighter)

    def _fighter(self, character: Character, circumstances: Circumstances) -> Fighter:
        return Fighter(self.form(without_numbers(sheet := as_probed(character)), circumstances), sheet)
