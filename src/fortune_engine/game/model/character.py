"""Characters, what they carry, and who moves them."""

import enum
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Final

import attrs

from fortune_engine.flavor.content import Content
from fortune_engine.flavor.formulas import Whether
from fortune_engine.flavor.grants import counts_uses
from fortune_engine.flavor.homebrew import PRIVATE, Entry, Homebrew, id_of
from fortune_engine.flavor.references import Kind
from fortune_engine.mechanics.annotations import in_full
from fortune_engine.mechanics.durations import Span, Until
from fortune_engine.mechanics.field_checks import checked_by
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import is_called, spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import note, prose
from fortune_engine.mechanics.wording import counted

PLAYERS: Final = "players"
"""The side that a PC is on, unless given another."""
NPCS: Final = "npcs"
"""The side that an NPC is on, unless given another."""


class GameMaster(enum.Enum):
    """The type of `GM`. It is not text, so no name that a player types can pass for it."""

    GM = "<gm>"

    def __str__(self) -> str:
        return "the GM"

    def __repr__(self) -> str:
        return "GM"


GM: Final = GameMaster.GM
"""The GM's seat."""

AUDIENCE: Final = "<audience>"
"""The seat of a shared channel. It sees what everyone may see, and makes no move."""

OPEN_TABLE: Final = "<open-table>"
"""As `AUDIENCE`, for a group that plays with open sheets. It sees all but hidden NPCs and secret clocks."""

WATCHERS: Final = (AUDIENCE, OPEN_TABLE)

Seat = str | GameMaster
"""Who makes a move: the id of a player's character, or `GM`."""


@saved_as("tie")
@attrs.frozen
class Tie:
    """The `test` that must hold of its giver for a condition to last, and the `flavor` whose ids it names."""

    test: Whether
    flavor: str


@saved_as("status")
@attrs.frozen(cache_hash=True)
class Status:
    """A condition that a character or an item has.

    Attributes:
        id: The condition's qualified id.
        turns: How many more of the bearer's turns it will see begin; `None` if it lasts until lifted.
        ignored: Luck was burned, so that this wound has no effect.
        homebrew: The condition itself, if the GM invented it.
        giver: The id of whoever gave it, if some effect asks about that.
        until: What else ends it, such as "rest".
        by_giver: It is the giver's turns that count.
        tie: What must hold for it to last.
        level: The number that it was given with, or 0.
        givers: The ids of all who gave it, if some formula asks about that.
        words: What a memory holds, or the id of the trait that a loan gave.
    """

    id: str
    turns: int | None = None
    ignored: bool = False
    homebrew: Homebrew | None = None
    giver: str | None = None
    until: Until | None = None
    level: int = 0
    givers: tuple[str, ...] = ()
    by_giver: bool = False
    tie: Tie | None = None
    words: tuple[str, ...] = ()

    @property
    def private(self) -> bool:
        """Whether it only keeps a memory or times a loan, and so is no more plain to see than the sheet."""
        return self.homebrew is not None and self.homebrew.times in PRIVATE

    @property
    def bound(self) -> bool:
        """Whether its giver's turns or state will end it."""
        return self.by_giver or self.tie is not None

    def _called(self, name: str, condition: Content | None) -> str:
        if self.words and self.homebrew and self.homebrew.times == "memory":
            name += f" ({', '.join(map(spoken, self.words))})"
        if self.level and counts_uses(condition):
            return f"{name} ({counted(self.level, 'use')} left)"
        return f"{name} {self.level}" if self.level else name

    @property
    def entry(self) -> Entry:
        """What `Rulebook.find` knows it by."""
        return self.homebrew or self.id

    def _lasting(self, turns: int | None) -> "Status":
        return self if turns == self.turns else _changed(self, turns=turns)


# A fight makes the same few statuses and items again and again, and those that are one compare quickly.
if TYPE_CHECKING:
    from attrs import evolve as _changed
else:
    _changed = lru_cache(maxsize=1_024)(attrs.evolve)


@saved_as("spent")
@attrs.frozen
class Spent:
    """One use of an ability, or of another effect, that is recharging.

    Attributes:
        id: Its qualified id.
        until: How many more of its holder's turns it sits out, or what it waits for.
        of: How many uses it had in all.
    """

    id: str
    until: int | Until
    of: int = 1


@saved_as("item")
@attrs.frozen(cache_hash=True)
class Item:
    """One carried item.

    Attributes:
        gear: The gear's qualified id, or a `Homebrew`.
        uses: The uses left; `None` if it never runs out.
        conditions: Its own conditions.
        spent: What it cannot do again yet.
    """

    gear: Entry
    uses: int | None = None
    conditions: tuple[Status, ...] = ()
    spent: tuple[Spent, ...] = ()

    @property
    def id(self) -> str:
        """The gear's qualified id."""
        return id_of(self.gear)


