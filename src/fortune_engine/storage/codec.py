"""Values to plain data and back, by their shapes. Nothing is coerced, and no key is dropped."""

import itertools
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NoReturn, assert_never

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from fortune_engine.errors import BadValueError, FortuneError
from fortune_engine.mechanics.names import unknown
from fortune_engine.mechanics.saved import SAVED, members
from fortune_engine.mechanics.shapes import (
    NOTHING,
    Constant,
    Digits,
    Either,
    Family,
    Field,
    ListOf,
    Pair,
    Record,
    Scalar,
    Shape,
    Words,
    fields_of,
    shape_of,
    type_of,
)
from fortune_engine.mechanics.validation import brief
from fortune_engine.storage.formats import (
    BIGGEST,
    DIGITS,
    DIGITS_PATTERN,
    EXACT,
    FORMAT,
    KINDS,
    TAG,
    Document,
    required,
)

Read = Callable[[Any], Any]
Write = Callable[[Any], object]

_CONVERTER = cattrs.Converter()
_NOUNS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def read_as(data: object, kind: type, path: str, every_key: bool) -> Any:
    try:
        return _reader(shape_of(kind), every_key)(data)
    except (cattrs.BaseValidationError, FortuneError) as error:
        raise _first_fault(error, path) from None


@cache
def _reader(shape: Shape, every_key: bool) -> Read:
    match shape:
        case Scalar(kind):
            return partial(_exactly, kind)
        case Digits():
            return _read_digits
        case Words(choices):
            return partial(_read_word, choices)
        case Constant(member):
            return lambda _: member
        case ListOf(entry):
            return lambda data: _read_list(itertools.repeat(_reader(entry, every_key)), data)
        case Pair(parts):
            return partial(_read_pair, [_reader(part, every_key) for part in parts])
        case Either(options):
            return lambda data: (
                None
                if data is None and NOTHING in options
                else _reader(_option(options, data), every_key)(data)
            )
        case Record(kind):
            return _record_reader(kind, every_key)
        case Family(kind):
            return partial(_read_member, members(kind), every_key)
        case _:
            assert_never(shape)


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise BadValueError(f"it must be {_NOUNS[kind]}, not {brief(data)}")
    if isinstance(data, int) and abs(data) > BIGGEST:
        raise BadValueError("the number is too large")
    return data


def _read_digits(data: Any) -> int:
    if type(data) is int:
        return data
    digits = data.get(DIGITS) if isinstance(data, dict) and len(data) == 1 else None
    if not isinstance(digits, str) or not re.fullmatch(DIGITS_PATTERN, digits):
        raise BadValueError(f'it must be a whole number, or {{"{DIGITS}": "123"}}, not {brief(data)}')
    return int(digits)


def _read_word(choices: tuple[str, ...], data: Any) -> Any:
    if _exactly(str, data) not in choices:
        raise unknown("value", data, choices)
    return data


def _read_list(readers: Iterable[Read], data: Any) -> tuple[Any, ...]:
    entries: list[Any] = []
    for read, entry in zip(readers, _exactly(list, data), strict=False):
        try:
            entries.append(read(entry))
        except (cattrs.BaseValidationError, FortuneError) as error:
            error.add_note(cattrs.IterableValidationNote("", len(entries), None))
            raise cattrs.IterableValidationError("", [error], tuple) from None
    return tuple(entries)


def _read_pair(readers: list[Read], data: Any) -> tuple[Any, ...]:
    if len(_exactly(list, data)) != len(readers):
        raise BadValueError(f"it must be a pair, not {brief(data)}")
    return _read_list(readers, data)


def _option(options: tuple[Shape, ...], data: object) -> Shape:
    """The alternative that the data is meant for. If it suits none, the first says why."""
    meant = options[0]
    for option in options:
        if isinstance(option, Constant) and data == option.member.value:
            return option
        if isinstance(option, Words) and isinstance(data, str):
            meant = option
        if option == Scalar(type(data)) or (isinstance(option, Record | Digits) and isinstance(data, dict)):
            meant = option
    return meant


def _record_reader(kind: type, every_key: bool) -> Read:
    def field_reader(field: Field) -> Callable[[Any, Any], Any]:
        read = _reader(field.shape, every_key)
        return lambda data, _: read(data)

    hooks: dict[str, Any] = {
        field.name: override(struct_hook=field_reader(field)) for field in fields_of(kind)
    }
    structure: Callable[[Any, type], Any] = make_dict_structure_fn(kind, _CONVERTER, **hooks)
    needed = set(required(kind, every_key))

    def read(data: Any) -> Any:
        if extra := _exactly(dict, data).keys() - hooks:
            raise unknown("key", min(extra), hooks)
        if lacking := needed - data.keys():
            raise BadValueError(f"the key {min(lacking)!r} is missing")
        return structure(data, kind)

    return read


def _read_member(family: dict[str, type], every_key: bool, data: Any) -> Any:
    fields = dict(_exactly(dict, data))
    tag = _exactly(str, fields.pop(TAG, ""))
    if tag not in family:
        raise unknown(TAG, tag, family)
    return _reader(Record(family[tag]), every_key)(fields)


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


def to_document(value: object, kind: str) -> Document:
    return {"format": FORMAT, kind: _writer(shape_of(KINDS[kind]))(value)}


@cache
def _writer(shape: Shape) -> Write:
    match shape:
        case Scalar() | Words():
            return lambda value: value
        case Digits():
            return _write_digits
        case Constant(member):
            return lambda _: member.value
        case ListOf(entry):
            return lambda values: list(map(_writer(entry), values))
        case Pair(parts):
            return lambda pair: [_writer(part)(each) for part, each in zip(parts, pair, strict=True)]
        case Either(options):
            writers = [(type_of(option), _writer(option)) for option in options]
            return lambda value: next((w for kind, w in writers if isinstance(value, kind)), _refuse)(value)
        case Record(kind):
            return _record_writer(kind)
        case Family(kind):
            return partial(_write_member, kind)
        case _:
            assert_never(shape)


def _write_digits(number: int) -> object:
    if abs(number) <= EXACT:
        return number
    return {DIGITS: str(number)}


def _refuse(value: object) -> NoReturn:
    raise BadValueError(f"A {type(value).__name__} cannot be saved.")


@cache
def _record_writer(kind: type) -> Callable[[Any], dict[str, Any]]:
    hooks: dict[str, Any] = {f.name: override(unstruct_hook=_writer(f.shape)) for f in fields_of(kind)}
    return make_dict_unstructure_fn(kind, _CONVERTER, **hooks)


def _write_member(family: type, value: object) -> object:
    kind: type = type(value)
    if kind not in SAVED or SAVED[kind].family or not isinstance(value, family):
        _refuse(value)
    return {TAG: SAVED[kind].tag, **_record_writer(kind)(value)}
