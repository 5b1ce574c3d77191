"""Carrying out each kind of consequence."""

from functools import partial

import attrs

from fortune_engine.flavor import consequences as kinds
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Condition, Counter, Gear, Npc
from fortune_engine.game.actions import absence
from fortune_engine.game.cast import can_summon, summon
from fortune_engine.game.checks import begin_check
from fortune_engine.game.combat import Strike
from fortune_engine.game.conditions import (
    change_uses,
    counter_room,
    lift_condition,
    move_counter,
    status_of,
    uses_room,
)
from fortune_engine.game.damage import hit
from fortune_engine.game.events import Line
from fortune_engine.game.hands import Purpose
from fortune_engine.game.health import lost_health, restore_health
from fortune_engine.game.spending import change_fortune
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.triggers import Origin, unfold
from fortune_engine.game.wounds import Dying, inflict
from fortune_engine.mechanics.fortune import POOLS, Pool
from fortune_engine.mechanics.limits import MAX_NUMBER


@attrs.frozen
class Branching(Purpose):
    """The check of an ability, or one that a consequence called for. An attack lands before its branch."""

    origin: Origin
    success: tuple[Consequence, ...]
    failure: tuple[Consequence, ...]
    strike: Strike | None = None

    def follow(self, table: Table, occasion: Occasion) -> None:
        if occasion.succeeded:
            unfold(table, attrs.evolve(self.origin, greens=occasion.greens), self.success)
        else:
            unfold(table, self.origin, self.failure)
        if self.strike:
            self.strike.follow(table, occasion)


def recipients(table: Table, origin: Origin, consequence: Consequence) -> list[str]:
    if consequence.aim in ("allies", "foes"):
        return [other.id for other in table.around(origin.who, allies=consequence.aim == "allies")]
    return [origin.who] if consequence.aim == "self" else list(origin.targets)


def befall(table: Table, origin: Origin, consequence: Consequence, who: str) -> None:
    if deed := _plan(table, origin, consequence, who):
        deed()


def could_change(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> bool:
    """Whether any of them would do anything."""
    return any(
        _plan(table, origin, each, who) for each in consequences for who in recipients(table, origin, each)
    )


def _plan(table: Table, origin: Origin, consequence: Consequence, who: str) -> Deed | None:
    """What a consequence does to one character, or `None` if it changes nothing. Missing content is inert."""
    if absence(table, who):
        return None
    rules, flavor = table.rules, origin.flavor
    others = () if who == origin.who else (who,)
    match consequence:
        case kinds.DealHarm(amount=amount, per_green=per_green, tags=tags, direct=direct):
            line = Line(origin.source, amount + per_green * origin.greens, origin.who)
            return partial(hit, table, who, Occasion(origin.who, tags, others), [line], direct=direct)
        case kinds.RestoreHealth(amount=amount, per_green=per_green) if lost_health(table, who):
            return partial(
                restore_health,
                table,
                who,
                amount + per_green * origin.greens,
                Occasion(origin.who, (), others),
            )
        case kinds.Slay():
            return partial(table.stack.append, Dying(who, table.house.cheat_death))
        case kinds.AddCondition() | kinds.LiftCondition():
            return _plan_condition(table, origin, consequence, who)
        case kinds.MoveCounter(counter=name, change=change):
            if (counter := rules._meant(Counter, name, flavor)) and counter_room(table[who], counter, change):
                return partial(move_counter, table, who, counter, change)
        case kinds.Refill(uses=uses, gear=gear) | kinds.Drain(uses=uses, gear=gear):
            change = (uses or MAX_NUMBER) * (1 if isinstance(consequence, kinds.Refill) else -1)
            for slot in _slots(table, origin, gear, who):
                if uses_room(table, who, slot, change):
                    return partial(change_uses, table, who, slot, change)
        case kinds.ChangeFortune() if not table[who].npc:
            if changes := _fortune_changes(table, who, consequence):
                return partial(_change_fortune, table, who, changes)
        case kinds.Summon(npc=name, limit=limit):
            if (template := rules._meant(Npc, name, flavor)) and can_summon(table, who, template, limit):
                return partial(summon, table, who, template)
        case kinds.CallCheck():
            return partial(_call_check, table, origin, consequence, who)
    return None


def _slots(table: Table, origin: Origin, gear: str | None, who: str) -> list[int]:
    """The items that a consequence can mean: each copy of the gear named, or else the effect's own item."""
    carried = table[who].gear
    if gear is None:
        return (
            [origin.slot]
            if who == origin.who and origin.slot is not None and origin.slot < len(carried)
            else []
        )
    meant = table.rules._meant(Gear, gear, origin.flavor)
    return [slot for slot, item in enumerate(carried) if meant and item.id == meant.id]


def _plan_condition(
    table: Table, origin: Origin, consequence: kinds.AddCondition | kinds.LiftCondition, who: str
) -> Deed | None:
    condition = table.rules._meant(Condition, consequence.condition, origin.flavor)
    if condition is None:
        return None
    slots = _slots(table, origin, consequence.gear, who) if condition.on_item else [None]
    for slot in slots:
        old = status_of(table[who], slot, condition.id)
        if isinstance(consequence, kinds.LiftCondition):
            if old:
                return partial(lift_condition, table, who, slot, condition.id)
        elif old is None or old.ignored or old.turns is not None:
            return partial(inflict, table, who, slot, condition, consequence.turns)
    return None


def _fortune_changes(table: Table, who: str, consequence: kinds.ChangeFortune) -> dict[Pool, int]:
    """How far each pool can really move. Only a loss reads the pool."""
    changes = {}
    for pool in POOLS:
        change = getattr(consequence, pool)
        if change < 0:
            change = max(change, -getattr(table[who].fortune, pool))
        if change:
            changes[pool] = change
    return changes


def _change_fortune(table: Table, who: str, changes: dict[Pool, int]) -> None:
    for pool, change in changes.items():
        change_fortune(table, who, pool, change, "an effect")


def _call_check(table: Table, origin: Origin, call: kinds.CallCheck, who: str) -> None:
    own = who == origin.who
    occasion = Occasion(
        who, (call.attribute, *call.situation), origin.targets if own else (origin.who,), call.attribute
    )
    purpose = Branching(origin if own else attrs.evolve(origin, targets=(who,)), call.success, call.failure)
    begin_check(table, occasion, purpose, to_beat=origin.greens if call.beat_greens else 0)
