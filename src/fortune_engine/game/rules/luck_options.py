"""What Luck can do to a hand of cards or a d100 roll (L4, L5, L7). It is the same for both."""

from collections.abc import Callable

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events.of_fortune import Cause
from fortune_engine.game.effects.spending import Bill, Reason, bill, luck_of
from fortune_engine.game.model.moves import AddDegree, Answer, NegateCritical, Reroll
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.luck import BURN_DEGREE, BURN_NEGATE, BURN_REROLL
from fortune_engine.mechanics.price import ONE_LUCK_POINT, Price

_ON_SUCCESS = (AddDegree(), AddDegree(burn=True))
_ON_FAILURE = (Reroll(), Reroll(burn=True), NegateCritical())
_BURNS = {amount: Price(burn=amount) for amount in (BURN_DEGREE, BURN_REROLL, BURN_NEGATE)}


def refuse(message: str) -> IllegalMoveError:
    return IllegalMoveError(message, code="not-on-offer")


@inner_value(kw_only=True)
class Attempt(Choice):
    """The present hand or roll. Earlier ones are history, and belong in events.

    Attributes:
        negated: It was a critical failure until Luck was burned.
        rerolled: Luck's one reroll is used.
        bought: Degrees or Greens added so far.
    """

    critical: bool = False
    negated: bool = False
    rerolled: bool = False
    bought: int = 0

    def succeeded(self, table: Table) -> bool:
        raise NotImplementedError

    def again(self, *, rerolled: bool) -> Frame:
        """The same check or test, back at the point where chance is asked."""
        raise NotImplementedError

    def facts(self, table: Table) -> tuple[bool | None, int]:
        return self.succeeded(table), 0

    def standing(self, table: Table) -> str:
        return ("critical " if self.critical else "") + ("success" if self.succeeded(table) else "failure")

    def luck_answers(self, table: Table) -> tuple[Answer, ...]:
        return _ON_SUCCESS if self.succeeded(table) else _ON_FAILURE

    def check_open(self) -> None:
        if self.bought:
            raise refuse(
                "Once a degree or a Green is bought, the result can no longer be redrawn or rerolled."
            )

    def luck_offer(self, table: Table, answer: Answer) -> Offer:
        def buy(due: Bill, cause: Cause, label: str, frame: Callable[[], Frame]) -> Offer:
            return due.buys(label, Reason(cause, label.lower()), lambda: table.stack.append(frame()))

        succeeded = self.succeeded(table)
        if isinstance(answer, AddDegree):
            if not succeeded:
                raise refuse("A degree can be added only to a success.")
            due = self._bill(table, answer.burn, BURN_DEGREE)
            return buy(due, "add-degree", "Add a degree", lambda: attrs.evolve(self, bought=self.bought + 1))
        if isinstance(answer, Reroll):
            if succeeded:
                raise refuse("Luck rerolls only a failure.")
            if self.critical or self.negated:
                raise refuse("Luck never rerolls a critical failure, even one that was negated.")
            if self.rerolled:
                raise refuse("Luck rerolls a test only once.")
            self.check_open()
            return buy(
                self._bill(table, answer.burn, BURN_REROLL),
                "reroll",
                "Reroll",
                lambda: self.again(rerolled=True),
            )
        if isinstance(answer, NegateCritical):
            if succeeded or not self.critical:
                raise refuse("There is no critical failure to negate.")
            due = bill(table, self.about, _BURNS[BURN_NEGATE])
            return buy(
                due,
                "negate-critical",
                "Negate the critical",
                lambda: attrs.evolve(self, critical=False, negated=True),
            )
        raise self.misfit(table, answer)

    def _bill(self, table: Table, burn: bool, amount: int) -> Bill:
        if burn and table.house.burn_only_when_spent and luck_of(table, self.about).points:
            raise refuse("At this table, Luck is burned for that only when no Luck Point is left.")
        return bill(table, self.about, _BURNS[amount] if burn else ONE_LUCK_POINT)
