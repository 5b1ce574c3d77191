"""From plain data to the classes, by the annotations of their fields."""

import inspect
from functools import partial
from types import NoneType
from typing import Any, TypeVar, cast

import attrs

from fortune_engine.errors import BadValueError, FortuneError, LimitError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.misplaced_words import choices, is_type_word, no_type, stock_class, stray_key
from fortune_engine.flavor.data.vocabulary import (
    FAMILIES,
    NONE,
    TYPE,
    Key,
    family_of,
    keys_of,
    pairs_in,
)
from fortune_engine.flavor.requirements import Holds, Requirement
from fortune_engine.mechanics.annotations import (
    class_of,
    entry_of,
    is_record,
    is_text_class,
    options_of,
    words_of,
)
from fortune_engine.mechanics.limits import MAX_VALUES, TOO_MANY_VALUES
from fortune_engine.mechanics.names import given_id
from fortune_engine.mechanics.validation import brief, note, signed
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.mistakes import at, read_all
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

T = TypeVar("T")

_SCALARS: dict[type, Reader] = {
    int: lambda value: signed(number(value), "The number"),
    bool: switch,
    str: words,
}


def label(table_name: str, place: int, name: object) -> str:
    """How an error points at one entry of a table."""
    return f"{table_name}, entry {place}" + ("" if name is None else f" ({brief(name)})")


def content_id(value: object) -> str:
    """An id, also where it is written as a name."""
    typed = note(words(value), "An id")
    # One colon sets off a flavor. More can only be part of a name.
    return ":".join(
        given_id(part.strip(), "An id") for part in (typed.split(":") if typed.count(":") == 1 else [typed])
    )


def given_for(key: str, value: object) -> object:
    """What a table has under a key, however that is spelt."""
    found = (
        (held for typed, held in value.items() if spelling(typed) == key) if isinstance(value, dict) else ()
    )
    return next(iter(found), None)


def _says_none(value: object) -> bool:
    return value is False or (isinstance(value, str) and spelling(value) == NONE)


