"""Finding what a character can use, by name: items, abilities and reactions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from fortune_engine.errors import IllegalMoveError, UnknownNameError, say
from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.game.effects.effect_context import Sight, Unknowable, consult, may_hold
from fortune_engine.game.model.index import Index
from fortune_engine.game.model.kit import Granted, Held, Kit, Offered
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare, copies_called, suggestion
from fortune_engine.mechanics.validation import clipped

T = TypeVar("T")
Tried = TypeVar("Tried")


def check_fits(table: Table, who: str, offer: Granted[Offered], occasion: Occasion) -> bool:
    """Refuse an ability or a reaction whose requirements do not hold. `False` if that is secret."""
    source, effect, sure = offer.source, offer.effect, True
    sight = Sight(table, who, source, occasion)
    try:
        fits = consult(source, effect, lambda: effect._fits(sight))
    except Unknowable:
        fits, sure = (
            consult(source, effect, lambda: all(may_hold(each, sight) for each in effect.when)),
            False,
        )
    if not fits:
        terms = consult(source, effect, lambda: offer.terms)
        raise IllegalMoveError(
            say("{ability} works only {terms}.", ability=offer.ref, terms=terms), code="requirement-unmet"
        )
    return sure


def ability_called(index: Index, who: str, name: str) -> list[Granted[Ability]]:
    """Every source that gives a character the ability with this name."""
    kit = index.kits[who]
    return kit.abilities_by_id.get(name) or _named(index, who, kit.abilities, "ability", name)


def reaction_called(index: Index, who: str, name: str) -> list[Granted[Reaction]]:
    offers = index.kits[who].reactions
    return [offer for offer in offers if offer.ref.id == name] or _named(index, who, offers, "reaction", name)


def _named(
    index: Index, who: str, offers: list[Granted[Offered]], noun: str, name: str
) -> list[Granted[Offered]]:
    found = copies_called(name, offers, lambda offer: offer.ref)
    if not found:
        hint = _why_off(index.kits[who], noun, name) or suggestion(
            name, (bare(offer.ref.id) for offer in offers)
        )
        raise UnknownNameError(
            say(
                "{who} has no {noun} called {name!r}. {hint}",
                who=index.refs[who],
                noun=noun,
                name=clipped(name),
                hint=hint,
            )
        )
    return found


def _why_off(kit: Kit, noun: str, name: str) -> str | None:
    kind = Ability if noun == "ability" else Reaction
    for content in kit.switched_off:
        offers = [offer_ref(content, each) for each in content.effects if isinstance(each, kind)]
        if copies_called(name, offers, lambda ref: ref):
            return say("It comes with {source}, which is switched off for now.", source=content._ref)
    return None


def carried(index: Index, who: str, name: str) -> list[Held]:
    """Each copy that a character carries of the gear with this name. Everyone carries their bare hands."""
    copies = index.kits[who].gear_by_id
    if name in copies:
        return copies[name]
    items = [item for each in copies.values() for item in each]
    found = copies_called(name, items, lambda item: item.ref)
    if not found:
        hint = suggestion(name, map(bare, copies))
        raise IllegalMoveError(
            say(
                "{who} carries nothing called {name!r}. {hint}",
                who=index.refs[who],
                name=clipped(name),
                hint=hint,
            ),
            code="not-carried",
        )
    return found


def first_legal(candidates: Sequence[Tried], attempt: Callable[[Tried], T]) -> T:
    """The first candidate that the rules allow. If they allow none, say why not the first."""
    try:
        return attempt(candidates[0])
    except IllegalMoveError:
        for candidate in candidates[1:]:
            with suppress(IllegalMoveError):
                return attempt(candidate)
        raise
