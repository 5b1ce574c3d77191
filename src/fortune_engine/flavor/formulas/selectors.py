"""The nodes that combine selectors, and those that walk through one: to filter, pick, count or test."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from fortune_engine.flavor.context import Actor
from fortune_engine.flavor.formulas.facts import CROWDS, OF_THIS_ACTION
from fortune_engine.flavor.formulas.tree import EACH, THEY, WHO, Group, Node, Read, Scope, Sort, Voice, pick
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_CHARACTERS
from fortune_engine.mechanics.remembering import remembered

Way = Literal["where", "least", "most", "count", "sum", "any", "all"]

# What each gives, and what it asks of each character.
WALKS: dict[Way, tuple[Sort, Sort]] = {
    "where": ("who", "test"),
    "least": ("who", "number"),
    "most": ("who", "number"),
    "count": ("number", "test"),
    "sum": ("number", "number"),
    "any": ("test", "test"),
    "all": ("test", "test"),
}

_TARGET = Read("target")
_GIVEN = re.compile(r'([\w ]+ (?:gave|did not give)) whom ("[^"]*")')
_UNSHARED = ("giver", "summoner", *OF_THIS_ACTION)
_MANY = CROWDS | {"targets"}
_JOINS = {"+": "{} and {}", "-": "{} but {}", "&": "{} who is one of {}"}


def _one_who(words: str) -> str:
    """From "those who stand who are hurt", it makes "those who stand and are hurt"."""
    return re.sub(r"(who (?:stands?|(?:is|are) (?:down|dead))) who ", r"\1 and ", words)


def _size(node: Node | None) -> int:
    return 1 + sum(map(_size, node.parts)) if node else 0


@inner_value(slots=False, eq=False)
class Combined(Node):
    """Those in either (`+`), in the first alone (`-`), or in both (`&`)."""

    sign: str
    left: Node
    right: Node

    sort = "who"

    def value(self, scope: Scope) -> Group:
        left: Group = self.left.value(scope)
        if self.sign == "+":
            return left | dict(self.right.value(scope))
        return {id: c for id, c in left.items() if self.right.includes(scope, c) == (self.sign == "&")}

    def one(self, scope: Scope) -> Actor | None:
        return next((c for c in self.left.value(scope).values() if self.includes(scope, c)), None)

    def includes(self, scope: Scope, actor: Actor) -> bool:
        if self.sign == "+":
            return self.left.includes(scope, actor) or self.right.includes(scope, actor)
        return self.left.includes(scope, actor) and self.right.includes(scope, actor) == (self.sign == "&")

    @property
    def single(self) -> bool:
        return self.sign != "+" and self.left.single

    def among(self, each: frozenset[str] = EACH) -> frozenset[str]:
        return super().among(each) if self.sign == "+" else self.left.among(each)

    def words(self, voice: Voice, so: bool = True) -> str:
        if self.sign == "+":
            return f"each of {self.crowd(voice)}"
        right = self.right.crowd(voice)
        return _one_who(_JOINS[self.sign].format(self.left.words(voice), right))

    def crowd(self, voice: Voice) -> str:
        join = _JOINS[self.sign] if self.single else _JOINS[self.sign].replace("is one of", "are among")
        return _one_who(join.format(self.left.crowd(voice), self.right.crowd(voice)))


@inner_value(slots=False, eq=False)
class Walk(Node):
    """Asks a `question` of each in a group. `least` and `most` take the first `places` of them.

    The group never depends on an outer `each`, so a walk within a walk is made once.
    """

    way: Way
    group: Node
    question: Node | None = None
    places: Node | None = None

    @property
    def sort(self) -> Sort:
        return WALKS[self.way][0]

    def value(self, scope: Scope) -> Any:
        # Of those whom one consequence affects, each may be the target in turn.
        target = scope.context.target if _TARGET in self.reads else None
        key = self, target.id if target else None
        if key not in scope.walks:
            # The engine's own contexts count the work, and share it where they can.
            walk = getattr(scope.context, "_walk", None)
            scope.walks[key] = walk(self, partial(self._walked, scope)) if walk else self._walked(scope)
        return scope.walks[key]

    @remembered
    def effort(self) -> int:
        """How many parts are worked out for each in a crowd. 0 if its group is no crowd."""
        return 1 + _size(self.question) if any(read.fact in _MANY for read in self.group.reads) else 0

    @remembered
    def shared_by(self) -> Literal["side", "self"] | None:
        """Whose formulas get the same from it, whatever is happening, while nobody's sheet changes."""
        names = {read.of or read.fact for read in self.reads}
        if not names <= CROWDS | {"self"} or any(read.fact in _UNSHARED for read in self.reads):
            return None
        return "self" if names & {"self", "allies", "summons"} else "side"

    def _answer(self, scope: Scope, actor: Actor) -> Any:
        if self.question is None:
            return True
        before, scope.each = (scope.each, scope.missed), actor
        answer = self.question.value(scope)
        scope.each, scope.missed = before
        return answer

    def _walked(self, scope: Scope) -> Any:
        group: Group = self.group.value(scope)
        answers = (self._answer(scope, actor) for actor in group.values())
        match self.way:
            case "where":
                return {id: group[id] for id, holds in zip(group, answers, strict=True) if holds}
            case "least" | "most":
                scores = dict(zip(group, answers, strict=True))
                ranked = sorted(group, key=scores.__getitem__, reverse=self.way == "most")
                return {
                    id: group[id] for id in ranked[: max(0, self.places.value(scope)) if self.places else 1]
                }
            case "any":
                return any(answers)
            case "all":
                return all(answers)
        return sum(answers)

    def includes(self, scope: Scope, actor: Actor) -> bool:
        if self.way == "where":
            return self.group.includes(scope, actor) and bool(self._answer(scope, actor))
        return super().includes(scope, actor)

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        for part in self.parts:
            yield from part.asks(self.group.among(each) if part is self.question else each)

    def needs(self, each: frozenset[str] = EACH, so: bool = True, surely: bool = True) -> Iterator[Read]:
        if so and self.way == "any":
            yield from self.group.presence(each)
        if self.question and not surely:
            yield from self.question.needs(self.group.among(each), so, surely)

    def presence(self, each: frozenset[str]) -> Iterator[Read]:
        return super().presence(each) if self.sort == "who" else iter(())

    @property
    def span(self) -> tuple[int, int]:
        low, high = self.question.span if self.question and self.way == "sum" else (0, 1)
        return min(0, low * MAX_CHARACTERS), max(0, high * MAX_CHARACTERS)

    @property
    def single(self) -> bool:
        return self.group.single if self.way == "where" else self.places is None

    def _clause(self, voice: Voice, so: bool = True, *, plural: bool = False) -> str:
        """The question, to follow those who are asked: " who is hurt"."""
        if self.question is None:
            return ""
        words = self.question.words(voice._replace(each=WHO._replace(plural=plural)), so)
        if words.startswith(("who ", "whose ")) and "whom" not in words.split():
            return " " + (re.sub("(,| and| or) who ", r"\1 ", words) if words.startswith("who ") else words)
        if given := _GIVEN.fullmatch(words):
            return f" to whom {given[1]} {given[2]}"
        return f" for whom {self.question.words(voice._replace(each=THEY), so)}"

    def words(self, voice: Voice, so: bool = True) -> str:
        crowd = self.group.crowd(voice)
        match self.way:
            case "where":
                return _one_who(self.group.words(voice) + self._clause(voice))
            case "least" | "most":
                return f"{'each of ' if self.places else ''}{self.crowd(voice)}"
            case "count":
                return _one_who(f"the number of {crowd}{self._clause(voice, plural=True)}")
            case "sum" if self.question:
                return f"{self.question.words(voice._replace(each=THEY))}, added up over {crowd}"
        # "All are so" is worded as "none is not so".
        some, clause = (self.way == "any") == so, self._clause(voice, self.way == "any")
        if self.group.single:
            return pick(f"{crowd} is [|not ]{'someone' + clause if clause else 'there'}", some)
        if not clause and " who are " in crowd:
            return f"{'one' if some else 'none'} of {crowd.replace(' who are ', ' is ', 1)}"
        if not clause or clause.startswith(" who "):
            return f"{'one' if some else 'none'} of {crowd} {clause.removeprefix(' who ') or 'is there'}"
        return f"there is {'someone' if some else 'nobody'} among {crowd}{clause}"

    def crowd(self, voice: Voice) -> str:
        crowd = self.group.crowd(voice)
        if self.way == "where":
            return _one_who(crowd + self._clause(voice, plural=not self.single))
        places = self.places.words(voice) if self.places else "one"
        rank = "lowest" if self.way == "least" else "highest"
        return f"the {places} of {crowd}{self._clause(voice)} is {rank}"
