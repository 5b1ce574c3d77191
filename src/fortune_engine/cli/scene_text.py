"""Writing characters into a TOML scene, and keeping the text that is there already."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import tomlkit

import fortune_engine as fe
from fortune_engine.cli.files import draft_of, writing

Sheet = Mapping[str, object]
"""The keys of one `[[characters]]` table."""


def header(flavors: Sequence[str]) -> bytes:
    return tomlkit.dumps({"flavors": list(flavors)}).encode()


def table(sheet: Sheet) -> str:
    given = {key: value for key, value in sheet.items() if value not in (None, [])}
    return tomlkit.dumps({"characters": [given]})


def extended(scene: bytes, sheet: Sheet, path: Path) -> tuple[bytes, fe.Scene]:
    """The file with one more character, in the same encoding and line ends, and the scene that it holds."""
    name, encoding = f"A character cannot be added to {path}", json.detect_encoding(scene)
    try:
        old = scene.decode(encoding)
    except UnicodeDecodeError:
        raise fe.SceneError(f"{name}: It is not valid {encoding.upper()}. Save the file as UTF-8.") from None
    if old.lstrip().startswith("{"):
        raise fe.SceneError(f"{name}: It is JSON. Give a TOML scene, or a new file.")
    more = ("\n" if old.endswith("\n") else "\n\n") + table(sheet)
    if "\r\n" in old:
        more = more.replace("\n", "\r\n")
    longer = (old + more).encode(encoding)
    return longer, loaded_beside(path, longer, name)


def loaded_beside(path: Path, scene: bytes, name: str) -> fe.Scene:
    """A scene may list flavor files by relative paths, so the trial copy is loaded from the same folder."""
    with writing(path), draft_of(path, scene) as trial:
        try:
            return fe.load_scene(trial)
        except fe.FortuneError as error:
            raise type(error)(str(error).replace(str(trial), name), code=error.code) from error
