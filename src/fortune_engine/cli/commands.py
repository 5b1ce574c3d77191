"""The commands, and their arguments."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import fortune_engine as fe
from fortune_engine.cli import card_odds, fight_odds, flavor_commands, new_character, scaffold, terminal
from fortune_engine.cli.table import opening


def _group(help: str) -> typer.Typer:
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


app = _group("Play Changing Fortunes, keep its books and work out its odds.")
app.add_typer(character := _group("Make characters."), name="character")
app.add_typer(flavor := _group("List, read, write and check flavors."), name="flavor")

FlavorId = Annotated[str, Argument(metavar="ID", help="The flavor's id, such as space-opera.")]


def run(arguments: Sequence[str] | None) -> None:
    terminal.tolerate_any_encoding()
    try:
        app(args=arguments, prog_name="fortune")
    except fe.FortuneError as error:
        terminal.warn(str(error))
        sys.exit(1)


def _version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"fortune-engine {version('fortune-engine')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Typer takes the options of the whole command from a callback."""


@app.command()
def play(
    file: Annotated[Path, Argument(metavar="FILE", help="A scene to start, or a save to resume.")],
    auto: Annotated[bool, Option("--auto", help="Play the fight to its end without asking.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one game.")] = None,
    manual: Annotated[bool, Option("--manual", help="Type the cards and dice from your table.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="A new file, written after every move.")] = None,
) -> None:
    """Play a scene, or resume a saved game."""
    opening.play(file, auto=auto, seed=seed, manual=manual, save=save)


@app.command()
def odds(
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="A scene or a save.")] = None,
    cards: Annotated[int | None, Option(metavar="N", help="The odds of drawing N cards.")] = None,
    advantage: Annotated[
        int | None, Option(metavar="K", help="With --cards. Negative for disadvantage.")
    ] = None,
    spend: Annotated[bool, Option("--spend", help="Everyone redraws, rerolls, soaks and reacts.")] = False,
    budget: Annotated[
        int | None,
        Option(metavar="STEPS", help=f"Simulate past this many exact steps. [default: {fight_odds.BUDGET}]"),
    ] = None,
    runs: Annotated[
        int | None, Option(metavar="N", min=1, help="Simulate N fights, with no try for exact odds.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one simulation.")] = None,
    workers: Annotated[
        int | None, Option(metavar="N", min=1, max=60, help="Simulate in N processes.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON and nothing else.")] = False,
) -> None:
    """Work out the odds of a draw or of a fight."""
    if file is not None and cards is None and advantage is None:
        fight_odds.report(
            file, spend=spend, budget=budget, runs=runs, seed=seed, workers=workers, as_json=as_json
        )
    elif cards is not None and not spend and {file, budget, runs, seed, workers} == {None}:
        card_odds.report(cards, advantage or 0, as_json=as_json)
    else:
        raise typer.BadParameter(
            "Give either --cards N, perhaps with --advantage, or a FILE, perhaps with the other options."
        )


@character.command("new")
def make_character(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A TOML scene to write, or to add to.")
    ] = None,
    flavor: Annotated[
        list[str] | None, Option(metavar="ID", help="A flavor to use. It can be repeated.")
    ] = None,
) -> None:
    """Make characters by answering questions."""
    new_character.create(file, flavor or [])


@flavor.command("list")
def list_flavors() -> None:
    """List the installed flavors."""
    flavor_commands.list_installed()


@flavor.command("show")
def show_flavor(id: FlavorId) -> None:
    """Print a flavor's content, with each effect in words."""
    flavor_commands.show(id)


@flavor.command("new")
def new_flavor(id: FlavorId) -> None:
    """Write a flavor package in ./fortune-flavor-ID."""
    scaffold.write_package(id)


@flavor.command("check")
def check_flavor(id: FlavorId) -> None:
    """Look for faults in a flavor, and weigh its content."""
    if not flavor_commands.check(id):
        raise typer.Exit(1)
