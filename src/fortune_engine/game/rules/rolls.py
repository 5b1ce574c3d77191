"""A d100 test in play (P1 to P3)."""

from collections.abc import Sequence

import attrs

from fortune_engine.events import D100Ended, D100Rolled
from fortune_engine.game.model.moves import Answer
from fortune_engine.game.model.pending import Result
from fortune_engine.game.rules.attempts import Attempt
from fortune_engine.game.stack.questions import D100Chance, Offer, Outcome
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.d100 import judge
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted


@saved_as("rolling")
@attrs.frozen
class Rolling(D100Chance):
    who: str
    target: int
    rerolled: bool = False

    @property
    def about(self) -> str:
        return self.who

    def reason(self, table: Table) -> str:
        return f"against {self.target}"

    def resolve(self, table: Table, outcome: Outcome) -> None:
        result = judge(outcome[0], self.target, table[self.who].luck)
        table.tell(D100Rolled, table.ref(self.who), result.roll, self.target)
        judged = (result.roll, result.succeeded, result.degrees)
        table.stack.append(
            Roll(self.who, self.target, *judged, critical=result.critical, rerolled=self.rerolled)
        )


@saved_as("roll")
@attrs.frozen
class Roll(Attempt):
    """The roll as it was judged, for a later burn does not change it (L8)."""

    kind = "test"
    accept_label = "Keep"

    who: str
    target: int
    roll: int
    passed: bool
    degrees: int

    @property
    def about(self) -> str:
        return self.who

    def succeeded(self, table: Table) -> bool:
        return self.passed

    def again(self, *, rerolled: bool) -> Frame:
        return Rolling(self.who, self.target, rerolled)

    def prompt(self, table: Table) -> str:
        margin = counted(self.degrees + self.bought, "degree")
        rolled = f"{table.ref(self.who)} rolled {self.roll} against {self.target}"
        return f"{rolled}: a {self.standing(table)} by {margin}."

    def candidates(self, table: Table) -> Sequence[Answer]:
        return self.luck_answers(table) if table[self.who].luck else ()

    def offer(self, table: Table, answer: Answer) -> Offer:
        return self.luck_offer(table, answer)

    def run(self, table: Table) -> None:
        degrees = self.degrees + self.bought
        table.tell(
            D100Ended, table.ref(self.who), self.roll, self.target, self.passed, degrees, self.critical
        )
        if table.results is not None:
            table.results += (Result(self.who, self.passed, degrees, self.critical, False),)
