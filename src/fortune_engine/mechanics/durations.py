"""How long things last. Conditions, passing bonuses, summons and recharging all use these words (K8)."""

from typing import Literal, get_args

from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.wording import counted

Until = Literal[
    "check",
    "hit",
    "hit-dealt",
    "hurt",
    "turn-start",
    "turn-end",
    "action",
    "turn",
    "round",
    "encounter",
    "scene",
    "rest",
    "session",
]
"""What ends something that lasts. Each is its bearer's next, but an action, a turn or a round is anyone's."""

Span = Literal["encounter", "scene", "rest", "session"]
"""A stretch of the story, whose end also ends all that is shorter."""

CountedBy = Literal["bearer", "giver"]
"""Whose turns count."""

UNTILS: tuple[Until, ...] = get_args(Until)
SPANS: tuple[Span, ...] = get_args(Span)
WITHIN_AN_ACTION: tuple[Until, ...] = ("check", "hit", "hit-dealt", "hurt", "action")
BY_TURNS: frozenset[Until] = frozenset(["turn-start", "turn-end"])

FLEETING: tuple[Until, ...] = ("action", "turn", "round")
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
    "action": "until this action ends",
    "turn": "until this turn ends",
    "round": "until the round ends",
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


def to_counted_by(value: CountedBy) -> CountedBy:
    words: tuple[CountedBy, ...] = get_args(CountedBy)
    return one_of(value, words, "word for counted_by")


def lasting(turns: int | None, until: Until | None, *, own: bool = False, by: str = "") -> str:
    """Words to add to what lasts, such as " for 2 turns". It is `own` if its bearer is called "you".

    `by` says whose turns count, such as "your", if they are not the bearer's.
    """
    ends = [f"for {counted(turns, 'turn')}"] if turns else []
    if turns and by:
        ends = [f"until the end of {by} next turn" if turns == 1 else f"for {turns} of {by} turns"]
    if until:
        whose = by if by and until in BY_TURNS else "your" if own else "their"
        ends.append(_WORDS[until].format(whose, "you" if own else "they"))
    return f" {' or '.join(ends)}" if ends else ""


def lasts(turns: int | None, until: Until | None, by_giver: bool, tied: bool) -> str:
    """The same for a condition that someone has, which may be bound to its giver."""
    return lasting(turns, until, by="its giver's" * by_giver) + " while it is kept up" * tied
