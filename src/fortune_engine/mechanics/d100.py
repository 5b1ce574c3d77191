"""The d100 test (P1 to P3)."""

from types import MappingProxyType
from typing import Final

import attrs

from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.validation import instance, signed, whole

DIFFICULTIES: Final = MappingProxyType(
    {
        "effortless": 40,
        "simple": 30,
        "easy": 20,
        "ordinary": 10,
        "average": 0,
        "challenging": -10,
        "difficult": -20,
        "hard": -30,
        "very-hard": -40,
    }
)
"""The modifier of each named difficulty."""

ROLLS = range(1, 101)
_NPC_LUCKY, _NPC_UNLUCKY = (1, 2, 3), (98, 99, 100)


@attrs.frozen
class D100Result:
    """How a roll fared. `degrees` are of success or of failure, and so is `critical`."""

    roll: int
    target: int
    succeeded: bool
    degrees: int
    critical: bool


def roll_d100(rng: Rng) -> tuple[int, Rng]:
    """A roll from 1 to 100, and the generator to use next."""
    number, rng = instance(rng, Rng, "The generator").below(100)
    return number + 1, rng


def judge(roll: int, target: int, luck: Luck | None) -> D100Result:
    lucky = roll in (luck.lucky if luck else _NPC_LUCKY)
    unlucky = roll in (luck.unlucky if luck else _NPC_UNLUCKY)
    succeeded = lucky or (roll <= target and not unlucky)
    if succeeded:
        degrees = max(1, roll // 10) + ((target - 100) // 10 if target > 100 else 0)
    else:
        degrees = max(1, 1 + (roll - target) // 10)
    return D100Result(roll, target, succeeded, degrees, lucky or unlucky)


def resolve_d100(roll: int, target: int, luck: Luck | None = None) -> D100Result:
    """Judge a roll against a target. Without `luck`, the criticals are an NPC's: 1-3 and 98-100."""
    if luck is not None:
        instance(luck, Luck, "Luck")
    return judge(whole(roll, "A d100 roll", 1, 100), signed(target, "The target"), luck)
