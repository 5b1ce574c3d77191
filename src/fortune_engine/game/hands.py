"""A card check from its draw to its end (D2, D3, F2, F3, L9).

In order: `Drawing`, `CriticalRoll` (for a character with Luck and a Major card), and `Hand`, which ends the
check and passes it to its `Purpose`.
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar

import attrs

from fortune_engine.flavor.abilities import Reaction
from fortune_engine.game.attempts import Attempt
from fortune_engine.game.events import CardsDrawn, CheckEnded, CriticalRolled
from fortune_engine.game.frames import Chance, D100Chance, Frame, Offer, Outcome
from fortune_engine.game.moves import Answer, Drew, React, Redraw
from fortune_engine.game.offers import reaction_offer, reactions
from fortune_engine.game.pending import CardsWanted, Pending, Result
from fortune_engine.game.spending import (
    change_fortune,
    fortune_answers,
    fortune_offer,
    luck_of,
    other_payers,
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
    keep,
    possible_hands,
    show,
)
from fortune_engine.mechanics.d100 import ROLLS
from fortune_engine.mechanics.fortune import pool_earned
from fortune_engine.mechanics.names import counted
from fortune_engine.mechanics.values import changed, quick

_REDRAW = Redraw()


@attrs.frozen
class Purpose:
    """What a check is for. By itself, nothing more than the check."""

    minds_failure: ClassVar[bool] = True

    def follow(self, table: Table, occasion: Occasion) -> None:
        """Act on a check that is over."""


PLAIN = Purpose()


@attrs.frozen
class Terms:
    """A check and its modifiers, which stay the same however often it is redrawn."""

    occasion: Occasion
    purpose: Purpose
    count: int
    advantage: int
    bonus: int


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
        return hand_size(table.house.deck, self.terms.count, self.terms.advantage)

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
        deck, terms = table.house.deck, self.terms
        hand, table.rng = deal(table.rng, deck, hand_size(deck, terms.count, terms.advantage))
        return hand

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        return possible_hands(table.house.deck, self._size(table))

    def resolve(self, table: Table, outcome: Outcome) -> None:
        terms = self.terms
        who = terms.occasion.who
        kept, discarded = keep(outcome, terms.count, terms.advantage)
        total = sum(kept) + terms.bonus
        if table.events is not None:
            table.events.append(quick(CardsDrawn)(table.ref(who), kept, discarded, total))
        hand = quick(Hand)(terms, tuple(sorted(kept)), self.used, rerolled=self.rerolled)
        major = (total >= 1 and MAJOR_SUCCESS in kept) or (total <= -1 and MAJOR_FAILURE in kept)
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
        return _judge(table, self.total)[0]

    def again(self, *, rerolled: bool) -> Frame:
        return quick(Drawing)(self.terms, rerolled, self.used)

    def prompt(self, table: Table) -> str:
        standing = f"{'a tie, and so ' * (self.total == 0)}a {self.standing(table)}"
        return f"{table.ref(self.about)} holds {show(self.cards)} for a total of {self.total}: {standing}."

    def candidates(self, table: Table) -> Sequence[Answer]:
        who = self.terms.occasion.who
        answers = fortune_answers(table, self, who, _REDRAW)
        if table[who].luck:
            answers += self.luck_answers(table)
        if "reaction" in table.index.channels:
            answers += reactions(table, who)
        return answers

    def variants(self, table: Table, answer: Answer) -> Iterable[Answer]:
        return other_payers(table, self.about, answer)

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

        verdict = self._verdict(*_judge(table, self.total))
        return reaction_offer(table, self.about, answer, verdict, self.used, allows, resume)

    def _verdict(self, succeeded: bool, greens: int) -> Occasion:
        occasion = self.terms.occasion
        return changed(occasion, cards=self.cards, succeeded=succeeded, greens=greens, critical=self.critical)

    def run(self, table: Table) -> None:
        who, total = self.terms.occasion.who, self.total
        succeeded, greens = _judge(table, total)
        if table.events is not None:
            table.events.append(
                quick(CheckEnded)(table.ref(who), self.cards, total, succeeded, greens, self.critical)
            )
        if table.results is not None:
            table.results += (quick(Result)(who, succeeded, greens, self.critical, total == 0),)
        if not table[who].npc and (pool := pool_earned(sum(self.cards))):
            change_fortune(table, who, pool, 1, "earned")
        purpose, heard = self.terms.purpose, "check-over" in table.index.channels
        if succeeded or heard or purpose.minds_failure:
            verdict = self._verdict(succeeded, greens)
            if heard:
                fire(table, "check-over", who, verdict)
            purpose.follow(table, verdict)


def _judge(table: Table, total: int) -> tuple[bool, int]:
    """D2, D3: whether a total succeeds, and with how many Greens."""
    return (True, total) if total > 0 else (total == 0 and table.house.ties_succeed, 0)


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
