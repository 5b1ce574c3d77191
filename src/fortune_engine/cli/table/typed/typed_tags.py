"""Reading the tags that someone types. A tag may be of several words, with no comma to mark its end."""

import difflib
from collections.abc import Collection, Iterator

import fortune_engine as fe
from fortune_engine import text

_LONGEST_PHRASE = 8


def _phrases(answer: str) -> Iterator[tuple[str, frozenset[int]]]:
    """Each run of words between commas, as a tag, with the places of its words."""
    first = 0
    for part in answer.split(","):
        words = [text.to_id(word, "A situation") for word in part.split()]
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST_PHRASE) + 1):
                yield "-".join(words[start:end]), frozenset(range(first + start, first + end))
        first += len(words)


def read_tags(answer: str, known: Collection[str]) -> tuple[str, ...]:
    """The `known` tags that are typed, and each other word as a tag of its own."""
    by_key, phrases = {text.match_key(tag): tag for tag in sorted(known)}, list(_phrases(answer))
    meant = {p: p if p in known else by_key[key] for p, _ in phrases if (key := text.match_key(p)) in by_key}
    used = {place for phrase, places in phrases if phrase in meant for place in places}
    others = sorted(set(known) - set(meant.values()))
    for phrase, places in phrases:
        # A misspelt tag would silently fail to bring in an edge.
        if not places <= used and (near := difflib.get_close_matches(phrase, others, 1, 0.8)):
            raise fe.BadValueError(f"No rule uses the tag {phrase!r}. Did you mean {near[0]!r}?")
    loose = [phrase for phrase, places in phrases if len(places) == 1 and not places <= used]
    return tuple(dict.fromkeys([*meant.values(), *loose]))
