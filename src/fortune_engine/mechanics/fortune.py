"""Good and bad fortune (F1 to F4)."""

from functools import lru_cache
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError, say
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.price import cannot_afford
from fortune_engine.mechanics.remembering import remembered
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, instance, signed

Pool = Literal["good", "bad"]
POOLS: tuple[Pool, ...] = get_args(Pool)


@saved_as("fortune")
@attrs.frozen(slots=False)
class Fortune:
    """A PC's two pools. The player spends the good, and the GM spends the bad."""

    good: int = 0
    bad: int = 0

    def __attrs_post_init__(self) -> None:
        for pool, points in (("good", self.good), ("bad", self.bad)):
            if type(points) is not int or points < 0:
                raise BadValueError(
                    f"{pool.title()} fortune must be a whole number from 0 up, not {brief(points)}."
                )

    def _held(self, pool: Pool) -> int:
        return self.good if pool == "good" else self.bad

    def _plus(self, pool: Pool, points: int) -> "Fortune":
        good, bad = self.good, self.bad
        return _pools(good + points, bad) if pool == "good" else _pools(good, bad + points)

    @remembered
    def _key(self) -> tuple[int | None, int | None]:
        """What a character compares and hashes. The solver overrides it to ignore unread pools."""
        return self.good, self.bad


# A fight comes to the same few again and again.
_pools = lru_cache(maxsize=256)(Fortune)


def pool_earned(net: int) -> Pool | None:
    """Which pool a check's final cards add a point to, if either (F2)."""
    if net >= 2:
        return "good"
    return "bad" if net <= -2 else None


def earn_fortune(fortune: Fortune, net: int) -> Fortune:
    """The pools after a check whose final cards came to `net`."""
    instance(fortune, Fortune, "Fortune")
    pool = pool_earned(signed(net, "The net"))
    return fortune._plus(pool, 1) if pool else fortune


def check_fortune(fortune: Fortune, pool: Pool, points: int, who: object = "The character") -> None:
    """Refuse to spend more fortune than a pool holds."""
    if (held := fortune._held(pool)) < points:
        raise cannot_afford(
            who, say("{held} {pool} fortune" if held else "no {pool} fortune", held=held, pool=pool), points
        )


def pay_fortune(fortune: Fortune, pool: Pool, points: int) -> Fortune:
    check_fortune(fortune, pool, points)
    return fortune._plus(pool, -points)


def spend_fortune(fortune: Fortune, *, pool: Pool = "good") -> Fortune:
    """The pools after one point is spent. An empty pool is refused."""
    return pay_fortune(instance(fortune, Fortune, "Fortune"), one_of(pool, POOLS, "pool"), 1)
