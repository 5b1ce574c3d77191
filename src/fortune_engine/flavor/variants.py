"""A trait with `choices` is one entry for each of them, with that word wherever its effects say `chosen`.

So a choice is made by naming its entry, as in "Specialist (Quick)", and nothing else need know of it.
"""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.content import Content, Trait
from fortune_engine.flavor.formulas import Formula
from fortune_engine.flavor.formulas.facts import CHOSEN
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.requirements import Holds
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.limits import MAX_VALUES, TOO_MANY_VALUES
from fortune_engine.mechanics.names import spoken

_AS_A_FACT = re.compile(rf"\.{CHOSEN}\b")
_AS_A_WORD = re.compile(rf"(?<![\w'.:-]){CHOSEN}(?![\w'-])")


def with_variants(content: Iterable[Content]) -> list[Content]:
    """Each entry, followed by any variants of it."""
    entries = list(content)
    choosy = [entry for entry in entries if isinstance(entry, Trait) and entry.choices]
    if (
        sum(len(entry.choices) * sum(1 for _ in parts(entry.effects, object)) for entry in choosy)
        > MAX_VALUES
    ):
        raise LimitError(TOO_MANY_VALUES)
    return [each for entry in entries for each in (entry, *variants(entry))]


def variants(entry: Content) -> Iterator[Content]:
    for word in entry.choices if isinstance(entry, Trait) else ():
        variant = copy.copy(entry)
        fields = {"id": f"{entry.id}-{word}", "name": f"{entry.name} ({spoken(word).title()})", "choices": ()}
        effects = _tidied("effects", _bound(entry.effects, word))
        for name, value in (fields | {"effects": effects, "base": entry.id}).items():
            object.__setattr__(variant, name, value)
        yield variant


def check_choices(entry: Content) -> None:
    """Refuse a formula that reads a choice which the entry does not give."""
    choices = entry.choices if isinstance(entry, Trait) else ()
    for formula in parts(entry, Formula):
        if not choices and (_AS_A_WORD.search(formula) or _AS_A_FACT.search(formula)):
            raise BadValueError(
                f"{entry.id} reads {CHOSEN}, which only an edge or a hindrance with choices= has."
            )
        if _AS_A_FACT.search(formula) and not set(choices) <= set(ATTRIBUTES):
            raise BadValueError(
                f"{entry.id} reads self.{CHOSEN}, so each of its choices must be an attribute."
            )


def _bound(value: Any, word: str) -> Any:
    if isinstance(value, Formula):
        return type(value)(_AS_A_WORD.sub(f"'{word}'", _AS_A_FACT.sub(f".{word}", value)))
    if isinstance(value, tuple):
        return tuple(_bound(each, word) for each in value)
    if not attrs.has(type(value)):
        return word if value == CHOSEN else value
    fields = (field for field in attrs.fields(type(value)) if field.init and field.name != "name")
    old = {field.alias: getattr(value, field.name) for field in fields}
    new = {name: _tidied(name, now) for name, held in old.items() if (now := _bound(held, word)) != held}
    return attrs.evolve(value, **new) if new else value


def _tidied(field: str, value: Any) -> Any:
    """A sheet shows neither what is for another choice, nor a test that this one settles."""
    if field == "when":
        return tuple(test for test in value if _settled(test) is not True)
    if isinstance(value, tuple) and field != "options":
        return tuple(each for each in value if False not in map(_settled, getattr(each, "when", ())))
    return value


def _settled(test: object) -> bool | None:
    nothing: Any = None
    return test.formula.holds(nothing) if isinstance(test, Holds) and not test.formula.reads else None
