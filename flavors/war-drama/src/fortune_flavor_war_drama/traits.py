"""Edges and hindrances."""

from fortune_engine.flavor import (
    AddCondition,
    Advantage,
    BonusGreens,
    CallCheck,
    ChangeFortune,
    Damage,
    Disadvantage,
    Edge,
    Forbid,
    HealthAtMost,
    Hindrance,
    Initiative,
    LiftCondition,
    Not,
    On,
    Recovery,
    Refill,
    Unhurt,
    hookimpl,
)

_HAND_TO_HAND = "'ranged' not in tags and 'area' not in tags"


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "old-hand",
            "Old Hand",
            "You can tell from the sound which ones to ignore.",
            effects=[
                Advantage(situation="fear"),
                On(
                    "turn-start",
                    [CallCheck("smart", situation="fear", success=[LiftCondition("suppressed")])],
                    when="self.has('suppressed')",
                ),
            ],
        ),
        Edge(
            "flanker",
            "Flanker",
            "While they watch the gun, you come round by the ditch.",
            effects=[BonusGreens(situation="attack", when="target.has('suppressed')")],
        ),
        Edge(
            "follow-me",
            "Follow Me",
            "You never give the order. You just go first.",
            effects=[
                Initiative(5),
                On("hit-dealt", [LiftCondition("suppressed", aim="self + allies")]),
            ],
        ),
        Edge(
            "nobody-left-behind",
            "Nobody Left Behind",
            "You promised somebody's mother.",
            effects=[BonusGreens(situation="healing", when=HealthAtMost(0, of="target"))],
        ),
        Edge(
            "trench-raider",
            "Trench Raider",
            "At arm's length the war gets very simple.",
            effects=[
                Advantage(situation="close", when=_HAND_TO_HAND),
                Damage(situation="close", when=_HAND_TO_HAND),
            ],
        ),
        Edge(
            "digs-like-a-badger",
            "Digs Like a Badger",
            "The column halts, and you are already waist deep.",
            effects=[On("encounter-start", [AddCondition("dug-in", turns=2)])],
        ),
        Edge(
            "quartermasters-bane",
            "Quartermaster's Bane",
            "Nothing is stolen. It is only moved closer to the fighting.",
            effects=[
                Advantage(situation="scavenging"),
                On("encounter-end", [Refill(1, gear="first-aid-kit"), Refill(1, gear="stick-grenade")]),
            ],
        ),
        Edge(
            "company-joker",
            "Company Joker",
            "The worse it gets, the better your material.",
            effects=[
                Advantage(situation="fear", reach="allies"),
                On("hurt", [ChangeFortune(good=1)], when="damage >= 3"),
            ],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "fresh-replacement",
            "Fresh Replacement",
            "Nobody has learned your name yet, just in case.",
            effects=[On("encounter-start", [AddCondition("suppressed", turns=1)])],
        ),
        Hindrance(
            "shell-shocked",
            "Shell-Shocked",
            "Part of you is still in that cellar.",
            effects=[
                Disadvantage(situation="fear"),
                On(
                    "hit-taken",
                    [AddCondition("suppressed", turns=3)],
                    situation=["area", "cannon"],
                    when="in_encounter",
                ),
            ],
        ),
        Hindrance(
            "freezes-up",
            "Freezes Up",
            "You tell your hands what to do, and they take it under advisement.",
            effects=[Forbid(situation="attack", when="self.has('suppressed')")],
        ),
        Hindrance(
            "sees-their-faces",
            "Sees Their Faces",
            "He is hurt, he is young, and he looks like your brother.",
            effects=[Disadvantage(situation="attack", when=Not(Unhurt(of="target")))],
        ),
        Hindrance(
            "trench-foot",
            "Trench Foot",
            "You last had dry socks in the autumn.",
            effects=[Disadvantage(situation=["running", "climbing", "sneaking"])],
        ),
        Hindrance(
            "gun-deaf",
            "Gun-Deaf",
            "The barrage stopped for everybody else.",
            effects=[Disadvantage(situation=["noticing", "talking"])],
        ),
        Hindrance(
            "wants-a-medal",
            "Wants a Medal",
            "They cannot mention you in dispatches if they cannot see you.",
            effects=[
                Forbid(situation="hit-the-dirt"),
                Advantage(reach="opponent", situation="ranged", when="not self.hurt"),
            ],
        ),
        Hindrance(
            "marsh-fever",
            "Marsh Fever",
            "It comes back every third day, more reliably than the mail.",
            effects=[Recovery(-1), Disadvantage(situation="soak")],
        ),
    ]
