"""Rounding a sheet, so that fighters who differ only in what no effect asks about can share a probe."""

from collections.abc import Callable, Mapping
from typing import Literal

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.stats import Role
from fortune_engine.game.model.character import Character, Item, Status
from fortune_engine.game.model.kit import kit_of
from fortune_engine.mechanics.fortune import POOLS, Fortune, Pool
from fortune_engine.mechanics.luck import Luck
from fortune_engine.odds.sensible.asks import HURT, Asks, curiosity
from fortune_engine.odds.sensible.changes import health_of

Restored = Literal["mended", "refilled"]
"""Someone may get back health, or the uses of an item."""
Part = Role | Restored
"""The part that someone plays in a probe, which decides how far their sheet can be rounded."""

# Enough fortune for any likely price.
_PLENTY = 5
_SOME_LUCK = Luck(50, points=_PLENTY)


def as_it_is(rules: Rulebook, character: Character, *, with_uses: bool) -> Character:
    """For a choice that may restore what is missing, little is rounded but fortune and time."""
    fortune = Fortune() if character.npc else Fortune(_PLENTY, _PLENTY)
    # Luck's numbers would make each sheet its own, and only a price or a critical can need them.
    luck = character.luck and _SOME_LUCK
    full = {} if with_uses else {item.slot: item.gear.uses for item in kit_of(rules, character).items}
    return _with(character, health_of(character), fortune, luck, character.counters, lambda _: True, full)


def rounded(rules: Rulebook, character: Character, role: Role, asked: Asks) -> Character:
    """The sheet that stands for all those like this one, given what the other party's effects ask of it."""
    kit = kit_of(rules, character)
    own, _, sources, exact_uses = curiosity(rules._lookup, kit, role)
    anything, named = own.anything or asked.anything, own.content | asked.content

    def matters(id: str) -> bool:
        return anything or id in named

    def bears(status: Status) -> bool:
        helpless = getattr(rules._held("condition", status.id), "helpless", False)
        return helpless or status.id in sources or matters(status.id)

    health, most = health_of(character), character.max_health
    # What a fall sets off shows only in a probe that falls when the real sheet would.
    if health and not (own.exact or asked.exact) and not (role == "receiving" and "down" in kit.triggers):
        # Upwards, so that a probe shows at least as much damage as the real sheet could take.
        marks = {most - 1 if mark == HURT else mark for mark in own.health | asked.health}
        health = min(mark for mark in {*marks, most} if mark >= health)
    return _with(
        character,
        health,
        _fortune(character, own.fortune | asked.fortune),
        character.luck if own.luck or asked.luck else None,
        tuple(
            (id, n if matters(id) else rules.find("counter", id).maximum)
            for id, n in character.counters
            if rules._held("counter", id)
        ),
        bears,
        {item.slot: item.gear.uses for item in kit.items if item.slot not in exact_uses},
    )


def _fortune(character: Character, marks: frozenset[tuple[str, int | None]]) -> Fortune:
    """Each pool is rounded down to a number that is asked about, and is plentiful if none is."""

    def rounded_pool(pool: Pool) -> int:
        asked, held = {mark for name, mark in marks if name == pool}, character.fortune._held(pool)
        if None in asked:
            return held
        return max([0, *(m + 1 for m in asked if m is not None and m < held)]) if asked else _PLENTY

    return character.fortune if character.npc else Fortune(*map(rounded_pool, POOLS))


def _with(
    character: Character,
    health: int,
    fortune: Fortune,
    luck: Luck | None,
    counters: tuple[tuple[str, int], ...],
    kept: Callable[[Status], bool],
    uses: Mapping[int | None, int | None],
) -> Character:
    def untimed(conditions: tuple[Status, ...]) -> tuple[Status, ...]:
        """A probe is over before any turn is counted, so one length of time does for all."""
        return tuple(s._lasting(None if s.turns is None else 0) for s in conditions if kept(s))

    gear = [
        Item(item.gear, uses.get(slot, item.uses), untimed(item.conditions))
        for slot, item in enumerate(character.gear)
    ]
    return attrs.evolve(
        character,
        health=health,
        ignoring_wound=False,
        temporary_source=None,
        thrall=None,
        spent=(),
        fortune=fortune,
        luck=luck,
        counters=counters,
        conditions=untimed(character.conditions),
        gear=tuple(gear),
    )
