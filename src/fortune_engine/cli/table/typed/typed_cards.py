"""Reading the real cards and dice that someone types."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Back, Item, allowed, ask, labels_of, show_keys
from fortune_engine.cli.terminal import heading

T = TypeVar("T")

_NUMBERS = {"+2": 2, "2": 2, "+1": 1, "1": 1, "-1": -1, "-2": -2}
_SIGNS = {"green": 1, "success": 1, "red": -1, "failure": -1, "g": 1, "s": 1, "r": -1, "f": -1}
_CARD = re.compile(f"(major|m)?({'|'.join(_SIGNS)})")
_HOW = "Type G and R, with MG and MR for the Major cards. +1, -1, +2 and -2 work too, as do S, F, MS and MF."


def _cards(word: str) -> list[int]:
    """Letters may run together, as in GGR."""
    if word in _NUMBERS:
        return [_NUMBERS[word]]
    if not word or _CARD.sub("", word):
        raise fe.BadValueError(f"{text.brief(word)} is not a card. {_HOW}")
    return [_SIGNS[name] * (2 if major else 1) for major, name in _CARD.findall(word)]


def _hand(answer: str, count: int) -> fe.Drew:
    typed = unicodedata.normalize("NFKC", answer).lower().replace("\N{MINUS SIGN}", "-")
    words = re.findall(r"[-+]?[^-+,;\s]+|[-+]", re.sub(r"\bm(ajor)?\s+(?=[a-z])", "m", typed))
    hand = [card for word in words or [""] for card in _cards(word)]
    if len(hand) != count and {"gg", "rr"} & set(words):
        raise fe.BadValueError(
            f"That is {text.counted(len(hand), 'card')}, not {count}. A Major card is MG or MR."
        )
    return fe.Drew(hand)


def _roll(answer: str) -> fe.Rolled:
    # Percentile dice show 100 as 00.
    return fe.Rolled(100 if answer in ("00", "000") else text.to_number(answer))


def wants_one_card(game: fe.Game) -> bool:
    """Whether one card is wanted. Then a capital G is that card, and only a small g opens the GM's menu."""
    return isinstance(game.pending, fe.CardsWanted) and game.pending.count == 1


def ask_chance(
    game: fe.Game, wanted: fe.CardsWanted | fe.RollWanted, keys: Mapping[str, Item[T]] | None = None
) -> fe.Move | T:
    count = wanted.count if isinstance(wanted, fe.CardsWanted) else 0
    prompts = {0: "Roll (1 to 100)", 1: "Card (capital G, R, MG or MR; a small g is the GM's menu)"}

    def read(answer: str) -> fe.Move | T:
        if keys and answer.lower() in keys and answer != "G":
            return keys[answer.lower()].value
        move = _hand(answer, count) if count else _roll(answer)
        return allowed(game, move)

    def show() -> None:
        unseen = f"The GM {'draws ' + text.counted(count, 'card') if count else 'rolls'} in secret."
        heading(str(fe.view(game, fe.OPEN_TABLE).pending or unseen))
        if keys:
            show_keys(labels_of(keys))

    prompt = prompts.get(count, "Cards (G R MG MR, or +1 -1 +2 -2)")
    while True:
        with suppress(Back):
            return ask(prompt, read, show=show, own=["G"] if wants_one_card(game) else [])
