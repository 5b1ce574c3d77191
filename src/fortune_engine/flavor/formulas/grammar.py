"""From Python's syntax tree to ours. Whatever is not part of the language is refused, with the likely fix."""

import ast
import difflib
from collections.abc import Collection
from functools import partial, reduce
from itertools import pairwise

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.formulas.extremes import Extreme
from fortune_engine.flavor.formulas.facts import (
    CHOSEN,
    COUNTED,
    OF_A_CHARACTER,
    OF_AN_ITEM,
    OF_THE_TABLE,
    SAME_AS,
    SELECTORS,
    Fact,
)
from fortune_engine.flavor.formulas.logic import (
    RELATIONS,
    Among,
    Comparison,
    Denial,
    Either,
    Joined,
    Listed,
    Overlap,
)
from fortune_engine.flavor.formulas.lookups import Ask, Constant, Item, People, count_of
from fortune_engine.flavor.formulas.numbers import Arithmetic
from fortune_engine.flavor.formulas.selectors import WALKS, Combined, Walk, Way
from fortune_engine.flavor.formulas.syntax import refusal
from fortune_engine.flavor.formulas.tree import Node, Read, Sort
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.cards import CARD_NAMES
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.sides import side_meant

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "/",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Is: "==",
    ast.IsNot: "!=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_NOUNS: dict[Sort, str] = {
    "number": "a number",
    "test": "a test",
    "who": "a selector of characters",
    "word": "a word",
    "tags": "a list of tags",
    "cards": "the cards",
}
# How to make what is wanted of what was given.
_BRIDGES: dict[tuple[Sort, Sort], str] = {
    ("test", "number"): "{} > 0",
    ("test", "who"): "any({})",
    ("test", "word"): "{} in tags",
    ("test", "tags"): "'some-tag' in {}",
    ("test", "cards"): "2 in {}",
    ("number", "test"): "1 if {} else 0",
    ("number", "who"): "count({})",
    ("number", "word"): "self.counter({})",
    ("who", "test"): "where(everyone, {})",
}
_FUNCTIONS = ("min", "max", *WALKS)
# What other games, and other languages, call these things.
_ELSEWHERE = {
    **dict.fromkeys(("who", "me", "my", "you", "user", "holder", "caster"), "self"),
    **dict.fromkeys(("enemy", "enemies"), "foes"),
    **dict.fromkeys(("it", "them", "they"), "each"),
    "friends": "allies",
    "len": "count",
    "filter": "where",
    "hp": "health",
    "lowest": "least",
    "highest": "most",
    "fortune": "fortune.good",
    "luck": "luck.score",
}
_EXAMPLES: dict[Sort, str] = {"test": "each.hurt", "number": "each.health"}


