"""What was probably meant, where a flavor file has a word in the wrong place."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.costs import Cost
from fortune_engine.flavor.data.vocabulary import FAMILIES, TABLES, TYPE, family_of, keys_of, stock, type_word
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.formulas.facts import OF_A_CHARACTER, OF_THE_TABLE, SELECTORS
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.mechanics.names import nearest
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import listed, some_of
from fortune_engine.reading.typed_by_hand import spelling

_BELONGS: dict[type, str] = {
    Effect: "Put it in the `effects` of an entry. To give it for a time, let a condition hold it.",
    Consequence: 'Put it in the `then` of an "ability", which a character uses, or of an "on", which '
    'answers a moment: { type = "ability", then = [{ type = "TYPE" }] }.',
    Requirement: 'Put it in the `when` of an effect: when = [{ type = "TYPE" }].',
}


# What other games call these things.
_ELSEWHERE = {
    "heal": ["restore-health"],
    "enemy": ["foe", "foes"],
    "enemies": ["foes", "foe"],
    "death": ["down"],
    "kill": ["felled", "slay"],
    "cooldown": ["recharge"],
    "uses": ["recharge"],
    "duration": ["turns"],
}


@cache
def _by_spelling(base: type) -> dict[str, type]:
    return {spelling(word): kind for word, kind in stock(base).items()}


def _a(family: type) -> str:
    return f"{'an' if FAMILIES[family][0] in 'aeiou' else 'a'} {FAMILIES[family]}"


def choices(word: str, known: Collection[str]) -> str:
    """The nearest, or else every one: these lists are short, and the writer has no other at hand."""
    elsewhere = (each for each in _ELSEWHERE.get(spelling(word), ()) if each in known)
    meant = next(elsewhere, None) or nearest(word, known)
    return f"Did you mean {meant!r}?" if meant else f"Choose from: {', '.join(known)}."


def stock_class(base: type, word: str) -> type:
    if kind := _by_spelling(base).get(spelling(word)):
        return kind
    wanted = family_of(base) or base
    for family in (each for each in FAMILIES if each is not wanted):
        if stray := _by_spelling(family).get(spelling(word)):
            advice = _BELONGS[family].replace("TYPE", type_word(stray))
            raise BadValueError(f"{brief(word)} is {_a(family)}, and {_a(wanted)} belongs here. {advice}")
    raise BadValueError(
        f"There is no {FAMILIES[wanted]} of the type {brief(word)}. {choices(word, stock(base))}"
    )


def is_type_word(text: str) -> bool:
    """Whether text in a `when` is meant for the type of a requirement, and not for a formula."""
    word = spelling(text)
    if not re.fullmatch(r"[\w\s-]*", text) or word in ("true", "false"):
        return False
    one_word = len(text.split()) < 2 and word not in (*OF_A_CHARACTER, *SELECTORS, *OF_THE_TABLE)
    return one_word or word in _by_spelling(Requirement)


def no_type(base: type, keys: Iterable[str]) -> BadValueError:
    """A type is often written as a key: `{ advantage = 1 }`."""
    for typed in keys:
        if kind := _by_spelling(base).get(spelling(typed)):
            return BadValueError(f'This needs a type. Did you mean type = "{type_word(kind)}"?')
    return BadValueError(f"This needs a type. Choose from: {', '.join(stock(base))}.")


def stray_key(kind: type, typed: str) -> BadValueError:
    """A key that is spelt rightly for something else is no misspelling of one of this class's."""

    def having(kinds: dict[str, type]) -> list[str]:
        return [name for name, other in kinds.items() if spelling(typed) in map(spelling, keys_of(other))]

    own, is_entry = keys_of(kind), kind in TABLES.values()
    start, here = f"There is no key called {brief(typed)}", f"The keys here are: {', '.join(own)}."
    if is_entry and having({"top": Flavor}):
        return BadValueError(f"{brief(typed)} belongs at the top of the file, before the first table.")
    if is_entry and "effects" in own and (effects := having(stock(Effect))) and not having(TABLES):
        example = f'effects = [{{ {TYPE} = "{effects[0]}", {typed} = ... }}]'
        return BadValueError(f"{start} here. It is a key of an effect: {example}. {here}")
    if kind is Cost:
        return BadValueError(
            f'{start}. {choices(typed, own)} A counter is paid as {{ counter = "...", amount = 1 }}.'
        )
    family = family_of(kind)
    if others := having(stock(family) if family else TABLES if is_entry else {}):
        return BadValueError(
            f"{start} here. It is a key of {some_of(others, 6) if others[6:] else listed(others)}. {here}"
        )
    return BadValueError(f"{start}. {choices(typed, own)}")
