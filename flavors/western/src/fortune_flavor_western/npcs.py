"""NPCs, from pushover to boss."""

from fortune_engine.flavor import CallCheck, DealHarm, Npc, On, hookimpl


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "barfly",
            "Barfly",
            "He has taken offense, and will shortly work out at what.",
            max_health=2,
            hindrances="yellow-streak",
        ),
        Npc(
            "sidewinder",
            "Sidewinder",
            "It gave fair warning, which is more than most do here.",
            max_health=1,
            tags="animal",
            effects=[
                On(
                    "hit-dealt",
                    [
                        CallCheck(
                            "tough",
                            aim="target",
                            situation="poison",
                            failure=[DealHarm(2, tags="poison", aim="target")],
                        )
                    ],
                    when="damage >= 1 and target.health > 0",
                )
            ],
        ),
        Npc(
            "rustler",
            "Rustler",
            "He owns two hundred head, and no two brands alike.",
            quick=2,
            gear=["six-shooter", "knife", "lariat"],
            hindrances="cheap-cartridges",
        ),
        Npc(
            "road-agent",
            "Road Agent",
            "A flour sack with eyeholes, and lovely manners.",
            tough=2,
            gear=["coach-gun", "knife"],
            hindrances="face-on-a-poster",
        ),
        Npc(
            "hired-gun",
            "Hired Gun",
            "Nothing personal. He has been paid through Friday.",
            tough=2,
            quick=3,
            smart=2,
            gear=["six-shooter", "six-shooter", "knife"],
            edges="fast-draw",
            counters={"grit": 1},
        ),
        Npc(
            "outlaw-queen",
            "Outlaw Queen",
            "Three territories have sentenced her to hang, and she keeps the clippings.",
            tough=3,
            quick=4,
            smart=3,
            max_health=9,
            gear=["six-shooter", "six-shooter", "knife", "duster"],
            edges=["fast-draw", "gunsmith", "last-stand", "flinty-stare"],
            counters={"grit": 3},
        ),
    ]
