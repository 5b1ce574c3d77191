"""`--manual`: reading the cards and dice that someone types."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Back, Item, ask, show_keys
from fortune_engine.cli.terminal import heading

T = TypeVar("T")

_CARDS = {"ms": 2, "s": 1, "f": -1, "mf": -2, "+2": 2, "2": 2, "+1": 1, "1": 1, "-1": -1, "-2": -2}
_HOW = "Type +1, -1, +2 and -2, or S, F, MS and MF, with spaces between."


def _hand(answer: str) -> fe.Drew:
    typed = unicodedata.normalize("NFKC", answer).lower().replace("\N{MINUS SIGN}", "-")
    words = re.findall(r"[-+]?[^-+,;\s]+|[-+]", typed)
    for word in words or [""]:
        if word not in _CARDS:
            raise fe.BadValueError(f"{text.brief(word)} is not a card. {_HOW}")
    return fe.Drew([_CARDS[word] for word in words])


def _roll(answer: str) -> fe.Rolled:
    # Percentile dice show 100 as 00.
    return fe.Rolled(100 if answer in ("00", "000") else text.to_number(answer))


def ask_chance(
    game: fe.Game, wanted: fe.CardsWanted | fe.RollWanted, keys: Mapping[str, Item[T]] | None = None
) -> fe.Move | T:
    cards = isinstance(wanted, fe.CardsWanted)

    def read(answer: str) -> fe.Move | T:
        if keys and answer.lower() in keys:
            return keys[answer.lower()].value
        move = _hand(answer) if cards else _roll(answer)
        if refusal := fe.why_not(game, move):
            raise refusal
        return move

    heading(str(wanted))
    if keys:
        show_keys({key: item.label for key, item in keys.items()})
    while True:
        with suppress(Back):
            return ask("Cards (+1 -1 +2 -2, or S F MS MF)" if cards else "Roll (1 to 100)", read)
