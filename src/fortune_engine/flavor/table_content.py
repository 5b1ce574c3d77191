"""The content that belongs to the whole table, and not to one character: clocks and the rules of a genre."""

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences
from fortune_engine.flavor.content import Content, to_counters
from fortune_engine.flavor.references import names, to_ids
from fortune_engine.mechanics.names import spoken
from fortune_engine.mechanics.validation import whole
from fortune_engine.mechanics.wording import listed, singular


@attrs.frozen
class Clock(Content):
    """One count for everyone, from 0 to its `size` (X6). It holds no `effects`.

    Attributes:
        then: What happens when it fills. `"self"` is whoever filled it, so most clocks aim at a side.
    """

    kind = "clock"
    size: int = attrs.field(default=6, kw_only=True)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)

    def _check(self) -> None:
        whole(self.size, f"The size of {self.id}", 1)
        if self.effects:
            raise BadValueError(
                f"Nobody holds the clock {self.id}: use then=, or ClockAtLeast in another effect's when=."
            )

    def _facts(self) -> list[str]:
        filling = [f"When it fills, {in_words(self.then)}."] if self.then else []
        return [f"A clock for the whole table, from 0 to {self.size}.", *filling]


@attrs.frozen
class GenreRule(Content):
    """A rule of the whole genre (X7). Every PC has its `effects`, whatever their type.

    Attributes:
        counters: Those that every PC starts with, unless their type gives another number.
        lacks: The ids of core gear that a new character is not offered.
    """

    kind = "genre"
    counters: tuple[tuple[str, int], ...] = attrs.field(
        default=(), kw_only=True, converter=to_counters, metadata=names("counter")
    )
    lacks: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_ids, metadata=names("gear"))

    def _facts(self) -> list[str]:
        counters = listed(f"{number} {singular(spoken(name), number)}" for name, number in self.counters)
        facts = [
            self.effects and "For every PC.",
            counters and f"Every PC starts with {counters}.",
            self.lacks and f"A new character is not offered: {', '.join(map(spoken, self.lacks))}.",
        ]
        return [str(fact) for fact in facts if fact]
