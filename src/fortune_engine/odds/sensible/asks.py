"""What a fighter's effects ask about, which is all of a sheet that a probe needs to keep.

An effect of a flavor's own class can only be guessed at. A wrong guess makes a worse choice, and never wrong
odds, since the fight itself is played on the real sheets.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import attrs

from fortune_engine import flavor as f
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.formulas import Amount, tree_of
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.references import Wanted, parts
from fortune_engine.game.model.kit import Kit, Source
from fortune_engine.mechanics.price import Price

Role = Literal["acting", "receiving"]

# A mark of health, for an effect that asks whether someone is unhurt.
HURT = -1
_RECEIVING: set[Channel] = {
    "armor",
    "recovery",
    "hit-taken",
    "hurt",
    "down",
    "healed",
    "damage-taken",
    "immunity",
}
_ACTING: set[Channel] = {
    "advantage",
    "greens",
    "damage",
    "forbid",
    "healing",
    "check-over",
    "hit-dealt",
    "felled",
    "ability",
    "attribute",
    "deck",
    "total",
    "duration",
}


class Asks(NamedTuple):
    """What some effects ask about one character.

    Attributes:
        health: Each number that their health is compared with.
        shares: The same, as percentages of their maximum.
        fortune: Each (good, bad) that their fortune is compared with.
        content: The ids of the counters and conditions that are read, moved or lifted.
        anything: An effect of a flavor's own class may read any of those.
        exact: Something hangs on their fall, so their health cannot be rounded.
    """

    health: frozenset[int] = frozenset()
    fortune: frozenset[tuple[int, int]] = frozenset()
    content: frozenset[str] = frozenset()
    luck: bool = False
    anything: bool = False
    shares: frozenset[int] = frozenset()
    exact: bool = False


NOTHING_ASKED = Asks()


class Curiosity(NamedTuple):
    """What a kit's effects ask while its holder has one role.

    Attributes:
        own: Of the holder.
        other: Of the other party.
        sources: The ids of the content that has an effect in this role.
        uses: The places of the items whose exact uses matter.
    """

    own: Asks
    other: Asks
    sources: frozenset[str]
    uses: frozenset[int | None]


Found = list[tuple[Source, object]]


@lru_cache(maxsize=2_048)
def curiosity(lookup: Lookup, kit: Kit, role: Role) -> Curiosity:
    effects = [(source, effect) for source, effect in _effects(kit) if _role(effect) == role]
    found: Found = [(source, part) for source, effect in effects for part in parts(effect, object)]
    own = [(source, part) for source, part in found if _whom(part) != "target"]
    other = [(source, part) for source, part in found if _whom(part) != "self" or _is_custom(part)]
    theirs = _asks(lookup, other)
    return Curiosity(
        _asks(lookup, own),
        theirs._replace(exact=True) if role == "acting" and "felled" in kit.triggers else theirs,
        frozenset(source.content.id for source, _ in effects),
        frozenset(source.slot for source, part in found if isinstance(part, f.UsesLeft) or _is_custom(part)),
    )


def currencies(lookup: Lookup, kit: Kit) -> frozenset[str]:
    """The ids of the counters that something of theirs is paid with."""
    return _named(
        lookup, [(source, price) for source, effect in _effects(kit) for price in parts(effect, Price)]
    )


@lru_cache(maxsize=16)
def clock_marks(lookup: Lookup) -> dict[str, set[int]]:
    """For each clock, the numbers that it is compared with. It is always asked whether it can turn back."""
    marks = {clock.id: {0, 1} for clock in lookup.clocks}
    for entry in lookup.by_id.values():
        for asked in parts(entry, f.ClockAtLeast):
            marks[lookup.meanings("clock", asked.clock, entry.flavor)[0].id].add(_n(asked.amount))
    return marks


def _effects(kit: Kit) -> Iterator[tuple[Source, f.Effect]]:
    for actives in (*kit.modifiers.values(), *kit.reaching.values()):
        yield from ((active.source, active.modifier) for active in actives)
    yield from (pair for pairs in kit.triggers.values() for pair in pairs)
    yield from ((offer.source, offer.effect) for offer in kit.abilities)
    yield from ((offer.source, offer.effect) for offer in kit.reactions)


def _role(effect: f.Effect) -> Role | None:
    if effect._channel not in _ACTING | _RECEIVING:
        return None
    turned = getattr(effect, "reach", "self") == "opponent"
    return "acting" if (effect._channel in _ACTING) != turned else "receiving"


def _whom(part: object) -> object:
    if isinstance(part, f.Consequence) and not getattr(part, "per", None):
        return part.aim
    return getattr(part, "of", "self")


def _is_custom(part: object) -> bool:
    return isinstance(part, f.Effect | f.Requirement) and not type(part).__module__.startswith(
        "fortune_engine."
    )


def _asks(lookup: Lookup, found: Found) -> Asks:
    asking = [part for _, part in found]
    anything = any(map(_is_custom, asking))
    compared = [part for part in asking if isinstance(part, f.HealthAtMost) and part.amount]
    marks = {_n(part.amount) for part in compared if not part.percent}
    if anything or any(isinstance(part, f.Unhurt) for part in asking):
        marks.add(HURT)
    return Asks(
        frozenset(marks),
        frozenset((_n(part.good), _n(part.bad)) for part in asking if isinstance(part, f.FortuneAtLeast)),
        _named(
            lookup,
            [(s, part) for s, part in found if not isinstance(part, f.AddCondition | f.TakeControl | Price)],
        ),
        any(
            isinstance(part, f.Critical) or (isinstance(part, Price) and part.luck_points) for part in asking
        ),
        anything,
        frozenset(_n(part.amount) for part in compared if part.percent),
    )


def _named(lookup: Lookup, found: Found) -> frozenset[str]:
    return frozenset(
        content.id
        for source, part in found
        for wanted, name in _own_references(part)
        for content in lookup.meanings(wanted, name, source.content.flavor)
    )


def _own_references(part: object) -> Iterator[tuple[Wanted, str]]:
    """The ids in a part's own fields. Those within them belong to parts of their own."""
    kind: type = type(part)
    for field in attrs.fields(kind) if attrs.has(kind) else ():
        if "names" in field.metadata and isinstance(name := getattr(part, field.name), str):
            yield field.metadata["names"], name


def _n(amount: Amount) -> int:
    return tree_of(amount).span[0]
