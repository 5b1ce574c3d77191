"""Putting a word wherever effects or steps say `chosen`, or another word that stands in for it."""

import re
from collections.abc import Callable, Collection
from typing import Any

import attrs

from fortune_engine.flavor.formulas import Formula
from fortune_engine.flavor.formulas.facts import CHOSEN
from fortune_engine.flavor.requirements import Holds

AS_A_FACT = re.compile(rf"\.{CHOSEN}\b")
AS_A_WORD = re.compile(rf"(?<![\w'.:-]){CHOSEN}(?![\w'-])")


def with_chosen(value: Any, word: str) -> Any:
    if isinstance(value, Formula):
        return type(value)(AS_A_WORD.sub(f"'{word}'", AS_A_FACT.sub(f".{word}", value)))
    if isinstance(value, tuple):
        return tuple(with_chosen(each, word) for each in value)
    if not attrs.has(type(value)):
        return word if value == CHOSEN else value
    fields = (field for field in attrs.fields(type(value)) if field.init and field.name != "name")
    old = {field.alias: getattr(value, field.name) for field in fields}
    new = {key: tidied(key, now) for key, held in old.items() if (now := with_chosen(held, word)) != held}
    return attrs.evolve(value, **new) if new else value


def tidied(field: str, value: Any) -> Any:
    """A sheet shows neither what is for another choice, nor a test that this one settles."""
    if field == "when":
        return tuple(test for test in value if _settled(test) is not True)
    if isinstance(value, tuple) and field != "options":
        return tuple(each for each in value if False not in map(_settled, getattr(each, "when", ())))
    return value


def _settled(test: object) -> bool | None:
    nothing: Any = None
    return test.formula.holds(nothing) if isinstance(test, Holds) and not test.formula.reads else None


def reworded(value: Any, keys: Collection[str], old: str, new: str | None, key: str = "") -> Any:
    """With `new` wherever one of these keys has the word `old`, at any depth."""
    if isinstance(value, tuple):
        return tuple(reworded(each, keys, old, new, key) for each in value)
    if not attrs.has(type(value)):
        return new if key in keys and value == old else value
    held = {field.alias: getattr(value, field.name) for field in attrs.fields(type(value)) if field.init}
    changed = {k: now for k, was in held.items() if (now := reworded(was, keys, old, new, k)) != was}
    return attrs.evolve(value, **changed) if changed else value


def remade(value: Any, change: Callable[[Any], Any]) -> Any:
    """With `change` applied to each record within it, innermost first."""
    if isinstance(value, tuple):
        return tuple(remade(each, change) for each in value)
    if not attrs.has(type(value)):
        return value
    held = {field.alias: getattr(value, field.name) for field in attrs.fields(type(value)) if field.init}
    changed = {key: now for key, was in held.items() if (now := remade(was, change)) != was}
    return change(attrs.evolve(value, **changed) if changed else value)
