"""The events of checks and tests."""

import attrs

from fortune_engine.events.basics import CharacterEvent, Event, Line, NearMisses, slips_in_words, sum_in_words
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.cards import Deck, deck_in_words, show, show_bonus
from fortune_engine.mechanics.names import Ref, spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted


def _verdict(succeeded: bool, critical: bool) -> str:
    return ("critical " if critical else "") + ("success" if succeeded else "failure")


@saved_as("check-began")
@attrs.frozen
class CheckBegan(CharacterEvent):
    """A check is set up, with each source of advantage and of bonus Greens.

    Attributes:
        near_misses: Pairs of a tag that was given and that nothing looks for, and the one likely meant.
        deck: The deck for this check, if it is not the table's.
        called: An effect calls for it, and it is no attack.
    """

    attribute: Attribute
    count: int
    situation: tuple[str, ...]
    advantage: tuple[Line, ...]
    bonus: tuple[Line, ...]
    near_misses: NearMisses = ()
    deck: Deck | None = None
    called: bool = False

    def _words(self) -> str:
        terms = [counted(self.count, "card")]
        if self.called and (about := [spoken(tag) for tag in self.situation if tag != self.attribute]):
            terms.insert(0, ", ".join(about))
        if self.deck:
            terms.append(f"a deck of {deck_in_words(self.deck)}")
        if self.advantage:
            net = sum(line.amount for line in self.advantage)
            heading = "advantage" if net > 0 else "disadvantage" if net else "advantage cancels out"
            terms.append(f"{heading}: {sum_in_words(self.advantage)}")
        if self.bonus:
            terms.append(f"bonus Greens: {sum_in_words(self.bonus)}")
        purpose = " to soak" if "soak" in self.situation else ""
        check = f"{self.who} checks {self.attribute.title()}{purpose} ({'; '.join(terms)})."
        return check + slips_in_words(self.near_misses)


@saved_as("cards-drawn")
@attrs.frozen
class CardsDrawn(CharacterEvent):
    """A hand is drawn. `total` is the net of the kept `cards` plus bonus Greens."""

    cards: tuple[int, ...]
    discarded: tuple[int, ...]
    total: int

    def _words(self) -> str:
        discards = f", discarding {show(self.discarded)}" if self.discarded else ""
        bonus = show_bonus(self.cards, self.total)
        return f"{self.who} draws {show(self.cards)}{discards}{bonus}: total {self.total}."


@saved_as("critical-rolled")
@attrs.frozen
class CriticalRolled(CharacterEvent):
    """A Major card sent a check to the d100, to see whether it is a critical."""

    roll: int
    score: int
    succeeded: bool
    critical: bool

    def _words(self) -> str:
        found = f"{'a' if self.critical else 'no'} {_verdict(self.succeeded, True)}"
        return f"{self.who} rolls {self.roll} against Luck {self.score}: {found}."


@saved_as("check-ended")
@attrs.frozen
class CheckEnded(CharacterEvent):
    """A check is over. A total of 0 is a `tie`, which fails unless a house rule says otherwise."""

    cards: tuple[int, ...]
    total: int
    succeeded: bool
    greens: int
    critical: bool

    @property
    def tie(self) -> bool:
        """Whether the total is 0."""
        return self.total == 0

    def _words(self) -> str:
        verdict = _verdict(self.succeeded, self.critical)
        if self.tie:
            return f"{self.who}'s check is a tie, which counts as a {verdict}."
        margin = f" with {counted(self.greens, 'Green')}" if self.succeeded else ""
        return f"{self.who}'s check is a {verdict}{margin}."


@saved_as("d100-rolled")
@attrs.frozen
class D100Rolled(CharacterEvent):
    """A d100 is rolled for a test."""

    roll: int
    target: int

    def _words(self) -> str:
        return f"{self.who} rolls {self.roll} against {self.target}."


@saved_as("d100-ended")
@attrs.frozen
class D100Ended(CharacterEvent):
    """A d100 test is over. `degrees` are of success or of failure."""

    roll: int
    target: int
    succeeded: bool
    degrees: int
    critical: bool

    def _words(self) -> str:
        verdict = _verdict(self.succeeded, self.critical)
        return f"{self.who}'s test is a {verdict} by {counted(self.degrees, 'degree')}."


@saved_as("card-replaced")
@attrs.frozen
class CardReplaced(CharacterEvent):
    """A held `card` takes the place of the `replaced` one, which makes the hand's `total`."""

    card: int
    replaced: int
    total: int

    def _words(self) -> str:
        return (
            f"{self.who} plays {show([self.card])} in place of {show([self.replaced])}: total {self.total}."
        )


@saved_as("group-ended")
@attrs.frozen
class GroupEnded(Event):
    """A group check is over. It `succeeded` if at least half of its `members` have `passed`."""

    members: tuple[Ref, ...]
    passed: int
    succeeded: bool

    def _words(self) -> str:
        verdict = "succeeds" if self.succeeded else "fails"
        return f"The group {verdict}: {self.passed} of {len(self.members)} passed."


@saved_as("contest-ended")
@attrs.frozen
class ContestEnded(Event):
    """A contest is over. With no `winner`, it is a tie."""

    first: Ref
    second: Ref
    winner: Ref | None
    margin: int

    def _words(self) -> str:
        if self.winner is None:
            return f"Neither {self.first} nor {self.second} wins the contest."
        loser = self.second if self.winner == self.first else self.first
        return f"{self.winner} wins the contest with {loser}, by {self.margin}."
