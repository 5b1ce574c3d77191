"""Playing a scene with chosen cards."""

from collections.abc import Sequence

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import Event
from fortune_engine.game.model.moves import Accept, Answer, Drew, Move, Rolled
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import play, why_not
from fortune_engine.mechanics.validation import brief


def script(
    game: Game, *steps: Move | Sequence[int] | int, finish: bool = True
) -> tuple[Game, tuple[Event, ...]]:
    """Play moves with the cards and rolls that you choose: `script(game, Attack("ann", "orc"), [1, 2])`.

    Args:
        game: Any game. Its generator is not used.
        steps: Moves; lists, which are the cards drawn; and numbers, which are d100 rolls. A decision
            that is in the way of the next step is accepted.
        finish: Accept what is pending at the end, and refuse to end while cards or a roll are wanted.
            With `False`, the game is returned as it waits.

    Returns:
        The game after the last step, and all the events.
    """
    now, told = attrs.evolve(game, manual=True), list[Event]()

    def take(move: Move) -> None:
        nonlocal now
        now, events = play(now, move)
        told.extend(events)

    for number, step in enumerate(steps, 1):
        move = step if isinstance(step, Move) else Rolled(step) if isinstance(step, int) else Drew(step)
        answers = isinstance(move, Answer) and not isinstance(move, Drew | Rolled)
        while isinstance(now.pending, Decision) and why_not(now, move) and not _meant_for(now, move, answers):
            take(Accept())
        if refusal := why_not(now, move):
            refusal.add_note(f"That was step {number} of the script: {brief(step)}")
            raise refusal
        take(move)
    while finish and isinstance(now.pending, Decision):
        take(Accept())
    if finish and now.pending:
        raise IllegalMoveError(f"The script ends too soon. {now.pending.prompt}", code="pending")
    return attrs.evolve(now, manual=game.manual or not isinstance(now.pending, Decision | None)), tuple(told)


def _meant_for(game: Game, move: Move, answers: bool) -> bool:
    """An answer is for the present decision, unless accepting leads to one that offers it."""
    while answers and isinstance(game.pending, Decision):
        game, _ = play(game, Accept())
        if why_not(game, move) is None:
            return False
    return answers
