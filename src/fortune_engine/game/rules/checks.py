"""Setting a card check up: its modifiers (D4, D5), and the traits that must be paid for (E2)."""

from collections.abc import Sequence

import attrs

from fortune_engine.events import AbilityUsed, CheckBegan, Line
from fortune_engine.events.basics import NearMisses
from fortune_engine.game.effects.expiry import met_by_check
from fortune_engine.game.effects.reactions import line_of
from fortune_engine.game.effects.situations import near_misses
from fortune_engine.game.effects.spending import bill, paying_for
from fortune_engine.game.effects.stat_changes import (
    adjustments,
    check_lines,
    score,
    total_of,
    unpaid,
    with_added_tags,
)
from fortune_engine.game.effects.trigger_firing import fire, is_heard
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Answer, BringIn
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.check_modifiers import deck_for, note_paid, showing
from fortune_engine.game.rules.hands import Drawing, Purpose, Terms
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.cards import CARD_NAMES
from fortune_engine.mechanics.draws import attribute_bonus
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref, called
from fortune_engine.mechanics.price import ONE_BAD, ONE_GOOD
from fortune_engine.mechanics.roster import distinct_names
from fortune_engine.mechanics.saved import saved_as

THE_GM = Ref("gm", "the GM")
_ATTRIBUTE = Ref("attribute", "attribute")
_TO_BEAT = Ref("to-beat", "Greens to beat")


def begin_check(
    table: Table,
    occasion: Occasion,
    purpose: Purpose,
    advantage: int = 0,
    to_beat: int = 0,
    situation: tuple[str, ...] = (),
    helper: str | None = None,
) -> None:
    """`advantage` is the GM's, and `situation` the move's. The occasion's tags must hold its attribute."""
    if helper:
        occasion = attrs.evolve(occasion, helper=helper)
    if "tags" in table.index.channels:
        occasion = with_added_tags(table, occasion)
    count = score(table, occasion.who, occasion.attribute or "quick", occasion)
    given = Terms(occasion, purpose, count, advantage, -to_beat)
    slips = near_misses(table, occasion.who, situation) if situation else ()
    if is_heard(table, "check-start", occasion.who):
        table.stack.append(CheckStarting(given, slips, helper))
        fire(table, "check-start", occasion.who, occasion)
    else:
        _offer_traits(table, given, slips, helper)


@saved_as("check-starting")
@inner_value
class CheckStarting(Frame):
    """A check waits for the triggers of its start. Whatever they change counts for it."""

    given: Terms
    near_misses: NearMisses
    helper: str | None

    def run(self, table: Table) -> None:
        occasion = self.given.occasion
        count = score(table, occasion.who, occasion.attribute or "quick", occasion)
        _offer_traits(table, attrs.evolve(self.given, count=count), self.near_misses, self.helper)


def _offer_traits(table: Table, given: Terms, slips: NearMisses, helper: str | None) -> None:
    if table.house.traits_cost_fortune and not table[given.occasion.who].npc:
        table.stack.append(BringingIn(given, False, slips, helper))
    else:
        _add_modifiers(table, given, slips, helper)


def _given(table: Table, terms: Terms) -> Line:
    """The advantage that the check began with is the GM's, unless a step called for it."""
    origin = getattr(terms.purpose, "origin", None) if terms.occasion.cause else None
    return line_of(table, origin, terms.advantage) if origin else Line(THE_GM, terms.advantage)


def _add_modifiers(table: Table, terms: Terms, slips: NearMisses, helper: str | None) -> None:
    """Add the modifiers to what the GM or a consequence gave, and go on to the draw."""
    occasion, count = terms.occasion, terms.count
    advantage: tuple[Line, ...] = (_given(table, terms),) if terms.advantage else ()
    bonus: tuple[Line, ...] = ()
    if helper:
        advantage += (Line(table.ref(helper), 1),)
    if greens := attribute_bonus(table.house, count):
        bonus += (Line(_ATTRIBUTE, greens),)
    if "advantage" in table.index.channels:
        advantage = (*check_lines(table, "advantage", occasion, terms.advantage + bool(helper)), *advantage)
    if advantage and "advantage" in table.rules._lookup.facts:
        occasion = attrs.evolve(occasion, advantage=total_of(advantage))
    if "greens" in table.index.channels:
        bonus = (*check_lines(table, "greens", occasion, greens), *bonus)
    if terms.bonus:
        bonus += (Line(_TO_BEAT, terms.bonus),)
    deck = deck_for(table, occasion) if "deck" in table.index.channels else None
    met = met_by_check(table, occasion) if "expiring" in table.index.channels else ()
    if met or advantage or bonus or deck:
        terms = Terms(occasion, terms.purpose, count, total_of(advantage), total_of(bonus), deck, met)
    if occasion.attribute and table.envelope.events is not None:
        check = table.ref(occasion.who), occasion.attribute, count, occasion.tags
        asked_for = bool(occasion.cause) and not occasion.attack
        table.tell(CheckBegan, *check, advantage, bonus, slips, deck, asked_for)
    table.stack.append(Drawing(terms))


@saved_as("bringing-in")
@inner_value
class BringingIn(Choice):
    """Before the first draw the player may pay for edges, and then the GM for hindrances (E2)."""

    kind = "trait"
    accept_label = "Go on without"

    given: Terms
    hindrances: bool
    near_misses: NearMisses = ()
    helper: str | None = None

    @property
    def about(self) -> str:
        return self.given.occasion.who

    def seat(self, table: Table) -> Seat:
        return GM if self.hindrances else table[self.about].own_controller

    def prompt(self, table: Table) -> str:
        trait = "A hindrance" if self.hindrances else "An edge"
        return f"{trait} fits {table.ref(self.about)}'s {str(self.given.occasion.attribute).title()} check."

    def _fitting(self, table: Table) -> dict[str, Ref]:
        kind, who, occasion = "hindrance" if self.hindrances else "edge", self.about, self.given.occasion
        found = [
            *adjustments(table, "advantage", who, occasion),
            *adjustments(table, "greens", who, occasion),
            *(
                a
                for card in CARD_NAMES
                for a in adjustments(table, "deck", who, showing(occasion, card), card)
            ),
        ]
        sources = [(a.owner, a.source) for a in found]
        # What a modifier of the total will do is not known until the cards are drawn.
        totals = table.kit(who).modifiers.get("total", ())
        sources += [(who, each.source) for each in totals if each.modifier._involves(occasion.tags)]
        refs = [s.ref for owner, s in sources if s.content.kind == kind and unpaid(table, who, owner, s)]
        return {ref.id: ref for ref in refs}

    def candidates(self, table: Table) -> Sequence[Answer]:
        return [BringIn(trait) for trait in self._fitting(table)]

    def offer(self, table: Table, answer: Answer) -> Offer:
        fitting = self._fitting(table).values()
        found = called(answer.trait, fitting, lambda ref: ref) if isinstance(answer, BringIn) else []
        if not found:
            raise self.misfit(table, answer)
        trait = found[0]

        def deed() -> None:
            note_paid(table, self.about, trait.id)
            table.tell(AbilityUsed, table.ref(self.about), trait)
            table.stack.append(self)

        due = bill(table, self.about, ONE_BAD if self.hindrances else ONE_GOOD)
        return due.buys(f"Bring in {distinct_names(fitting)[trait.id]}", paying_for(trait), deed)

    def run(self, table: Table) -> None:
        if self.hindrances:
            _add_modifiers(table, self.given, self.near_misses, self.helper)
        else:
            table.stack.append(attrs.evolve(self, hindrances=True))
