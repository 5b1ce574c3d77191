"""How large a save may be."""

import re

from fortune_engine.mechanics.limits import MAX_FILE_BYTES, SAVE_ROOM
from fortune_engine.mechanics.validation import instance
from fortune_engine.reading.documents import decode

# Carried flavors and descriptions. Each is one string, and a save spells a letter in up to twelve bytes.
_PROSE = re.compile(r'"(?:data|description)": ?"(?:[^"\\]++|\\.)*+"')


def most_bytes(max_bytes: int | None) -> int:
    return SAVE_ROOM * MAX_FILE_BYTES if max_bytes is None else instance(max_bytes, int, "max_bytes")


def is_too_large(text: str) -> bool:
    return len(text) > MAX_FILE_BYTES and len(_PROSE.sub("", text)) > MAX_FILE_BYTES


def save_text(data: str | bytes, max_bytes: int | None) -> str:
    """The text of a save. Unless the caller sets the limit, its prose has more room than the rest."""
    text = decode(data, most_bytes(max_bytes))
    return decode(text) if max_bytes is None and is_too_large(text) else text
