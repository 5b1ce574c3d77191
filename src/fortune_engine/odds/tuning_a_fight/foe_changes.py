"""The small changes that can be made to a scene's foes, and the scene that comes of them."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import attrs

from fortune_engine.flavor.content import Gear
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.flight_points import to_flight_point
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import PLAYERS, Character, Item
from fortune_engine.game.model.numbering import Group, numbered_groups
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.wording import listed
from fortune_engine.odds.simulated.npc_copies import unnumbered
from fortune_engine.storage.scene_editing import Recast

Key = Literal["presence", "count", "health", "quick", "smart", "gear", "flees_when"]

_HIGHEST_ATTRIBUTE = 5
# A range of numbers is tried at no more than about so many steps.
_STEPS = 16


class Change(NamedTuple):
    """One thing to change about some kinds of foe, which are given by their places among the `kinds_in`.

    Attributes:
        by: What is added to a number, all the new gear, or the health to flee at, with 0 for never.
        size: How much it alters the scene as its GM imagined it. Doubling the foes is about 1.
    """

    kinds: tuple[int, ...]
    key: Key
    by: Any
    words: str
    size: float


def _unnumbered(npc: Character) -> Character:
    return attrs.evolve(npc, id=unnumbered(npc.id), name=unnumbered(npc.name))


def kinds_in(scene: Scene) -> list[Recast]:
    """The NPCs, with those together who follow each other and are alike but for their numbers."""
    runs = itertools.groupby((who for who in scene.characters if who.npc), _unnumbered)
    return [Recast(members := tuple(alike), model, len(members)) for model, alike in runs]


def changes_to(kinds: Sequence[Recast], rules: Rulebook) -> Iterator[Change]:
    foes = {
        place: kind for place, kind in enumerate(kinds) if kind.model.side != PLAYERS and kind.model.health
    }
    for place, kind in foes.items():
        npc, names = kind.model, [who.name for who in kind.members]
        namesakes = sum(other.model.name == npc.name for other in kinds) > 1
        name = listed(names) if namesakes or kind.size == 1 else npc.name
        each = name if kind.size == 1 else f"each of {name}" if namesakes else f"each {name}"
        for key, by, words, size in (
            *_numbers(kind.size, name, alone=len(foes) == 1),
            *_healths(npc, each),
            *_attributes(npc, each),
            *_gear(npc, each, rules),
            *_flight(npc, each, rules),
        ):
            yield Change((place,), key, by, words, size)
    least = min((kind.model.health for kind in foes.values()), default=0)
    for by in _steps(-(least // 2), least) if len(foes) > 1 else ():
        words = f"give every foe {abs(by)} {'more' if by > 0 else 'less'} health"
        yield Change(tuple(foes), "health", by, words, 0.1 + _ratio(least, by))


_Found = Iterator[tuple[Key, Any, str, float]]


def _steps(low: int, high: int) -> list[int]:
    step = max(1, (high - low) // _STEPS)
    return [*range(-step, low - 1, -step), *range(step, high + 1, step)]


def _ratio(number: int, by: int) -> float:
    return abs(math.log((number + by) / number))


def _numbers(count: int, name: str, *, alone: bool) -> _Found:
    if count == 1 and not alone:
        yield "presence", -1, f"leave out {name}", 1.2
    for by in _steps(1 - count, 2 * count):
        # Someone who is one of a kind may be so in the story too.
        size = 1.5 * _ratio(count, by) + 0.5 * (count == 1)
        yield "count", by, f"have {count + by} of {name}, not {count}", size


def _healths(npc: Character, each: str) -> _Found:
    for by in _steps(-(2 * npc.health // 3), 3 * npc.health // 2):
        if npc.own_max_health + by > 0:
            yield (
                "health",
                by,
                f"give {each} {npc.health + by} health, not {npc.health}",
                _ratio(npc.health, by),
            )


def _attributes(npc: Character, each: str) -> _Found:
    """Tough is left alone, since health does the same more finely."""
    scores: dict[Key, int] = {"quick": npc.quick, "smart": npc.smart}
    for key, old in scores.items():
        for new in {*range(max(1, old - 2), min(_HIGHEST_ATTRIBUTE, old + 2) + 1)} - {old}:
            yield key, new - old, f"give {each} {key.title()} {new}, not {old}", 0.35 * abs(new - old)


def _gear(npc: Character, each: str, rules: Rulebook) -> _Found:
    """Armor is put on or taken off, and a plain item is swapped for one a step better or worse."""
    plain = [g for g in rules.starting_gear if g.flavor == CORE and not g.area and (g.rating or g.armor)]
    held = [rules.find("gear", item.gear) for item in npc.gear]
    if not any(gear.armor for gear in held):
        for armor in (gear for gear in plain if gear.armor == 1):
            yield "gear", (*npc.gear, Item(armor.id)), f"give {each} {armor.name}", 0.35
    # A scene can add to a template's gear, but take none of it away.
    for slot in range(len(rules.find("npc", npc.type).gear) if npc.type else 0, len(held)):
        old, rest = held[slot], (*npc.gear[:slot], *npc.gear[slot + 1 :])
        if old.armor:
            yield "gear", rest, f"take the {old.name} from {each}", 0.35
        for step in (-1, 1) if old in plain else ():
            if new := [gear for gear in plain if _is_a_step_from(old, gear, step)]:
                words = f"give {each} {new[-1].name} in place of {old.name}"
                yield "gear", (*rest[:slot], Item(new[-1].id), *rest[slot:]), words, 0.3


def _is_a_step_from(old: Gear, new: Gear, step: int) -> bool:
    if old.rating:
        return (new.rating, new.ranged) == (old.rating + step, old.ranged)
    return new.armor == old.armor + step > 0


def _flight(npc: Character, each: str, rules: Rulebook) -> _Found:
    if npc.flees_when is None:
        for left in _steps(0, min(npc.health - 1, 2 * npc.health // 3)):
            words = f"let {each} flee at {left} health or less"
            yield "flees_when", left, words, 0.1 + 0.7 * _ratio(npc.health, -left)
    elif not (npc.type and rules.find("npc", npc.type).flees_when):
        yield "flees_when", 0, f"let {each} fight to the last", 0.35


def recast(kinds: Sequence[Recast], changes: Iterable[Change]) -> list[Recast]:
    after = list(kinds)
    for places, key, by, *_ in changes:
        for place in places:
            kind = after[place]
            npc, size = kind.model, kind.size
            if key in ("presence", "count"):
                size += by
            elif key == "health":
                npc = attrs.evolve(npc, health=npc.health + by, max_health=npc.max_health + by)
            elif key == "flees_when":
                npc = attrs.evolve(npc, flees_when=to_flight_point(f"self.health <= {by}" if by else None))
            else:
                npc = attrs.evolve(npc, **{key: by if key == "gear" else getattr(npc, key) + by})
            after[place] = kind._replace(model=npc, size=size)
    return after


def scene_with(scene: Scene, kinds: Sequence[Recast]) -> Scene:
    """Where the number of a kind has changed, all of that name are numbered anew, as in a file."""
    resized = {kind.model.id for kind in kinds if kind.size != len(kind.members)}
    anew = [kind for kind in kinds if kind.model.id in resized]
    taken = {who.id for who in scene.characters} - {who.id for kind in anew for who in kind.members}
    numbered = iter(numbered_groups([Group(k.model, k.size, False) for k in anew if k.size], taken))
    cast, surprised = [who for who in scene.characters if not who.npc], scene.opening.surprised or ()
    caught = [name for name in surprised if all(name != who.id for kind in anew for who in kind.members)]
    for kind in kinds:
        if kind in anew:
            cast += (copies := list(itertools.islice(numbered, kind.size)))
            # A newcomer is surprised if all of its kind were.
            were = [who.id in surprised for who in kind.members]
            caught += [
                who.id for who, was in zip(copies, were + [all(were)] * kind.size, strict=False) if was
            ]
        else:
            cast += [attrs.evolve(kind.model, id=who.id, name=who.name) for who in kind.members]
    opening = (
        scene.opening if {*caught} == {*surprised} else attrs.evolve(scene.opening, surprised=caught or None)
    )
    return attrs.evolve(scene, characters=tuple(cast), opening=opening)
