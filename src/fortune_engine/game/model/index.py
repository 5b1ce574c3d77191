"""The index: every kit in a game, arranged so that a move's cost does not grow with the cast."""

from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple, cast

from fortune_engine.flavor.channels import Channel, Moment
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.kit import Active, Kit, kit_of
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.roster import Roster


class Aura(NamedTuple):
    """One modifier that reaches beyond an action, with all on one side who have it."""

    modifier: Modifier
    side: str
    bearers: list[tuple[str, Active]]


@inner_value(eq=False)
class Index:
    """It is never changed in place, since games share it.

    Attributes:
        places: Where each character stands in the cast.
        refs: How events mention each character.
        channels: Every channel that anyone has an effect on, and perhaps some that they had.
        listeners: Who may hear of each moment of other people's.
        wavering: Who has a point at which they flee, and perhaps some who had one.
    """

    places: dict[str, int]
    refs: Roster
    kits: dict[str, Kit]
    channels: frozenset[Channel]
    auras: dict[Channel, list[Aura]]
    listeners: dict[Moment, list[str]]
    wavering: list[str]


def index_of(rules: Rulebook, characters: Collection[Character]) -> Index:
    kits = {character.id: kit_of(rules, character) for character in characters}
    channels = {channel for kit in kits.values() for channel in kit.channels}
    channels.update(cast(Iterable[Moment], rules._lookup.remembered))
    if any(c.health_bonus and "max-health" not in kits[c.id].channels for c in characters):
        channels.add("restless")  # Its source may have left the game.
    return Index(
        {who: place for place, who in enumerate(kits)},
        Roster(characters, {character.id for character in characters if character.hidden}),
        kits,
        frozenset(channels),
        _auras(characters, kits),
        _listeners(kits),
        [character.id for character in characters if character.flees_when],
    )


def refitted(index: Index, characters: Collection[Character], kits: dict[str, Kit]) -> Index:
    """The index of the same cast, once some of them have these kits."""
    everyone = index.kits | kits
    channels, same_auras, same_ears = index.channels, True, True
    for who, kit in kits.items():
        channels, old = channels | kit.channels, index.kits[who]
        same_auras &= not (kit.auras or old.auras) or _reaching(kit) == _reaching(old)
        same_ears &= kit.listening.keys() == old.listening.keys()
    return Index(
        index.places,
        index.refs,
        everyone,
        channels,
        index.auras if same_auras else _auras(characters, everyone),
        index.listeners if same_ears else _listeners(everyone),
        index.wavering,
    )


def _listeners(kits: dict[str, Kit]) -> dict[Moment, list[str]]:
    found: dict[Moment, list[str]] = {}
    for who, kit in kits.items():
        for moment in kit.listening:
            found.setdefault(moment, []).append(who)
    return found


def _reaching(kit: Kit) -> list[tuple[Hashable, int | None]]:
    return [(active.key, active.source.slot) for active in kit.auras]


def _auras(characters: Collection[Character], kits: dict[str, Kit]) -> dict[Channel, list[Aura]]:
    alike: dict[tuple[Hashable, str], Aura] = {}
    for character in characters:
        for active in kits[character.id].auras:
            aura = alike.setdefault((active.key, character.side), Aura(active.modifier, character.side, []))
            aura.bearers.append((character.id, active))
    by_stat: dict[Channel, list[Aura]] = {}
    for aura in alike.values():
        by_stat.setdefault(aura.modifier._channel, []).append(aura)
    return by_stat
