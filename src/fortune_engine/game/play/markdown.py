"""Markdown for chat, in which users' and plugins' text stays text."""

import re

from fortune_engine.errors import printable
from fortune_engine.events import CardsDrawn
from fortune_engine.mechanics.cards import show

_ZERO_WIDTH = "\u200b"
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+=]|(?<=\d)[.)](?= )")
# Escaping does not stop a chat from reading a mention, a tag or a link. A gap that nobody sees does.
_LIVE = re.compile(r"[@<]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def markdown(thing: object) -> str:
    """An event, an option, an error or any text as Markdown that shows as typed and pings nobody.

    It suits CommonMark and chats that follow it, such as Discord. Kept cards are set in bold.
    """
    text = printable(str(thing)).strip()
    safe = _LIVE.sub(lambda found: found[0] + _ZERO_WIDTH, _MARKUP.sub(lambda found: "\\" + found[0], text))
    if isinstance(thing, CardsDrawn):
        before, _, after = safe.rpartition(f" draws {show(thing.cards)}")
        return f"{before} draws **{show(thing.cards)}**{after}"
    return safe
