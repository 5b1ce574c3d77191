"""Stats: the numbers that a modifier can change, and the order in which changes count (X1)."""

from typing import Literal, NamedTuple, get_args

from fortune_engine.flavor.formulas.tree import Node
from fortune_engine.mechanics.limits import MAX_NUMBER

Stat = Literal[
    "advantage",
    "greens",
    "total",
    "critical",
    "critical-range",
    "d100",
    "deck",
    "attribute",
    "tough",
    "quick",
    "smart",
    "initiative",
    "surprise",
    "damage",
    "damage-dealt",
    "all-damage",
    "irreducible",
    "damage-taken",
    "vulnerability",
    "armor",
    "healing",
    "recovery",
    "max-health",
    "uses",
    "counter-max",
    "recharge",
    "cost",
    "duration",
    "forbid",
    "immunity",
]
"""What a modifier adjusts."""
STATS: tuple[Stat, ...] = get_args(Stat)

Role = Literal["acting", "receiving"]
"""Whether something counts for whoever acts, or for whoever is acted on."""


class StatFacts(NamedTuple):
    """How a stat is put in words, and what a modifier of it can see.

    Attributes:
        better: 1 if more of it helps whoever has it, and -1 if less does.
    """

    noun: str
    better: int = 1
    role: Role | None = "acting"
    tags: bool = True
    other_party: bool = True
    cards: bool = False
    damage: bool = False


FACTS: dict[Stat, StatFacts] = {
    "advantage": StatFacts("advantage on checks"),
    "greens": StatFacts("bonus Greens"),
    "total": StatFacts("check total", cards=True),
    "critical": StatFacts("critical", cards=True),
    "critical-range": StatFacts("critical range", cards=True),
    "d100": StatFacts("target number on d100 tests", other_party=False),
    "deck": StatFacts("cards in the deck"),
    "attribute": StatFacts("the checked attribute"),
    "initiative": StatFacts("initiative", role=None, tags=False, other_party=False),
    "surprise": StatFacts("surprise", -1, role=None, tags=False, other_party=False),
    "damage": StatFacts("damage", cards=True),
    "all-damage": StatFacts("damage from attacks and all other harm", cards=True),
    "irreducible": StatFacts("damage that cannot be reduced", cards=True),
    "damage-taken": StatFacts("damage taken", -1, "receiving", cards=True),
    "armor": StatFacts("armor", 1, "receiving", cards=True, damage=True),
    "healing": StatFacts("healing given", cards=True),
    "recovery": StatFacts("healing received", 1, "receiving", cards=True),
    "max-health": StatFacts("maximum health", role="receiving", tags=False, other_party=False),
    "uses": StatFacts("uses", other_party=False),
    "counter-max": StatFacts("counter maximum", other_party=False),
    "recharge": StatFacts("turns to recharge", -1, other_party=False),
    "cost": StatFacts("cost", -1, other_party=False),
    "duration": StatFacts("turns for the conditions that you give"),
    "forbid": StatFacts("prohibition", -1),
    "immunity": StatFacts("immunity to conditions", 1, "receiving"),
}

COUNTS_AS: dict[Stat, Stat] = {
    "damage-dealt": "damage",
    "vulnerability": "damage-taken",
    "tough": "attribute",
    "quick": "attribute",
    "smart": "attribute",
}
"""The other names, each with the stat of `FACTS` that it changes."""


def stat_facts(stat: Stat) -> StatFacts:
    return FACTS[COUNTS_AS.get(stat, stat)]


Way = Literal["set", "add", "percent", "at_least", "at_most"]
WAYS: tuple[Way, ...] = get_args(Way)
"""In the order in which they count."""


class Change(NamedTuple):
    """One thing that a modifier does. With a `part`, only to that attribute, card or condition."""

    way: Way
    amount: int | Node
    part: str | int | None = None


def changed(value: int, way: Way, amount: int) -> int:
    """A percentage rounds down, and leaves alone what is below 0."""
    match way:
        case "add":
            return value + amount
        case "percent":
            # Doubling upon doubling must not outgrow what a save can hold.
            return min(value * max(0, amount) // 100, max(value, MAX_NUMBER)) if value > 0 else value
        case "at_least":
            return max(value, amount)
        case "at_most":
            return min(value, amount)
    return amount


def directions(way: Way, low: int, high: int) -> set[int]:
    """Whether a change by such an amount can raise a stat (1), and whether it can lower it (-1)."""
    if way in ("add", "percent"):
        neutral = 100 if way == "percent" else 0
        return {sign for sign, can in ((1, high > neutral), (-1, low < neutral)) if can}
    return {1} if way == "at_least" else {-1} if way == "at_most" or high <= 0 else {1, -1}
