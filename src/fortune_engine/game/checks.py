"""Setting a card check up: its modifiers (D4, D5), and the traits that must be paid for (E2)."""

from collections.abc import Sequence

import attrs

from fortune_engine.flavor.modifiers import Stat
from fortune_engine.game.character import GM, Seat
from fortune_engine.game.events import AbilityUsed, CheckBegan, Line
from fortune_engine.game.frames import Choice, Offer
from fortune_engine.game.hands import Drawing, Purpose, Terms
from fortune_engine.game.modifiers import Adjustment, adjustments, total_of
from fortune_engine.game.moves import Answer, BringIn
from fortune_engine.game.offers import called
from fortune_engine.game.spending import (
    ONE_BAD,
    ONE_GOOD,
    bill,
)
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.values import quick

THE_GM = Ref("gm", "the GM")
_ATTRIBUTE = Ref("attribute", "attribute")
_TO_BEAT = Ref("to-beat", "Greens to beat")


def begin_check(
    table: Table, occasion: Occasion, purpose: Purpose, advantage: int = 0, to_beat: int = 0
) -> None:
    """`advantage` is the GM's. The occasion's tags must hold its attribute."""
    character = table[occasion.who]
    given = quick(Terms)(occasion, purpose, getattr(character, occasion.attribute or ""), advantage, -to_beat)
    if table.house.traits_cost_fortune and not character.npc:
        table.stack.append(BringingIn(given, hindrances=False))
    else:
        _shuffle(table, given)


def _unpaid(table: Table, who: str, adjustment: Adjustment) -> bool:
    """E2: under the house rule, a PC's own trait changes their check only once it is paid for."""
    content = adjustment.source.content
    return (
        table.house.traits_cost_fortune
        and adjustment.owner == who
        and content.kind in ("edge", "hindrance")
        and not table[who].npc
        and (who, content.id) not in table.paid
    )


def _lines(table: Table, stat: Stat, occasion: Occasion) -> tuple[Line, ...]:
    who = occasion.who
    return tuple(a.line for a in adjustments(table, stat, who, occasion) if not _unpaid(table, who, a))


def _shuffle(table: Table, terms: Terms) -> None:
    """Add the modifiers to what the GM or a consequence gave, and go on to the draw."""
    occasion, count, channels = terms.occasion, terms.count, table.index.channels
    advantage = _lines(table, "advantage", occasion) if "advantage" in channels else ()
    bonus = _lines(table, "greens", occasion) if "greens" in channels else ()
    if terms.advantage:
        advantage += (Line(THE_GM, terms.advantage),)
    if table.house.attribute_bonus and count > 1:
        bonus += (Line(_ATTRIBUTE, count - 1),)
    if terms.bonus:
        bonus += (Line(_TO_BEAT, terms.bonus),)
    if advantage or bonus:
        terms = quick(Terms)(occasion, terms.purpose, count, total_of(advantage), total_of(bonus))
    if table.events is not None and occasion.attribute:
        who = table.ref(occasion.who)
        table.events.append(
            quick(CheckBegan)(who, occasion.attribute, count, occasion.tags, advantage, bonus)
        )
    table.stack.append(quick(Drawing)(terms))


def note_paid(table: Table, who: str, trait: str) -> None:
    table.paid = tuple(sorted({*table.paid, (who, trait)}))


@attrs.frozen
class BringingIn(Choice):
    """E2: before the first draw the player may pay for edges, and then the GM for hindrances."""

    kind = "trait"
    accept_label = "Go on without"

    given: Terms
    hindrances: bool

    @property
    def about(self) -> str:
        return self.given.occasion.who

    def seat(self, table: Table) -> Seat:
        return GM if self.hindrances else table[self.about].controller

    def prompt(self, table: Table) -> str:
        trait = "A hindrance" if self.hindrances else "An edge"
        return f"{trait} fits {table.ref(self.about)}'s {str(self.given.occasion.attribute).title()} check."

    def _fitting(self, table: Table) -> dict[str, Ref]:
        kind, who, occasion = "hindrance" if self.hindrances else "edge", self.about, self.given.occasion
        found = [
            *adjustments(table, "advantage", who, occasion),
            *adjustments(table, "greens", who, occasion),
        ]
        refs = [a.source.ref for a in found if a.source.content.kind == kind and _unpaid(table, who, a)]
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
        return due.buys(f"Bring in {trait.name}", trait.name, deed)

    def run(self, table: Table) -> None:
        if self.hindrances:
            _shuffle(table, self.given)
        else:
            table.stack.append(BringingIn(self.given, hindrances=True))
