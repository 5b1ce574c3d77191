"""Writing characters into a TOML scene, and keeping every byte that is there already."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import fortune_engine as fe
from fortune_engine.storage.documents import at, decode, is_json

Sheet = Mapping[str, object]
"""The keys of one `[[characters]]` table."""

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    # JSON's strings, numbers and booleans are TOML's too, but TOML also wants DEL escaped.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def header(flavors: Sequence[str]) -> bytes:
    return f"flavors = {_toml(list(flavors))}\n".encode()


def lines(sheet: Sheet) -> list[str]:
    given = {key: value for key, value in sheet.items() if value not in (None, [])}
    return ["[[characters]]", *(f"{key} = {_toml(value)}" for key, value in given.items())]


def extended(scene: bytes, sheet: Sheet, path: Path) -> tuple[bytes, fe.Scene]:
    """A scene file with one more character, in its own encoding and line ends, and what it then holds."""
    with at(f"A character cannot be added to {path}", fe.SceneError):
        text = decode(scene)
        if is_json(text):
            raise fe.BadValueError("It is JSON. Give a TOML scene, or a new file.")
        newline = "\r\n" if "\r\n" in text else "\n"
        more = newline * (1 if text.endswith("\n") else 2) + newline.join([*lines(sheet), ""])
        encoding = next(name for name in _ENCODINGS if scene.endswith(text.encode(name)))
        longer = scene + more.encode(encoding)
        return longer, fe.read_scene(longer)
