"""The cattrs converter between saved values and plain data. Nothing is coerced, and no key is dropped."""

import itertools
import re
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, partial
from types import NoneType
from typing import Any, NoReturn

import cattrs
from cattrs.gen import make_dict_structure_fn

from fortune_engine.errors import BadValueError, FortuneError
from fortune_engine.mechanics.annotations import (
    class_of,
    entry_of,
    fields_of,
    is_record,
    options_of,
    parts_of,
    words_of,
)
from fortune_engine.mechanics.names import unknown
from fortune_engine.mechanics.saved import SAVED, LongNumber, WrittenAsText, is_family, members
from fortune_engine.mechanics.validation import brief
from fortune_engine.storage.formats import (
    BIGGEST,
    DIGITS,
    DIGITS_PATTERN,
    EXACT,
    TAG,
    required,
    saved_options,
)

Hook = Callable[[Any, Any], Any]
"""As cattrs calls it: with the data, and the annotation to read it as."""

_NOUNS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def read_as(data: object, kind: type, path: str, every_key: bool) -> Any:
    try:
        return _reader(every_key).structure(data, kind)
    except (cattrs.BaseValidationError, FortuneError) as error:
        raise _first_fault(error, path) from None


def written_as(value: object, kind: type) -> Any:
    return _writer().unstructure(value, kind)


@cache
def _reader(every_key: bool) -> cattrs.Converter:
    reader = cattrs.Converter()
    for scalar in (int, str, bool):
        reader.register_structure_hook(scalar, _exactly)
    reader.register_structure_hook(WrittenAsText, lambda data, kind: kind.from_text(_exactly(data, str)))
    # Of the hooks that fit an annotation, cattrs takes the last.
    reader.register_structure_hook_func(_is_long, _read_digits)
    reader.register_structure_hook_func(_having(words_of), _read_word)
    reader.register_structure_hook_func(_having(entry_of), partial(_read_list, reader))
    reader.register_structure_hook_func(_having(parts_of), partial(_read_pair, reader))
    reader.register_structure_hook_factory(_having(options_of), lambda union: _union_hook(reader, union))
    reader.register_structure_hook_factory(is_record, lambda kind: _record_hook(reader, kind, every_key))
    reader.register_structure_hook_factory(
        is_family, lambda base: partial(_read_member, reader, members(base))
    )
    return reader


@cache
def _writer() -> cattrs.Converter:
    writer = cattrs.Converter(unstruct_collection_overrides={tuple: list})
    writer.register_unstructure_hook(WrittenAsText, str)
    writer.register_unstructure_hook_func(_is_long, lambda n: n if abs(n) <= EXACT else {DIGITS: str(n)})
    writer.register_unstructure_hook_factory(
        _having(parts_of), lambda pair: writer.gen_unstructure_hetero_tuple(pair, list)
    )
    writer.register_unstructure_hook_factory(_having(options_of), lambda union: _union_writer(writer, union))
    writer.register_unstructure_hook_factory(is_family, lambda base: partial(_write_member, writer, base))
    return writer


def _having(question: Callable[[Any], object]) -> Callable[[Any], bool]:
    return lambda annotation: bool(question(annotation))


def _is_long(annotation: object) -> bool:
    return annotation == LongNumber


