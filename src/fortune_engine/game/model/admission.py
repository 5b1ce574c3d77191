"""Whether characters may join a game: the rules must know what they hold, and the cast must fit together."""

from collections.abc import Container, Sequence

import attrs

from fortune_engine.errors import BuildError, LimitError, say
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.lookup import EVERY_FLAVOR
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import (
    GM,
    Character,
    Item,
    Spent,
    Status,
    contents,
    freed,
    with_spent,
    with_statuses,
)
from fortune_engine.mechanics.limits import MAX_CHARACTERS
from fortune_engine.mechanics.names import suggestion
from fortune_engine.mechanics.validation import brief, clipped


def missing(rules: Rulebook, character: Character) -> list[str]:
    """The ids of what a character holds and the rules lack."""
    named = character.flees_when.ids() if character.flees_when else ()
    return [
        *(id_of(entry) for kind, entry in contents(character) if rules._held(kind, entry) is None),
        *(name for kind, name in named if not rules._lookup.meanings(kind, name, EVERY_FLAVOR)),
    ]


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
            # An effect may allow more, and then the rules see to the limit.
            limit = uses if "uses" in rules._lookup.channels else most
            uses = most if uses is None or most is None else min(uses, limit or 0)
        return Item(gear, uses, statuses(old.conditions), old.spent)

    def counter(id: str, value: int) -> tuple[str, int]:
        if rules._held("counter", id) is None:
            return id, value
        content = rules.find("counter", now("counter", id))
        return content.id, min(value, rules._lookup.ceiling(content))

    def held_as(id: str) -> str:
        return next((id_of(now(kind, id)) for kind, entry in contents(character) if entry == id), id)

    def spent(old: Spent) -> Spent:
        content, stroke, key = old.id.partition("/")
        return attrs.evolve(old, id=held_as(content) + stroke + key)

    character = with_spent(character, spent)
    thrall, source = character.thrall, character.temporary_source
    return attrs.evolve(
        character,
        thrall=thrall and attrs.evolve(thrall, condition=held_as(thrall.condition)),
        temporary_source=source and held_as(source),
        type=character.type and now("npc" if character.npc else "type", character.type),
        edges=tuple(dict.fromkeys(now("edge", entry) for entry in character.edges)),
        hindrances=tuple(dict.fromkeys(now("hindrance", entry) for entry in character.hindrances)),
        gear=tuple(map(item, character.gear)),
        conditions=statuses(character.conditions),
        counters=tuple(sorted(dict(counter(*pair) for pair in character.counters).items())),
    )


def admitted(rules: Rulebook, character: Character, *, in_encounter: bool) -> Character:
    """A character made ready to join a game. What belonged to a turn of another game is dropped."""
    if lacking := missing(rules, character):
        raise BuildError(
            say(
                "{who} has {lacking}, which these rules lack. Load its flavor.",
                who=character.name,
                lacking=", ".join(lacking),
            )
        )
    yoke = character.thrall and character.thrall.condition
    character = with_statuses(freed(character), lambda s: None if s.turns == 0 or s.id == yoke else s)
    character = with_spent(character, lambda each: each if isinstance(each.until, str) else None)
    return attrs.evolve(
        with_genre_counters(rules, updated(rules, character)),
        away=character.away and in_encounter,
        fled=False,
    )


def with_genre_counters(rules: Rulebook, character: Character) -> Character:
    """A PC with each counter that the genre starts everyone with, unless they have it already (X7)."""
    starting = {
        rules._require("counter", name, rule.flavor)[0].id: value
        for rule in (() if character.npc else rules.genre_rules)
        for name, value in rule.counters
    }
    return attrs.evolve(character, counters=tuple(sorted((starting | dict(character.counters)).items())))


def check_headcount(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise LimitError(
            say(
                "That makes {count:,} characters; the limit for a game is {limit:,}.",
                count=count,
                limit=MAX_CHARACTERS,
            )
        )


def check_cast(characters: Sequence[Character], making_way: Container[str] = ()) -> None:
    check_headcount(len(characters))
    places: dict[str, int] = {}
    pcs = {character.id: character for character in characters if not character.npc}
    for place, character in enumerate(characters):
        name, summoner = character.name, character.summoner
        if summoner is not None and summoner not in places:
            raise BuildError(
                say(
                    "{name} was summoned by {summoner!r}, who must be in the game before them.",
                    name=name,
                    summoner=clipped(summoner),
                )
            )
        if places.setdefault(character.id, place) != place and character.id not in making_way:
            raise BuildError(
                say(
                    "Two characters have the id {id!r}. Give one another name or id, as rename_character "
                    "does.",
                    id=character.id,
                )
            )
        for seat in (character.controller, character.own_controller):
            if seat is not GM and seat not in pcs:
                hint = suggestion(str(seat), pcs)
                raise BuildError(
                    say(
                        "{name}'s controller must be the GM or a PC in the game, not {seat}. {hint}",
                        name=name,
                        seat=brief(seat),
                        hint=hint,
                    )
                )
    for character in characters:
        if character.thrall and (master := character.thrall.master) not in places:
            raise BuildError(
                say(
                    "{who} is controlled by {master!r}, who is not in the game.",
                    who=character.name,
                    master=clipped(master),
                )
            )
