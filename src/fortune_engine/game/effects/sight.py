"""A sight: the read-only `Context` through which a flavor's effect sees the table and the occasion."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from fortune_engine.errors import EffectError
from fortune_engine.flavor.context import Actor, Carried
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.presence import around
from fortune_engine.game.model.character import Character, Item, counter_value, may_read
from fortune_engine.game.model.kit import Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import asker, is_secret
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck

T = TypeVar("T")


class _SeenCharacter:
    __slots__ = ("_character", "_flavor", "_kit", "_rules")

    def __init__(self, table: Table, flavor: str, character: Character) -> None:
        self._rules, self._flavor = table.rules, flavor
        self._character, self._kit = character, table.index.kits[character.id]

    @property
    def id(self) -> str:
        return self._character.id

    @property
    def npc(self) -> bool:
        return self._character.npc

    @property
    def side(self) -> str:
        return self._character.side

    @property
    def tough(self) -> int:
        return self._character.tough

    @property
    def quick(self) -> int:
        return self._character.quick

    @property
    def smart(self) -> int:
        return self._character.smart

    @property
    def health(self) -> int:
        return self._character.health

    @property
    def max_health(self) -> int:
        return self._character.max_health

    @property
    def hurt(self) -> bool:
        return self._character.health < self._character.max_health

    @property
    def standing(self) -> bool:
        return self._character.standing

    @property
    def fortune(self) -> Fortune:
        return self._character.fortune

    @property
    def luck(self) -> Luck | None:
        return self._character.luck

    @property
    def tags(self) -> tuple[str, ...]:
        return self._character.tags

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SeenCharacter) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def has(self, name: str) -> bool:
        meant = self._rules._require("possession", name, self._flavor)
        return not self._kit.holdings.isdisjoint([(entry.kind, entry.id) for entry in meant])

    def counter(self, name: str) -> int:
        return counter_value(self._character, self._rules._require("counter", name, self._flavor)[0].id)

    def giver(self, name: str) -> str | None:
        meant = self._rules._require("condition", name, self._flavor)[0]
        return next((status.giver for status in self._character.conditions if status.id == meant.id), None)


class Unknowable(BaseException):
    """An effect asked about what is not to be known yet, or not by whoever is asking.

    It is no `Exception`, so that a flavor's own `except` does not swallow it.
    """


def unknowable(_: object) -> NoReturn:
    raise Unknowable


class _Stranger(_SeenCharacter):
    """An NPC while a player's move is judged. It shows what a `Glimpse` does, and no more (S2)."""

    __slots__ = ()
    tough = quick = smart = health = max_health = tags = property(unknowable)

    def has(self, name: str) -> bool:
        if any(entry.kind != "condition" for entry in self._rules._require("possession", name, self._flavor)):
            raise Unknowable
        return super().has(name)

    def counter(self, name: str) -> int:
        raise Unknowable


class _SeenItem:
    __slots__ = ("_flavor", "_item", "_rules")

    def __init__(self, rules: Rulebook, flavor: str, item: Item) -> None:
        self._rules, self._flavor, self._item = rules, flavor, item

    @property
    def id(self) -> str:
        return self._item.id

    @property
    def uses(self) -> int | None:
        return self._item.uses

    @property
    def tags(self) -> tuple[str, ...]:
        return self._rules.find("gear", self._item.gear).tags

    def has(self, name: str) -> bool:
        held = {("gear", self._item.id), *(("condition", status.id) for status in self._item.conditions)}
        return any((e.kind, e.id) in held for e in self._rules._require("possession", name, self._flavor))


class Sight:
    """The `Context` that one source of one character is shown."""

    __slots__ = ("_bearer", "_occasion", "_saw_target", "_source", "_table")

    def __init__(self, table: Table, bearer: str, source: Source, occasion: Occasion) -> None:
        self._table, self._bearer, self._source, self._occasion = table, bearer, source, occasion
        self._saw_target = False

    @property
    def tags(self) -> tuple[str, ...]:
        return self._occasion.tags

    @property
    def attribute(self) -> Attribute | None:
        return self._occasion.attribute

    @property
    def cards(self) -> tuple[int, ...]:
        return self._occasion.cards

    @property
    def succeeded(self) -> bool | None:
        return self._occasion.succeeded

    @property
    def greens(self) -> int:
        return self._occasion.greens

    @property
    def critical(self) -> bool:
        return self._occasion.critical

    @property
    def damage(self) -> int:
        return self._occasion.damage

    def _seen(self, character: Character) -> Actor:
        kind = _SeenCharacter if may_read(asker(), character) else _Stranger
        return kind(self._table, self._source.content.flavor, character)

    @property
    def who(self) -> Actor:
        return self._seen(self._table[self._bearer])

    @property
    def actor(self) -> Actor:
        return self._seen(self._table[self._occasion.who])

    @property
    def target(self) -> Actor | None:
        self._saw_target = True
        others = self._occasion.others(self._bearer)
        return self._seen(self._table[others[0]]) if others else None

    @property
    def item(self) -> Carried | None:
        if is_secret(self._table[self._bearer]):
            raise Unknowable
        slot, gear = slot_for(self._bearer, self._source, self._occasion), self._table[self._bearer].gear
        if slot is None or slot >= len(gear):
            return None
        return _SeenItem(self._table.rules, self._source.content.flavor, gear[slot])

    @property
    def in_encounter(self) -> bool:
        return self._table.encounter is not None

    def clock(self, name: str) -> int:
        meant = self._table.rules._require("clock", name, self._source.content.flavor)[0]
        return next((clock.filled for clock in self._table.clocks if clock.id == meant.id), 0)

    @property
    def allies(self) -> tuple[Actor, ...]:
        return tuple(map(self._seen, around(self._table, self._bearer, allies=True)))

    @property
    def foes(self) -> tuple[Actor, ...]:
        return tuple(map(self._seen, around(self._table, self._bearer, allies=False)))


def slot_for(bearer: str, source: Source, occasion: Occasion) -> int | None:
    """An effect's item: the one that has it, or else the one that its bearer is using."""
    if source.item:
        return source.item.slot
    return occasion.slot if bearer == occasion.who else None


def silent(bearer: str, source: Source, occasion: Occasion) -> bool:
    """A weapon does nothing for an attack that its owner makes with something else."""
    item = source.item
    return (
        occasion.attack
        and item is not None
        and item.gear.rating is not None
        and bearer == occasion.who
        and item.slot != occasion.slot
    )


def consult(source: Source, effect: object, question: Callable[[], T]) -> T:
    """Run a flavor's code. Whatever goes wrong in it is laid at its door."""
    try:
        return question()
    except Exception as error:
        message = f"The effect {type(effect).__name__} of {source.content.id} failed: {cause_of(error)}"
        raise EffectError(message) from error


def may_hold(requirement: Requirement, sight: Sight) -> bool:
    """One that hangs on a secret is given the benefit of the doubt."""
    try:
        return requirement.holds(sight)
    except Unknowable:
        return True
