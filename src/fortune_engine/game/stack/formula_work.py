"""The work that one move's formulas do in going through crowds: it is shared, and it is limited."""

from collections.abc import Callable, Hashable, Iterable
from operator import is_
from typing import Any

import attrs

from fortune_engine.errors import LimitError
from fortune_engine.mechanics.limits import MAX_FORMULA_WORK


@attrs.define
class FormulaWork:
    """The values in `known` stay valid while the objects in `drawn_from` are unchanged."""

    done: int = 0
    known: dict[Hashable, Any] = attrs.Factory(dict)
    drawn_from: list[object] = attrs.Factory(list)

    def add(self, work: int, asked: Callable[[], str]) -> None:
        self.done += work
        if self.done > MAX_FORMULA_WORK:
            self.done = 0
            raise LimitError(
                f"The formulas of one move looked at characters more than the limit of {MAX_FORMULA_WORK:,} "
                f"times. The last asked about {asked()}. Use fewer targets, or a smaller cast."
            )

    def shared(self, state: Iterable[object]) -> dict[Hashable, Any]:
        now = list(state)
        if len(now) != len(self.drawn_from) or not all(map(is_, now, self.drawn_from)):
            self.known, self.drawn_from = {}, now
        return self.known
