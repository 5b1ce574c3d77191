"""Answering each question of chance in every possible way. No rule is known here."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fortune_engine.errors import BudgetError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.frames import Chance
from fortune_engine.game.machine import run
from fortune_engine.game.pending import Result
from fortune_engine.game.policies import Policies, Spend, check_policies
from fortune_engine.game.state import State
from fortune_engine.game.table import Table
from fortune_engine.mechanics.limits import whole

DEFAULT_BUDGET = 500_000
MAX_BUDGET = 10**15
NO_SPENDING = Spend()


class Budget:
    """Machine steps. A step that costs more time or memory than most counts as several."""

    def __init__(self, steps: int) -> None:
        self.steps = self.left = whole(steps, "The budget", 1, MAX_BUDGET)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise BudgetError(
                f"Exact odds for this would take more than the budget of {self.steps:,} steps. "
                "Use simulate for an estimate, or raise budget=."
            )


class Node(NamedTuple):
    """A point at which the machine has stopped. Equal ones are merged."""

    state: State
    round: int
    results: tuple[Result, ...] | None


def table_for(rules: Rulebook, node: Node, policies: Policies) -> Table:
    table = Table(rules, node.state)
    table.round, table.results = node.round, node.results
    if type(policies) is Spend:
        table.heeds = policies._heeds
    return table


class Explorer:
    def __init__(self, rules: Rulebook, policies: Policies, budget: Budget) -> None:
        self.rules, self.policies, self.budget = rules, check_policies(policies), budget

    def table(self, node: Node) -> Table:
        return table_for(self.rules, node, self.policies)

    def settle(self, table: Table) -> Node:
        """Run on to the next question of chance, or to the end of the move."""
        steps = 1 + run(table, self.policies, generate=False, ask=False)
        # Effects make each step slower, and a large cast or a tall stack makes each state bigger.
        self.budget.spend(steps * (2 if table.index.channels else 1) + (len(table) + len(table.stack)) // 3)
        return Node(table.freeze(), table.round, table.results)

    def _answers(self, node: Node) -> Iterator[tuple[Node, int]]:
        chance = node.state.stack[-1]
        assert isinstance(chance, Chance)
        for outcome, ways in chance.outcomes(self.table(node)):
            table = self.table(node)
            table.stack.pop()
            chance.resolve(table, outcome)
            yield self.settle(table), ways

    def endings(self, starts: Iterable[Node]) -> dict[Node, int]:
        """Where a move can end, with whole weights, from starts that are each as likely."""
        known: dict[Node, dict[Node, int]] = {}
        frontier = _merged((node, 1) for node in starts)
        ended: dict[Node, int] = {}
        while True:
            for node in [node for node in frontier if not node.state.stack]:
                ended[node] = ended.get(node, 0) + frontier.pop(node)
            if not frontier:
                return ended
            for node in frontier:
                if node not in known:
                    known[node] = _merged(self._answers(node))
            # Whole numbers over one denominator are many times faster than fractions.
            totals = {node: sum(known[node].values()) for node in frontier}
            scale = math.lcm(*totals.values())
            ended = {node: weight * scale for node, weight in ended.items()}
            frontier = _merged(
                (after, weight * ways * (scale // totals[node]))
                for node, weight in frontier.items()
                for after, ways in known[node].items()
            )
            self.budget.spend(
                (len(ended) + len(frontier)) * (256 + max(frontier.values()).bit_length()) // 1024
            )


def _merged(weighted: Iterable[tuple[Node, int]]) -> dict[Node, int]:
    merged: dict[Node, int] = {}
    for node, weight in weighted:
        merged[node] = merged.get(node, 0) + weight
    return merged
