"""What something costs."""

from collections.abc import Callable
from typing import Any

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, say
from fortune_engine.mechanics.names import spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import note, whole
from fortune_engine.mechanics.wording import listed, singular

OF_A_COUNTER = {"amount": "counter", "by": "raises"}
"""The numbers that go with a counter, each with the key that names it."""
MEASURED = ("good", "bad", "luck_points", "burn", "uses", "health", *OF_A_COUNTER)


@saved_as("price")
@attrs.frozen(kw_only=True)
class Price:
    """What an option or an ability costs. It is false when free. For formulas, a flavor has `Cost`.

    Attributes:
        good: Good fortune.
        bad: Bad fortune.
        luck_points: Luck Points.
        burn: Luck burned for good.
        uses: Uses of the item that grants the ability.
        counter: A counter to pay from.
        amount: How much of that counter.
        health: Health, of which at least 1 must be left.
        raises: A counter that rises, and must have room to.
        by: How far it rises.
        condition: A condition that they get, and must not have yet.
        ends: A condition that they give up.
    """

    good: int = 0
    bad: int = 0
    luck_points: int = 0
    burn: int = 0
    uses: int = 0
    counter: str | None = None
    amount: int = 1
    health: int = 0
    raises: str | None = None
    by: int = 1
    condition: str | None = None
    ends: str | None = None

    def __attrs_post_init__(self) -> None:
        for name in MEASURED:
            whole(getattr(self, name), f"A price's {name}", int(name in OF_A_COUNTER))
        for name in ("counter", "raises", "condition", "ends"):
            if getattr(self, name) is not None:
                note(getattr(self, name), f"A price's {name}")
        for number, counter in OF_A_COUNTER.items():
            if getattr(self, counter) is None and getattr(self, number) != 1:
                raise BadValueError(f"A price's {number} is of a counter, so it needs {counter}= too.")

    def __bool__(self) -> bool:
        pools = self.good or self.bad or self.luck_points or self.burn or self.uses or self.health
        return bool(pools or self.counter or self.raises or self.condition or self.ends)

    def __str__(self) -> str:
        return price_words(self, str)


def price_words(price: Any, formula_words: Callable[[Any], str]) -> str:
    """The words for a price, or for a cost that has formulas in place of some numbers."""

    def much(amount: object, noun: str, plural: str = "") -> str:
        if isinstance(amount, int):
            return f"{amount} {noun}{plural * (amount != 1)}" if amount else ""
        return f"{noun}{plural} equal to {formula_words(amount)}"

    def points(counter: str, amount: object) -> str:
        return singular(spoken(counter), 1) if amount == 1 else spoken(counter)

    parts = [
        much(price.good, "good fortune"),
        much(price.bad, "bad fortune"),
        much(price.luck_points, "Luck Point", "s"),
        much(price.burn, "Luck burned"),
        much(price.uses, "use", "s"),
        price.counter and much(price.amount, points(price.counter, price.amount)),
        much(price.health, "health"),
        price.raises and f"taking {much(price.by, points(price.raises, price.by))}",
        price.condition and f'becoming "{spoken(price.condition)}"',
        price.ends and f'giving up "{spoken(price.ends)}"',
    ]
    return listed(filter(None, parts)) or "free"


FREE = Price()
ONE_GOOD, ONE_BAD, ONE_LUCK_POINT, ONE_USE = Price(good=1), Price(bad=1), Price(luck_points=1), Price(uses=1)


def cannot_afford(who: object, has: str, needs: int) -> IllegalMoveError:
    return IllegalMoveError(
        say("{who} has {has}, and that costs {needs}.", who=who, has=has, needs=needs), code="cannot-afford"
    )
