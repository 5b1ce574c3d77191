"""Gear, and the ways to heal."""

from fortune_engine.flavor import (
    Advantage,
    Damage,
    DealHarm,
    Gear,
    HealingMethod,
    LiftCondition,
    MoveCounter,
    On,
    hookimpl,
)
from fortune_flavor_spy_thriller.gadgets import GADGETS


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        *GADGETS,
        Gear(
            "silenced-pistol",
            "Silenced Pistol",
            "No louder than a cough in the second act.",
            rating=1,
            ranged=True,
            tags="quiet",
        ),
        Gear(
            "piano-wire",
            "Piano Wire",
            "You tell customs that you are a tuner.",
            rating=1,
            tags="quiet",
            effects=[Damage(when="not target.hurt")],
        ),
        Gear(
            "loaded-umbrella",
            "Loaded Umbrella",
            "A bump on the bridge, and so sorry.",
            rating=0,
            tags=["quiet", "poison"],
            effects=[On("hit-dealt", [DealHarm(1, tags="poison", aim="target")])],
        ),
        Gear(
            "dinner-jacket",
            "Armored Dinner Jacket",
            "Your tailor has a higher clearance than you do.",
            armor=1,
        ),
        Gear(
            "earpiece",
            "Earpiece",
            "A calm voice, telling your people which door.",
            effects=[Advantage(situation=["noticing", "escaping", "lockpicking"], reach="allies")],
        ),
        Gear("sewing-kit", "Hotel Sewing Kit", "Meant for buttons.", uses=3),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "bathroom-stitches",
            "Bathroom Stitches",
            "Run the taps, empty the minibar, and bite on a towel.",
            gear="sewing-kit",
            amount=2,
            when="not in_encounter",
        ),
        HealingMethod(
            "adrenaline-jab",
            "Adrenaline Jab",
            "Wide awake, on your feet, and talking very fast.",
            attribute=None,
            amount=2,
            gear="adrenaline-ring",
            then=[LiftCondition("sedated", aim="target")],
        ),
        HealingMethod(
            "safe-house",
            "Safe House",
            "Tinned soup, drawn curtains, and a new name by morning.",
            attribute=None,
            amount="tough",
            granted=True,
            then=[MoveCounter("cover", 2, aim="target")],
        ),
    ]
