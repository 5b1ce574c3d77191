"""Saying how a fight ended."""

import fortune_engine as fe
from fortune_engine.cli.table.display.overview import say_table
from fortune_engine.cli.terminal import heading

_WINNERS = {fe.PLAYERS: "The players win", fe.NPCS: "The NPCs win"}


def verdict(game: fe.Game) -> str | None:
    """How the encounter ended, if it has."""
    if game.pending or not game.in_encounter:
        return None
    sides = game.standing_sides
    if not sides:
        return "Nobody is left standing, so nobody wins."
    if len(sides) == 1:
        return _WINNERS.get(sides[0], f"The side {sides[0]} wins") + "."
    return None if game.turn else "Nobody can act, so the fight is a stalemate."


def announce(game: fe.Game, ending: str) -> None:
    heading(ending)
    say_table(game)
