"""The opposition, from pushover to boss."""

from fortune_engine.flavor import Advantage, Damage, DealHarm, Npc, On, hookimpl


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "picket-drone",
            "Picket Drone",
            "A flying lens with a stinger and a very short list of friends.",
            max_health=2,
            gear="holdout-blaster",
            hindrances="exposed-circuits",
            tags="machine",
        ),
        Npc(
            "void-pirate",
            "Void Pirate",
            "Wears pieces of five uniforms, and earned none of them.",
            tough=1,
            quick=2,
            gear="blaster-carbine",
        ),
        Npc(
            "hull-crawler",
            "Hull Crawler",
            "It eats power cables, and your belt smells delicious.",
            tough=2,
            quick=3,
            gear="light-armor",
            tags="alien",
            effects=[
                Damage(1, situation="unarmed"),
                On("hit-dealt", [DealHarm(1, tags="ion", direct=False, aim="target")]),
            ],
        ),
        Npc(
            "guild-tracker",
            "Guild Tracker",
            "Has your name, your ship's number and all the time in the world.",
            tough=2,
            quick=3,
            smart=2,
            gear=["blaster-carbine", "deflector-belt"],
            edges="target-painter",
            tags=["alien", "hunter"],
        ),
        Npc(
            "siege-walker",
            "Siege Walker",
            "It was told to hold this corridor ninety years ago.",
            tough=4,
            gear=["plasma-lance", "heavy-armor"],
            hindrances="exposed-circuits",
            tags="machine",
        ),
        Npc(
            "eclipse-admiral",
            "Eclipse Admiral",
            "Has put out three suns, and remembers them fondly.",
            tough=4,
            quick=3,
            smart=4,
            max_health=10,
            gear=["phase-blade", "siege-screen"],
            edges=["red-alert", "opening-salvo"],
            effects=[Advantage(situation="attack", reach="allies")],
        ),
    ]
