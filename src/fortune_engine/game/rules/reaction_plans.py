"""Carrying out the steps of a reaction. Each changes what the reaction answers, where that waits."""

from collections.abc import Callable
from functools import partial

import attrs

from fortune_engine.events import CameToNothing, HitRedirected, Line
from fortune_engine.flavor import reaction_steps as steps
from fortune_engine.game.effects.aims import amount_of, plan_consequence
from fortune_engine.game.effects.firing import Origin
from fortune_engine.game.rules.damage import Blow, Incoming
from fortune_engine.game.rules.hands import Drawing, DrawOpening, Hand
from fortune_engine.game.rules.interruptions import Interrupted, Opening, in_plain_sight
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import Deed, Table


def _change_hand(table: Table, place: int, change: Callable[[], Hand | Drawing]) -> None:
    """Whoever is yet to answer the hand sees it as it now stands. A new draw is answered afresh."""
    table.stack[place] = now = change()
    for opening in table.stack[place + 1 : place + 2]:
        if isinstance(opening, DrawOpening):
            table.stack[place + 1] = (
                attrs.evolve(opening, occasion=in_plain_sight(table, now.verdict(table)))
                if isinstance(now, Hand)
                else attrs.evolve(opening, reactors=())
            )


@plan_consequence.register
def _draw_again(_: steps.DrawAgain, table: Table, origin: Origin, who: str) -> Deed | None:
    place, hand = topmost(table, Hand, Drawing)
    if not isinstance(hand, Hand) or (hand.bought and hand.about == origin.who):
        return None
    # Someone else cannot take away what was paid for.
    return partial(_change_hand, table, place, lambda: hand.again(rerolled=hand.rerolled).plus(hand.bought))


@plan_consequence.register
def _add_greens(step: steps.AddGreens, table: Table, origin: Origin, who: str) -> Deed | None:
    (place, check), greens = topmost(table, Hand, Drawing), amount_of(table, origin, who, step.amount)
    if not isinstance(check, Hand | Drawing) or not greens:
        return None
    if isinstance(check, Drawing):
        return partial(_change_hand, table, place, partial(check.plus, greens))
    bought = greens > 0 and check.about == origin.who
    return partial(_change_hand, table, place, partial(check.with_greens, table, greens, bought=bought))


@plan_consequence.register
def _replace_card(step: steps.ReplaceCard, table: Table, origin: Origin, who: str) -> Deed | None:
    place, hand = topmost(table, Hand, Drawing)
    if not isinstance(hand, Hand) or hand.replaced or step.card == hand.cards[0]:
        return None
    if step.card < hand.cards[0] and table[hand.about].side == table[origin.who].side:
        return None
    return partial(_change_hand, table, place, partial(hand.with_card, table, step.card))


@plan_consequence.register
def _reduce_damage(step: steps.ReduceDamage, table: Table, origin: Origin, who: str) -> Deed | None:
    (place, hit), amount = topmost(table, Blow, Opening), amount_of(table, origin, who, step.amount)
    if not isinstance(hit, Blow | Opening) or not (amount := min(amount, hit.occasion.damage)):
        return None

    def deed() -> None:
        if isinstance(hit, Blow):
            table.stack[place] = hit.lessened(table, amount)
        elif isinstance(held := hit.held, Incoming):
            lines = (*held.lines, Line(origin.source, -amount, origin.who))
            rest = hit.occasion.dealing(hit.occasion.damage - amount)
            table.stack[place] = attrs.evolve(hit, occasion=rest, held=attrs.evolve(held, lines=lines))

    return deed


@plan_consequence.register
def _settle(step: steps.TakeHit | steps.CancelAction, table: Table, origin: Origin, who: str) -> Deed | None:
    """Either way, nobody else is asked."""
    place, opening = topmost(table, Opening)
    if not isinstance(opening, Opening) or (held := opening.held) is None:
        return None
    occasion = opening.occasion

    def deed(rest: Interrupted | None, event: Callable[[], None]) -> None:
        table.stack[place] = attrs.evolve(opening, reactors=(), held=rest)
        event()

    if isinstance(step, steps.CancelAction):
        return partial(deed, None, partial(table.tell, CameToNothing, table.ref(occasion.who), True))
    if opening.cue != "hit" or who in occasion.targets:
        return None
    told = partial(table.tell, HitRedirected, table.ref(who), table.ref(occasion.targets[0]))
    return partial(deed, held.turned_to(who), told)
