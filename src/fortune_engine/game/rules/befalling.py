"""Carrying out each kind of consequence."""

from collections.abc import Sequence
from functools import partial, singledispatch

import attrs

from fortune_engine.events import Line
from fortune_engine.flavor import consequences as kinds
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Condition, Counter, Gear, Npc
from fortune_engine.game.effects.counters import counter_room, move_counter
from fortune_engine.game.effects.firing import Befalling, Origin, unfold
from fortune_engine.game.effects.spending import change_fortune
from fortune_engine.game.effects.statuses import lift_condition, neediest, status_of
from fortune_engine.game.effects.uses import change_uses, uses_room
from fortune_engine.game.model.character import Status
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.cast import can_summon, summon
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.damage import hit
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.health import lost_health, restore_health
from fortune_engine.game.rules.strikes import Strike
from fortune_engine.game.rules.wounds import Dying, inflict
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import POOLS
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.saved import saved_as


@saved_as("branching")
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


def befall(table: Table, frame: Befalling) -> None:
    """Carry a consequence out for its recipient, or first work out whom it is aimed at."""
    origin, consequence = frame.origin, frame.consequence
    if frame.recipient is None:
        table.stack += [
            Befalling(origin, consequence, who) for who in reversed(recipients(table, origin, consequence))
        ]
    elif deed := _plan(table, origin, consequence, frame.recipient):
        deed()


def could_change(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> bool:
    """Whether any of them would do anything."""
    return any(
        _plan(table, origin, each, who) for each in consequences for who in recipients(table, origin, each)
    )


def _plan(table: Table, origin: Origin, consequence: Consequence, who: str) -> Deed | None:
    return None if table.absence(who) else plan_consequence(consequence, table, origin, who)


@singledispatch
def plan_consequence(consequence: Consequence, table: Table, origin: Origin, who: str) -> Deed | None:
    """What a consequence does to one character, or `None` if it changes nothing. Missing content is inert."""
    raise NotImplementedError(f"{type(consequence).__name__} has no plan.")


def _occasion(origin: Origin, who: str, tags: tuple[str, ...] = ()) -> Occasion:
    return Occasion(origin.who, tags, () if who == origin.who else (who,))


@plan_consequence.register
def _harm(harm: kinds.DealHarm, table: Table, origin: Origin, who: str) -> Deed | None:
    line = Line(origin.source, harm.amount + harm.per_green * origin.greens, origin.who)
    return partial(hit, table, who, _occasion(origin, who, harm.tags), [line], direct=harm.direct)


@plan_consequence.register
def _restore(cure: kinds.RestoreHealth, table: Table, origin: Origin, who: str) -> Deed | None:
    amount = cure.amount + cure.per_green * origin.greens
    return (
        partial(restore_health, table, who, amount, _occasion(origin, who))
        if lost_health(table, who)
        else None
    )


@plan_consequence.register
def _slay(_: kinds.Slay, table: Table, origin: Origin, who: str) -> Deed | None:
    return partial(table.stack.append, Dying(who, table.house.cheat_death))


@plan_consequence.register
def _condition(
    consequence: kinds.AddCondition | kinds.LiftCondition, table: Table, origin: Origin, who: str
) -> Deed | None:
    condition = table.rules._meant(Condition, consequence.condition, origin.flavor)
    if condition is None:
        return None
    slots: Sequence[int | None] = (
        _slots(table, origin, consequence.gear, who) if condition.on_item else [None]
    )
    if isinstance(consequence, kinds.LiftCondition):
        bearers = [slot for slot in slots if status_of(table[who], slot, condition.id)]
        return partial(lift_condition, table, who, bearers[0], condition.id) if bearers else None
    if not slots:
        return None
    slot = neediest(table[who], slots, Status(condition.id, consequence.turns))
    old = status_of(table[who], slot, condition.id)
    if old is None or old.ignored or old.turns is not None:
        return partial(inflict, table, who, slot, condition, consequence.turns)
    return None


@plan_consequence.register
def _counter(move: kinds.MoveCounter, table: Table, origin: Origin, who: str) -> Deed | None:
    counter = table.rules._meant(Counter, move.counter, origin.flavor)
    if counter and counter_room(table[who], counter, move.change):
        return partial(move_counter, table, who, counter, move.change)
    return None


@plan_consequence.register
def _uses(consequence: kinds.Refill | kinds.Drain, table: Table, origin: Origin, who: str) -> Deed | None:
    uses = consequence.uses or MAX_NUMBER
    change = uses if isinstance(consequence, kinds.Refill) else -uses
    for slot in _slots(table, origin, consequence.gear, who):
        if uses_room(table, who, slot, change):
            return partial(change_uses, table, who, slot, change)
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


@plan_consequence.register
def _fortune(consequence: kinds.ChangeFortune, table: Table, origin: Origin, who: str) -> Deed | None:
    if table[who].npc:
        return None
    # Only a loss reads the pool, so that exact odds can leave out one that merely grows.
    changes = {
        pool: max(change, -table[who].fortune._held(pool)) if change < 0 else change
        for pool, change in zip(POOLS, (consequence.good, consequence.bad), strict=True)
    }

    def deed() -> None:
        for pool, change in changes.items():
            if change:
                change_fortune(table, who, pool, change, "an effect")

    return deed if any(changes.values()) else None


@plan_consequence.register
def _summon(call: kinds.Summon, table: Table, origin: Origin, who: str) -> Deed | None:
    template = table.rules._meant(Npc, call.npc, origin.flavor)
    if template and can_summon(table, who, template, call.limit):
        return partial(summon, table, who, template)
    return None


@plan_consequence.register
def _call_check(call: kinds.CallCheck, table: Table, origin: Origin, who: str) -> Deed | None:
    own = who == origin.who
    occasion = Occasion(
        who, (call.attribute, *call.situation), origin.targets if own else (origin.who,), call.attribute
    )
    purpose = Branching(origin if own else attrs.evolve(origin, targets=(who,)), call.success, call.failure)
    return partial(begin_check, table, occasion, purpose, to_beat=origin.greens if call.beat_greens else 0)
