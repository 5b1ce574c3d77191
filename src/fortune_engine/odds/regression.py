"""Least squares: how much each of several causes adds to a result, and how sure that is."""

import math
import operator
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# It keeps the sums solvable where two causes always came together.
_RIDGE = 1e-6


class Effect(NamedTuple):
    """What one more of a cause adds, and the standard error of that."""

    size: float
    error: float


def effects(causes: Sequence[Sequence[float]], results: Sequence[float]) -> list[Effect]:
    """Each of the `causes` has a value for each of the `results`."""
    columns, ys = [_centred(each) for each in causes], _centred(results)
    inverse = _inverse([[_dot(a, b) for b in columns] for a in columns])
    with_results = [_dot(column, ys) for column in columns]
    sizes = [_dot(row, with_results) for row in inverse]
    unexplained = max(0.0, _dot(ys, ys) - _dot(sizes, with_results)) / max(1, len(ys) - len(columns) - 1)
    return [Effect(size, math.sqrt(unexplained * abs(inverse[n][n]))) for n, size in enumerate(sizes)]


def _centred(values: Sequence[float]) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return math.fsum(map(operator.mul, first, second))


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss and Jordan. The matrix is symmetric and positive, so no rows need swapping."""
    size = len(matrix)
    rows = [[*row, *(float(n == place) for n in range(size))] for place, row in enumerate(matrix)]
    for n in range(size):
        rows[n][n] += _RIDGE
    for n in range(size):
        pivot = rows[n] = [value / rows[n][n] for value in rows[n]]
        for place, row in enumerate(rows):
            if place != n:
                rows[place] = [value - row[n] * above for value, above in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
