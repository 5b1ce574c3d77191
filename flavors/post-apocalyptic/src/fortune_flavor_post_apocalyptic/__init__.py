"""Radiation, mutants and gear that wears out."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_post_apocalyptic.conditions import fortune_conditions, fortune_counters
from fortune_flavor_post_apocalyptic.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_post_apocalyptic.npcs import fortune_npcs
from fortune_flavor_post_apocalyptic.people import (
    fortune_character_types,
    fortune_edges,
    fortune_genre_rules,
    fortune_hindrances,
)
from fortune_flavor_post_apocalyptic.radiation import fortune_powers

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
        "post-apocalyptic", "Post-Apocalyptic", "Radiation, mutants and gear that wears out.", version="0.3.0"
    )
