"""Carrying out each kind of consequence."""

from collections.abc import Sequence
from functools import lru_cache, partial

import attrs

from fortune_engine.events import Recharged
from fortune_engine.flavor import consequences as kinds
from fortune_engine.flavor.action_consequences import (
    ExtraAction,
    Flee,
    MakeAttack,
    MoveClock,
    Recharge,
    UseAbility,
)
from fortune_engine.flavor.choices import May, OneOf, Pick
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Condition, Counter, Gear, Npc
from fortune_engine.flavor.grants import Passing
from fortune_engine.flavor.homebrew import Homebrew, memory
from fortune_engine.flavor.references import PICKED_CONDITION
from fortune_engine.flavor.sheet_consequences import Cleanse
from fortune_engine.flavor.table_content import Clock
from fortune_engine.game.effects.about_to_happen import happen
from fortune_engine.game.effects.bound_conditions import bound
from fortune_engine.game.effects.clocks import clocks_of, moved, set_clock
from fortune_engine.game.effects.conditions import (
    add_condition,
    giving,
    lift_condition,
    lower_condition,
    neediest,
    outlasts,
    resistance,
    status_of,
    turns_given,
)
from fortune_engine.game.effects.consequence_targets import amount_of, hindsight, plan_consequence
from fortune_engine.game.effects.counters import counter_room, move_counter
from fortune_engine.game.effects.effect_context import attribute_in
from fortune_engine.game.effects.item_uses import change_uses, uses_room
from fortune_engine.game.effects.reactions import line_of
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.spending import Reason, change_fortune
from fortune_engine.game.effects.step_results import Tallying, onlookers, show
from fortune_engine.game.effects.trigger_firing import Origin, Step, unfold
from fortune_engine.game.model.character import GM, Spent, Status, counter_value, with_spent
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.damage import harm_with
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.health import lost_health, restore_health, set_temporary_health
from fortune_engine.game.rules.hidden_namesakes import in_the_way, make_way
from fortune_engine.game.rules.joining_and_leaving import can_summon, join, summons
from fortune_engine.game.rules.turns import flee, set_extra, withdraw
from fortune_engine.game.rules.wounds import Afflicting, Slaying
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import POOLS
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import Ref, bare, slug
from fortune_engine.mechanics.saved import saved_as


@saved_as("branching")
@inner_value
class Branching(Purpose):
    """The check of an ability, or one that a consequence called for. An attack lands before its branch.

    Attributes:
        shown: The steps that follow see how it went.
    """

    origin: Origin
    success: tuple[Consequence, ...]
    failure: tuple[Consequence, ...]
    strike: Strike | None = None
    shown: bool = False

    def aimed_at(self, targets: tuple[str, ...]) -> "Branching":
        return attrs.evolve(self, origin=attrs.evolve(self.origin, targets=targets))

    def follow(self, table: Table, occasion: Occasion) -> None:
        branch = self.success if occasion.succeeded else self.failure
        origin = self.origin.after(occasion, branch)
        if occasion.who != origin.who:
            origin = attrs.evolve(origin, cause=_with_verdict(origin.cause, occasion))
        if self.strike and (
            self.shown or any(each._looks_back and "damage" in each._facts for each in branch)
        ):
            table.stack.append(Tallying(origin, occasion, branch, self.shown))
        else:
            if self.shown:
                show(table, origin, occasion)
            unfold(table, origin, branch)
        if self.strike:
            self.strike.follow(table, occasion)


def _with_verdict(cause: tuple[str, ...], check: Occasion) -> tuple[str, ...]:
    """Add how a called check went to the cause, so that its maker's effects can test for that."""
    word = "passed" if check.succeeded else "failed"
    earlier = (tag for tag in cause if not tag.startswith(("passed-", "failed-")))
    return *earlier, f"{word}-check", f"{word}-{check.attribute}-check"


@plan_consequence.register
def _harm(harm: kinds.DealHarm, table: Table, origin: Origin, who: str) -> Deed | None:
    line = line_of(table, origin, amount_of(table, origin, who, harm._measure))
    if harm.per and not line.amount:
        return None
    # The name of a memory stands for its words too.
    kept = {each.id: each.words for each in table[origin.who].conditions if each.words}
    tags = harm.tags + tuple(word for tag in harm.tags if kept for word in kept.get(memory(tag).id, ()))
    return partial(harm_with, table, who, origin.causing(who, tags), line, direct=harm.direct)


