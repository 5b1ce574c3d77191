"""A game's state, the frames that wait in it, and the table: the changeable copy on which a move is made."""

from collections.abc import Callable, Iterator, ValuesView
from typing import Any, Protocol, TypeVarTuple

import attrs

from fortune_engine.events import Event
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import GM, Character
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.index import Index, index_of
from fortune_engine.game.model.kit import Kit
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as

Fields = TypeVarTuple("Fields")
Deed = Callable[[], None]
"""What is left of a move once it is found legal: the doing."""
REACTED = "<reacted>"
USUAL_AREA = 4


@saved_as("frame", family=True)
@inner_value
class Frame:
    """One place where a rule waits. It is a small frozen value, so a game can be saved and hashed there."""

    def run(self, table: "Table") -> None:
        """Go on. The frame is off the stack by now."""
        raise NotImplementedError


@inner_value(cache_hash=True)
class State:
    """The solver merges equal states, so history does not belong here.

    Attributes:
        stack: One frame for each place where a rule waits; the last is next.
        paid: (character, trait) for each trait paid for in this action (E2), and
            (character, `REACTED`) for each who has reacted to it (X3).
        surprised: The characters and sides that will miss the first round of the next encounter (S1).
        area_size: The most that automatic play, advice and odds suppose an area to take in (K6).
        description: The scene's, for the GM. So are the `notes`.
        vacated: The ids of the PCs who have left.
    """

    characters: tuple[Character, ...]
    encounter: Encounter | None
    stack: tuple[Frame, ...]
    paid: tuple[tuple[str, str], ...]
    index: Index = attrs.field(eq=False, repr=False)
    clocks: tuple[TableClock, ...] = ()
    surprised: tuple[str, ...] = ()
    area_size: int = USUAL_AREA
    description: str = ""
    notes: str = ""
    vacated: tuple[str, ...] = ()


class Onlooker(Protocol):
    """Keeps count for a simulation, which makes no events. No event names a dealer, who may be hidden."""

    def note_sheet(self, new: Character) -> None:
        """It is about to be stored, or stands for one who is about to leave."""

    def note_event(self, event: object, fields: tuple[Any, ...]) -> None: ...

    def note_harm(self, dealer: str, cause: tuple[str, ...], victim: str, lost: int) -> None: ...

    def note_gift(self, giver: str, cause: tuple[str, ...], bearer: str, gift: str) -> None:
        """The `gift` is the id of a condition that is given, or of a counter that is raised."""


class Table:
    """A `State` that can be changed, with its rules and its envelope. `table[who]` is a character, by id.

    It holds no rule. If a move fails half-way, its table is thrown away, and the game is untouched.
    """

    __slots__ = (
        "area_size",
        "characters",
        "clocks",
        "description",
        "encounter",
        "envelope",
        "index",
        "notes",
        "onlooker",
        "paid",
        "rules",
        "stack",
        "surprised",
        "toil",
        "vacated",
    )

    def __init__(self, rules: Rulebook, state: State, envelope: Envelope | None = None) -> None:
        self.rules = rules
        self.characters = dict(zip(state.index.kits, state.characters))  # noqa: B905 - strict= is slow.
        self.encounter = state.encounter
        self.stack: list[Frame] = list(state.stack)
        self.paid = state.paid
        self.index = state.index
        self.clocks = state.clocks
        self.surprised = state.surprised
        self.area_size = state.area_size
        self.description, self.notes, self.vacated = state.description, state.notes, state.vacated
        # Steps of this move besides the machine's own: one for each sheet, holding or frame gone through.
        self.toil = 0
        self.envelope = envelope or Envelope()
        self.onlooker: Onlooker | None = None

    def freeze(self) -> State:
        return State(
            tuple(self.characters.values()),
            self.encounter,
            tuple(self.stack),
            self.paid,
            self.index,
            self.clocks,
            self.surprised,
            self.area_size,
            self.description,
            self.notes,
            self.vacated,
        )

    def __getitem__(self, who: str) -> Character:
        return self.characters[who]

    def __contains__(self, who: object) -> bool:
        return who in self.characters

    def __iter__(self) -> Iterator[str]:
        return iter(self.characters)

    def __len__(self) -> int:
        return len(self.characters)

    def values(self) -> ValuesView[Character]:
        """Everyone, in the order in which they joined."""
        return self.characters.values()

    @property
    def house(self) -> HouseRules:
        return self.rules.house_rules

    def find(self, name: str) -> str:
        """The id of whoever has that name, among those whom the asker knows of."""
        return (self.index.refs if asker() is GM else self.index.refs.seen).find(name)

    def kit(self, who: str) -> Kit:
        return self.index.kits[who]

    def ref(self, who: str) -> Ref:
        return self.index.refs[who]

    def put(self, character: Character) -> None:
        """Store a character whose numbers changed. If what they hold changed, call `refit` instead."""
        if self.onlooker:
            self.onlooker.note_sheet(character)
        self.characters[character.id] = character

    def recast(self) -> None:
        """Take note that someone has joined, left, changed sides or come into view."""
        self.index = index_of(self.rules, self.values())
        self.toil += len(self.characters)

    def tell(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        if self.onlooker:
            self.onlooker.note_event(event, fields)
        elif self.envelope.events is not None:
            self.envelope.events.append(event(*fields))
