"""Asking for the GM's changes to a sheet: harm, conditions, gear, rest and corrections."""

import re
from typing import Any

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.homebrew_questions import ask_condition, ask_entry
from fortune_engine.cli.prompts import (
    Item,
    allowed,
    ask,
    ask_number,
    ask_words,
    choose,
    choose_several,
    confirm,
    content_items,
    pick,
)
from fortune_engine.cli.sheet_text import copies, item_label
from fortune_engine.cli.table.menus.common_questions import ask_lucky, ask_who, living, people, sought
from fortune_engine.cli.table.typed.typed_tags import read_tags
from fortune_engine.flavor import Kind

_KINDS: list[Item[Kind]] = [
    Item("Gear", "gear"),
    Item("Edge or power", "edge"),
    Item("Hindrance", "hindrance"),
]


def harm(game: fe.Game) -> fe.Move:
    who, amount = ask_who(game, among=living(game)), ask_number("Damage")
    direct = choose("Do armor and soak count?", [Item("No", True), Item("Yes", False)])
    tags = ask("Tags, such as fire (Enter for none)", lambda answer: read_tags(answer, sought(game, who)))
    return fe.Harm(who.id, amount, tags=tags, direct=direct)


def kill(game: fe.Game) -> fe.Move:
    who = ask_who(game, among=living(game))
    return fe.Kill(who.id, may_cheat=bool(who.luck) and confirm("May they burn Luck to cheat death?"))


def rest(game: fe.Game) -> fe.Move:
    method = pick("Which rest?", content_items(m for m in game.rules.healing_methods if m.granted))
    everyone: Item[str | None] = Item("Every PC", None)
    who = choose_several("Who rests?", [everyone, *people(game, living(game))], all_is=("every PC", [None]))
    named = [id for id in who if id] + [pc.id for pc in living(game) if None in who and not pc.npc]
    return fe.Rest(None if who == [None] else tuple(dict.fromkeys(named)), method=method)


def set_condition(game: fe.Game) -> fe.Move:
    rules, gear = game.rules, None
    condition = ask_condition(rules)
    who = ask_who(game, among=living(game))
    if rules.find("condition", condition).on_item:
        gear = pick(
            "On which item?", [Item(item_label(rules, i, name), id) for i, id, name in copies(rules, who)]
        )
    turns = ask_number("Turns that it lasts (0 until lifted)", default=0)
    return fe.SetCondition(who.id, condition, turns=turns or None, gear=gear)


def clear_condition(game: fe.Game) -> fe.Move:
    rules, menu = game.rules, []
    for who in game:
        bearers = [(owner := game.name_of(who.id), None, who.conditions)]
        items = [(f"{owner}'s {name}", id, item.conditions) for item, id, name in copies(rules, who)]
        for bearer, gear, statuses in [*bearers, *items]:
            for status in statuses:
                label = f"{rules.find('condition', status.homebrew or status.id).name} on {bearer}"
                menu.append(Item(label, fe.ClearCondition(who.id, status.id, gear=gear)))
    return choose("Lift which condition?", menu)


def give(game: fe.Game) -> fe.Move:
    who, kind = ask_who(game, "To whom?", game), choose("Give what?", _KINDS)
    gift: dict[str, Any] = {kind: ask_entry(game.rules, kind, "Which?")}
    return fe.Give(who.id, **gift)


def take(game: fe.Game) -> fe.Move:
    who, rules = ask_who(game, "From whom?", game), game.rules
    menu = [Item(item_label(rules, i, name), fe.Take(who.id, gear=id)) for i, id, name in copies(rules, who)]
    menu += [Item(rules.find("edge", e).name, fe.Take(who.id, edge=e)) for e in who.edges]
    menu += [Item(rules.find("hindrance", h).name, fe.Take(who.id, hindrance=h)) for h in who.hindrances]
    return choose("Take what?", menu)


def correct(game: fe.Game) -> fe.Move:
    who, rules = ask_who(game, among=game), game.rules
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
    numbers += (
        [("Temporary health", "temporary-health", who.temporary_health)] if who.temporary_health else []
    )
    menu = [
        Item(label, (name, value), f"now {value}")
        for label, name, value in numbers
        if fe.why_not(game, fe.Correct(who.id, name, value)) is None
    ]
    if not menu:
        allowed(game, fe.Correct(who.id, "health", who.health))
    name, value = choose("Which number?", menu)
    return fe.Correct(who.id, name, ask_number("New value", default=value))


def amend(game: fe.Game) -> fe.Move:
    who = ask_who(game, among=game)

    def read(answer: str) -> fe.Move:
        scores = dict(
            zip(fe.ATTRIBUTES, map(text.to_number, words := re.split(r"[/,\s]+", answer)), strict=False)
        )
        if len(words) != len(fe.ATTRIBUTES):
            raise fe.BadValueError(f"Give three numbers, as in {build}.")
        changed: dict[str, Any] = {a: score for a, score in scores.items() if score != getattr(who, a)}
        move = fe.Amend(who.id, name=name, **changed)
        return allowed(game, move)

    allowed(game, fe.Amend(who.id, name=who.name))
    name = ask_words("Name", lambda name: fe.play(game, fe.Amend(who.id, name=name)), default=who.name)
    build = f"{who.tough}/{who.quick}/{who.smart}"
    return ask("Tough/Quick/Smart", read, default=build)


def award(game: fe.Game) -> fe.Move:
    who, points = ask_lucky(game), ask_number("Luck Points", 1, default=1)
    return fe.AwardLuck(who.id, ask_words("For what"), points=points)
