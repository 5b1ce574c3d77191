"""How names become ids, how they match, and what a miss suggests."""

import difflib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Protocol, TypeVar

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, UnknownNameError, printable
from fortune_engine.mechanics.limits import MAX_NAME
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, note, several, short_list, text
from fortune_engine.mechanics.wording import listed

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


@saved_as("ref")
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


def to_id(value: object, what: str = "A name") -> str:
    """The id or the tag that the engine makes of a name. One with no letter or digit is refused as `what`."""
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


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def find_id(characters: Iterable[Named], ids: Collection[str], name: str) -> str:
    """The id that a user means by an id or a name."""
    if type(name) is str and name in ids:
        return name
    if (tidy := slug(note(name, "A character's id"))) in ids:
        return tidy
    key = match_key(name)
    found = [
        c.id for c in characters if c.name == name or (key and key in (match_key(c.id), match_key(c.name)))
    ]
    if len(found) > 1:
        raise AmbiguousNameError(f"{brief(name)} could be {listed(found[:12], 'or')}. Give one of those ids.")
    if not found:
        raise unknown("character", name, ids)
    return found[0]


def is_known(find: Callable[[str], object], name: str) -> bool:
    try:
        find(name)
    except UnknownNameError:
        return False
    return True


def is_called(qualified_id: str, name: str) -> bool:
    return match_key(name) in (match_key(qualified_id), match_key(bare(qualified_id)))


def called(name: str, things: Iterable[T], ref_of: Callable[[T], Ref]) -> list[T]:
    """Every copy of the one thing that a user means by an id or a name. Two that fit are refused."""
    pairs = [(thing, ref_of(thing)) for thing in things]
    found = [(thing, ref) for thing, ref in pairs if ref.id == name] or [
        (thing, ref)
        for thing, ref in pairs
        if is_called(ref.id, name) or match_key(ref.name) == match_key(name)
    ]
    if len(ids := dict.fromkeys(ref.id for _, ref in found)) > 1:
        raise AmbiguousNameError(f"{brief(name)} could be {listed(ids, 'or')}. Give one of those.")
    return [thing for thing, _ in found]
