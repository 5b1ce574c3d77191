"""How long things last. Conditions, passing bonuses, summons and recharging all use these words (K8)."""

from typing import Literal, get_args

from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.wording import counted

Until = Literal[
    "check", "hit", "hit-dealt", "hurt", "turn-start", "turn-end", "encounter", "scene", "rest", "session"
]
"""What ends something that lasts. Each is its bearer's next."""

Span = Literal["encounter", "scene", "rest", "session"]
"""A stretch of the story, whose end also ends all that is shorter."""

UNTILS: tuple[Until, ...] = get_args(Until)
SPANS: tuple[Span, ...] = get_args(Span)
WITHIN_AN_ACTION: tuple[Until, ...] = ("check", "hit", "hit-dealt", "hurt")
BY_TURNS: frozenset[Until] = frozenset(["turn-start", "turn-end"])

# A rest need not end a scene, and a scene need not bring a rest.
_OUTLASTED_BY: dict[Span, tuple[Span, ...]] = {
    "encounter": ("scene", "rest", "session"),
    "scene": ("rest", "session"),
    "rest": ("scene", "session"),
    "session": (),
}

_WORDS: dict[Until, str] = {
    "check": "through {0} next check",
    "hit": "through the next hit that {1} take",
    "hit-dealt": "through {0} next attack that hits",
    "hurt": "until {1} next take damage",
    "turn-start": "until {0} next turn starts",
    "turn-end": "until {0} turn ends",
    "encounter": "until the encounter ends",
    "scene": "until the scene ends",
    "rest": "until a rest",
    "session": "until the next game session",
}


def to_until(value: Until | None) -> Until | None:
    return None if value is None else one_of(value, UNTILS, "word for until")


def to_span(value: Span | None) -> Span | None:
    return None if value is None else one_of(value, SPANS, "word for until")


def ends_with(span: Span, until: int | Until | None) -> bool:
    """Whether the end of a span ends what lasts some turns, or until something, or else until lifted."""
    return until is not None and until not in _OUTLASTED_BY[span]


def lasting(turns: int | None, until: Until | None, *, own: bool = False) -> str:
    """Words to add to what lasts, such as " for 2 turns". It is `own` if its bearer is called "you"."""
    ends = [f"for {counted(turns, 'turn')}"] if turns else []
    if until:
        ends.append(_WORDS[until].format(*(("your", "you") if own else ("their", "they"))))
    return f" {' or '.join(ends)}" if ends else ""
