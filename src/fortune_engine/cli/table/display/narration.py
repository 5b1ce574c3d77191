"""Telling events: in full, or a line for each action."""

from collections.abc import Iterable, Sequence

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine.cli.table.display.action_lines import actions, one_line
from fortune_engine.cli.table.display.colours import coloured
from fortune_engine.cli.terminal import heading, say, styled

_FLUSH_LEFT = ev.TurnStarted | ev.EncounterStarted


def worth_telling(game: fe.Game, log: Iterable[fe.LogEntry]) -> list[fe.Event]:
    """The events that everyone may read, without the turn that starts after a fight's last blow."""
    told = [event for entry in log for event in entry.seen_by(fe.OPEN_TABLE)]
    while len(game.standing_sides) < 2 and told and isinstance(told[-1], ev.TurnStarted | ev.RoundStarted):
        told.pop()
    return told


def tell_in_full(events: Iterable[fe.Event]) -> None:
    for event in events:
        if isinstance(event, ev.RoundStarted):
            heading(str(event))
        else:
            say(coloured(event), indent=0 if isinstance(event, _FLUSH_LEFT) else 2)


def tell_briefly(events: Iterable[fe.Event], *, unfinished: bool = False) -> Sequence[fe.Event]:
    """Print a line for each action. If the last is `unfinished`, return its events unprinted."""
    groups = actions(events)
    held = groups.pop() if unfinished and groups and isinstance(groups[-1][0], ev.CharacterEvent) else []
    for action in groups:
        if isinstance(action[0], ev.RoundStarted | ev.EncounterStarted):
            tell_in_full(action)
        elif line := one_line(action):
            say(line, indent=2)
    return held


def tell_so_far(held: Sequence[fe.Event]) -> None:
    """Print the part of an action that has led to a question."""
    if held and (line := one_line(held)):
        say(styled(f"{line.plain.removesuffix('.')} ...", "dim"), indent=2)
