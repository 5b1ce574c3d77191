"""A trait with `choices` is one entry for each of them, with that word wherever its effects say `chosen`.

So a choice is made by naming its entry, as in "Specialist (Quick)", and nothing else need know of it.
"""

import copy
from collections.abc import Iterable, Iterator

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.content import Content, Trait
from fortune_engine.flavor.formulas import Formula
from fortune_engine.flavor.formulas.facts import CHOSEN
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.rewording import AS_A_FACT, AS_A_WORD, tidied, with_chosen
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.limits import MAX_VALUES, TOO_MANY_VALUES
from fortune_engine.mechanics.names import spoken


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
        effects = tidied("effects", with_chosen(entry.effects, word))
        for name, value in (fields | {"effects": effects, "base": entry.id}).items():
            object.__setattr__(variant, name, value)
        yield variant


def check_choices(entry: Content) -> None:
    """Refuse a formula that reads a choice which the entry does not give."""
    choices = entry.choices if isinstance(entry, Trait) else ()
    for formula in parts(entry, Formula):
        if not choices and (AS_A_WORD.search(formula) or AS_A_FACT.search(formula)):
            raise BadValueError(
                f"{entry.id} reads {CHOSEN}, which only an edge, a hindrance or a one-of with choices= has."
            )
        if AS_A_FACT.search(formula) and not set(choices) <= set(ATTRIBUTES):
            raise BadValueError(
                f"{entry.id} reads self.{CHOSEN}, so each of its choices must be an attribute."
            )
