"""What a fighter is worth to their side.

A fight goes to the side whose fighters deal more damage before they fall. So a fighter is worth their threat
times the root of their health, where armor and whatever else wards off blows count as more health. The
root makes the last points of a foe's health the best to take, and so fighters focus their attacks.
"""

import math
import operator
from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, get_args

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.stats import Role
from fortune_engine.game.model.character import GM, NPCS, PLAYERS, Character, Status
from fortune_engine.game.model.kit import kit_of
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.odds.sensible.asks import NOTHING_ASKED, Asks, curiosity, currencies
from fortune_engine.odds.sensible.changes import (
    Change,
    Prospects,
    SheetChange,
    changed_by,
    stamina_of,
    turns_left,
)
from fortune_engine.odds.sensible.probes import ME, Look, Probe, Probes, stand_in
from fortune_engine.odds.sensible.repertoire import HORIZON, Means, means_of
from fortune_engine.odds.sensible.rounding import Part, as_it_is, rounded

# A blow that fells someone is mostly more than enough, so standing at all is worth this much more health.
STANDING = 1.6
# The share that a point of a counter that pays for things, or a use of an item, adds to its holder's worth.
CURRENCY, SPARE_USE = 0.05, 0.005
# Points of anything past this many add nothing, so they are spent freely.
POINTS_COUNTED = 6
# What a point of bad fortune is worth to the GM, where an ordinary fighter is worth about 2.5.
BAD = 0.05
# Even a fighter who cannot attack draws blows and may help.
LEAST_THREAT = 0.1
# A use that is kept for later may never be used.
KEPT = 0.7
# The summoned act only from the next round.
SUMMONED = 0.8
# How much more of a threat someone is while a condition gives them a reaction. No probe takes one.
READIED = 1.25


class Opposition(NamedTuple):
    """What one side is up against: its foes' usual armor, its own, and how many the foes are."""

    their_armor: int
    our_armor: int
    foes: int


