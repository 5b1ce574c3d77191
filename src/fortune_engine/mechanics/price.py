"""What something costs."""

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, say
from fortune_engine.mechanics.names import spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import note, whole
from fortune_engine.mechanics.wording import counted, listed


@saved_as("price")
@attrs.frozen(kw_only=True)
class Price:
    """What an option or an ability costs. It is false when free.

    Attributes:
        good: Good fortune.
        bad: Bad fortune.
        luck_points: Luck Points.
        burn: Luck burned for good.
        uses: Uses of the item that grants the ability.
        counter: A counter to pay from.
        amount: How much of that counter.
    """

    good: int = 0
    bad: int = 0
    luck_points: int = 0
    burn: int = 0
    uses: int = 0
    counter: str | None = attrs.field(default=None, metadata={"names": "counter"})
    amount: int = 1

    def __attrs_post_init__(self) -> None:
        for name in ("good", "bad", "luck_points", "burn", "uses"):
            whole(getattr(self, name), f"A price's {name}")
        whole(self.amount, "A price's amount", 1)
        if self.counter is not None:
            note(self.counter, "A price's counter")
        elif self.amount != 1:
            raise BadValueError("A price's amount is of a counter, so it needs counter= too.")

    def __bool__(self) -> bool:
        return bool(self.good or self.bad or self.luck_points or self.burn or self.uses or self.counter)

    def __str__(self) -> str:
        parts = [
            self.good and f"{self.good} good fortune",
            self.bad and f"{self.bad} bad fortune",
            self.luck_points and counted(self.luck_points, "Luck Point"),
            self.burn and f"{self.burn} Luck burned",
            self.uses and counted(self.uses, "use"),
            self.counter and f"{self.amount} {spoken(self.counter)}",
        ]
        return listed(filter(None, parts)) or "free"


FREE = Price()
ONE_GOOD, ONE_BAD, ONE_LUCK_POINT, ONE_USE = Price(good=1), Price(bad=1), Price(luck_points=1), Price(uses=1)


def cannot_afford(who: object, has: str, needs: int) -> IllegalMoveError:
    return IllegalMoveError(
        say("{who} has {has}, and that costs {needs}.", who=who, has=has, needs=needs), code="cannot-afford"
    )
