"""`fortune sheet`, `fortune rules` and `fortune cards`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fortune_engine as fe
from fortune_engine.cli import files
from fortune_engine.cli.pages.rendering import write_page
from fortune_engine.cli.sheet_text import say_notes, show_sheet
from fortune_engine.cli.terminal import heading, say, styled

Table = Annotated[
    Path | None, Argument(metavar="[FILE]", help="A scene or a save, for its house rules and flavors.")
]
Scene = Annotated[Path | None, Argument(metavar="[SCENE]", help="A scene to take that party into.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a page to this new file.")]


def sheet(
    file: Annotated[Path, Argument(metavar="FILE", help="A party, a scene or a save.")],
    scene: Scene = None,
    gm: Annotated[bool, Option("--gm", help="Add the NPCs and the notes, which are secret.")] = False,
    html: Html = None,
) -> None:
    """Show the PCs' sheets, or write them as a page to print."""
    found = files.load_together(file, scene)
    game = found if isinstance(found, fe.Game) else found.new_game()
    cast = sorted((who for who in game if gm or not who.npc), key=lambda who: who.npc)
    if not cast:
        raise fe.BadValueError(f"{file} holds no PC. For the NPCs' sheets, add --gm.")
    sheets = [fe.sheet(game, who.id, seat=fe.GM if gm else fe.AUDIENCE) for who in cast]
    if html:
        title = (isinstance(found, fe.Scene) and found.title) or "The scene"
        write_page(html, "sheets", sheets=sheets, title=title, scene=game if gm else None)
        return
    if gm:
        say_notes("The scene", game)
    for each in sheets:
        show_sheet(each)


def rules(file: Table = None, scene: Scene = None, html: Html = None) -> None:
    """Show the rules in brief, or write them as a page to print."""
    rulebook = _rulebook(file, scene)
    sections = fe.rules_summary(rulebook).sections
    if html:
        write_page(html, "rules", sections=sections, flavors=rulebook.flavors)
        return
    for title, entries in sections.items():
        heading(title)
        for entry in entries:
            say(styled(entry.label, "cyan"), f": {' '.join(entry.effects)}", indent=2, hang=2)


def cards(
    html: Annotated[Path, Option(metavar="FILE", help="The new file to write.")],
    file: Table = None,
    scene: Scene = None,
) -> None:
    """Write the deck as a page to print and cut out."""
    write_page(html, "cards", deck=_rulebook(file, scene).house_rules.deck)


def _rulebook(file: Path | None, scene: Path | None) -> fe.Rulebook:
    return files.load_together(file, scene).rules if file else fe.load_rules()