@attrs.define(slots=False, eq=False)
class Form:
    """A fighter but for their health, fortune and Luck, which change too often to remember things by."""

    scales: "Scales"
    sheet: Character
    opposition: Opposition

    @cached_property
    def asks(self) -> dict[Role, Asks]:
        """What their effects ask about the other party, in each of their own roles."""
        rules = self.scales.rules
        kit, roles = kit_of(rules, self.sheet), get_args(Role)
        return {role: curiosity(rules._lookup, kit, role).other for role in roles}

    @cached_property
    def means(self) -> dict[Means, float]:
        return means_of(self.scales.rules, self.sheet)

    @cached_property
    def weights(self) -> tuple[float, float, float]:
        """Their threat with their armor counted in, the health that turns will bring, and their savings."""
        threat, exposure, drift = now = self._measures
        if passing := self._passing():
            share = min(max(*passing.values(), 0.5), HORIZON) / HORIZON
            later = self.scales.form(_without(self.sheet, passing), self.opposition)._measures
            threat, exposure, drift = (share * a + (1 - share) * b for a, b in zip(now, later, strict=True))
        kit = kit_of(self.scales.rules, self.sheet)
        spent = currencies(self.scales.rules._lookup, kit)
        points = sum(min(n, POINTS_COUNTED) for id, n in self.sheet.counters if id in spent)
        # An item that answers an action or holds a card is kept for its moment, as a currency is.
        trumps = {o.source.slot for o in kit.reactions if o.effect.to or o.effect.card}
        points += sum(
            min(item.uses or 0, POINTS_COUNTED) for n, item in enumerate(self.sheet.gear) if n in trumps
        )
        uses = sum(min(item.uses or 0, POINTS_COUNTED) for item in self.sheet.gear)
        return (
            (threat + LEAST_THREAT) / math.sqrt(exposure),
            drift * HORIZON / 4,
            1 + CURRENCY * points + SPARE_USE * uses,
        )

    def _passing(self) -> dict[str, float]:
        """The turns for which each condition will last, if it is timed or their attacks tend to end it."""
        held = [*self.sheet.conditions, *(status for item in self.sheet.gear for status in item.conditions)]
        turns: dict[str, float] = {s.id: left for s in held if (left := turns_left(s)) is not None}
        for _, probe in self._attacks[-1:] if held else ():
            for status in held:
                if ends := probe.own.mean(partial(_lifts, status.id)):
                    turns[status.id] = min(turns.get(status.id, HORIZON), 1 / ends)
        return turns

    @cached_property
    def _look(self) -> Look:
        return self.scales.look(self.sheet, "acting")

    @cached_property
    def _attacks(self) -> list[tuple[Means, Probe]]:
        """Each attack that they can make on their usual foe, with the most harmful last."""
        foe, move = self.scales.target(self.opposition.their_armor), self.scales.probes.move
        tried = [
            (m, probe) for m in self.means if m.attacks and (probe := move(self._look, m, foe, False, True))
        ]
        return sorted(tried, key=lambda attack: attack[1].other.damage)

    @cached_property
    def _measures(self) -> tuple[float, float, float]:
        """The damage that they deal in a turn, take next to their usual friend, and heal in a turn."""
        scales, ours = self.scales, self.opposition.our_armor
        me = scales.look(self.sheet, "receiving")
        exposure = (scales.struck(me) + LEAST_THREAT) / (scales.struck(scales.target(ours)) + LEAST_THREAT)
        kit, turn = kit_of(scales.rules, self.sheet), Probe()
        if kit.triggers.keys() & {"turn-start", "turn-end"}:
            hurt = attrs.evolve(self.sheet, health=max(1, self.sheet.max_health - 1))
            turn = scales.probes.turn(scales.look(hurt, "refilled"))
        readied = any(offer.source.content.kind == "condition" for offer in kit.reactions)
        threat = 0.0 if self.sheet.thrall else self._threat(turn.extra) * (READIED if readied else 1)
        return threat, exposure, -turn.own.damage

    def _threat(self, extra: float) -> float:
        """The average over the next turns, each of which goes to the best attack that is not used up.

        `extra` is the chance that a turn starts with an extra action.
        """
        attacks = []
        for means, probe in self._attacks:
            crowd = math.sqrt(self.opposition.foes) if means.area or "foes" in means.also else 1
            attacks.append((probe.other.damage * crowd * (1 + max(extra, probe.extra)), self.means[means]))
        steady = max([damage for damage, times in attacks if times >= HORIZON], default=0.0)
        better = [damage for damage, times in attacks if damage > steady for _ in range(int(times))]
        return steady + KEPT * sum(damage - steady for damage in sorted(better)[-HORIZON:]) / HORIZON

    def worth(self, health: int) -> float:
        if health <= 0:
            return 0.0
        power, drift, savings = self.weights
        return (
            savings
            * power
            * math.sqrt(max(min(health + drift, max(health, self.sheet.max_health)), 0.2) + STANDING)
        )

    @cached_property
    def blow(self) -> tuple[float, float]:
        """The damage of their best attack on average, and its chance to hit."""
        return (
            (self._attacks[-1][1].other.damage, self._attacks[-1][1].success) if self._attacks else (0.0, 0.0)
        )

    @cached_property
    def soak(self) -> float:
        """The damage that their soak takes off a heavy blow, on average."""
        return self.scales.probes.soak(self._look)


class Assets(NamedTuple):
    """What a fighter is worth, and the points that they can spend, whose prices depend on the fight."""

    worth: float
    good: float
    luck_points: float


_OPPOSITE: dict[Part, Role] = {"acting": "receiving", "receiving": "acting"}


