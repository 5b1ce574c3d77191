"""Solving linear equations whose matrix is symmetric and positive definite, by Cholesky's method."""

import math
from collections.abc import Sequence
from operator import mul


class Cholesky:
    """Of the matrix, it reads only each row up to the diagonal."""

    def __init__(self, matrix: Sequence[Sequence[float]]) -> None:
        self._root: list[list[float]] = []
        for size, row in enumerate(matrix):
            found = self._forwards(row)
            self._root.append([*found, math.sqrt(row[size] - sum(map(mul, found, found)))])

    def _forwards(self, vector: Sequence[float]) -> list[float]:
        found: list[float] = []
        for row, each in zip(self._root, vector, strict=False):
            found.append((each - sum(map(mul, row, found))) / row[-1])
        return found

    def solved(self, vector: Sequence[float]) -> list[float]:
        """What the matrix turns into this."""
        left, found = self._forwards(vector), []
        for row in reversed(self._root):
            found.append(last := left.pop() / row[-1])
            left = [each - last * by for each, by in zip(left, row, strict=False)]
        return found[::-1]

    def inverse_square(self, vector: Sequence[float]) -> float:
        """The vector times `solved` of it."""
        return math.hypot(*self._forwards(vector)) ** 2
