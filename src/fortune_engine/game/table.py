"""The private, changeable copy of a game on which a move is worked out."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Protocol, TypeVarTuple

from fortune_engine.errors import AmbiguousNameError, UnknownNameError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.character import Character, Seat
from fortune_engine.game.events import Event
from fortune_engine.game.kit import Kit, kit_of
from fortune_engine.game.pending import Result
from fortune_engine.game.state import State
from fortune_engine.mechanics.limits import brief, note
from fortune_engine.mechanics.names import Ref, listed, match_key, slug, unknown
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.values import quick

if TYPE_CHECKING:
    from fortune_engine.game.frames import Frame

Fields = TypeVarTuple("Fields")

Deed = Callable[[], None]
"""What is left of a move once it is found legal: the doing."""

NO_RNG = Rng(0)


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


class Table(dict[str, Character]):
    """The characters by id, in the order in which they joined, with the rest of the state beside them.

    If a move fails half-way, its table is thrown away, and the game that it came from is untouched.
    """

    __slots__ = (
        "encounter",
        "events",
        "heeds",
        "house",
        "index",
        "paid",
        "ref",
        "results",
        "rng",
        "round",
        "rules",
        "stack",
    )

    def __init__(self, rules: Rulebook, state: State) -> None:
        self.rules = rules
        self.house = rules.house_rules
        self.update(zip(state.index.kits, state.characters))  # noqa: B905
        self.encounter = state.encounter
        self.stack: list[Frame] = list(state.stack)
        self.paid = state.paid
        self.index = state.index
        self.ref: Callable[[str], Ref] = state.index.refs.__getitem__
        self.rng = NO_RNG
        self.round = 0
        # The solver keeps no events, and seldom results.
        self.events: list[Event] | None = None
        self.results: tuple[Result, ...] | None = None
        # Which kinds of answer are worth offering to a seat, when a policy has declared that.
        self.heeds: Callable[[Seat, type], bool] | None = None

    def freeze(self) -> State:
        return quick(State)(tuple(self.values()), self.encounter, tuple(self.stack), self.paid, self.index)

    def find(self, name: str) -> str:
        return name if type(name) is str and name in self else find_id(self.values(), self, name)

    def kit(self, who: str) -> Kit:
        return self.index.kits[who]

    def can_act(self, who: str) -> bool:
        return self[who].standing and not self.index.kits[who].helpless

    def around(self, who: str, *, allies: bool) -> list[Character]:
        """Someone's standing allies, or foes: within the encounter, if one is running."""
        side = self[who].side
        present = map(self.__getitem__, self.encounter.order) if self.encounter else self.values()
        return [c for c in present if (c.side == side) == allies and c.standing and c.id != who]

    def put(self, character: Character) -> None:
        """Store a character whose numbers changed."""
        self[character.id] = character

    def refit(self, character: Character) -> None:
        """Store a character who is new, or whose traits, gear, conditions or list of counters changed."""
        self.index = self.index.with_kit(character.id, kit_of(self.rules, character))
        self.ref = self.index.refs.__getitem__
        self.put(character)

    def tell(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        if self.events is not None:
            self.events.append(quick(event)(*fields))
