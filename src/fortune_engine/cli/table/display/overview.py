"""The overview of the cast and the clocks."""

from collections.abc import Iterable
from fractions import Fraction

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import bar, say, say_rows


def in_sight(game: fe.Game) -> tuple[fe.Character, ...]:
    """Those who may be shown on the screen that everyone reads."""
    return fe.view(game, fe.OPEN_TABLE).characters


def say_cast(game: fe.Game, cast: Iterable[fe.Character]) -> None:
    say_rows(
        (
            game.name_of(who.id),
            f"{who.health}/{who.max_health}",
            bar(Fraction(who.health, who.max_health), "red" if who.npc else "green", 8),
            "; ".join([*(sheet := fe.sheet(game, who.id, seat=fe.GM)).state[1:], *sheet.pools]),
        )
        for who in cast
    )


def clock_label(clock: fe.TableClock) -> str:
    """A secret one is named too, so this is for the clocks of a view."""
    return f"{text.printable(clock.name)} {clock.filled}/{clock.size}{' (secret)' if clock.secret else ''}"


def say_table(game: fe.Game, seat: fe.Seat = fe.OPEN_TABLE) -> None:
    """Print the characters and the clocks that a seat may see."""
    seen = fe.view(game, seat)
    say_cast(game, seen.characters)
    if seen.clocks:
        say(f"Clocks: {', '.join(map(clock_label, seen.clocks))}", indent=2)
