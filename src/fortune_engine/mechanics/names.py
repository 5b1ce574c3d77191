"""How names become ids, how they match, and what a miss suggests."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar, get_args

import attrs

from fortune_engine.errors import BadValueError, UnknownNameError, printable
from fortune_engine.mechanics.limits import MAX_NAME, brief, several, short_list, text

Word = TypeVar("Word", bound=str)

Attribute = Literal["tough", "quick", "smart"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


@attrs.frozen
class Ref:
    """A character or a piece of content, as an event mentions it: its id, and its name to show."""

    id: str
    name: str

    def __str__(self) -> str:
        return printable(self.name)


def slug(name: str) -> str:
    """Make an id of a name: "Dr. Ōe" gives `dr-ōe`."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    bare = folded.replace("'", "").replace("\u2019", "")
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare)
    return unicodedata.normalize("NFKC", "-".join(spaced.split()))[:MAX_NAME].rstrip("-")


def to_id(value: object, what: str) -> str:
    made = slug(text(value, what))
    if not made:
        raise BadValueError(f"{what} needs at least one letter or digit; {brief(value)} has none.")
    return made


def to_tags(value: str | Iterable[str] | None) -> tuple[str, ...]:
    given: tuple[str, ...] = short_list(several(value), "A list of tags")
    return tuple(dict.fromkeys(to_id(tag, "A tag") for tag in given))


def match_key(name: str) -> str:
    """What is left of a name without letter case, spaces and hyphens."""
    return ":".join(slug(part).replace("-", "") for part in name.split(":"))


def bare(qualified: str) -> str:
    """An id without its flavor."""
    return qualified.rpartition(":")[2]


def spoken(name: str) -> str:
    """An id as it reads in a sentence."""
    return bare(name).replace("-", " ")


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else the first few."""
    choices = list(dict.fromkeys(known))
    by_key = {match_key(choice): choice for choice in choices}
    nearest = difflib.get_close_matches(match_key(name[:MAX_NAME]), by_key, n=1)
    if nearest:
        return f"Did you mean {by_key[nearest[0]]!r}?"
    if not choices:
        return "There is none to choose from."
    more = f", and {len(choices) - 12} more" if len(choices) > 12 else ""
    return f"Choose from: {', '.join(choices[:12])}{more}."


def unknown(what: str, name: str, known: Iterable[str]) -> UnknownNameError:
    return UnknownNameError(f"There is no {what} called {brief(name)}. {suggestion(name, known)}")


def one_of(name: object, words: Sequence[Word], what: str) -> Word:
    """Match a name against a fixed list of words."""
    for word in words:
        if word == name:
            return word
    given = text(name, f"The {what}")
    for word in words:
        if match_key(word) == match_key(given):
            return word
    raise unknown(what, given, words)


def to_attribute(name: object) -> Attribute:
    return one_of(name, ATTRIBUTES, "attribute")
