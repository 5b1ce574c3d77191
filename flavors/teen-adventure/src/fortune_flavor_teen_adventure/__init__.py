"""The teen adventure flavor for fortune-engine."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_teen_adventure.conditions import fortune_conditions
from fortune_flavor_teen_adventure.friends import fortune_counters
from fortune_flavor_teen_adventure.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_teen_adventure.npcs import fortune_npcs
from fortune_flavor_teen_adventure.people import fortune_character_types, fortune_genre_rules
from fortune_flavor_teen_adventure.traits import fortune_edges, fortune_hindrances, fortune_powers

__all__ = [
    "fortune_character_types",
    "fortune_conditions",
    "fortune_counters",
    "fortune_edges",
    "fortune_flavor",
    "fortune_gear",
    "fortune_genre_rules",
    "fortune_healing_methods",
    "fortune_hindrances",
    "fortune_npcs",
    "fortune_powers",
]


@hookimpl
def fortune_flavor() -> Flavor:
    return Flavor(
        "teen-adventure",
        "Teen Adventure",
        "Friends who help each other, and get home by dark with nothing worse than bruises.",
        version="0.3.0",
    )
