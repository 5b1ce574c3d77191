"""`fortune character new`: ask about each character, and write it to the file at once."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import printed_commands, scene_text
from fortune_engine.cli.character_questions import interview
from fortune_engine.cli.files import WriteError, check_writable, replace, stamp_of, write_beside
from fortune_engine.cli.prompts import Back, Item, choose, choose_several
from fortune_engine.cli.sheet_text import say_sheet
from fortune_engine.cli.terminal import console, say, styled

# Adding this character first, without saving, finds a faulty file before any question is asked.
_TRIAL = {"name": "Trial", "id": "trial-of-a-new-character", "tough": 2, "quick": 2, "smart": 2}
_CORE = "core"
_UNNAMED = Path("scene.toml")


def create(path: Path | None, flavors: Sequence[str]) -> None:
    wanted = _own_flavors(fe.load_rules(*flavors))
    if path and not os.path.isdir(path.parent):
        raise WriteError(f"{path} cannot be written: there is no folder {path.parent}.")
    if path:
        check_writable(path)
    try:
        start = _contents(path) or scene_text.header(wanted if flavors else _ask_flavors())
        path = _add_one(path, start, wanted)
        while _wants_another():
            _add_one(path, _contents(path) or start, wanted)
    except EOFError:
        raise fe.BadValueError("The input ended before the character was finished.") from None
    console().print(styled(f"To play: {printed_commands.to_play(path)}"))


def _own_flavors(rules: fe.Rulebook) -> list[str]:
    return [flavor.id for flavor in rules.flavors if flavor.id != _CORE]


def _contents(path: Path | None) -> bytes:
    if path is None or not os.path.lexists(path):
        return b""
    try:
        return path.read_bytes()
    except OSError as error:
        raise fe.SceneError(f"{path}: It cannot be read: {error.strerror}.") from error


def _ask_flavors() -> list[str]:
    working = [f for f in fe.installed_flavors().values() if not isinstance(f, fe.FlavorError)]
    menu = [
        *(Item(f.name, f.id, f.description) for f in working),
        Item("None", _CORE, "The core rules alone."),
    ]
    while working:
        with suppress(Back):
            return [id for id in choose_several("Which flavor?", menu) if id != _CORE]
    return []


def _wants_another() -> bool:
    try:
        return choose("What next?", [Item("Finish", False), Item("Make another character", True)])
    except (Back, EOFError):
        return False


def _add_one(path: Path | None, start: bytes, wanted: Sequence[str]) -> Path:
    _, scene = scene_text.extended(start, _TRIAL, path or _UNNAMED)
    if lacking := [id for id in wanted if id not in _own_flavors(scene.rules)]:
        raise fe.BadValueError(f"{path} does not use {text.listed(lacking)}. Add that to its flavors first.")
    sheet: dict[str, object] = {}
    try:
        interview(scene.rules, {character.id for character in scene.characters}, sheet)
        id = text.to_id(str(sheet["name"]))
        # The file is read again, in case it was edited during the questions.
        present = _contents(path)
        data, scene = scene_text.extended(present or start, sheet, path or _UNNAMED)
        if path and os.path.lexists(path):
            if not replace(path, data, stamp_of(present)):
                raise WriteError(f"{path} cannot be written: something else is changing it.")
        else:
            path = write_beside(path or Path(f"{id[:50]}.toml"), data)
    except (EOFError, KeyboardInterrupt, fe.FortuneError):
        say()
        if sheet:
            say("This character was not written. Here are your answers, to paste into a scene:")
            for line in scene_text.table(sheet).split("\n"):
                say(line)
        raise
    say_sheet(scene.rules, next(character for character in scene.characters if character.id == id))
    say()
    say(f"Written to {path}.")
    return path
