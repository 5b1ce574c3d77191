"""Confidence intervals for a share, a difference of shares, and a mean."""

import math
from statistics import NormalDist
from typing import NamedTuple

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.validation import brief

CONFIDENCE = 0.95
_LARGEST_POWER = 700  # Past this, a float overflows.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(share: float, runs: float, confidence: float) -> tuple[float, float]:
    z, p, n = _z(confidence), share, runs
    middle, spread = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    low, high = ((middle + sign * spread) / (1 + z * z / n) for sign in (-1, 1))
    return max(0.0, min(low, p)), min(1.0, max(high, p))


def runs_behind(estimate: Estimate) -> float:
    """The number of runs for which this would be the Wilson interval."""
    end = estimate.low if estimate.value > 0.5 else estimate.high
    return _z(CONFIDENCE) ** 2 * end * (1 - end) / (estimate.value - end) ** 2


def of_difference(first: Estimate, second: Estimate, correlation: float) -> Estimate:
    """The second less the first, by Newcombe's method for paired shares."""

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(0.0, one * one + other * other - 2 * correlation * one * other))

    value = second.value - first.value
    below = reach(second.value - second.low, first.high - first.value)
    above = reach(second.high - second.value, first.value - first.low)
    return Estimate(value, value - below, value + above)


def of_mean(mean: float, variance: float, runs: int, confidence: float) -> tuple[float, float]:
    """For numbers from 1 up with a long tail, such as rounds: Student's interval, on a scale of ratios."""
    z = _z(confidence)
    if runs < 2:
        return 1.0, math.inf
    # A few runs can all take as long, which would give no width. So one deviation of 0.7 means is added.
    squares = variance * runs + (0.7 * mean) ** 2
    ratio = math.exp(
        min(_student(z, runs - 1) * math.sqrt(squares / (runs - 1) / runs) / mean, _LARGEST_POWER)
    )
    return max(1.0, mean / ratio), mean * ratio


def _student(z: float, freedom: int) -> float:
    """The quantile of Student's t that matches a normal quantile, by Wallace's approximation reversed."""
    power = (z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom
    return math.sqrt(freedom * math.expm1(power))


def _z(confidence: float) -> float:
    if type(confidence) is not float or not 0 < confidence < 1 - 1e-15:
        raise BadValueError(f"The confidence must be between 0 and 1, such as 0.95, not {brief(confidence)}.")
    return NormalDist().inv_cdf((1 + confidence) / 2)
