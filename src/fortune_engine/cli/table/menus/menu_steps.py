"""What a line of a menu leads to."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import fortune_engine as fe
from fortune_engine.cli.prompts import Back, complain
from fortune_engine.cli.table.running.live_game import LiveGame

Asker = Callable[[fe.Game], fe.Move | Sequence[fe.Move] | None]
"""More questions, which may end in a move or in several."""

Step = fe.Move | Asker


class Abandoned(Exception):  # noqa: N818 - It is no error.
    """The questions that were being asked are dropped."""


def take(live: LiveGame, step: Step) -> None:
    """Going back or a refusal changes nothing."""
    try:
        with suppress(Back):
            moves = step if isinstance(step, fe.Move) else step(live.game)
            if moves:
                live.play(*([moves] if isinstance(moves, fe.Move) else moves))
    except fe.FortuneError as error:
        complain(error)
