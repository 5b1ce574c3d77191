"""A formula as an effect holds it: text that has been read, and found sound."""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import ClassVar, Self, TypeVar

from fortune_engine.flavor.context import Actor, Context
from fortune_engine.flavor.formulas.extremes import Extreme
from fortune_engine.flavor.formulas.facts import CHOSEN, Named
from fortune_engine.flavor.formulas.grammar import Reader
from fortune_engine.flavor.formulas.logic import Either
from fortune_engine.flavor.formulas.lookups import Ask, Constant
from fortune_engine.flavor.formulas.syntax import parsed
from fortune_engine.flavor.formulas.tree import THEY, Node, Read, Scope, Sort, Voice, Walks
from fortune_engine.mechanics.attributes import Attribute, to_attribute
from fortune_engine.mechanics.limits import MAX_FORMULA, MAX_NUMBER
from fortune_engine.mechanics.saved import WrittenAsText
from fortune_engine.mechanics.validation import text, whole

_PLAIN = Voice()


class Formula(WrittenAsText, str):
    """Its text is the one spelling of it, so it is compared, written and saved as text."""

    sort: ClassVar[Sort]
    tree: Node

    def __new__(cls, typed: str) -> Self:
        return typed if type(typed) is cls else _read(cls, text(typed, "A formula", MAX_FORMULA))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (str(self),)

    def words(self, voice: Voice = _PLAIN) -> str:
        return self.tree.words(voice)

    @property
    def reads(self) -> frozenset[Read]:
        return self.tree.reads

    def ids(self) -> Iterator[tuple[Named, str]]:
        """The content that it names."""
        return ((ask.fact.names, ask.name) for ask in _asks(self.tree) if ask.fact.names and ask.name)

    def renamed(self, true_id: Callable[[Named, str], str]) -> Self:
        """The same, with another id for each that it names."""
        changed = str(self)
        for ask in _asks(self.tree):
            if ask.fact.names and ask.name:
                new = true_id(ask.fact.names, ask.name)
                changed = changed.replace(f"{ask.key}({ask.name!r})", f"{ask.key}({new!r})")
        return type(self)(changed)


class Number(Formula):
    """How much."""

    sort = "number"

    def number(self, context: Context, shared: Walks | None = None) -> int:
        return max(-MAX_NUMBER, min(MAX_NUMBER, int(self.tree.value(Scope(context, shared)))))


class Whether(Formula):
    """A test."""

    sort = "test"

    def holds(self, context: Context, shared: Walks | None = None) -> bool:
        return bool(self.tree.value(Scope(context, shared)))


class Who(Formula):
    """A selector."""

    sort = "who"

    def whom(self, context: Context) -> tuple[Actor, ...]:
        return tuple(self.tree.value(Scope(context)).values())

    def includes(self, context: Context, actor: Actor) -> bool:
        """Whether it takes someone in. A side takes in its fallen too."""
        return self.tree.includes(Scope(context), actor)

    @property
    def single(self) -> bool:
        return self.tree.single

    @cached_property
    def among(self) -> frozenset[str]:
        """The names, such as "target" or "allies", from which it picks."""
        return self.tree.among()

    @property
    def voice(self) -> Voice:
        """For the words of a formula whose `each` is one of these."""
        return _PLAIN if self == "self" else Voice(THEY)


class Which(Formula):
    """Which attribute."""

    sort = "word"

    def __new__(cls, typed: str) -> Self:
        if _is_a_word(typed):
            to_attribute(typed)  # A slip in one word is a slip in an attribute's name.
        return super().__new__(cls, typed)

    def attribute(self, context: Context) -> Attribute:
        return to_attribute(self.tree.value(Scope(context)))


Amount = int | Number
F = TypeVar("F", bound=Formula)


def _asks(node: Node) -> Iterator[Ask]:
    if isinstance(node, Ask):
        yield node
    for part in node.parts:
        yield from _asks(part)


@lru_cache(maxsize=4_096)
def _read(kind: type[F], typed: str) -> F:
    tidy, syntax = parsed(typed)
    tree = Reader(tidy).of_sort(syntax, kind.sort)
    formula = str.__new__(kind, text(ast.unparse(syntax), "A formula, with its signs spaced,", MAX_FORMULA))
    formula.tree = tree
    return formula


SELF, TARGET = Who("self"), Who("target")


def to_who(value: str) -> Who:
    return Who(value)


def to_amount(value: int | str, what: str, low: int = 0) -> Amount:
    """A whole number from `low` up, or a formula for one."""
    if not isinstance(value, str):
        return whole(value, what, low)
    formula = Number(value)
    return whole(formula.tree.held, what, low) if isinstance(formula.tree, Constant) else formula


def _is_a_word(value: str) -> bool:
    return not isinstance(value, str) or (value.strip().isalpha() and value.strip().lower() != CHOSEN)


def to_which(value: str) -> Attribute | Which:
    """An attribute, or a formula that can come to nothing else."""
    if _is_a_word(value):
        return to_attribute(value)
    formula = Which(value)
    ends = [formula.tree]
    for end in ends:
        if isinstance(end, Either):
            ends += [end.first, end.second]
        elif not isinstance(end, Extreme) and (word := getattr(end, "held", formula)) != CHOSEN:
            to_attribute(word)
    held = getattr(formula.tree, "held", CHOSEN)
    return formula if held == CHOSEN else to_attribute(held)


def check_words(attribute: Attribute | Which, noun: str, voice: Voice = _PLAIN) -> str:
    """Such as "a Smart check"."""
    if isinstance(attribute, Which):
        return f"{'an' if noun == 'attack' else 'a'} {noun} (with {attribute.words(voice)})"
    return f"a {attribute.title()} {noun}"


def tree_of(amount: Amount) -> Node:
    return amount.tree if isinstance(amount, Formula) else Constant(amount)


def amount_words(amount: Amount, noun: str, voice: Voice = _PLAIN) -> str:
    """Such as "2 damage", or "damage equal to your Smart"."""
    return f"{noun} equal to {amount.words(voice)}" if isinstance(amount, Formula) else f"{amount} {noun}"
