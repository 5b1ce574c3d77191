"""What a fighter is worth to their side.

    worth = threat * sqrt(health / exposure)

Threat is what they do for their side in a turn, counted in damage: their best attack, and their support.
Exposure is how hard their foes' attacks land on them. The root makes the last points of a foe's health the
best to take, and so fighters focus their attacks.
"""

import math
from collections.abc import Collection
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple, final

from fortune_engine.game.model.character import (
    Character,
    as_if_fallen,
)
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.odds.sensible.attacks import Attacker
from fortune_engine.odds.sensible.changes import (
    Change,
    Prospects,
    SheetChange,
    changed_by,
    turns_left,
)
from fortune_engine.odds.sensible.circumstances import Circumstances, Support
from fortune_engine.odds.sensible.exposure import Blows, in_reserve, struck
from fortune_engine.odds.sensible.falls import fall
from fortune_engine.odds.sensible.figures import (
    LATELY,
    Figure,
    as_probed,
    lasting_history,
    without,
    without_numbers,
)
from fortune_engine.odds.sensible.look_ahead import WHILE_DOWN
from fortune_engine.odds.sensible.probes import ME, Probes
from fortune_engine.odds.sensible.singling_out import singled_out
from fortune_engine.odds.sensible.third_parties import tied_by
from fortune_engine.odds.sensible.tuning import Tuning
from fortune_engine.odds.sensible.what_is_due import Ending, Reaching, due_to

# Points of anything past this many add nothing, so they are spent freely.
POINTS_COUNTED = 6
# The budget: for so many turns, what time does to a sheet is followed.
_TURNS_FORESEEN = 4
_falling = partial(fall, ME)


class _Measures(NamedTuple):
    """`drift` is the health that a turn brings them. `looming` is as for `Blows`."""

    threat: float
    exposure: float
    drift: float
    looming: float


