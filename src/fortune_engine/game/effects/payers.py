"""Whose fortune pays for a redraw or a soak (F3, F4)."""

from itertools import islice

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events.of_fortune import Cause
from fortune_engine.game.effects.spending import Reason, bill
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Answer, Redraw, Soak
from fortune_engine.game.stack.questions import Offer
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.price import ONE_BAD, ONE_GOOD

_POOLS_LISTED = 10


def _fullest(table: Table) -> str | None:
    """The PC with the most bad fortune, if any has some."""
    payer, most = None, 0
    for character in table.values():
        if not character.npc and character.fortune.bad > most:
            payer, most = character.id, character.fortune.bad
    return payer


def can_pay_fortune(table: Table, who: str) -> bool:
    character = table[who]
    return bool(_fullest(table) if character.npc else character.fortune.good)


def has_the_means(table: Table, who: str) -> bool:
    """Whether someone could have any option at all. Most have none, and to refuse each one takes long."""
    return bool(table.kit(who).reactions or table[who].luck) or can_pay_fortune(table, who)


def other_payers(table: Table, who: str, answer: Answer) -> list[Answer]:
    """For an NPC, the same answer from the other pools. One that is not listed can still be named."""
    if not isinstance(answer, Redraw | Soak) or not table[who].npc:
        return []
    fullest = _fullest(table)
    others = (c.id for c in table.values() if not c.npc and c.fortune.bad and c.id != fullest)
    return [type(answer)(payer=payer) for payer in islice(others, _POOLS_LISTED - 1)]


def fortune_offer(table: Table, who: str, seat: Seat, answer: Redraw | Soak, deed: Deed) -> Offer:
    """A PC pays from their own good fortune, and the GM for an NPC from any PC's bad."""
    label = type(answer).__name__
    cause: Cause = "redraw" if isinstance(answer, Redraw) else "soak"
    payer = answer.payer and table.find(answer.payer)
    if not table[who].npc:
        if payer not in (None, who):
            raise IllegalMoveError(
                say("Only {who}'s own good fortune can pay for that.", who=table.ref(who)),
                code="not-on-offer",
            )
        return bill(table, who, ONE_GOOD).buys(label, Reason(cause, cause), deed)
    if seat is not GM:
        raise IllegalMoveError("Bad fortune is the GM's to spend.", code="not-on-offer")
    payer = payer or _fullest(table)
    if payer is None:
        raise IllegalMoveError("No PC has any bad fortune for the GM to spend.", code="cannot-afford")
    reason = Reason(cause, f"the GM's {cause} for {table.ref(who)}", table.ref(who))
    return bill(table, payer, ONE_BAD).buys(f"{label}, at {table.ref(payer)}'s cost", reason, deed)
