"""Keeping a game in its file."""

import tempfile
from pathlib import Path

import fortune_engine as fe
from fortune_engine.cli.files import WriteError, replace, stamp, stamp_of, write_beside
from fortune_engine.cli.terminal import warn


def save_data(game: fe.Game) -> bytes:
    return f"{fe.dumps(game)}\n".encode()


class SaveFile:
    """A save that another command or a person has changed is never overwritten. Both games are kept.

    Attributes:
        path: The file that is written after every move, if any.
    """

    def __init__(self, game: fe.Game, source: Path, path: Path | None, known: bytes | None) -> None:
        """`known` is the file's stamp from when it held this game. By default, its present stamp."""
        self.path, self._source = path, source
        self._kept: fe.Game | None = game
        self._known = known or (path and stamp(path)) or b""

    def lacks(self, game: fe.Game) -> bool:
        return game is not self._kept

    def write(self, game: fe.Game) -> None:
        if not self.path:
            return
        data, shared = save_data(game), self.path
        try:
            if not replace(shared, data, self._known):
                self.path = write_beside(shared, data)
        except WriteError as error:
            warn(f"{error} Play goes on, and the next move tries again.")
            return
        self._kept, self._known = game, stamp_of(data)
        if self.path != shared:
            warn(
                f"Something else has changed {shared}, so it is left alone. This game goes on in {self.path}."
            )

    def secure(self, game: fe.Game) -> None:
        """Make sure that the game is in a file: the save, or else a new one."""
        if self.lacks(game) or (self.path and stamp(self.path) != self._known):
            self._kept = None
            self.write(game)
        if self.lacks(game):
            name, data = f"{self._source.stem[:50]}-save.json", save_data(game)
            try:
                self.path = write_beside(Path(name), data)
            except WriteError:
                self.path = write_beside(Path(tempfile.gettempdir(), name), data)
            self._kept, self._known = game, stamp_of(data)
