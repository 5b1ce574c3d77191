"""Honest steel, and spells that backfire."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_sword_and_sorcery.conditions import fortune_conditions
from fortune_flavor_sword_and_sorcery.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_sword_and_sorcery.npcs import fortune_npcs
from fortune_flavor_sword_and_sorcery.people import (
    fortune_character_types,
    fortune_edges,
    fortune_genre_rules,
    fortune_hindrances,
)
from fortune_flavor_sword_and_sorcery.spells import fortune_powers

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
        "sword-and-sorcery", "Sword and Sorcery", "Honest steel, and spells that backfire.", version="0.3.0"
    )
