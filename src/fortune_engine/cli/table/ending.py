"""Noticing that a fight is over."""

import fortune_engine as fe
from fortune_engine.cli.sheet_text import say_cast
from fortune_engine.cli.terminal import heading
from fortune_engine.odds.outcomes import MAX_ROUNDS, STALEMATE_ROUNDS

_WINNERS = {fe.PLAYERS: "The players win", fe.NPCS: "The NPCs win"}


class Watch:
    """Shown the game after every move, it knows a stalemate by the same limits as the odds do."""

    def __init__(self) -> None:
        self._healths: list[int] = []
        self._changed = 0

    def verdict(self, game: fe.Game) -> str | None:
        """How the encounter ended, if it has."""
        healths = [who.health for who in game]
        if healths != self._healths or game.round < self._changed:
            self._healths, self._changed = healths, game.round
        if game.pending or not game.in_encounter:
            return None
        sides = game.standing_sides
        if not sides:
            return "Nobody is left standing, so nobody wins."
        if len(sides) == 1:
            return _WINNERS.get(sides[0], f"The side {sides[0]} wins") + "."
        if game.turn is None:
            return "Nobody can act, so the fight is a stalemate."
        if game.round - self._changed >= STALEMATE_ROUNDS:
            return f"Nobody has been hurt for {STALEMATE_ROUNDS} rounds, so the fight is a stalemate."
        return f"After {MAX_ROUNDS:,} rounds, the fight is a stalemate." if game.round > MAX_ROUNDS else None


def announce(game: fe.Game, verdict: str) -> None:
    heading(verdict)
    say_cast(game)
