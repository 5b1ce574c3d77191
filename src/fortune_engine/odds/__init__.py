"""For GMs and designers: exact odds and simulation, from the same machine that plays the game."""

from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.odds.fights import fight
from fortune_engine.odds.one_move import Advice, advise, draw, move
from fortune_engine.odds.outcomes import FightOdds, Outcome
from fortune_engine.odds.simulation import Simulation, simulate
from fortune_engine.odds.tactics import Tactics, random_foe, weakest_foe

__all__ = [
    "Advice",
    "Distribution",
    "FightOdds",
    "Outcome",
    "Simulation",
    "Tactics",
    "advise",
    "draw",
    "fight",
    "move",
    "random_foe",
    "simulate",
    "weakest_foe",
]
