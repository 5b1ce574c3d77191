"""A card check, from its modifiers to the fortune that it earns (D2 to D5, E2, F2, F3, L9).

In order: `begin_check`, `BringingIn` (under one house rule), `Drawing`, `CriticalRoll` (for a character
with Luck and a Major card), and `Hand`, which ends the check and passes it to its `Purpose`.
"""

from collections.abc import Iterable, Iterator

import attrs

from fortune_engine.flavor.abilities import Reaction
from fortune_engine.game.attempts import Attempt
from fortune_engine.game.character import GM, Seat
from fortune_engine.game.events import AbilityUsed, CardsDrawn, CheckBegan, CheckEnded, CriticalRolled, Line
from fortune_engine.game.frames import Chance, Choice, D100Chance, Frame, Offer, Outcome
from fortune_engine.game.modifiers import Adjustment, adjustments
from fortune_engine.game.moves import Answer, BringIn, Drew, React, Redraw
from fortune_engine.game.offers import called, reaction_offer, reactions
from fortune_engine.game.pending import CardsWanted, Pending, Result
from fortune_engine.game.spending import (
    ONE_BAD,
    ONE_GOOD,
    bill,
    change_fortune,
    fortune_answers,
    fortune_offer,
    luck_of,
)
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.triggers import fire
from fortune_engine.mechanics.cards import (
    MAJOR_FAILURE,
    MAJOR_SUCCESS,
    check_hand,
    deal,
    hand_size,
    hands,
    keep,
    show,
)
from fortune_engine.mechanics.d100 import ROLLS
from fortune_engine.mechanics.fortune import pool_earned
from fortune_engine.mechanics.names import Ref, counted
from fortune_engine.mechanics.values import changed

THE_GM = Ref("gm", "the GM")
_ATTRIBUTE = Ref("attribute", "attribute")
_TO_BEAT = Ref("to-beat", "Greens to beat")
_REDRAW = Redraw()


@attrs.frozen
class Purpose:
    """What a check is for. By itself, nothing more than the check."""

    def follow(self, table: Table, occasion: Occasion) -> None:
        """Act on a check that is over."""


PLAIN = Purpose()


@attrs.frozen
class Terms:
    """A check and its modifiers, which stay the same however often it is redrawn."""

    occasion: Occasion
    purpose: Purpose
    advantage: int
    bonus: int

    def count(self, table: Table) -> int:
        count: int = getattr(table[self.occasion.who], str(self.occasion.attribute))
        return count


def begin_check(
    table: Table, occasion: Occasion, purpose: Purpose, advantage: int = 0, to_beat: int = 0
) -> None:
    """`advantage` is the GM's. The occasion's tags must hold its attribute."""
    given = Terms(occasion, purpose, advantage, -to_beat)
    if table.house.traits_cost_fortune and not table[occasion.who].npc:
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


def _shuffle(table: Table, given: Terms) -> None:
    occasion, who, count = given.occasion, given.occasion.who, given.count(table)
    advantage = [a.line for a in adjustments(table, "advantage", who, occasion) if not _unpaid(table, who, a)]
    bonus = [a.line for a in adjustments(table, "greens", who, occasion) if not _unpaid(table, who, a)]
    if given.advantage:
        advantage.append(Line(THE_GM, given.advantage))
    if table.house.attribute_bonus and count > 1:
        bonus.append(Line(_ATTRIBUTE, count - 1))
    if given.bonus:
        bonus.append(Line(_TO_BEAT, given.bonus))
    if advantage or bonus:
        sums = (sum(line.amount for line in lines) for lines in (advantage, bonus))
        given = Terms(occasion, given.purpose, *sums)
    assert occasion.attribute is not None
    table.tell(
        CheckBegan, table.ref(who), occasion.attribute, count, occasion.tags, tuple(advantage), tuple(bonus)
    )
    table.stack.append(Drawing(given))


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

    def candidates(self, table: Table) -> Iterable[Answer]:
        return map(BringIn, self._fitting(table))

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


@attrs.frozen
class Drawing(Chance):
    """Cards are wanted. `rerolled` and `used` (the reactions taken) last through redraws."""

    terms: Terms
    rerolled: bool = False
    used: tuple[str, ...] = ()

    @property
    def about(self) -> str:
        return self.terms.occasion.who

    def _size(self, table: Table) -> int:
        return hand_size(table.house.deck, self.terms.count(table), self.terms.advantage)

    def ask(self, table: Table) -> Pending:
        size = self._size(table)
        return CardsWanted(
            self.seat(table), self.about, f"Draw {counted(size, 'card')} for {table.ref(self.about)}.", size
        )

    def plan(self, table: Table, answer: Answer) -> Deed:
        if not isinstance(answer, Drew):
            raise self.misfit(table, answer)
        check_hand(table.house.deck, answer.cards, self._size(table))
        return lambda: self.resolve(table, answer.cards)

    def generate(self, table: Table) -> Outcome:
        hand, table.rng = deal(table.rng, table.house.deck, self._size(table))
        return hand

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        return hands(table.house.deck, self._size(table))

    def resolve(self, table: Table, outcome: Outcome) -> None:
        terms, who = self.terms, self.about
        drawn = keep(outcome, terms.count(table), terms.advantage)
        total = drawn.net + terms.bonus
        table.tell(CardsDrawn, table.ref(who), drawn.cards, drawn.discarded, total)
        hand = Hand(terms, tuple(sorted(drawn.cards)), self.used, rerolled=self.rerolled)
        major = (total >= 1 and MAJOR_SUCCESS in drawn.cards) or (
            total <= -1 and MAJOR_FAILURE in drawn.cards
        )
        table.stack.append(CriticalRoll(hand) if major and table[who].luck else hand)


