"""Asking for a character's move. Each function gives the move, and the engine judges it."""

import attrs

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, ask_number, ask_words, choose, choose_several, pick
from fortune_engine.cli.table.means import Aimed, Means, foes_of, means_of
from fortune_engine.cli.table.who_and_how import ask_circumstances, ask_lucky, ask_who, people


def aim(game: fe.Game, means: Means, targets: list[str]) -> Aimed:
    if not targets:
        return means.at([])
    menu = people(game, (game[id] for id in targets))
    if means.area and len(menu) > 1:
        only_foes = set(targets) <= set(foes_of(game, means))
        return means.at(choose_several("At whom?", menu, default="all" if only_foes else "1"))
    return means.at([pick("For whom?" if isinstance(means.move, fe.Heal) else "At whom?", menu)])


def act(game: fe.Game, kind: type[Aimed]) -> fe.Move:
    """An attack, an ability or a healing, with every choice that it has."""
    who = game[game.turn] if game.turn else ask_who(game, among=[who for who in game if who.standing])
    choices = [Item(m.name, m, m.note) for m in means_of(game, who.id) if isinstance(m.move, kind)]
    if not choices:
        lack = {fe.Attack: "nobody to attack", fe.Use: "no ability to use", fe.Heal: "nobody to heal"}
        raise fe.IllegalMoveError(f"{game.name_of(who.id)} has {lack[kind]} now.")
    means = choose("Which?", choices) if kind is fe.Use else pick("With what?", choices)
    hostile = means.rating is not None or (means.ability is not None and means.ability.target == "foe")
    foes = foes_of(game, means)
    likely = sorted(means.targets, key=lambda id: id not in foes if hostile else game[id].side != who.side)
    move = aim(game, means, likely)
    if means.far and not isinstance(move, fe.Heal):
        move = attrs.evolve(move, far=choose("How far?", [Item("Close", False), Item("Far", True)]))
    if means.ability and not means.ability.attribute:
        return move
    situation, advantage = ask_circumstances(game, who)
    return attrs.evolve(move, situation=situation, advantage=advantage)


def check(game: fe.Game) -> fe.Move:
    who = ask_who(game, among=[who for who in game if who.standing])
    attribute = choose("Which attribute?", [Item(f"{a.title()} {getattr(who, a)}", a) for a in fe.ATTRIBUTES])
    situation, advantage = ask_circumstances(game, who)
    return fe.Check(who.id, attribute, situation=situation, advantage=advantage)


def _difficulty() -> int:
    named = sorted(fe.DIFFICULTIES.items(), key=lambda pair: pair[1] != 0)
    menu: list[Item[int | None]] = [Item(text.spoken(name).title(), by, f"{by:+d}") for name, by in named]
    modifier = choose("How hard?", [*menu, Item("Another modifier", None)])
    return ask_number("Modifier", None) if modifier is None else modifier


def luck_test(game: fe.Game) -> fe.Move:
    return fe.LuckTest(ask_lucky(game).id, modifier=_difficulty())


def d100_test(game: fe.Game) -> fe.Move:
    return fe.D100Test(ask_who(game).id, ask_number("Target number"), modifier=_difficulty())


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
