"""What effects make of one card check (D4, X5), and the note of a trait that is paid for (E2)."""

import attrs

from fortune_engine.flavor.abilities import Reaction
from fortune_engine.flavor.boosts import Boost
from fortune_engine.flavor.consequences import AddCondition, Consequence, LiftCondition
from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.sheet_consequences import Cleanse
from fortune_engine.game.effects.stat_changes import (
    adjustments,
    check_lines,
    may_be_modified,
    modified,
    score,
    switched_on,
    total_of,
)
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import CARD_NAMES, Deck, stacked

# Each point of critical range takes one from the Greens that a critical needs, starting from this.
_CRITICAL_GREENS = 4


def showing(occasion: Occasion, card: int) -> Occasion:
    """A modifier of the deck is asked about each kind of card, which it sees as the only one in the hand."""
    return attrs.evolve(occasion, cards=(card,))


def deck_for(table: Table, occasion: Occasion) -> Deck | None:
    """The deck for one check, if it is not the table's (X5)."""
    if not may_be_modified(table, "deck", occasion.who, occasion):
        return None
    usual = table.house.deck
    changes = {
        card: total_of(check_lines(table, "deck", showing(occasion, card), usual.cards.count(card), card))
        for card in CARD_NAMES
    }
    deck = stacked(usual, changes)
    return None if deck == usual else deck


def with_critical(table: Table, check: Occasion) -> Occasion:
    """A check that is over, with what effects make of whether it is a critical."""
    who, width = check.who, modified(table, "critical-range", check.who, check, 0)
    critical = check.critical or bool(
        width > 0 and check.succeeded and check.greens >= _CRITICAL_GREENS - width
    )
    found = adjustments(table, "critical", who, attrs.evolve(check, critical=critical))
    return attrs.evolve(check, critical=switched_on(table, who, found, critical))


def note_paid(table: Table, who: str, trait: str) -> None:
    table.paid = tuple(sorted({*table.paid, (who, trait)}))


@attrs.frozen
class Tally:
    """What someone's effects make of a check."""

    count: int
    advantage: int
    greens: int
    deck: Deck | None


def tally(table: Table, occasion: Occasion) -> Tally:
    return Tally(
        score(table, occasion.who, occasion.attribute or "quick", occasion),
        total_of(check_lines(table, "advantage", occasion, 0)),
        total_of(check_lines(table, "greens", occasion, 0)),
        deck_for(table, occasion),
    )


def is_for_the_redraw(table: Table, offer: Granted[Reaction]) -> bool:
    """Whether a reaction's conditions count for its redraw. One that only hinders you is a price instead."""

    def helps(step: AddCondition) -> bool:
        condition = table.rules._meant(Condition, step.condition, offer.source.flavor)
        effects = condition.effects if condition else ()
        return any(isinstance(each, Modifier) and each._gains != {-1} for each in effects)

    return any(
        isinstance(step, Boost | LiftCondition | Cleanse)
        or (isinstance(step, AddCondition) and (offer.effect.to or helps(step)))
        for step in parts(offer.effect.then, Consequence)
    )
