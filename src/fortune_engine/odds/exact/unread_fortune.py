"""Leaving out of a fight's states the fortune that nothing reads, so that there are far fewer of them.

A pool that is left out has no value. Reading it raises `PoolRead`, and the solver starts again with that
pool kept.
"""

from collections.abc import Collection

import attrs

from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.fortune import POOLS, Fortune, Pool
from fortune_engine.mechanics.remembering import remembered


class PoolRead(BaseException):
    """It is not an `Exception`, so that a flavor's own `except` does not swallow it."""

    def __init__(self, who: str, pool: Pool) -> None:
        self.pool = who, pool


class _PartialFortune(Fortune):
    """Fortune in which a pool that is left out is `None`."""

    def __init__(self, who: str, good: int | None, bad: int | None) -> None:
        self._who, self._good, self._bad = who, good, bad

    __setattr__ = object.__setattr__

    @property
    def good(self) -> int:
        if self._good is None:
            raise PoolRead(self._who, "good")
        return self._good

    @property
    def bad(self) -> int:
        if self._bad is None:
            raise PoolRead(self._who, "bad")
        return self._bad

    def _plus(self, pool: Pool, points: int) -> Fortune:
        if pool == "good":
            return self if self._good is None else _PartialFortune(self._who, self._good + points, self._bad)
        return self if self._bad is None else _PartialFortune(self._who, self._good, self._bad + points)

    @remembered
    def _key(self) -> tuple[int | None, int | None]:
        return self._good, self._bad

    def __eq__(self, other: object) -> bool:
        return Fortune(self.good, self.bad) == other

    def __hash__(self) -> int:
        return hash(Fortune(self.good, self.bad))


def keeping(state: State, pools: Collection[tuple[str, Pool]]) -> State:
    """The state with only these pools of its PCs."""

    def partial(who: str, fortune: Fortune) -> Fortune:
        return _PartialFortune(
            who, *(fortune._held(pool) if (who, pool) in pools else None for pool in POOLS)
        )

    characters = tuple(
        c if c.npc else attrs.evolve(c, fortune=partial(c.id, c.fortune)) for c in state.characters
    )
    return attrs.evolve(state, characters=characters)
