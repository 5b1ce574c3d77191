"""From format 2, where each scene's homebrew has ids of its own, to the one collection of a game (S1)."""

import re
from typing import Any

from fortune_engine.flavor.homebrew import HOMEBREW

SCENES_OWN = re.compile(f"{HOMEBREW}-[0-9a-f]{{10}}")
_ID = re.compile(rf"{SCENES_OWN.pattern}(?=:\S+\Z)")
# Lists that hold an id once.
_SETS = ("conditions", "counters", "clocks")


def with_shared_ids(save: dict[str, Any]) -> dict[str, Any]:
    """The save with `homebrew:` before each such id, and its flavors in the order in which they came."""
    game = save.get("game")
    if isinstance(game, dict) and isinstance(flavors := game.get("flavors"), list):
        # That order is not saved. Whoever joined later came with the later scene.
        sheets = game["characters"] if isinstance(game.get("characters"), list) else []
        last = {id: place for place, sheet in enumerate(sheets) for id in SCENES_OWN.findall(str(sheet))}
        flavors.sort(key=lambda flavor: last.get(_id_of(flavor), -1))
    shared: dict[str, Any] = _shared(save)
    return shared


def _id_of(entry: object) -> str:
    return str(
        entry.get("id") if isinstance(entry, dict) else entry[:1] if isinstance(entry, list) else entry
    )


def _shared(data: Any, key: str = "") -> Any:
    if isinstance(data, str):
        return _ID.sub(HOMEBREW, data) if _ID.match(data) else data
    if isinstance(data, dict):
        return {name: _shared(held, name) for name, held in data.items()}
    if not isinstance(data, list):
        return data
    entries = [_shared(entry) for entry in data]
    if key not in _SETS or entries == data:
        return entries
    # Of two counters or clocks that get one id, the higher stays.
    kept = {_id_of(entry): entry for entry in sorted(entries, key=_progress)}
    return [entry for entry in entries if kept[_id_of(entry)] is entry]


def _progress(entry: object) -> int:
    numbers = [entry.get("filled")] if isinstance(entry, dict) else entry if isinstance(entry, list) else []
    return max((number for number in numbers if isinstance(number, int)), default=0)
