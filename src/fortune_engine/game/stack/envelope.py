"""The generator and the events of a move, which are kept outside the state."""

import attrs

from fortune_engine.events import Event
from fortune_engine.game.model.pending import Result
from fortune_engine.game.stack.formula_work import FormulaWork
from fortune_engine.mechanics.rng import Rng

NO_RNG = Rng(0)


@attrs.define
class Envelope:
    """The generator and the record of play. The solver merges equal states, so these are kept outside them.

    Attributes:
        results: How the checks of this action ended, or `None` if nobody wants to know.
        events: What has happened in this move, or `None` if nobody wants to know.
        work: What this move's formulas have done, once one goes through a large crowd.
    """

    rng: Rng = NO_RNG
    round: int = 0
    manual: bool = False
    results: tuple[Result, ...] | None = None
    events: list[Event] | None = None
    work: FormulaWork | None = None
