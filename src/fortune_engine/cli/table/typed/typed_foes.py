"""Reading foes from one line, such as "3 Goblin 1/2/1, club, hidden; Ogre, tough 5, tusks +2"."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.flavor import Kind, Npc

HOW = (
    'Give a name, and then any of: Tough/Quick/Smart, gear, traits, "health 8", "claws +2", "armor 1", '
    '"hidden", "ally".'
)
_USUAL = 2
_NUMBER = r"[-+]?[0-9]{1,9}"
_COUNT = re.compile(r"^\s*([0-9]{1,9})x?\s+(?=\S)|(?<!\S)x([0-9]{1,9})(?![^\s,:])", re.IGNORECASE)
_BUILD = re.compile(rf"(?<![^\s,:]){_NUMBER}(?:\s*/\s*{_NUMBER})+(?![^\s,:])")
_SCORE = re.compile(rf"\b(tough|quick|smart|health|armor)\s*[:=]?\s*({_NUMBER})\b", re.IGNORECASE)
_WEAPON = re.compile(r"(.*\S)\s*\+([0-9]{1,9})(\s+ranged)?", re.IGNORECASE)
_KINDS: tuple[Kind, ...] = "gear", "edge", "hindrance"


def free_names(game: fe.Game, stem: str, *, hidden: bool = False) -> Iterator[str]:
    """A hidden NPC makes way for one in sight."""
    taken = {who.id for who in game if hidden or not who.hidden}
    names = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))
    return (name for name in names if text.to_id(name, "A name") not in taken)


def read_foes(game: fe.Game, line: str) -> list[fe.Move]:
    """The moves that add the foes. Each is tried here, so that a mistake is reported at the prompt."""
    moves: list[fe.Move] = []
    for part in filter(str.strip, line.split(";")):
        moves.append(_foe(game, part))
        game, _ = fe.play(game, moves[-1])
    if not moves:
        raise fe.BadValueError(HOW)
    return moves


def _foe(game: fe.Game, line: str) -> fe.Join:
    sheet: dict[str, Any] = {kind: [] for kind in _KINDS}
    counted = _COUNT.search(line)
    count = int(counted[1] or counted[2]) if counted else 1
    line = _numbers(_COUNT.sub("", line, count=1), sheet)
    name, *parts = (part.strip() for part in re.split(r"[,:]|\swith\s", line))
    if not name:
        raise fe.BadValueError(f"A foe needs a name first. {HOW}")
    for part in filter(None, parts):
        _add(game.rules, part, sheet)
    if template := _template(game.rules, name, count):
        name, sheet["template"] = template.name, template.id
    else:
        sheet = dict.fromkeys(fe.ATTRIBUTES, _USUAL) | sheet
    name = name if count > 1 else next(free_names(game, name, hidden=sheet.get("hidden", False)))
    return fe.Join(fe.create_npc(game.rules, name, **sheet), count=count)


def _numbers(line: str, sheet: dict[str, Any]) -> str:
    """Move the line's numbers to `sheet`, and return the line with commas in their place."""
    for build in _BUILD.findall(line):
        if len(scores := build.split("/")) != len(fe.ATTRIBUTES):
            raise fe.BadValueError(f"{text.brief(build)} should be three numbers: Tough/Quick/Smart.")
        sheet.update(zip(fe.ATTRIBUTES, map(int, scores), strict=True))
    for word, number in _SCORE.findall(line):
        if word.lower() == "armor":
            sheet["gear"].append(fe.Homebrew("Armor", armor=int(number)))
        else:
            sheet["max_health" if word.lower() == "health" else word.lower()] = int(number)
    return _SCORE.sub(",", _BUILD.sub(",", line))


def _template(rules: fe.Rulebook, name: str, count: int) -> Npc | None:
    for spelling in (name, name.removesuffix("s")) if count > 1 else (name,):
        with suppress(fe.UnknownNameError):
            return rules.find("npc", spelling)
    return None


def _add(rules: fe.Rulebook, part: str, sheet: dict[str, Any]) -> None:
    word, _, rest = part.lower().partition(" ")
    if part.lower() == "hidden":
        sheet["hidden"] = True
    elif part.lower() == "ally" or (word == "side" and rest):
        sheet["side"] = rest or fe.PLAYERS
    elif weapon := _WEAPON.fullmatch(part):
        sheet["gear"].append(fe.Homebrew(weapon[1], rating=int(weapon[2]), ranged=bool(weapon[3])))
    else:
        misses = []
        for kind in _KINDS:
            try:
                sheet[kind].append(rules.find(kind, part).id)
                return
            except fe.UnknownNameError as miss:
                misses.append(miss)
        if " and " not in part:
            raise fe.BadValueError(
                f'{misses[0]} Put commas between things, and invent a weapon as "claws +2".'
            )
        for each in part.split(" and "):
            _add(rules, each.strip(), sheet)
