"""Scene files: a table's flavors, house rules and cast, in TOML or JSON."""

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, SceneError
from fortune_engine.flavor.data.vocabulary import TABLES
from fortune_engine.flavor.homebrew import HOMEBREW, Entry, Homebrew
from fortune_engine.game.effects.creation import create_character, create_npc, numbered
from fortune_engine.game.model.admission import check_headcount
from fortune_engine.game.model.character import GM, PLAYERS, Character, Seat
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.play.game import Game, new_game
from fortune_engine.game.play.scene import Scene
from fortune_engine.game.stack.table import USUAL_AREA
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.cards import Deck, to_deck
from fortune_engine.mechanics.fortune import POOLS, Fortune
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import match_key, slug
from fortune_engine.mechanics.validation import brief, note, whole
from fortune_engine.reading.documents import at, parse_typed, read_file
from fortune_engine.reading.typed_by_hand import (
    Reader,
    any_table,
    each,
    entries,
    number,
    one,
    spelling,
    switch,
    table,
    words,
)
from fortune_engine.storage.scene_rules import SceneRules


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


_ANYONE: dict[str, Reader] = {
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
_TOP: dict[str, Reader] = {
    "title": lambda value: note(words(value), "The title"),
    "flavors": each(words),
    "surprised": each(words),
    "area_size": lambda value: whole(number(value), "It", 1),
    "house_rules": _house_rules,
    "characters": entries,
    "npcs": entries,
    HOMEBREW: any_table,
}
_PARTY = ("players", "theplayers", "party", "theparty", "pcs", "thepcs")


def scene_in(data: str | bytes, folder: Path | None, plugins: Iterable[object]) -> Scene:
    document = any_table(parse_typed(data))
    _check_is_a_scene(document)
    top = table(document, _TOP)
    setting = SceneRules(top, folder, plugins)
    rules = setting.rules
    cast = _cast(setting, top.get("characters", ()), top.get("npcs", ()))
    if not cast:
        raise BadValueError("It has nobody in it. Add [[characters]] or [[npcs]].")
    if any(c.id == "gm" and not c.npc for c in cast) and any(c.controller is GM and not c.npc for c in cast):
        raise AmbiguousNameError(
            'controller = "GM" could mean the GM, or the PC of that name. Give the PC an id.'
        )
    game = new_game(rules, cast, seed=0)
    with at("surprised", SceneError):
        surprised = [_surprised(game, name) for name in top.get("surprised", ())]
    opening = StartEncounter(surprised=surprised or None)
    stated, area_size = tuple(top.get("house_rules", ())), top.get("area_size", USUAL_AREA)
    return Scene(top.get("title", ""), rules, game.characters, opening, stated, area_size=area_size)


def _check_is_a_scene(document: dict[str, Any]) -> None:
    keys = set(map(spelling, document))
    tables = [name for name in TABLES if name not in _TOP and spelling(name) in keys]
    if "name" in keys and not keys & {"title", "flavors", "characters"}:
        raise BadValueError(
            "This is a flavor, not a scene: it has a name, and a scene has a title. "
            'List a flavor\'s file in a scene: flavors = ["./pirates.toml"].'
        )
    if tables:
        raise BadValueError(f"In a scene, [[{tables[0]}]] is written [[homebrew.{tables[0]}]].")


def _surprised(game: Game, name: str) -> str:
    """A character's id, or a side. A scene with no PCs may also name those of the game that it will join."""
    if name not in game:
        if match_key(name) in _PARTY:
            return PLAYERS
        sides = {match_key(character.side): character.side for character in game}
        if match_key(name) in sides or all(character.npc for character in game):
            return sides.get(match_key(name), name)
    return game[name].id


def _label(sheet: object) -> str:
    names = [v for k, v in sheet.items() if k.strip().lower() == "name"] if isinstance(sheet, dict) else []
    return f" ({brief(names[0])})" if names else ""


def _keywords(sheet: object, readers: dict[str, Reader], needs: tuple[str, ...] = ()) -> dict[str, Any]:
    for key in any_table(sheet):
        if match_key(key[:100]) in map(match_key, _TOP):
            raise BadValueError(f"{brief(key)} belongs at the top of the file, before the first table.")
    keywords = table(sheet, readers, needs=needs)
    if "controller" in keywords:
        keywords["controller"] = _seat(keywords["controller"])
    return keywords


def _seat(name: str) -> Seat:
    return GM if slug(name[:100]) == "gm" else name


def _cast(setting: SceneRules, pcs: list[object], npcs: list[object]) -> list[Character]:
    rules = setting.rules
    cast, groups, headcount = [], [], len(pcs)
    for place, sheet in enumerate(pcs, 1):
        with at(f"characters, entry {place}{_label(sheet)}", SceneError):
            keywords = setting.own_first(_keywords(sheet, _PC, ("name", *ATTRIBUTES)))
            cast.append(create_character(rules, **keywords))
    for place, sheet in enumerate(npcs, 1):
        with at(entry := f"npcs, entry {place}{_label(sheet)}", SceneError):
            keywords = setting.own_first(_keywords(sheet, _NPC))
            count = whole(keywords.pop("count", 1), "count", 1)
            check_headcount(headcount := headcount + count)
            groups.append(_Group(entry, create_npc(rules, **keywords), count, "id" in keywords))
    return cast + list(
        _numbered(sorted(groups, key=lambda group: group.model.hidden), {pc.id for pc in cast})
    )


class _Group(NamedTuple):
    entry: str
    model: Character
    size: int
    has_own_id: bool


def _numbered(groups: list[_Group], pcs: set[str]) -> Iterator[Character]:
    """Number each group. A later group of the same name counts on, and numbers in use are skipped.

    Hidden NPCs are numbered last, so that no gap in the numbers gives them away.
    """
    alone = Counter(group.model.id for group in groups if group.size == 1)
    taken, last = {*pcs, *alone}, Counter[str]()
    for entry, model, size, has_own_id in groups:
        if size == 1 and (has_own_id or alone[model.id] == 1):
            yield model
            continue
        for _ in range(size):
            free = (n for n in itertools.count(last[model.id] + 1) if f"{model.id}-{n}" not in taken)
            last[model.id] = n = next(free)
            with at(entry, SceneError):
                member = numbered(model, n)
            yield member
