"""The rules of a scene: its installed flavors, its flavor files and its own homebrew."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fortune_engine.errors import BadValueError, SceneError
from fortune_engine.flavor.data.flavor_files import flavor_at, homebrew_in, names_a_file
from fortune_engine.flavor.data_plugin import DataFlavor, within_limit
from fortune_engine.flavor.discovery import load_rules, with_plugins
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import match_key
from fortune_engine.mechanics.validation import brief, several
from fortune_engine.reading.documents import at

_KINDS: dict[str, Kind] = {
    "type": "type",
    "template": "npc",
    "edge": "edge",
    "hindrance": "hindrance",
    "gear": "gear",
    "counters": "counter",
}


class SceneRules:
    """`folder` is where the scene's file is. Without one, no file is opened."""

    def __init__(self, top: dict[str, Any], folder: Path | None, plugins: Iterable[object]) -> None:
        names: list[str] = list(dict.fromkeys(top.get("flavors", ())))
        with at("flavors", SceneError):
            paths = [name for name in names if names_a_file(name)]
            files = dict(zip(paths, within_limit(_file(path, folder) for path in paths), strict=True))
            self.rules: Rulebook = load_rules(
                *(name for name in names if name not in files),
                house_rules=HouseRules(**top.get("house_rules", {})),
                plugins=[*several(plugins), *files.values()],
            )
        ids = {match_key(flavor.id): flavor.id for flavor in self.rules.flavors}
        listed = (files[name].flavor.id if name in files else ids[match_key(name)] for name in names)
        self._homebrew = homebrew_in(top[HOMEBREW], dict.fromkeys(listed)) if HOMEBREW in top else None
        if self._homebrew:
            self.rules = with_plugins(self.rules, [self._homebrew])

    def own_first(self, keywords: dict[str, Any]) -> dict[str, Any]:
        """The sheet, with each name that the scene's homebrew defines replaced by its id."""
        return {
            key: self._own(_KINDS[key], held) if key in _KINDS else held for key, held in keywords.items()
        }

    def _own(self, kind: Kind, held: object) -> object:
        if isinstance(held, list):
            return [self._own(kind, entry) for entry in held]
        if isinstance(held, dict):
            return {self._own(kind, name): number for name, number in held.items()}
        if self._homebrew is None or not isinstance(held, str):
            return held
        name = match_key(held[:1000]).removeprefix(f"{HOMEBREW}:")
        found = self.rules._lookup.by_key.get((kind, f"{match_key(self._homebrew.flavor.id)}:{name}"), [])
        return found[0].id if len({entry.id for entry in found}) == 1 else held


def _file(name: str, folder: Path | None) -> DataFlavor:
    if folder is None:
        raise BadValueError(
            f"{brief(name)} is a file, and only a scene that is loaded from a file can name another. "
            "Put its tables under [homebrew], or give it in plugins= and list its id."
        )
    # A scene that was written on Windows opens anywhere.
    path = folder / name.replace("\\", "/")
    if path.suffix.lower() not in (".toml", ".json"):
        raise BadValueError(f"{brief(name)} is no flavor file, since it does not end in .toml or .json.")
    return flavor_at(path)
