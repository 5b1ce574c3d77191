"""Edges, powers and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    Disadvantage,
    Edge,
    Forbid,
    Healing,
    Hindrance,
    MoveCounter,
    On,
    Power,
    Price,
    Reaction,
    Recovery,
    RestoreHealth,
    hookimpl,
)
from fortune_flavor_teen_adventure.friends import ONE_FRIENDSHIP

_FLUSTER = AddCondition("flustered", turns=2, aim="target")


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "leave-them-alone",
            "Leave Them Alone",
            "Nobody picks on your friends but you.",
            effects=[BonusGreens(situation="attack", when="any(allies, each.hurt)")],
        ),
        Edge(
            "heart-of-the-gang",
            "Heart of the Gang",
            "You remember every birthday, and know just what to say.",
            effects=[Advantage(situation="pep-talk"), Healing(situation="pep-talk")],
        ),
        Edge(
            "dodgeball-legend",
            "Dodgeball Legend",
            "Last one standing, three years running.",
            effects=[Disadvantage(reach="opponent", when="not self.hurt")],
        ),
        Edge(
            "smart-mouth",
            "Smart Mouth",
            "You think of the perfect comeback at the time.",
            effects=[
                Ability(
                    "Heckle",
                    attribute="smart",
                    target="foe",
                    ranged=True,
                    tags=["talking", "distracting"],
                    then=[_FLUSTER],
                )
            ],
        ),
        Edge(
            "innocent-face",
            "Innocent Face",
            "No grown-up can quite believe that it was you.",
            effects=[
                Advantage(situation="lying"),
                Disadvantage(reach="opponent", when="'grown-up' in target.tags"),
            ],
        ),
        Edge(
            "made-of-rubber",
            "Made of Rubber",
            "You have fallen out of every tree on the street.",
            effects=[On("turn-start", [RestoreHealth(1)], when="self.health <= 1")],
        ),
        Edge(
            "double-dare",
            "Double Dare",
            "You can do nearly anything, if a friend says you can't.",
            effects=[Reaction(cost=ONE_FRIENDSHIP, redraw=True, when="failed and any(allies)")],
        ),
        Edge(
            "the-big-plan",
            "The Big Plan",
            "It is drawn in crayon, and it has a part for everyone.",
            effects=[
                Ability(
                    "Huddle",
                    cost=Price(counter="friendship", amount=2),
                    takes_turn=False,
                    then=[AddCondition("backed-up", aim="self + allies")],
                )
            ],
        ),
    ]


@hookimpl
def fortune_powers() -> list[Power]:
    return [
        Power(
            "rattle-the-shelves",
            "Rattle the Shelves",
            "When you get upset, things leave the walls.",
            effects=[
                Ability(
                    attribute="smart",
                    rating=1,
                    target="foe",
                    area=True,
                    otherwise=[AddCondition("flustered", turns=1)],
                )
            ],
        ),
        Power(
            "funny-feeling",
            "Funny Feeling",
            "Your ears pop just before something bad happens.",
            effects=[Advantage(situation="noticing"), On("encounter-start", [AddCondition("backed-up")])],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "hates-being-alone",
            "Hates Being Alone",
            "Whoever said to split up, it was not you.",
            effects=[Disadvantage(when="not any(allies)")],
        ),
        Hindrance(
            "blushes-easily",
            "Blushes Easily",
            "One slip, and you can be seen from orbit.",
            effects=[
                On(
                    "check-over",
                    [AddCondition("flustered", turns=1)],
                    when="in_encounter and failed and -2 in cards",
                ),
                Disadvantage(situation="lying"),
            ],
        ),
        Hindrance(
            "thick-glasses",
            "Thick Glasses",
            "Held together with tape, and first to hit the ground.",
            effects=[Disadvantage(situation=["noticing", "ranged"], when="self.hurt")],
        ),
        Hindrance(
            "scared-of-the-dark",
            "Scared of the Dark",
            "The night-light is for the hamster.",
            effects=[Disadvantage(situation=["darkness", "fear"])],
        ),
        Hindrance(
            "growth-spurt",
            "Growth Spurt",
            "Your feet arrived in June, and you have not been introduced.",
            effects=[
                Disadvantage(situation=["sneaking", "climbing"]),
                On(
                    "check-over",
                    [AddCondition("flat-on-the-floor", turns=1)],
                    situation="close",
                    when="in_encounter and failed and -2 in cards",
                ),
            ],
        ),
        Hindrance(
            "sulks",
            "Sulks",
            "You are fine. You said you were fine.",
            effects=[Recovery(-1, situation="pep-talk"), On("down", [MoveCounter("friendship", -2)])],
        ),
        Hindrance(
            "teachers-pet",
            "Teacher's Pet",
            "Defying an adult makes your stomach hurt.",
            effects=[
                Disadvantage(situation="attack", when="'grown-up' in target.tags"),
                Disadvantage(situation="lying"),
            ],
        ),
        Hindrance(
            "glory-hog",
            "Glory Hog",
            "You would pass the ball, if anyone else deserved it.",
            effects=[Forbid(situation="lend-a-hand"), Disadvantage(situation="pep-talk")],
        ),
    ]
