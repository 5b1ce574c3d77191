"""`fortune play`, and its arguments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from fortune_engine.cli.table.running import start_up
from fortune_engine.cli.table.running.pace import Pace


def play(
    file: Annotated[Path, Argument(metavar="FILE", help="A scene to start, or a save to resume.")],
    scene: Annotated[
        Path | None, Argument(metavar="[SCENE]", help="A scene to take that party into.")
    ] = None,
    auto: Annotated[bool, Option("--auto", help="Play the fight to its end without asking.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one game.")] = None,
    manual: Annotated[bool, Option("--manual", help="Type the cards and dice from your table.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="A new file, written after every move.")] = None,
    no_fight: Annotated[
        bool, Option("--no-fight", help="Open the scene without starting its fight.")
    ] = False,
    step: Annotated[
        bool, Option("--step", help="Ask for the NPCs' moves, each target and every chance to spend.")
    ] = False,
    advised: Annotated[
        bool, Option("--advised", help="In a fight, the PCs spend fortune and Luck Points as advised.")
    ] = False,
    detail: Annotated[bool, Option("--detail", help="Tell each action in full.")] = False,
    brief: Annotated[
        bool, Option("--brief", help="With --auto or --step, one line for each action.")
    ] = False,
) -> None:
    """Play a scene, or resume a saved game."""
    for clash, given in {
        "--auto and --no-fight": auto and no_fight,
        "--auto and --step": auto and step,
        "--step and --advised": step and advised,
        "--detail and --brief": detail and brief,
    }.items():
        if given:
            raise BadParameter(f"{clash} do not go together.")
    # --auto plays every seat through `autoplay`, so the pace plays none.
    slow = step or auto
    pace = Pace(detail=detail or (slow and not brief), npcs_play=not slow, step=slow, advised=advised)
    start_up.play(
        start_up.PlayOptions(
            path=file,
            next_scene=scene,
            auto=auto,
            seed=seed,
            manual=manual,
            save=save,
            fight=not no_fight,
            pace=pace,
        )
    )
