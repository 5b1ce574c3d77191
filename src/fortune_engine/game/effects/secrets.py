"""Secrets (S2): revealing a hidden NPC, and what becomes of a player's move that a secret stands against."""

from collections.abc import Callable
from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import CameToNothing, Revealed
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table


def reveal(table: Table, who: str) -> None:
    if table[who].hidden:
        table.put(attrs.evolve(table[who], hidden=False))
        table.recast()
        table.tell(Revealed, table.ref(who))


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except IllegalMoveError:
        return False
    return True


def in_truth(occasion: Occasion, check: Callable[[Occasion], object]) -> Occasion | None:
    """The targets on which an action really works, after it was judged without secrets."""
    left = [each for each in occasion.singly() if passes(partial(check, each))]
    return (
        attrs.evolve(occasion, targets=tuple(who for each in left for who in each.targets)) if left else None
    )


def come_to_nothing(table: Table, who: str) -> None:
    table.tell(CameToNothing, table.ref(who), False)
