"""A clock as it stands on the table (X6)."""

import attrs

from fortune_engine.errors import printable
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as


@saved_as("clock")
@attrs.frozen(repr=False)
class TableClock:
    """A clock that belongs to the table, such as an alarm or a long task. `filled` runs from 0 to `size`.

    Attributes:
        id: Qualified if a flavor declares the clock, and bare if the GM made it.
        secret: The GM keeps it from the players (S2).
        resized: The GM gave a flavor's clock another size, which holds whatever the flavor says later.
    """

    id: str
    name: str
    size: int
    filled: int
    secret: bool = False
    resized: bool = False

    @property
    def full(self) -> bool:
        """Whether it has reached its size."""
        return self.filled == self.size

    @property
    def _ref(self) -> Ref:
        return Ref(self.id, self.name, self.secret)

    def __repr__(self) -> str:
        return "<a secret clock>" if self.secret else f"<clock {self.id} {self.filled}/{self.size}>"

    def __str__(self) -> str:
        return "a secret clock" if self.secret else printable(f"{self.name} {self.filled}/{self.size}")
