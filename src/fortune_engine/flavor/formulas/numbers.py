"""The nodes that do arithmetic. Every number is whole."""

import operator
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from fortune_engine.flavor.formulas.lookups import Constant
from fortune_engine.flavor.formulas.tree import Node, Scope, Voice
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_NUMBER

# Room for a percentage of a product of the largest numbers.
_MOST = MAX_NUMBER**3


class Operation(NamedTuple):
    """`binds` is higher for one that is done first."""

    do: Callable[[int, int], int]
    words: str
    binds: int = 0


OPERATIONS = {
    "+": Operation(operator.add, "{} plus {}", 1),
    "-": Operation(operator.sub, "{} minus {}", 1),
    "*": Operation(operator.mul, "{} times {}", 2),
    "/": Operation(lambda left, right: right and left // right, "{} divided by {}", 2),
    "%": Operation(lambda left, right: right and left % right, "what is left of {} after dividing by {}"),
    "min": Operation(min, "the lower of {} and {}"),
    "max": Operation(max, "the higher of {} and {}"),
}


@inner_value(slots=False, eq=False)
class Arithmetic(Node):
    sign: str
    left: Node
    right: Node

    sort = "number"

    def value(self, scope: Scope) -> int:
        result = OPERATIONS[self.sign].do(self.left.value(scope), self.right.value(scope))
        return result if -_MOST <= result <= _MOST else _MOST if result > 0 else -_MOST

    @property
    def span(self) -> tuple[int, int]:
        low, high = self.right.span
        if self.sign == "%":
            return min(0, low), max(0, high)
        # The bounds come from the operands' bounds, except that a quotient is largest next to 0.
        rights = {low, high, *(near for near in (-1, 0, 1) if low <= near <= high)}
        ends = [OPERATIONS[self.sign].do(*pair) for pair in product(self.left.span, rights)]
        return min(ends), max(ends)

    def words(self, voice: Voice, so: bool = True) -> str:
        operation = OPERATIONS[self.sign]
        left, right = self._side(self.left, voice, 0), self._side(self.right, voice, 1)
        match self.sign, self.left, self.right:
            case "*", Constant(2), _:
                return f"twice {right}"
            case "*", _, Constant(2):
                return f"twice {self._side(self.left, voice, 1)}"
            case "/", _, Constant(2):
                return f"half {self._side(self.left, voice, 1)}"
            case "-", Constant(0), Arithmetic("min" | "max"):
                return f"minus {self.right.words(voice)}"
            case "-", Constant(0), _:
                return f"minus {right}"
        return operation.words.format(left, right)

    def _side(self, side: Node, voice: Voice, later: int) -> str:
        """In brackets, wherever the words could be read in two ways."""
        binds = OPERATIONS[self.sign].binds
        inner = OPERATIONS[side.sign].binds if isinstance(side, Arithmetic) else 3
        words = side.words(voice)
        return f"({words})" if not inner or inner < binds + later or ", or else " in words else words
