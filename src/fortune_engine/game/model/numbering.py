"""Numbering NPCs of one name. Those in sight are numbered as if none were hidden, so no gap shows (S2)."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count, islice
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import Character, Status, with_statuses
from fortune_engine.mechanics.limits import MAX_NAME

_NUMBER = re.compile(r"(?<=.)[ -][0-9]+\Z")
_STEM = MAX_NAME - 10


def called_anew(character: Character, name: str, id: str) -> Character:
    """Under another name and id. Where their sheet named themself, it still does."""
    old = character.id

    def renamed(status: Status) -> Status:
        givers = tuple(id if who == old else who for who in status.givers)
        return attrs.evolve(status, giver=id if status.giver == old else status.giver, givers=givers)

    own = with_statuses(character, renamed)
    return attrs.evolve(own, name=name, id=id, controller=id if own.controller == old else own.controller)


def numbered(model: Character, number: int) -> Character:
    """One of several copies of an NPC, such as Goblin 2."""
    stem = model.id[:_STEM].rstrip("-")
    return called_anew(model, f"{model.name[:_STEM]} {number}", f"{stem}-{number}")


def free_copies(model: Character, taken: Container[str], start: int = 1) -> Iterator[Character]:
    return (each for n in count(start) if (each := numbered(model, n)).id not in taken)


def renumbered(npc: Character, taken: Container[str]) -> Character:
    """The NPC under the first free number."""
    return next(
        free_copies(attrs.evolve(npc, id=_NUMBER.sub("", npc.id), name=_NUMBER.sub("", npc.name)), taken, 2)
    )


class Group(NamedTuple):
    model: Character
    size: int
    has_own_id: bool


def numbered_groups(groups: list[Group], pcs: set[str]) -> list[Character]:
    """Everyone in the groups, the hidden last. A later group of one name counts on, past numbers in use."""
    taken, cast = set(pcs), list[Character]()
    for hidden in (False, True):
        alike = [group for group in groups if group.model.hidden == hidden]
        alone, in_sight = Counter(group.model.id for group in alike if group.size == 1), set(taken)
        taken |= alone.keys()
        for model, size, has_own_id in alike:
            if size > 1 or not (has_own_id or alone[model.id] == 1):
                members = list(islice(free_copies(model, taken, 1 + (hidden and model.id in in_sight)), size))
            else:
                members = [renumbered(model, taken) if hidden and model.id in in_sight else model]
            cast += members
            taken.update(member.id for member in members)
    return cast