@final
class Form(Attacker):
    """An outline with its worth, at any health."""

    def __init__(self, forms: "Forms", sheet: Character, circumstances: Circumstances) -> None:
        super().__init__(forms.probes, forms.tuning, sheet, circumstances)
        self._forms = forms

    def after(self, change: SheetChange) -> "Form":
        return self._forms.after(self, change)

    def alone(self, sheet: Character) -> "Form":
        return self._forms.alone(sheet)

    def _bare(self, conditions: Collection[str]) -> "Form":
        return self._forms.form(without(self.sheet, conditions), self.circumstances)

    @remembered
    def ties(self) -> frozenset[str]:
        """The ids of the conditions through which what befalls them may reach a third party."""
        return tied_by(self.probes.rules._lookup, self.kit)

    @remembered
    def support(self) -> Support:
        return self.circumstances.support(self.sheet)

    def worth(self, health: int) -> float:
        worth = self._worth_as_is(health)
        for event, nearness, prospects in self._due if worth else ():
            then = prospects.mean(partial(self._worth_after, health))
            if isinstance(event, Ending):
                share = then / self._bare([event.condition])._worth_as_is(health)
            else:
                # A threshold that they build up to for their own good is found by playing it out.
                share = min(1.0, then / self._worth_as_is(health))
            worth *= 1 + nearness * (share - 1)
        return worth

    @remembered
    def _due(self) -> list[tuple[Ending | Reaching, float, Prospects]]:
        """What is on its way and would change them, how near it is, and what it does."""
        found = []
        for event, nearness in due_to(self, self._passing):
            brought = self.probes.brought(self.unhurt.look("whole", singled=True), event).own
            found += [(event, nearness, brought)] if brought.changes else []
        return found

    def _worth_after(self, health: int, change: Change) -> float:
        form = self.after(change.sheet) if change.sheet else self
        return form._worth_as_is(health + change.health)

    def _worth_as_is(self, health: int) -> float:
        if health <= 0:
            return 0.0
        power, drift, looming = self._weights
        worth = power * math.sqrt(max(0.0, health + drift - looming) + self.tuning.standing)
        doomed = drift < 0 and health <= -round(drift, 9)
        return worth * self._share_left(health, -drift) if doomed else worth

    def _share_left(self, health: int, harm: float) -> float:
        """Of the next turns, for one whom they will fell. They may fall before they act in the last."""
        ticking = round(self._turn.own.damage, 9)
        turns = math.ceil(health / ticking) - 0.5 if ticking > 0 else math.inf
        return min(health / harm, turns / self.tuning.drift_turns)

    @remembered
    def _weights(self) -> tuple[float, float, float]:
        """What the root of their health is multiplied by, what their turns add to it, and what looms."""
        tuning = self.tuning
        threat, exposure, drift, looming = self._measures
        if passing := self._passing:
            later = self._bare(passing)._measures
            turns = max(*passing.values(), 0.5)
            threat = _blend(threat, later.threat, turns / tuning.turns_ahead)
            # Foes turn on whoever is laid open, with the blows that the rest of the band would have had.
            drawn = self.circumstances.band if exposure > later.exposure else 1
            exposure = _blend(exposure, later.exposure, drawn * turns / tuning.turns_ahead)
            drift = _blend(drift, later.drift, turns / tuning.drift_turns)
            looming = _blend(looming, later.looming, turns / tuning.drift_turns)
        # An item that answers an action or holds a card is kept for its moment.
        trumps = {o.source.slot for o in self.kit.reactions if o.effect.to or o.effect.card}
        kept = sum(
            counted_points(item.uses or 0) for slot, item in enumerate(self.sheet.gear) if slot in trumps
        )
        power = (1 + tuning.trump * kept) * (threat + tuning.least_threat) / math.sqrt(exposure)
        return (
            power,
            drift * tuning.drift_turns,
            tuning.kept * (looming - in_reserve(self) - self.second_life),
        )

    @remembered
    def _rising(self) -> Prospects | None:
        """What may come to them once they have fallen, if they may rise unaided and in their own shape."""
        if self.kit.triggers.keys().isdisjoint(("down", *WHILE_DOWN)):
            return None
        fallen = Figure(self, as_if_fallen(self.sheet)).look("whole")
        risen = self.probes.brought(fallen, _falling).own
        turned = risen.likeliest_sheet and risen.likeliest_sheet[0].shape
        return risen if risen.damage < 0 and not turned else None

    @property
    def second_life(self) -> float:
        """The health that rising brings them, again and again if it uses up nothing."""
        if not (risen := self._rising):
            return 0.0
        return -risen.damage / (1 if risen.likeliest_sheet else 1 - self.tuning.kept)

    def worth_once_risen(self, health: int) -> float:
        """If friends raise them, it is taken to cost them a turn, and leave them the `health` they had."""
        if not (risen := self._rising):
            return self.worth(health) * (1 - 1 / self.tuning.turns_ahead)
        return risen.mean(partial(self._worth_after, 0)) / risen.mean(lambda change: change.health > 0)

    def _growth(self, turns: int) -> float:
        """What so many turns will add to their threat by changing their sheet, as they do an egg's."""
        if not turns or not (likeliest := self._turn.own.likeliest_sheet):
            return 0.0
        later, ahead = self.after(likeliest[0]), self.tuning.turns_ahead
        # Support that a turn uses up counts for no more than its share already.
        support = self.tuning.support * max(0.0, later.support.threat - self.support.threat)
        grown = later._own_threat + later._growth(turns - 1) - self._own_threat + support
        return likeliest[1] * (1 - 1 / ahead) * grown

    def fights_alike_after(self, change: SheetChange) -> bool:
        return self.after(change)._measures == self._measures

    @remembered
    def _passing(self) -> dict[str, float]:
        """The turns for which each condition will last, if it is timed or their attacks tend to end it."""
        held = [*self.sheet.conditions, *(status for item in self.sheet.gear for status in item.conditions)]
        turns: dict[str, float] = {s.id: left for s in held if (left := turns_left(s)) is not None}
        if lasting_history(self.sheet) != self.sheet.history:
            turns[LATELY] = 1
        for _, probe in self._attacks[-1:] if held else ():
            for status in held:
                if ends := probe.own.mean(partial(_lifts, status.id)):
                    turns[status.id] = min(turns.get(status.id, math.inf), 1 / ends)
        return turns

    @remembered
    def _measures(self) -> _Measures:
        tuning, turn, around = self.tuning, self._turn, self.circumstances
        # If a condition singles someone out, the next foe may be that one or another.
        cases = (False, True) if singled_out(self.sheet) else (False,)
        threat = sum(self._attacking(turn.extra, singled) for singled in cases) / len(cases)
        threat += 0 if self.kit.helpless else tuning.support * (self.support.threat + around.joint)
        blows = Blows(
            *map(fmean, zip(*[struck(self, self.rivals, around.band, each) for each in cases], strict=True))
        )
        threat += blows.returned * around.crowd / around.band
        threat += self._growth(_TURNS_FORESEEN)
        taken, plain = blows.steady * (1 + self.support.spill), self._forms.usual_blow(around)
        exposure = (taken + tuning.least_threat) / (plain + tuning.least_threat)
        threat = 0.0 if self.sheet.thrall else max(0.0, threat)
        return _Measures(threat, exposure, -turn.own.damage - self.recoil + self._drained, blows.looming)

    @property
    def threat(self) -> float:
        return self._measures.threat

    @remembered
    def soak(self) -> float:
        """The damage that their soak takes off a heavy blow, on average."""
        return self.probes.soak(self.unhurt.look("acting"))


class Forms:
    """Those of one rulebook at one time, each made once."""

    def __init__(self, probes: Probes, tuning: Tuning) -> None:
        self.probes, self.tuning = probes, tuning
        self.form = lru_cache(4_000)(partial(Form, self))
        self.after = lru_cache(8_000)(self._after)
        self.alone = lru_cache(256)(self._alone)
        self.usual_blow = lru_cache(256)(self._usual_blow)

    def _after(self, form: Form, change: SheetChange) -> Form:
        return self.form(changed_by(self.probes.rules, form.sheet, change), form.circumstances)

    def _alone(self, sheet: Character) -> Form:
        return self.form(without_numbers(as_probed(sheet)), Circumstances())

    def _usual_blow(self, around: Circumstances) -> float:
        """What the rivals would do to an ordinary member of the side."""
        ordinary = self.alone(self.probes.stand_in(around.ours))
        return struck(ordinary, self.form(ordinary.sheet, around).rivals, around.band, False).steady


def counted_points(points: int) -> int:
    return POINTS_COUNTED if points > POINTS_COUNTED else max(0, points)


def _blend(now: float, later: float, share: float) -> float:
    return later + min(1.0, share) * (now - later)


def _lifts(condition: str, change: Change) -> bool:
    return change.sheet is not None and any(lifted == condition for _, lifted in change.sheet.lifted)
