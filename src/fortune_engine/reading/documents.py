"""From bytes to plain data, within the limits on size and nesting."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.mechanics.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_TOML_DOTS, MAX_TOML_LETTERS
from fortune_engine.mechanics.validation import brief
from fortune_engine.reading.toml_version import check_version

_TOO_DEEP = f"It is nested deeper than the limit of {MAX_NESTING}."


def read_file(path: str | os.PathLike[str], max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """Read no more than is needed to know that a file is too large."""
    if not isinstance(path, str | os.PathLike):
        raise BadValueError(f"Give the path of a file, not {brief(path)}.")
    try:
        with open(path, "rb") as file:
            return file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise BadValueError(f"It cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def decode(data: str | bytes, max_bytes: int = MAX_FILE_BYTES) -> str:
    """Take UTF-8, or UTF-16 as Notepad writes it, with or without a byte-order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise BadValueError(f"Give text or bytes, not {brief(data)}.")
    if len(data) > max_bytes:
        raise LimitError(f"It is larger than the limit of {max_bytes / 1e6:g} MB.")
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadValueError(
            f"Line {line} is not valid {error.encoding.upper()}. Save the file as UTF-8."
        ) from error


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadValueError(f"The key {brief(key)} is given twice. Keep one.")
        table[key] = value
    return table


def is_json(text: str) -> bool:
    """No TOML starts with a slash, so such a text is taken for JSON with a comment."""
    return text.lstrip().startswith(("{", "/"))


def parse_json(text: str) -> object:
    return _parse("JSON", text, partial(json.loads, object_pairs_hook=_no_repeats))


# A file copied from a chat may have a code fence. Its lines are left blank, to keep the line numbers.
_FENCE = re.compile(r"\A```\w*|^```(?=\s*+\Z)", re.MULTILINE)


def parse_typed(data: str | bytes, max_bytes: int = MAX_FILE_BYTES) -> object:
    """TOML or JSON that a person wrote."""
    text = decode(data, max_bytes).replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text.replace("\u00a0", " "))
    return parse_json(text) if is_json(text) else _parse("TOML", text, _read_toml)


# tomllib's time grows with the square of a key's length: one key of 10 KB takes it a second.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING + 1}}}[]=]"""
)


def _read_toml(text: str) -> object:
    if _DEEP_KEY.search(text, endpos=MAX_TOML_LETTERS):
        raise LimitError(_TOO_DEEP)
    if len(text) > MAX_TOML_LETTERS or text.count(".") > MAX_TOML_DOTS:
        raise LimitError(
            f"It is larger than the limit for TOML, which is {MAX_TOML_LETTERS:,} letters "
            f"with {MAX_TOML_DOTS:,} dots among them. Split it, or write it as JSON."
        )
    check_version(text)
    return tomllib.loads(text)


_CURLY = re.compile("[=:,[{] *[\u201c\u2018]"), ' Use straight quotes ("), not curly ones.'
# Hints for common mistakes that the parser's own message does not explain.
_SLIPS = {
    "JSON": (
        _CURLY,
        (re.compile(r",\s*+[]}]"), " JSON allows no comma before a closing bracket."),
        (re.compile(r"^[ \t]*+/[/*]", re.MULTILINE), " JSON allows no comments."),
    ),
    "TOML": (_CURLY,),
}


def _parse(language: str, text: str, parser: Callable[[str], object]) -> object:
    try:
        data = parser(text)
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    except ValueError as error:
        hint = next((advice for slip, advice in _SLIPS[language] if slip.search(text)), "")
        if "immutable namespace" in str(error):
            hint = " Give a list either as key = [...] or as [[tables]], not as both."
        raise BadValueError(f"It is not valid {language}: {str(error)[:300]}.{hint}") from error
    check_depth(data)
    return data


def check_depth(data: object) -> None:
    level = [data]
    for _ in range(MAX_NESTING):
        inner = (
            node.values() if isinstance(node, dict) else node
            for node in level
            if isinstance(node, dict | list)
        )
        level = [child for children in inner for child in children if isinstance(child, dict | list)]
    if level:
        raise LimitError(_TOO_DEEP)
