"""Hexes, capes and old bargains in a modern city."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_urban_fantasy.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_urban_fantasy.hexes import fortune_conditions
from fortune_flavor_urban_fantasy.npcs import fortune_npcs
from fortune_flavor_urban_fantasy.people import (
    fortune_character_types,
    fortune_edges,
    fortune_genre_rules,
    fortune_hindrances,
    fortune_powers,
)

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
        "urban-fantasy", "Urban Fantasy", "Hexes, capes and old bargains in a modern city.", version="0.3.0"
    )
