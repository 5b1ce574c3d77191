"""Asking for the GM's changes to the cast: adding, removing and revealing characters."""

from functools import partial
from typing import Any, NoReturn

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import files
from fortune_engine.cli.character_questions import interview
from fortune_engine.cli.prompts import (
    Item,
    anywhere,
    ask,
    ask_words,
    choose,
    choose_several,
    content_items,
    pick,
)
from fortune_engine.cli.table.menus.common_questions import people
from fortune_engine.cli.table.menus.menu_steps import Abandoned
from fortune_engine.cli.table.typed import typed_foes
from fortune_engine.cli.terminal import heading, say, styled


def _score(rules: fe.Rulebook, attribute: str, answer: str) -> int:
    """Read an attribute's score, and let the engine check its range."""
    score: dict[str, Any] = {attribute: text.to_number(answer)}
    fe.create_npc(rules, "The NPC", **score)
    return int(score[attribute])


def add_npc(game: fe.Game) -> fe.Move:
    rules, taken = game.rules, {who.id for who in game if not who.hidden}
    menu: list[Item[str | None]] = [*content_items(rules.npcs), Item("Invent one", None)]
    template = pick("Which NPC?", menu)
    stem = rules.find("npc", template).name if template else "Stranger"

    def check(name: str) -> None:
        if text.to_id(name, "A name") in taken:
            raise fe.BadValueError(f"The game has someone called {name} already. Choose another name.")

    name = ask_words("Name", check, default=next(typed_foes.free_names(game, stem)))
    sheet: dict[str, Any] = {}
    if template is None:
        sheet = {a: ask(a.title(), partial(_score, rules, a), default="2") for a in fe.ATTRIBUTES}
        sheet["gear"] = ask(
            "Gear, with commas (Enter for none)",
            lambda answer: [rules.find("gear", part).id for part in answer.split(",") if part.strip()],
        )
    sides = dict.fromkeys([fe.NPCS, fe.PLAYERS, *(who.side for who in game)])
    side = choose("On which side?", [Item(side, side) for side in sides])
    return fe.Join(fe.create_npc(rules, name, template=template, side=side, **sheet))


def invent_foes(game: fe.Game) -> list[fe.Move]:
    def show() -> None:
        heading('Foes in one line, such as "3 Goblin 1/2/1, club; Ogre, tough 5, tusks +2"')
        say(styled(typed_foes.HOW, "dim"), indent=2)

    return ask("Foes", partial(typed_foes.read_foes, game), back="", show=show)


def add_player(game: fe.Game) -> list[fe.Move]:
    ways = [Item("Make a character", _interviewed), Item("From a file", _from_file, "a scene or a save")]
    return [fe.Join(who) for who in choose("Add a player", ways)(game)]


def _interviewed(game: fe.Game) -> list[fe.Character]:
    def give_up() -> NoReturn:
        raise Abandoned

    answers: dict[str, Any] = {}
    say(styled("b goes back one question, and cancel leaves.", "dim"))
    with anywhere("cancel", give_up):
        interview(game.rules, {who.id for who in game}, answers)
    luck, gear = answers.pop("luck"), answers.pop("gear")
    sheet = {key: _entry(answer) for key, answer in answers.items()}
    luck = fe.Luck(**luck) if isinstance(luck, dict) else luck
    return [fe.create_character(game.rules, **sheet, gear=[*map(_entry, gear)], luck=luck)]


def _entry(answer: Any) -> Any:
    """The interview returns an invented entry as a dict, in the form that a scene file uses."""
    return fe.Homebrew(**answer) if isinstance(answer, dict) else answer


def _from_file(game: fe.Game) -> list[fe.Character]:
    here = {who.id for who in game if not who.npc}

    def read(answer: str) -> list[fe.Character]:
        cast = files.load(files.typed_path(answer)).characters
        if not (new := [who for who in cast if not who.npc and who.id not in here]):
            raise fe.BadValueError(f"{answer} has no PC who is not in the game already.")
        return new

    new = ask("File", read, back="")
    menu = [Item(who.name, who) for who in new]
    return new if len(new) == 1 else choose_several("Who joins?", menu, default="all")


def remove(game: fe.Game) -> fe.Move:
    return fe.Leave(choose("Who leaves?", people(game, game)))


def clear_the_fallen(game: fe.Game) -> list[fe.Move]:
    """Remove the foes who fell or fled. A PC or an ally is removed only if the GM names them."""
    if not (fallen := [who for who in game if not who.standing]):
        raise fe.IllegalMoveError("Nobody has fallen.")
    party = {who.own_side for who in game if not who.npc}
    ids = [who.id for who in fallen if who.npc and who.own_side not in party]
    if len(ids) < len(fallen):
        menu = people(game, fallen)
        ids = choose_several("Who is cleared away?", menu, default="all", all_is=("every fallen foe", ids))
    moves: list[fe.Move] = []
    for id in ids:
        # Someone may have left already, with their summoner.
        if any(who.id == id for who in game):
            moves.append(fe.Leave(id))
            game, _ = fe.play(game, moves[-1])
    return moves


def reveal(game: fe.Game) -> list[fe.Move]:
    if not (hidden := [who for who in game if who.hidden]):
        raise fe.IllegalMoveError("Nobody is hidden.")
    return [fe.Reveal(id) for id in choose_several("Who is revealed?", people(game, hidden))]
