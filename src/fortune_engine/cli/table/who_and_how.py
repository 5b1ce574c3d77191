"""Questions that several moves share: who, and in what circumstances."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, ask, pick
from fortune_engine.cli.sheet_text import condition_of, holdings
from fortune_engine.cli.terminal import say, styled


def people(game: fe.Game, characters: Iterable[fe.Character]) -> list[Item[str]]:
    return [Item(who.name, who.id, condition_of(game.rules, who)) for who in characters]


def ask_who(game: fe.Game, title: str = "Who?", among: Iterable[fe.Character] | None = None) -> fe.Character:
    """Whoever's turn it is comes first."""
    everyone = sorted(game if among is None else among, key=lambda who: who.id != game.turn)
    return game[pick(title, people(game, everyone))]


def ask_lucky(game: fe.Game) -> fe.Character:
    if not (lucky := [who for who in game if who.luck]):
        raise fe.IllegalMoveError("Nobody in this game has Luck.")
    return ask_who(game, among=lucky)


class Circumstances(NamedTuple):
    situation: tuple[str, ...]
    advantage: int


def _situations(rules: fe.Rulebook, who: fe.Character) -> set[str]:
    return {tag for *_, content in holdings(rules, who) for tag in content.situations}


def ask_circumstances(game: fe.Game, who: fe.Character) -> Circumstances:
    own = _situations(game.rules, who)
    known = own | set(game.rules.situations)

    def read(answer: str) -> Circumstances:
        tags, advantage = [], 0
        for word in answer.replace(",", " ").split():
            if re.fullmatch(r"[-+\N{MINUS SIGN}]?[\d.]+", word):
                advantage += text.to_number(word)
                continue
            tag = text.to_id(word, "A situation")
            # A slip would cost an edge in silence.
            if tag not in known and (near := difflib.get_close_matches(tag, sorted(known), 1, 0.8)):
                raise fe.BadValueError(f"Nothing looks for {tag!r}. Did you mean {near[0]!r}?")
            tags.append(tag)
        return Circumstances(tuple(tags), advantage)

    if own:
        say(styled(f"Situations on {who.name}'s sheet: {', '.join(sorted(own))}", "dim"))
    return ask('Situation and advantage, such as "climbing -1" (Enter for none)', read)
