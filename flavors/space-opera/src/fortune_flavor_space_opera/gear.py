"""The ship's locker and its sick bay."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Armor,
    DealHarm,
    Gear,
    HealingMethod,
    On,
    Price,
    hookimpl,
)
from fortune_flavor_space_opera.shields import GENERATORS, recharge


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        *GENERATORS,
        Gear(
            "holdout-blaster",
            "Holdout Blaster",
            "Fits in a boot, and ends most card games.",
            rating=1,
            ranged=True,
            tags="energy",
        ),
        Gear(
            "blaster-carbine",
            "Blaster Carbine",
            "Standard issue on both sides of every war.",
            rating=2,
            ranged=True,
            tags="energy",
        ),
        Gear(
            "plasma-lance",
            "Plasma Lance",
            "A slice of a star, with a grip that gets very warm.",
            rating=3,
            ranged=True,
            tags="energy",
            effects=[On("check-over", [DealHarm(1, tags="fire")], situation="attack", when="-2 in cards")],
        ),
        Gear(
            "phase-blade",
            "Phase Blade",
            "The edge is only half here, and slips through an inch of anything.",
            rating=2,
            effects=[Armor(-2, situation="phase-blade", reach="opponent")],
        ),
        Gear(
            "ion-spanner",
            "Ion Spanner",
            "Fixes machines at one end and unfixes them at the other.",
            rating=1,
            tags="ion",
            effects=[Advantage(situation="repairing")],
        ),
        Gear(
            "ion-burst",
            "Ion Burst",
            "A blue flash, and every shield that it touches goes out.",
            rating=1,
            area=True,
            uses=1,
            tags="ion",
        ),
        Gear(
            "cyberdeck",
            "Cyberdeck",
            "Forty keys, no labels, and everybody wears something with a battery.",
            effects=[
                Ability(
                    "Spike",
                    attribute="smart",
                    rating=0,
                    ranged=True,
                    tags=["hacking", "ion"],
                    then=[AddCondition("target-locked", turns=1, aim="target")],
                )
            ],
        ),
        Gear(
            "tangle-net",
            "Tangle Net",
            "For contracts that pay more if the goods can still complain.",
            uses=2,
            effects=[
                Ability(
                    attribute="quick", target="foe", then=[AddCondition("tangled", turns=2, aim="target")]
                )
            ],
        ),
        Gear(
            "spare-cell",
            "Spare Cell",
            "Slap it in, and the shield comes back with a thump.",
            uses=2,
            effects=[Ability(cost=Price(uses=1), takes_turn=False, then=recharge())],
        ),
        Gear(
            "nanobot-injector", "Nanobot Injector", "Three doses of very small, very eager surgeons.", uses=3
        ),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "nanobots",
            "Nanobots",
            "A cold hiss, and the wound begins to close by itself.",
            attribute=None,
            amount=2,
            gear="nanobot-injector",
            when="target.hurt",
            then=[AddCondition("nanite-swarm", turns=2, aim="target")],
        ),
        HealingMethod(
            "regrowth-tank",
            "Regrowth Tank",
            "One night afloat in green jelly, and even the scars are new.",
            attribute=None,
            amount=8,
            granted=True,
        ),
    ]
