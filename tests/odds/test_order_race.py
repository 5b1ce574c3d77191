"""The race of orders, on made-up trials whose true effects are known."""

import math
import random

import attrs

from fortune_engine.odds.simulated.order_race import FEWEST_TRIALS, MOST_TRIALS, Slot, Trial, race
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED

SLOTS = [Slot("players", range(4)), Slot("npcs", range(4))]


def raced(log_odds, seed, budget=MOST_TRIALS, tuning=SEARCH_TUNED):
    """The winners, and the trials. `log_odds` gives the players' from the two sides' orders."""
    rng, trials = random.Random(seed), []

    def play(racing, end):
        while len(trials) < end:
            given = [rng.choice(places) for places in racing]
            score = rng.gauss(1 / (1 + math.exp(-log_odds(*given))), 0.22)
            trials.append(Trial(given, [True, True], {"players": score, "npcs": 1 - score}, 270))
        return trials

    return race(SLOTS, play, budget, tuning), trials


def plain(ours, theirs):
    return [0, -0.5, 0.8, -2][ours] - [0, -0.6, -0.6, -3][theirs]


def test_it_finds_the_best_order_of_each_side_and_spends_little_on_the_ruinous():
    races = [raced(plain, seed) for seed in range(10)]
    assert [winners for winners, _ in races] == [[2, 0]] * 10
    for slot, best in enumerate([2, 0]):
        tried = [trial.given[slot] for _, trials in races for trial in trials]
        assert tried.count(3) < tried.count(best) / 2


def test_it_plays_no_trial_if_it_may_play_only_a_few():
    assert raced(plain, 1, FEWEST_TRIALS - 1) == ([0, 0], [])


def test_an_answer_that_pays_only_against_the_foes_best_order_is_found_more_often_for_the_discount():
    def answered(ours, theirs):
        return [0, 0.6 if theirs == 1 else -0.8, -0.8, -0.8][ours] - [0, 1.5, 0, 0][theirs] + 0.5

    undiscounted = attrs.evolve(SEARCH_TUNED, without_it=1.0)
    found, without = (
        sum(raced(answered, seed, tuning=tuning)[0] == [1, 1] for seed in range(30))
        for tuning in (SEARCH_TUNED, undiscounted)
    )
    assert found >= 24
    assert found > without
