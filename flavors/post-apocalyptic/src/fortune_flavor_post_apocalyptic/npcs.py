"""What else survived, from pushover to boss."""

from fortune_engine.flavor import Damage, Npc, On, hookimpl
from fortune_flavor_post_apocalyptic.radiation import dose


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "crater-rat",
            "Crater Rat",
            "The size of a dog, and easy to spot at night.",
            max_health=2,
            tags="mutant",
            effects=[On("hit-dealt", [dose(1, "target")])],
        ),
        Npc(
            "toll-ganger",
            "Toll Ganger",
            "This is his road. It says so on his forehead.",
            quick=2,
            gear=["pipe-gun", "tire-armor"],
            hindrances="reeks-of-fuel",
        ),
        Npc(
            "shining-pilgrim",
            "Shining Pilgrim",
            "She has seen the light, and has brought some for you.",
            quick=3,
            smart=2,
            gear="core-thrower",
            tags="mutant",
            effects=[On("down", [dose(1, "foes")])],
        ),
        Npc(
            "rusted-sentry",
            "Rusted Sentry",
            "Please present a pass from a government that still exists.",
            tough=3,
            quick=3,
            gear=["relic-rifle", "road-sign-plate"],
            tags="machine",
        ),
        Npc(
            "water-baron",
            "Water Baron",
            "He bathes. He makes sure that everyone knows it.",
            tough=4,
            quick=3,
            smart=3,
            max_health=10,
            gear=["sawblade-axe", "road-sign-plate"],
            edges="knows-that-rattle",
            effects=[Damage(1, reach="allies")],
        ),
        Npc(
            "reactor-mother",
            "Reactor Mother",
            "She was the night shift. All of it.",
            tough=5,
            quick=5,
            smart=2,
            max_health=16,
            gear="rebar-maul",
            tags="mutant",
            effects=[On("turn-start", [dose(1, "foes")])],
        ),
    ]