class Reader:
    def __init__(self, formula: str) -> None:
        self._formula = formula

    def _refused(self, at: ast.expr, advice: str) -> BadValueError:
        place = len(self._formula.encode()[: at.col_offset].decode())
        return refusal(self._formula, place, self._text(at), advice)

    def _text(self, at: ast.expr) -> str:
        return ast.get_source_segment(self._formula, at) or ""

    def _unknown(self, at: ast.expr, name: str, known: Collection[str], what: str) -> BadValueError:
        near = (
            [_ELSEWHERE[name]] if _ELSEWHERE.get(name) in known else difflib.get_close_matches(name, known, 1)
        )
        advice = f"Did you mean {near[0]!r}?" if near else f"Choose from: {', '.join(known)}."
        return self._refused(at, f"There is no {what} called {name!r}. {advice}")

    def of_sort(self, at: ast.expr, wanted: Sort) -> Node:
        return self._fitting(at, self._node(at), wanted)

    def _fitting(self, at: ast.expr, node: Node, wanted: Sort) -> Node:
        if node.sort == wanted:
            return node
        bridge = _BRIDGES.get((wanted, node.sort))
        advice = f" Did you mean {bridge.format(self._text(at))}?" if bridge else ""
        raise self._refused(at, f"This is {_NOUNS[node.sort]}, and {_NOUNS[wanted]} belongs here.{advice}")

    def _node(self, at: ast.expr) -> Node:
        match at:
            case ast.Constant(int(number)) if number > MAX_NUMBER:
                raise self._refused(at, f"The limit for a number is {MAX_NUMBER:,}.")
            case ast.Constant(int() | str() as held):
                return Constant(held)
            case ast.Name(name):
                return self._name(at, name)
            case ast.Attribute():
                return self._fact(at, at, None)
            case ast.Call(ast.Name(name), given, []) if name not in OF_THE_TABLE:
                return self._function(at, name, given)
            case ast.Call(ast.Name() | ast.Attribute() as called, given, []):
                return self._fact(at, called, given)
            case ast.UnaryOp(ast.Not(), operand):
                return Denial(self.of_sort(operand, "test"))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.of_sort(operand, "number")
            case ast.UnaryOp(ast.USub(), operand):
                return _negated(self.of_sort(operand, "number"))
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return self._binary(at, left, _SIGNS[type(sign)], right)
            case ast.BoolOp(join, tests):
                return self._joined(at, isinstance(join, ast.And), tests)
            case ast.Compare(left, signs, rights):
                # The middle of a chain is worked out twice, so chains in its middle would double and double.
                if any(isinstance(part, ast.Compare) for middle in rights[:-1] for part in ast.walk(middle)):
                    raise self._refused(at, "Write these comparisons one by one, with and between them.")
                pairs = zip(signs, pairwise([left, *rights]), strict=True)
                return _all_of(True, [self._comparison(sign, *pair) for sign, pair in pairs])
            case ast.IfExp(test, first, second):
                chosen = self._node(first)
                self._fitting(
                    first, chosen, chosen.sort if chosen.sort in ("who", "test", "word") else "number"
                )
                return Either(self.of_sort(test, "test"), chosen, self.of_sort(second, chosen.sort))
            case ast.ListComp() | ast.GeneratorExp() | ast.Subscript():
                raise self._refused(at, "To choose among characters, write where(allies, each.hurt).")
        raise self._refused(at, "A formula has only numbers, names, comparisons and a few functions.")

    def _name(self, at: ast.expr, name: str) -> Node:
        if name in ("true", "false"):
            return Constant(name == "true")
        if name == CHOSEN:
            return Constant(name)
        if SAME_AS.get(name, name) in SELECTORS:
            return People(SAME_AS.get(name, name))
        if name in OF_THE_TABLE:
            return self._fact(at, at, None)
        if name == "item":
            raise self._refused(at, "Ask for one of its facts, such as item.uses.")
        if name in OF_A_CHARACTER:
            raise self._refused(at, f"Say whose. Did you mean self.{name}?")
        known = [*SELECTORS, "item", *OF_THE_TABLE]
        if name not in _ELSEWHERE and not difflib.get_close_matches(name, known, 1, 0.75):
            advice = f"For a counter write self.counter('{name}'), and for a tag '{name}' in tags."
            raise self._refused(
                at, f"There is nothing called {name!r}. {advice} The names are: {', '.join(known)}."
            )
        raise self._unknown(at, name, known, "name")

    def _fact(self, at: ast.expr, called: ast.expr, given: list[ast.expr] | None) -> Node:
        match called:
            case ast.Attribute(ast.Attribute(whose, "fortune" | "luck" as pool), part):
                key = f"{pool}.{part}"
            case ast.Attribute(whose, key):
                if key in WALKS:
                    raise self._refused(at, f"Write {key}({self._text(whose)}, ...).")
            case _:
                key = self._text(called)
                return self._asked(at, key, OF_THE_TABLE[key], None, given)
        of_item = isinstance(whose, ast.Name) and whose.id == "item"
        owner, facts = (Item(), OF_AN_ITEM) if of_item else (self._someone(whose), OF_A_CHARACTER)
        if key not in facts:
            raise self._unknown(at, key, facts, f"fact of {'an item' if of_item else 'a character'}")
        return self._asked(at, key, facts[key], owner, given)

    def _someone(self, at: ast.expr) -> Node:
        who = self.of_sort(at, "who")
        if not who.single:
            group = self._text(at)
            advice = f"Ask each of them, as in any({group}, each.hurt) or sum({group}, each.health)."
            raise self._refused(at, f"This may be several characters. {advice}")
        return who

    def _asked(
        self, at: ast.expr, key: str, fact: Fact, owner: Node | None, given: list[ast.expr] | None
    ) -> Node:
        if fact.takes:
            match given:
                case [ast.Constant(str(name))] if name in fact.takes:
                    return Ask(key, fact, owner, name)
                case [ast.Constant(str(name)), ast.Constant(str(tag))] if name in fact.takes:
                    return Ask(key, fact, owner, f"{name} {tag}")
            raise self._refused(
                at, f"Write {key}('hurt') or {key}('hurt', 'fire'), with one of: {', '.join(fact.takes)}."
            )
        match fact.names or fact.word or None, given:
            case None, None:
                return Ask(key, fact, owner)
            case None, _:
                raise self._refused(at, f"Write {key} with no brackets after it.")
            case _, [ast.Constant(str(name))]:
                return Ask(key, fact, owner, name)
        example = given[0].id if given and isinstance(given[0], ast.Name) else "some-id"
        raise self._refused(at, f"This takes one id, in quotes: {key}('{example}').")

    def _function(self, at: ast.expr, name: str, given: list[ast.expr]) -> Node:
        if way := next((way for way in WALKS if way == name), None):
            return self._walk(at, way, given)
        if name in OF_A_CHARACTER:
            raise self._refused(at, f"Say whose. Did you mean self.{self._text(at)}?")
        if name in ("best", "worst"):
            words = [getattr(each, "value", None) or self._text(each) for each in given]
            if not set(words) <= set(ATTRIBUTES):
                raise self._refused(at, f"{name} takes attributes, as in {name}('tough', 'quick').")
            return Extreme(name, tuple(map(str, words)) or ATTRIBUTES)
        if name not in _FUNCTIONS:
            raise self._unknown(at, name, (*_FUNCTIONS, "clock"), "function")
        nodes = [self._node(each) for each in given]
        if nodes and nodes[0].sort == "who":
            way = "least" if name == "min" else "most"
            raise self._refused(
                at, f"{name} is for numbers. To pick someone, write {way}(allies, each.health)."
            )
        numbers = [self._fitting(each, node, "number") for each, node in zip(given, nodes, strict=True)]
        if len(numbers) < 2:
            raise self._refused(at, f"{name} takes two numbers or more.")
        return reduce(partial(Arithmetic, name), numbers)

    def _is_a_list(self, at: ast.expr) -> bool:
        named = getattr(at, "func", at)
        return getattr(named, "attr", self._text(named)) in COUNTED

    def _walk(self, at: ast.expr, way: Way, given: list[ast.expr]) -> Node:
        asks = WALKS[way][1]
        first = self._node(given[0]) if way == "count" and given and self._is_a_list(given[0]) else None
        if isinstance(first, Ask) and len(given) <= (1 if first.key == "words" else 2):
            test = self._membership(given[1], given[0]) if given[1:] else None
            if not isinstance(test, Overlap):
                return count_of(first, getattr(test, "member", None))
        if not (1 if way in ("count", "any") else 2) <= len(given) <= (3 if way in ("least", "most") else 2):
            raise self._refused(at, f"Write it as {way}(allies, {_EXAMPLES[asks]}).")
        sorts: tuple[Sort, ...] = ("who", asks, "number")
        group, *others = map(self.of_sort, given, sorts)
        if any(Read("each") in part.reads for part in (group, *others[1:])):
            raise self._refused(at, f"In {way}(), each can stand only in the second place.")
        return Walk(way, group, *others)

    def _binary(self, at: ast.expr, left: ast.expr, sign: str, right: ast.expr) -> Node:
        first = self._node(left)
        if first.sort == "who" and sign in "+-&|":
            return Combined(sign.replace("|", "+"), first, self.of_sort(right, "who"))
        if sign in "&|":
            raise self._refused(
                at, f"{sign} joins selectors. For tests, write {'and' if sign == '&' else 'or'}."
            )
        return Arithmetic(sign, self._fitting(left, first, "number"), self.of_sort(right, "number"))

    def _joined(self, at: ast.expr, every: bool, given: list[ast.expr]) -> Node:
        nodes = [self._node(each) for each in given]
        if all(node.sort == "who" for node in nodes):
            raise self._refused(at, f"Did you mean {' + '.join(map(self._text, given))}?")
        return _all_of(
            every, [self._fitting(each, node, "test") for each, node in zip(given, nodes, strict=True)]
        )

    def _comparison(self, relation: ast.cmpop, left: ast.expr, right: ast.expr) -> Node:
        if isinstance(relation, ast.In | ast.NotIn):
            test = self._membership(left, right)
            return test if isinstance(relation, ast.In) else Denial(test)
        sign = _SIGNS[type(relation)]
        if sign == "!=":
            return Denial(self._comparison(ast.Eq(), left, right))
        if isinstance(left, ast.Constant) and not isinstance(right, ast.Constant):
            sign, left, right = RELATIONS[sign].mirror, right, left
        first = self._node(left)
        if first.sort == "test" and sign == "==":
            raise self._refused(left, "This is a test already. Write it alone, or with not before it.")
        sort = first.sort if first.sort in ("word", "who") and sign == "==" else "number"
        if sort == "who":
            return self._same_person(sign, (left, right), (first, self.of_sort(right, "who")))
        return Comparison(sign, self._fitting(left, first, sort), self._compared(first, right, sort))

    def _same_person(self, sign: str, places: tuple[ast.expr, ...], sides: tuple[Node, ...]) -> Node:
        for at, side in zip(places, sides, strict=True):
            if not side.single:
                raise self._refused(at, f"This may be several characters. Write self in {self._text(at)}.")
        return Comparison(sign, *sides)

    def _compared(self, first: Node, at: ast.expr, sort: Sort) -> Node:
        second = self.of_sort(at, sort)
        match first, second:
            case Ask("attribute"), Constant(str(word)) if word not in (*ATTRIBUTES, CHOSEN):
                raise self._unknown(at, word, ATTRIBUTES, "attribute")
            case Ask("side"), Constant(str(word)):
                return Constant(side_meant(word))
        return second

    def _membership(self, left: ast.expr, right: ast.expr) -> Node:
        if (
            isinstance(right, ast.Tuple | ast.List)
            and right.elts
            and isinstance(left, ast.Name | ast.Attribute | ast.Constant)
        ):
            if any(isinstance(part, ast.Call) for part in ast.walk(left)):
                raise self._refused(left, "Compare this with ==, and join the comparisons with or.")
            return _all_of(False, [self._comparison(ast.Eq(), left, each) for each in right.elts])
        holder = self._node(right)
        if holder.sort == "who":
            if isinstance(left, ast.Constant):
                raise self._refused(right, f"Did you mean {self._text(right)}.tags?")
            return Among(self._someone(left), holder)
        if not isinstance(holder, Ask) or holder.sort not in ("tags", "cards"):
            raise self._refused(right, "After in comes a selector, the cards, or tags such as self.tags.")
        if isinstance(left, ast.Name) and left.id != CHOSEN and holder.sort == "tags":
            raise self._refused(left, f"A tag goes in quotes. Did you mean '{left.id}'?")
        member = self._node(left)
        if isinstance(member, Ask) and member.key == "words" and holder.sort == "tags":
            return Overlap(member, holder)
        fits = member.sort == "word" if holder.sort == "tags" else getattr(member, "held", 0) in CARD_NAMES
        if isinstance(member, Constant) and fits and member.sort != "test":
            return Listed(member.held, holder)
        raise self._refused(
            left, "Give a tag in quotes." if holder.sort == "tags" else "A card is -2, -1, 1 or 2."
        )


def _negated(number: Node) -> Node:
    return Constant(-number.span[0]) if isinstance(number, Constant) else Arithmetic("-", Constant(0), number)


def _all_of(every: bool, tests: list[Node]) -> Node:
    return tests[0] if len(tests) == 1 else Joined(every, tuple(tests))
