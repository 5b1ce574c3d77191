"""Blasters, starships and shields that recharge."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_space_opera.conditions import fortune_conditions
from fortune_flavor_space_opera.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_space_opera.npcs import fortune_npcs
from fortune_flavor_space_opera.people import (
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
        "space-opera", "Space Opera", "Blasters, starships and shields that recharge.", version="0.3.0"
    )
