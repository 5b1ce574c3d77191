"""Asking for a type, a trait, an item or a condition, either from the rulebook or invented."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, ask, ask_number, ask_words, choose, content_items, pick
from fortune_engine.flavor import Kind

INVENT = "invent"


def ask_entry(rules: fe.Rulebook, kind: Kind, title: str) -> str | fe.Homebrew:
    entries = [entry for entry in rules.content if entry.kind == kind and entry.id != "core:unarmed"]
    menu = content_items(sorted(entries, key=lambda entry: entry.flavor == "core"))
    chosen = choose(title, [*menu, Item("Invent one", INVENT)])
    return invent(kind) if chosen == INVENT else chosen


def _situations(answer: str) -> tuple[str, ...]:
    return tuple(text.to_id(part, "A tag") for part in answer.split(",") if part.strip())


def _some_situations(answer: str) -> tuple[str, ...]:
    if tags := _situations(answer):
        return tags
    raise fe.BadValueError("Name at least one situation, such as talking.")


def ask_condition(rules: fe.Rulebook) -> str | fe.Homebrew:
    chosen = pick(
        "Which condition?", [*content_items(rules.conditions), Item("Invent one", INVENT, yields=True)]
    )
    return invent("condition") if chosen == INVENT else chosen


def invent(kind: Kind) -> fe.Homebrew:
    name = ask_words("Its name", lambda name: text.to_id(name, "A name"))
    if kind == "type":
        return fe.Homebrew(name)
    if kind == "condition":
        return fe.Homebrew(
            name, ask("Situations in which it hinders, such as attack (Enter for none)", _situations)
        )
    if kind != "gear":
        return fe.Homebrew(name, ask("Situations in which it applies, with commas", _some_situations))
    sort = choose("What is it?", [Item(sort, sort) for sort in ("Tool", "Weapon", "Ranged weapon", "Armor")])
    if sort == "Tool":
        return fe.Homebrew(
            name, ask("Situations in which it helps, with commas (Enter for none)", _situations)
        )
    if sort == "Armor":
        return fe.Homebrew(name, armor=ask_number("Damage that it soaks", 1, default=1))
    return fe.Homebrew(name, rating=ask_number("Its rating", default=1), ranged=sort == "Ranged weapon")
