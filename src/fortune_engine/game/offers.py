"""Finding and pricing what a character can use: items, abilities and reactions."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

from fortune_engine.errors import AmbiguousNameError, IllegalMoveError, UnknownNameError
from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.game.character import is_called
from fortune_engine.game.events import AbilityUsed
from fortune_engine.game.frames import Offer
from fortune_engine.game.kit import Held, Source
from fortune_engine.game.moves import Answer, React
from fortune_engine.game.sight import Sight, consult, silent
from fortune_engine.game.spending import ONE_USE, bill
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.game.triggers import origin_of, unfold
from fortune_engine.mechanics.limits import brief
from fortune_engine.mechanics.names import Ref, bare, listed, match_key, suggestion
from fortune_engine.mechanics.price import FREE, Price

T = TypeVar("T")
Tried = TypeVar("Tried")


class Granted(NamedTuple):
    ref: Ref
    source: Source
    effect: Ability | Reaction

    @property
    def price(self) -> Price:
        """K6: unless it says otherwise, using a limited item spends one use."""
        if self.effect.cost is not None:
            return self.effect.cost
        return ONE_USE if self.source.item and self.source.item.gear.uses else FREE

    def check_fits(self, table: Table, who: str, occasion: Occasion) -> None:
        sight = Sight(table, who, self.source, occasion)
        if not consult(self.source, self.effect, lambda: self.effect._fits(sight)):
            terms = consult(self.source, self.effect, self.effect._clauses)
            raise IllegalMoveError(f"{self.ref} works only {', '.join(terms)}.", code="requirement-unmet")


def granted(table: Table, who: str, channel: str) -> list[Granted]:
    offers = cast(list[tuple[Source, Ability | Reaction]], table.kit(who).effects.get(channel, ()))
    return [Granted(offer_ref(source.content, effect), source, effect) for source, effect in offers]


def called(name: str, things: Iterable[T], ref_of: Callable[[T], Ref]) -> list[T]:
    """Every copy of the one thing that a user means by an id or a name. Two that fit are refused."""
    pairs = [(thing, ref_of(thing)) for thing in things]
    found = [(thing, ref) for thing, ref in pairs if ref.id == name] or [
        (thing, ref)
        for thing, ref in pairs
        if is_called(ref.id, name) or match_key(ref.name) == match_key(name)
    ]
    if len(ids := dict.fromkeys(ref.id for _, ref in found)) > 1:
        raise AmbiguousNameError(f"{brief(name)} could be {listed(ids, 'or')}. Give one of those.")
    return [thing for thing, _ in found]


def named(table: Table, who: str, channel: str, name: str) -> list[Granted]:
    """Every source that gives a character the ability or the reaction with this name."""
    offers = granted(table, who, channel)
    found = called(name, offers, lambda offer: offer.ref)
    if not found:
        hint = suggestion(name, (bare(offer.ref.id) for offer in offers))
        raise UnknownNameError(f"{table.ref(who)} has no {channel} called {brief(name)}. {hint}")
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


def reactions(table: Table, who: str) -> list[Answer]:
    return [React(id) for id in dict.fromkeys(offer.ref.id for offer in granted(table, who, "reaction"))]


def reaction_offer(
    table: Table,
    who: str,
    answer: React,
    occasion: Occasion,
    used: tuple[str, ...],
    allows: Callable[[Reaction], bool],
    resume: Callable[[Reaction, tuple[str, ...]], None],
) -> Offer:
    """Offer a reaction to a hand or a hit. `resume` puts that back on the stack, changed."""

    def attempt(offer: Granted) -> Offer:
        ref, source, reaction = offer.ref, offer.source, cast(Reaction, offer.effect)
        if ref.id in used:
            raise IllegalMoveError(f"{ref} has been used already, and works once.", code="not-on-offer")
        if not allows(reaction) or not table.can_act(who) or silent(who, source, occasion):
            raise IllegalMoveError(f"{ref} does not apply now.", code="not-on-offer")
        offer.check_fits(table, who, occasion)

        def deed() -> None:
            table.tell(AbilityUsed, table.ref(who), ref)
            resume(reaction, tuple(sorted((*used, ref.id))))
            unfold(table, origin_of(who, source, occasion), reaction.then)

        due = bill(table, who, offer.price, source.slot, source.content.flavor)
        return due.buys(f"{ref.name}: {reaction._does()}", ref.name, deed)

    return first_legal(named(table, who, "reaction", answer.reaction), attempt)
