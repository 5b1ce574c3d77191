"""What all events share."""

import attrs

from fortune_engine.errors import printable
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as


@saved_as("event", family=True)
@attrs.frozen
class Event:
    """The base of every event. `str(event)` is a plain English sentence."""

    def _words(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return printable(self._words())


@attrs.frozen
class CharacterEvent(Event):
    """An event about one character, `who`."""

    who: Ref


@saved_as("line")
@attrs.frozen
class Line:
    """One term of a sum, with where it came from.

    Attributes:
        source: The edge, item or rule.
        amount: What it adds, or takes away.
        owner: The id of the character whose sheet it is on.
    """

    source: Ref
    amount: int
    owner: str | None = None

    def __str__(self) -> str:
        return f"{self.source} {self.amount:+d}"


NearMisses = tuple[tuple[str, str], ...]


def slips_in_words(near_misses: NearMisses) -> str:
    return "".join(f" Nothing looks for {tag!r}. Did you mean {near!r}?" for tag, near in near_misses)


def sum_in_words(lines: tuple[Line, ...]) -> str:
    return ", ".join(map(str, lines))


def change_in_words(change: int) -> str:
    return f"{'gains' if change >= 0 else 'loses'} {abs(change)}"
