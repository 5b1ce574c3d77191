"""The overview of the cast and the clocks."""

from collections.abc import Iterable
from fractions import Fraction

import fortune_engine as fe
from fortune_engine.cli.table.display.hidden_npcs import in_sight, name_of
from fortune_engine.cli.terminal import bar, say, say_rows


def say_cast(game: fe.Game, cast: Iterable[fe.Character]) -> None:
    say_rows(
        (
            name_of(game, who.id),
            f"{who.health}/{who.max_health}",
            bar(Fraction(who.health, who.max_health), "red" if who.npc else "green", 8),
            "; ".join([*(sheet := fe.sheet(game, who.id)).state[1:], *sheet.pools]),
        )
        for who in cast
    )


def say_table(game: fe.Game) -> None:
    """All who are in sight, and the clocks."""
    say_cast(game, in_sight(game))
    if game.clocks:
        say(f"Clocks: {', '.join(map(str, game.clocks))}", indent=2)
