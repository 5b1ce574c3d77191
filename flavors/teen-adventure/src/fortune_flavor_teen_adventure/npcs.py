"""NPCs, from pushover to boss. None of them is badly hurt either."""

from fortune_engine.flavor import AddCondition, Advantage, CallCheck, Npc, On, hookimpl
from fortune_flavor_teen_adventure.bruises import OnlyBruises


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "toady",
            "Toady",
            "He holds the coats, and repeats the last word of every threat.",
            max_health=2,
            tags="kid",
            hindrances="hates-being-alone",
            effects=[OnlyBruises()],
        ),
        Npc(
            "junkyard-dog",
            "Junkyard Dog",
            "The chain is exactly one foot longer than you thought.",
            quick=3,
            max_health=3,
            tags="animal",
            effects=[OnlyBruises(), Advantage(situation=["tracking", "noticing"])],
        ),
        Npc(
            "school-bully",
            "School Bully",
            "Held back twice, and has used the time to grow.",
            tough=3,
            max_health=5,
            tags="kid",
            gear="hockey-stick",
            hindrances="blushes-easily",
            effects=[OnlyBruises(), Advantage(situation="attack", when="any(allies)")],
        ),
        Npc(
            "night-watchman",
            "Night Watchman",
            "Thirty years without an incident, and then you turned up.",
            tough=2,
            smart=2,
            tags="grown-up",
            gear="pocket-flashlight",
            effects=[OnlyBruises(), On("hit-dealt", [AddCondition("flustered", turns=1, aim="target")])],
        ),
        Npc(
            "bungling-burglar",
            "Bungling Burglar",
            "His plan allowed for everything except children.",
            tough=3,
            quick=3,
            tags="grown-up",
            gear="club",
            hindrances="growth-spurt",
            effects=[OnlyBruises()],
        ),
        Npc(
            "phantom-of-the-pier",
            "Phantom of the Pier",
            "It glows, it wails, and it wears the same shoes as the mayor.",
            tough=3,
            quick=4,
            smart=3,
            max_health=9,
            tags="grown-up",
            gear="club",
            edges="dodgeball-legend",
            effects=[
                OnlyBruises(),
                Advantage(situation="attack"),
                On(
                    "encounter-start",
                    [
                        CallCheck(
                            "smart",
                            aim="foes",
                            situation="fear",
                            failure=[AddCondition("flustered", turns=1, aim="target")],
                        )
                    ],
                ),
            ],
        ),
    ]
