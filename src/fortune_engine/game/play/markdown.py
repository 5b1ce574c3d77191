"""Markdown for chat, in which users' and plugins' text stays text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from fortune_engine.errors import printable
from fortune_engine.events import CardsDrawn
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.layout import Block, LaidOut
from fortune_engine.game.play.view import View
from fortune_engine.mechanics.cards import show
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.validation import several, whole

_ZERO_WIDTH = "\u200b"
# Without the two spaces, CommonMark would run the lines together.
_BREAK = "  \n"
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+=]|(?<=\d)[.)](?= )")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](\t|$))")
# Escaping does not stop a chat from reading a mention, a tag or a link. A gap that nobody sees does.
_LIVE = re.compile(r"[@<]|:(?=\S)|(?<=www)\.|(?<=\S)\.(?=[^\W\d_])", re.IGNORECASE)
# Room for the longest spelling of one character, with the marks around it.
_SMALLEST = 20
# What stands before and after each style of row. A real list would swallow the rows that follow it.
_MARKS = {
    "title": ("**", "**"),
    "fact": ("", ""),
    "name": ("**", "**"),
    "description": ("*", "*"),
    "effect": ("\N{BULLET} ", ""),
}


def markdown(thing: object) -> str:
    """An event, a sheet, an error or any text as Markdown that shows as typed and pings nobody.

    It suits CommonMark and chats that follow it, such as Discord. Kept cards are set in bold, and a list
    gets a line for each thing. A text keeps its lines, so pass a user's name through `text.printable`
    before you put it in one.
    """
    if type(thing) in (list, tuple):
        return _BREAK.join(map(markdown, several(thing)))
    if isinstance(thing, LaidOut):
        return _BREAK.join(map(_set, thing._blocks()))
    safe = _BREAK.join(map(_inert, _lines(thing)))
    if isinstance(thing, CardsDrawn):
        before, _, after = safe.rpartition(f" draws {show(thing.cards)}")
        return f"{before} draws **{show(thing.cards)}**{after}"
    return safe


def messages(things: Iterable[object], size: int = 2_000) -> tuple[str, ...]:
    """Events or any texts as `markdown`, a line each, packed in order into messages of at most `size`.

    One that is too long for a message is split, between words if it can be, and a sheet or a catalogue
    between its entries. The size is counted as chats count it, in UTF-16 units, and must be at least 20.
    """
    whole(size, "The size of a message", _SMALLEST)
    packed: list[str] = []
    # These can be gone through, but each is one thing.
    for thing in [things] if isinstance(things, Game | View | Distribution) else several(things):
        for piece in _parts(thing, size):
            if packed and _length(longer := packed[-1] + _BREAK + piece) <= size:
                packed[-1] = longer
            elif piece.strip(_ZERO_WIDTH):
                packed.append(piece)
    return tuple(packed)


def _parts(thing: object, size: int) -> Iterator[str]:
    """Markdown in parts that each fit a message."""
    if not isinstance(thing, LaidOut):
        if text := markdown(thing):
            yield from [text] if _length(text) <= size else _pieces(thing, size)
        return
    for block in thing._blocks():
        if _length(text := _set(block)) <= size:
            yield text
            continue
        for style, words in block:
            room = size - len("".join(_MARKS[style]))
            yield from (_marked(piece, style) for piece in _pieces(printable(words), room))


def _set(block: Block) -> str:
    return _BREAK.join(_marked(_inert(printable(words)), style) for style, words in block)


def _marked(safe: str, style: str) -> str:
    before, after = _MARKS[style]
    return before + safe + after


def _lines(thing: object) -> list[str]:
    text = str(thing).strip()
    return re.split(r"\r\n?|\n", text) if text else []


def _inert(line: str) -> str:
    text = "\t".join(map(printable, line.rstrip().split("\t")))
    escaped = _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))
    # An indent would be dropped or read as code, and an empty line would end the paragraph.
    lead = "" if text[:1].strip() else _ZERO_WIDTH
    return lead + _LIVE.sub(rf"\g<0>{_ZERO_WIDTH}", escaped)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _pieces(thing: object, size: int) -> Iterator[str]:
    """The text is cut before it is escaped, so that each piece is inert by itself."""
    for line in _lines(thing):
        start = 0
        while len(piece := _fitting(line[start : start + size + 1], size)) < len(line) - start:
            yield _inert(piece)
            start += len(piece)
        yield _inert(piece)


def _fitting(text: str, size: int) -> str:
    """The longest start of a text that fits, cut after a space if it must be cut and has one."""
    room = bisect_right(range(1, len(text) + 1), size, key=lambda end: _length(_inert(text[:end])))
    fits = text[: min(room, size)]
    return fits if fits == text else fits[: fits.rfind(" ") + 1] or fits
