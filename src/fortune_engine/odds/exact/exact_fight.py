"""Exact odds for a whole fight: work out each turn's transitions once, and push probability through them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from fortune_engine.errors import BadValueError
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, Spend
from fortune_engine.game.play.scene import Scene
from fortune_engine.game.stack.envelope import NO_RNG
from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.exact.explorer import DEFAULT_BUDGET, Budget, Explorer, Node
from fortune_engine.odds.exact.unread_fortune import PoolRead, keeping
from fortune_engine.odds.outcomes import (
    Fact,
    Fighters,
    FightOdds,
    Outcome,
    Tally,
    as_game,
    facts_of_falls,
    open_fight,
)
from fortune_engine.odds.simulated.order_race import MOST_TRIALS
from fortune_engine.odds.simulated.plan_search import planned
from fortune_engine.odds.simulated.runs import Job
from fortune_engine.odds.stalemates import Search, Watch
from fortune_engine.odds.tactics import Tactics

T = TypeVar("T")

# Probability is counted in whole units of 1 / ONE, and always rounded down.
ONE = 1 << 96
# Adding one share to one state costs about this fraction of a machine step.
_PUSHES_IN_A_STEP = 20

Transitions = tuple[int, list[tuple[int, int, int]]]
"""The total weight, and for each end of a turn: the next position, the rounds that pass, its weight."""


class _Graph:
    """The positions of a fight between turns, numbered as they are found."""

    def __init__(self, explorer: Explorer, fighters: Fighters, tactics: Tactics) -> None:
        self.explorer, self.fighters, self.tactics = explorer, fighters, tactics
        self.numbers: dict[tuple[State, frozenset[str]], int] = {}
        self.positions: list[tuple[State, frozenset[str]]] = []
        self.outcomes: list[Outcome | None] = []
        self.transitions: dict[int, Transitions] = {}
        self._fallen: dict[State, frozenset[str]] = {}

    def _number(self, state: State, down: frozenset[str]) -> int:
        """A position is a state, and who has been down so far."""
        if (fallen := self._fallen.get(state)) is None:
            fallen = self._fallen[state] = self.fighters.fallen(self.explorer.table(Node(state, 0, None)))
        position = state, down | fallen
        if (number := self.numbers.setdefault(position, len(self.positions))) == len(self.positions):
            self.positions.append(position)
            self.outcomes.append(self.fighters.outcome(self.explorer.table(Node(state, 0, None))))
        return number

    def _transitions(self, ends: Counter[Node], down: frozenset[str]) -> Transitions:
        return ends.total(), [(self._number(end.state, down), end.round, w) for end, w in ends.items()]

    def opening(self, state: State) -> Transitions:
        table = self.explorer.table(Node(state, 0, None))
        open_fight(table)
        table.envelope.round = 0
        return self._transitions(self.explorer.endings([self.explorer.settle(table)]), frozenset())

    def turn(self, number: int) -> Transitions:
        if number not in self.transitions:
            state, down = self.positions[number]
            total, edges = self._transitions(self.explorer.turn(state, self.tactics), down)
            # Where nobody can act not even the round changes, so one is counted here.
            self.transitions[number] = total, [(number, 1, total)] if edges == [(number, 0, total)] else edges
        return self.transitions[number]


def _with_fewest_pools(state: State, policies: Policies, solve: Callable[[State], T]) -> T:
    """Solve with no fortune in the states, and again with each pool that turns out to be read."""
    if type(policies) is not Spend:
        return solve(state)
    kept: set[tuple[str, Pool]] = set()
    while True:
        try:
            return solve(keeping(state, kept))
        except PoolRead as read:
            kept.add(read.pool)


def fight(
    scene_or_game: Scene | Game,
    *,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    area_size: int | None = None,
    tolerance: float = 1e-9,
    budget: int = DEFAULT_BUDGET,
) -> FightOdds:
    """The exact odds of fighting until one side is left. It suits duels and other small fights.

    Everyone plays sensibly. `tactics`, `players`, `npcs`, `policy` and `area_size` are as for `assess`.

    Args:
        scene_or_game: Its encounter is started if none is running. Rounds are counted from the present one.
        tolerance: How much may be left `undecided`, unless the fight can be a stalemate or overlong.
        budget: The most machine steps to take before giving up with a `BudgetError`.
    """
    game = as_game(scene_or_game, area_size)
    fighters = Fighters.of(game)
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    if type(tolerance) is not float or not 1e-15 <= tolerance < 1:
        raise BadValueError(
            f"The tolerance must be from 1e-15 up to 1, such as 1e-6, not {brief(tolerance)}."
        )
    explorer = Explorer(game.rules, play.policies, Budget(budget))
    # Each mix of healths is a position to visit, so a large fight can be refused before any work is done.
    Budget(budget).spend(2 * math.prod(min(game[who].health, 5) or 1 for who in fighters.ids))

    job = Job(game.rules, game._state, fighters, play.policies, play.tactics, NO_RNG)
    tactics = planned(job, play.is_sensible, MOST_TRIALS, None).tactics

    def solve(state: State) -> Tally:
        flow = _Flow(_Graph(explorer, fighters, tactics), state, tolerance)
        while flow.next_round():
            pass
        return flow.totals()

    tally = _with_fewest_pools(game._state, play.policies, solve)
    return FightOdds(**tally.fields(fighters), play=str(play))


class _Flow:
    """Moves the probability of each position on through the graph, a round at a time."""

    def __init__(self, graph: _Graph, state: State, tolerance: float) -> None:
        self.graph, self.round, self.stopped = graph, 0, False
        self._search = Search(graph.explorer.rules, graph.fighters, graph.explorer.policies, graph.tactics)
        self._watch = Watch(self._search.patience)
        # Half the tolerance may be pruned on the way, and half left over at the end.
        self.prunable = self.enough = int(ONE * tolerance) // 2
        self.by_round: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.ended: defaultdict[int, int] = defaultdict(int)
        self.rounds: defaultdict[int, int] = defaultdict(int)
        self._spread(ONE, graph.opening(state), 1)

    def next_round(self) -> bool:
        """Play a round, and say whether another is worth playing."""
        self.round += 1
        while shares := self.by_round.pop(self.round, None):
            self._push(shares, self.round)
        if sum(sum(shares.values()) for shares in self.by_round.values()) <= self.enough:
            return False
        self.stopped = self._watch.stop(self.round + 1, sum(self.rounds.values()), self._can_end) is not None
        return not self.stopped

    def _left(self) -> Iterator[tuple[int, int]]:
        """Each position that has not ended, and its probability."""
        for shares in self.by_round.values():
            yield from shares.items()

    def _can_end_from(self, number: int) -> bool | None:
        return self._search.can_end(self.graph.positions[number][0])

    def _can_end(self) -> bool | None:
        verdicts = (self._can_end_from(number) for number, _ in self._left())
        return next((ends for ends in verdicts if ends is not False), False)

    def totals(self) -> Tally:
        tally, graph = Tally(ONE), self.graph

        def add(number: int, weight: int, *facts: Fact) -> None:
            for fact in (*facts, *facts_of_falls(graph.fighters, graph.positions[number][1])):
                tally.add(fact, weight)

        for rounds, weight in self.rounds.items():
            tally.add(("rounds", rounds), weight)
        for number, weight in self.ended.items():
            outcome = graph.outcomes[number]
            assert outcome is not None
            fled = (("fled", who) for who in outcome.fled)
            add(number, weight, ("outcome", outcome), ("winner", outcome.winner), *fled)
        for number, share in self._left() if self.stopped else ():
            add(number, share, ("stop", "stalemate" if self._can_end_from(number) is False else "overlong"))
        return tally

    def _push(self, shares: dict[int, int], round: int) -> None:
        """Take one turn from each position."""
        graph, pushes, negligible = self.graph, 0, self.prunable >> 10
        for number, share in shares.items():
            if share <= negligible and share <= self.prunable and number not in graph.transitions:
                self.prunable -= share
            else:
                pushes += self._spread(share, graph.transitions.get(number) or graph.turn(number), round)
        graph.explorer.budget.spend(1 + pushes // _PUSHES_IN_A_STEP)

    def _spread(self, share: int, transitions: Transitions, round: int) -> int:
        (total, edges), outcomes, by_round = transitions, self.graph.outcomes, self.by_round
        for after, rounds, weight in edges:
            part = share * weight // total
            if outcomes[after]:
                self.ended[after] += part
                self.rounds[round] += part
            elif part:
                by_round[round + rounds][after] += part
        return len(edges)
