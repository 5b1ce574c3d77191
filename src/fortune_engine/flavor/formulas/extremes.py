"""A formula for which attribute, such as the one that a check uses."""

from collections.abc import Iterator

from fortune_engine.flavor.formulas.tree import Node, Read, Scope, Voice
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.wording import listed


@inner_value(slots=False, eq=False)
class Extreme(Node):
    """The `best` or the `worst` of some attributes, by the own scores of `each`. A tie goes to the first."""

    way: str
    attributes: tuple[str, ...]

    sort = "word"

    def value(self, scope: Scope) -> str:
        who = scope.each or scope.context.each
        return (max if self.way == "best" else min)(self.attributes, key=lambda name: getattr(who, name))

    def asks(self, each: frozenset[str]) -> Iterator[Read]:
        return (Read(name, whom) for name in self.attributes for whom in each)

    def words(self, voice: Voice, so: bool = True) -> str:
        return f"the {self.way} of {voice.each.whose} {listed(map(str.title, self.attributes))}"
