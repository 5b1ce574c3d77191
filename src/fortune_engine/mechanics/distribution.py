"""Exact chances."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from fortune_engine.charts import Bar, bars
from fortune_engine.errors import BadValueError, printable
from fortune_engine.mechanics.validation import brief

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

_ROWS_SHOWN = 40


class Distribution(Mapping[T, Fraction]):
    """An immutable mapping from each possible value to its exact chance. The chances sum to 1.

    Build one from weights, which need not sum to anything: `Distribution({"hit": 14, "miss": 31})`.
    Values come in order where they have one. `print` shows a table, and a notebook a bar chart.
    """

    __slots__ = ("_total", "_weights")

    def __init__(self, weights: Mapping[T, int | Fraction] | Iterable[tuple[T, int | Fraction]]) -> None:
        merged: defaultdict[Any, int | Fraction] = defaultdict(int)
        for value, weight in weights.items() if isinstance(weights, Mapping) else weights:
            if not isinstance(weight, int | Fraction) or weight < 0:
                raise BadValueError(
                    f"A weight is a whole number or a Fraction from 0 up, not {brief(weight)}."
                )
            if weight:
                try:
                    merged[value] += weight
                except TypeError:
                    raise BadValueError(f"A value must be hashable, and {brief(value)} is not.") from None
        try:
            order = sorted(merged)
        except TypeError:
            order = sorted(merged, key=merged.__getitem__, reverse=True)
        scale = math.lcm(*[weight.denominator for weight in merged.values()])
        self._weights: dict[T, int] = {value: int(merged[value] * scale) for value in order}
        self._total = sum(self._weights.values())

    def __getitem__(self, value: T) -> Fraction:
        return Fraction(self._weights[value], self._total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def map(self, function: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `function(value)`."""
        return Distribution((function(value), weight) for value, weight in self._weights.items())

    def chance(self, test: Callable[[T], object]) -> Fraction:
        """The chance of a value that passes `test`."""
        return Fraction(
            sum(weight for value, weight in self._weights.items() if test(value)), self._total or 1
        )

    def _numbers(self) -> list[tuple[Fraction, int]]:
        numbers = []
        value: object
        for value, weight in self._weights.items():
            if not isinstance(value, int | float | Fraction):
                raise BadValueError(f"That needs numbers, not {brief(value)}. Use map() to pick one out.")
            numbers.append((Fraction(value), weight))
        return numbers

    def at_least(self, number: int) -> Fraction:
        """The chance of `number` or more."""
        return Fraction(sum(weight for value, weight in self._numbers() if value >= number), self._total or 1)

    def at_most(self, number: int) -> Fraction:
        """The chance of `number` or less."""
        return Fraction(sum(weight for value, weight in self._numbers() if value <= number), self._total or 1)

    def mean(self) -> Fraction:
        """The average value."""
        if not self._total:
            raise BadValueError("Nothing can happen here, so there is no mean.")
        return sum((value * weight for value, weight in self._numbers()), Fraction()) / self._total

    def _rows(self) -> list[tuple[str, Fraction, float]]:
        """Each value as text, with its chance and the length of its bar from 0 to 1."""
        tallest = max(self._weights.values(), default=1)
        shown = set(sorted(self._weights, key=self._weights.__getitem__, reverse=True)[:_ROWS_SHOWN])
        rows = [(printable(str(v)), self[v], w / tallest) for v, w in self._weights.items() if v in shown]
        if len(shown) < len(self):
            rows.append((f"{len(self) - len(shown)} others", self.chance(lambda v: v not in shown), 0.0))
        return rows

    def __str__(self) -> str:
        rows = [(label, chance, _exact(chance), bar) for label, chance, bar in self._rows()]
        labels = max((len(row[0]) for row in rows), default=0)
        fractions = max((len(row[2]) for row in rows), default=0)
        return "\n".join(
            f"{label:>{labels}} {float(chance):7.2%} {exact:>{fractions}} {'#' * round(bar * 30)}".rstrip()
            for label, chance, exact, bar in rows
        )

    def __repr__(self) -> str:
        return f"Distribution({dict(self)!r})"

    def _repr_html_(self) -> str:
        return bars({"": [Bar(label, bar, f"{float(p):.2%} {_exact(p)}") for label, p, bar in self._rows()]})


def _exact(chance: Fraction) -> str:
    """A fraction, when it is short enough to mean something to a reader."""
    return str(chance) if chance.denominator < 10**6 else ""
