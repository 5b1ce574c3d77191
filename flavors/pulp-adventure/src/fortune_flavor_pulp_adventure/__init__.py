"""The pulp adventure flavor for fortune-engine."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_pulp_adventure.conditions import fortune_conditions
from fortune_flavor_pulp_adventure.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_pulp_adventure.npcs import fortune_npcs
from fortune_flavor_pulp_adventure.people import fortune_character_types, fortune_genre_rules
from fortune_flavor_pulp_adventure.traits import fortune_edges, fortune_hindrances, fortune_powers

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
    "fortune_powers",
]


@hookimpl
def fortune_flavor() -> Flavor:
    return Flavor(
        "pulp-adventure",
        "Pulp Adventure",
        "Lost cities, masked villains, and cliffhangers that turn bad fortune into good.",
        version="0.3.0",
    )
