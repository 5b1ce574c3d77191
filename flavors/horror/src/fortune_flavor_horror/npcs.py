"""What is in the cellar, from pushover to boss."""

from fortune_engine.flavor import Armor, Damage, MoveCounter, Npc, On, hookimpl
from fortune_flavor_horror.dread import fright


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "pale-thrall",
            "Pale Thrall",
            "Keeps the curtains drawn, and has been promised so much.",
            quick=2,
            max_health=2,
            gear="knife",
        ),
        Npc(
            "grave-walker",
            "Grave Walker",
            "Still in its best suit, with earth in the pockets.",
            tough=2,
            gear="rock",
            hindrances="unhallowed",
            tags=["unnatural", "undead"],
            effects=[On("hit-dealt", [fright(1, "target")])],
        ),
        Npc(
            "weeping-shade",
            "Weeping Shade",
            "She is looking for her child, and you are about the right size.",
            quick=3,
            smart=2,
            max_health=3,
            hindrances=["unhallowed", "harmed-by-sunlight"],
            tags=["unnatural", "undead"],
            effects=[
                Armor(2, when="'silver' not in tags and 'holy' not in tags and 'sunlight' not in tags"),
                On("encounter-start", [fright(1)]),
                On("hit-dealt", [MoveCounter("dread", 2, aim="target")]),
            ],
        ),
        Npc(
            "werewolf",
            "Werewolf",
            "There is a wedding ring sunk deep in one of its claws.",
            tough=4,
            quick=3,
            max_health=9,
            gear="rending-claws",
            hindrances="harmed-by-silver",
            tags="unnatural",
            effects=[
                Armor(1, when="'silver' not in tags"),
                On("encounter-start", [fright(2)]),
            ],
        ),
        Npc(
            "vampire",
            "Vampire",
            "Delighted that you could come, and sorry that you cannot stay.",
            tough=4,
            quick=5,
            smart=4,
            max_health=11,
            gear="thirsting-fangs",
            hindrances=["harmed-by-sunlight", "unhallowed"],
            tags=["unnatural", "undead"],
            effects=[
                Armor(1, when="not self.has('in-sunlight') and 'sunlight' not in tags"),
                On("encounter-start", [fright(2)]),
            ],
        ),
        Npc(
            "thing-in-the-well",
            "Thing in the Well",
            "The village was built to keep it company.",
            tough=5,
            quick=3,
            smart=5,
            max_health=16,
            gear="rending-claws",
            hindrances=["unhallowed", "harmed-by-sunlight"],
            tags="unnatural",
            effects=[
                On("turn-start", [fright(1)]),
                Damage(1, when="target.has('terrified')"),
            ],
        ),
    ]
