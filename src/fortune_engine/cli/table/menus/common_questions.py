"""Questions that several moves share: who, and in what circumstances."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, ask, ask_number, choose, pick
from fortune_engine.cli.table.display.overview import in_sight
from fortune_engine.cli.table.typed.typed_tags import read_tags
from fortune_engine.cli.terminal import say, styled

_NUMBER = re.compile(r"(?<![^\s,])[-+\N{MINUS SIGN}]?[\d.]+(?![^\s,])")


def people(game: fe.Game, characters: Iterable[fe.Character]) -> list[Item[str]]:
    return [
        Item(game.name_of(who.id), who.id, ", ".join(fe.sheet(game, who.id, seat=fe.GM).state), person=True)
        for who in characters
    ]


def standing(cast: Iterable[fe.Character]) -> list[fe.Character]:
    return [who for who in cast if who.standing]


def living(cast: Iterable[fe.Character]) -> list[fe.Character]:
    return [who for who in cast if not who.dead]


def ask_who(game: fe.Game, title: str = "Who?", among: Iterable[fe.Character] | None = None) -> fe.Character:
    """Ask for a character, listing first whoever has the turn. By default hidden NPCs are left out."""
    everyone = sorted(in_sight(game) if among is None else among, key=lambda who: who.id != game.turn)
    return game[pick(title, people(game, everyone))]


def ask_lucky(game: fe.Game) -> fe.Character:
    if not (lucky := [who for who in game if who.luck]):
        raise fe.IllegalMoveError("Nobody in this game has Luck.")
    return ask_who(game, among=lucky)


class Circumstances(NamedTuple):
    situation: tuple[str, ...]
    advantage: int


def _situations(rules: fe.Rulebook, who: fe.Character) -> set[str]:
    return {tag for entry in fe.sheet(rules, who).entries for tag in entry.situations}


def sought(game: fe.Game, who: fe.Character) -> set[str]:
    """The situation tags that matter to the rulebook or to this character's homebrew."""
    return _situations(game.rules, who) | set(game.rules.situations)


def ask_circumstances(game: fe.Game, who: fe.Character) -> Circumstances:
    return ask_for_all(game, [who])


def read_circumstances(answer: str, game: fe.Game, group: Sequence[fe.Character]) -> Circumstances:
    known = {tag for who in group for tag in sought(game, who)}
    numbers = [word for word in _NUMBER.findall(answer) if not _in_a_tag(word, answer, known)]
    words = _NUMBER.sub(lambda found: "," if found[0] in numbers else found[0], answer)
    return Circumstances(read_tags(words, known), sum(map(text.to_number, numbers)))


def ask_for_all(game: fe.Game, group: Sequence[fe.Character]) -> Circumstances:
    for who in group:
        if own := _situations(game.rules, who):
            say(styled(f"Situations on {game.name_of(who.id)}'s sheet: {', '.join(sorted(own))}", "dim"))
    prompt = 'Situation and advantage, such as "climbing -1" (Enter for none)'
    return ask(prompt, lambda answer: read_circumstances(answer, game, group))


def ask_attribute(game: fe.Game, who: fe.Character) -> str:
    return choose(
        "Which attribute?", [Item(f"{a.title()} {game.attribute(who.id, a)}", a) for a in fe.ATTRIBUTES]
    )


def ask_difficulty() -> int:
    named = sorted(fe.DIFFICULTIES.items(), key=lambda pair: pair[1] != 0)
    menu: list[Item[int | None]] = [Item(text.spoken(name).title(), by, f"{by:+d}") for name, by in named]
    modifier = choose("How hard?", [*menu, Item("Another modifier", None)])
    return ask_number("Modifier", None) if modifier is None else modifier


def _in_a_tag(number: str, answer: str, known: set[str]) -> bool:
    """Whether the number is part of a known tag, as in "area 51", and so not an advantage."""
    typed = text.match_key(answer)
    return number.isdecimal() and any(
        tag != number and number in tag.split("-") and text.match_key(tag) in typed for tag in known
    )
