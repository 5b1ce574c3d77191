"""How names become ids, how they match, and what a miss suggests."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile
from operator import eq
from typing import TypeVar

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, UnknownNameError, printable, say
from fortune_engine.mechanics.limits import MAX_NAME
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, clipped, several, short_list, text
from fortune_engine.mechanics.wording import listed

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

# Unicode files these as letters or marks: variation selectors, joiners, fillers and the frame of a keycap.
# The last is the second dot that folding the case of a Turkish dotted I leaves.
UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20e3\ufe00-\ufe0f\U000e0100-\U000e01ef]|(?<=i)\u0307"
)
_ALIKE = 0.75
_COPY = re.compile(r"(.*\S)\s*#([1-9][0-9]{0,8})\s*")


@saved_as("ref")
@attrs.frozen
class Ref:
    """A character or a piece of content, as an event mentions it: its id, and its name to show.

    Attributes:
        hidden: It is an NPC or a clock that was hidden at the time, so the mention is for the GM alone.
    """

    id: str
    name: str
    hidden: bool = attrs.field(default=False, repr=False)

    def __str__(self) -> str:
        return printable(self.name)


def _words(name: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    bare = folded.replace("'", "").replace("\u2019", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split()


def _joined(words: Iterable[str]) -> str:
    return unicodedata.normalize("NFKC", "-".join(words))[:MAX_NAME].rstrip("-")


def hyphenated(name: str) -> str:
    """A name in lower case with hyphens. An id is any text that this leaves unchanged."""
    return _joined(_words(name))


def _seen(word: str) -> str:
    """A mark at the start of a word belonged to a symbol that is gone."""
    return "".join(dropwhile(lambda c: unicodedata.category(c)[0] == "M", UNSEEN.sub("", word)))


def slug(name: str) -> str:
    """Make an id of a name: "Dr. Ōe" gives `dr-ōe`. Marks that cannot be seen are left out."""
    words = _words(name)
    return _joined(words if name.isascii() else [*filter(None, map(_seen, words))] or words)


def as_id(name: str) -> str:
    """An id as it is, and any other text as its slug."""
    return name if hyphenated(name) == name else slug(name)


def to_id(value: object, what: str = "A name") -> str:
    """The id or the tag that the engine makes of a name. One with no letter or digit is refused as `what`."""
    made = slug(text(value, what))
    if not made:
        raise BadValueError(
            say("{what} needs at least one letter or digit; {value} has none.", what=what, value=brief(value))
        )
    return made


def given_id(value: object, what: str) -> str:
    """As `to_id`, for a value that may be an id already."""
    to_id(value, what)
    return as_id(str(value))


def check_id(value: object, what: str) -> str:
    if (proper := given_id(value, what)) != value:
        raise BadValueError(f"{what} must be in lower case with hyphens: {proper!r}, not {brief(value)}.")
    return proper


def to_tags(value: str | Iterable[str] | None) -> tuple[str, ...]:
    given: tuple[str, ...] = short_list(several(value), "A list of tags")
    return tuple(dict.fromkeys(to_id(tag, "A tag") for tag in given))


def match_key(name: str) -> str:
    """What is left of a name without letter case, spaces and hyphens."""
    key = ":".join(slug(part).replace("-", "") for part in name.split(":"))
    # Both have the capital I.
    return key.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")


def bare(qualified: str) -> str:
    """An id without its flavor."""
    return qualified.rpartition(":")[2]


def spoken(name: str) -> str:
    """An id as it reads in a sentence."""
    return bare(name).replace("-", " ")


def is_slip_of(typed: str, meant: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are swapped."""
    start = sum(takewhile(bool, map(eq, typed, meant)))
    ours, theirs = typed[start:], meant[start:]
    swapped = ours[1:2] + ours[:1] + ours[2:]
    return typed != meant and (ours[1:] in (theirs, theirs[1:]) or theirs[1:] == ours or swapped == theirs)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """What was probably meant: a misspelling, the start of a name, or one with a word more or less."""
    name, by_key = name[:MAX_NAME], {match_key(choice): choice for choice in known}
    typed, words = match_key(name), set(_words(name))
    for key in difflib.get_close_matches(typed, by_key, n=5):
        other = set(_words(by_key[key]))
        alike = difflib.SequenceMatcher(None, key, typed).ratio() >= _ALIKE
        if alike or is_slip_of(typed, key) or key.startswith(typed) or words <= other or other <= words:
            return by_key[key]
    return None


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else the first few."""
    choices = list(dict.fromkeys(known))
    if meant := nearest(name, choices):
        return say("Did you mean {nearest!r}?", nearest=meant)
    if not choices:
        return say("There is none to choose from.")
    more = say(", and {more} more", more=len(choices) - 12) if len(choices) > 12 else say("")
    return say("Choose from: {choices}{others}.", choices=", ".join(choices[:12]), others=more)


def ambiguous(name: str, ids: Iterable[str]) -> AmbiguousNameError:
    return AmbiguousNameError(
        say("{name!r} could be {choices}. Give one of those.", name=clipped(name), choices=listed(ids, "or"))
    )


def unknown(what: str, name: str, known: Iterable[str]) -> UnknownNameError:
    return UnknownNameError(
        say(
            "There is no {what} called {name!r}. {hint}",
            what=what,
            name=clipped(name),
            hint=suggestion(name, known),
        )
    )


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


def is_known(find: Callable[[str], object], name: str) -> bool:
    try:
        find(name)
    except UnknownNameError:
        return False
    return True


# A simulation looks for the same few weapons millions of times.
_key = lru_cache(maxsize=4_096)(match_key)


def is_called(qualified_id: str, name: str) -> bool:
    return _key(name) in (_key(qualified_id), _key(bare(qualified_id)))


def called(name: str, things: Iterable[T], ref_of: Callable[[T], Ref]) -> list[T]:
    """Every copy of the one thing that a user means by an id or a name. Two that fit are refused."""
    pairs = [(thing, ref_of(thing)) for thing in things]
    found = [(thing, ref) for thing, ref in pairs if ref.id == name] or [
        (thing, ref) for thing, ref in pairs if is_called(ref.id, name) or _key(ref.name) == _key(name)
    ]
    if len(ids := dict.fromkeys(ref.id for _, ref in found)) > 1:
        raise ambiguous(name, ids)
    return [thing for thing, _ in found]


def copies_called(name: str, things: Sequence[T], ref_of: Callable[[T], Ref]) -> list[T]:
    """As `called`, but "knife#2" means the second copy alone."""
    numbered = _COPY.fullmatch(name)
    if numbered is None:
        return called(name, things, ref_of)
    stem, number = numbered[1], int(numbered[2])
    # An item may really be called "Key #2". Ids hold no "#", so an id with a number is never ambiguous.
    if all(ref_of(thing).id != stem for thing in things) and (found := called(name, things, ref_of)):
        return found
    return called(stem, things, ref_of)[number - 1 : number]
