"""Printing an item's label or a whole character sheet, in the words that `fe.sheet` gives."""

from collections.abc import Iterable

import attrs

import fortune_engine as fe
from fortune_engine.cli.terminal import heading, say, styled


def item_label(rules: fe.Rulebook, item: fe.Item, name: str = "") -> str:
    bearer = attrs.evolve(fe.create_npc(rules, "Bearer"), gear=(item,))
    (entry,) = fe.sheet(rules, bearer).gear
    return (name or entry.name) + entry.label.removeprefix(entry.name)


def copies(rules: fe.Rulebook, who: fe.Character) -> Iterable[tuple[fe.Item, str, str]]:
    """Each item, with the id that selects that copy in a move, and its label."""
    for item, entry in zip(who.gear, fe.sheet(rules, who).gear, strict=True):
        mark = f"#{entry.number}" if entry.number else ""
        yield item, item.id + mark, f"{entry.name} {mark}".rstrip()


def say_sheet(rules: fe.Rulebook, who: fe.Character) -> None:
    show_sheet(fe.sheet(rules, who))


def say_notes(title: str, noted: fe.Game | fe.Character) -> None:
    """Print a description and notes, if there are any."""
    if noted.description or noted.notes:
        heading(title)
    for words, style in ((noted.description, "italic"), (noted.notes, "")):
        for line in words.splitlines():
            say(styled(line, style), indent=2)


def show_sheet(sheet: fe.Sheet) -> None:
    heading(sheet.title)
    for line in sheet.lines:
        say(line, indent=2)
    for entry in sheet.entries:
        say(f"{entry.noun}: ", styled(entry.label, "cyan"), indent=2)
        if entry.description:
            say(styled(entry.description, "italic"), indent=6)
        for effect in entry.effects:
            say(styled(effect, "dim"), indent=6)
