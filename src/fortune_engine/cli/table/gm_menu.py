"""Asking for a move of the GM's. Each function gives the move, and the engine judges it."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.inventing import ask_entry
from fortune_engine.cli.prompts import (
    Item,
    ask,
    ask_number,
    ask_words,
    choose,
    choose_several,
    content_items,
    pick,
)
from fortune_engine.cli.sheet_text import copies, item_label
from fortune_engine.cli.table.player_menu import burn_luck
from fortune_engine.cli.table.typed_tags import read_tags
from fortune_engine.cli.table.who_and_how import ask_lucky, ask_who, people, sought
from fortune_engine.flavor import Kind

Asker = Callable[[fe.Game], fe.Move]

_KINDS: list[Item[Kind]] = [
    Item("Gear", "gear"),
    Item("Edge or power", "edge"),
    Item("Hindrance", "hindrance"),
]


def _living(game: fe.Game) -> list[fe.Character]:
    return [who for who in game if not who.dead]


def _harm(game: fe.Game) -> fe.Move:
    who, amount = ask_who(game, among=_living(game)), ask_number("Damage")
    direct = choose("Do armor and soak count?", [Item("No", True), Item("Yes", False)])
    tags = ask("Tags, such as fire (Enter for none)", lambda answer: read_tags(answer, sought(game, who)))
    return fe.Harm(who.id, amount, tags=tags, direct=direct)


def _kill(game: fe.Game) -> fe.Move:
    who = ask_who(game, among=_living(game))
    menu = [Item("Yes", True), Item("No", False)]
    return fe.Kill(who.id, may_cheat=bool(who.luck) and choose("May they burn Luck to cheat death?", menu))


def _rest(game: fe.Game) -> fe.Move:
    method = pick("Which rest?", content_items(m for m in game.rules.healing_methods if m.granted))
    everyone: Item[str | None] = Item("Every PC", None)
    who = choose_several("Who rests?", [everyone, *people(game, _living(game))])
    named = [id for id in who if id] + [pc.id for pc in _living(game) if None in who and not pc.npc]
    return fe.Rest(() if who == [None] else tuple(dict.fromkeys(named)), method=method)


def _set_condition(game: fe.Game) -> fe.Move:
    rules = game.rules
    condition = rules.find("condition", choose("Which condition?", content_items(rules.conditions)))
    who, gear = ask_who(game, among=_living(game)), None
    if condition.on_item:
        gear = pick(
            "On which item?", [Item(item_label(rules, i, name), id) for i, id, name in copies(rules, who)]
        )
    turns = ask_number("Turns that it lasts (0 until lifted)", default=0)
    return fe.SetCondition(who.id, condition.id, turns=turns or None, gear=gear)


def _clear_condition(game: fe.Game) -> fe.Move:
    rules, menu = game.rules, []
    for who in game:
        bearers = [(owner := game.name_of(who.id), None, who.conditions)]
        items = [(f"{owner}'s {name}", id, item.conditions) for item, id, name in copies(rules, who)]
        for bearer, gear, statuses in [*bearers, *items]:
            for status in statuses:
                label = f"{rules.find('condition', status.id).name} on {bearer}"
                menu.append(Item(label, fe.ClearCondition(who.id, status.id, gear=gear)))
    return choose("Lift which condition?", menu)


def _give(game: fe.Game) -> fe.Move:
    who, kind = ask_who(game, "To whom?"), choose("Give what?", _KINDS)
    gift: dict[str, Any] = {kind: ask_entry(game.rules, kind, "Which?")}
    return fe.Give(who.id, **gift)


def _take(game: fe.Game) -> fe.Move:
    who, rules = ask_who(game, "From whom?"), game.rules
    menu = [Item(item_label(rules, i, name), fe.Take(who.id, gear=id)) for i, id, name in copies(rules, who)]
    menu += [Item(rules.find("edge", e).name, fe.Take(who.id, edge=e)) for e in who.edges]
    menu += [Item(rules.find("hindrance", h).name, fe.Take(who.id, hindrance=h)) for h in who.hindrances]
    return choose("Take what?", menu)


def _correct(game: fe.Game) -> fe.Move:
    who, rules = ask_who(game), game.rules
    plain = {
        "health": who.health,
        "max-health": who.max_health,
        "good-fortune": who.fortune.good,
        "bad-fortune": who.fortune.bad,
        "luck-points": who.luck.points if who.luck else 0,
    }
    numbers = [(text.spoken(name).capitalize(), name, value) for name, value in plain.items()]
    numbers += [(f"Uses of {name}", id, item.uses or 0) for item, id, name in copies(rules, who)]
    numbers += [(counter.name, counter.id, who.counter(counter.id)) for counter in rules.counters]
    menu = [
        Item(label, (name, value), f"now {value}")
        for label, name, value in numbers
        if fe.why_not(game, fe.Correct(who.id, name, value)) is None
    ]
    name, value = choose("Which number?", menu)
    return fe.Correct(who.id, name, ask_number("New value", default=value))


def _award(game: fe.Game) -> fe.Move:
    who, points = ask_lucky(game), ask_number("Luck Points", 1, default=1)
    return fe.AwardLuck(who.id, ask_words("For what"), points=points)


def _score(rules: fe.Rulebook, attribute: str, answer: str) -> int:
    """The engine says whether an NPC can have it."""
    score: dict[str, Any] = {attribute: text.to_number(answer)}
    fe.create_npc(rules, "The NPC", **score)
    return int(score[attribute])


def _join(game: fe.Game) -> fe.Move:
    rules, taken = game.rules, {who.id for who in game}
    menu: list[Item[str | None]] = [*content_items(rules.npcs), Item("Invent one", None)]
    template = pick("Which NPC?", menu)
    stem = rules.find("npc", template).name if template else "Stranger"
    names = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))

    def check(name: str) -> None:
        if text.to_id(name, "A name") in taken:
            raise fe.BadValueError(f"The game has someone called {name} already. Choose another name.")

    name = ask_words("Name", check, default=next(name for name in names if text.to_id(name) not in taken))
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


def start_encounter(game: fe.Game) -> fe.Move:
    who = choose_several("Who takes part?", people(game, _living(game)), default="all")
    surprised = choose_several("Who is surprised?", people(game, (game[id] for id in who)), default="")
    return fe.StartEncounter(who, surprised=surprised)


def _enter(game: fe.Game) -> fe.Move:
    bystanders = [who for who in _living(game) if who.id not in game.order]
    return fe.EnterEncounter(choose("Who enters?", people(game, bystanders)))


def _menu(game: fe.Game) -> list[Item[Asker]]:
    always: list[Item[Asker]] = [
        Item("Award Luck Points", _award),
        Item("Reseed the deck", lambda _: fe.Reseed()),
    ]
    if game.pending:
        return [
            Item("Cancel the action", lambda _: fe.Cancel()),
            Item("Burn a player's Luck", burn_luck),
            *always,
        ]
    encounter: list[Item[Asker]] = [Item("Start an encounter", start_encounter), Item("Grant a rest", _rest)]
    if game.in_encounter:
        encounter = [
            Item("End the encounter", lambda _: fe.EndEncounter()),
            Item("Bring in a bystander", _enter),
        ]
    # The same move keeps the same number, in an encounter or out of one.
    return [
        Item("Harm", _harm),
        Item("Kill", _kill),
        Item("Correct a number", _correct),
        Item("Set a condition", _set_condition),
        Item("Lift a condition", _clear_condition),
        Item("Give gear or a trait", _give),
        Item("Take gear or a trait", _take),
        Item("Add an NPC", _join),
        Item("Remove a character", lambda game: fe.Leave(choose("Who leaves?", people(game, game)))),
        *encounter,
        Item("New game session", lambda _: fe.NewSession()),
        *always,
    ]


def gm_move(game: fe.Game) -> fe.Move:
    return choose("The GM's moves", _menu(game))(game)
