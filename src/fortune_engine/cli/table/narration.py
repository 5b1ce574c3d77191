"""Telling events, with the cards in colour."""

import re
from collections.abc import Iterable

from rich.text import Text

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine.cli.terminal import heading, say, styled

_CARDS = {"+2": "bold reverse green", "+1": "bold green", "-1": "bold red", "-2": "bold reverse red"}
_STYLES: dict[type[fe.Event], str] = {
    ev.Hurt: "red",
    ev.Incapacitated: "bold red",
    ev.Died: "bold red",
    ev.Healed: "green",
    ev.Soaked: "green",
    ev.FortuneChanged: "yellow",
    ev.LuckChanged: "yellow",
    ev.CheckBegan: "dim",
}


def _hand(event: ev.CardsDrawn) -> Text:
    line = styled(str(event))
    # The search starts after the name, which may look like a card.
    cards = list(re.compile("[-+][12]").finditer(line.plain, len(str(event.who))))
    for place, card in enumerate(cards[: len(event.cards) + len(event.discarded)]):
        line.stylize(_CARDS[card[0]] if place < len(event.cards) else "dim strike", *card.span())
    return line


def without_next_turn(events: Iterable[fe.Event]) -> list[fe.Event]:
    """The turn passes even after the last blow, which is not worth telling."""
    told = list(events)
    while told and isinstance(told[-1], ev.TurnStarted | ev.RoundStarted):
        told.pop()
    return told


def narrate(events: Iterable[fe.Event]) -> None:
    for event in events:
        if isinstance(event, ev.RoundStarted):
            heading(str(event))
        elif isinstance(event, ev.TurnStarted | ev.EncounterStarted):
            say(styled(str(event), "cyan"))
        elif isinstance(event, ev.CardsDrawn):
            say(_hand(event), indent=2)
        else:
            say(styled(str(event), _STYLES.get(type(event), "")), indent=2)
