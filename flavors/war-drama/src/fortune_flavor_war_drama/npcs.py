"""NPCs, from pushover to boss."""

from fortune_engine.flavor import AddCondition, Immunity, Npc, On, Vulnerability, hookimpl
from fortune_flavor_war_drama.command import LEADS
from fortune_flavor_war_drama.gear import BLASTS, SHRAPNEL


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "conscript",
            "Conscript",
            "His coat was cut for a grown man.",
            max_health=2,
            gear="pistol",
            hindrances=["fresh-replacement", "freezes-up"],
        ),
        Npc(
            "line-infantry",
            "Line Infantry",
            "As cold, as tired and as far from home as you are.",
            quick=2,
            gear=["service-rifle", "steel-helmet"],
        ),
        Npc(
            "machine-gun-nest",
            "Machine Gun Nest",
            "Sandbags, a slit, and a field that nobody has crossed.",
            tough=2,
            gear="machine-gun",
            edges="digs-like-a-badger",
        ),
        Npc(
            "belfry-sniper",
            "Belfry Sniper",
            "You know of him only by who is missing at supper.",
            quick=3,
            smart=2,
            gear="scoped-rifle",
            edges="flanker",
            effects=[On("encounter-start", [AddCondition("zeroed-in")])],
        ),
        Npc(
            "enemy-captain",
            "Enemy Captain",
            "He taught geometry, and has laid out his guns accordingly.",
            tough=3,
            quick=3,
            smart=3,
            gear=["burp-gun", "steel-helmet"],
            edges="old-hand",
            effects=LEADS,
        ),
        Npc(
            "heavy-tank",
            "Heavy Tank",
            "You feel it in your teeth before it turns the corner.",
            tough=5,
            max_health=10,
            tags="vehicle",
            gear=["cannon", "machine-gun", "heavy-armor"],
            effects=[
                SHRAPNEL,
                Vulnerability(2, situation=BLASTS),
                Immunity(conditions="suppressed"),
            ],
        ),
    ]
