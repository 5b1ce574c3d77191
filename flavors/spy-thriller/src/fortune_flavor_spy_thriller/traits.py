"""Edges and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    Damage,
    Disadvantage,
    Edge,
    Hindrance,
    MoveCounter,
    On,
    Recovery,
    Refill,
    hookimpl,
)
from fortune_flavor_spy_thriller.cover import BLOWN, SLIP, SOLID, TRADECRAFT

_MEND_COVER = MoveCounter("cover")


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "lives-the-legend",
            "Lives the Legend",
            "You dream in the accent.",
            effects=[On("check-over", [_MEND_COVER], situation=TRADECRAFT, when="greens >= 2")],
        ),
        Edge(
            "never-saw-it-coming",
            "Never Saw It Coming",
            "They were still reaching for your coat.",
            effects=[Damage(2, when=[SOLID, "not target.hurt"])],
        ),
        Edge(
            "gloves-off",
            "Gloves Off",
            "It is a relief, really, to stop smiling.",
            effects=[BonusGreens(situation="attack", when=BLOWN)],
        ),
        Edge(
            "reads-the-manual",
            "Reads the Manual",
            "The workshop has your photograph up, with flowers.",
            effects=[
                Advantage(situation="gadget"),
                On("check-over", [Refill()], situation="gadget", when="greens >= 2"),
            ],
        ),
        Edge(
            "no-witnesses",
            "No Witnesses",
            "The only man who saw your face is in the laundry cart.",
            effects=[
                On(
                    "hit-dealt",
                    [_MEND_COVER],
                    when="damage >= 1 and target.health <= 0",
                )
            ],
        ),
        Edge(
            "card-index-memory",
            "Card-Index Memory",
            "You saw those faces once, in a file, upside down.",
            effects=[
                BonusGreens(situation="researching"),
                Ability(
                    "Recall the File",
                    attribute="smart",
                    target="foe",
                    ranged=True,
                    area=True,
                    tags="researching",
                    then=[AddCondition("in-the-dossier", aim="target")],
                ),
            ],
        ),
        Edge(
            "embassy-judo",
            "Embassy Judo",
            "Given the opening, you can throw a man downstairs without spilling your drink.",
            effects=[
                Advantage(situation="unarmed"),
                On(
                    "hit-dealt",
                    [AddCondition("seeing-spots", turns=1, aim="target")],
                    situation="unarmed",
                    when="2 in cards",
                ),
            ],
        ),
        Edge(
            "ice-in-the-veins",
            "Ice in the Veins",
            "The polygraph operator checked that it was plugged in.",
            effects=[BonusGreens(situation=["fear", "lying", "soak"])],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "known-to-the-opposition",
            "Known to the Opposition",
            "Their recruits study you in the second week.",
            effects=[On("encounter-start", [SLIP]), Disadvantage(situation="disguise")],
        ),
        Hindrance(
            "mother-tongue",
            "Mother Tongue",
            "Your accent is perfect until something hurts.",
            effects=[On("hurt", [SLIP])],
        ),
        Hindrance(
            "a-tell",
            "A Tell",
            "You touch your ear. You have been told about the ear.",
            effects=[
                Disadvantage(situation=["lying", "gambling"]),
                On("check-over", [SLIP], situation=TRADECRAFT, when="-2 in cards"),
            ],
        ),
        Hindrance(
            "desk-trained",
            "Desk-Trained",
            "You qualified on the range, once, on appeal.",
            effects=[Disadvantage(situation="ranged")],
        ),
        Hindrance(
            "hard-on-equipment",
            "Hard on Equipment",
            "The workshop has your photograph up, with darts.",
            effects=[Disadvantage(situation=["gadget", "repairing", "driving"])],
        ),
        Hindrance(
            "lost-without-a-script",
            "Lost Without a Script",
            "Take away the false name, and you are not sure who is left.",
            effects=[Disadvantage(when=f"not {SOLID}")],
        ),
        Hindrance(
            "sold-out",
            "Sold Out",
            "Someone at headquarters has a new boat.",
            effects=[On("encounter-start", [AddCondition("in-the-dossier")])],
        ),
        Hindrance(
            "trusts-no-one",
            "Trusts No One",
            "What is in that syringe, and who sent you?",
            effects=[Recovery(-1), Disadvantage(situation="talking")],
        ),
    ]
