"""Exact odds for a whole fight: work out each turn's transitions once, and push probability through them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from fortune_engine.errors import BadValueError, BudgetError
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, Spend
from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.explorer import DEFAULT_BUDGET, NO_SPENDING, Budget, Explorer, Node
from fortune_engine.odds.outcomes import (
    MAX_ROUNDS,
    STALEMATE_ROUNDS,
    Fighters,
    FightOdds,
    Outcome,
    Tally,
    open_fight,
)
from fortune_engine.odds.pools import PoolRead, keeping
from fortune_engine.odds.tactics import Tactics, check_tactics, legal_suggestions, random_foe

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

    def _ends(self, starts: Iterable[Node], down: frozenset[str]) -> Transitions:
        ends = self.explorer.endings(starts)
        return sum(ends.values()), [(self._number(end.state, down), end.round, w) for end, w in ends.items()]

    def opening(self, state: State) -> Transitions:
        table = self.explorer.table(Node(state, 0, None))
        open_fight(table)
        table.round = 0
        return self._ends([self.explorer.settle(table)], frozenset())

    def turn(self, number: int) -> Transitions:
        if number not in self.transitions:
            state, down = self.positions[number]
            node, starts = Node(state, 0, None), []
            for move in legal_suggestions(self.explorer.table(node), self.tactics):
                table = self.explorer.table(node)
                plan(table, move)()
                starts.append(self.explorer.settle(table))
            total, edges = self._ends(starts, down)
            # Where nobody can act, not even the round changes. That probability is left undecided.
            self.transitions[number] = total, [] if edges == [(number, 0, total)] else edges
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
    game: Game,
    *,
    policy: Policies = NO_SPENDING,
    tactics: Tactics = random_foe,
    tolerance: float = 1e-9,
    budget: int = DEFAULT_BUDGET,
) -> FightOdds:
    """The odds of fighting until one side is left, with a true error bound. It suits duels and small fights.

    Args:
        game: Its encounter is started if none is running. Rounds are counted from the present one.
        policy: Answers decisions. One that it leaves unanswered is accepted.
        tactics: What each fighter does with their turn.
        tolerance: How much may be left `undecided`, unless the fight can be a stalemate.
        budget: The most machine steps to take before giving up with a `BudgetError`.
    """
    fighters = Fighters.of(game)
    if type(tolerance) is not float or not 1e-15 <= tolerance < 1:
        raise BadValueError(
            f"The tolerance must be from 1e-15 up to 1, such as 1e-6, not {brief(tolerance)}."
        )
    explorer, tactics = Explorer(game.rules, policy, Budget(budget)), check_tactics(tactics)
    # Each mix of healths is a position to visit, so a large fight can be refused before any work is done.
    Budget(budget).spend(2 * math.prod(min(game[who].health, 5) or 1 for who in fighters.ids))

    def solve(state: State) -> Tally:
        flow = _Flow(_Graph(explorer, fighters, tactics), state, tolerance)
        while flow.next_round():
            pass
        return flow.totals()

    return FightOdds(**_with_fewest_pools(game._state, policy, solve).fields(fighters, ONE))


def is_stalemate(explorer: Explorer, fighters: Fighters, tactics: Tactics, state: State) -> bool:
    """Whether `fight` would find no end at all. Past the explorer's budget, the answer is no."""

    def solve(state: State) -> bool:
        flow = _Flow(_Graph(explorer, fighters, tactics), state, 1e-6)
        while flow.next_round() and not flow.ended:
            pass
        return not flow.ended

    try:
        return _with_fewest_pools(state, explorer.policies, solve)
    except BudgetError:
        return False


class _Flow:
    """Probability on its way through a graph, a round at a time."""

    def __init__(self, graph: _Graph, state: State, tolerance: float) -> None:
        self.graph, self.round = graph, 0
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
        left = sum(sum(shares.values()) for shares in self.by_round.values())
        stalemate = self.round - max(self.rounds, default=0) >= STALEMATE_ROUNDS
        return left > self.enough and self.round < MAX_ROUNDS and not stalemate

    def totals(self) -> Tally:
        tally = Tally(rounds=Counter(self.rounds))
        for number, weight in self.ended.items():
            outcome = self.graph.outcomes[number]
            assert outcome is not None
            tally.add(self.graph.fighters, outcome, self.graph.positions[number][1], weight)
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
