"""Showing effects what is happening, and holding them to account when they fail."""

from collections.abc import Callable
from typing import Any, TypeVar

from fortune_engine.errors import EffectError
from fortune_engine.flavor.context import Actor, Carried
from fortune_engine.flavor.homebrew import id_of
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.character import Character, Item
from fortune_engine.game.kit import Source
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table

T = TypeVar("T")


def _shown(holder: str, name: str) -> Any:
    return property(lambda self: getattr(getattr(self, holder), name))


class _SeenCharacter:
    __slots__ = ("_character", "_flavor", "_rules")

    def __init__(self, rules: Rulebook, flavor: str, character: Character) -> None:
        self._rules, self._flavor, self._character = rules, flavor, character

    id = _shown("_character", "id")
    npc = _shown("_character", "npc")
    side = _shown("_character", "side")
    tough = _shown("_character", "tough")
    quick = _shown("_character", "quick")
    smart = _shown("_character", "smart")
    health = _shown("_character", "health")
    max_health = _shown("_character", "max_health")
    standing = _shown("_character", "standing")
    fortune = _shown("_character", "fortune")
    luck = _shown("_character", "luck")
    tags = _shown("_character", "tags")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SeenCharacter) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def has(self, name: str) -> bool:
        meant = {(entry.kind, entry.id) for entry in self._rules._require("possession", name, self._flavor)}
        return any((kind, id_of(entry)) in meant for kind, entry in self._character._holdings())

    def counter(self, name: str) -> int:
        return dict(self._character.counters).get(
            self._rules._require("counter", name, self._flavor)[0].id, 0
        )


class _SeenItem:
    __slots__ = ("_flavor", "_item", "_rules")

    def __init__(self, rules: Rulebook, flavor: str, item: Item) -> None:
        self._rules, self._flavor, self._item = rules, flavor, item

    id = _shown("_item", "id")
    uses = _shown("_item", "uses")

    @property
    def tags(self) -> tuple[str, ...]:
        return self._rules.find("gear", self._item.gear).tags

    def has(self, name: str) -> bool:
        held = {("gear", self._item.id), *(("condition", status.id) for status in self._item.conditions)}
        return any((e.kind, e.id) in held for e in self._rules._require("possession", name, self._flavor))


class Sight:
    """The `Context` that one source of one character is shown."""

    __slots__ = ("_bearer", "_occasion", "_source", "_table")

    def __init__(self, table: Table, bearer: str, source: Source, occasion: Occasion) -> None:
        self._table, self._bearer, self._source, self._occasion = table, bearer, source, occasion

    tags = _shown("_occasion", "tags")
    attribute = _shown("_occasion", "attribute")
    cards = _shown("_occasion", "cards")
    succeeded = _shown("_occasion", "succeeded")
    greens = _shown("_occasion", "greens")
    critical = _shown("_occasion", "critical")
    damage = _shown("_occasion", "damage")

    def _seen(self, character: Character) -> Actor:
        return _SeenCharacter(self._table.rules, self._source.content.flavor, character)

    @property
    def who(self) -> Actor:
        return self._seen(self._table[self._bearer])

    @property
    def actor(self) -> Actor:
        return self._seen(self._table[self._occasion.who])

    @property
    def target(self) -> Actor | None:
        others = self._occasion.others(self._bearer)
        return self._seen(self._table[others[0]]) if others else None

    @property
    def item(self) -> Carried | None:
        slot, gear = slot_for(self._bearer, self._source, self._occasion), self._table[self._bearer].gear
        if slot is None or slot >= len(gear):
            return None
        return _SeenItem(self._table.rules, self._source.content.flavor, gear[slot])

    @property
    def in_encounter(self) -> bool:
        return self._table.encounter is not None

    @property
    def allies(self) -> tuple[Actor, ...]:
        return tuple(map(self._seen, self._table.around(self._bearer, allies=True)))

    @property
    def foes(self) -> tuple[Actor, ...]:
        return tuple(map(self._seen, self._table.around(self._bearer, allies=False)))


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
