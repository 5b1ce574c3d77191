"""Asking for a character's move. Each function gives the move, and the engine judges it."""

import re

import attrs

import fortune_engine as fe
from fortune_engine.cli.prompts import Item, ask_number, ask_words, choose, choose_several, find, pick
from fortune_engine.cli.sheet_text import copies, item_label
from fortune_engine.cli.table.display.overview import in_sight
from fortune_engine.cli.table.menus.action_choices import ActionChoice, Aimed, action_choices, meant_by_all
from fortune_engine.cli.table.menus.common_questions import (
    ask_attribute,
    ask_circumstances,
    ask_difficulty,
    ask_lucky,
    ask_who,
    living,
    people,
    standing,
)
from fortune_engine.cli.table.menus.menu_steps import Asker
from fortune_engine.cli.table.typed.typed_actions import read_action


def aim(game: fe.Game, choice: ActionChoice, targets: list[str]) -> Aimed:
    if not targets:
        return choice.at([])
    menu = people(game, (game[id] for id in targets))
    if choice.area and len(menu) > 1:
        words, usual = meant_by_all(game, choice)
        default = "all" if set(targets) <= set(usual) else "1"
        offered = [id for id in targets if id in usual]
        return choice.at(choose_several("At whom?", menu, default=default, all_is=(words, offered)))
    return choice.at([pick("For whom?" if isinstance(choice.move, fe.Heal) else "At whom?", menu)])


def _mover(game: fe.Game) -> fe.Character:
    return game[game.turn] if game.turn else ask_who(game, among=standing(in_sight(game)))


def read_healing(game: fe.Game, line: str) -> Asker | None:
    """A line such as "heal odo" or "ilsa heal odo", where it may be nobody's turn."""
    if not (found := re.fullmatch(r"(.*?)\b(?i:heals?) (.+)", line)):
        return None
    named, able = found[1].strip(), people(game, standing(in_sight(game)))
    healer = find(named, able, ()) if named else None

    def heal(game: fe.Game) -> fe.Move | None:
        who = healer or _mover(game).id
        return read_action(f"heal, {found[2]}", game, who, action_choices(game, who), ())

    return heal


def act(game: fe.Game, kind: type[Aimed]) -> fe.Move:
    """An attack, an ability or a healing, with every choice that it has."""
    who = _mover(game)
    choices = [Item(m.name, m, m.note) for m in action_choices(game, who.id) if isinstance(m.move, kind)]
    if not choices:
        lack = {fe.Attack: "nobody to attack", fe.Use: "no ability to use", fe.Heal: "nobody to heal"}
        raise fe.IllegalMoveError(f"{game.name_of(who.id)} has {lack[kind]} now.")
    choice = choose("Which?", choices) if kind is fe.Use else pick("With what?", choices)
    _, usual = meant_by_all(game, choice)
    move = aim(game, choice, sorted(choice.targets, key=lambda id: id not in usual))
    if choice.far and not isinstance(move, fe.Heal):
        move = attrs.evolve(move, far=choose("How far?", [Item("Close", False), Item("Far", True)]))
    if choice.ability and not choice.ability.attribute:
        return move
    situation, advantage = ask_circumstances(game, who)
    return attrs.evolve(move, situation=situation, advantage=advantage)


def check(game: fe.Game) -> fe.Move:
    who = ask_who(game, among=standing(in_sight(game)))
    attribute = ask_attribute(game, who)
    situation, advantage = ask_circumstances(game, who)
    return fe.Check(who.id, attribute, situation=situation, advantage=advantage)


def hand_over(game: fe.Game) -> fe.Move:
    who, rules = _mover(game), game.rules
    if not who.gear:
        raise fe.IllegalMoveError(f"{game.name_of(who.id)} carries nothing.")
    gear = choose(
        "Hand over what?", [Item(item_label(rules, i, name), id) for i, id, name in copies(rules, who)]
    )
    others = sorted((c for c in living(in_sight(game)) if c.id != who.id), key=lambda c: c.side != who.side)
    return fe.HandOver(who.id, choose("To whom?", people(game, others)), gear)


def luck_test(game: fe.Game) -> fe.Move:
    return fe.LuckTest(ask_lucky(game).id, modifier=ask_difficulty())


def d100_test(game: fe.Game) -> fe.Move:
    return fe.D100Test(ask_who(game).id, ask_number("Target number"), modifier=ask_difficulty())


def change_story(game: fe.Game) -> fe.Move:
    return fe.ChangeStory(ask_lucky(game).id, ask_words("What changes"))


def burn_luck(game: fe.Game) -> fe.Move:
    who = ask_lucky(game)
    return fe.BurnLuck(
        who.id, ask_number(f"Luck that {game.name_of(who.id)} burns", 1), ask_words("For what")
    )


def luck(game: fe.Game) -> fe.Move:
    menu = [
        Item("Luck test", luck_test),
        Item("d100 test", d100_test),
        Item("Change the story", change_story, "for a Luck Point"),
        Item("Burn Luck", burn_luck, "for an effect that the GM narrates"),
    ]
    return choose("Luck and d100", menu)(game)
