"""Writing characters into a TOML scene, and keeping every byte that is there already."""

import codecs
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import tomlkit

import fortune_engine as fe
from fortune_engine.cli.files import writing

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
    # Bytes that do not decode are left for the scene's reader to name.
    old = scene.decode(encoding, "replace")
    if old.lstrip().startswith("{"):
        raise fe.SceneError(f"{name}: It is JSON. Give a TOML scene, or a new file.")
    more = ("\n" if old.endswith("\n") else "\n\n") + table(sheet)
    if "\r\n" in old:
        more = more.replace("\n", "\r\n")
    # Encoding would add a second byte-order mark, and a big-endian file's mark says which way round to write.
    codec = f"{encoding}-be" if scene.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else encoding
    longer = scene + more.encode(codec).removeprefix("".encode(codec))
    return longer, _loaded_beside(path, longer, name)


def _loaded_beside(path: Path, scene: bytes, name: str) -> fe.Scene:
    """Only a scene that is loaded from a file may list flavor files, which are sought from its folder."""
    with ExitStack() as stack:
        with writing(path), tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
            stack.callback(os.unlink, file.name)
            file.write(scene)
        trial = path.with_name(Path(file.name).name)
        try:
            return fe.load_scene(trial)
        except fe.FortuneError as error:
            raise type(error)(f"{name}{str(error).removeprefix(str(trial))}", code=error.code) from error
