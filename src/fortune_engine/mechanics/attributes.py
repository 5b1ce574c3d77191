"""The three attributes, and the builds that a character may have (C1, C2, C4)."""

from itertools import product
from typing import Literal, get_args

from fortune_engine.errors import BuildError, say
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.validation import signed

Attribute = Literal["tough", "quick", "smart"]


ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
"""The names of the three attributes."""

PC_POINTS, MAX_PC_ATTRIBUTE, MAX_NPC_ATTRIBUTE = 6, 3, 5

BUILDS: tuple[tuple[int, ...], ...] = tuple(
    sorted((b for b in product(range(1, MAX_PC_ATTRIBUTE + 1), repeat=3) if sum(b) == PC_POINTS), key=max)
)
"""The seven builds that a PC may have, each as Tough, Quick and Smart. The even one is first."""


def to_attribute(name: object) -> Attribute:
    return one_of(name, ATTRIBUTES, "attribute")


def optional_attribute(value: Attribute | None) -> Attribute | None:
    return None if value is None else to_attribute(value)


def usual_health(tough: int) -> int:
    """A character's maximum health, unless an NPC is given another (C2)."""
    return tough + 3


def check_build(name: str, npc: bool, scores: tuple[int, int, int]) -> None:
    """Refuse attributes that a PC (C1) or an NPC (C4) cannot have."""
    highest, whose = (MAX_NPC_ATTRIBUTE, "an NPC's") if npc else (MAX_PC_ATTRIBUTE, "a PC's")
    for attribute, score in zip(ATTRIBUTES, scores, strict=True):
        if not 1 <= signed(score, f"{name}'s {attribute.title()}") <= highest:
            raise BuildError(
                say(
                    "{name} has {attribute} {score}, but {whose} attributes run from 1 to {highest}.",
                    name=name,
                    attribute=attribute.title(),
                    score=score,
                    whose=whose,
                    highest=highest,
                )
            )
    if not npc and sum(scores) != PC_POINTS:
        raise BuildError(
            say(
                "{name}'s Tough, Quick and Smart add up to {total}, but a PC's add up to {points}: 2, 2"
                " and 2, or 1, 2 and 3 in any order.",
                name=name,
                total=sum(scores),
                points=PC_POINTS,
            )
        )
