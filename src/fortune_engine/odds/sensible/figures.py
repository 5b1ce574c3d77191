"""A fighter as probes see them: their sheet, rounded for each part that they may play."""

from collections.abc import Collection
from typing import Self

import attrs

from fortune_engine.game.model.character import (
    GM,
    NPCS,
    PLAYERS,
    Character,
    Status,
    with_numbers,
    with_spent,
)
from fortune_engine.game.model.kit import Kit, kit_of
from fortune_engine.mechanics.durations import SPANS
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.changes import (
    SheetChange,
    half_hurt,
    stamina_of,
)
from fortune_engine.odds.sensible.circumstances import Circumstances
from fortune_engine.odds.sensible.look_ahead import EACH_ROUND
from fortune_engine.odds.sensible.probes import ME, Look, Probe, Probes, facing
from fortune_engine.odds.sensible.repertoire import Means, means_of
from fortune_engine.odds.sensible.rounded_sheets import Lens, Numbers, Part, lens_for, numbers_of, rounded
from fortune_engine.odds.sensible.third_parties import needs_company
from fortune_engine.odds.sensible.tuning import Tuning

LATELY = "<lately>"
"""Among ids of conditions, it stands for what a sheet recalls of the last turn."""
_NO_FORTUNE = Fortune()
_LooksByPart = dict[tuple[Part, str | None, Kit | None, bool], Look]


class Outline:
    """A fighter but for their health, fortune and Luck, which change too often to remember things by.

    Attributes:
        usual_looks: Those for which none of that matters, if they stand and have no temporary health.
    """

    def __init__(
        self, probes: Probes, tuning: Tuning, sheet: Character, circumstances: Circumstances
    ) -> None:
        self.probes, self.tuning, self.sheet, self.circumstances = probes, tuning, sheet, circumstances
        self.usual_looks: _LooksByPart = {}

    def after(self, change: SheetChange) -> Self:
        """The same fighter, in the same circumstances."""
        raise NotImplementedError

    def alone(self, sheet: Character) -> Self:
        """Another, with no friend and no particular foe."""
        raise NotImplementedError

    @remembered
    def _looks(self) -> dict[object, Look]:
        return self.probes.looks_of(self.sheet)

    @remembered
    def kit(self) -> Kit:
        return kit_of(self.probes.rules, self.sheet)

    def look(self, lens: Lens, numbers: Numbers, singled: bool) -> Look:
        if (look := self._looks.get(key := (lens, numbers, singled))) is None:
            sheet = rounded(self.probes.rules, facing(self.sheet, singled), lens, numbers)
            look = self._looks[key] = self.probes.look(sheet)
        return look

    @remembered
    def unhurt(self) -> "Figure":
        return Figure(self, self.sheet)

    @remembered
    def means(self) -> dict[Means, float]:
        return means_of(self.probes.rules, self.sheet)

    @remembered
    def company(self) -> tuple[Look, ...]:
        """If what they suffer hangs on their friends, those are taken to be like them, with no condition."""
        if not needs_company(self.kit):
            return ()
        plain = without(self.sheet, [status.id for status in self.sheet.conditions])
        return (self.alone(plain).unhurt.look("whole"),) * (self.circumstances.band - 1)

    @remembered
    def _turn(self) -> Probe:
        """What a turn brings them unasked. What recharges within a fight is taken to be back by then."""
        if self.kit.triggers.keys().isdisjoint(EACH_ROUND):
            return Probe()
        ready = with_spent(self.sheet, lambda each: each if each.until in SPANS else None)
        return self.probes.turn(Figure(self, half_hurt(ready)).look("whole", singled=True))


class Figure:
    """An outline with the numbers of one sheet."""

    def __init__(self, form: Outline, sheet: Character) -> None:
        self.form, self._sheet, self.health = form, sheet, stamina_of(sheet)
        self._looks: _LooksByPart = {}
        self._usual_looks = form.usual_looks if sheet.health and self.health == sheet.health else self._looks

    def look(
        self, part: Part, using: str | None = None, other: "Figure | None" = None, singled: bool = False
    ) -> Look:
        """Their sheet, rounded for their part towards another fighter, who may be `singled` out."""
        key = part, using, (kit := other.form.kit if other else None), singled
        if (look := self._usual_looks.get(key) or self._looks.get(key)) is None:
            lens = lens_for(self.form.probes.rules._lookup, self.form.kit, part, using, kit)
            look = self.form.look(lens, numbers_of(self._sheet, lens), singled)
            (self._looks if lens.asks.numbers else self._usual_looks)[key] = look
        return look

    def attack(self, means: Means, foe: "Figure", singled: bool, by_foe: bool) -> Probe | None:
        """The foe may be `singled` out by them, and they `by_foe`."""
        probes, mine = self.form.probes, self.look("acting", means.id, foe, singled)
        theirs = probes.joined(foe.look("receiving", means.id, self, by_foe), foe.form.company)
        return probes.move(mine, means, theirs, False, True)


def as_probed(character: Character) -> Character:
    """With nothing that tells them from another of their kind."""
    side = PLAYERS if character.side == PLAYERS else NPCS
    return with_numbers(character, id=ME, name=ME, side=side, controller=GM, summoner=None, hidden=False)


def without_numbers(sheet: Character) -> Character:
    """The sheet of their outline: unhurt, with no fortune and no Luck."""
    return with_numbers(
        sheet,
        health=sheet.max_health,
        ignoring_wound=False,
        fortune=_NO_FORTUNE,
        luck=None,
        temporary_health=0,
        temporary_source=None,
    )


def without(sheet: Character, conditions: Collection[str]) -> Character:
    def others(statuses: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(status for status in statuses if status.id not in conditions)

    gear = tuple(attrs.evolve(item, conditions=others(item.conditions)) for item in sheet.gear)
    thrall = None if sheet.thrall and sheet.thrall.condition in conditions else sheet.thrall
    history = lasting_history(sheet) if LATELY in conditions else sheet.history
    return with_numbers(sheet, conditions=others(sheet.conditions), gear=gear, thrall=thrall, history=history)


def lasting_history(sheet: Character) -> tuple[tuple[str, str], ...]:
    return tuple(each for each in sheet.history if each[0] == "this_encounter")
