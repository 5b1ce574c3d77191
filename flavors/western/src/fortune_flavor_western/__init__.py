"""The western flavor for fortune-engine."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_western.conditions import fortune_conditions
from fortune_flavor_western.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_western.grit import fortune_counters
from fortune_flavor_western.npcs import fortune_npcs
from fortune_flavor_western.people import fortune_character_types, fortune_genre_rules
from fortune_flavor_western.traits import fortune_edges, fortune_hindrances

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
]


@hookimpl
def fortune_flavor() -> Flavor:
    return Flavor(
        "western",
        "Western",
        "Six-shooters that jam, Grit to spend, and a tonic of doubtful virtue.",
        version="0.3.0",
    )
