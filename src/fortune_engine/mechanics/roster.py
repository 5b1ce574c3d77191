"""The names at a table: what each character is called in public, and whom a user means."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Protocol

from fortune_engine.errors import AmbiguousNameError, say
from fortune_engine.mechanics.names import UNSEEN, Ref, match_key, slug, unknown
from fortune_engine.mechanics.validation import clipped, note
from fortune_engine.mechanics.wording import listed, some_of


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def _look(name: str) -> str:
    """Names that a reader could not tell apart have the same look."""
    if not name.isascii():
        plain = UNSEEN.sub("", unicodedata.normalize("NFKC", name))
        name = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return " ".join(name.casefold().split())


def _told_apart(names: dict[str, str]) -> dict[str, str]:
    """Twins get their ids after their names, but for the one whose id the name gives anyway."""
    shown = dict(names)
    # A name with its id may equal someone else's whole name, so the second pass adds an id to all.
    for spare in (True, False):
        looks = Counter(map(_look, shown.values()))
        if len(looks) == len(shown):
            break
        for who, name in names.items():
            if looks[_look(shown[who])] > 1 and not (spare and slug(name) == who):
                shown[who] = f"{name} ({who})"
    return shown


def distinct_names(refs: Iterable[Ref]) -> dict[str, str]:
    """What to call each piece of content, by id. Namesakes from two flavors get their ids too."""
    return _told_apart({ref.id: ref.name for ref in refs})


class Roster(dict[str, Ref]):
    """How each character is mentioned, by id. It is never changed once it is made."""

    def __init__(self, characters: Iterable[Named], hidden: Collection[str] = ()) -> None:
        self._names = {character.id: character.name for character in characters}
        self.update((who, Ref(who, name)) for who, name in _told_apart(self._names).items())
        # The roster that players go by. A hidden twin must not show in how the other is called.
        self.seen = (
            Roster(Ref(who, name) for who, name in self._names.items() if who not in hidden)
            if hidden
            else self
        )
        looks = {_look(ref.name) for ref in self.seen.values()} if hidden else ()
        for who in hidden:
            name = self[who].name
            self[who] = Ref(who, f"{name} ({who})" if _look(name) in looks else name, True)
        self.update(self.seen)

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for who, name in self._names.items():
            # A name with no letter or digit matches only as it is written.
            for key in {match_key(each) or each for each in (who, name, self[who].name)}:
                found.setdefault(key, []).append(who)
        return found

    def find(self, name: str) -> str:
        """The id that a user means by an id or a name."""
        if type(name) is str and name in self:
            return name
        if (who := slug(note(name, "A character's id"))) in self:
            return who
        found = self._by_key.get(match_key(name) or name, [])
        if len(found) > 1:
            raise AmbiguousNameError(
                say(
                    "{name!r} could be {choices}. Give one of those ids.",
                    name=clipped(name),
                    choices=some_of(found) if found[12:] else listed(found, "or"),
                )
            )
        if not found:
            # An error may be shown to anyone, so it suggests nobody who is hidden.
            raise unknown("character", name, self.seen)
        return found[0]
