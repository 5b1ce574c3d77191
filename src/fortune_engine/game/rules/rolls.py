"""A d100 test in play (P1 to P3)."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from fortune_engine.events import D100Ended, D100Rolled
from fortune_engine.game.effects.clocks import work_on
from fortune_engine.game.model.moves import Answer, Move, Reroll
from fortune_engine.game.model.pending import Result
from fortune_engine.game.rules.luck_options import Attempt
from fortune_engine.game.stack.questions import D100Chance, Offer, Outcome, rolls_alike
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.d100 import judge
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.price import FREE
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted


@saved_as("rolling")
@inner_value
class Rolling(D100Chance):
    """A d100 is wanted for a test."""

    who: str
    target: int
    rerolled: bool = False
    helper: str | None = None
    clock: str | None = None

    @property
    def about(self) -> str:
        return self.who

    def reason(self, table: Table) -> str:
        return f"against {self.target}"

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        def verdict(roll: int) -> tuple[bool, int, bool]:
            result = judge(roll, self.target, table[self.who].luck)
            return result.succeeded, result.degrees, result.critical

        return rolls_alike(verdict)

    def resolve(self, table: Table, outcome: Outcome) -> None:
        result = judge(outcome[0], self.target, table[self.who].luck)
        table.tell(D100Rolled, table.ref(self.who), result.roll, self.target)
        judged = (result.roll, result.succeeded, result.degrees)
        table.stack.append(
            Roll(
                self.who,
                self.target,
                *judged,
                self.helper,
                self.clock,
                critical=result.critical,
                rerolled=self.rerolled,
            )
        )


@saved_as("roll")
@inner_value
class Roll(Attempt):
    """The roll as it was judged, for a later burn does not change it (L8)."""

    kind = "test"
    accept_label = "Keep"

    who: str
    target: int
    roll: int
    passed: bool
    degrees: int
    helper: str | None = None
    clock: str | None = None

    @property
    def about(self) -> str:
        return self.who

    def succeeded(self, table: Table) -> bool:
        return self.passed

    def again(self, *, rerolled: bool) -> Frame:
        return Rolling(self.who, self.target, rerolled, self.helper, self.clock)

    def prompt(self, table: Table) -> str:
        margin = counted(self.degrees + self.bought, "degree")
        rolled = f"{table.ref(self.who)} rolled {self.roll} against {self.target}"
        return f"{rolled}: a {self.standing(table)} by {margin}."

    def candidates(self, table: Table) -> Sequence[Answer]:
        if table[self.who].luck:
            return self.luck_answers(table)
        return [Reroll()] if self.helper else ()

    def details(self, table: Table) -> dict[str, Any]:
        return {
            "roll": self.roll,
            "target": self.target,
            "total": self.degrees + self.bought,
            "critical": self.critical,
        }

    def is_helped(self, answer: Move) -> bool:
        """A helper's reroll is free, and shares Luck's once (G3)."""
        return bool(self.helper) and answer == Reroll() and not self.passed and not self.rerolled

    def offer(self, table: Table, answer: Answer) -> Offer:
        if self.is_helped(answer):
            label = f"Reroll, with {table.ref(str(self.helper))}'s help"
            return Offer(label, FREE, partial(table.stack.append, self.again(rerolled=True)))
        return self.luck_offer(table, answer)

    def run(self, table: Table) -> None:
        degrees = self.degrees + self.bought
        table.tell(
            D100Ended, table.ref(self.who), self.roll, self.target, self.passed, degrees, self.critical
        )
        if table.envelope.results is not None:
            table.envelope.results += (Result(self.who, self.passed, degrees, self.critical, False),)
        if self.clock and self.passed:
            work_on(table, self.clock, degrees, self.who)
