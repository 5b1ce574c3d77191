"""Good and bad fortune (F1 to F4)."""

from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError
from fortune_engine.mechanics.limits import brief, instance, signed
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.values import changed

Pool = Literal["good", "bad"]
POOLS: tuple[Pool, ...] = get_args(Pool)


@attrs.frozen(slots=False)
class Fortune:
    """A PC's two pools. The player spends the good, and the GM spends the bad."""

    good: int = 0
    bad: int = 0

    def __attrs_post_init__(self) -> None:
        for pool, points in zip(POOLS, (self.good, self.bad), strict=True):
            if type(points) is not int or points < 0:
                raise BadValueError(
                    f"{pool.title()} fortune must be a whole number from 0 up, not {brief(points)}."
                )

    def _plus(self, pool: Pool, points: int) -> "Fortune":
        if pool == "good":
            return changed(self, good=self.good + points)
        return changed(self, bad=self.bad + points)

    def _key(self) -> tuple[int | None, int | None]:
        """What a character compares and hashes, which the solver needs apart from reading a pool."""
        return self.good, self.bad


def pool_earned(net: int) -> Pool | None:
    """F2: which pool a check's final cards add a point to."""
    if net >= 2:
        return "good"
    return "bad" if net <= -2 else None


def earn_fortune(fortune: Fortune, net: int) -> Fortune:
    """The pools after a check whose final cards came to `net`."""
    instance(fortune, Fortune, "Fortune")
    pool = pool_earned(signed(net, "The net"))
    return fortune._plus(pool, 1) if pool else fortune


def spend_fortune(fortune: Fortune, *, pool: Pool = "good") -> Fortune:
    """The pools after one point is spent. An empty pool is refused."""
    pool = one_of(pool, POOLS, "pool")
    if getattr(instance(fortune, Fortune, "Fortune"), pool) < 1:
        raise IllegalMoveError(f"There is no {pool} fortune to spend.", code="cannot-afford")
    return fortune._plus(pool, -1)
