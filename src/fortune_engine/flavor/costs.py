"""What a flavor asks for an ability or an option. In play, it is worked out to a `Price`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.formulas import Amount, Number, to_amount
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.price import MEASURED, OF_A_COUNTER, Price, price_words
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance


def _amount(value: int | str) -> Amount:
    return to_amount(value, "Each part of a cost")


@saved_as("cost")
@attrs.frozen(kw_only=True)
class Cost:
    """A `Price` in which any number may be a formula. It is false when free.

    Attributes:
        good: Good fortune.
        bad: Bad fortune.
        luck_points: Luck Points.
        burn: Luck burned for good.
        uses: Uses of the item that grants the ability.
        counter: A counter to pay from.
        amount: How much of that counter.
        health: Health, of which at least 1 must be left. It is no damage.
        raises: A counter that rises, and must have room to.
        by: How far it rises.
        condition: A condition that they get, and must not have yet.
        ends: A condition that they give up.
    """

    good: Amount = attrs.field(default=0, converter=_amount)
    bad: Amount = attrs.field(default=0, converter=_amount)
    luck_points: Amount = attrs.field(default=0, converter=_amount)
    burn: Amount = attrs.field(default=0, converter=_amount)
    uses: Amount = attrs.field(default=0, converter=_amount)
    counter: str | None = attrs.field(default=None, metadata=names("counter"))
    amount: Amount = attrs.field(default=1, converter=_amount)
    health: Amount = attrs.field(default=0, converter=_amount)
    raises: str | None = attrs.field(default=None, metadata=names("counter"))
    by: Amount = attrs.field(default=1, converter=_amount)
    condition: str | None = attrs.field(default=None, metadata=names("condition"))
    ends: str | None = attrs.field(default=None, metadata=names("condition"))

    def __attrs_post_init__(self) -> None:
        if self.raises and not self.counter and self.amount != 1:
            raise BadValueError("Say how far it rises with by=. amount= is what is paid from counter=.")
        # It refuses what a price would. A formula stands as a number that is no default.
        given: dict[str, Any] = attrs.asdict(self) | dict.fromkeys(self._numbers, 2)
        Price(**given)

    @cached_property
    def _numbers(self) -> dict[str, Number]:
        return {name: held for name in MEASURED if isinstance(held := getattr(self, name), Number)}

    @cached_property
    def _least(self) -> Price:
        """The least that it can come to."""
        return self._worked_out(lambda formula: formula.tree.span[0])

    def _worked_out(self, number: Callable[[Number], int]) -> Price:
        given: dict[str, Any] = attrs.asdict(self)
        return priced(given | {name: number(formula) for name, formula in self._numbers.items()})

    def __bool__(self) -> bool:
        return bool(self._numbers or self._least)

    def __str__(self) -> str:
        return price_words(self, lambda formula: formula.words())


def priced(parts: dict[str, Any]) -> Price:
    """A price from numbers that may be out of bounds. A counter that would not move is left out."""
    parts = parts | {name: max(0, min(MAX_NUMBER, parts[name])) for name in MEASURED}
    for number, counter in OF_A_COUNTER.items():
        if not (parts[number] and parts[counter]):
            del parts[number], parts[counter]
    return Price(**parts)


NO_COST = Cost()


def to_cost(value: Cost | Price) -> Cost:
    return value if isinstance(value, Cost) else Cost(**attrs.asdict(instance(value, Price, "cost=")))


def optional_cost(value: Cost | Price | None) -> Cost | None:
    return None if value is None else to_cost(value)
