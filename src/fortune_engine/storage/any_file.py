"""Opening a file that may be either a scene or a save."""

import os
from pathlib import Path

from fortune_engine.errors import SceneError
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.limits import MAX_FILE_BYTES
from fortune_engine.mechanics.validation import instance
from fortune_engine.reading.documents import at, decode, is_json, parse_json, read_file
from fortune_engine.storage.saves import loads
from fortune_engine.storage.scenes import scene_in


def load(path: str | os.PathLike[str], *, max_bytes: int = MAX_FILE_BYTES) -> Scene | Game:
    """Read a file that holds either a scene or a saved game. `max_bytes` lets a larger save in."""
    instance(max_bytes, int, "max_bytes")
    with at(str(path), SceneError):
        text = decode(read_file(path, max_bytes), max_bytes)
        data = parse_json(text) if is_json(text) else None
        if isinstance(data, dict) and "format" in data:
            return loads(text, expect=Game, max_bytes=max_bytes)
        return scene_in(text, Path(path).parent, ())
