"""Healing methods (H1, H2)."""

from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import Treated
from fortune_engine.flavor.content import Gear, HealingMethod
from fortune_engine.flavor.formulas import Number
from fortune_engine.flavor.harmfulness import can_harm
from fortune_engine.game.effects.consequence_targets import could_change
from fortune_engine.game.effects.effect_context import Sight, consult, may_hold, number_for
from fortune_engine.game.effects.finding_by_name import first_legal
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.secrets import come_to_nothing, in_truth, reveal
from fortune_engine.game.effects.situations import tags_for
from fortune_engine.game.effects.spending import bill_for, paying_for, price_in
from fortune_engine.game.effects.stat_changes import adjustments, check_allowed, lines_from, score, total_of
from fortune_engine.game.effects.trigger_firing import origin_of, unfold
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.gm_moves import Rest
from fortune_engine.game.model.kit import Held, Source
from fortune_engine.game.model.moves import Heal
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import actor, bad_target, no_effect, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.health import lost_health, restore_health
from fortune_engine.game.rules.time_passing import pass_rest, rest_matters_to
from fortune_engine.game.rules.turns import TURN_TAKEN, begin_move, check_no_encounter
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import bare, spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


@plans(Heal, may_take_turn=True)
def plan_heal(table: Table, move: Heal) -> Deed:
    method = table.rules.find("healing", move.method)
    if method.granted:
        check_no_encounter(table, method.name)
    who = present(table, move.who) if method.granted else actor(table, move.who, on_turn=True)
    target = present(table, move.target)
    if table[target].standing and table[target].side != table[who].side and can_harm(table.rules, method):
        raise bad_target(
            say(
                "{method} can do harm, so {target} will not take it from a foe.",
                method=method._ref,
                target=table.ref(target),
            )
        )
    treat = _plan_treatment(table, method, who, target, move.situation, move.advantage)

    def deed() -> None:
        begin_move(table, TURN_TAKEN)
        treat()

    return deed


@plans(Rest)
def plan_rest(table: Table, move: Rest) -> Deed:
    method = table.rules.find("healing", move.method)
    check_no_encounter(table, method.name)
    if not method.granted:
        raise IllegalMoveError(
            say("{method} is not the GM's to grant. Someone must heal with it.", method=method._ref),
            code="not-on-offer",
        )
    pcs = [c.id for c in table.values() if not c.npc and not absence(table, c.id)]
    resting = pcs if move.who is None else list(dict.fromkeys(present(table, name) for name in move.who))
    if not resting:
        raise no_effect("There is no PC to rest." if move.who is None else "The list of who rests is empty.")
    # While the whole party rests, time passes for everyone else too (K8).
    others = [] if move.who else rest_matters_to(table, (c.id for c in table.values() if c.npc))
    if not others:
        first_legal(resting, lambda who: _plan_treatment(table, method, who, who))

    def deed() -> None:
        pass_rest(table, others)
        table.stack.extend(Resting(who, method.id) for who in reversed(resting))

    return deed


@saved_as("resting")
@inner_value
class Resting(Frame):
    """One of those who were granted a rest. Whoever it can do nothing for is passed over, but time passes."""

    who: str
    method: str

    def run(self, table: Table) -> None:
        method = table.rules._held("healing", self.method)
        if isinstance(method, HealingMethod):
            try:
                treat = _plan_treatment(table, method, self.who, self.who)
            except IllegalMoveError:
                pass_rest(table, [self.who])
            else:
                treat()


def _check_works(table: Table, method: HealingMethod, occasion: Occasion) -> None:
    source = Source(method)
    sight = Sight(table, occasion.who, source, occasion)
    unmet = consult(
        source, method, lambda: [each.describe() for each in method.when if not may_hold(each, sight)]
    )
    if unmet:
        raise IllegalMoveError(
            say("{method} works only if {terms}.", method=method._ref, terms=listed(unmet)),
            code="requirement-unmet",
        )
    if not method.granted:
        check_allowed(table, occasion)


def _plan_treatment(
    table: Table,
    method: HealingMethod,
    who: str,
    target: str,
    situation: tuple[str, ...] = (),
    advantage: int = 0,
) -> Deed:
    circumstances = tags_for(table, who, situation)

    def attempt(item: Held | None) -> Deed:
        source, slot = Source(method), item.slot if item else None
        tags = ("healing", bare(method.id), *method.tags, *(item.tags if item else ()), *circumstances)
        occasion = Occasion(
            who, (*tags, *filter(None, [method.attribute])), (target,), method.attribute, slot
        )
        _check_works(table, method, occasion)
        mends = method._restores and lost_health(table, target)
        frees = method.granted and rest_matters_to(table, [target])
        if not (mends or frees) and not could_change(
            table, origin_of(who, source, occasion, method.then), method.then, drawn=False
        ):
            raise no_effect(
                say(
                    "{method} could do nothing for {target}, so nothing is used up.",
                    method=method._ref,
                    target=table.ref(target),
                )
            )
        cost = attrs.evolve(method.cost, uses=method.cost.uses or 1) if item else method.cost
        price = partial(price_in, cost, Sight(table, who, source, occasion))
        due = bill_for(table, who, cost, price, slot, method.flavor)
        unsure = asker() is not GM

        def deed() -> None:
            works = not unsure or in_truth(occasion, partial(_check_works, table, method))
            if target != who:
                reveal(table, who)
            table.tell(Treated, table.ref(who), table.ref(target), source.ref)
            due.pay(paying_for(source.ref))
            if frees:
                pass_rest(table, [target])
            if not works or due.short:
                come_to_nothing(table, who)
            elif method.attribute:
                begin_check(table, occasion, Mending(method.id), advantage, situation=situation)
            else:
                Mending(method.id).follow(table, attrs.evolve(occasion, succeeded=True))

        return deed

    if method.gear is None:
        return attempt(None)
    gear = table.rules._meant(Gear, method.gear, method.flavor)
    items = [item for item in table.kit(who).items if item.gear is gear and not item.disabled]
    if not items:
        message = say(
            "{method} needs gear that {who} does not carry: {gear}.",
            method=method._ref,
            who=table.ref(who),
            gear=spoken(method.gear),
        )
        raise IllegalMoveError(message, code="not-carried")
    return first_legal(items, attempt)


@saved_as("mending")
@inner_value
class Mending(Purpose):
    """The check of a healing method."""

    method: str

    def follow(self, table: Table, occasion: Occasion) -> None:
        method = table.rules._held("healing", self.method)
        if not isinstance(method, HealingMethod):
            return
        who, (target,) = occasion.who, occasion.targets
        branch = method.then if occasion.succeeded else method.otherwise
        unfold(table, origin_of(who, Source(method), occasion, branch), branch)
        if occasion.succeeded and method._restores:
            flat = _flat_amount(table, method, occasion)
            found = [
                *adjustments(table, "healing", who, occasion),
                *adjustments(table, "recovery", target, occasion),
            ]
            amount = flat + method.per_green * occasion.greens
            amount += total_of(lines_from(table, who, amount, found))
            restore_health(table, target, amount, occasion)


def _flat_amount(table: Table, method: HealingMethod, occasion: Occasion) -> int:
    if isinstance(method.amount, int | Number):
        return number_for(table, occasion.who, Source(method), occasion, method.amount)
    return score(table, occasion.targets[0], method.amount)
