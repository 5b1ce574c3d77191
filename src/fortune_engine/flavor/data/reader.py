"""From plain data to the classes, by the shapes of their fields."""

from functools import cache, partial
from typing import Any

from fortune_engine.errors import BadValueError, FortuneError, LimitError
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.vocabulary import (
    FAMILIES,
    NONE,
    TYPE,
    Key,
    family_of,
    keys_of,
    pairs_in,
    stock,
    type_word,
)
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.mechanics.names import given_id, match_key, one_of, suggestion
from fortune_engine.mechanics.shapes import NOTHING, Either, Family, ListOf, Record, Scalar, Shape, Words
from fortune_engine.mechanics.validation import brief, note, signed
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.documents import at
from fortune_engine.reading.outline import MAX_VALUES, TOO_MANY_VALUES
from fortune_engine.reading.typed_by_hand import (
    Reader,
    any_table,
    entries,
    is_blank,
    number,
    one,
    spelling,
    switch,
    table,
    words,
)

_SCALARS: dict[type, Reader] = {
    int: lambda value: signed(number(value), "The number"),
    bool: switch,
    str: words,
}
_BELONGS: dict[type, str] = {
    Effect: "Put it in the `effects` of an entry. To give it for a time, let a condition hold it.",
    Consequence: 'Put it in the `then` of an "ability", which a character uses, or of an "on", which '
    'answers a moment: { type = "ability", then = [{ type = "TYPE" }] }.',
    Requirement: 'Put it in the `when` of an effect: when = [{ type = "TYPE" }].',
}


def label(table_name: str, place: int, name: object) -> str:
    """How an error points at one entry of a table."""
    return f"{table_name}, entry {place}" + ("" if name is None else f" ({brief(name)})")


def content_id(value: object) -> str:
    """An id, also where it is written as a name."""
    return ":".join(given_id(part.strip(), "An id") for part in note(words(value), "An id").split(":"))


def given_for(key: str, value: object) -> object:
    """What a table has under a key, however that is spelt."""
    found = (
        (held for typed, held in value.items() if spelling(typed) == key) if isinstance(value, dict) else ()
    )
    return next(iter(found), None)


@cache
def _by_spelling(base: type) -> dict[str, type]:
    return {match_key(word): kind for word, kind in stock(base).items()}


def _a(family: type) -> str:
    return f"{'an' if FAMILIES[family][0] in 'aeiou' else 'a'} {FAMILIES[family]}"


def _stock_class(base: type, word: str) -> type:
    if kind := _by_spelling(base).get(spelling(word)):
        return kind
    wanted = family_of(base) or base
    for family in (each for each in FAMILIES if each is not wanted):
        if stray := _by_spelling(family).get(spelling(word)):
            advice = _BELONGS[family].replace("TYPE", type_word(stray))
            raise BadValueError(f"{brief(word)} is {_a(family)}, and {_a(wanted)} belongs here. {advice}")
    raise BadValueError(
        f"There is no {FAMILIES[wanted]} of the type {brief(word)}. {suggestion(word, stock(base))}"
    )


def _says_none(value: object) -> bool:
    return value is False or (isinstance(value, str) and spelling(value) == NONE)