class Fighter:
    """One sheet, as sensible play weighs it."""

    def __init__(self, form: Form, sheet: Character) -> None:
        self.form, self._sheet, self.health = form, sheet, stamina_of(sheet)
        self._looks: dict[tuple[Part, Asks], Look] = {}
        self._gains: dict[Prospects, Assets] = {}

    def look(self, part: Part, other: "Fighter | None" = None) -> Look:
        """Their sheet, rounded for the part that they play towards another fighter."""
        asked = other.form.asks[_OPPOSITE[part]] if other and part in _OPPOSITE else NOTHING_ASKED
        if (look := self._looks.get((part, asked))) is None:
            look = self._looks[part, asked] = self.form.scales.look(self._sheet, part, asked)
        return look

    def tries(self, means: Means, other: "Fighter | None", friend: bool, aimed: bool) -> Probe | None:
        """The probe of one of their means, on another fighter or else on themself."""
        restored = means.restores if other is None or means.kind == "use" else None
        theirs = other.look(means.restores or "receiving", self) if other else None
        return self.form.scales.probes.move(
            self.look(restored or "acting", other), means, theirs, friend, aimed
        )

    @cached_property
    def worth(self) -> float:
        """Leaving their points aside."""
        return self.form.worth(self.health)

    @cached_property
    def assets(self) -> Assets:
        return self._after(Change())

    def _after(self, change: Change) -> Assets:
        sheet, form = self._sheet, self.form
        owed = BAD * _counted(sheet.fortune.bad + change.bad)
        if (health := self.health + change.health) <= 0:
            return Assets(-owed, 0, 0)
        if change.sheet:
            form = form.scales.after(form, change.sheet)
        points = sheet.luck.points + change.luck_points if sheet.luck else 0
        worth = form.worth(health)
        if change.sheet and change.sheet.turned:
            worth -= self.worth - worth  # Each turn that their side loses, the other gains.
        return Assets(worth - owed, _counted(sheet.fortune.good + change.good), _counted(points))

    def gain_by(self, change: Change) -> Assets:
        return Assets(*map(operator.sub, self._after(change), self.assets))

    def gain(self, prospects: Prospects) -> Assets:
        """How much more they can expect to have."""
        if (gain := self._gains.get(prospects)) is None:
            worth, good, points = self.assets
            for change, chance in prospects.changes:
                after = self._after(change)
                worth, good, points = (
                    worth - chance * after[0],
                    good - chance * after[1],
                    points - chance * after[2],
                )
            gain = self._gains[prospects] = Assets(-worth, -good, -points)
        return gain


def _counted(points: int) -> int:
    return max(0, min(points, POINTS_COUNTED))


_LATELY = 1_000


class Scales:
    """Weighs fighters under one rulebook, and remembers what it has found."""

    def __init__(self, rules: Rulebook, fighting: bool, clocks: tuple[TableClock, ...]) -> None:
        self.rules, self.probes = rules, Probes(rules, fighting=fighting, clocks=clocks)
        self._alike = lru_cache(2_000)(self._fighter)
        self._lately: dict[int, tuple[Character, Fighter]] = {}
        self.form = lru_cache(4_000)(partial(Form, self))
        self.after = lru_cache(8_000)(self._after)
        self.target = lru_cache(16)(lambda armor: self.probes.look(stand_in(rules, armor=armor)))

    def fighter(self, character: Character, opposition: Opposition) -> Fighter:
        """Most sheets are the very same from one choice to the next, and comparing equal ones is slow."""
        _, fighter = self._lately.get(id(character), (None, None))
        if fighter is None or fighter.form.opposition != opposition:
            if len(self._lately) > _LATELY:
                self._lately = {}
            fighter = self._alike(character, opposition)
            # Keeping the sheet keeps its id from passing to another.
            self._lately[id(character)] = character, fighter
        return fighter

    def _fighter(self, character: Character, opposition: Opposition) -> Fighter:
        side = PLAYERS if character.side == PLAYERS else NPCS
        sheet = attrs.evolve(character, id=ME, name=ME, side=side, controller=GM, summoner=None, hidden=False)
        rested = attrs.evolve(
            sheet,
            health=sheet.max_health,
            ignoring_wound=False,
            fortune=Fortune(),
            luck=None,
            temporary_health=0,
            temporary_source=None,
        )
        return Fighter(self.form(rested, opposition), sheet)

    def _after(self, form: Form, change: SheetChange) -> Form:
        return self.form(changed_by(self.rules, form.sheet, change), form.opposition)

    def look(self, sheet: Character, part: Part, asked: Asks = NOTHING_ASKED) -> Look:
        if part == "acting" or part == "receiving":
            return self.probes.look(rounded(self.rules, sheet, part, asked))
        return self.probes.look(as_it_is(self.rules, sheet, with_uses=part == "refilled"))

    def struck(self, victim: Look) -> float:
        """The damage that an ordinary foe's attack does."""
        probe = self.probes.move(self.target(0), _SWORD, victim, False, True)
        return probe.other.damage if probe else 0.0


_SWORD = Means("attack", "core:sword", "foes", attacks=True)


def _lifts(condition: str, change: Change) -> bool:
    return change.sheet is not None and any(lifted == condition for _, lifted in change.sheet.lifted)


def _without(sheet: Character, conditions: Collection[str]) -> Character:
    def others(statuses: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(status for status in statuses if status.id not in conditions)

    gear = tuple(attrs.evolve(item, conditions=others(item.conditions)) for item in sheet.gear)
    thrall = None if sheet.thrall and sheet.thrall.condition in conditions else sheet.thrall
    return attrs.evolve(sheet, conditions=others(sheet.conditions), gear=gear, thrall=thrall)
