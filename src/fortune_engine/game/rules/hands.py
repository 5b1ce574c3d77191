"""A card check from its draw to its end (D2, D3, F2, F3, L9).

In order: `Drawing`, `CriticalRoll` (for a character with Luck and a Major card), and `Hand`, which ends the
check and passes it to its `Purpose`.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any, cast

import attrs

from fortune_engine.events import CardReplaced, CardsDrawn, CheckEnded, CriticalRolled
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.game.effects.expiry import end_check, met_by_check
from fortune_engine.game.effects.payers import fortune_offer, has_the_means, other_payers
from fortune_engine.game.effects.reactions import players_turn, reaction_offer, reactions
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.spending import Reason, change_fortune, luck_of
from fortune_engine.game.effects.stat_changes import check_lines, total_of
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import Seat, Status
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Answer, Drew, React, Redraw
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.model.pending import CardsWanted, Pending, Result
from fortune_engine.game.rules.check_modifiers import is_for_the_redraw, tally, with_critical
from fortune_engine.game.rules.interruptions import Opening, in_plain_sight, is_open, opened, reactors
from fortune_engine.game.rules.luck_options import Attempt
from fortune_engine.game.stack.questions import Chance, D100Chance, Offer, Outcome, rolls_alike
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.cards import (
    CARD_NAMES,
    MAJOR_FAILURE,
    MAJOR_SUCCESS,
    Deck,
    check_hand,
    deal,
    deck_in_words,
    hand_size,
    keep,
    possible_hands,
    show,
    show_bonus,
    to_deck,
)
from fortune_engine.mechanics.draws import attribute_bonus, judge_total
from fortune_engine.mechanics.fortune import pool_earned
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted

_REDRAW = Redraw()
_EARNED = Reason("earned", "earned")


@saved_as("purpose", family=True)
@inner_value
class Purpose:
    """What a check is for."""

    def follow(self, table: Table, occasion: Occasion) -> None:
        """Act on a check that is over."""
        raise NotImplementedError

    def aimed_at(self, targets: tuple[str, ...]) -> "Purpose":
        return self


@saved_as("purpose")
@inner_value
class Plain(Purpose):
    """Nothing follows but what the GM narrates."""

    def follow(self, table: Table, occasion: Occasion) -> None:
        pass


PLAIN = Plain()


@saved_as("terms")
@inner_value(cache_hash=True)
class Terms:
    """A check and its modifiers, which stay the same however often it is redrawn.

    Attributes:
        met: The ids of the conditions that last through this check, and no longer.
        missed: The targets whom it misses, whatever the cards.
    """

    occasion: Occasion
    purpose: Purpose
    count: int
    advantage: int
    bonus: int
    deck: Deck | None = None
    met: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()

    def deck_at(self, table: Table) -> Deck:
        return self.deck or table.rules.house_rules.deck

    def plus(self, greens: int) -> "Terms":
        return attrs.evolve(self, bonus=self.bonus + greens)


def _shift(table: Table, terms: Terms, cards: tuple[int, ...]) -> int:
    """A modifier of the total sees the hand, and what it comes to so far."""
    total = sum(cards) + terms.bonus
    drawn = terms.occasion.drawn(tuple(sorted(cards)), total, *judge_total(table.house, total), False)
    return total_of(check_lines(table, "total", drawn, total))


@saved_as("drawing")
@inner_value
class Drawing(Chance):
    """Cards are wanted. `rerolled` and `used` (the reactions taken) last through redraws.

    Attributes:
        kept: The cards that stay in the hand. The others are drawn from the rest, without advantage.
    """

    terms: Terms
    rerolled: bool = False
    used: tuple[str, ...] = ()
    kept: tuple[int, ...] = ()

    @property
    def about(self) -> str:
        return self.terms.occasion.who

    def plus(self, greens: int) -> "Drawing":
        return attrs.evolve(self, terms=self.terms.plus(greens)) if greens else self

    def deck_at(self, table: Table) -> Deck:
        deck = self.terms.deck_at(table)
        return (
            to_deck({c: deck.cards.count(c) - self.kept.count(c) for c in CARD_NAMES}) if self.kept else deck
        )

    def _size(self, deck: Deck) -> int:
        if self.kept:
            return self.terms.count - len(self.kept)
        return hand_size(deck, self.terms.count, self.terms.advantage)

    def ask(self, table: Table) -> Pending:
        size, deck = self._size(self.deck_at(table)), self.deck_at(table) if self.kept else self.terms.deck
        source = f", from a deck of {deck_in_words(deck)}" if deck else ""
        prompt = f"Draw {counted(size, 'card')} for {table.ref(self.about)}{source}."
        return CardsWanted(self.seat(table), self.about, prompt, size, deck)

    def plan(self, table: Table, answer: Answer) -> Deed:
        if not isinstance(answer, Drew):
            raise self.misfit(table, answer)
        check_hand(self.deck_at(table), answer.cards, self._size(self.deck_at(table)))
        return lambda: self.resolve(table, answer.cards)

    def generate(self, table: Table) -> Outcome:
        deck, envelope = self.deck_at(table), table.envelope
        hand, envelope.rng = deal(envelope.rng, deck, self._size(deck))
        return hand

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        return possible_hands(self.deck_at(table), self._size(self.deck_at(table)))

    def resolve(self, table: Table, outcome: Outcome) -> None:
        terms = self.terms
        who = terms.occasion.who
        kept, discarded = keep(self.kept + outcome, terms.count, terms.advantage)
        shift = _shift(table, terms, kept) if "total" in table.index.channels else 0
        total = sum(kept) + terms.bonus + shift
        table.tell(CardsDrawn, table.ref(who), kept, discarded, total)
        hand = Hand(terms, tuple(sorted(kept)), self.used, shift=shift, rerolled=self.rerolled)
        major = (total >= 1 and MAJOR_SUCCESS in kept) or (total <= -1 and MAJOR_FAILURE in kept)
        if major and table[who].luck:
            table.stack.append(CriticalRoll(hand))
        else:
            hand.lay(table)


@saved_as("hand")
@inner_value
class Hand(Attempt):
    """The cards are on the table, and may yet be redrawn or added to.

    Attributes:
        gms_turn: They are an NPC's, and the player who controls it has had their say.
        replaced: One of them was held, so they earn no fortune (X5).
        shift: What modifiers of the total add to these cards.
    """

    kind = "check"
    accept_label = "Keep"

    terms: Terms
    cards: tuple[int, ...]
    used: tuple[str, ...]
    gms_turn: bool = False
    replaced: bool = False
    shift: int = 0

    @property
    def about(self) -> str:
        return self.terms.occasion.who

    @property
    def total(self) -> int:
        return sum(self.cards) + self.terms.bonus + self.shift + self.bought

    def seat(self, table: Table) -> Seat:
        if players_turn(table, self.about, self.gms_turn):
            return table[self.about].controller
        return super().seat(table)

    def succeeded(self, table: Table) -> bool:
        return judge_total(table.house, self.total)[0]

    def again(self, *, rerolled: bool) -> Drawing:
        return Drawing(self.terms, rerolled, self.used)

    def prompt(self, table: Table) -> str:
        standing = f"{'' if self.total else 'a tie, and so '}a {self.standing(table)}"
        bonus = show_bonus(self.cards, self.total)
        hand = show(self.cards) + (f"{bonus}," if bonus else "")
        return f"{table.ref(self.about)} holds {hand} for a total of {self.total}: {standing}."

    def details(self, table: Table) -> dict[str, Any]:
        return {"cards": self.cards, "total": self.total, "critical": self.critical}

    def candidates(self, table: Table) -> Sequence[Answer]:
        who = self.terms.occasion.who
        answers: list[Answer] = [_REDRAW]
        if table[who].luck:
            answers += self.luck_answers(table)
        return answers if self.gms_turn else answers + reactions(table, who, "draw")

    def waits(self, table: Table) -> bool:
        return has_the_means(table, self.about) and super().waits(table)

    def variants(self, table: Table, answer: Answer) -> Iterable[Answer]:
        return other_payers(table, self.about, answer)

    def offer(self, table: Table, answer: Answer) -> Offer:
        if isinstance(answer, Redraw):
            self.check_open()
            redraw = partial(table.stack.append, self.again(rerolled=self.rerolled))
            return fortune_offer(table, self.about, self.seat(table), answer, redraw)
        if isinstance(answer, React) and not self.gms_turn:
            return self._reaction(table, answer)
        return self.luck_offer(table, answer)

    def _reaction(self, table: Table, answer: React) -> Offer:
        def resume(offer: Granted[Reaction], used: tuple[str, ...]) -> None:
            table.stack.append(attrs.evolve(self, used=used))
            self.await_redraw(table, offer)

        return reaction_offer(
            table,
            self.about,
            answer,
            self.verdict(table),
            self.used,
            lambda o: o.effect._own_cue == "draw",
            resume,
        )

    def await_redraw(self, table: Table, offer: Granted[Reaction]) -> None:
        if offer.effect._redraws and is_for_the_redraw(table, offer):
            table.stack.append(Recounting(table[self.about].conditions))

    def lay(self, table: Table) -> None:
        """Put it on the table, where reactions to the draw come before its holder's own options."""
        table.stack.append(self)
        if "draw" in table.index.channels:
            seen = in_plain_sight(table, self.verdict(table))
            able = tuple(w for w in reactors(table, "draw", seen) if w == self.about or is_open(table, seen))
            table.stack += [DrawOpening("draw", seen, able, None)] if able else []

    def with_greens(self, table: Table, greens: int, *, bought: bool) -> "Hand":
        """Greens that are `bought` make the cards stand. Others last through a redraw."""
        if bought:
            return self._changed(table, attrs.evolve(self, bought=self.bought + greens))
        return self._changed(table, attrs.evolve(self, terms=self.terms.plus(greens)))

    def _changed(self, table: Table, hand: "Hand") -> "Hand":
        """A critical goes with the result that it belonged to."""
        return hand if hand.succeeded(table) == self.succeeded(table) else attrs.evolve(hand, critical=False)

    def with_card(self, table: Table, card: int) -> "Hand":
        """The lowest card goes, and a critical failure goes with the last Major Failure."""
        lowest, *others = self.cards
        cards = tuple(sorted([*others, card]))
        hand = attrs.evolve(self, cards=cards, shift=_shift(table, self.terms, cards), replaced=True)
        table.tell(CardReplaced, table.ref(self.about), card, lowest, hand.total)
        if lowest == MAJOR_FAILURE and MAJOR_FAILURE not in others and not self.succeeded(table):
            return attrs.evolve(hand, critical=False, negated=False)
        return self._changed(table, hand)

    def verdict(self, table: Table) -> Occasion:
        """The check as it would end now."""
        return self._verdict(table, self.total, *judge_total(table.house, self.total))

    def _verdict(self, table: Table, total: int, succeeded: bool, greens: int) -> Occasion:
        check = self.terms.occasion.drawn(self.cards, total, succeeded, greens, self.critical)
        channels = table.index.channels
        return (
            with_critical(table, check) if "critical" in channels or "critical-range" in channels else check
        )

    def run(self, table: Table) -> None:
        who, total = self.terms.occasion.who, self.total
        if players_turn(table, who, self.gms_turn):
            table.stack.append(attrs.evolve(self, gms_turn=True))
            return
        succeeded, greens = judge_total(table.house, total)
        verdict = self._verdict(table, total, succeeded, greens)
        table.tell(CheckEnded, table.ref(who), self.cards, total, succeeded, greens, verdict.critical)
        if table.envelope.results is not None:
            table.envelope.results += (Result(who, succeeded, greens, verdict.critical, total == 0, total),)
        if not table[who].npc and not self.replaced and (pool := pool_earned(sum(self.cards))):
            change_fortune(table, who, pool, 1, _EARNED)
        fire(table, "check-over", who, verdict)
        if self.terms.missed and succeeded:
            self._follow_with_misses(table, verdict)
        else:
            self.terms.purpose.follow(table, verdict)
        if "expiring" in table.index.channels or table[who].spent:
            end_check(table, verdict, self.terms.met)

    def _follow_with_misses(self, table: Table, check: Occasion) -> None:
        miss = check.drawn(check.cards, check.total, False, 0, False)
        if not (hit := tuple(who for who in check.targets if who not in self.terms.missed)):
            self.terms.purpose.follow(table, miss)
            return
        for each in (each for each in reversed(miss.singly()) if each.targets[0] not in hit):
            fire(table, "attacked", each.targets[0], each)
            fire(table, "miss-dealt", each.who, each)
            fire(table, "miss-taken", each.targets[0], each)
            opened(table, "miss", each)
        self.terms.purpose.aimed_at(hit).follow(table, attrs.evolve(check, targets=hit))


