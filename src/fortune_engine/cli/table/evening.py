"""The game on the table, with its undo history and its save file."""

import tempfile
from collections import deque
from collections.abc import Iterable
from pathlib import Path

import fortune_engine as fe
from fortune_engine.cli import shell
from fortune_engine.cli.files import WriteError, replace, stamp, stamp_of, write_beside
from fortune_engine.cli.table.narration import narrate, without_next_turn
from fortune_engine.cli.terminal import say, warn

_UNDO_DEPTH = 1_000


def save_data(game: fe.Game) -> bytes:
    return f"{fe.dumps(game)}\n".encode()


class Evening:
    """Every change of the game goes through here, and is saved before it is told.

    A save that another command or a person has changed is never overwritten. Both games are kept.

    Attributes:
        game: The game now.
        save: The file that is written after every move, if any.
    """

    def __init__(self, game: fe.Game, source: Path, save: Path | None, known: bytes | None = None) -> None:
        """`known` is the stamp that the save had when it held this game, if not the one that it has now."""
        self.game = game
        self._kept: fe.Game | None = game
        self.save, self._source = save, source
        self._known = known or (save and stamp(save)) or b""
        self._history: deque[fe.Game] = deque(maxlen=_UNDO_DEPTH)

    @property
    def unsaved(self) -> bool:
        return self.game is not self._kept

    def play(self, move: fe.Move, policy: fe.Policy | None = None) -> None:
        self.record(*fe.play(self.game, move, policy=policy))

    def record(self, after: fe.Game, events: Iterable[fe.Event]) -> None:
        """Take a game that was played on from this one into the history, save it and tell its events."""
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
        if not self.save:
            return
        data, shared = save_data(self.game), self.save
        try:
            if not replace(shared, data, self._known):
                self.save = write_beside(shared, data)
        except WriteError as error:
            warn(f"{error} Play goes on, and the next move tries again.")
            return
        self._kept, self._known = self.game, stamp_of(data)
        if self.save != shared:
            warn(
                f"Something else has changed {shared}, so it is left alone. This game goes on in {self.save}."
            )

    def _in_its_file(self) -> bool:
        return not self.unsaved and (self.save is None or stamp(self.save) == self._known)

    def secure(self) -> None:
        """See that all that was played is in a file: the save, or else a new one."""
        if not self._in_its_file():
            self._kept = None
            self._write()
        if self.unsaved:
            name, data = f"{self._source.stem[:50]}-save.json", save_data(self.game)
            try:
                self.save = write_beside(Path(name), data)
            except WriteError:
                self.save = write_beside(Path(tempfile.gettempdir(), name), data)
            self._kept, self._known = self.game, stamp_of(data)

    def close(self, *, after_prompt: bool = False) -> None:
        """Secure the game, and say how to resume it."""
        self.secure()
        # Printing comes last, since the terminal may be gone.
        if after_prompt:
            warn("")
        if self.save:
            warn(f"The game is saved. To resume: {shell.to_play(self.save)}")
