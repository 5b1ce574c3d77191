"""Opening a file that may be either a scene or a save."""

import os
from pathlib import Path

from fortune_engine.errors import SceneError
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.scene import Scene
from fortune_engine.reading.documents import is_json, parse_json, read_file
from fortune_engine.reading.mistakes import at
from fortune_engine.storage.save_size import most_bytes, save_text
from fortune_engine.storage.saves import loads
from fortune_engine.storage.scenes import scene_in


def load(path: str | os.PathLike[str], *, max_bytes: int | None = None) -> Scene | Game:
    """Read a file that holds either a scene or a saved game. `max_bytes` lets a larger save in."""
    most = most_bytes(max_bytes)
    with at(str(path), SceneError):
        text = save_text(read_file(path, most), max_bytes)
        data = parse_json(text) if is_json(text) else None
        if isinstance(data, dict) and "format" in data:
            return loads(text, expect=Game, max_bytes=max_bytes)
        return scene_in(text, Path(path).parent, ())
