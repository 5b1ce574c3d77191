"""An attack (K1, K6, K9): choose the weapon, and begin the check. `rules/checks.py` goes on from there."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import Attacked
from fortune_engine.flavor.action_consequences import MakeAttack
from fortune_engine.flavor.content import Gear
from fortune_engine.game.effects.consequence_targets import amount_of, plan_consequence
from fortune_engine.game.effects.finding_by_name import carried, first_legal
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.reactions import line_of
from fortune_engine.game.effects.secrets import come_to_nothing, in_truth, reveal
from fortune_engine.game.effects.situations import tags_for
from fortune_engine.game.effects.spending import Bill, bill, paying_for
from fortune_engine.game.effects.stat_changes import check_allowed
from fortune_engine.game.effects.step_results import onlookers
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.kit import Held
from fortune_engine.game.model.moves import Attack
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import actor, bad_target, check_reach, distinct_targets
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.actions import begin_action
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.turns import TURN_TAKEN, begin_move
from fortune_engine.game.rules.weapons import best_first
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.price import ONE_USE


@plans(Attack, may_take_turn=True)
def plan_attack(table: Table, move: Attack) -> Deed:
    who = actor(table, move.who, on_turn=True)
    return partial(_taking_the_turn, table, _aim(table, move, who, distinct_targets(table, move.targets)))


def _taking_the_turn(table: Table, attack: Deed) -> None:
    begin_move(table, TURN_TAKEN)
    attack()


class _Order(NamedTuple):
    """The step that makes an attack, with the extra damage that it came to."""

    origin: Origin
    step: MakeAttack
    damage: int

    def purpose(self, table: Table, strike: Strike, targets: tuple[str, ...]) -> Purpose:
        origin, step = self.origin, self.step
        if self.damage:
            strike = attrs.evolve(strike, extra=(line_of(table, origin, self.damage),))
        if not ((shown := any(onlookers(table, origin))) or step.success or step.failure or step.advantage):
            return strike
        return Branching(attrs.evolve(origin, targets=targets), step.success, step.failure, strike, shown)


@plan_consequence.register
def _attack_at_once(attack: MakeAttack, table: Table, origin: Origin, who: str) -> Deed | None:
    weapon = table.rules._meant(Gear, attack.weapon, origin.flavor) if attack.weapon else None
    if not can_act(table, origin.who) or not table[who].standing or (attack.weapon and not weapon):
        return None
    move = Attack(
        origin.who,
        who,
        weapon=weapon.id if weapon else None,
        far=attack.far,
        situation=attack.situation,
        advantage=amount_of(table, origin, who, attack.advantage),
    )
    order = _Order(origin, attack, amount_of(table, origin, who, attack.damage))
    try:
        if origin.item and origin.item.who == origin.who and not weapon:
            picked = [item for item in table.kit(origin.who).items if item.slot == origin.item.slot]
            return _plan_with(table, move, origin.who, (who,), order, picked[0]) if picked else None
        return _aim(table, move, origin.who, (who,), order)
    except IllegalMoveError:
        return None


def _aim(table: Table, move: Attack, who: str, targets: tuple[str, ...], order: _Order | None = None) -> Deed:
    weapons: Sequence[Held] = (
        table.kit(who).weapons if move.weapon is None else carried(table.index, who, move.weapon)
    )
    if len(weapons) > 1:
        key = None if move.situation else (move.weapon and weapons[0], move.far)
        weapons = best_first(table, who, weapons, partial(_occasion, table, move, who, targets), key)
    return first_legal(weapons, partial(_plan_with, table, move, who, targets, order))


def _occasion(table: Table, move: Attack, who: str, targets: tuple[str, ...], weapon: Held) -> Occasion:
    return _swing(
        who, targets, weapon, move.far, tags_for(table, who, move.situation) if move.situation else ()
    )


# A fight makes the same few attacks again and again.
@lru_cache(maxsize=4_096)
def _swing(
    who: str, targets: tuple[str, ...], weapon: Held, far: bool, situation: tuple[str, ...]
) -> Occasion:
    tags = (*attack_tags(who, targets, far), "quick", *weapon.tags, *situation)
    return Occasion(who, tags, targets, "quick", weapon.slot, True)


@lru_cache(maxsize=1_024)
def _strike(weapon: Held, rating: int) -> Strike:
    return Strike(weapon.ref, rating)


def _plan_with(
    table: Table, move: Attack, who: str, targets: tuple[str, ...], order: _Order | None, weapon: Held
) -> Deed:
    gear, occasion = weapon.gear, _occasion(table, move, who, targets, weapon)
    if order:
        occasion = attrs.evolve(occasion, cause=tuple(dict.fromkeys((*order.origin.cause, *occasion.tags))))
    if gear.rating is None:
        raise IllegalMoveError(say("{weapon} is not a weapon.", weapon=weapon.ref), code="not-a-weapon")
    if weapon.disabled:
        raise IllegalMoveError(say("{weapon} is out of use.", weapon=weapon.ref), code="forbidden")
    check_reach(weapon.ref, gear.ranged, gear.area, move.far, targets)
    due = bill(table, who, ONE_USE, weapon.slot) if gear.uses else None
    check_allowed(table, occasion)
    return partial(
        _attack, table, move, occasion, _strike(weapon, gear.rating), due, asker() is not GM, order
    )


def _attack(
    table: Table,
    move: Attack,
    occasion: Occasion,
    strike: Strike,
    due: Bill | None,
    unsure: bool,
    order: _Order | None,
) -> None:
    """`unsure` means that it was judged without secrets, so it must be checked again with them (S2)."""
    who, real = occasion.who, in_truth(occasion, partial(check_allowed, table)) if unsure else occasion
    reveal(table, who)
    table.tell(Attacked, table.ref(who), tuple(map(table.ref, occasion.targets)), strike.weapon, move.far)
    if due:
        due.pay(paying_for(strike.weapon))
    if real:
        purpose = order.purpose(table, strike, real.targets) if order else strike
        begin_action(table, "attack", strike.weapon, real, purpose, move.advantage, move.situation)
    else:
        come_to_nothing(table, who)


def attack_tags(who: str, targets: tuple[str, ...], far: bool) -> tuple[str, ...]:
    if who in targets:
        raise bad_target("An attacker cannot be their own target.")
    return ("attack", "far") if far else ("attack", "close")
