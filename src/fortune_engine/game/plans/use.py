"""Using a power, or another ability that a flavor gives (E3)."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import AbilityUsed
from fortune_engine.flavor.abilities import Ability
from fortune_engine.flavor.action_consequences import Flee, UseAbility
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Power
from fortune_engine.flavor.formulas import Which
from fortune_engine.flavor.references import parts
from fortune_engine.game.effects.consequence_targets import could_change, plan_consequence
from fortune_engine.game.effects.effect_context import Sight, attribute_in, number_for
from fortune_engine.game.effects.finding_by_name import ability_called, check_fits, first_legal
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.recharging import charges_of
from fortune_engine.game.effects.secrets import come_to_nothing, in_truth, reveal
from fortune_engine.game.effects.situations import tags_for
from fortune_engine.game.effects.spending import bill_for, paying_for, price_of
from fortune_engine.game.effects.stat_changes import check_allowed
from fortune_engine.game.effects.trigger_firing import Origin, fire
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Use
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import (
    actor,
    bad_target,
    check_reach,
    distinct_targets,
    no_effect,
)
from fortune_engine.game.plans.attack import attack_tags
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.actions import begin_action
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.check_modifiers import note_paid
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.turns import MoveOver, begin_move
from fortune_engine.game.rules.weapons import force
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.names import bare
from fortune_engine.mechanics.price import Price


@attrs.frozen
class Usable:
    """A character's ability: its `id` for `Use`, its `name`, its `price`, and the `effect` itself."""

    id: str
    name: str
    price: Price
    effect: Ability


def usables(table: Table, who: str) -> tuple[Usable, ...]:
    offers = {offer.ref: offer for offer in table.kit(who).abilities}
    return tuple(
        Usable(ref.id, ref.name, _price(table, who, offer), offer.effect) for ref, offer in offers.items()
    )


@plans(Use, may_take_turn=True)
def plan_use(table: Table, move: Use) -> Deed:
    who = actor(table, move.who, on_turn=True)
    offers = ability_called(table.index, who, move.ability)
    if len(offers) > 1 and all(offer.effect.rating is not None for offer in offers):
        # Several items give the same attack, so the one that does most is used (K9).
        def strength(offer: Granted[Ability]) -> Fraction:
            occasion = _occasion(table, who, offer, move, ())
            return force(table, occasion, _rating(table, offer, occasion))

        offers = sorted(offers, key=strength, reverse=True)
    return first_legal(offers, lambda offer: _plan(table, who, offer, move))


def _taxed(table: Table, who: str, offer: Granted[Ability]) -> bool:
    """Under `traits_cost_fortune`, a PC's active power costs a good fortune too (E2)."""
    active = isinstance(offer.source.content, Power) and offer.effect.attribute is not None
    return active and table.house.traits_cost_fortune and not table[who].npc


def _price(table: Table, who: str, offer: Granted[Ability], occasion: Occasion | None = None) -> Price:
    price = price_of(table, who, offer, occasion)
    return attrs.evolve(price, good=price.good + 1) if _taxed(table, who, offer) else price


def _rating(table: Table, offer: Granted[Ability], occasion: Occasion) -> int:
    return max(0, number_for(table, occasion.who, offer.source, occasion, offer.effect.rating or 0))


def most_targets(table: Table, who: str, offer: Granted[Ability]) -> int | None:
    most = offer.effect.max_targets
    return None if most is None else max(1, number_for(table, who, offer.source, Occasion(who), most))


def _targets(table: Table, who: str, offer: Granted[Ability], move: Use) -> tuple[str, ...]:
    ref, ability = offer.ref, offer.effect
    if ability.target == "nobody":
        if any(table.find(name) != who for name in move.targets):
            raise bad_target(say("{ability} takes no target.", ability=ref))
        return ()
    targets = distinct_targets(table, move.targets)
    if (most := most_targets(table, who, offer)) and len(targets) > most:
        raise bad_target(say("{ability} takes at most {limit} targets.", ability=ref, limit=most))
    for target in targets:
        friendly = table[target].side == table[who].side
        if (ability.target == "foe" and friendly) or (
            ability.target == "ally" and (target == who or not friendly)
        ):
            raise bad_target(
                say(
                    "{ability} must be aimed at {who}'s {kind}, not {target}.",
                    ability=ref,
                    who=table.ref(who),
                    kind=ability.target,
                    target=table.ref(target),
                )
            )
    return targets


