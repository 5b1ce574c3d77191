"""The questions that make a character. Each gives some keys of a scene's `[[characters]]` table."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

import attrs

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.homebrew_questions import INVENT, invent
from fortune_engine.cli.prompts import Back, Item, ask_number, ask_words, choose, content_items
from fortune_engine.cli.terminal import heading, say
from fortune_engine.flavor import Content, Edge, Kind

Answers = dict[str, object]


def interview(rules: fe.Rulebook, taken: Collection[str], sheet: Answers) -> None:
    """Fill in `sheet` as the answers come, so that the caller has them if the questions are cut short."""
    questions: list[Callable[[], Answers]] = [
        lambda: {"name": _name(taken)},
        lambda: {"type": _entry(rules, "type", "Which character type?")},
        lambda: dict(choose("Which build?", list(_builds(rules)))),
        lambda: {"edge": _entry(rules, "edge", "Which edge or power?")},
        lambda: {"hindrance": _entry(rules, "hindrance", "Which hindrance?")},
        lambda: {"gear": _gear(rules)},
        lambda: {"luck": _luck()},
    ]
    place = 0
    while place < len(questions):
        try:
            sheet |= questions[place]()
            place += 1
        except Back:
            place = max(0, place - 1)


def _name(taken: Collection[str]) -> str:
    def check(name: str) -> None:
        if text.to_id(name, "A name") in taken:
            raise fe.BadValueError(f"The scene has someone called {name} already. Choose another name.")

    heading("A new character")
    return ask_words("Name", check)


def _builds(rules: fe.Rulebook) -> Iterable[Item[dict[str, int]]]:
    for tough, quick, smart in fe.BUILDS:
        health = fe.create_character(rules, "Trial", tough=tough, quick=quick, smart=smart).max_health
        build = {"tough": tough, "quick": quick, "smart": smart}
        yield Item(f"Tough {tough}, Quick {quick}, Smart {smart}", build, f"health {health}")


def _offered(rules: fe.Rulebook, kind: Kind) -> list[Content]:
    """What a new PC may take, with core content last. An edge that requires another is left out."""
    entries = (
        entry
        for entry in (rules.starting_gear if kind == "gear" else rules.content)
        if entry.kind == kind
        and entry.id != "core:unarmed"
        and not (isinstance(entry, Edge) and entry.requires)
    )
    return sorted(entries, key=lambda entry: entry.flavor == "core")


def _entry(rules: fe.Rulebook, kind: Kind, title: str) -> object:
    menu: list[Item[str | None]] = [*content_items(_offered(rules, kind))]
    entry = choose(title, [*menu, Item("None", None), Item("Invent one", INVENT)])
    if entry == INVENT:
        return attrs.asdict(invent(kind), filter=lambda field, value: value != field.default)
    if entry is not None:
        with suppress(fe.AmbiguousNameError):
            if rules.find(kind, text.bare(entry)).id == entry:
                return text.bare(entry)
    return entry


def _gear(rules: fe.Rulebook) -> list[object]:
    gear: list[object] = []
    while choose(f"Any {'more' if gear else 'extra'} gear?", [Item("No", False), Item("Yes", True)]):
        with suppress(Back):
            gear += filter(None, [_entry(rules, "gear", "Which item?")])
    return gear


def _luck() -> object:
    way = choose("Luck?", [Item("None", "none"), Item("Roll it", "roll"), Item("Give a score", "give")])
    if way == "none":
        return None
    if way == "give":
        return ask_number("Luck score", 0, 100)
    luck, _ = fe.roll_luck(fe.Rng())
    say(f"You roll Luck {luck.score}.")
    return {"score": luck.score, "lucky": luck.lucky, "unlucky": luck.unlucky}
