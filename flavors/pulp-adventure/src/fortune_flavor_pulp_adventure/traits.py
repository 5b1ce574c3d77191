"""Edges, powers and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Armor,
    BonusGreens,
    CallCheck,
    ChangeFortune,
    Damage,
    DealHarm,
    Disadvantage,
    Edge,
    Hindrance,
    On,
    Power,
    Price,
    Reaction,
    RestoreHealth,
    Summon,
    Vulnerability,
    hookimpl,
)

_BRAWLING = "'ranged' not in tags and 'area' not in tags"


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "nick-of-time",
            "Nick of Time",
            "You have never once caught a train standing still.",
            effects=[Advantage(2, when="self.has('in-peril')")],
        ),
        Edge(
            "the-more-the-merrier",
            "The More the Merrier",
            "Six of them? Then you can hardly miss.",
            effects=[BonusGreens(situation="attack", when="count(foes) > count(allies) + 1")],
        ),
        Edge(
            "haymaker",
            "Haymaker",
            "It starts somewhere behind you, and ends the conversation.",
            effects=[Damage(2, situation=["unarmed", "fists"], when="greens >= 2")],
        ),
        Edge(
            "lantern-jaw",
            "Lantern Jaw",
            "Men have broken chairs on it, and been asked to pay for the chair.",
            effects=[Armor(situation="close", when=_BRAWLING)],
        ),
        Edge(
            "henchmans-nightmare",
            "Henchman's Nightmare",
            "They come at you one at a time, and leave in heaps.",
            effects=[Damage(2, when="'henchman' in target.tags")],
        ),
        Edge(
            "devil-may-care",
            "Devil-May-Care",
            "You laugh, and it is not even forced.",
            effects=[Reaction(cost=Price(bad=1), greens=1, when="failed")],
        ),
        Edge(
            "take-my-hand",
            "Take My Hand",
            "You are always at the top of the cliff at just the right moment.",
            effects=[BonusGreens(reach="allies", when="actor.has('in-peril')")],
        ),
        Edge(
            "only-a-scratch",
            "Only a Scratch",
            "By the next chapter, even the shirt has mended.",
            effects=[On("encounter-end", [RestoreHealth(6)])],
        ),
    ]


@hookimpl
def fortune_powers() -> list[Power]:
    entrance = AddCondition("entranced", turns=2, aim="target")
    return [
        Power(
            "mesmeric-gaze",
            "Mesmeric Gaze",
            "You learned it from a stage magician, who does not remember teaching you.",
            effects=[
                Ability(
                    attribute="smart",
                    target="foe",
                    then=[
                        CallCheck(
                            "smart", aim="target", situation="mesmerism", beat_greens=True, failure=[entrance]
                        )
                    ],
                )
            ],
        ),
        Power(
            "call-of-the-canopy",
            "Call of the Canopy",
            "You whistle two notes, and something spotted answers.",
            effects=[Ability(attribute="tough", when="in_encounter", then=[Summon("temple-jaguar")])],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "glass-chin",
            "Glass Chin",
            "A noble profile, with one structural flaw.",
            effects=[Vulnerability(situation="close", when=_BRAWLING)],
        ),
        Hindrance(
            "no-head-for-heights",
            "No Head for Heights",
            "Why is it never on the ground floor?",
            effects=[
                Disadvantage(situation=["climbing", "piloting"]),
                Disadvantage(when="self.has('in-peril')"),
            ],
        ),
        Hindrance(
            "sporting-chance",
            "Sporting Chance",
            "One goes easy on a fellow who is already bleeding.",
            effects=[Damage(-1, when="target.hurt")],
        ),
        Hindrance(
            "must-make-a-speech",
            "Must Make a Speech",
            "They ought to know why they are about to lose.",
            effects=[
                On("encounter-start", [AddCondition("off-balance", turns=1)]),
                Disadvantage(situation="sneaking"),
            ],
        ),
        Hindrance(
            "idols-grudge",
            "The Idol's Grudge",
            "You put it back, but it has not forgotten.",
            effects=[On("check-over", [ChangeFortune(good=-1)], when="-2 in cards")],
        ),
        Hindrance(
            "horror-of-beasts",
            "Horror of Beasts",
            "Anything with more legs than you, or fewer.",
            effects=[Disadvantage(when="'animal' in target.tags"), Disadvantage(situation="riding")],
        ),
        Hindrance(
            "sworn-nemesis",
            "Sworn Nemesis",
            "Every villain on five continents has heard what you did to the last one.",
            effects=[Advantage(reach="opponent", when="'villain' in target.tags")],
        ),
        Hindrance(
            "touches-everything",
            "Touches Everything",
            "It was an unusual sort of lever.",
            effects=[
                Disadvantage(situation="traps"),
                On(
                    "check-over",
                    [DealHarm(1)],
                    situation=["traps", "noticing", "repairing"],
                    when="failed and -2 in cards",
                ),
            ],
        ),
    ]
