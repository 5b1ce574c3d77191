"""The nodes that test: comparisons, membership, `and`, `or`, `not`, and the choice between two values."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fortune_engine.flavor.context import Actor
from fortune_engine.flavor.formulas.lookups import Ask, Constant, subject, tag_in_words
from fortune_engine.flavor.formulas.numbers import Arithmetic
from fortune_engine.flavor.formulas.tree import EACH, Node, Read, Scope, Sort, Voice, pick
from fortune_engine.mechanics.cards import CARD_NAMES
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.wording import counted, listed, singular


class Relation(NamedTuple):
    """`denial` is the opposite relation, and `mirror` is the same one with its sides swapped."""

    holds: Callable[[Any, Any], bool]
    words: str
    denial: str
    mirror: str


RELATIONS = {
    "<": Relation(operator.lt, "less than ", ">=", ">"),
    "<=": Relation(operator.le, "at most ", ">", ">="),
    ">": Relation(operator.gt, "more than ", "<=", "<"),
    ">=": Relation(operator.ge, "at least ", "<", "<="),
    "==": Relation(operator.eq, "", "!=", "=="),
    "!=": Relation(operator.ne, "not ", "==", "!="),
}


@inner_value(slots=False, eq=False)
class Comparison(Node):
    """Of two numbers, two words or two characters. It is false if it asks about someone who is not there."""

    sign: str
    left: Node
    right: Node

    sort = "test"

    def value(self, scope: Scope) -> bool:
        if self.left.sort == "who":
            one, other = self.left.one(scope), self.right.one(scope)
            return bool(one and other and RELATIONS[self.sign].holds(one.id, other.id))
        missed, left, right = scope.missed, self.left.value(scope), self.right.value(scope)
        known, scope.missed = scope.missed == missed, missed
        return known and RELATIONS[self.sign].holds(left, right)

    def _bounded(self, each: frozenset[str], sign: str) -> Iterator[Read]:
        """A fact that is compared with a constant matters only up to that constant."""
        match self.left, self.right:
            case Ask() as fact, Constant(str(word)):
                yield from fact.readings(each, word, *((None, 0) if sign == "!=" else (1, None)))
            case Ask() as fact, Constant(int(n)):
                bounds = {"<": (None, n - 1), "<=": (None, n), ">": (n + 1, None), ">=": (n, None)}
                yield from fact.readings(each, None, *bounds.get(sign, (n, n)))

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        bounded = list(self._bounded(each, self.sign))
        yield from bounded
        for part in self.left.parts if bounded else self.parts:
            yield from part.asks(each)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        sign = self.sign if so else RELATIONS[self.sign].denial
        if sign != "!=":
            yield from self._bounded(each, sign)
        for part in self.parts if so else ():
            yield from part.presence(each)

    def words(self, voice: Voice, so: bool = True) -> str:
        sign, left = self.sign if so else RELATIONS[self.sign].denial, self.left
        measure = RELATIONS[sign].words + self.right.words(voice)
        if isinstance(left, Ask) and left.key == "giver":
            gave = left.filled(pick(' [gave|did not give] {whom} "{name}"', sign == "=="), voice)
            return self.right.words(voice) + gave
        if left.sort == "who":
            return subject(left, voice).fill("{who} {be} ") + measure
        if isinstance(left, Ask) and left.fact.unit and isinstance(self.right, Constant) and sign != "!=":
            if left.fact.tally:
                many = counted(int(self.right.held), left.fact.unit)
                return left.filled(
                    left.fact.tally, voice, many=RELATIONS[sign].words.replace("less", "fewer") + many
                )
            unit = singular(left.filled(left.fact.unit, voice), int(self.right.held))
            return left.filled(f"{{who}} {{has}} {measure} {unit}", voice)
        match left, self.right:
            case Arithmetic("%", number, Constant(2)), Constant(0 | 1 as rest) if sign in ("==", "!="):
                return f"{number.words(voice)} is {'odd' if rest == (sign == '==') else 'even'}"
            case Ask("side", _, Node() as one), Ask("side", _, Node() as other):
                same = pick("{who} {be} [|not ]on the same side as ", sign == "==")
                return subject(one, voice).fill(same) + subject(other, voice).whom
        return f"{left.words(voice)} is {measure}"


@inner_value(slots=False, eq=False)
class Listed(Node):
    """A tag is among some tags, or a card among the cards."""

    member: str | int
    fact: Ask

    sort = "test"

    def value(self, scope: Scope) -> bool:
        return self.member in self.fact.value(scope)

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        yield from self.fact.readings(each, str(self.member))
        for part in self.fact.parts:
            yield from part.asks(each)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        return self.fact.readings(each, str(self.member), *((1, None) if so else (None, 0)))

    def words(self, voice: Voice, so: bool = True) -> str:
        name = tag_in_words(self.member) if isinstance(self.member, str) else CARD_NAMES[self.member]
        if self.fact.key == "cause" and (check := re.fullmatch(r"(passed|failed) (\w+ )?check", name)):
            return pick(f"it [follows|does not follow] a {check[1]} {(check[2] or '').title()}check", so)
        return self.fact.filled(pick(self.fact.fact.words, so), voice, name)


@inner_value(slots=False, eq=False)
class Overlap(Node):
    """One of the words that someone remembers is among some tags."""

    remembered: Ask
    fact: Ask

    sort = "test"

    def value(self, scope: Scope) -> bool:
        return not set(self.remembered.value(scope)).isdisjoint(self.fact.value(scope))

    def words(self, voice: Voice, so: bool = True) -> str:
        name = self.remembered.filled('one of {whose} "{name}"', voice)
        return self.fact.filled(pick(self.fact.fact.words, so), voice, name)


@inner_value(slots=False, eq=False)
class Among(Node):
    """Someone is one of those whom a selector means."""

    who: Node
    group: Node

    sort = "test"

    def value(self, scope: Scope) -> bool:
        someone = self.who.one(scope)
        return someone is not None and self.group.includes(scope, someone)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        for part in self.parts if so else ():
            yield from part.presence(each)

    def words(self, voice: Voice, so: bool = True) -> str:
        start = subject(self.who, voice).fill(pick("{who} {be} [|not ]", so))
        return start + ("" if self.group.single else "one of ") + self.group.crowd(voice)


@inner_value(slots=False, eq=False)
class Denial(Node):
    test: Node

    sort = "test"

    def value(self, scope: Scope) -> bool:
        return not self.test.value(scope)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        return self.test.needs(each, not so, surely)

    def words(self, voice: Voice, so: bool = True) -> str:
        return self.test.words(voice, not so)


@inner_value(slots=False, eq=False)
class Joined(Node):
    """`every` one of the tests holds, or else one of them. They are asked only until that is known."""

    every: bool
    tests: tuple[Node, ...]

    sort = "test"

    def value(self, scope: Scope) -> bool:
        for test in self.tests:
            if bool(test.value(scope)) != self.every:
                return not self.every
        return self.every

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        for test in self.tests if self.every == so else self.tests[: not surely]:
            yield from test.needs(each, so, surely)

    def words(self, voice: Voice, so: bool = True) -> str:
        said = [test.words(voice, so) for test in self.tests]
        if self.every == so:
            # What follows an "or" would seem to be part of it.
            return listed(sorted(said, key=lambda words: words.startswith("either ")))
        return "either " + listed(said, "or")


@inner_value(slots=False, eq=False)
class Either(Node):
    """`first if test else second`."""

    test: Node
    first: Node
    second: Node

    @property
    def sort(self) -> Sort:
        return self.first.sort

    def _chosen(self, scope: Scope) -> Node:
        missed, holds = scope.missed, self.test.value(scope)
        scope.missed = missed
        return self.first if holds else self.second

    def value(self, scope: Scope) -> Any:
        return self._chosen(scope).value(scope)

    def one(self, scope: Scope) -> Actor | None:
        return self._chosen(scope).one(scope)

    def includes(self, scope: Scope, actor: Actor) -> bool:
        return self._chosen(scope).includes(scope, actor)

    @property
    def single(self) -> bool:
        return self.first.single and self.second.single

    @property
    def span(self) -> tuple[int, int]:
        ends = (*self.first.span, *self.second.span)
        return min(ends), max(ends)

    def words(self, voice: Voice, so: bool = True) -> str:
        first, second = self.first.words(voice, so), self.second.words(voice, so)
        return f"{first} if {self.test.words(voice)}, or else {second}"
