"""Keeping hidden NPCs off the screen that everyone reads (S2). The other sheets are open at this table."""

from collections.abc import Iterable

import attrs

import fortune_engine as fe
from fortune_engine import odds


def in_sight(game: fe.Game) -> list[fe.Character]:
    return [who for who in game if not who.hidden]


def hidden_npcs(game: fe.Game) -> list[fe.Character]:
    """The hidden, for a move of the GM's that needs some."""
    if not (hidden := [who for who in game if who.hidden]):
        raise fe.IllegalMoveError("Nobody is hidden.")
    return hidden


def name_of(game: fe.Game, who: str) -> str:
    """A hidden twin does not show in how the other is called."""
    secrets = not game[who].hidden and any(each.hidden for each in game)
    return (fe.view(game, fe.AUDIENCE) if secrets else game).name_of(who)


def _tells(part: object) -> bool:
    if isinstance(part, fe.events.Ref):
        return part.hidden
    if isinstance(part, fe.Event | fe.events.Line):
        part = attrs.astuple(part, recurse=False)
    return isinstance(part, tuple) and any(map(_tells, part))


def for_everyone(game: fe.Game, events: Iterable[fe.Event]) -> list[fe.Event]:
    """An event that mentions someone hidden is told as the audience would have it, or not at all."""
    return [
        seen
        for event in events
        for seen in (fe.view_events(game, [event], fe.AUDIENCE) if _tells(event) else [event])
    ]


def advice(game: fe.Game, who: fe.Seat) -> tuple[odds.Ranked, ...]:
    """Advice from a game that the hidden have left or, if they cannot just leave, from a blind look."""
    about = game.pending.about if game.pending else game.turn
    if about and game[about].hidden:
        return odds.rank(game, who)
    seen = game
    for lurker in (each.id for each in game if each.hidden):
        if fe.why_not(seen, fe.Leave(lurker)) is None:
            seen, _ = fe.play(seen, fe.Leave(lurker))
    if list(seen) == in_sight(game) and seen.pending == game.pending:
        return odds.rank(seen, who)
    return odds.rank(game, who, blind=True)
