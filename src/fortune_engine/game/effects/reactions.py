"""Offering the reactions that a flavor gives, to a hand of cards, to a hit, or to someone else's action."""

from collections.abc import Callable
from functools import partial

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import AbilityUsed, Line
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.flavor.reaction_steps import ReactionStep
from fortune_engine.game.effects.consequence_targets import could_change, naming_targets
from fortune_engine.game.effects.effect_context import silent
from fortune_engine.game.effects.finding_by_name import check_fits, first_legal, reaction_called
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.recharging import charges_of
from fortune_engine.game.effects.secrets import come_to_nothing, passes, reveal
from fortune_engine.game.effects.spending import bill_for, paying_for, price_of
from fortune_engine.game.effects.stat_changes import check_allowed
from fortune_engine.game.effects.trigger_firing import Fired, Origin, origin_of, unfold
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Answer, React
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Offer
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


@saved_as("reacting")
@inner_value
class Reacting(Frame):
    """Lies under what a reaction does. Nobody reacts to that, nor is it offered again within (X3)."""

    who: str | None = None
    reaction: str | None = None

    def run(self, table: Table) -> None:
        pass


def line_of(table: Table, origin: Origin, amount: int) -> Line:
    """A step's term in a sum. A reaction's origin is what holds it, but the line bears its own name."""
    _, mark = topmost(table, Reacting, Fired)
    if isinstance(mark, Reacting) and mark.who == origin.who:
        for offer in table.kit(origin.who).reactions:
            if (offer.ref.id, offer.source.ref) == (mark.reaction, origin.source):
                return Line(offer.ref, amount, origin.who)
    return Line(origin.source, amount, origin.who)


def players_turn(table: Table, who: str, gms_turn: bool) -> bool:
    """For an NPC whom a player controls, the player is asked about its reactions, and then the GM (F4)."""
    character = table[who]
    return (
        character.npc and character.controller is not GM and not gms_turn and bool(table.kit(who).reactions)
    )


def reactions(table: Table, who: str, cue: str) -> list[Answer]:
    """Those that answer their own "draw", or a "hit" on them."""
    ids = [offer.ref.id for offer in table.kit(who).reactions if offer.effect._own_cue == cue]
    return [React(id) for id in dict.fromkeys(ids)] if ids else []


def reaction_offer(
    table: Table,
    who: str,
    answer: React,
    occasion: Occasion,
    used: tuple[str, ...],
    allows: Callable[[Granted[Reaction]], bool],
    resume: Callable[[Granted[Reaction], tuple[str, ...]], None],
) -> Offer:
    """Offer a reaction. `resume` puts what it answers back on the stack, where its steps will change it."""

    def attempt(offer: Granted[Reaction]) -> Offer:
        ref, source, reaction = offer.ref, offer.source, offer.effect
        mark = Reacting(who, ref.id)
        if ref.id in used or mark in table.stack:
            raise IllegalMoveError(
                say("{ability} has been used already, and works once.", ability=ref), code="not-on-offer"
            )
        if not can_act(table, who) or silent(who, source, occasion):
            raise _misfit(offer)
        if "forbid" in table.index.channels:
            check_allowed(table, Occasion(who, offer.cause, occasion.others(who)), "reaction")
        works = _works(table, who, offer, occasion, allows)
        charges = charges_of(table, who, offer, occasion.others(who)[:1])
        for charge in charges:
            charge.check(table)

        def deed() -> None:
            if reaction.to and (reaction.to, who) != ("draw", occasion.who):
                reveal(table, who)
            table.tell(AbilityUsed, table.ref(who), ref)
            due.pay(paying_for(ref))
            for charge in charges:
                charge.spend(table)
            resume(offer, tuple(sorted((*used, ref.id))))
            if works:
                table.stack.append(mark)
                unfold(table, origin_of(who, source, occasion, reaction._steps), reaction._steps)
            else:
                come_to_nothing(table, who)

        price = partial(price_of, table, who, offer, occasion)
        due = bill_for(table, who, offer.price, price, source.slot, source.content.flavor)
        works = works and not due.short
        does = naming_targets(table, reaction._label, reaction._steps, occasion.others(who))
        label = f"{table.kit(who).reaction_names[ref.id]}: {does}"
        return Offer(label, due.shown, deed, blocked=not works)

    return first_legal(reaction_called(table.index, who, answer.reaction), attempt)


def _misfit(offer: Granted[Reaction]) -> IllegalMoveError:
    return IllegalMoveError(say("{ability} does not apply now.", ability=offer.ref), code="not-on-offer")


def seat_of(table: Table, who: str, reaction: Reaction) -> Seat:
    """The seat by whose knowledge a reaction is offered."""
    return GM if reaction.automatic else table[who].controller


def _works(
    table: Table,
    who: str,
    offer: Granted[Reaction],
    occasion: Occasion,
    allows: Callable[[Granted[Reaction]], bool],
) -> bool:
    """Refuse a reaction that plainly cannot work. One that only a secret stops is still offered (S2)."""
    reaction, steps = offer.effect, offer.effect._steps

    def check() -> bool:
        if not allows(offer):
            raise _misfit(offer)
        sure = check_fits(table, who, offer, occasion)
        origin = origin_of(who, offer.source, occasion, steps)
        if reaction.to and not could_change(table, origin, steps):
            raise IllegalMoveError(
                say("{ability} could change nothing now.", ability=offer.ref), code="no-effect"
            )
        promised = () if reaction.to else (s for s in steps if isinstance(s, ReactionStep) and not s.when)
        if not all(could_change(table, origin, (step,)) for step in promised):
            raise _misfit(offer)
        return sure and not reaction.to

    seat = seat_of(table, who, reaction)
    return as_seen_by(seat, check) or seat is GM or passes(check)
