"""The spy thriller flavor for fortune-engine."""

from fortune_engine.flavor import Flavor, hookimpl
from fortune_flavor_spy_thriller.conditions import fortune_conditions
from fortune_flavor_spy_thriller.cover import fortune_counters
from fortune_flavor_spy_thriller.gear import fortune_gear, fortune_healing_methods
from fortune_flavor_spy_thriller.npcs import fortune_npcs
from fortune_flavor_spy_thriller.people import fortune_character_types, fortune_genre_rules
from fortune_flavor_spy_thriller.traits import fortune_edges, fortune_hindrances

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
        "spy-thriller",
        "Spy Thriller",
        "Cover that erodes with every slip, and gadgets that work once.",
        version="0.3.0",
    )
