"""All the runs of a fight start from one position, so what is chosen in its first round is remembered."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.stack.table import State, Table
from fortune_engine.odds.sensible.identity_key import Same

T = TypeVar("T")
About = TypeVar("About", bound=Hashable)

# The positions of a larger cast are dear to look up.
_LARGEST_CAST = 16


def as_before(choose: Callable[[Table, About], T], table: Table, about: About) -> T:
    """`choose` must go by the state alone. Later positions hardly ever come again."""
    if table.envelope.round != 1 or len(table) > _LARGEST_CAST:
        return choose(table, about)
    return cast(T, _remembered(choose, Same(table.rules), table.freeze(), about))


@lru_cache(maxsize=2_048)
def _remembered(
    choose: Callable[[Table, Any], object], rules: Same[Rulebook], state: State, about: Any
) -> object:
    return choose(Table(rules.value, state), about)


forget_openings = _remembered.cache_clear
