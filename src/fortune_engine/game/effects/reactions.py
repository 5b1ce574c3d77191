"""Offering the reactions that a flavor gives, to a hand of cards, to a hit, or to someone else's action."""

from collections.abc import Callable

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import AbilityUsed
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.game.effects.aims import could_change
from fortune_engine.game.effects.firing import origin_of, unfold
from fortune_engine.game.effects.granted import check_fits, first_legal, reaction_called
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.recharging import charge_of
from fortune_engine.game.effects.secrets import come_to_nothing, passes, reveal
from fortune_engine.game.effects.sight import silent
from fortune_engine.game.effects.spending import bill, paying_for
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Answer, React
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Offer
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.saved import saved_as

_INERT = Reaction()


@saved_as("reacting")
@attrs.frozen
class Reacting(Frame):
    """Lies under what a reaction does, which cannot itself be reacted to (X3)."""

    def run(self, table: Table) -> None:
        pass


def players_turn(table: Table, who: str, gms_turn: bool) -> bool:
    """For an NPC whom a player controls, the player is asked about its reactions, and then the GM (F4)."""
    character = table[who]
    return (
        character.npc and character.controller is not GM and not gms_turn and bool(table.kit(who).reactions)
    )


def reactions(table: Table, who: str) -> list[Answer]:
    return [React(id) for id in table.kit(who).reaction_names]


def reaction_offer(
    table: Table,
    who: str,
    answer: React,
    occasion: Occasion,
    used: tuple[str, ...],
    allows: Callable[[Reaction], bool],
    resume: Callable[[Reaction, tuple[str, ...]], None],
) -> Offer:
    """Offer a reaction. `resume` puts what it answers back on the stack, changed."""

    def attempt(offer: Granted[Reaction]) -> Offer:
        ref, source, reaction = offer.ref, offer.source, offer.effect
        if ref.id in used:
            raise IllegalMoveError(
                say("{ability} has been used already, and works once.", ability=ref), code="not-on-offer"
            )
        if not allows(reaction) or not can_act(table, who) or silent(who, source, occasion):
            raise IllegalMoveError(say("{ability} does not apply now.", ability=ref), code="not-on-offer")
        if charge := charge_of(table, who, offer):
            charge.check(table)
        works = _works(table, who, offer, occasion)

        def deed() -> None:
            if reaction.to:
                reveal(table, who)
            if charge:
                charge.spend(table)
            table.tell(AbilityUsed, table.ref(who), ref)
            resume(reaction if works else _INERT, tuple(sorted((*used, ref.id))))
            if not works:
                come_to_nothing(table, who)
            elif reaction.then:
                table.stack += [Reacting()] if "response" in table.rules._lookup.channels else []
                unfold(table, origin_of(who, source, occasion, reaction.then), reaction.then)

        due = bill(table, who, offer.price, source.slot, source.content.flavor)
        label = f"{table.kit(who).reaction_names[ref.id]}: {reaction._does()}"
        return due.buys(label, paying_for(ref), deed)._replace(vain=not works)

    return first_legal(reaction_called(table.index, who, answer.reaction), attempt)


def _works(table: Table, who: str, offer: Granted[Reaction], occasion: Occasion) -> bool:
    """Refuse a reaction that plainly cannot work. One that only a secret stops is still offered (S2)."""
    reaction = offer.effect

    def check() -> bool:
        sure = check_fits(table, who, offer, occasion)
        if reaction.to and not could_change(
            table, origin_of(who, offer.source, occasion, reaction.then), reaction.then
        ):
            raise IllegalMoveError(
                say("{ability} could change nothing now.", ability=offer.ref), code="no-effect"
            )
        return sure and not reaction.to

    seat = GM if reaction.automatic else table[who].controller
    return as_seen_by(seat, check) or seat is GM or passes(check)
