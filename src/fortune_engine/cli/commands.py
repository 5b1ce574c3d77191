"""The commands, and their arguments."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import fortune_engine as fe
from fortune_engine.cli import (
    card_odds,
    check_odds,
    evenings_command,
    fight_odds,
    flavor_commands,
    new_character,
    scaffold,
    terminal,
    tune_command,
)
from fortune_engine.cli.pages import handouts
from fortune_engine.cli.table import play_command
from fortune_engine.cli.tried_rules import HouseRule, rulesets
from fortune_engine.cli.workers import Workers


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
FlavorOrFile = Annotated[
    str,
    Argument(
        metavar="ID_OR_FILE", help="An installed flavor's id, a flavor file, or a scene that has homebrew."
    ),
]


def run(arguments: Sequence[str] | None) -> None:
    terminal.tolerate_any_encoding()
    try:
        app(args=arguments, prog_name="fortune")
    except fe.FortuneError as error:
        for mistake in error.mistakes:
            terminal.warn(mistake)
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


app.command()(play_command.play)
for handout in (handouts.sheet, handouts.rules, handouts.cards):
    app.command()(handout)


@app.command()
def odds(
    file: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILE]...",
            help="Scenes or saves to compare. Scenes after a save, or with no PCs, are fought in a row.",
        ),
    ] = None,
    cards: Annotated[int | None, Option(metavar="N", help="The odds of drawing N cards.")] = None,
    advantage: Annotated[
        int | None, Option(metavar="K", help="With --cards. Negative for disadvantage.")
    ] = None,
    check: Annotated[
        list[str] | None,
        Option(
            metavar="LINE",
            help='The odds of "ann smart noticing", "ann quick vs orc", "all tough", or a race: '
            '"ann quick for escape 6; orc quick for pursuit 4". It can be repeated.',
        ),
    ] = None,
    house_rule: HouseRule = None,
    in_a_row: Annotated[
        bool, Option("--in-a-row", help="Take the first file's party through the scenes, whoever they hold.")
    ] = False,
    rest: Annotated[bool, Option("--rest", help="Fight them in a row, with a rest between fights.")] = False,
    no_aid: Annotated[
        bool, Option("--no-aid", help="Fight them in a row, with no time for aid or reloading.")
    ] = False,
    players: Annotated[
        fight_odds.Play | None, Option(help="How the players' side fights. [default: sensible]")
    ] = None,
    npcs: Annotated[
        fight_odds.Play | None, Option(help="How everyone else fights. [default: sensible]")
    ] = None,
    within: Annotated[
        float | None, Option(metavar="POINTS", min=0.1, max=49, help="The error to stop at. [default: 3]")
    ] = None,
    how_many: Annotated[
        str | None, Option(metavar="NPC", help="How many of this NPC can the players beat?")
    ] = None,
    win: Annotated[
        float | None,
        Option(metavar="PERCENT", min=1, max=99, help="With --how-many: how often. [default: 75]"),
    ] = None,
    area_size: Annotated[
        int | None,
        Option(metavar="N", min=1, help="The most that an area takes in. [default: the scene's, or 4]"),
    ] = None,
    spend: Annotated[bool, Option("--spend", help="In plain play, redraw, reroll, soak and react.")] = False,
    budget: Annotated[
        int | None,
        Option(metavar="STEPS", help="Try for exact odds, such as with 500000. Past it, simulate."),
    ] = None,
    runs: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Simulate N fights, in place of --within."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one simulation.")] = None,
    workers: Workers = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON and nothing else.")] = False,
    html: handouts.Html = None,
) -> None:
    """Work out the odds of a draw, a check or a fight."""
    options: dict[str, Any] = {
        "players": players,
        "npcs": npcs,
        "within": within,
        "how_many": how_many,
        "win": win,
        "area_size": area_size,
        "html": html,
    }
    options |= {"spend": spend or None, "budget": budget, "runs": runs, "seed": seed, "workers": workers}
    options |= {"in_a_row": in_a_row or None, "rest": rest or None, "no_aid": no_aid or None}
    given = {name: value for name, value in options.items() if value is not None}
    if win is not None and how_many is None:
        raise typer.BadParameter("--win goes with --how-many NPC.")
    tried, drawing = rulesets(house_rule), cards is not None or advantage is not None
    if check:
        given.pop("workers", None)  # Checks are quick, and need none.
        if not file or drawing:
            raise typer.BadParameter("--check goes with a FILE, and not with --cards or --advantage.")
        if stray := sorted(given.keys() - {"runs", "seed"}):
            raise typer.BadParameter(f"--{stray[0].replace('_', '-')} is for a fight, and not for --check.")
        check_odds.report(file, check, tried, as_json=as_json, **given)
    elif file and not drawing:
        fight_odds.report(file, fight_odds.Question(**given), tried, as_json=as_json)
    elif cards is not None and not file and not given:
        if house_rule:
            check_odds.report_cards(cards, advantage or 0, tried, as_json=as_json)
        else:
            card_odds.report(cards, advantage or 0, as_json=as_json)
    else:
        raise typer.BadParameter(
            "Give either --cards N, perhaps with --advantage, or a FILE, perhaps with the other options."
        )


app.command()(tune_command.tune)
app.command()(evenings_command.evenings)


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
def show_flavor(id: FlavorOrFile) -> None:
    """Print a flavor's content, with each effect in words."""
    flavor_commands.show(id)


@flavor.command("new")
def new_flavor(
    id: FlavorId,
    data: Annotated[bool, Option("--data", help="Write its content in TOML, not in Python.")] = False,
) -> None:
    """Write a flavor package in ./fortune-flavor-ID."""
    scaffold.write_package(id, data=data)


@flavor.command("check")
def check_flavor(
    id: FlavorOrFile,
    balance: Annotated[
        bool, Option("--balance", help="Then work out what each entry is worth, which can take minutes.")
    ] = False,
) -> None:
    """Look for faults in a flavor."""
    if not flavor_commands.check(id, balance=balance):
        raise typer.Exit(1)