def _exactly(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise BadValueError(f"it must be {_NOUNS[kind]}, not {brief(data)}")
    if isinstance(data, int) and abs(data) > BIGGEST:
        raise BadValueError("the number is too large")
    return data


def _read_digits(data: Any, _: object) -> int:
    if type(data) is int:
        return data
    digits = data.get(DIGITS) if isinstance(data, dict) and len(data) == 1 else None
    if not isinstance(digits, str) or not re.fullmatch(DIGITS_PATTERN, digits):
        raise BadValueError(f'it must be a whole number, or {{"{DIGITS}": "123"}}, not {brief(data)}')
    return int(digits)


def _read_word(data: Any, literal: Any) -> Any:
    if _exactly(data, str) not in words_of(literal):
        raise unknown("value", data, words_of(literal))
    return data


def _read_list(reader: cattrs.Converter, data: Any, kind: Any) -> tuple[Any, ...]:
    return _read_entries(reader, data, itertools.repeat(entry_of(kind))) if _exactly(data, list) else ()


def _read_pair(reader: cattrs.Converter, data: Any, kind: Any) -> tuple[Any, ...]:
    if len(_exactly(data, list)) != len(parts_of(kind)):
        raise BadValueError(f"it must be a pair, not {brief(data)}")
    return _read_entries(reader, data, parts_of(kind))


def _read_entries(reader: cattrs.Converter, data: list[Any], kinds: Iterable[Any]) -> tuple[Any, ...]:
    """This stops at the first fault. cattrs would collect them all, and a save can hold millions."""
    entries: list[Any] = []
    try:
        for entry, kind in zip(data, kinds, strict=False):
            entries.append(reader.structure(entry, kind))
    except (cattrs.BaseValidationError, FortuneError) as error:
        error.add_note(cattrs.IterableValidationNote("", len(entries), None))
        raise cattrs.IterableValidationError("", [error], tuple) from None
    return tuple(entries)


def _fixed_words(option: Any) -> Iterable[str]:
    kind = class_of(option)
    return [member.value for member in kind] if issubclass(kind, Enum) else words_of(option)


def _plain_types(option: Any) -> tuple[type, ...]:
    """The types that a value has in JSON."""
    kind = class_of(option)
    if _is_long(option):
        return int, dict
    if issubclass(kind, WrittenAsText):
        return (str,)
    return (dict if is_record(kind) else list if kind is tuple else kind,)


def _union_hook(reader: cattrs.Converter, union: Any) -> Hook:
    """A fixed word picks its alternative, or else the data's type does. Otherwise the first objects."""
    options = saved_options(union)
    by_word = {word: option for option in options for word in _fixed_words(option)}
    # Of two that take the same type, the first wins. One that takes only fixed words comes last.
    ranked = sorted(options, key=_having(_fixed_words))
    by_type = {plain: option for option in reversed(ranked) for plain in _plain_types(option)}

    def read(data: Any, _: object) -> Any:
        if data is None and NoneType in options:
            return None
        if isinstance(data, str) and data in by_word:
            return reader.structure(data, by_word[data])
        return reader.structure(data, by_type.get(type(data), options[0]))

    return read


def _record_hook(reader: cattrs.Converter, kind: type, every_key: bool) -> Hook:
    structure: Hook = make_dict_structure_fn(kind, reader)
    keys, needed = [field.name for field in fields_of(kind)], set(required(kind, every_key))

    def read(data: Any, _: object) -> Any:
        if extra := _exactly(data, dict).keys() - keys:
            raise unknown("key", min(extra), keys)
        if lacking := needed - data.keys():
            raise BadValueError(f"the key {min(lacking)!r} is missing")
        return structure(data, kind)

    return read


def _read_member(reader: cattrs.Converter, family: dict[str, type], data: Any, _: object) -> Any:
    fields = dict(_exactly(data, dict))
    tag = _exactly(fields.pop(TAG, ""), str)
    if tag not in family:
        raise unknown(TAG, tag, family)
    return reader.structure(fields, family[tag])


def _first_fault(error: BaseException, path: str) -> FortuneError:
    """cattrs nests one group of errors for each level, with a note that says which key or index."""
    while isinstance(error, cattrs.BaseValidationError):
        error = error.exceptions[0]
        for note in getattr(error, "__notes__", ()):
            if isinstance(note, cattrs.AttributeValidationNote):
                path += f".{note.name}"
            elif isinstance(note, cattrs.IterableValidationNote):
                path += f"[{note.index}]"
    return BadValueError(f"At {path}: {str(error).rstrip('.')}.".replace("?.", "?"))


def _refuse(value: object) -> NoReturn:
    raise BadValueError(f"A {type(value).__name__} cannot be saved.")


def _union_writer(writer: cattrs.Converter, union: Any) -> Callable[[Any], Any]:
    options = [(class_of(option), option) for option in saved_options(union)]

    def write(value: object) -> Any:
        for kind, option in options:
            if isinstance(value, kind):
                return writer.unstructure(value, option)
        _refuse(value)

    return write


def _write_member(writer: cattrs.Converter, base: type, value: object) -> object:
    kind: type = type(value)
    if kind not in SAVED or is_family(kind) or not isinstance(value, base):
        _refuse(value)
    return {TAG: SAVED[kind].tag, **writer.unstructure(value)}
