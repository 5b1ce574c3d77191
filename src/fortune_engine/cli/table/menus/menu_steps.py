"""Carrying out the line of a menu that was chosen."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import fortune_engine as fe
from fortune_engine.cli.prompts import Back, complain
from fortune_engine.cli.table.running.live_game import LiveGame

Asker = Callable[[fe.Game], fe.Move | Sequence[fe.Move] | None]
"""A function that asks more questions, and may return one move or several."""

Step = fe.Move | Asker


class Abandoned(Exception):  # noqa: N818 - It is no error.
    """Raised to drop the questions in progress and return to the main menu."""


def take(live: LiveGame, step: Step) -> None:
    """Play a step. If the user goes back or the engine refuses, nothing changes."""
    try:
        with suppress(Back):
            moves = step if isinstance(step, fe.Move) else step(live.game)
            if moves:
                live.play(*([moves] if isinstance(moves, fe.Move) else moves))
    except fe.FortuneError as error:
        complain(error)
