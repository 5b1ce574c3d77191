"""Rounding a sheet, so that fighters who differ only in what no effect asks about can share a probe."""

from functools import lru_cache, reduce
from typing import Literal, NamedTuple, get_args

import attrs

from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.stats import Role
from fortune_engine.game.model.character import Character, Item, Status, with_numbers
from fortune_engine.game.model.kit import Kit, kit_of
from fortune_engine.mechanics.fortune import POOLS, Fortune
from fortune_engine.mechanics.luck import Luck
from fortune_engine.odds.sensible.changes import health_of
from fortune_engine.odds.sensible.what_effects_read import (
    HURT,
    Asks,
    Curiosity,
    Marks,
    curiosity,
    is_harmless,
    thresholds_of,
)

Part = Role | Literal["both", "whole"]
"""The part that someone plays in a probe: a role, both at once, or any at all, so that little is rounded."""

# Enough fortune for any likely price.
_PLENTY = 5
_RICH = Fortune(_PLENTY, _PLENTY)


@attrs.frozen(eq=False)
class Lens:
    """All of a sheet that a probe needs. Those that are alike are one, which makes them quick to compare.

    Attributes:
        sources: The ids of the content that has an effect on it.
        slots: The places of the items whose exact uses matter.
    """

    asks: Asks
    sources: frozenset[str] = frozenset()
    slots: frozenset[int | None] = frozenset()


_lens = lru_cache(maxsize=4_096)(Lens)
_WHOLE = Lens(Asks(anything=True, exact=True, uses=True, spent=True))


@lru_cache(maxsize=8_192)
def lens_for(lookup: Lookup, kit: Kit, part: Part, using: str | None, other: Kit | None) -> Lens:
    """`using` is the id of what the one who acts is using, and `other` is the kit of the other party."""
    if part == "whole":
        return _WHOLE
    actor = other if part == "receiving" else kit
    harmless = actor is not None and is_harmless(lookup, actor, using)

    def asked(whose: Kit, role: Role) -> Curiosity:
        return curiosity(lookup, whose, role, using if role == "acting" else None, harmless)

    own = [asked(kit, role) for role in get_args(Role) if part in (role, "both")]
    asks = [each.own for each in own]
    # They are the other party to someone else's effects or, with nobody else there, to their own.
    asks += [
        asked(other or kit, role).other
        for role in get_args(Role)
        if part != role and (other or part == "both")
    ]
    return _lens(
        reduce(Asks.plus, asks),
        frozenset().union(*(each.sources for each in own)),
        frozenset().union(*(each.uses for each in own)),
    )


class Numbers(NamedTuple):
    """What changes on a sheet too often to remember things by, unless it is rounded."""

    health: int
    temporary_health: int
    fortune: Fortune
    luck: Luck | None


def numbers_of(character: Character, lens: Lens) -> Numbers:
    asks, health, most = lens.asks, health_of(character), character.max_health
    if health and not asks.exact:
        # Upwards, so that a probe shows at least as much damage as the real sheet could take.
        marks = [most - 1 if mark == HURT else mark for mark in asks.health]
        health = min([most, *(mark for mark in marks if mark >= health)])
    luck = character.luck if asks.luck else None
    return Numbers(health, character.temporary_health, _fortune(character, asks.fortune), luck)


def _rounded_down(name: str, held: int, marks: Marks, otherwise: int) -> int:
    """To a number that is asked about, if there is one."""
    asked = {mark for each, mark in marks if each == name}
    if None in asked:
        return held
    return max([0, *(m + 1 for m in asked if m is not None and m < held)]) if asked else otherwise


def _fortune(character: Character, marks: Marks) -> Fortune:
    if character.npc:
        return character.fortune
    pools = (_rounded_down(pool, character.fortune._held(pool), marks, _PLENTY) for pool in POOLS)
    return Fortune(*pools) if marks else _RICH


def rounded(rules: Rulebook, character: Character, lens: Lens, numbers: Numbers) -> Character:
    """The sheet that stands for all those like this one."""

    def matters(id: str) -> bool:
        return lens.asks.anything or id in lens.asks.content

    def goes_off(counter: str) -> bool:
        kit = kit_of(rules, character)
        return "counter-rose" in kit.triggers and counter in thresholds_of(rules._lookup, kit)

    def bears(status: Status) -> bool:
        held = rules._held("condition", status.id)
        bars = isinstance(held, Condition) and (held.helpless or held.disables)
        return bars or status.id in lens.sources or matters(status.id)

    def untimed(conditions: tuple[Status, ...]) -> tuple[Status, ...]:
        """A probe is over before any turn is counted, so one length of time does for all."""
        return tuple([s._lasting(None if s.turns is None else 0) for s in conditions if bears(s)])

    items = () if lens.asks.uses else kit_of(rules, character).items
    full = {item.slot: item.gear.uses for item in items if item.slot not in lens.slots}
    gear = [
        Item(
            item.gear,
            full.get(slot, item.uses),
            untimed(item.conditions),
            item.spent if lens.asks.spent else (),
        )
        for slot, item in enumerate(character.gear)
    ]
    counters = []
    for id, held in character.counters:
        exact = matters(id) or (id in dict(lens.asks.counters) and goes_off(id))
        n = held if exact else _rounded_down(id, held, lens.asks.counters, 0)
        # A counter at 0 is as good as none, unless it has an effect of its own.
        counters += [(id, n)] if n or id in lens.sources else []
    return with_numbers(
        character,
        **numbers._asdict(),
        thrall=None,
        spent=character.spent if lens.asks.spent else (),
        counters=tuple(counters),
        conditions=untimed(character.conditions),
        gear=tuple(gear),
    )
