"""Gear, and the ways to heal."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    CallCheck,
    Gear,
    HealingMethod,
    LiftCondition,
    On,
    Reaction,
    Refill,
    hookimpl,
)


@hookimpl
def fortune_gear() -> list[Gear]:
    fluster = On("hit-dealt", [AddCondition("flustered", turns=2, aim="target")])
    slip = CallCheck(
        "quick",
        aim="target",
        situation="balancing",
        failure=[AddCondition("flat-on-the-floor", turns=1, aim="target")],
    )
    return [
        Gear(
            "slingshot",
            "Slingshot",
            "Confiscated four times, and rescued five.",
            rating=0,
            ranged=True,
            effects=[Advantage(situation="attack")],
        ),
        Gear("hockey-stick", "Hockey Stick", "More tape than stick by now.", rating=1),
        Gear(
            "water-balloons",
            "Water Balloons",
            "Nobody can be menacing while dripping.",
            rating=0,
            ranged=True,
            uses=4,
            effects=[fluster, On("encounter-end", [Refill()])],
        ),
        Gear(
            "stink-bomb",
            "Stink Bomb",
            "The reason the east corridor is still closed.",
            rating=1,
            area=True,
            uses=1,
            effects=[fluster, On("new-session", [Refill()])],
        ),
        Gear(
            "bag-of-marbles",
            "Bag of Marbles",
            "A whole summer's winnings, given for the cause.",
            uses=1,
            effects=[
                Ability("Spill the Marbles", target="foe", area=True, when="in_encounter", then=[slip]),
                On("encounter-end", [Refill()]),
            ],
        ),
        Gear(
            "bike",
            "Bike",
            "Faster than any car, if you know the alleys.",
            effects=[Advantage(situation=["riding", "running"])],
        ),
        Gear(
            "bike-helmet",
            "Bike Helmet",
            "Your mother was right, and must never know.",
            uses=2,
            effects=[Reaction("Clonk", soak=1), On("new-session", [Refill()])],
        ),
        Gear(
            "walkie-talkie",
            "Walkie-Talkie",
            "Good for half a mile, and you have to say over. Over.",
            effects=[
                Advantage(
                    situation=["noticing", "sneaking"], reach="allies", when="actor.has('walkie-talkie')"
                )
            ],
        ),
        Gear(
            "pocket-flashlight",
            "Pocket Flashlight",
            "Works best after a good thump.",
            effects=[Advantage(situation="darkness"), Advantage(situation="darkness", reach="allies")],
        ),
        Gear(
            "lunchbox",
            "Lunchbox",
            "Two sandwiches with the crusts off, and a note you will not be reading out.",
            uses=2,
            effects=[On("new-session", [Refill()])],
        ),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "pep-talk",
            "Pep Talk",
            "Get up. We are not doing this without you.",
            amount=1,
            tags="talking",
            when="target in allies and target.hurt and not target.has('heard-it-before')",
            then=[
                LiftCondition("flustered", aim="target"),
                AddCondition("backed-up", aim="target"),
                AddCondition("heard-it-before", aim="target"),
            ],
        ),
        HealingMethod(
            "snack-break",
            "Snack Break",
            "Few troubles survive half a sandwich.",
            attribute=None,
            amount=2,
            gear="lunchbox",
            when="not in_encounter",
        ),
    ]
