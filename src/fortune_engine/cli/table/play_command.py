"""`fortune play`, and its arguments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fortune_engine.cli.table import opening


def play(
    file: Annotated[Path, Argument(metavar="FILE", help="A scene to start, or a save to resume.")],
    auto: Annotated[bool, Option("--auto", help="Play the fight to its end without asking.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one game.")] = None,
    manual: Annotated[bool, Option("--manual", help="Type the cards and dice from your table.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="A new file, written after every move.")] = None,
) -> None:
    """Play a scene, or resume a saved game."""
    opening.play(file, auto=auto, seed=seed, manual=manual, save=save)
