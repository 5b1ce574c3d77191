"""The hooks that a flavor implements. They only register, and each runs once, in `load_rules`."""

from collections.abc import Iterable, Mapping

import attrs
import pluggy

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.content import (
    CharacterType,
    Condition,
    Content,
    Counter,
    Edge,
    Gear,
    HealingMethod,
    Hindrance,
    Npc,
    Power,
)
from fortune_engine.flavor.references import to_ids
from fortune_engine.flavor.table_content import Clock, GenreRule
from fortune_engine.mechanics.names import check_id
from fortune_engine.mechanics.validation import brief, note, text

GROUP = "fortune_engine"

hookspec = pluggy.HookspecMarker(GROUP)
hookimpl = pluggy.HookimplMarker(GROUP)
"""Marks a function in a flavor's module as a hook."""


def _renames(value: Mapping[str, str] | Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    try:
        pairs = dict(value).items()
    except (TypeError, ValueError):
        raise BadValueError(f"renamed must map each old id to its new one, not {brief(value)}.") from None
    return tuple((check_id(old, "An old id"), note(new, "A new id")) for old, new in pairs)


@attrs.frozen
class Flavor:
    """Who a flavor is.

    Attributes:
        id: The same as its entry point's name.
        name: What players see.
        description: A line about it.
        version: Recorded in saves.
        requires: The ids of flavors that it builds on. They load with it, and it can use their ids.
        renamed: Old ids and their new ones, so that older saves and scenes still open.
    """

    id: str
    name: str
    description: str = ""
    version: str = attrs.field(default="0", kw_only=True)
    requires: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_ids)
    renamed: tuple[tuple[str, str], ...] = attrs.field(default=(), kw_only=True, converter=_renames)

    def __attrs_post_init__(self) -> None:
        for flavor in (self.id, *self.requires):
            check_id(flavor, "A flavor's id")
        text(self.name, "A flavor's name")
        text(self.version, "A flavor's version")
        if self.description != "":
            note(self.description, "A flavor's description")


@hookspec
def fortune_flavor() -> Flavor:
    """Say who the flavor is. This is the only hook that every flavor needs."""
    raise NotImplementedError


@hookspec
def fortune_character_types() -> Iterable[CharacterType]:
    """List the character types."""
    raise NotImplementedError


@hookspec
def fortune_edges() -> Iterable[Edge]:
    """List the edges."""
    raise NotImplementedError


@hookspec
def fortune_powers() -> Iterable[Power]:
    """List the powers."""
    raise NotImplementedError


@hookspec
def fortune_hindrances() -> Iterable[Hindrance]:
    """List the hindrances."""
    raise NotImplementedError


@hookspec
def fortune_gear() -> Iterable[Gear]:
    """List the gear."""
    raise NotImplementedError


@hookspec
def fortune_healing_methods() -> Iterable[HealingMethod]:
    """List the ways to heal."""
    raise NotImplementedError


@hookspec
def fortune_conditions() -> Iterable[Condition]:
    """List the conditions."""
    raise NotImplementedError


@hookspec
def fortune_counters() -> Iterable[Counter]:
    """List the counters."""
    raise NotImplementedError


@hookspec
def fortune_npcs() -> Iterable[Npc]:
    """List the NPC templates."""
    raise NotImplementedError


@hookspec
def fortune_clocks() -> Iterable[Clock]:
    """List the clocks."""
    raise NotImplementedError


@hookspec
def fortune_genre_rules() -> Iterable[GenreRule]:
    """List the rules that hold for every PC."""
    raise NotImplementedError


CONTENT_HOOKS: dict[str, type[Content]] = {
    "fortune_character_types": CharacterType,
    "fortune_edges": Edge,
    "fortune_powers": Power,
    "fortune_hindrances": Hindrance,
    "fortune_gear": Gear,
    "fortune_healing_methods": HealingMethod,
    "fortune_conditions": Condition,
    "fortune_counters": Counter,
    "fortune_npcs": Npc,
    "fortune_clocks": Clock,
    "fortune_genre_rules": GenreRule,
}
HOOKS = ("fortune_flavor", *CONTENT_HOOKS)