class ValueReader:
    """Reads one flavor's values, and counts them against the limit."""

    def __init__(self) -> None:
        self._left = MAX_VALUES

    def readers(self, kind: type) -> dict[str, Reader]:
        return {name: partial(self._read, key.shape, key) for name, key in keys_of(kind).items()}

    def entry(self, kind: type[Content], value: object) -> Content:
        keywords = self._keywords(kind, value)
        with at("id" if "id" in keywords else "name", BadValueError):
            keywords["id"] = given_id(keywords.get("id", keywords["name"]), "It")
        return kind(**keywords)

    def _keywords(self, kind: type, value: object) -> dict[str, Any]:
        keys, given = keys_of(kind), any_table(value)
        readers = self.readers(kind) | ({TYPE: one(words)} if family_of(kind) else {})
        unset = {spelling(name) for name, key in keys.items() if key.can_be_unset}
        given = {
            typed: NONE if is_blank(held) and spelling(typed) in unset else held
            for typed, held in given.items()
        }
        keywords = table(given, readers, needs=tuple(name for name, key in keys.items() if key.needed))
        keywords.pop(TYPE, None)
        return keywords

    def _read(self, shape: Shape, key: Key, value: object) -> Any:
        self._left -= not isinstance(shape, Either)
        if self._left < 0:
            raise LimitError(TOO_MANY_VALUES)
        if pair := pairs_in(shape):
            read_name, read_value = (partial(self._read, part, key) for part in pair.parts)
            return tuple(self._pair(read_name, read_value, *item) for item in any_table(value).items())
        if isinstance(shape, ListOf):
            return self._list(shape.entry, key, value)
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        match shape:
            case Scalar(kind):
                return content_id(value) if kind is str and key.holds_ids else _SCALARS[kind](value)
            case Words(choices) if all(isinstance(choice, str) for choice in choices):
                return one_of(words(value), choices, "choice")
            case Words():
                return number(value)
            case Either(options):
                return self._either(options, key, value)
            case Record(kind) | Family(kind):
                return self._stock(kind, value) if family_of(kind) else kind(**self._keywords(kind, value))
            case _:
                raise NotImplementedError(shape)

    @staticmethod
    def _pair(read_name: Reader, read_value: Reader, name: str, value: object) -> tuple[Any, Any]:
        with at(brief(name), BadValueError):
            return read_name(name), read_value(value)

    def _list(self, shape: Shape, key: Key, value: object) -> tuple[Any, ...]:
        given = entries(value)
        if not isinstance(shape, Record | Family):
            return tuple(self._read(shape, key, entry) for entry in given)
        read = []
        for place, entry in enumerate(given, 1):
            word = entry if isinstance(entry, str) else given_for(TYPE, entry)
            with at(f"entry {place}" + (f" ({brief(word)})" if word else ""), BadValueError):
                read.append(self._read(shape, key, entry))
        return tuple(read)

    def _either(self, options: tuple[Shape, ...], key: Key, value: object) -> Any:
        others = [option for option in options if option != NOTHING]
        # Text may really be "none", and so may one of a few fixed words.
        is_text = Scalar(str) in others and not key.can_be_unset
        is_word = any(isinstance(option, Words) and NONE in option.choices for option in others)
        is_switch = Scalar(bool) in others and value is False
        if NOTHING in options and _says_none(value) and not (is_text or is_word or is_switch):
            return None
        if len(others) == 1:
            return self._read(others[0], key, value)
        for option in others:
            try:
                return self._read(option, key, value)
            except LimitError:
                raise
            except FortuneError:
                continue
        raise BadValueError(f"This must be {listed(map(_wanted, others), 'or')}, not {brief(value)}.")

    def _stock(self, base: type, value: object) -> object:
        given = {TYPE: value} if isinstance(value, str) else any_table(value)
        word = given_for(TYPE, given)
        if is_blank(word):
            raise BadValueError(f"This needs a type. {_which_type(base, given)}")
        with at(TYPE, BadValueError):
            word = one(words)(word)
        kind = _stock_class(base, word)
        return kind(**self._keywords(kind, given))


def _which_type(base: type, given: dict[str, Any]) -> str:
    """A type is often written as a key: `{ advantage = 1 }`."""
    for typed in given:
        if kind := _by_spelling(base).get(spelling(typed)):
            return f'Did you mean type = "{type_word(kind)}"?'
    return f"Choose from: {', '.join(stock(base))}."


def _wanted(shape: Shape) -> str:
    match shape:
        case Scalar(kind):
            return {int: "a whole number", bool: "true or false", str: "text"}[kind]
        case Words(choices):
            return f"one of {', '.join(map(str, choices))}"
        case _:
            return "a list" if isinstance(shape, ListOf) else "a table"
