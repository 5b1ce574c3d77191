"""Leaving out of a fight's states the fortune that nothing reads.

A pool that is left out has no value at all, not a made-up one. Whatever looks at it stops the solver,
which starts again with that pool kept.
"""

from collections.abc import Collection

import attrs

from fortune_engine.game.state import State
from fortune_engine.mechanics.fortune import POOLS, Fortune, Pool
from fortune_engine.mechanics.values import changed


class PoolRead(BaseException):
    """It is no `Exception`, so that a flavor's own `except` does not swallow it."""

    def __init__(self, who: str, pool: Pool) -> None:
        self.pool = who, pool


class _PartialFortune(Fortune):
    """Its instance holds only the pools that are kept."""

    def __init__(self, who: str, kept: dict[str, int]) -> None:
        self.__dict__.update(kept, _who=who)

    def __getattr__(self, name: str) -> object:
        for pool in POOLS:
            if name == pool:
                raise PoolRead(self.__dict__["_who"], pool)
        raise AttributeError(name)

    def _plus(self, pool: Pool, points: int) -> Fortune:
        return super()._plus(pool, points) if pool in self.__dict__ else self

    def _key(self) -> tuple[int | None, int | None]:
        return self.__dict__.get("good"), self.__dict__.get("bad")

    def __eq__(self, other: object) -> bool:
        return Fortune(self.good, self.bad) == other

    def __hash__(self) -> int:
        return hash(Fortune(self.good, self.bad))


def keeping(state: State, pools: Collection[tuple[str, Pool]]) -> State:
    """The state with only these pools of its PCs."""

    def partial(who: str, fortune: Fortune) -> Fortune:
        return _PartialFortune(who, {pool: getattr(fortune, pool) for pool in POOLS if (who, pool) in pools})

    characters = tuple(c if c.npc else changed(c, fortune=partial(c.id, c.fortune)) for c in state.characters)
    return attrs.evolve(state, characters=characters)
