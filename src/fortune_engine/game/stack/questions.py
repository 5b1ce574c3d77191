"""The frames that ask: a question for chance, and a choice for someone at the table."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Accept, Answer, Rolled
from fortune_engine.game.model.pending import Decision, DecisionKind, Option, Pending, RollWanted
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.d100 import ROLLS, roll_d100
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.price import FREE, Price
from fortune_engine.mechanics.validation import whole
from fortune_engine.mechanics.wording import some_of

ACCEPT = Accept()

Outcome = tuple[int, ...]
"""What chance answers: a hand of cards, or one roll."""


@inner_value
class Question(Frame):
    @property
    def about(self) -> str:
        """The character whom it concerns."""
        raise NotImplementedError

    def seat(self, table: Table) -> Seat:
        return table[self.about].controller

    def ask(self, table: Table) -> Pending:
        raise NotImplementedError

    def plan(self, table: Table, answer: Answer) -> Deed:
        """Refuse an answer, or say what it does once this frame is off the stack."""
        raise NotImplementedError

    def misfit(self, table: Table, answer: Answer) -> IllegalMoveError:
        message = say(
            "That does not answer what is pending: {pending}",
            pending=self.ask(table),
        )
        return IllegalMoveError(message, code="not-on-offer")


@inner_value
class Chance(Question):
    """The generator, a person or the solver answers it, and the rules cannot tell which."""

    def generate(self, table: Table) -> Outcome:
        raise NotImplementedError

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        """Every answer that matters, with the number of ways in which it comes about."""
        raise NotImplementedError

    def resolve(self, table: Table, outcome: Outcome) -> None:
        raise NotImplementedError


@inner_value
class D100Chance(Chance):
    def reason(self, table: Table) -> str:
        raise NotImplementedError

    def ask(self, table: Table) -> Pending:
        prompt = f"Roll d100 for {table.ref(self.about)}, {self.reason(table)}."
        return RollWanted(self.seat(table), self.about, prompt)

    def plan(self, table: Table, answer: Answer) -> Deed:
        if not isinstance(answer, Rolled):
            raise self.misfit(table, answer)
        roll = whole(answer.roll, "A d100 roll", 1, 100)
        return lambda: self.resolve(table, (roll,))

    def generate(self, table: Table) -> Outcome:
        roll, table.envelope.rng = roll_d100(table.envelope.rng)
        return (roll,)


def rolls_alike(verdict: Callable[[int], Hashable]) -> list[tuple[Outcome, int]]:
    """One roll for all that have the same verdict, with their number."""
    alike: dict[Hashable, list[int]] = {}
    for roll in ROLLS:
        alike.setdefault(verdict(roll), []).append(roll)
    return [((rolls[0],), len(rolls)) for rolls in alike.values()]


class Offer(NamedTuple):
    label: str
    price: Price
    deed: Deed
    # It is offered to a player, but something secret will stop it (S2).
    blocked: bool = False


@inner_value
class Choice(Question):
    """Someone may spend something. `run` is what happens when they accept, or have no choice."""

    kind: ClassVar[DecisionKind]
    accept_label: ClassVar[str]

    def candidates(self, table: Table) -> Sequence[Answer]:
        """The answers worth trying. `offer` alone decides which are legal."""
        raise NotImplementedError

    def variants(self, table: Table, answer: Answer) -> Iterable[Answer]:
        """Other ways to give an answer. They are listed only when someone is asked."""
        return ()

    def offer(self, table: Table, answer: Answer) -> Offer:
        """What an answer costs and does. An illegal one raises."""
        raise NotImplementedError

    def prompt(self, table: Table) -> str:
        raise NotImplementedError

    def facts(self, table: Table) -> tuple[bool | None, int]:
        """A decision's `succeeded` and `damage`."""
        return None, 0

    def details(self, table: Table) -> dict[str, Any]:
        """The other fields of a decision, which hold what its prompt says."""
        return {}

    def option(self, table: Table, answer: Answer) -> Option | None:
        try:
            offer = self.offer(table, answer)
        except IllegalMoveError:
            return None
        return Option(answer, offer.label, offer.price)

    def waits(self, table: Table) -> bool:
        """Whether there is a real choice."""
        return any(self.option(table, answer) for answer in self.candidates(table))

    def ask(self, table: Table) -> Decision:
        answers = [
            each for answer in self.candidates(table) for each in (answer, *self.variants(table, answer))
        ]
        legal = filter(None, (self.option(table, answer) for answer in answers))
        options = (Option(ACCEPT, self.accept_label, FREE), *legal)
        return Decision(
            self.seat(table),
            self.about,
            self.prompt(table),
            self.kind,
            options,
            *self.facts(table),
            **self.details(table),
        )

    def plan(self, table: Table, answer: Answer) -> Deed:
        if isinstance(answer, Accept):
            return lambda: self.run(table)
        return self.offer(table, answer).deed

    def seat(self, table: Table) -> Seat:
        """Only the GM spends for an NPC, and only their own player for a PC."""
        character = table[self.about]
        return GM if character.npc else character.own_controller

    def misfit(self, table: Table, answer: Answer) -> IllegalMoveError:
        moves = some_of(option.label for option in self.ask(table).options)
        return IllegalMoveError(
            say("{misfit} On offer: {moves}.", misfit=super().misfit(table, answer).args[0], moves=moves),
            code="not-on-offer",
        )


def pending_question(table: Table) -> Question:
    if not table.stack or not isinstance(question := table.stack[-1], Question):
        raise IllegalMoveError("Nothing is pending, so there is nothing to answer.", code="nothing-pending")
    return question
