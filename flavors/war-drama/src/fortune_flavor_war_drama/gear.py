"""Gear, and the ways to heal."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Armor,
    Damage,
    Disadvantage,
    Gear,
    HealingMethod,
    LiftCondition,
    On,
    Price,
    Reaction,
    Refill,
    hookimpl,
)
from fortune_flavor_war_drama.suppression import SUPPRESSES, covering_fire

# A core cannon has no tag but its id.
BLASTS = ("blast", "cannon")
SHRAPNEL = On(
    "hit-dealt", [AddCondition("shrapnel-wound", aim="target")], situation=BLASTS, when="damage >= 4"
)


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        Gear(
            "service-rifle",
            "Service Rifle",
            "Older than you are, and it has had more owners than you like to think.",
            rating=2,
            ranged=True,
            effects=[covering_fire(area=False)],
        ),
        Gear(
            "machine-gun",
            "Machine Gun",
            "It does not have to hit anyone to end the advance, and it weighs as much as a calf.",
            rating=2,
            ranged=True,
            effects=[
                *SUPPRESSES,
                covering_fire(area=True),
                Disadvantage(situation=["running", "climbing", "sneaking"]),
            ],
        ),
        Gear(
            "burp-gun",
            "Burp Gun",
            "Stamped out in a bicycle factory, for arguments in stairwells.",
            rating=1,
            ranged=True,
            effects=[*SUPPRESSES, Damage(situation="close"), Disadvantage(situation="far")],
        ),
        Gear(
            "scoped-rifle",
            "Scoped Rifle",
            "It brings them close enough to see what they are eating.",
            rating=2,
            ranged=True,
            effects=[Ability("Take Aim", then=[AddCondition("zeroed-in")])],
        ),
        Gear(
            "stick-grenade",
            "Stick Grenade",
            "Four seconds, according to the lowest bidder.",
            rating=3,
            area=True,
            uses=1,
            tags="blast",
            effects=[SHRAPNEL],
        ),
        Gear(
            "field-radio",
            "Field Radio",
            "Read the numbers twice. The guns will believe whatever you say.",
            uses=1,
            effects=[
                Ability(
                    "Call the Guns",
                    attribute="smart",
                    rating=3,
                    target="foe",
                    ranged=True,
                    area=True,
                    tags="blast",
                    when="in_encounter",
                    then=[AddCondition("suppressed", turns=2, aim="target")],
                    otherwise=[AddCondition("suppressed", turns=1, aim="self + allies")],
                ),
                On("new-session", [Refill()]),
            ],
        ),
        Gear(
            "smoke-canister",
            "Smoke Canister",
            "Thirty seconds of weather, all your own.",
            uses=1,
            effects=[
                Ability(
                    "Pop Smoke",
                    takes_turn=False,
                    cost=Price(uses=1),
                    then=[LiftCondition("suppressed", aim="self + allies")],
                )
            ],
        ),
        Gear(
            "steel-helmet",
            "Steel Helmet",
            "Washbasin, stewpot and, once in a while, the reason you have a head.",
            effects=[Armor(situation=BLASTS), Advantage(situation="soak")],
        ),
        Gear(
            "field-glasses",
            "Field Glasses",
            "Bad news, eight times closer.",
            effects=[Advantage(situation="noticing"), Damage(situation="far", reach="allies")],
        ),
        Gear(
            "letter-from-home",
            "Letter from Home",
            "Mostly about the dog. The folds have worn right through.",
            uses=1,
            effects=[Reaction("Think of Home", redraw=True, when="failed"), On("new-session", [Refill()])],
        ),
        Gear(
            "first-aid-kit",
            "First Aid Kit",
            "Three dressings, and instructions written by someone indoors.",
            uses=3,
        ),
        Gear("surgeons-roll", "Surgeon's Roll", "Clean steel in dirty canvas.", uses=2),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "first-aid-kit",
            "First Aid Kit",
            "Press here, look at me, and tell me about your street.",
            gear="first-aid-kit",
            amount=2,
        ),
        HealingMethod(
            "field-surgery",
            "Field Surgery",
            "A barn door on two barrels, and somebody to hold the lamp.",
            gear="surgeons-roll",
            amount="tough",
            per_green=2,
            when="not in_encounter",
            then=[LiftCondition("shrapnel-wound", aim="target")],
        ),
    ]
