"""Finding what a character can use, by name: items, abilities and reactions."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from fortune_engine.errors import IllegalMoveError, UnknownNameError
from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.game.effects.sight import Sight, consult
from fortune_engine.game.model.kit import Granted, Held, Offered
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare, called, suggestion
from fortune_engine.mechanics.validation import brief

T = TypeVar("T")
Tried = TypeVar("Tried")


def check_fits(table: Table, who: str, offer: Granted[Offered], occasion: Occasion) -> None:
    """Refuse an ability or a reaction whose requirements do not hold."""
    sight = Sight(table, who, offer.source, occasion)
    if not consult(offer.source, offer.effect, lambda: offer.effect._fits(sight)):
        terms = consult(offer.source, offer.effect, offer.effect._clauses)
        raise IllegalMoveError(f"{offer.ref} works only {', '.join(terms)}.", code="requirement-unmet")


def ability_called(table: Table, who: str, name: str) -> list[Granted[Ability]]:
    """Every source that gives a character the ability with this name."""
    return _named(table, who, table.kit(who).abilities, "ability", name)


def reaction_called(table: Table, who: str, name: str) -> list[Granted[Reaction]]:
    return _named(table, who, table.kit(who).reactions, "reaction", name)


def _named(
    table: Table, who: str, offers: list[Granted[Offered]], noun: str, name: str
) -> list[Granted[Offered]]:
    found = called(name, offers, lambda offer: offer.ref)
    if not found:
        hint = suggestion(name, (bare(offer.ref.id) for offer in offers))
        raise UnknownNameError(f"{table.ref(who)} has no {noun} called {brief(name)}. {hint}")
    return found


def carried(table: Table, who: str, name: str) -> list[Held]:
    """Each copy that a character carries of the gear with this name. Everyone carries their bare hands."""
    kit = table.kit(who)
    items = [*kit.items, *(weapon for weapon in kit.weapons if weapon.slot is None)]
    found = called(name, items, lambda item: item.ref)
    if not found:
        hint = suggestion(name, (bare(item.ref.id) for item in items))
        raise IllegalMoveError(
            f"{table.ref(who)} carries nothing called {brief(name)}. {hint}", code="not-carried"
        )
    return found


def first_legal(candidates: Sequence[Tried], attempt: Callable[[Tried], T]) -> T:
    """The first candidate that the rules allow. If they allow none, say why not the first."""
    refusals = []
    for candidate in candidates:
        try:
            return attempt(candidate)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    raise refusals[0]
