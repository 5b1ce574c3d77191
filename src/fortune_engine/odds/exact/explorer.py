"""Exploring a move by answering each question of chance in every possible way. It knows no rule."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fortune_engine.errors import BudgetError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.pending import Result
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Standing
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.questions import Chance
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.validation import whole
from fortune_engine.odds.tactics import Tactics, legal_suggestions

DEFAULT_BUDGET = 500_000
MAX_BUDGET = 10**15
_HELD_IN_A_STEP = 40
_DRAWS_REMEMBERED = 4_096


class Budget:
    """Machine steps. A step that costs more time or memory than most counts as several."""

    def __init__(self, steps: int) -> None:
        self.steps = self.left = whole(steps, "The budget", 1, MAX_BUDGET)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetError(
                f"Exact odds for this would take more than the budget of {self.steps:,} steps. "
                "For a fight, assess and simulate give an estimate at any size. Or raise budget=."
            )


class Node(NamedTuple):
    """A point at which the machine has stopped. Equal nodes are merged."""

    state: State
    round: int
    results: tuple[Result, ...] | None


class Explorer:
    def __init__(self, rules: Rulebook, policies: Standing, budget: Budget) -> None:
        self.rules, self.policies, self.budget = rules, policies, budget
        # A redraw leads to the same draw that starts a turn with one point less, so draws are remembered.
        self.answers = lru_cache(_DRAWS_REMEMBERED)(self._answers)

    def table(self, node: Node) -> Table:
        return Table(self.rules, node.state, Envelope(round=node.round, results=node.results))

    def settle(self, table: Table) -> Node:
        """Run on to the next question of chance, or to the end of the move."""
        steps = 1 + run(table, self.policies, generate=False, ask=False)
        # Effects and long lists of gear slow each step, and a large cast or a tall stack swells each state.
        held = sum(len(kit.holdings) + len(kit.items) for kit in table.index.kits.values())
        pace = (2 if table.index.channels else 1) + held // _HELD_IN_A_STEP
        self.budget.spend(steps * pace + (len(table) + len(table.stack)) // 3)
        return Node(table.freeze(), table.envelope.round, table.envelope.results)

    def turn(self, state: State, tactics: Tactics) -> Counter[Node]:
        """Where the next move can end. Each legal move that the tactics suggest is equally likely."""
        node, starts = Node(state, 0, None), []
        for move in legal_suggestions(self.table(node), tactics):
            table = self.table(node)
            plan(table, move)()
            starts.append(self.settle(table))
        return self.endings(starts)

    def _answers(self, node: Node) -> Counter[Node]:
        """Where each answer to the waiting question of chance leads, with the number of ways to get there."""
        chance, found = node.state.stack[-1], Counter[Node]()
        assert isinstance(chance, Chance)
        for outcome, ways in chance.outcomes(self.table(node)):
            table = self.table(node)
            table.stack.pop()
            chance.resolve(table, outcome)
            found[self.settle(table)] += ways
        return found

    def endings(self, starts: Iterable[Node]) -> Counter[Node]:
        """Where a move can end, with whole weights, from starts that are equally likely."""
        known: dict[Node, Counter[Node]] = {}
        frontier, ended = Counter(starts), Counter[Node]()
        while True:
            ended.update({node: frontier.pop(node) for node in list(frontier) if not node.state.stack})
            if not frontier:
                return ended
            known |= {node: self.answers(node) for node in frontier if node not in known}
            # Whole numbers over one denominator are many times faster than fractions.
            scale = math.lcm(*(known[node].total() for node in frontier))
            ended = Counter({node: weight * scale for node, weight in ended.items()})
            waiting, frontier = frontier, Counter()
            for node, weight in waiting.items():
                share = weight * scale // known[node].total()
                frontier.update({after: share * ways for after, ways in known[node].items()})
            self.budget.spend(
                (len(ended) + len(frontier)) * (256 + max(frontier.values()).bit_length()) // 1024
            )