@plan_consequence.register
def _revive(step: kinds.Revive, table: Table, origin: Origin, who: str) -> Deed | None:
    def deed() -> None:
        table.put(attrs.evolve(table[who], dead=False))
        restore_health(table, who, max(1, amount_of(table, origin, who, step._measure)), origin.causing(who))

    return None if table[who].standing else deed


@plan_consequence.register
def _restore(cure: kinds.RestoreHealth, table: Table, origin: Origin, who: str) -> Deed | None:
    amount = amount_of(table, origin, who, cure._measure)
    return (
        partial(restore_health, table, who, amount, origin.causing(who)) if lost_health(table, who) else None
    )


@plan_consequence.register
def _bolster(gift: kinds.AddTemporaryHealth, table: Table, origin: Origin, who: str) -> Deed | None:
    amount, held = amount_of(table, origin, who, gift._measure), {id for _, id in table.kit(who).holdings}
    condition = table.rules._meant(Condition, gift.condition, origin.flavor) if gift.condition else None
    source = condition.id if condition else origin.holding or origin.source.id
    if not table[who].standing or (condition and source not in held):
        return None
    if amount <= table[who].temporary_health:
        return _nothing if gift.per_green else None
    if gift.turns or gift.until:
        timer = Homebrew("Temporary health", times="health")
        status = Status(
            timer.id, amount_of(table, origin, who, gift.turns or 0) or None, homebrew=timer, until=gift.until
        )
        return partial(_bolster_for, table, who, min(amount, MAX_NUMBER), status)
    return partial(
        set_temporary_health, table, who, min(amount, MAX_NUMBER), source if source in held else None
    )


def _bolster_for(table: Table, who: str, amount: int, timer: Status) -> None:
    lift_condition(table, who, None, timer.id)
    add_condition(table, who, None, timer)
    set_temporary_health(table, who, amount, timer.id)


@plan_consequence.register
def _slay(_: kinds.Slay, table: Table, origin: Origin, who: str) -> Deed | None:
    return partial(happen, table, "before-death", Slaying(who, origin.causing(who), 1))


@plan_consequence.register
def _condition(
    consequence: kinds.AddCondition | kinds.LiftCondition, table: Table, origin: Origin, who: str
) -> Deed | None:
    picked = origin.condition if consequence.condition == PICKED_CONDITION else None
    named = table.rules._meant(Condition, consequence.condition, origin.flavor)
    condition = table.rules._held("condition", picked.entry) if picked else named
    if not isinstance(condition, Condition):
        return None
    if isinstance(condition, Passing) and condition.unnamed and not picked and table[origin.who].npc:
        given = isinstance(consequence, kinds.AddCondition)
        condition = (given and table.rules._meant(Condition, condition.unnamed, origin.flavor)) or condition
    who = holder_meant(origin, consequence.gear, who) if condition.on_item else who
    slots: Sequence[int | None] = (
        slots_meant(table, origin, consequence.gear, who) if condition.on_item else [None]
    )
    if isinstance(consequence, kinds.LiftCondition):
        bearers = [slot for slot in slots if status_of(table[who], slot, condition.id)]
        levels = amount_of(table, origin, who, consequence.levels or MAX_NUMBER)
        return partial(lower_condition, table, who, bearers[0], condition.id, levels) if bearers else None
    if not slots:
        return None
    giver = origin.who if condition.id in table.rules._lookup.traced else None
    turns = turns_given(table, origin, who, condition, amount_of(table, origin, who, consequence.turns or 0))
    status = _status(condition.id, turns, giver=giver, until=consequence.until)
    if consequence.level:
        status = attrs.evolve(status, level=amount_of(table, origin, who, consequence.level))
    if picked:
        status = _like(picked, status)
    status = bound(status, consequence, origin)
    slot = neediest(table[who], slots, status)
    old = status_of(table[who], slot, condition.id)
    if condition.id in table.rules._lookup.shared:
        status = attrs.evolve(status, givers=tuple(sorted({origin.who, *(old.givers if old else ())})))
    if isinstance(condition, Passing):
        return None if outlasts(old, status) else partial(add_condition, table, who, slot, status)
    if not outlasts(old, status) or (old and old.turns is not None):
        event = Afflicting(who, giving(origin, who, condition), turns or 1, status, slot)
        return resistance(table, who, condition, event.occasion) or partial(
            happen, table, "before-condition", event
        )
    return None


