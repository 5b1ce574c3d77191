"""A sight: the read-only `Context` through which a flavor's effect sees the table and the occasion."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NoReturn, TypeVar

from fortune_engine.errors import EffectError
from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.context import Actor, Carried
from fortune_engine.flavor.formulas import Amount, Which
from fortune_engine.flavor.formulas.selectors import Walk
from fortune_engine.flavor.formulas.tree import Voice
from fortune_engine.flavor.homebrew import memory
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.flavor.requirements import Requirement
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.presence import all_standing, around, takes_part
from fortune_engine.game.effects.recent_history import LAST_PICKED, noted
from fortune_engine.game.model.character import GM, Character, Item, Status, counter_value, may_read
from fortune_engine.game.model.kit import Kit, Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import asker, is_secret
from fortune_engine.game.stack.formula_work import FormulaWork
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import bare

T = TypeVar("T")

# Up to this many characters, the limit on a move's steps bounds its formulas too.
_SMALL_CAST = 16


def condition_tags(rules: Rulebook, statuses: Iterable[Status]) -> tuple[str, ...]:
    """The ids and the tags of some conditions."""
    held = (rules._held("condition", status.entry) for status in statuses if not status.private)
    return tuple(tag for each in held if isinstance(each, Condition) for tag in (bare(each.id), *each.tags))


class _SeenCharacter:
    __slots__ = ("_character", "_flavor", "_table")

    def __init__(self, table: Table, flavor: str, character: Character) -> None:
        self._table, self._flavor, self._character = table, flavor, character

    @property
    def _kit(self) -> Kit:
        return self._table.index.kits[self._character.id]

    @property
    def _rules(self) -> Rulebook:
        return self._table.rules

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

    @property
    def temporary_health(self) -> int:
        return self._character.temporary_health

    @property
    def armor(self) -> int:
        return max((piece.gear.armor for piece in self._kit.armor), default=0)

    @property
    def helpless(self) -> bool:
        return self._kit.helpless

    @property
    def acted(self) -> bool:
        fight = self._table.encounter
        return bool(fight and self.id in fight.order[: fight.position + fight.waiting] and not self.surprised)

    @property
    def surprised(self) -> bool:
        return bool(self._table.encounter and self.id in self._table.encounter.late)

    @property
    def conditions(self) -> tuple[str, ...]:
        return condition_tags(self._rules, self._character.conditions)

    @property
    def gear_conditions(self) -> tuple[str, ...]:
        return condition_tags(self._rules, self._on_items())

    def _on_items(self) -> list[Status]:
        return [status for item in self._character.gear for status in item.conditions]

    def _status(self, name: str) -> Status | None:
        meant = self._rules._require("condition", name, self._flavor)[0]
        held = self._on_items() if getattr(meant, "on_item", False) else self._character.conditions
        return next((status for status in held if status.id == meant.id), None)

    def level(self, name: str) -> int:
        return (status.level or 1) if (status := self._status(name)) else 0

    def turns(self, name: str) -> int:
        return (status.turns or 0) if (status := self._status(name)) else 0

    def givers(self, tag: str) -> tuple[str, ...]:
        on_items = any(getattr(each, "on_item", False) for each in self._rules._lookup.marked(tag))
        held = (*self._character.conditions, *(self._on_items() if on_items else ()))
        fitting = (s for s in held if tag in (s.id, *condition_tags(self._rules, [s])))
        return tuple(who for status in fitting for who in status.givers)

    @property
    def gear(self) -> tuple[str, ...]:
        return tuple(chain(*self._tags_of_each("gear")))

    @property
    def edges(self) -> tuple[str, ...]:
        return tuple(chain(*self._tags_of_each("edges")))

    def _tags_of_each(self, kind: str) -> list[tuple[str, ...]]:
        if kind == "gear":
            return [item.tags for item in self._kit.items if not item.disabled]
        if kind == "edges":
            edges = (self._rules._held("edge", entry) for entry in self._character.edges)
            return [Source(edge).cause for edge in edges if edge]
        held = (s for s in self._character.conditions if not (s.homebrew and s.homebrew.times))
        return [condition_tags(self._rules, [status]) for status in held]

    @property
    def free_hands(self) -> int:
        held = self._tags_of_each("gear")
        used = (2 if "two-handed" in tags else "weapon" in tags or "one-handed" in tags for tags in held)
        return max(0, 2 - sum(used))

    def _memory(self, name: str) -> Status:
        id = memory(name).id
        return next((status for status in self._character.conditions if status.id == id), Status(id))

    def words(self, name: str) -> tuple[str, ...]:
        return self._memory(name).words

    def number(self, name: str) -> int:
        return self._memory(name).level

    def paid(self, name: str) -> int:
        return noted(self._table, self.id, name)

    @property
    def last_picked(self) -> int:
        return self.paid(LAST_PICKED)

    @property
    def summoner(self) -> str | None:
        return self._character.summoner

    def uses(self, name: str) -> int:
        meant = self._rules._require("gear", name, self._flavor)[0]
        return sum(item.uses or 0 for item in self._character.gear if item.id == meant.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SeenCharacter) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def has(self, name: str) -> bool:
        meant = self._rules._require("possession", name, self._flavor)
        return not self._kit.holdings.isdisjoint([(entry.kind, entry.id) for entry in meant])

    def counter(self, name: str) -> int:
        return counter_value(self._character, self._rules._require("counter", name, self._flavor)[0].id)

    def this_turn(self, moment: str) -> bool:
        return ("this_turn", moment) in self._character.history

    def since_last_turn(self, moment: str) -> bool:
        return ("since_last_turn", moment) in self._character.history

    def last_turn(self, moment: str) -> bool:
        return ("last_turn", moment) in self._character.history

    def this_encounter(self, moment: str) -> bool:
        return ("this_encounter", moment) in self._character.history

    def giver(self, name: str) -> str | None:
        return status.giver if (status := self._status(name)) else None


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
    temporary_health = armor = gear = summoner = property(unknowable)

    def has(self, name: str) -> bool:
        if any(entry.kind != "condition" for entry in self._rules._require("possession", name, self._flavor)):
            raise Unknowable
        return super().has(name)

    def counter(self, name: str) -> int:
        raise Unknowable

    uses = turns = number = paid = counter

    def _memory(self, name: str) -> Status:
        raise Unknowable

    def _tags_of_each(self, kind: str) -> list[tuple[str, ...]]:
        if kind != "conditions":
            raise Unknowable
        return super()._tags_of_each(kind)

    def _on_items(self) -> list[Status]:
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
        return self._rules.find("gear", self._item.gear)._tags

    @property
    def rating(self) -> int:
        return self._rules.find("gear", self._item.gear).rating or 0

    def level(self, name: str) -> int:
        meant = self._rules._require("condition", name, self._flavor)[0]
        return next((status.level or 1 for status in self._item.conditions if status.id == meant.id), 0)

    def has(self, name: str) -> bool:
        held = {("gear", self._item.id), *(("condition", status.id) for status in self._item.conditions)}
        return any((e.kind, e.id) in held for e in self._rules._require("possession", name, self._flavor))


class Sight:
    """The `Context` that one source of one character is shown."""

    __slots__ = ("_bearer", "_each", "_flavor", "_occasion", "_saw_target", "_slot", "_table")

    def __init__(
        self, table: Table, bearer: str, source: Source, occasion: Occasion, each: str | None = None
    ) -> None:
        self._table, self._bearer, self._occasion, self._each = table, bearer, occasion, each or bearer
        self._flavor, self._slot = source.flavor, slot_for(bearer, source, occasion)
        self._saw_target = False

    @property
    def cause(self) -> tuple[str, ...]:
        return self._occasion.cause or self._occasion.tags

    @property
    def total(self) -> int:
        return self._occasion.total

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

    @property
    def amount(self) -> int:
        return self._occasion.amount or self._occasion.damage

    @property
    def advantage(self) -> int:
        return self._occasion.advantage

    @property
    def round(self) -> int:
        return self._table.encounter.passed + 1 if self._table.encounter else 0

    @property
    def _work(self) -> FormulaWork:
        envelope = self._table.envelope
        envelope.work = envelope.work or FormulaWork()
        return envelope.work

    def _walk(self, walk: Walk, make: Callable[[], object]) -> object:
        table = self._table
        if len(table) <= _SMALL_CAST or not walk.effort:
            return make()
        whose = self._bearer if walk.shared_by == "self" else table[self._bearer].side
        known = self._work.shared((table.index, table.encounter, *table.values())) if walk.shared_by else {}
        key = walk, self._flavor, whose, asker()
        if key not in known:
            self._work.add(len(table) * walk.effort, lambda: f'"{walk.words(Voice())}"')
            known[key] = make()
        return known[key]

    def _crowd(self, characters: Iterable[Character]) -> tuple[Actor, ...]:
        if len(self._table) > _SMALL_CAST:
            self._work.add(len(self._table), lambda: "a whole side")
        kits = self._table.index.kits
        return tuple([self._seen(each) for each in characters if not kits[each.id].absent])

    def _seen(self, character: Character) -> Actor:
        kind = _SeenCharacter if may_read(asker(), character) else _Stranger
        return kind(self._table, self._flavor, character)

    @property
    def who(self) -> Actor:
        return self._seen(self._table[self._bearer])

    @property
    def actor(self) -> Actor:
        return self._seen(self._table[self._occasion.who])

    def _other_ids(self) -> tuple[str, ...]:
        self._saw_target = True
        return self._occasion.others(self._bearer)

    def _all(self, ids: Iterable[str]) -> tuple[Actor, ...]:
        return tuple([self._seen(self._table[who]) for who in ids if who in self._table])

    @property
    def target(self) -> Actor | None:
        others = self._other_ids()
        return self._seen(self._table[others[0]]) if others else None

    @property
    def others(self) -> tuple[Actor, ...]:
        return self._all(self._other_ids())

    @property
    def opponents(self) -> tuple[Actor, ...]:
        return self.others if self._occasion.attack else ()

    @property
    def targets(self) -> tuple[Actor, ...]:
        self._saw_target = True
        return self._all(self._occasion.targets)

    @property
    def each(self) -> Actor:
        return self._seen(self._table[self._each])

    @property
    def item(self) -> Carried | None:
        return self._item_at(self._bearer, self._slot)

    def value(self, name: str) -> int:
        return 0

    @property
    def previous(self) -> Actor | None:
        return None

    def _item_at(self, who: str, slot: int | None) -> Carried | None:
        if is_secret(self._table[who]):
            raise Unknowable
        gear = self._table[who].gear
        if slot is None or slot >= len(gear):
            return None
        return _SeenItem(self._table.rules, self._flavor, gear[slot])

    @property
    def in_encounter(self) -> bool:
        return self._table.encounter is not None

    def clock(self, name: str) -> int:
        meant = self._table.rules._require("clock", name, self._flavor)[0]
        clock = next((clock for clock in self._table.clocks if clock.id == meant.id), None)
        if clock and clock.secret and asker() is not GM:
            raise Unknowable
        return clock.filled if clock else 0

    @property
    def allies(self) -> tuple[Actor, ...]:
        return self._crowd(around(self._table, self._bearer, allies=True))

    @property
    def foes(self) -> tuple[Actor, ...]:
        return self._crowd(around(self._table, self._bearer, allies=False))

    @property
    def everyone(self) -> tuple[Actor, ...]:
        return self._crowd(all_standing(self._table))

    @property
    def fallen(self) -> tuple[Actor, ...]:
        down = (c for c in self._table.values() if c.incapacitated and not c.away and not c.hidden)
        return self._crowd(c for c in down if takes_part(self._table, c.id))

    @property
    def dead(self) -> tuple[Actor, ...]:
        gone = (c for c in self._table.values() if c.dead and not c.hidden)
        return self._crowd(c for c in gone if takes_part(self._table, c.id))

    @property
    def summons(self) -> tuple[Actor, ...]:
        mine = (c for c in self._table.values() if c.summoner == self._bearer)
        return self._crowd(c for c in mine if not c.hidden or asker() is GM)

    @property
    def helper(self) -> Actor | None:
        return self.character(self._occasion.helper) if self._occasion.helper else None

    @property
    def turn(self) -> Actor | None:
        who = self._table.encounter and self._table.encounter.turn
        return self.character(who) if who else None

    def character(self, id: str) -> Actor | None:
        found = self._table.characters.get(id)
        involved = id in (self._bearer, self._occasion.who, *self._occasion.targets[:1])
        return self._seen(found) if found and (involved or not found.hidden) else None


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
    """Run a flavor's code. Any error in it becomes an `EffectError` that names the entry."""
    try:
        return question()
    except Exception as error:
        message = f"The effect {type(effect).__name__} of {source.content.id} failed: {cause_of(error)}"
        raise EffectError(message) from error


def may_hold(requirement: Requirement, sight: Sight) -> bool:
    """A requirement that reads a secret is taken to hold."""
    try:
        return requirement.holds(sight)
    except Unknowable:
        return True


def attribute_in(attribute: Attribute | Which, sight: Sight) -> Attribute:
    """If it reads a secret, any attribute will do: no check is drawn until the GM's view is used."""
    try:
        return attribute.attribute(sight) if isinstance(attribute, Which) else attribute
    except Unknowable:
        return "tough"


def number_for(table: Table, who: str, source: Source, occasion: Occasion, amount: Amount) -> int:
    """What an effect's amount comes to. If it reads a secret, that is 1."""
    if isinstance(amount, int):
        return amount
    try:
        return amount.number(Sight(table, who, source, occasion))
    except Unknowable:
        return 1
