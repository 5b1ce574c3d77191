"""When to stop following a fight. Exact odds, simulation and autoplay all ask here.

A fight is a stalemate only if it cannot end. One that merely goes on too long is overlong.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal

import attrs

from fortune_engine.errors import BudgetError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.play.policies import Standing
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.odds.exact.explorer import Budget, Explorer
from fortune_engine.odds.outcomes import MAX_ROUNDS, STALEMATE_ROUNDS, Fighters
from fortune_engine.odds.tactics import Tactics

Stop = Literal["stalemate", "overlong"]

# After this many rounds in which nothing happens, it is worth asking whether the fight can end at all.
_SUSPICIOUS_ROUNDS = 25
_SEARCH_BUDGET = 200_000
# Fortune can grow for ever, so the search tries each turn with none and with this much.
_PLENTY = 6


class Search:
    """Looks for any way in which a fight can end. All its searches share one budget."""

    def __init__(self, rules: Rulebook, fighters: Fighters, policies: Standing, tactics: Tactics) -> None:
        self._explorer = Explorer(rules, policies, Budget(_SEARCH_BUDGET))
        self._fighters, self._tactics = fighters, tactics
        self._known: dict[State, bool] = {}
        self._stuck = False

    @property
    def patience(self) -> int:
        """How many quiet rounds to let pass before asking. It is fewer once a stalemate has been found."""
        return 2 if self._stuck else _SUSPICIOUS_ROUNDS

    def can_end(self, state: State) -> bool | None:
        """Whether the fight can end from this state, or `None` if the budget ran out first."""
        start = _with_fortune(state, 0)
        if start not in self._known and self._explorer.budget.left > 0:
            with suppress(BudgetError):
                self._search(start)
        return self._known.get(start)

    def _search(self, start: State) -> None:
        came_from: dict[State, State | None] = {start: None}
        waiting = [start]
        while waiting:
            state = waiting.pop()
            if self._known.get(state) or self._fighters.outcome(Table(self._explorer.rules, state)):
                way: State | None = state
                while way is not None:
                    self._known[way], way = True, came_from[way]
                return
            later = (
                [] if state in self._known else [each for each in self._next(state) if each not in came_from]
            )
            came_from |= dict.fromkeys(later, state)
            # The most hurt are tried first, since they are the nearest to an end.
            waiting += sorted(later, key=lambda each: -sum(character.health for character in each.characters))
        self._known |= dict.fromkeys(came_from, False)
        self._stuck = True

    def _next(self, state: State) -> Iterable[State]:
        ends = [self._explorer.turn(_with_fortune(state, points), self._tactics) for points in (0, _PLENTY)]
        return dict.fromkeys(_with_fortune(end.state, 0) for each in ends for end in each)


def _with_fortune(state: State, points: int) -> State:
    fortune = Fortune(points, points)
    cast = tuple(c if c.npc else attrs.evolve(c, fortune=fortune) for c in state.characters)
    return attrs.evolve(state, characters=cast)


class Watch:
    """Follows one fight from round to round, and says when to give it up.

    Attributes:
        quiet: The rounds for which nothing has happened.
    """

    def __init__(self, patience: int) -> None:
        self.quiet, self._patience, self._since = 0, patience, 0
        self._progress: object = None

    def stop(self, round: int, progress: object, can_end: Callable[[], bool | None]) -> Stop | None:
        """Why to stop at the start of this round, if there is a reason.

        Args:
            round: Counted from 1.
            progress: Anything that changes when something happens, such as everyone's health.
            can_end: Asks a `Search`.
        """
        if progress != self._progress:
            self._progress, self._since = progress, round
        before, self.quiet = self.quiet, round - self._since
        if round > MAX_ROUNDS or self.quiet >= STALEMATE_ROUNDS or before < self._patience <= self.quiet:
            if (ends := can_end()) is False:
                return "stalemate"
            if round > MAX_ROUNDS or (ends is None and self.quiet >= STALEMATE_ROUNDS):
                return "overlong"
        return None