# Statuses that are one compare quickly.
_status = lru_cache(maxsize=1_024)(Status)


def _like(picked: Status, new: Status) -> Status:
    """A copy of a picked condition has its level and lasts as long, unless the step says otherwise."""
    timed = new if new.turns or new.until else picked
    level = new.level or picked.level
    return attrs.evolve(new, homebrew=picked.homebrew, turns=timed.turns, until=timed.until, level=level)


@plan_consequence.register
def _counter(move: kinds.MoveCounter, table: Table, origin: Origin, who: str) -> Deed | None:
    counter = table.rules._meant(Counter, move.counter, origin.flavor)
    change = amount_of(table, origin, who, move.change if move.to is None else move.to)
    if counter and move.to is not None:
        change -= counter_value(table[who], counter.id)
    if counter and counter_room(table, who, counter, change):
        return partial(move_counter, table, who, counter, change, origin.causing(who))
    return None


@plan_consequence.register
def _uses(consequence: kinds.Refill | kinds.Drain, table: Table, origin: Origin, who: str) -> Deed | None:
    uses = amount_of(table, origin, who, consequence.uses or MAX_NUMBER)
    change = uses if isinstance(consequence, kinds.Refill) else -uses
    who = holder_meant(origin, consequence.gear, who)
    for slot in slots_meant(table, origin, consequence.gear, who):
        if uses_room(table, who, slot, change):
            return partial(change_uses, table, who, slot, change)
    return None


@plan_consequence.register
def _recharge(step: Recharge, table: Table, origin: Origin, who: str) -> Deed | None:
    kit, own = table.kit(who), (origin.holding or origin.source.id) if who == origin.who else None
    offers = [(o.ref, o.cause, o.source) for each in (kit.abilities, kit.reactions) for o in each]
    triggers = (pair for pairs in (*kit.triggers.values(), *kit.listening.values()) for pair in pairs)
    offers += [(source.ref, source.cause, source) for source, _ in triggers]
    meant = {
        ref.id: ref
        for ref, tags, source in offers
        if (set(step.tags).intersection(tags) if step.tags else source.ref.id != own)
    }
    most, back = amount_of(table, origin, who, step.uses or MAX_NUMBER), list[Ref]()

    def still_spent(spent: Spent) -> Spent | None:
        if len(back) >= most or not (ref := meant.get(spent.id.partition("/")[0])):
            return spent
        back.append(ref)
        return None

    def deed() -> None:
        refit(table, fresh)
        for ref in dict.fromkeys(back):
            table.tell(Recharged, table.ref(who), ref)

    fresh = with_spent(table[who], still_spent)
    return deed if back else None


def holder_meant(origin: Origin, gear: str | None, who: str) -> str:
    """A step on the item that was picked finds it, whoever has it."""
    return origin.item.who if origin.item and gear is None and who == origin.who else who


def slots_meant(table: Table, origin: Origin, gear: str | None, who: str) -> list[int]:
    """Each copy of the gear that a step names, or else the item that was picked, or the effect's own."""
    carried = table[who].gear
    if gear is None:
        item = origin.item or origin
        return [item.slot] if who == item.who and item.slot is not None and item.slot < len(carried) else []
    meant = table.rules._meant(Gear, gear, origin.flavor)
    return [slot for slot, item in enumerate(carried) if meant and item.id == meant.id]


@plan_consequence.register
def _fortune(consequence: kinds.ChangeFortune, table: Table, origin: Origin, who: str) -> Deed | None:
    if table[who].npc:
        return None
    # Only a loss reads the pool, so that exact odds can leave out one that merely grows.
    wanted = (amount_of(table, origin, who, each) for each in (consequence.good, consequence.bad))
    changes = {
        pool: max(change, -table[who].fortune._held(pool)) if change < 0 else change
        for pool, change in zip(POOLS, wanted, strict=True)
    }

    # What an NPC has on its sheet is a secret (S2).
    reason = (
        Reason("effect", "an effect")
        if table[origin.who].npc
        else Reason("effect", origin.source.name, origin.source)
    )

    def deed() -> None:
        for pool, change in changes.items():
            if change:
                change_fortune(table, who, pool, change, reason)

    return deed if any(changes.values()) else None


