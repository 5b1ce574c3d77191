"""An attack (K1, K6): choose the weapon, make the check, and hit each target. `damage` does the rest."""

from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.actions import actor, bad_target, check_reach, distinct_targets
from fortune_engine.game.checks import begin_check
from fortune_engine.game.damage import hit
from fortune_engine.game.events import Attacked, Line
from fortune_engine.game.frames import Frame
from fortune_engine.game.hands import Purpose
from fortune_engine.game.kit import Held
from fortune_engine.game.modifiers import adjustments, check_allowed
from fortune_engine.game.moves import Attack
from fortune_engine.game.offers import carried, first_legal
from fortune_engine.game.spending import ONE_USE, Bill, bill
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.turns import TURN_TAKEN, begin_move
from fortune_engine.mechanics.names import Ref, to_tags
from fortune_engine.mechanics.values import changed, quick

_GREENS = Ref("greens", "Greens")


def attack_tags(who: str, targets: tuple[str, ...], far: bool) -> tuple[str, ...]:
    if who in targets:
        raise bad_target("An attacker cannot be their own target.")
    return ("attack", "far") if far else ("attack", "close")


def plan_attack(table: Table, move: Attack) -> Deed:
    who = actor(table, move.who, on_turn=True)
    targets = distinct_targets(table, move.targets)
    weapons = table.index.kits[who].weapons if move.weapon is None else carried(table, who, move.weapon)
    return first_legal(weapons, partial(_plan_with, table, move, who, targets))


def _plan_with(table: Table, move: Attack, who: str, targets: tuple[str, ...], weapon: Held) -> Deed:
    gear, tags = weapon.gear, (*attack_tags(who, targets, move.far), "quick", *weapon.tags)
    if gear.rating is None:
        raise IllegalMoveError(f"{weapon.ref} is not a weapon.", code="not-a-weapon")
    check_reach(weapon.ref, gear.ranged, gear.area, move.far, targets)
    due = bill(table, who, ONE_USE, weapon.slot) if gear.uses else None
    if move.situation:
        tags += to_tags(move.situation)
    occasion = quick(Occasion)(who, tags, targets, "quick", weapon.slot, True)
    if table.index.channels:
        check_allowed(table, occasion)
    return partial(_attack, table, move, occasion, quick(Strike)(weapon.ref, gear.rating), due)


def _attack(table: Table, move: Attack, occasion: Occasion, strike: "Strike", due: Bill | None) -> None:
    begin_move(table, TURN_TAKEN)
    if table.events is not None:
        targets = tuple(map(table.ref, occasion.targets))
        table.events.append(quick(Attacked)(table.ref(occasion.who), targets, strike.weapon, move.far))
    if due:
        due.pay(strike.weapon.name)
    begin_check(table, occasion, strike, move.advantage)


@attrs.frozen
class Strike(Purpose):
    """A check that succeeds hits each target, in the order named."""

    minds_failure = False

    weapon: Ref
    rating: int

    def follow(self, table: Table, occasion: Occasion) -> None:
        if occasion.succeeded and len(occasion.targets) == 1:
            self.land(table, occasion)
        elif occasion.succeeded:
            for target in reversed(occasion.targets):
                table.stack.append(Striking(self, changed(occasion, targets=(target,))))

    def land(self, table: Table, occasion: Occasion) -> None:
        """The attacker's side of the damage to one target: Greens, rating and bonuses."""
        lines = [quick(Line)(_GREENS, occasion.greens), quick(Line)(self.weapon, self.rating)]
        if "damage" in table.index.channels:
            lines += [adjustment.line for adjustment in adjustments(table, "damage", occasion.who, occasion)]
        hit(table, occasion.targets[0], occasion, lines)


@attrs.frozen
class Striking(Frame):
    """One of several targets waits for the hits on those before it to be settled."""

    strike: Strike
    occasion: Occasion

    def run(self, table: Table) -> None:
        self.strike.land(table, self.occasion)
