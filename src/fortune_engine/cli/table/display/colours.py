"""The colours of cards and events."""

import re
from collections.abc import Iterable

from rich.text import Text

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine.cli.terminal import styled

_CARDS = {"+2": "bold reverse green", "+1": "bold green", "-1": "bold red", "-2": "bold reverse red"}
_STYLES: dict[type[fe.Event], str] = {
    ev.Hurt: "red",
    ev.Incapacitated: "bold red",
    ev.Died: "bold red",
    ev.Fled: "bold red",
    ev.Healed: "green",
    ev.Soaked: "green",
    ev.FortuneChanged: "yellow",
    ev.LuckChanged: "yellow",
    ev.CheckBegan: "dim",
    ev.TurnStarted: "cyan",
    ev.EncounterStarted: "cyan",
}


def cards(hand: Iterable[int]) -> Text:
    return styled(" ").join(styled(f"{card:+d}", _CARDS[f"{card:+d}"]) for card in hand)


def _hand(event: ev.CardsDrawn) -> Text:
    line = styled(str(event))
    # The search starts after the name, which may look like a card.
    found = list(re.compile("[-+][12]").finditer(line.plain, len(str(event.who))))
    for place, card in enumerate(found[: len(event.cards) + len(event.discarded)]):
        line.stylize(_CARDS[card[0]] if place < len(event.cards) else "dim strike", *card.span())
    return line


def coloured(event: fe.Event, words: str = "") -> Text:
    """The event's sentence, or other `words` for it."""
    if isinstance(event, ev.CardsDrawn):
        return _hand(event)
    return styled(words or str(event), _STYLES.get(type(event), ""))
