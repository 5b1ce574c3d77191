"""`Game`: the state of the rules, with its generator, its revision and its latest entry of the log."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeAlias, TypeVar

import attrs

from fortune_engine.flavor.homebrew import id_of
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.stat_changes import score
from fortune_engine.game.model.admission import admitted, check_cast, check_headcount
from fortune_engine.game.model.character import AUDIENCE, GM, Character, Seat
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.newcomer_checks import check_arrivals
from fortune_engine.game.model.pending import Pending, Result, is_secret_from
from fortune_engine.game.model.sheet_checks import check_sheet
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.log import Campaign, LogEntry, mark_of
from fortune_engine.game.play.secrecy import Glimpse, seen_cast
from fortune_engine.game.stack.envelope import NO_RNG
from fortune_engine.game.stack.questions import pending_question
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.attributes import to_attribute
from fortune_engine.mechanics.names import is_known
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import flag, instance, several

_NO_ENTRY = LogEntry(0)


T = TypeVar("T")
Lazy: TypeAlias = T | Callable[[], T]


def written(part: Lazy[T]) -> T:
    return part() if callable(part) else part


@attrs.frozen(slots=False, repr=False)
class Game:
    """A whole game at one moment. Make one with `new_game`, and the next with `play`.

    It is the GM's, with every secret in it. Give anyone else a `view`. `game["vega"]` is a character, by id
    or by name.

    Attributes:
        rules: The rulebook.
        revision: Rises with each call that changes the game, `rewind` too.
        round: The encounter's round, from 1; 0 outside an encounter.
        manual: The game stops for real cards and dice.
        results: How each check and test of the latest action ended. The action's own comes first.
    """

    rules: Rulebook
    _state: State
    _rng: Rng
    revision: int
    round: int
    manual: bool
    results: tuple[Result, ...]
    _campaign: Campaign
    # Many tools keep no log, so a move leaves these to be written when they are first read.
    _mark: Lazy[str] = attrs.field(eq=False)
    _entry: Lazy[LogEntry] = attrs.field(eq=written)

    @cached_property
    def latest(self) -> LogEntry:
        """What led to this revision."""
        return written(self._entry)

    def __getitem__(self, who: str) -> Character:
        state = self._state
        return state.characters[state.index.places[state.index.refs.find(who)]]

    def __contains__(self, who: str) -> bool:
        return is_known(self.__getitem__, who)

    def __iter__(self) -> Iterator[Character]:
        return iter(self._state.characters)

    def __repr__(self) -> str:
        """It may end up anywhere, so it says only what the audience may know."""
        seen = list(seen_cast(self, AUDIENCE))
        cast = ", ".join(
            c.id if isinstance(c, Glimpse) else f"{c.id} {c.health}/{c.max_health}" for c in seen[:8]
        )
        more = f" and {len(seen) - 8} more" if len(seen) > 8 else ""
        waiting = f"; waiting for {self.waiting_for}" if self.waiting_for else ""
        return f"<Game at revision {self.revision}: {cast}{more}{waiting}>"

    def name_of(self, who: str) -> str:
        """What events and labels call someone. Twins are told apart by id: "Goblin (goblin-2)"."""
        roster = self._state.index.refs
        return roster[roster.find(who)].name

    def attribute(self, who: str, attribute: str) -> int:
        """Someone's Tough, Quick or Smart with whatever changes it now. Their sheet has their own."""
        return score(Table(self.rules, self._state), self[who].id, to_attribute(attribute))

    @property
    def clocks(self) -> tuple[TableClock, ...]:
        """The clocks that the GM has made, and those of a flavor that have been moved."""
        return self._state.clocks

    @property
    def description(self) -> str:
        """The description of the present scene. No view has it."""
        return self._state.description

    @property
    def notes(self) -> str:
        """The GM's notes on the present scene. No view has them."""
        return self._state.notes

    @property
    def characters(self) -> tuple[Character, ...]:
        """Everyone, in the order in which they joined."""
        return self._state.characters

    @property
    def in_encounter(self) -> bool:
        """Whether an encounter is running."""
        return self._state.encounter is not None

    @property
    def order(self) -> tuple[str, ...]:
        """The ids of those in the encounter, in turn order."""
        return self._state.encounter.order if self._state.encounter else ()

    @property
    def turn(self) -> str | None:
        """The id of whoever's turn it is. `None` outside an encounter, or when nobody can act."""
        return self._state.encounter.turn if self._state.encounter else None

    @property
    def waiting_for(self) -> Seat | None:
        """The seat that must answer or take its turn. `None` outside an encounter, where anyone may act."""
        if self.pending:
            return self.pending.who
        return self[self.turn].controller if self.turn else GM if self.in_encounter else None

    @property
    def standing_sides(self) -> tuple[str, ...]:
        """The sides that have someone standing, within the encounter if one is running."""
        return standing_sides(Table(self.rules, self._state))

    @cached_property
    def pending(self) -> Pending | None:
        """What must be answered before the game goes on, if anything."""
        if not self._state.stack:
            return None
        table = Table(self.rules, self._state)
        pending = pending_question(table).ask(table)
        secret = pending.who is GM and is_secret_from(AUDIENCE, pending, table[pending.about])
        return attrs.evolve(pending, secret=True) if secret else pending


def standing_sides(table: Table) -> tuple[str, ...]:
    everyone: Iterable[Character] = table.values()
    if table.encounter and len(table.encounter.order) < len(table):
        everyone = [table[who] for who in table.encounter.order]
    return tuple(sorted({character.own_side for character in everyone if character.standing}))


def unsealed(rules: Rulebook, state: State, results: tuple[Result, ...] = ()) -> Game:
    """A game with no generator, for policies, tactics and odds. So they cannot preview the deck."""
    return Game(rules, state, NO_RNG, 0, 0, True, results, None, "", _NO_ENTRY)


def _outline(c: Character) -> str:
    """Enough of a sheet to tell two starts apart. Stored logs depend on it, so it must not change."""
    held = [id_of(entry) for _, entry in c._holdings()]
    return str((c.id, c.side, c.hidden, c.tough, c.quick, c.smart, c.health, c.max_health, *held))


def new_game(
    rules: Rulebook, characters: Iterable[Character] = (), *, seed: Seed | None = None, manual: bool = False
) -> Game:
    """Start a game.

    Args:
        rules: From `load_rules`.
        characters: PCs and NPCs. More can join later.
        seed: One seed gives one game. With none, a secret one is taken from the operating system.
        manual: Stop for real cards and dice, which `Drew` and `Rolled` report.
    """
    instance(rules, Rulebook, "rules")
    given: tuple[Character, ...] = several(characters)
    check_headcount(len(given))
    for character in given:
        check_sheet(character)
    everyone = tuple(admitted(rules, character, in_encounter=False) for character in given)
    check_cast(everyone)
    check_arrivals((), everyone)
    state = State(everyone, None, (), (), index_of(rules, everyone))
    rng = Rng(seed)
    mark = mark_of(rng, 0, map(_outline, everyone))
    return Game(rules, state, rng, 0, 0, flag(manual, "manual"), (), mark, mark, LogEntry(0, campaign=mark))
