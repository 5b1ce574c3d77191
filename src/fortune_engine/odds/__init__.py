"""For GMs and designers: exact odds, simulation and advice, from the same machine that plays the game."""

from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.odds.autoplaying import autoplay
from fortune_engine.odds.exact.exact_fight import fight
from fortune_engine.odds.exact.good_enough import is_good_enough
from fortune_engine.odds.exact.one_move import Advice, advise, draw, move
from fortune_engine.odds.outcomes import FightOdds, Outcome
from fortune_engine.odds.outside_fights.campaigns import Evenings, Flow, evenings
from fortune_engine.odds.outside_fights.races import Race, race
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.ranking import Ranked, rank
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.simulated.assessment import Assessment
from fortune_engine.odds.simulated.comparison import Comparison, compare, compare_each
from fortune_engine.odds.simulated.contributions import Contribution
from fortune_engine.odds.simulated.gauntlets import gauntlet
from fortune_engine.odds.simulated.headcount import Headcount, how_many
from fortune_engine.odds.simulated.simulation import assess, simulate
from fortune_engine.odds.tactics import Tactics, random_foe, weakest_foe
from fortune_engine.odds.tuning_a_fight.tuner import Edit, tune
from fortune_engine.odds.what_if import with_house_rules

__all__ = [
    "Advice",
    "Assessment",
    "Comparison",
    "Contribution",
    "Distribution",
    "Edit",
    "Evenings",
    "FightOdds",
    "Flow",
    "Headcount",
    "Outcome",
    "Race",
    "Ranked",
    "Tactics",
    "advise",
    "assess",
    "autoplay",
    "compare",
    "compare_each",
    "draw",
    "evenings",
    "fight",
    "gauntlet",
    "how_many",
    "is_good_enough",
    "move",
    "race",
    "random_foe",
    "rank",
    "sensible_answer",
    "sensible_move",
    "simulate",
    "tune",
    "weakest_foe",
    "with_house_rules",
]
