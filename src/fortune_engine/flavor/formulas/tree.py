"""What every node of a formula can give: its value, its words, and what it reads."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, Literal, NamedTuple

import attrs

from fortune_engine.flavor.context import Actor, Context
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.remembering import remembered

Sort = Literal["number", "test", "who", "word", "tags", "cards"]
"""What a node comes to. A whole formula is one of the first three."""

Group = dict[str, Actor]
"""Characters by id, in order."""


class Read(NamedTuple):
    """One thing that a formula asks about.

    Attributes:
        fact: Its name in the language, such as "health", "greens" or "foes".
        of: Whose fact: "item", or a name for characters such as "self" or "allies". `None` for the table's.
        name: The id or the tag that is asked for.
        least: With `most`, the bounds that it is held against. With neither, its exact value matters.
    """

    fact: str
    of: str | None = None
    name: str | None = None
    least: int | None = None
    most: int | None = None

    @property
    def marks(self) -> set[int]:
        """Each value after which the answer changes."""
        below = None if self.least is None else self.least - 1
        return {mark for mark in (below, self.most) if mark is not None}


ANYTHING = Read("anything")
"""What a class of a flavor's own reads, for all that we can tell."""

EACH = frozenset(["each"])

Walks = dict[Hashable, Any]


class Scope:
    """One working-out of a formula.

    Attributes:
        each: Whom a function is asking about. Outside one, that is the context's `each`.
        walks: What each walk through a crowd came to, so that none is made twice. The workings-out of one
            consequence, for each whom it affects, share these. What is `own` they do not share.
        missed: How often a fact of nobody was asked for. A comparison that does so is false.
    """

    __slots__ = ("context", "each", "missed", "own", "walks")

    def __init__(self, context: Context, shared: "Walks | None" = None) -> None:
        self.context, self.missed = context, 0
        self.own: Walks = {}
        self.walks = self.own if shared is None else shared
        self.each: Actor | None = None


class Subject(NamedTuple):
    """How a sentence names someone."""

    who: str
    whose: str
    whom: str
    plural: bool = False

    def fill(self, template: str, **more: object) -> str:
        verbs = ("are", "have", "") if self.plural else ("is", "has", "s")
        return template.format(**self._asdict(), **dict(zip(("be", "has", "s"), verbs, strict=True)), **more)


YOU = Subject("you", "your", "you", plural=True)
THEY = Subject("they", "their", "them", plural=True)
WHO = Subject("who", "whose", "whom")


def named(words: str) -> Subject:
    return YOU if words == "you" else Subject(words, f"{words}'s", words)


OTHER_PARTY, THE_TARGET = "the other party", "the target"


class Voice(NamedTuple):
    """What the words call `each` and `target`."""

    each: Subject = YOU
    target: str = THE_TARGET


def pick(template: str, so: bool) -> str:
    """One side of the "[so|not so]" in a template."""
    before, _, rest = template.partition("[")
    choices, _, after = rest.partition("]")
    return before + choices.split("|")[0 if so else -1] + after


@inner_value(slots=False, eq=False)
class Node:
    """One part of a formula. No value of one ever fails."""

    @property
    def sort(self) -> Sort:
        raise NotImplementedError

    def value(self, scope: Scope) -> Any:
        raise NotImplementedError

    def words(self, voice: Voice, so: bool = True) -> str:
        """A test gives its denial when not `so`."""
        raise NotImplementedError

    @property
    def parts(self) -> tuple["Node", ...]:
        held = (getattr(self, field.name) for field in attrs.fields(type(self)))
        flat = (each for one in held for each in (one if type(one) is tuple else (one,)))
        return tuple(each for each in flat if isinstance(each, Node))

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        """What it reads, where `each` stands for those names."""
        for part in self.parts:
            yield from part.asks(each)

    @remembered
    def reads(self) -> frozenset[Read]:
        return frozenset(self.asks(EACH))

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        """Bounds that a test cannot hold without. Unless `surely`, the first of any choice is among them."""
        return iter(())

    def presence(self, each: frozenset[str]) -> Iterator[Read]:
        """That someone must be there, if a selector picks from one name or a fact is asked of them."""
        names = self.among(each)
        return (Read("id", name, least=1) for name in names if len(names) == 1)

    @property
    def span(self) -> tuple[int, int]:
        """A number is never outside these bounds."""
        return 0, MAX_NUMBER

    @property
    def single(self) -> bool:
        """Whether a selector stands for one character, who has facts to ask for."""
        return False

    def among(self, each: frozenset[str] = EACH) -> frozenset[str]:
        """The names, such as "allies", from which a selector picks."""
        return frozenset().union(*(part.among(each) for part in self.parts if part.sort == "who"))

    def one(self, scope: Scope) -> Actor | None:
        return next(iter(self.value(scope).values()), None)

    def includes(self, scope: Scope, actor: Actor) -> bool:
        return actor.id in self.value(scope)

    def crowd(self, voice: Voice) -> str:
        """A selector's words after "one of"."""
        return self.words(voice)


@inner_value(slots=False, eq=False)
class Opaque(Node):
    """A method of a flavor's own class, where a formula would stand."""

    gives: Sort
    method: Callable[[Context], Any]
    describe: Callable[[], str]

    @property
    def sort(self) -> Sort:
        return self.gives

    def value(self, scope: Scope) -> Any:
        return self.method(scope.context)

    def words(self, voice: Voice, so: bool = True) -> str:
        return self.describe() if so else f"it is not so that {self.describe()}"

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        yield ANYTHING

    @property
    def span(self) -> tuple[int, int]:
        return -MAX_NUMBER, MAX_NUMBER
