"""Writing characters into a TOML scene, and keeping every byte that is there already."""

import codecs
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import tomlkit

import fortune_engine as fe

Sheet = Mapping[str, object]
"""The keys of one `[[characters]]` table."""


def header(flavors: Sequence[str]) -> bytes:
    return tomlkit.dumps({"flavors": list(flavors)}).encode()


def table(sheet: Sheet) -> str:
    given = {key: value for key, value in sheet.items() if value not in (None, [])}
    return tomlkit.dumps({"characters": [given]})


def extended(scene: bytes, sheet: Sheet, path: Path) -> tuple[bytes, fe.Scene]:
    """A scene file with one more character, in its own encoding and line ends, and what it then holds."""
    name, encoding = f"A character cannot be added to {path}", json.detect_encoding(scene)
    # Bytes that do not decode are left for `read_scene` to name.
    old = scene.decode(encoding, "replace")
    if old.lstrip().startswith("{"):
        raise fe.SceneError(f"{name}: It is JSON. Give a TOML scene, or a new file.")
    more = ("\n" if old.endswith("\n") else "\n\n") + table(sheet)
    if "\r\n" in old:
        more = more.replace("\n", "\r\n")
    # Encoding would add a second byte-order mark, and a big-endian file's mark says which way round to write.
    codec = f"{encoding}-be" if scene.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else encoding
    longer = scene + more.encode(codec).removeprefix("".encode(codec))
    return longer, fe.read_scene(longer, name=name)