@saved_as("thrall")
@attrs.frozen
class Thrall:
    """What a controlled character goes back to (X2).

    Attributes:
        master: The id of whoever controls them.
        condition: The id of the condition with which that ends.
        side: Their own side.
        controller: Their own seat.
    """

    master: str
    condition: str
    side: str
    controller: Seat


@saved_as("character")
@attrs.frozen(slots=False, kw_only=True, cache_hash=True, repr=False)
class Character:
    """A PC or an NPC. Make one with `create_character` or `create_npc`.

    Content is held by qualified id; `Rulebook.find` gives its name and effects.

    Attributes:
        type: A PC's character type, or an NPC's template.
        edges: Edges and powers.
        counters: Pairs of a counter's id and its value.
        fortune: Always 0 and 0 for an NPC.
        side: Whom they fight for: "players", "npcs", or a name of your own.
        controller: The seat that moves them.
        summoner: The id of whoever summoned them.
        away: They cheated death, and are out of play until the encounter ends.
        ignoring_wound: They burned Luck to keep acting at 0 health.
        hidden: An NPC that does not exist for the players until it is revealed.
        temporary_health: It is lost before health.
        temporary_source: The id of the content that it ends with.
        thrall: While they are controlled, `side` and `controller` are their master's, and this has their own.
        spent: What they cannot use again yet. Each item keeps its own.
        summoned_until: When a summons leaves; `None` if it stays.
        health_bonus: How much of `max_health` comes from effects. It may be below 0.
        gained: The ids of what they hold that sets a stat, oldest first, if their sheet has another order.
        flees_when: The formula for the point at which an NPC flees or yields (K10).
        fled: They fled or yielded, and are out of play until the encounter ends.
        called_by_clock: A clock summoned them, so they belong to the table and have no `summoner`.
        description: How they look and seem. An NPC's is for the GM alone, whoever controls it.
        notes: Anything else to remember, with the same readers as the description.
    """

    id: str
    name: str
    npc: bool
    type: Entry | None
    tough: int
    quick: int
    smart: int
    health: int
    max_health: int
    edges: tuple[Entry, ...]
    hindrances: tuple[Entry, ...]
    gear: tuple[Item, ...]
    conditions: tuple[Status, ...]
    counters: tuple[tuple[str, int], ...]
    tags: tuple[str, ...]
    fortune: Fortune = attrs.field(eq=attrgetter("_key"))
    luck: Luck | None
    side: str
    controller: Seat
    summoner: str | None
    dead: bool
    away: bool
    ignoring_wound: bool
    hidden: bool = False
    temporary_health: int = 0
    temporary_source: str | None = None
    thrall: Thrall | None = None
    spent: tuple[Spent, ...] = ()
    summoned_until: Span | None = "encounter"
    health_bonus: int = 0
    gained: tuple[str, ...] = ()
    flees_when: Whether | None = None
    fled: bool = False
    history: tuple[tuple[str, str], ...] = ()
    called_by_clock: bool = False
    description: str = attrs.field(default="", repr=False, metadata=checked_by(prose))
    notes: str = attrs.field(default="", repr=False, metadata=checked_by(prose))

    def __str__(self) -> str:
        """What is printed may be read by anyone. `sheet` gives a seat what it may see."""
        return "a hidden NPC" if self.hidden else self.name

    def __repr__(self) -> str:
        if self.npc:
            return "<a hidden NPC>" if self.hidden else f"<NPC {self.id}>"
        return in_full(self)

    @property
    def summoned(self) -> bool:
        """Whether someone summoned them, or a clock did."""
        return self.summoner is not None or self.called_by_clock

    @property
    def own_max_health(self) -> int:
        """Their maximum health before any effect changes it."""
        return self.max_health - self.health_bonus

    @property
    def own_side(self) -> str:
        """The side that they count on for who has won, even while someone controls them."""
        return self.thrall.side if self.thrall else self.side

    @property
    def own_controller(self) -> Seat:
        """Their seat when nobody controls them. It keeps its say over their fortune and Luck."""
        return self.thrall.controller if self.thrall else self.controller

    @property
    def standing(self) -> bool:
        """Still in the fight: not incapacitated, dead, away or fled."""
        return (self.health > 0 or self.ignoring_wound) and not self.fled

    @property
    def incapacitated(self) -> bool:
        """Alive, but down at 0 health."""
        return not (self.standing or self.dead or self.fled)

    def falls_to(self, damage: int) -> bool:
        """Whether this much damage would take all their health, and any temporary health."""
        return damage >= self.health + self.temporary_health

    def has(self, name: str) -> bool:
        """Whether they have this type, edge, hindrance, gear or condition, by bare or qualified id."""
        note(name, "The name")
        return any(is_called(id_of(entry), name) for kind, entry in self._holdings() if kind != "counter")

    def counter(self, name: str) -> int:
        """Where a counter stands, by bare or qualified id; 0 if they lack it."""
        note(name, "The counter")
        return next((value for counter, value in self.counters if is_called(counter, name)), 0)

    def _holdings(self) -> list[tuple[Kind, Entry]]:
        """All the content that they hold, but for their items' conditions."""
        held: list[tuple[Kind, Entry]] = (
            [] if self.type is None else [("npc" if self.npc else "type", self.type)]
        )
        held += [("edge", edge) for edge in self.edges]
        held += [("hindrance", hindrance) for hindrance in self.hindrances]
        held += [("condition", status.entry) for status in self.conditions]
        held += [("counter", counter) for counter, _ in self.counters]
        held += [("gear", item.gear) for item in self.gear]
        return held


