"""Scene files: a table's flavors, house rules and cast, in TOML or JSON."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, FortuneError, SceneError
from fortune_engine.flavor.data.vocabulary import TABLES
from fortune_engine.flavor.homebrew import HOMEBREW, Entry, Homebrew
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.creation import create_character, create_npc
from fortune_engine.game.model.admission import check_headcount
from fortune_engine.game.model.character import GM, NPCS, PLAYERS, Character, Seat
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.model.numbering import Group, numbered_groups
from fortune_engine.game.play.game import Game, new_game
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.cards import Deck, to_deck
from fortune_engine.mechanics.fortune import POOLS, Fortune
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import match_key, nearest, slug, unknown
from fortune_engine.mechanics.sides import side_meant
from fortune_engine.mechanics.validation import brief, note, prose, several, whole
from fortune_engine.reading.documents import parse_typed, read_file
from fortune_engine.reading.mistakes import at, read_all
from fortune_engine.reading.typed_by_hand import (
    Reader,
    any_table,
    each,
    entries,
    number,
    one,
    paragraphs,
    spelling,
    switch,
    table,
    words,
)
from fortune_engine.storage.scene_rules import rules_in


def load_scene(path: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> Scene:
    """Read a scene file, and any flavor files that it lists. `plugins` is as for `load_rules`."""
    with at(str(path), SceneError):
        return scene_in(read_file(path), Path(path).parent, plugins)


def read_scene(text: str | bytes, *, name: str = "The scene", plugins: Iterable[object] = ()) -> Scene:
    """Read a scene that is not in a file, such as an upload. It opens no file. Errors call it `name`."""
    with at(name, SceneError):
        return scene_in(text, None, plugins)


_INVENTED: dict[str, Reader] = {
    **dict.fromkeys(("name", "description"), words),
    **dict.fromkeys(("situation", "tags"), each(words)),
    **dict.fromkeys(("rating", "armor", "uses"), number),
    **dict.fromkeys(("ranged", "area"), switch),
}


def _entry(value: object) -> Entry:
    if not isinstance(value, dict):
        return words(value)
    if "effects" in map(spelling, value):
        raise BadValueError("What has effects goes in a table of its own, such as [[homebrew.gear]].")
    return Homebrew(**table(value, _INVENTED, needs=("name",)))


def _luck(value: object) -> int | Luck:
    if not isinstance(value, dict):
        return number(value)
    keys = {"score": number, "points": number, "lucky": each(number), "unlucky": each(number)}
    return Luck(**table(value, keys, needs=("score",)))


def _deck(value: object) -> Deck:
    if not isinstance(value, dict):
        return to_deck(each(number)(value))
    return Deck(**table(value, dict.fromkeys(attrs.fields_dict(Deck), number)))


def _house_rules(value: object) -> dict[str, Any]:
    return table(value, dict.fromkeys(attrs.fields_dict(HouseRules), switch) | {"deck": _deck})


def _trait(value: object) -> Entry | list[Entry] | None:
    """A list of several stays a list, so that `create_character` can say why a PC may have only one."""
    found: list[Entry] = each(_entry)(value)
    return found if len(found) > 1 else next(iter(found), None)


_PROSE: dict[str, Reader] = dict.fromkeys(("description", "notes"), lambda v: prose(paragraphs(v), "It"))
_ANYONE: dict[str, Reader] = {
    **_PROSE,
    **dict.fromkeys(("name", "id", "side", "controller"), one(words)),
    **dict.fromkeys((*ATTRIBUTES, "health"), number),
    "edge": _trait,
    "hindrance": _trait,
    "gear": each(_entry),
    "tags": each(words),
    "counters": lambda value: {words(name): number(given) for name, given in any_table(value).items()},
}
_PC = _ANYONE | {
    "type": one(_entry),
    "luck": _luck,
    "fortune": lambda value: Fortune(**table(value, dict.fromkeys(POOLS, number))),
}
_NPC = _ANYONE | {
    **dict.fromkeys(("template", "flees_when"), one(words)),
    **dict.fromkeys(("max_health", "count"), number),
    "hidden": switch,
}
_KINDS: dict[str, Kind] = {
    "type": "type",
    "template": "npc",
    "edge": "edge",
    "hindrance": "hindrance",
    "gear": "gear",
    "counters": "counter",
}
_TOP: dict[str, Reader] = {
    **_PROSE,
    "title": lambda value: note(words(value), "The title"),
    "flavors": each(words),
    "surprised": each(words),
    "fight": switch,
    "area_size": lambda value: whole(number(value), "It", 1),
    "house_rules": _house_rules,
    "characters": entries,
    "npcs": entries,
    HOMEBREW: any_table,
}


def scene_in(data: str | bytes, folder: Path | None, plugins: Iterable[object]) -> Scene:
    document = any_table(parse_typed(data))
    _check_is_a_scene(document)
    draft = _Draft()
    top_first = partial(draft.read_top, document), partial(draft.read_rules, folder, plugins)
    read_all((*top_first, partial(draft.read_cast)))
    assert draft.rules
    top, cast = draft.top, [*draft.pcs, *numbered_groups(draft.groups, {pc.id for pc in draft.pcs})]
    if not (cast or top.get("notes") or top.get("description")):
        raise BadValueError("It has nobody in it. Add [[characters]] or [[npcs]].")
    if any(c.id == "gm" and not c.npc for c in cast) and any(c.controller is GM and not c.npc for c in cast):
        raise AmbiguousNameError(
            'controller = "GM" could mean the GM, or the PC of that name. Give the PC an id.'
        )
    game = new_game(draft.rules, cast, seed=0)
    with at("surprised", SceneError):
        surprised = read_all(partial(_surprised, game, name) for name in top.get("surprised", ()))
    opening = StartEncounter(surprised=surprised or None)
    stated = tuple(top.get("house_rules", ()))
    more = {key: top[key] for key in ("area_size", "fight", *_PROSE) if key in top}
    return Scene(top.get("title", ""), game.rules, game.characters, opening, stated, **more)


@attrs.define
class _Draft:
    """A scene as far as it could be read. Each step does what it can, so that every mistake is found."""

    top: dict[str, Any] = attrs.Factory(dict)
    faulty: set[str] = attrs.Factory(set)
    rules: Rulebook | None = None
    pcs: list[Character] = attrs.Factory(list)
    groups: list[Group] = attrs.Factory(list)
    headcount: int = 0

    def read_top(self, document: dict[str, Any]) -> None:
        def keep(key: str, value: object) -> None:
            self.faulty.add(key)
            self.top[key] = _TOP[key](value)
            self.faulty.remove(key)

        def stray(typed: str) -> FortuneError:
            self.faulty.add(nearest(typed, _TOP) or "")
            if spelling(typed) == "name":
                return BadValueError('A scene has a title, and no name. Write title = "...".')
            return unknown("key", typed, _TOP)

        table(document, {key: partial(keep, key) for key in _TOP}, stray=stray)

    def read_rules(self, folder: Path | None, plugins: Iterable[object]) -> None:
        # Without all of its content, sound names would be taken for mistakes.
        if not self.faulty & {"flavors", HOMEBREW}:
            self.rules = rules_in(self.top, folder, plugins)

    def read_cast(self) -> None:
        self.headcount = len(self.top.get("characters", ()))
        read_all(
            partial(_read_entry, f"{key}, entry {place}{_label(sheet)}", read, sheet)
            for key, read in (("characters", self._read_pc), ("npcs", self._read_npcs))
            for place, sheet in enumerate(self.top.get(key, ()), 1)
        )

    def _read_pc(self, sheet: object) -> None:
        keywords = self._keywords(sheet, _PC, ("name", *ATTRIBUTES))
        if self.rules:
            self.pcs.append(create_character(self.rules, **keywords))

    def _read_npcs(self, sheet: object) -> None:
        keywords = self._keywords(sheet, _NPC)
        count = whole(keywords.pop("count", 1), "count", 1)
        self.headcount += count
        check_headcount(self.headcount)
        if self.rules:
            self.groups.append(Group(create_npc(self.rules, **keywords), count, "id" in keywords))

    def _keywords(self, sheet: object, readers: dict[str, Reader], needs: tuple[str, ...] = ()) -> Any:
        def stray(typed: str) -> FortuneError:
            if spelling(typed) in map(spelling, _TOP):
                return BadValueError(
                    f"{brief(typed)} belongs at the top of the file, before the first table."
                )
            return unknown("key", typed, readers)

        naming = {key: partial(self._known, _KINDS[key], readers[key]) for key in _KINDS if key in readers}
        keywords = table(sheet, readers | naming, needs=needs, stray=stray)
        if "controller" in keywords:
            keywords["controller"] = _seat(keywords["controller"])
        return keywords

    def _known(self, kind: Kind, read: Reader, value: object) -> object:
        held = read(value)
        if self.rules:
            names = list(held) if isinstance(held, dict) else several(held)
            read_all(partial(self.rules.find, kind, name) for name in names)
        return held


def _read_entry(label: str, read: Reader, sheet: object) -> None:
    with at(label, SceneError):
        read(sheet)


def _check_is_a_scene(document: dict[str, Any]) -> None:
    keys = set(map(spelling, document))
    tables = [name for name in TABLES if name not in _TOP and spelling(name) in keys]
    # Both kinds of file have a description and [[npcs]], so those alone decide nothing.
    own = keys & set(map(spelling, _TOP)) - {"description"}
    if "name" in keys and own <= {"npcs"} and (tables or not own or keys & {"id", "version", "requires"}):
        raise BadValueError(
            "This is a flavor, not a scene: it has a name, and a scene has a title. "
            'List a flavor\'s file in a scene: flavors = ["./pirates.toml"].'
        )
    if tables:
        raise BadValueError(f"In a scene, [[{tables[0]}]] is written [[homebrew.{tables[0]}]].")


def _surprised(game: Game, name: str) -> str:
    """A character's id, or a side. A scene with no PCs may also name those of the game that it will join."""
    if name not in game:
        sides = {match_key(side): side for side in (PLAYERS, NPCS, *(character.side for character in game))}
        if (side := match_key(side_meant(name))) in sides or all(character.npc for character in game):
            return sides.get(side, name)
    return game[name].id


def _label(sheet: object) -> str:
    names = [v for k, v in sheet.items() if k.strip().lower() == "name"] if isinstance(sheet, dict) else []
    return f" ({brief(names[0])})" if names else ""


def _seat(name: str) -> Seat:
    return GM if slug(name[:100]) == "gm" else name
