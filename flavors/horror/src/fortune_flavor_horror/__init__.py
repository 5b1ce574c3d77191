"""Ordinary people, old monsters and dread that grows."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_horror.conditions import fortune_conditions
from fortune_flavor_horror.dread import fortune_counters
from fortune_flavor_horror.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_horror.npcs import fortune_npcs
from fortune_flavor_horror.people import (
    fortune_character_types,
    fortune_edges,
    fortune_genre_rules,
    fortune_hindrances,
    fortune_powers,
)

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
    return Flavor("horror", "Horror", "Ordinary people, old monsters and dread that grows.", version="0.3.0")
