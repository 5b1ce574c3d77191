"""Carrying out the steps that answer something. Each changes what it answers, where that waits."""

from collections.abc import Callable
from functools import partial

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.events import Altered, CameToNothing, HitRedirected
from fortune_engine.events.of_effects import How
from fortune_engine.flavor import reaction_steps as steps
from fortune_engine.flavor.channels import BEFORE_THE_DRAW
from fortune_engine.flavor.stats import changed
from fortune_engine.game.effects.about_to_happen import Impending, revise
from fortune_engine.game.effects.consequence_targets import amount_of, plan_consequence
from fortune_engine.game.effects.reactions import line_of
from fortune_engine.game.effects.secrets import passes
from fortune_engine.game.effects.stat_changes import check_allowed
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.rules.damage import IRREDUCIBLE, Blow, Dealing, Incoming, Landing
from fortune_engine.game.rules.hands import Drawing, DrawOpening, Hand
from fortune_engine.game.rules.interruptions import Interrupted, Opening, in_plain_sight
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.limits import MAX_NUMBER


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
def _draw_again(step: steps.DrawAgain, table: Table, origin: Origin, who: str) -> Deed | None:
    place, hand = topmost(table, Hand, Drawing)
    if not isinstance(hand, Hand) or (hand.bought and hand.about == origin.who):
        return None
    # Someone else cannot take away what was paid for.
    drawing = hand.again(rerolled=hand.rerolled).plus(hand.bought)
    if number := amount_of(table, origin, who, step.lowest or step.highest or 0):
        drawing = attrs.evolve(drawing, kept=hand.cards[number:] if step.lowest else hand.cards[:-number])
        try:
            drawing.deck_at(table)
        except BadValueError:
            return None  # What is left is no deck.
    return None if drawing.kept and hand.replaced else partial(_change_hand, table, place, lambda: drawing)


@plan_consequence.register
def _miss(_: steps.Miss, table: Table, origin: Origin, who: str) -> Deed | None:
    place, hand = topmost(table, Hand, Drawing)
    if not isinstance(hand, Hand | Drawing):
        return None
    terms = hand.terms
    if not terms.occasion.attack or who not in terms.occasion.targets or who in terms.missed:
        return None

    def deed() -> None:
        table.stack[place] = attrs.evolve(hand, terms=attrs.evolve(terms, missed=(*terms.missed, who)))
        table.tell(Altered, table.ref(who), "turned into a miss", table.ref(who))

    return deed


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


def _is_firm(waiting: Blow | Opening | Impending) -> bool:
    """Whether damage cannot be reduced. Its dealer may still lower it, and a fall may still be prevented."""
    open_to_change = isinstance(waiting, Dealing) or (isinstance(waiting, Landing) and waiting.felling)
    return IRREDUCIBLE in waiting.occasion.tags and not open_to_change


def _alter(table: Table, place: int, old: Impending, new: Impending, how: How) -> Deed | None:
    def deed() -> None:
        revise(table, place, new)
        table.tell(Altered, table.ref(old.recipient), how, table.ref(new.recipient))

    return None if old.stopped or new == old else deed


@plan_consequence.register
def _adjust(step: steps.ReduceDamage | steps.Adjust, table: Table, origin: Origin, who: str) -> Deed | None:
    place, hit = topmost(table, Blow, Opening, Impending)
    if not isinstance(hit, Blow | Opening | Impending):
        return None
    now = before = hit.amount if isinstance(hit, Impending) else hit.occasion.damage
    if isinstance(step, steps.ReduceDamage):
        now -= amount_of(table, origin, who, step.amount)
    else:
        for way, amount in step._amounts.items():
            now = changed(now, way, amount_of(table, origin, who, amount))
    change = max(0, min(now, max(before, MAX_NUMBER))) - before
    if not change or (change < 0 and _is_firm(hit)):
        return None
    line = line_of(table, origin, change)
    if isinstance(hit, Impending):
        return _alter(table, place, hit, hit.changed_by(line), "raised" if change > 0 else "lessened")

    def deed() -> None:
        if isinstance(hit, Blow):
            table.stack[place] = (
                hit.lessened(table, -change)
                if change < 0
                else attrs.evolve(hit, occasion=hit.occasion.dealing(before + change))
            )
        elif isinstance(hit, Opening) and isinstance(held := hit.held, Incoming):
            rest = hit.occasion.dealing(before + change)
            table.stack[place] = attrs.evolve(
                hit, occasion=rest, held=attrs.evolve(held, lines=(*held.lines, line))
            )

    return deed


@plan_consequence.register
def _settle(
    step: steps.TakeHit | steps.Redirect | steps.CancelAction | steps.Prevent,
    table: Table,
    origin: Origin,
    who: str,
) -> Deed | None:
    """Either way, nobody else is asked."""
    place, opening = topmost(table, Opening, Impending)
    if isinstance(opening, Impending):
        if isinstance(step, steps.Turning):
            turned = opening if who == opening.recipient else opening.turned_to(who)
            return _alter(table, place, opening, turned, "redirected")
        return (
            None
            if _is_firm(opening)
            else _alter(table, place, opening, opening.prevented(table), "prevented")
        )
    if not isinstance(opening, Opening) or (held := opening.held) is None:
        return None
    occasion = opening.occasion

    def deed(rest: Interrupted | None, event: Callable[[], None]) -> None:
        table.stack[place] = attrs.evolve(opening, reactors=(), held=rest)
        event()

    if isinstance(step, steps.Stopping) and opening.cue == "hit":
        spared = table.ref(occasion.targets[0])
        return partial(deed, None, partial(table.tell, Altered, spared, "prevented", spared))
    if isinstance(step, steps.Stopping):
        return partial(deed, None, partial(table.tell, CameToNothing, table.ref(occasion.who), True))
    if who in occasion.targets:
        return None
    if isinstance(step, steps.Redirect) and opening.cue in BEFORE_THE_DRAW and len(occasion.targets) == 1:
        turned_away = held.turned_to(who)
        if (who == occasion.who and occasion.attack) or not passes(
            partial(check_allowed, table, turned_away.occasion)
        ):
            return None
        was = table.ref(occasion.targets[0])
        return partial(deed, turned_away, partial(table.tell, Altered, was, "redirected", table.ref(who)))
    if opening.cue != "hit":
        return None
    told = partial(table.tell, HitRedirected, table.ref(who), table.ref(occasion.targets[0]))
    return partial(deed, held.turned_to(who), told)