class ValueReader:
    """Reads one flavor's values, and counts them against the limit."""

    def __init__(self, most: int = MAX_VALUES) -> None:
        self._left = most

    def readers(self, kind: type) -> dict[str, Reader]:
        return {name: partial(self._read, key.annotation, key) for name, key in keys_of(kind).items()}

    def entry(self, kind: type[Content], value: object) -> Content:
        keywords = self._keywords(kind, value)
        with at("id" if "id" in keywords else "name", BadValueError):
            keywords["id"] = given_id(keywords.get("id", keywords["name"]), "It")
        return _made(kind, keywords)

    def _keywords(self, kind: type, value: object) -> dict[str, Any]:
        keys = keys_of(kind)
        given = _table(value, f"{next(iter(keys), TYPE)} = ...")
        readers = self.readers(kind) | ({TYPE: one(words)} if family_of(kind) else {})
        unset = {spelling(name) for name, key in keys.items() if key.can_be_unset}
        given = {
            typed: NONE if is_blank(held) and spelling(typed) in unset else held
            for typed, held in given.items()
        }
        needs = tuple(name for name, key in keys.items() if key.needed)
        keywords = table(given, readers, needs=needs, stray=partial(stray_key, kind))
        keywords.pop(TYPE, None)
        return keywords

    def _read(self, annotation: Any, key: Key, value: object) -> Any:
        if options := options_of(annotation):
            return one(partial(self._either, options, key))(value)
        self._left -= 1
        if self._left < 0:
            raise LimitError(TOO_MANY_VALUES)
        if pair := pairs_in(annotation):
            read_name, read_value = (partial(self._read, part, key) for part in pair)
            pairs = _table(value, "name = ...").items()
            return tuple(read_all(partial(self._pair, read_name, read_value, *item) for item in pairs))
        if entry := entry_of(annotation):
            return self._list(entry, key, value)
        return one(partial(self._single, annotation, key))(value)

    def _single(self, annotation: Any, key: Key, value: object) -> Any:
        if annotation in _SCALARS:
            return content_id(value) if annotation is str and key.holds_ids else _SCALARS[annotation](value)
        if known := words_of(annotation):
            return _word(known, value)
        if is_text_class(annotation):
            return annotation.from_text(value if isinstance(value, str) else words(value))
        if annotation is Requirement and isinstance(value, str) and not is_type_word(value):
            return Holds(value)
        if annotation in FAMILIES or (family_of(annotation) and given_for(TYPE, value)):
            return self._stock(annotation, value)
        return _made(annotation, self._keywords(annotation, value))

    @staticmethod
    def _pair(read_name: Reader, read_value: Reader, name: str, value: object) -> tuple[Any, Any]:
        with at(brief(name), BadValueError):
            return read_name(name), read_value(value)

    def _list(self, annotation: Any, key: Key, value: object) -> tuple[Any, ...]:
        options = options_of(annotation) or (annotation,)
        # Commas set entries apart, but those in brackets are part of the text.
        takes_text = annotation is Requirement or any(map(is_text_class, options))
        is_one_text = takes_text and isinstance(value, str) and set(value) & set("([")
        given = [value] if is_one_text else entries(value)
        holds_tables = any(map(_is_table, options))

        def read(place: int, entry: object) -> Any:
            if not holds_tables or (str in options and isinstance(entry, str)):
                return self._read(annotation, key, entry)
            word = entry if isinstance(entry, str) else given_for(TYPE, entry)
            with at(f"entry {place}" + (f" ({brief(word)})" if word else ""), BadValueError):
                return self._read(annotation, key, entry)

        return tuple(read_all(partial(read, *pair) for pair in enumerate(given, 1)))

    def _either(self, options: tuple[Any, ...], key: Key, value: object) -> Any:
        others = [option for option in options if option is not NoneType]
        # Text may really be "none", and so may one of a few fixed words.
        is_text = str in others and not key.can_be_unset
        is_word = any(NONE in words_of(option) for option in others)
        is_switch = bool in others and value is False
        if NoneType in options and _says_none(value) and not (is_text or is_word or is_switch):
            return None
        if len(others) == 1:
            return self._read(others[0], key, value)
        error: FortuneError = BadValueError(
            f"This must be {listed(map(_wanted, others), 'or')}, not {brief(value)}."
        )
        for option in others:
            try:
                return self._read(option, key, value)
            except LimitError:
                raise
            except FortuneError as refusal:
                if _is_meant(option, value):
                    error = refusal
        raise error

    def _stock(self, base: type, value: object) -> object:
        given = {TYPE: value} if isinstance(value, str) else _table(value, f'{TYPE} = "..."')
        word = given_for(TYPE, given)
        if is_blank(word):
            raise no_type(base, given)
        with at(TYPE, BadValueError):
            word = one(words)(word)
        kind = stock_class(base, word)
        return _made(kind, self._keywords(kind, given))


def _word(known: tuple[str, ...], value: object) -> str:
    typed = words(value)
    if found := next((word for word in known if spelling(word) == spelling(typed)), None):
        return found
    raise BadValueError(f"It cannot be {brief(typed)}. {choices(typed, known)}")


def _table(value: object, example: str) -> dict[str, Any]:
    if not isinstance(value, dict | list):
        raise BadValueError(f"This must be a table, such as {{ {example} }}, not {brief(value)}.")
    return any_table(value)


def _made(kind: type[T], keywords: dict[str, Any]) -> T:
    """A class's converters do not say which key they were given, so on an error each is asked."""
    try:
        return kind(**keywords)
    except FortuneError:
        for field in attrs.fields(cast(Any, kind)):
            if field.name in keywords and inspect.isfunction(field.converter):
                with at(field.name, BadValueError):
                    field.converter(keywords[field.name])
        raise


def _is_table(annotation: Any) -> bool:
    return is_record(annotation) or annotation in FAMILIES


def _is_meant(option: Any, value: object) -> bool:
    """Whether this alternative's own error says more than a list of the alternatives would."""
    is_text = option is str or is_text_class(option)
    return isinstance(value, str) if is_text else _is_table(option) and isinstance(value, dict)


def _wanted(annotation: Any) -> str:
    if known := words_of(annotation):
        return f"one of {', '.join(known)}"
    if _is_table(annotation):
        return "a table"
    return {int: "a whole number", bool: "true or false", tuple: "a list"}.get(class_of(annotation), "text")
