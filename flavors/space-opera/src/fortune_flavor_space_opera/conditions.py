"""What can befall a spacer for a few turns."""

from fortune_engine.flavor import Advantage, Condition, On, RestoreHealth, hookimpl
from fortune_flavor_space_opera.shields import STRAINED


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        STRAINED,
        Condition(
            "target-locked",
            "Target Locked",
            "Every gunsight in the room has been told where you are.",
            effects=[Advantage(situation="attack", reach="opponent")],
        ),
        Condition("tangled", "Tangled", "The net tightens whenever you argue with it.", helpless=True),
        Condition(
            "nanite-swarm",
            "Nanite Swarm",
            "A million tiny surgeons are still at work, and it itches.",
            effects=[On("turn-start", [RestoreHealth(1)], when="self.hurt")],
        ),
    ]