def _occasion(
    table: Table, who: str, offer: Granted[Ability], move: Use, targets: tuple[str, ...]
) -> Occasion:
    source, ability, attack = offer.source, offer.effect, offer.effect.rating is not None
    power = isinstance(source.content, Power)
    attribute = ability.attribute
    if isinstance(attribute, Which):
        attribute = attribute_in(attribute, Sight(table, who, source, Occasion(who, (), targets)))
    marks = {"ability": True, "power": power, "ranged": ability.ranged, "area": ability.area}
    melee = attack and not (ability.ranged or ability.area)
    tags = (
        *(attack_tags(who, targets, move.far) if attack else ()),
        *(mark for mark, holds in marks.items() if holds),
        *filter(None, [attribute]),
        bare(offer.ref.id),
        *ability.tags,
        *(["melee"] if melee else []),
        *(tag for tag in (source.item.tags if source.item else ()) if tag != "melee"),
        *tags_for(table, who, move.situation),
    )
    return Occasion(who, tuple(dict.fromkeys(tags)), targets, attribute, source.slot, attack)


def _check_works(table: Table, offer: Granted[Ability], occasion: Occasion) -> None:
    for each in occasion.singly():
        check_fits(table, occasion.who, offer, each)
    check_allowed(table, occasion)


def _origin(offer: Granted[Ability], occasion: Occasion, situation: tuple[str, ...]) -> Origin:
    holding = None if offer.ref.id == offer.source.ref.id else offer.source.ref.id
    ability, source = offer.effect, offer.source
    origin = Origin(
        offer.ref, occasion.who, occasion.targets, source.slot, 0, None, holding, offer.cause + situation
    )
    return origin.recalling(occasion, ability.then + ability.otherwise)


@plan_consequence.register
def _use_at_once(step: UseAbility, table: Table, origin: Origin, who: str) -> Deed | None:
    """An ability that uses another is not itself used in this way, or they might never end."""
    in_play = origin.recalled.tags if origin.recalled else ()
    for offer in table.kit(origin.who).abilities if can_act(table, origin.who) else ():
        meant = set(step.tags).intersection(offer.cause) if step.tags else bare(offer.ref.id) in in_play
        if meant and not any(parts(offer.effect, UseAbility)):
            move = Use(origin.who, offer.ref.id, () if offer.effect.target == "nobody" else (who,))
            with suppress(IllegalMoveError):
                return _plan(table, origin.who, offer, move, step)
    return None


def _plan(table: Table, who: str, offer: Granted[Ability], move: Use, step: UseAbility | None = None) -> Deed:
    """`step` is the consequence that uses it, if it is no move of its own."""
    free = step is not None and step.free
    ref, source, ability = offer.ref, offer.source, offer.effect
    targets = _targets(table, who, offer, move)
    check_reach(ref, ability.ranged, ability.area, move.far, targets)
    attacks = ability.rating is not None
    occasion = _occasion(table, who, offer, move, targets)
    named = tags_for(table, who, move.situation)
    _check_works(table, offer, occasion)
    charges = [] if free else charges_of(table, who, offer, targets)
    for charge in charges:
        charge.check(table)
    if (
        ability.then
        and not attacks
        and not could_change(table, _origin(offer, occasion, named), ability.then, drawn=False)
    ):
        raise no_effect(say("{ability} could change nothing now, so nothing is used up.", ability=ref))
    ends = (
        [each for each in parts(ability.then, Consequence) if not each._inner] if not table.encounter else []
    )
    if ends and not attacks and all(isinstance(each, Flee) for each in ends):
        raise no_effect(say("{ability} works only in an encounter, so nothing is used up.", ability=ref))
    price = partial(Price) if free else partial(_price, table, who, offer, occasion)
    due = bill_for(table, who, offer.price, price, source.slot, source.content.flavor)
    unsure = asker() is not GM

    def deed() -> None:
        real = in_truth(occasion, partial(_check_works, table, offer)) if unsure else occasion
        if step is None:
            begin_move(table, MoveOver(ability.takes_turn))
        if table[who].hidden and (set(targets) - {who} or any(each.aim != "self" for each in ability.then)):
            reveal(table, who)
        table.tell(AbilityUsed, table.ref(who), ref, tuple(map(table.ref, targets)))
        if step is None:
            fire(table, "ability-used", who, occasion)
        due.pay(paying_for(ref))
        for charge in charges:
            charge.spend(table)
        if _taxed(table, who, offer):
            note_paid(table, who, source.content.id)
        if real is None or due.short:
            come_to_nothing(table, who)
            return
        strike = Strike(ref, _rating(table, offer, real)) if attacks else None
        purpose = Branching(_origin(offer, real, named), ability.then, ability.otherwise, strike)
        begin_action(table, "ability", ref, real, purpose, move.advantage, move.situation)

    return deed
