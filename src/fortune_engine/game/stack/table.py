"""A game's state, the frames that wait in it, and the table: the changeable copy on which a move is made."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import attrs

from fortune_engine.errors import say
from fortune_engine.events import ControlChanged, Event, TemporaryHealthChanged
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import GM, Character, Seat, freed, may_read
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.index import Index, index_of, refitted
from fortune_engine.game.model.kit import Kit, kit_of
from fortune_engine.game.model.pending import Result
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as

T = TypeVar("T")
Fields = TypeVarTuple("Fields")

Deed = Callable[[], None]
"""What is left of a move once it is found legal: the doing."""

NO_RNG = Rng(0)
REACTED = "<reacted>"


@saved_as("frame", family=True)
@attrs.frozen
class Frame:
    """One place where a rule waits. It is a small frozen value, so a game can be saved and hashed there."""

    def run(self, table: "Table") -> None:
        """Go on. The frame is off the stack by now."""
        raise NotImplementedError


@attrs.frozen(cache_hash=True)
class State:
    """The solver merges equal states, so history does not belong here.

    Attributes:
        stack: One frame for each place where a rule waits; the last is next.
        paid: (character, trait) for each trait paid for in this action (E2), and
            (character, `REACTED`) for each who has reacted to it (X3).
    """

    characters: tuple[Character, ...]
    encounter: Encounter | None
    stack: tuple[Frame, ...]
    paid: tuple[tuple[str, str], ...]
    index: Index = attrs.field(eq=False, repr=False)
    clocks: tuple[TableClock, ...] = ()


class Table(dict[str, Character]):
    """The characters by id, in the order in which they joined, with the rest of the state beside them.

    If a move fails half-way, its table is thrown away, and the game that it came from is untouched.
    """

    __slots__ = (
        "asker",
        "clocks",
        "encounter",
        "events",
        "heeds",
        "house",
        "index",
        "manual",
        "paid",
        "results",
        "rng",
        "round",
        "rules",
        "stack",
    )

    def __init__(self, rules: Rulebook, state: State) -> None:
        self.rules = rules
        self.house = rules.house_rules
        self.update(zip(state.index.kits, state.characters, strict=True))
        self.encounter = state.encounter
        self.stack: list[Frame] = list(state.stack)
        self.paid = state.paid
        self.index = state.index
        self.clocks = state.clocks
        self.rng = NO_RNG
        self.round = 0
        self.manual = False
        # While a player's move is judged, this is their seat, and no secret from them counts (S2).
        self.asker: Seat = GM
        # The solver keeps no events, and seldom results.
        self.events: list[Event] | None = None
        self.results: tuple[Result, ...] | None = None
        # Which kinds of answer are worth offering to a seat, when a policy has declared that.
        self.heeds: Callable[[Seat, type], bool] | None = None

    def freeze(self) -> State:
        return State(
            tuple(self.values()), self.encounter, tuple(self.stack), self.paid, self.index, self.clocks
        )

    def find(self, name: str) -> str:
        return (self.index.refs if self.asker is GM else self.index.refs.seen).find(name)

    def as_seen_by(self, seat: Seat, judge: Callable[[], T]) -> T:
        before, self.asker = self.asker, seat
        try:
            return judge()
        finally:
            self.asker = before

    def is_secret(self, who: str) -> bool:
        """Whether someone's sheet is closed to the seat whose move is being judged."""
        return not may_read(self.asker, self[who])

    def kit(self, who: str) -> Kit:
        return self.index.kits[who]

    def absence(self, who: str) -> str | None:
        """Why nothing can happen to someone, if that is so."""
        if self[who].dead:
            return say("{who} is dead.", who=self.ref(who))
        return (
            say("{who} is out of play until the encounter ends.", who=self.ref(who))
            if self[who].away
            else None
        )

    def can_act(self, who: str) -> bool:
        return self[who].standing and not self.index.kits[who].helpless

    def takes_part(self, who: str) -> bool:
        """Whether they are in the encounter. Outside one, everyone takes part."""
        return self.encounter is None or who in self.encounter.fighters

    def standing(self) -> list[Character]:
        """All who stand in plain sight: within the encounter, if one is running."""
        present = map(self.__getitem__, self.encounter.order) if self.encounter else self.values()
        return [c for c in present if c.standing and not c.hidden]

    def around(self, who: str, *, allies: bool) -> list[Character]:
        """Someone's allies, or foes, among those who are `standing`."""
        side = self[who].side
        return [c for c in self.standing() if (c.side == side) == allies and c.id != who]

    def opponents(self, who: str) -> list[Character]:
        """Whom someone has to beat. Those whom their side controls come last, but must fall too (X2)."""
        side = self[who].side
        against = [c for c in self.standing() if c.own_side != side and c.id != who]
        return [c for c in against if c.side != side] or against

    def put(self, character: Character) -> None:
        """Store a character whose numbers changed."""
        self[character.id] = character

    def refit(self, *characters: Character) -> None:
        """Store characters whose traits, gear, conditions or list of counters changed."""
        kits = {}
        for character in characters:
            self.put(character)
            kits[character.id] = kit_of(self.rules, character)
        self.index = refitted(self.index, self.values(), kits)
        for character in characters:
            if character.thrall or character.temporary_source:
                self._lapse(character.id)

    def _lapse(self, who: str) -> None:
        """Temporary health and control are written on the sheet, so here they end with their source."""
        held, character = {id for _, id in self.kit(who).holdings}, self[who]
        if character.temporary_source and character.temporary_source not in held:
            self.put(attrs.evolve(character, temporary_health=0, temporary_source=None))
            self.tell(TemporaryHealthChanged, self.ref(who), -character.temporary_health, 0)
        if character.thrall and character.thrall.condition not in held:
            self.reseat(freed(self[who]))
            self.recast()
            self.tell(ControlChanged, self.ref(who), None)

    def reseat(self, character: Character) -> None:
        """Store someone whose side or seat changed. Their thralls and their summons go with them."""
        old, side, seat = self[character.id], character.side, character.controller
        before = old.side, old.controller
        self.put(character)
        if before == (side, seat):
            return
        for who in self:
            other = self[who]
            follows = other.summoner == old.id and (other.own_side, other.own_controller) == before
            if thrall := other.thrall:
                if follows:
                    # A summons that someone controls will go back to where its summoner now stands.
                    other = attrs.evolve(other, thrall=attrs.evolve(thrall, side=side, controller=seat))
                    self.put(other)
                follows = thrall.master == old.id
            if follows:
                self.reseat(attrs.evolve(other, side=side, controller=seat))

    def recast(self) -> None:
        """Take note that someone has joined, left, changed sides or come into view."""
        self.index = index_of(self.rules, self.values())

    def ref(self, who: str) -> Ref:
        return self.index.refs[who]

    def tell(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        if self.events is not None:
            self.events.append(event(*fields))
