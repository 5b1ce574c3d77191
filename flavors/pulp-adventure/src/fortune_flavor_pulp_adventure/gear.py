"""Gear, and the ways to heal."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Armor,
    Gear,
    HealingMethod,
    HealthAtMost,
    LiftCondition,
    On,
    Price,
    Reaction,
    Refill,
    hookimpl,
)


@hookimpl
def fortune_gear() -> list[Gear]:
    stagger = AddCondition("off-balance", turns=2, aim="target")
    return [
        Gear(
            "jungle-machete",
            "Jungle Machete",
            "Where there is no road, this is the road.",
            rating=2,
            effects=[Advantage(situation="trailblazing")],
        ),
        Gear(
            "knuckle-dusters",
            "Knuckle-Dusters",
            "Four rings, for a man who is married to his work.",
            rating=1,
            tags="fists",
            effects=[On("hit-dealt", [stagger], when="greens >= 2")],
        ),
        Gear(
            "drum-gun",
            "Drum Gun",
            "It travels in a cello case, and plays one short tune.",
            rating=1,
            ranged=True,
            area=True,
            uses=2,
            effects=[Ability("Change the Drum", cost=Price(), then=[Refill()])],
        ),
        Gear(
            "signal-pistol",
            "Signal Pistol",
            "Meant for attracting attention, which it does.",
            rating=2,
            ranged=True,
            uses=1,
            tags="fire",
            effects=[On("hit-dealt", [stagger]), On("new-session", [Refill()])],
        ),
        Gear(
            "lightning-projector",
            "Lightning Projector",
            "Perfectly safe, at one end or the other.",
            rating=2,
            ranged=True,
            tags="electric",
            effects=[
                Armor(-2, reach="opponent", when="'lightning-projector' in tags"),
                On(
                    "check-over",
                    [AddCondition("in-peril")],
                    situation="attack",
                    when="failed and -2 in cards",
                ),
            ],
        ),
        Gear(
            "flying-jacket", "Flying Jacket", "Horsehide, sheepskin and a little of three forests.", armor=1
        ),
        Gear(
            "grapnel-line",
            "Grapnel and Line",
            "There is always something to hook it on.",
            effects=[Advantage(situation="climbing"), Advantage(when="self.has('in-peril')")],
        ),
        Gear(
            "half-a-map",
            "Half a Map",
            "The half with the warnings on it.",
            uses=1,
            effects=[
                Reaction("Consult the Map", greens=2, situation=["traps", "noticing", "trailblazing"]),
                On("new-session", [Refill()]),
            ],
        ),
        Gear(
            "press-camera",
            "Press Camera",
            "Hold it right there, and look guilty.",
            uses=3,
            effects=[
                Ability(
                    "Flashbulb",
                    target="foe",
                    cost=Price(uses=1),
                    takes_turn=False,
                    when="in_encounter",
                    then=[AddCondition("off-balance", turns=1, aim="target")],
                ),
                On("new-session", [Refill()]),
            ],
        ),
        Gear("smelling-salts", "Smelling Salts", "Said to have worked on a mummy.", uses=2),
        Gear("hip-flask", "Hip Flask", "Dented by a bullet, and medicinal ever since.", uses=3),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "bring-them-round",
            "Bring Them Round",
            "Where am I, and why is the floor tilting?",
            attribute=None,
            amount=2,
            gear="smelling-salts",
            when=HealthAtMost(0, of="target"),
        ),
        HealingMethod(
            "a-stiff-drink",
            "A Stiff Drink",
            "Half on the wound, and half in the patient.",
            attribute=None,
            amount=1,
            gear="hip-flask",
            then=[LiftCondition("off-balance", aim="target")],
        ),
    ]
