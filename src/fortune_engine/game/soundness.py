"""Whether characters that come from outside make sense, alone, under a rulebook, and together."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

import attrs

from fortune_engine.errors import BadValueError, BuildError, LimitError
from fortune_engine.flavor.content import check_id
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.character import GM, Character, Item, Status
from fortune_engine.game.creation import check_build, usual_health
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.limits import MAX_CHARACTERS, brief, instance, note, short_list, text, whole
from fortune_engine.mechanics.names import suggestion
from fortune_engine.mechanics.values import changed


def _contents(character: Character) -> Iterator[tuple[Kind, Entry]]:
    yield from character._holdings()
    yield from (("condition", status.id) for item in character.gear for status in item.conditions)


def missing(rules: Rulebook, character: Character) -> list[str]:
    """The ids of what a character holds and the rules lack."""
    return [id_of(entry) for kind, entry in _contents(character) if rules._held(kind, entry) is None]


def _fits(value: object, shape: Any) -> bool:
    """Whether a value has the type that its field declares, at every depth."""
    parts = get_args(shape)
    if get_origin(shape) is tuple:
        if not isinstance(value, tuple):
            return False
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        return len(value) == len(parts) and all(map(_fits, value, parts))
    if parts:
        return any(_fits(value, part) for part in parts)
    if shape in (Item, Status) and isinstance(value, shape):
        return all(_fits(getattr(value, field.name), field.type) for field in attrs.fields(shape))
    return isinstance(value, shape)


def check_sheet(character: Character) -> None:
    name = text(instance(character, Character, "A character").name, "A character's name")
    for field in attrs.fields(Character):
        if not _fits(value := getattr(character, field.name), field.type):
            raise BadValueError(
                f"{name}'s {field.name} cannot be {brief(value)}. "
                "Make a character with create_character or create_npc."
            )
    for word in (character.id, character.side, *short_list(character.tags, f"{name}'s tags")):
        check_id(word, f"{name}'s id, side and tags")
    check_build(name, character.npc, (character.tough, character.quick, character.smart))
    whole(character.health, f"{name}'s health", 0, whole(character.max_health, f"{name}'s max_health", 1))
    for entries in (character.edges, character.hindrances, character.gear):
        short_list(entries, f"A list on {name}'s sheet")
    for _, entry in _contents(character):
        note(id_of(entry), f"An id on {name}'s sheet")
    conditions = [character.conditions, *(item.conditions for item in character.gear)]
    numbers = [
        *(item.uses for item in character.gear),
        *(status.turns for statuses in conditions for status in statuses),
        *(value for _, value in character.counters),
    ]
    for number in numbers:
        whole(number or 0, f"Each count of uses, turns or a counter on {name}'s sheet")
    ids = [[status.id for status in statuses] for statuses in conditions] + [
        [c for c, _ in character.counters]
    ]
    states = [character.health > 0, character.dead, character.away, character.ignoring_wound]
    faults = {
        "has a condition or a counter twice": any(len(set(each)) < len(each) for each in ids),
        "can be only one of: above 0 health, dead, away, ignoring a wound": sum(states) > 1,
        "is an NPC, and so has no fortune and no Luck": character.npc
        and (character.luck is not None or character.fortune != Fortune()),
        "is a PC, whose maximum health is Tough + 3": not character.npc
        and character.max_health != usual_health(character.tough),
        "is a PC, and cannot have been summoned": not character.npc and character.summoner is not None,
        "needs Luck to ignore a wound or cheat death": character.luck is None
        and (character.away or character.ignoring_wound),
    }
    for fault, found in faults.items():
        if found:
            raise BuildError(f"{name} {fault}.")


def updated(rules: Rulebook, character: Character) -> Character:
    """Follow renames, and keep uses and counters within what the content allows today."""

    def now(kind: Kind, entry: Entry) -> Entry:
        content = rules._held(kind, entry)
        return content.id if content and isinstance(entry, str) else entry

    def statuses(old: tuple[Status, ...]) -> tuple[Status, ...]:
        renamed = [attrs.evolve(status, id=id_of(now("condition", status.id))) for status in old]
        return tuple({status.id: status for status in renamed}.values())

    def item(old: Item) -> Item:
        gear, uses = now("gear", old.gear), old.uses
        if rules._held("gear", gear):
            most = rules.find("gear", gear).uses
            uses = most if uses is None or most is None else min(uses, most)
        return Item(gear, uses, statuses(old.conditions))

    def counter(id: str, value: int) -> tuple[str, int]:
        if rules._held("counter", id) is None:
            return id, value
        content = rules.find("counter", now("counter", id))
        return content.id, min(value, content.maximum)

    return changed(
        character,
        type=character.type and now("npc" if character.npc else "type", character.type),
        edges=tuple(dict.fromkeys(now("edge", entry) for entry in character.edges)),
        hindrances=tuple(dict.fromkeys(now("hindrance", entry) for entry in character.hindrances)),
        gear=tuple(map(item, character.gear)),
        conditions=statuses(character.conditions),
        counters=tuple(sorted(dict(counter(*pair) for pair in character.counters).items())),
    )


def admitted(rules: Rulebook, character: Character, *, in_encounter: bool) -> Character:
    """A character who is about to join a game."""
    check_sheet(character)
    if lacking := missing(rules, character):
        raise BuildError(
            f"{character.name} has {', '.join(lacking)}, which these rules lack. Load its flavor."
        )
    return changed(updated(rules, character), away=character.away and in_encounter)


def check_headcount(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise LimitError(f"That makes {count:,} characters; the limit for a game is {MAX_CHARACTERS:,}.")


def check_cast(characters: Sequence[Character]) -> None:
    check_headcount(len(characters))
    places: dict[str, int] = {}
    pcs = {character.id: character for character in characters if not character.npc}
    for place, character in enumerate(characters):
        name, seat, summoner = character.name, character.controller, character.summoner
        if summoner is not None and summoner not in places:
            raise BuildError(
                f"{name} was summoned by {brief(summoner)}, who must be in the game before them."
            )
        if places.setdefault(character.id, place) != place:
            raise BuildError(f"Two characters have the id {character.id!r}. Give one another name, or an id.")
        if seat is not GM and seat not in pcs:
            hint = suggestion(str(seat), pcs)
            raise BuildError(
                f"{name}'s controller must be the GM or a PC in the game, not {brief(seat)}. {hint}"
            )
