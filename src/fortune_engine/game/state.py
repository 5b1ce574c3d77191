"""The rules state: all that decides what can happen next, and nothing else."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.character import Character
from fortune_engine.game.kit import Index, kit_of
from fortune_engine.mechanics.names import Attribute

if TYPE_CHECKING:
    from fortune_engine.game.frames import Frame


@attrs.frozen(slots=False)
class Occasion:
    """What is happening, as the rules pass it along and as effects are shown it.

    Attributes:
        who: Whoever acts.
        slot: The place, in their gear, of the item in use.
    """

    who: str
    tags: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    attribute: Attribute | None = None
    slot: int | None = None
    attack: bool = False
    cards: tuple[int, ...] = ()
    succeeded: bool | None = None
    greens: int = 0
    critical: bool = False
    damage: int = 0

    def others(self, bearer: str) -> tuple[str, ...]:
        """The other party, from one character's side."""
        return (self.who,) if bearer != self.who and bearer in self.targets else self.targets


@attrs.frozen(slots=False)
class Encounter:
    """Turns (K7).

    Attributes:
        position: The place in `order` of the present or latest turn; -1 before the first.
        waiting: It is nobody's turn.
        late: Those who sit out this round.
    """

    order: tuple[str, ...]
    position: int
    waiting: bool
    late: tuple[str, ...]

    @property
    def turn(self) -> str | None:
        return None if self.waiting else self.order[self.position]


@attrs.frozen(cache_hash=True)
class State:
    """The solver merges equal states, so history does not belong here.

    Attributes:
        stack: One frame for each place where a rule waits; the last is next.
        paid: (character, trait) for each trait paid for in this action (E2).
    """

    characters: tuple[Character, ...]
    encounter: Encounter | None
    stack: tuple["Frame", ...]
    paid: tuple[tuple[str, str], ...]
    index: Index = attrs.field(eq=False, repr=False)


def index_of(rules: Rulebook, characters: Iterable[Character]) -> Index:
    return Index.of({character.id: kit_of(rules, character) for character in characters})
