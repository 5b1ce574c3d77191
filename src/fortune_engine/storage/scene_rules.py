"""The rules of a scene: its installed flavors, its flavor files and its own homebrew."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fortune_engine.errors import BadValueError, SceneError
from fortune_engine.flavor.data.flavor_files import flavor_at, homebrew_in
from fortune_engine.flavor.data.vocabulary import names_a_file
from fortune_engine.flavor.data_plugin import DataFlavor, within_limit
from fortune_engine.flavor.discovery import load_rules, with_plugins
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import match_key
from fortune_engine.mechanics.validation import brief, several
from fortune_engine.reading.mistakes import at


def rules_in(top: dict[str, Any], folder: Path | None, plugins: Iterable[object]) -> Rulebook:
    """`folder` is where the scene's file is. Without one, no file is opened."""
    names: list[str] = list(dict.fromkeys(top.get("flavors", ())))
    with at("flavors", SceneError):
        paths = [name for name in names if names_a_file(name)]
        files = dict(zip(paths, within_limit(_file(path, folder) for path in paths), strict=True))
        rules = load_rules(
            *(name for name in names if name not in files),
            house_rules=HouseRules(**top.get("house_rules", {})),
            plugins=[*several(plugins), *files.values()],
        )
    ids = {match_key(flavor.id): flavor.id for flavor in rules.flavors}
    listed = (files[name].flavor.id if name in files else ids[match_key(name)] for name in names)
    homebrew = homebrew_in(top[HOMEBREW], dict.fromkeys(listed), rules) if HOMEBREW in top else None
    return with_plugins(rules, [homebrew]) if homebrew else rules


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