@attrs.frozen
class Hand(Attempt):
    """The cards are on the table, and may yet be redrawn or added to."""

    kind = "check"
    accept_label = "Keep"

    terms: Terms
    cards: tuple[int, ...]
    used: tuple[str, ...]

    @property
    def about(self) -> str:
        return self.terms.occasion.who

    @property
    def total(self) -> int:
        return sum(self.cards) + self.terms.bonus + self.bought

    def succeeded(self, table: Table) -> bool:
        return self.total >= (0 if table.house.ties_succeed else 1)

    def again(self, *, rerolled: bool) -> Frame:
        return Drawing(self.terms, rerolled, self.used)

    def prompt(self, table: Table) -> str:
        standing = f"{'a tie, and so ' * (self.total == 0)}a {self.standing(table)}"
        return f"{table.ref(self.about)} holds {show(self.cards)} for a total of {self.total}: {standing}."

    def candidates(self, table: Table) -> Iterator[Answer]:
        yield from fortune_answers(table, self.about, self.seat(table), _REDRAW)
        yield from self.luck_answers(table)
        yield from reactions(table, self.about)

    def offer(self, table: Table, answer: Answer) -> Offer:
        if isinstance(answer, Redraw):
            self.check_open()
            redraw = lambda: table.stack.append(self.again(rerolled=self.rerolled))  # noqa: E731
            return fortune_offer(table, self.about, self.seat(table), answer, redraw)
        if isinstance(answer, React):
            return self._reaction(table, answer)
        return self.luck_offer(table, answer)

    def _reaction(self, table: Table, answer: React) -> Offer:
        def allows(reaction: Reaction) -> bool:
            return not reaction.soak and not (reaction.redraw and self.bought)

        def resume(reaction: Reaction, used: tuple[str, ...]) -> None:
            hand = attrs.evolve(self, used=used, bought=self.bought + reaction.greens)
            if hand.succeeded(table) != self.succeeded(table):
                hand = attrs.evolve(hand, critical=False)
            table.stack.append(hand.again(rerolled=self.rerolled) if reaction.redraw else hand)

        return reaction_offer(table, self.about, answer, self._verdict(table), self.used, allows, resume)

    def _verdict(self, table: Table) -> Occasion:
        succeeded, greens = self.succeeded(table), max(0, self.total)
        return changed(
            self.terms.occasion, cards=self.cards, succeeded=succeeded, greens=greens, critical=self.critical
        )

    def run(self, table: Table) -> None:
        who, total, verdict = self.about, self.total, self._verdict(table)
        succeeded = bool(verdict.succeeded)
        table.tell(CheckEnded, table.ref(who), self.cards, total, succeeded, verdict.greens, self.critical)
        if table.results is not None:
            table.results += (Result(who, succeeded, verdict.greens, self.critical, total == 0),)
        if (pool := pool_earned(sum(self.cards))) and not table[who].npc:
            change_fortune(table, who, pool, 1, "earned")
        fire(table, "check-over", who, verdict)
        self.terms.purpose.follow(table, verdict)


@attrs.frozen
class CriticalRoll(D100Chance):
    """L9: a Major card that goes the way of the total is a critical, if the d100 agrees."""

    hand: Hand

    @property
    def about(self) -> str:
        return self.hand.about

    def reason(self, table: Table) -> str:
        return "to see whether the Major card is a critical"

    def _critical(self, table: Table, roll: int) -> bool:
        return (roll <= luck_of(table, self.about).score) == (self.hand.total > 0)

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        alike: dict[bool, list[int]] = {}
        for roll in ROLLS:
            alike.setdefault(self._critical(table, roll), []).append(roll)
        return [((rolls[0],), len(rolls)) for rolls in alike.values()]

    def resolve(self, table: Table, outcome: Outcome) -> None:
        (roll,), score = outcome, luck_of(table, self.about).score
        critical = self._critical(table, roll)
        table.tell(CriticalRolled, table.ref(self.about), roll, score, self.hand.total > 0, critical)
        table.stack.append(attrs.evolve(self.hand, critical=critical))
