"""The leaves of a formula: what is written out, and what is looked up by name."""

import re
from collections.abc import Callable, Iterator
from operator import attrgetter, methodcaller
from typing import Any

from fortune_engine.flavor.context import Actor
from fortune_engine.flavor.formulas.facts import CHOSEN, COUNTED, SELECTORS, VALUE, Fact
from fortune_engine.flavor.formulas.tree import (
    EACH,
    YOU,
    Group,
    Node,
    Read,
    Scope,
    Sort,
    Subject,
    Voice,
    named,
    pick,
)
from fortune_engine.mechanics.attributes import ATTRIBUTES, MAX_NPC_ATTRIBUTE
from fortune_engine.mechanics.cards import CARD_NAMES
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import spoken
from fortune_engine.mechanics.remembering import remembered

_CLAUSE = re.compile(r"\bwho(?:ever|se)?\b.")
_NOTHING: dict[Sort, object] = {"number": 0, "test": False, "word": "", "tags": (), "cards": ()}


@inner_value(slots=False, eq=False)
class Constant(Node):
    held: int | str | bool

    @property
    def sort(self) -> Sort:
        return "test" if isinstance(self.held, bool) else "number" if isinstance(self.held, int) else "word"

    def value(self, scope: Scope) -> Any:
        return self.held

    def words(self, voice: Voice, so: bool = True) -> str:
        if isinstance(self.held, bool):
            return "that is always so" if self.held == so else "that is never so"
        if isinstance(self.held, int):
            return str(self.held)
        return self.held.title() if self.held in ATTRIBUTES else tag_in_words(self.held)

    @property
    def span(self) -> tuple[int, int]:
        return int(self.held), int(self.held)


@inner_value(slots=False, eq=False)
class People(Node):
    """One of the `SELECTORS`."""

    name: str

    sort = "who"

    def value(self, scope: Scope) -> Group:
        if self.name == "each" and scope.each:
            return {scope.each.id: scope.each}
        # These are not the same for all whom one consequence affects.
        known = scope.walks if self.name not in ("each", "target", "opponent", "attacker") else scope.own
        if self.name not in known:
            known[self.name] = {actor.id: actor for actor in SELECTORS[self.name].get(scope.context)}
        group: Group = known[self.name]
        return group

    def one(self, scope: Scope) -> Actor | None:
        match self.name:
            case "self":
                return scope.context.who
            case "target":
                return scope.context.target
            case "each":
                return scope.each or scope.context.each
        return super().one(scope)

    def includes(self, scope: Scope, actor: Actor) -> bool:
        takes_in = SELECTORS[self.name].takes_in
        return takes_in(scope.context, actor) if takes_in else super().includes(scope, actor)

    @property
    def single(self) -> bool:
        return SELECTORS[self.name].crowd is None

    def among(self, each: frozenset[str] = EACH) -> frozenset[str]:
        return each if self.name == "each" else frozenset([self.name])

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        return map(Read, self.among(each))

    def words(self, voice: Voice, so: bool = True) -> str:
        return SELECTORS[self.name].words.format(target=voice.target, each=voice.each.whom)

    def crowd(self, voice: Voice) -> str:
        return SELECTORS[self.name].crowd or self.words(voice)


def tag_in_words(tag: str) -> str:
    return "what was chosen" if tag == CHOSEN else spoken(tag)


def subject(who: Node, voice: Voice) -> Subject:
    return voice.each if isinstance(who, People) and who.name == "each" else named(who.words(voice))


@inner_value(slots=False, eq=False)
class Item(Node):
    """It stands only before a dot."""

    def one(self, scope: Scope) -> Any:
        return scope.context.item

    def among(self, each: frozenset[str] = EACH) -> frozenset[str]:
        return frozenset(["item"])

    def words(self, voice: Voice, so: bool = True) -> str:
        return "the item"


@inner_value(slots=False, eq=False)
class Ask(Node):
    """A fact of its `owner`, or else of the table. `name` is the id that it is called with."""

    key: str
    fact: Fact
    owner: Node | None = None
    name: str | None = None

    @property
    def sort(self) -> Sort:
        return self.fact.sort

    @remembered
    def _get(self) -> Callable[[Any], Any]:
        if self.name and (get := self.fact.get):
            return lambda owner: get(owner, self.name)
        return self.fact.get or (methodcaller(self.key, self.name) if self.name else attrgetter(self.key))

    def value(self, scope: Scope) -> Any:
        owner = scope.context if self.owner is None else self.owner.one(scope)
        scope.missed += owner is None
        found = None if owner is None else self._get(owner)
        if self.fact.sort == "who":
            ids = (found if self.fact.crowd else [found]) if found else ()
            return {id: someone for id in ids if (someone := scope.context.character(id))}
        return _NOTHING[self.fact.sort] if found is None else found

    def readings(
        self, each: frozenset[str], name: str | None = None, least: int | None = None, most: int | None = None
    ) -> Iterator[Read]:
        for of in sorted(self.owner.among(each)) if self.owner else [None]:
            yield Read(self.key, of, name or self.name, least, most)

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        yield from self.readings(each)
        yield from super().asks(each)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        return self.readings(each, least=1) if so else self.readings(each, most=0)

    def presence(self, each: frozenset[str]) -> Iterator[Read]:
        return self.owner.presence(each) if self.owner else iter(())

    @property
    def span(self) -> tuple[int, int]:
        least = -MAX_NUMBER if self.key in ("total", "advantage", VALUE) else 0
        return least, MAX_NPC_ATTRIBUTE if self.key in ATTRIBUTES else MAX_NUMBER

    @property
    def single(self) -> bool:
        return not self.fact.crowd

    def among(self, each: frozenset[str] = EACH) -> frozenset[str]:
        return frozenset(["everyone"])  # A giver or a summoner may be anyone.

    def filled(self, template: str, voice: Voice, name: str | None = None, **more: str) -> str:
        owner = subject(self.owner, voice) if self.owner else voice.each
        if self.fact.takes:
            moment, _, tag = str(self.name).partition(" ")
            name = self.fact.takes[moment] + (f" (involving {spoken(tag)})" if tag else "")
            template = template.replace("{whose}", "your" if owner == YOU else "their")
        if self.sort != "test" and _CLAUSE.search(owner.who):
            # "Whoever acts's side" is no English.
            template = re.sub(r"\{whose\} (.+)", r"the \1 of {whom}", template)
        called = spoken(self.name or "")
        return owner.fill(template, name=name or called, called=called, **more)

    def words(self, voice: Voice, so: bool = True) -> str:
        return self.filled(pick(self.fact.words, so), voice)


def count_of(held: Ask, member: str | int | None) -> Ask:
    """How many of someone's items, conditions or edges have a tag, or how many of the cards are that one."""

    def count(owner: Any, *_: str) -> int:
        if held.key == "words":
            return len(owner.words(held.name))
        each = [(card,) for card in owner.cards] if held.sort == "cards" else owner._tags_of_each(held.key)
        return sum(member is None or member in tags for tags in each)

    kind = "" if member is None else f"{CARD_NAMES[member] if isinstance(member, int) else spoken(member)} "
    fact = Fact("number", COUNTED[held.key].replace("{name}", kind), get=count)
    return Ask(held.key, fact, held.owner, held.name if member is None else str(member))
