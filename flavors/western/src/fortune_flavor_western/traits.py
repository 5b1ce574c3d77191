"""Edges and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    CallCheck,
    Damage,
    Disadvantage,
    Drain,
    Edge,
    Hindrance,
    Initiative,
    LiftCondition,
    MoveCounter,
    On,
    Reaction,
    Recovery,
    Vulnerability,
    hookimpl,
)
from fortune_flavor_western.grit import ONE_GRIT


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "fast-draw",
            "Fast Draw",
            "Witnesses disagree on whether your hand moved at all.",
            effects=[Initiative(5), On("encounter-start", [AddCondition("got-the-drop", turns=1)])],
        ),
        Edge(
            "gunsmith",
            "Gunsmith",
            "You can clear a cylinder by feel, in the dark, while being shot at.",
            effects=[
                Advantage(situation="repairing"),
                On("turn-end", [LiftCondition("jammed", gear="six-shooter")]),
            ],
        ),
        Edge(
            "last-stand",
            "Last Stand",
            "You shoot straightest with your back against the wall.",
            effects=[BonusGreens(situation="attack", when="self.health <= 2")],
        ),
        Edge(
            "ornery",
            "Ornery",
            "Trouble only has to walk in, and you feel ten years younger.",
            effects=[On("encounter-start", [MoveCounter("grit")])],
        ),
        Edge(
            "flinty-stare",
            "Flinty Stare",
            "Men have looked you in the eye and remembered errands elsewhere.",
            effects=[
                BonusGreens(-1, situation="fear", reach="foes"),
                Ability(
                    "Stare Down",
                    target="foe",
                    ranged=True,
                    cost=ONE_GRIT,
                    takes_turn=False,
                    then=[
                        CallCheck(
                            "smart",
                            aim="target",
                            situation="fear",
                            failure=[AddCondition("cowed", turns=2, aim="target")],
                        )
                    ],
                ),
            ],
        ),
        Edge(
            "saloon-brawler",
            "Saloon Brawler",
            "You have left by the window, and come back in by the door.",
            effects=[Advantage(situation="unarmed"), Damage(situation="unarmed")],
        ),
        Edge(
            "reads-sign",
            "Reads Sign",
            "Three riders, yesterday, and the gray is going lame.",
            effects=[Advantage(situation=["tracking", "noticing"])],
        ),
        Edge(
            "born-in-the-saddle",
            "Born in the Saddle",
            "On foot you are only waiting for a horse.",
            effects=[BonusGreens(situation="riding")],
        ),
        Edge(
            "make-it-count",
            "Make It Count",
            "One breath out, and all the time in the world.",
            effects=[Reaction(cost=ONE_GRIT, greens=2, situation="gun", when="succeeded")],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "cheap-cartridges",
            "Cheap Cartridges",
            "They were a bargain, and you find out why at the worst times.",
            effects=[
                On(
                    "check-over",
                    [AddCondition("jammed")],
                    situation="gun",
                    when="'attack' in tags and failed",
                )
            ],
        ),
        Hindrance(
            "trigger-happy",
            "Trigger-Happy",
            "Why fire once, when the noise is so encouraging?",
            effects=[On("check-over", [Drain(1)], situation="gun", when="'attack' in tags")],
        ),
        Hindrance(
            "yellow-streak",
            "Yellow Streak",
            "You are as brave as anyone until you see your own blood.",
            effects=[Disadvantage(situation=["attack", "fear"], when="self.hurt")],
        ),
        Hindrance(
            "face-on-a-poster",
            "Face on a Poster",
            "It is a poor likeness, but the reward is spelled right.",
            effects=[
                Disadvantage(situation="talking"),
                Advantage(reach="opponent", when="target.has('tin-star')"),
            ],
        ),
        Hindrance(
            "greenhorn",
            "Greenhorn",
            "Your hat still has the shop's crease in it.",
            effects=[
                Disadvantage(situation=["riding", "tracking"]),
                On("encounter-start", [AddCondition("cowed", turns=1)]),
            ],
        ),
        Hindrance(
            "dust-lung",
            "Dust Lung",
            "You came west for the air, and the air was mostly mine dust.",
            effects=[Disadvantage(situation=["soak", "running", "sneaking"])],
        ),
        Hindrance(
            "lead-souvenir",
            "Lead Souvenir",
            "The ball is still in there, and it resents company.",
            effects=[Vulnerability(situation="gun"), Recovery(-1, situation="rest")],
        ),
        Hindrance(
            "sore-loser",
            "Sore Loser",
            "One bad hand, and the starch goes out of you.",
            effects=[
                On("check-over", [MoveCounter("grit", -1)], when="-2 in cards and failed"),
                Disadvantage(situation="gambling"),
            ],
        ),
    ]
