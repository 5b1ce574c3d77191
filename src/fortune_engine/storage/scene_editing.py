"""Changing the NPCs in a scene's document, however its keys are spelt, and touching nothing else."""

from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from fortune_engine.errors import AmbiguousNameError, BadValueError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.names import bare
from fortune_engine.reading.typed_by_hand import entries, is_blank, number, spelling, switch

Document = MutableMapping[str, Any]


class Recast(NamedTuple):
    """NPCs who are alike, and what is to take their place: so many of a model."""

    members: tuple[Character, ...]
    model: Character
    size: int


def edit_document(document: Document, kinds: Sequence[Recast], after: Scene, *, surprise: bool) -> None:
    """`kinds` has all the document's NPCs, in the scene's order. `surprise` rewrites who is surprised."""
    npcs = _get(document, "npcs", [])
    sheets = sorted(
        npcs if isinstance(npcs, list) else [npcs], key=lambda e: switch(_get(e, "hidden", False))
    )
    # The sheet of each NPC, as often as its count says.
    places = [sheet for sheet in sheets for _ in range(_count(sheet))]
    if len(places) != sum(len(kind.members) for kind in kinds):
        raise BadValueError("This is not the document of the scene that was tuned: it has other NPCs.")
    for kind in kinds:
        own, places = places[: len(kind.members)], places[len(kind.members) :]
        kept = (own + own[-1:] * kind.size)[: kind.size]
        for sheet in {id(each): each for each in own}.values():
            if not (count := sum(each is sheet for each in kept)):
                del npcs[[each is sheet for each in npcs].index(True)]
                continue
            if count != _count(sheet):
                _set(sheet, "count", count)
                for key in ("name", "id"):
                    if _get(sheet, key) in [getattr(who, key) for who in kind.members]:
                        _set(sheet, key, getattr(kind.model, key))
            _edit_sheet(sheet, kind.members[0], kind.model, after.rules)
    if surprise:
        _set(document, "surprised", list(after.opening.surprised or ()))


def _edit_sheet(sheet: Document, old: Character, new: Character, rules: Rulebook) -> None:
    for key in ("quick", "smart"):
        if getattr(new, key) != getattr(old, key):
            _set(sheet, key, getattr(new, key))
    if new.health != old.health:
        _set(sheet, "max_health", new.own_max_health)
        if _get(sheet, "health") is not None:
            _set(sheet, "health", new.health)
    if new.flees_when != old.flees_when:
        _set(sheet, "flees_when", str(new.flees_when or ""))
    if new.gear != old.gear:
        if not isinstance(given := _get(sheet, "gear", []), list):
            _set(sheet, "gear", [each.strip() if isinstance(each, str) else each for each in entries(given)])
        elif not given:
            _set(sheet, "gear", [])
        _edit_gear(_get(sheet, "gear"), old, new, rules)


def _edit_gear(written: list[Any], old: Character, new: Character, rules: Rulebook) -> None:
    """One item is added, swapped or taken. What is written comes last on a sheet, after a template's gear."""
    slot = next(n for n, pair in enumerate(zip_longest(old.gear, new.gear)) if pair[0] != pair[1])
    if len(new.gear) > len(old.gear):
        written.append(_shortest(new.gear[slot].id, rules))
    elif len(new.gear) == len(old.gear):
        written[slot - len(old.gear)] = _shortest(new.gear[slot].id, rules)
    else:
        del written[slot - len(old.gear)]


def _shortest(gear: str, rules: Rulebook) -> str:
    with suppress(AmbiguousNameError):
        if rules.find("gear", bare(gear)).id == gear:
            return bare(gear)
    return gear


def _count(sheet: Document) -> int:
    """An editor may have a kind of number of its own, so it is read as text."""
    return number(str(_get(sheet, "count", 1)))


def _as_spelt(table: Document, key: str) -> str:
    return next((typed for typed in table if spelling(typed) == spelling(key)), key)


def _get(table: Document, key: str, default: object = None) -> Any:
    value = table.get(_as_spelt(table, key))
    return default if is_blank(value) else value


def _set(table: Document, key: str, value: object) -> None:
    table[_as_spelt(table, key)] = value
