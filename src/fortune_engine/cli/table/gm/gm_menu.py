"""The GM's menu, which `g` opens at any prompt. No other menu shows secrets."""

from contextlib import suppress
from functools import partial

import attrs

import fortune_engine as fe
from fortune_engine.cli.prompts import Back, Item, anywhere, choose
from fortune_engine.cli.sheet_text import say_notes, show_sheet
from fortune_engine.cli.table.display.narration import tell_in_full
from fortune_engine.cli.table.display.overview import say_table
from fortune_engine.cli.table.gm import cast_menu, scene_menu, sheet_menu
from fortune_engine.cli.table.gm.clock_menu import clocks
from fortune_engine.cli.table.menus.common_questions import ask_who
from fortune_engine.cli.table.menus.joint_check_menu import joint_checks
from fortune_engine.cli.table.menus.menu_steps import Abandoned, Step, take
from fortune_engine.cli.table.menus.player_menu import burn_luck
from fortune_engine.cli.table.running.live_game import LiveGame
from fortune_engine.cli.table.typed.typed_cards import wants_one_card
from fortune_engine.cli.table.typed.typed_checks import read_checks
from fortune_engine.cli.terminal import heading, say, styled

_PACES = {
    "npcs_play": "NPCs play themselves",
    "detail": "Detail for every action",
    "step": "Ask for every target and every chance to spend",
    "advised": "PCs spend fortune and Luck Points as advised",
}


class _Again(Exception):  # noqa: N818 - It is no error.
    """`g` within the GM's menu starts it afresh."""


def _again() -> None:
    raise _Again


def interrupt(live: LiveGame) -> None:
    """Open the menu during a question. The question is dropped if the GM changes the game or its pace."""
    game, pace = live.game, attrs.evolve(live.pace)
    if wants_one_card(game):
        say(styled("For one Green card, go back with b, and type a capital G.", "yellow"))
    while True:
        with suppress(_Again), anywhere("g", _again):
            with suppress(Back):
                take(live, choose("The GM's moves", _menu(live), read=partial(read_checks, game, fe.GM)))
            break
    if live.game is not game or live.pace != pace:
        raise Abandoned


def _pace(live: LiveGame) -> None:
    pace = live.pace
    menu = [
        Item(words, name, "now on" if getattr(pace, name) else "now off") for name, words in _PACES.items()
    ]
    name = choose("Switch what?", menu)
    setattr(pace, name, not getattr(pace, name))
    say(f"{_PACES[name]}: {'on' if getattr(pace, name) else 'off'}.")
    if name != "detail":
        live.play_on(undoable=True)


def _peek(live: LiveGame) -> None:
    game = live.game
    if not (hidden := [who for who in game if who.hidden]) and not any(c.secret for c in game.clocks):
        raise fe.IllegalMoveError("Nobody is hidden, and no clock is secret.")
    heading("For the GM's eyes")
    tell_in_full(event for entry in live.now.recent for event in entry.seen_by(fe.GM))
    say_table(game, fe.GM)
    if hidden:
        show_sheet(fe.sheet(game, ask_who(game, "Whose sheet?", hidden).id, seat=fe.GM))


def _read_notes(game: fe.Game) -> None:
    noted: list[tuple[str, fe.Game | fe.Character]] = [("The scene", game)]
    noted += [(game.name_of(who.id), who) for who in game if who.npc]
    if not any(each.description or each.notes for _, each in noted):
        raise fe.IllegalMoveError("Neither the scene nor any NPC has a description or notes.")
    for name, each in noted:
        say_notes(f"{name}, for the GM's eyes", each)


def _menu(live: LiveGame) -> list[Item[Step]]:
    """The GM's moves, ordered so that each keeps its number in and out of an encounter."""
    game = live.game
    sheets: list[Item[Step]] = [
        Item("Harm", sheet_menu.harm),
        Item("Kill", sheet_menu.kill),
        Item("Correct a number", sheet_menu.correct),
        Item("Set a condition", sheet_menu.set_condition),
        Item("Lift a condition", sheet_menu.clear_condition),
        Item("Give gear or a trait", sheet_menu.give),
        Item("Take gear or a trait", sheet_menu.take),
        Item("Add an NPC", cast_menu.add_npc),
        Item("Remove a character", cast_menu.remove),
    ]
    always: list[Item[Step]] = [
        Item("Award Luck Points", sheet_menu.award),
        Item("Reseed the deck", fe.Reseed()),
    ]
    more: list[Item[Step]] = [
        Item("Invent foes", cast_menu.invent_foes, yields=True),
        Item("Add a player", cast_menu.add_player, yields=True),
        Item("Clear away the fallen", cast_menu.clear_the_fallen, yields=True),
        Item("Fix a name or attributes", sheet_menu.amend, yields=True),
        Item("Reveal", cast_menu.reveal, yields=True),
        Item("Peek at the hidden", lambda _: _peek(live), yields=True),
        Item("Clocks", clocks, yields=True),
        Item(f"Real cards {'off' if game.manual else 'on'}", fe.UseRealCards(not game.manual), yields=True),
        Item("Pace of play", lambda _: _pace(live), yields=True),
    ]
    notes: Item[Step] = Item("Notes", _read_notes, yields=True)
    bystander: Item[Step] = Item("Bring in a bystander", scene_menu.bring_in)
    if game.pending:
        aside = [
            item._replace(yields=True) for item in [*sheets, *([bystander] if game.in_encounter else [])]
        ]
        cancel: Item[Step] = Item("Cancel the action", fe.Cancel())
        return [cancel, Item("Burn a player's Luck", burn_luck), *always, *aside, *more, notes]
    start = partial(scene_menu.start_encounter, live)
    encounter: list[Item[Step]] = [
        Item("Start an encounter", lambda game: start(game.characters)),
        Item("Grant a rest", sheet_menu.rest),
    ]
    if game.in_encounter:
        encounter = [Item("End the encounter", fe.EndEncounter()), bystander]
    return [
        *sheets,
        *encounter,
        Item("New game session", fe.NewSession()),
        *always,
        *more,
        *joint_checks(fe.view(game, fe.GM)),
        *scene_menu.between_scenes(live),
        *([Item("Flee or yield", scene_menu.withdraw, yields=True)] if game.in_encounter else []),
        notes,
    ]