@saved_as("critical-roll")
@inner_value
class CriticalRoll(D100Chance):
    """A Major card that goes the way of the total is a critical, if the d100 agrees (L9)."""

    hand: Hand

    @property
    def about(self) -> str:
        return self.hand.about

    def reason(self, table: Table) -> str:
        return "to see whether the Major card is a critical"

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        return _critical_rolls(luck_of(table, self.about).score, self.hand.total > 0)

    def resolve(self, table: Table, outcome: Outcome) -> None:
        (roll,), score = outcome, luck_of(table, self.about).score
        critical = _is_critical(score, self.hand.total > 0, roll)
        table.tell(CriticalRolled, table.ref(self.about), roll, score, self.hand.total > 0, critical)
        attrs.evolve(self.hand, critical=critical).lay(table)


def _is_critical(score: int, succeeding: bool, roll: int) -> bool:
    return (roll <= score) == succeeding


@cache
def _critical_rolls(score: int, succeeding: bool) -> list[tuple[Outcome, int]]:
    return rolls_alike(partial(_is_critical, score, succeeding))


@saved_as("draw-opening")
@inner_value
class DrawOpening(Opening):
    """Asks who reacts to the hand that lies under it. Each reaction works once a check."""

    def _hand(self, table: Table) -> Hand:
        return cast(Hand, topmost(table, Hand)[1])

    def _happening(self, table: Table) -> str:
        return self._hand(table).prompt(table)

    def details(self, table: Table) -> dict[str, Any]:
        return super().details(table) | self._hand(table).details(table)

    def _used(self, table: Table) -> tuple[str, ...]:
        return self._hand(table).used

    def _resume(self, table: Table, offer: Granted[Reaction], used: tuple[str, ...]) -> None:
        place, hand = topmost(table, Hand)[0], self._hand(table)
        table.stack[place] = attrs.evolve(hand, used=used)
        super()._resume(table, offer, used)
        hand.await_redraw(table, offer)


@saved_as("recounting")
@inner_value
class Recounting(Frame):
    """Lies under a reaction that may redraw. A condition that it gives or lifts counts for the new cards.

    Attributes:
        conditions: Those of whoever draws, before the reaction.
    """

    conditions: tuple[Status, ...]

    def run(self, table: Table) -> None:
        place, drawing = topmost(table, Hand, Drawing)
        if not isinstance(drawing, Drawing) or table[drawing.about].conditions == self.conditions:
            return
        old, earlier = drawing.terms, Table(table.rules, table.freeze())
        refit(earlier, attrs.evolve(table[drawing.about], conditions=self.conditions))
        before, now = tally(earlier, old.occasion), tally(table, old.occasion)
        count = old.count if drawing.kept or now.count == before.count else now.count
        greens = now.greens - before.greens + attribute_bonus(table.house, count)
        terms = attrs.evolve(
            old.plus(greens - attribute_bonus(table.house, old.count)),
            count=count,
            advantage=old.advantage + now.advantage - before.advantage,
            deck=old.deck if now.deck == before.deck else now.deck,
            met=met_by_check(table, old.occasion),
        )
        table.stack[place] = attrs.evolve(drawing, terms=terms)