def may_read(seat: Seat, character: Character) -> bool:
    """Whether a seat may see a whole sheet: any PC's, and those of the NPCs that it controls."""
    if seat is GM or not character.npc or character.controller == seat:
        return True
    return seat == OPEN_TABLE and not character.hidden


def unnoted(character: Character) -> Character:
    """Without a description or notes, which no rule reads."""
    noted = character.description or character.notes
    return with_numbers(character, description="", notes="") if noted else character


def nameless(character: Character) -> Character:
    """It is equal for those who differ only in what they are called, and in what is written about them."""
    return with_numbers(character, id="", name="", description="", notes="")


def freed(character: Character) -> Character:
    """Back on their own side, and in their own seat."""
    return with_numbers(character, side=character.own_side, controller=character.own_controller, thrall=None)


def as_if_fallen(character: Character) -> Character:
    """To a fight, one who has left the table is as good as this."""
    return with_numbers(character, health=0, temporary_health=0, ignoring_wound=False)


def contents(character: Character) -> Iterator[tuple[Kind, Entry]]:
    yield from character._holdings()
    yield from (("condition", status.entry) for item in character.gear for status in item.conditions)


def with_numbers(character: Character, **fields: object) -> Character:
    """As `attrs.evolve`, and several times as fast. A fight does this at every hit and most draws."""
    copy = object.__new__(Character)
    object.__setattr__(copy, "__dict__", {**vars(character), **fields, "_attrs_cached_hash": None})
    return copy


def counter_value(character: Character, counter: str) -> int:
    return dict(character.counters).get(counter, 0)


def with_item(character: Character, slot: int, item: Item) -> Character:
    return with_numbers(character, gear=(*character.gear[:slot], item, *character.gear[slot + 1 :]))


def with_uses(character: Character, slot: int, uses: int) -> Character:
    return with_item(character, slot, _changed(character.gear[slot], uses=uses))


def with_statuses(character: Character, change: Callable[[Status], Status | None]) -> Character:
    """Each of their conditions and their items' is changed, or lifted where `change` gives `None`."""

    def changed(old: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(filter(None, map(change, old)))

    gear = [attrs.evolve(i, conditions=changed(i.conditions)) if i.conditions else i for i in character.gear]
    return with_numbers(character, conditions=changed(character.conditions), gear=tuple(gear))


def with_counter(character: Character, counter: str, value: int) -> Character:
    return with_numbers(
        character, counters=tuple(sorted((dict(character.counters) | {counter: value}).items()))
    )


def all_spent(character: Character) -> list[Spent]:
    return [*character.spent, *(each for item in character.gear for each in item.spent)]


def times_spent(character: Character, id: str, slot: int | None) -> int:
    """How many uses of something are recharging. `slot` is the item that has it."""
    spent = character.spent + (() if slot is None else character.gear[slot].spent)
    return sum(each.id == id for each in spent)


def with_spent(character: Character, change: Callable[[Spent], Spent | None]) -> Character:
    """Each thing that recharges is changed, or is back where `change` gives `None`."""

    def changed(old: tuple[Spent, ...]) -> tuple[Spent, ...]:
        return tuple(sorted(filter(None, map(change, old)), key=lambda each: each.id))

    gear = [attrs.evolve(item, spent=changed(item.spent)) if item.spent else item for item in character.gear]
    return with_numbers(character, spent=changed(character.spent), gear=tuple(gear))