@plan_consequence.register
def _summon(call: kinds.Summon, table: Table, origin: Origin, who: str) -> Deed | None:
    template = table.rules._meant(Npc, call.npc, origin.flavor)
    summoner = None if origin.by_clock else who
    if template and can_summon(table, summoner, template, amount_of(table, origin, who, call.limit)):
        return partial(_call_up, call, table, origin, who, template)
    return None


def _call_up(call: kinds.Summon, table: Table, origin: Origin, who: str, template: Npc) -> None:
    newcomer = summons(table, table[who], origin.by_clock, template, call)
    if in_the_way(table, [newcomer]):
        # This very step may name the one who is renumbered, so it waits on the stack meanwhile.
        table.stack.append(Step(origin, call, who))
        make_way(table, [newcomer])
        return
    if newcomer.id in table:
        withdraw(table, {newcomer.id})
    join(table, newcomer)
    if call.turns or call.as_long_as:
        timer, turns = Homebrew("Summoned", times="stay"), amount_of(table, origin, who, call.turns or 0)
        add_condition(
            table, newcomer.id, None, bound(Status(timer.id, turns or None, homebrew=timer), call, origin)
        )
    unfold(table, attrs.evolve(origin, targets=(newcomer.id,)), call.then)


@plan_consequence.register
def _cleanse(cleanse: Cleanse, table: Table, origin: Origin, who: str) -> Deed | None:
    def fits(status: Status) -> bool:
        tags = getattr(table.rules._held("condition", status.id), "tags", ())
        return not status.private and (not cleanse.tags or any(tag in tags for tag in cleanse.tags))

    def deed() -> None:
        for status in ending:
            lift_condition(table, who, None, status.id)

    return deed if (ending := list(filter(fits, table[who].conditions))) else None


@plan_consequence.register
def _clock(move: MoveClock, table: Table, origin: Origin, who: str) -> Deed | None:
    declared = table.rules._meant(Clock, move.clock, origin.flavor)
    if declared is None:
        return None
    clock = clocks_of(table)[declared.id]
    change, per_green = (amount_of(table, origin, who, each) for each in (move.change, move.per_green))
    if (later := moved(clock, change + per_green * origin.greens)) != clock:
        return partial(set_clock, table, later, origin.who)
    unknown = clock.secret and asker() is not GM
    return _nothing if unknown or moved(clock, per_green) != clock else None


def _nothing() -> None:
    """A deed that does nothing, for a step whose effect is not known yet: by Greens, or on a secret clock."""


@plan_consequence.register
def _extra_action(step: ExtraAction, table: Table, origin: Origin, who: str) -> Deed | None:
    if step.now:
        return plan_consequence(_any_action(table, who), table, origin, who)
    encounter = table.encounter
    if encounter and encounter.turn == who and encounter.extra == "none":
        return partial(set_extra, table, "owed")
    return None


def _any_action(table: Table, who: str) -> Consequence:
    """The choice of an attack or of one of their abilities."""
    options = {"attack": May(Pick("foes", MakeAttack()), name="Attack")}
    for offer in table.kit(who).abilities:
        id, name = bare(offer.ref.id), offer.ref.name
        aimless = offer.effect.target == "nobody"
        use = UseAbility(tags=id, aim="self") if aimless else Pick("everyone", UseAbility(tags=id))
        options.setdefault(slug(name), May(use, name=name))
    return OneOf(options.values(), optional=True, repeat=True)


@plan_consequence.register
def _flee(_: Flee, table: Table, origin: Origin, who: str) -> Deed | None:
    fighting = table.encounter and who in table.encounter.fighters and table[who].standing
    return partial(flee, table, who, forced=who != origin.who) if fighting else None


@plan_consequence.register
def _call_check(call: kinds.CallCheck, table: Table, origin: Origin, who: str) -> Deed | None:
    own = who == origin.who
    attribute = attribute_in(call.attribute, hindsight(table, origin, who))
    tags = origin.causing(who, (attribute, *call.situation)).tags
    occasion = Occasion(who, tags, origin.targets if own else (origin.who,), attribute, cause=origin.cause)
    seen = origin if own else attrs.evolve(origin, targets=(who,))
    purpose = Branching(seen, call.success, call.failure, shown=own and any(onlookers(table, origin)))
    advantage, to_beat = (amount_of(table, origin, who, each) for each in (call.advantage, call.to_beat))
    return partial(
        begin_check, table, occasion, purpose, advantage, to_beat + origin.greens * call.beat_greens
    )
