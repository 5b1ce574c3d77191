"""Abilities and reactions that must recharge before they are used again."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.flavor.abilities import RESPITES, Respite
from fortune_engine.game.model.character import Character, Spent
from fortune_engine.game.model.kit import Granted, Offered
from fortune_engine.game.stack.table import Table


def check_charged(table: Table, who: str, offer: Granted[Offered]) -> None:
    if any(each.id == offer.ref.id for each in table[who].spent):
        message = say("{ability} is spent, and has yet to recharge.", ability=offer.ref)
        raise IllegalMoveError(message, code="cannot-afford")


def spend_charge(table: Table, who: str, offer: Granted[Offered]) -> None:
    if offer.effect.recharge is not None:
        spent = sorted(
            [*table[who].spent, Spent(offer.ref.id, offer.effect.recharge)], key=lambda each: each.id
        )
        table.put(attrs.evolve(table[who], spent=tuple(spent)))


def count_charge(table: Table, who: str) -> None:
    """A turn begins. What has sat out its turns is back."""
    left = (Spent(s.id, s.until - 1) if isinstance(s.until, int) else s for s in table[who].spent if s.until)
    table.put(attrs.evolve(table[who], spent=tuple(left)))


def waits_for(character: Character, respite: Respite) -> list[Spent]:
    """What such a respite brings back. A longer one brings back all that a shorter one does."""
    longer = RESPITES[RESPITES.index(respite) + 1 :]
    return [each for each in character.spent if each.until not in longer]


def recharge(table: Table, ids: Iterable[str], respite: Respite) -> None:
    for who in list(ids):
        if back := waits_for(table[who], respite):
            table.put(
                attrs.evolve(table[who], spent=tuple(each for each in table[who].spent if each not in back))
            )
