"""The game on the table, with its undo history and its save file."""

import shlex
import tempfile
from collections import deque
from pathlib import Path

import fortune_engine as fe
from fortune_engine.cli.files import WriteError, replace, write_beside
from fortune_engine.cli.table.narration import narrate, without_next_turn
from fortune_engine.cli.terminal import say, warn

_UNDO_DEPTH = 1_000


def save_data(game: fe.Game) -> bytes:
    return f"{fe.dumps(game)}\n".encode()


class Evening:
    """Every change of the game goes through here, and is saved before it is told.

    Attributes:
        game: The game now.
        save: The file that is written after every move, if any.
    """

    def __init__(self, game: fe.Game, source: Path, save: Path | None) -> None:
        self.game = self._kept = game
        self.save, self._source = save, source
        self._history: deque[fe.Game] = deque(maxlen=_UNDO_DEPTH)

    @property
    def unsaved(self) -> bool:
        return self.game is not self._kept

    def play(self, move: fe.Move, policy: fe.Policy | None = None) -> None:
        after, events = fe.play(self.game, move, policy=policy)
        self._history.append(self.game)
        self._become(after)
        narrate(events if len(after.standing_sides) > 1 else without_next_turn(events))

    def undo(self) -> None:
        if not self._history:
            raise fe.IllegalMoveError("There is nothing to undo.")
        self._become(fe.rewind(self.game, self._history.pop()))
        say(
            "Undone."
            if self.game.manual
            else "Undone. The same move draws the same cards, unless the GM reseeds."
        )

    def _become(self, game: fe.Game) -> None:
        self.game = game
        self._write()

    def _write(self) -> None:
        if self.save:
            try:
                replace(self.save, save_data(self.game))
                self._kept = self.game
            except WriteError as error:
                warn(f"{error} Play goes on, and the next move tries again.")

    def secure(self) -> None:
        """See that all that was played is in a file: the save, or else a new one."""
        if self.unsaved:
            self._write()
        if self.unsaved:
            name, data = f"{self._source.stem[:50]}-save.json", save_data(self.game)
            try:
                self.save = write_beside(Path(name), data)
            except WriteError:
                self.save = write_beside(Path(tempfile.gettempdir(), name), data)
            self._kept = self.game

    def close(self, *, after_prompt: bool = False) -> None:
        """Secure the game, and say how to resume it."""
        self.secure()
        # Printing comes last, since the terminal may be gone.
        if after_prompt:
            warn("")
        if self.save:
            warn(f"The game is saved. To resume: fortune play {shlex.quote(str(self.save))}")
