"""A quick look at the outline of a TOML file, for faults that would take the parser long to reach.

tomllib reads about a megabyte a second, and a dotted key in the square of its length. Nothing that is
refused here could be a scene or a flavor.
"""

import re
from collections.abc import Callable

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.mechanics.limits import MAX_CHARACTERS, MAX_LIST, MAX_NESTING

TOO_DEEP = f"It is nested deeper than the limit of {MAX_NESTING}."
# The keys and the entries of lists in one flavor, or in one scene's homebrew.
MAX_VALUES = 100_000
TOO_MANY_VALUES = f"It holds too many values; the limit for a flavor is {MAX_VALUES:,}."
# The parser is quick enough for a shorter text, and says more of what is wrong.
_LONG_TEXT = 1_000_000

_COMMENT_OR_STRING = re.compile(
    r"(?<=#)[^\n]*+(?:\s*+#[^\n]*+)*+"
    r'|"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5}|\\?\Z)|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'{3}(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)|'[^'\n]*+'?",
    re.DOTALL,
)
# In an outline, $ stands for a string, and @ for a list, an inline table or a header that has been checked.
_WORD = r"[\w$+:-]++"
_KEY = rf"{_WORD}(?:[ \t]*+\.[ \t]*+{_WORD})*+"
_VALUE = rf"(?:@|{_KEY})"
_PAIR = rf"{_KEY}[ \t]*+=[ \t]*+{_VALUE}"
_LONG_KEY = re.compile(rf"[\n\[{{,](?:[ \t]*+{_WORD}[ \t]*+\.){{{MAX_NESTING + 1}}}")
_EMPTY_LINES = re.compile(r"\n\s++")
_LONG_LIST = re.compile(rf"[\[{{](?:[^\[\]{{}},]*+,){{{MAX_LIST + 1}}}")
_INNERMOST = re.compile(
    rf"\[\s*+(?:{_VALUE}\s*+(?:,\s*+|(?=\])))*+\]|\{{\s*+(?:{_PAIR}\s*+(?:,\s*+|(?=\}})))*+\}}"
)
_STATEMENTS = re.compile(rf"(?:\s*+(?:@|{_PAIR})[ \t]*+\n)*+\s*+")
_LONG_TABLE = re.compile(rf"(?:\A|\n[ \t]*+@)(?:\s*+{_PAIR}){{{MAX_LIST + 1}}}")
_SHEET = re.compile(rf"\n[ \t]*+\[\[[ \t]*+{_WORD}[ \t]*+\]\](?=[ \t]*+\n)")
_HOMEBREW = re.compile(r"\n[ \t]*+\[\[?[ \t]*+homebrew[ \t]*+\.", re.IGNORECASE)
# Each other kind of header, and more of it than one character can have: a few tables, and three lists.
_HEADERS = (
    (re.compile(rf"\n[ \t]*+\[[ \t]*+{_KEY}[ \t]*+\](?=\s*+[^\s,\]}}])"), 20),
    (re.compile(rf"\n[ \t]*+\[\[[ \t]*+{_WORD}[ \t]*+\."), 4 * MAX_LIST),
)


def check_outline(text: str, check_tables: Callable[[str], None]) -> None:
    """`check_tables` is given the outline of a long text, and refuses more tables than its kind can have."""
    # A comment that ends in # leaves two marks.
    outline = "\n" + _COMMENT_OR_STRING.sub("$", text).replace("#$$", "").replace("#$", "") + "\n"
    if _LONG_KEY.search(outline):
        raise LimitError(TOO_DEEP)
    if len(text) > _LONG_TEXT:
        _check_shape(outline, check_tables)


def check_scene_tables(outline: str) -> None:
    outline, homebrew = _HOMEBREW.subn("\n", outline)
    if homebrew > MAX_VALUES:
        raise LimitError(TOO_MANY_VALUES)
    sheets = len(_SHEET.findall(outline))
    if sheets > MAX_CHARACTERS + MAX_LIST:
        raise LimitError(f"It has too many characters; the limit for a game is {MAX_CHARACTERS:,}.")
    for header, most in _HEADERS:
        if len(header.findall(outline)) > (sheets + 1) * most:
            raise LimitError(f"It has too many tables; the limit for a list or a table is {MAX_LIST:,}.")


def check_flavor_tables(outline: str) -> None:
    # No value has more than one of each of these marks.
    if max(map(outline.count, ("=", ",", "{", "\n["))) > MAX_VALUES:
        raise LimitError(TOO_MANY_VALUES)


def _check_shape(outline: str, check_tables: Callable[[str], None]) -> None:
    """Brackets are folded away from the inside out, until only statements should be left."""
    if "[" * (MAX_NESTING + 1) in outline:
        raise LimitError(TOO_DEEP)
    outline = _EMPTY_LINES.sub("\n", outline)
    check_tables(outline)
    for _ in range(MAX_NESTING):
        if _LONG_LIST.search(outline):
            raise LimitError(f"A list has too many entries; the limit is {MAX_LIST:,}.")
        outline, folded = _INNERMOST.subn("@", outline)
        if not folded:
            break
    else:
        raise LimitError(TOO_DEEP)
    if not _STATEMENTS.fullmatch(outline):
        raise BadValueError(
            "It is not valid TOML: a bracket, a comma or an equals sign is missing or astray."
        )
    if _LONG_TABLE.search(outline):
        raise LimitError(f"A table has too many keys; the limit is {MAX_LIST:,}.")
