"""The war drama flavor for fortune-engine."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_war_drama.conditions import fortune_conditions
from fortune_flavor_war_drama.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_war_drama.npcs import fortune_npcs
from fortune_flavor_war_drama.people import fortune_character_types, fortune_genre_rules
from fortune_flavor_war_drama.traits import fortune_edges, fortune_hindrances

__all__ = [
    "fortune_character_types",
    "fortune_conditions",
    "fortune_edges",
    "fortune_flavor",
    "fortune_gear",
    "fortune_genre_rules",
    "fortune_healing_methods",
    "fortune_hindrances",
    "fortune_npcs",
]


@hookimpl
def fortune_flavor() -> Flavor:
    return Flavor(
        "war-drama",
        "War Drama",
        "A squad under suppressing fire, and the leader who keeps it moving.",
        version="0.3.0",
    )
