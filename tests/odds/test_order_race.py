"""The race of orders, on made-up trials whose true effects are known."""

import math
import random

from fortune_engine.odds.simulated.order_race import FEWEST_TRIALS, MOST_TRIALS, Slot, Trial, race

SLOTS = [Slot("players", range(4)), Slot("npcs", range(4))]


def raced(log_odds, seed, budget=MOST_TRIALS, slots=SLOTS):
    """The winners, and the trials. `log_odds` gives the players' from the orders in the two slots."""
    rng, trials = random.Random(seed), []

    def play(racing, end):
        while len(trials) < end:
            given = tuple(rng.choice(places) for places in racing)
            score = rng.gauss(1 / (1 + math.exp(-log_odds(*given))), 0.22)
            trials.append(Trial(given, [True, True], {"players": score, "npcs": 1 - score}, 270))
        return trials

    return race(slots, play, budget), trials


def plain(ours, theirs):
    return [0, -0.5, 0.8, -2][ours] - [0, -0.6, -0.6, -3][theirs]


def test_it_finds_the_best_order_of_each_side_and_spends_little_on_the_ruinous():
    races = [raced(plain, seed) for seed in range(10)]
    assert [winners for winners, _ in races] == [(2, 0)] * 10
    for slot, best in enumerate([2, 0]):
        tried = [trial.given[slot] for _, trials in races for trial in trials]
        assert tried.count(3) < tried.count(best) / 2


def test_it_plays_no_trial_if_it_may_play_only_a_few():
    assert raced(plain, 1, FEWEST_TRIALS - 1) == ((0, 0), [])


def test_an_answer_that_pays_only_against_the_foes_best_order_is_found():
    def answered(ours, theirs):
        return [0, 0.6 if theirs == 1 else -0.8, -0.8, -0.8][ours] - [0, 1.5, 0, 0][theirs] + 0.5

    assert sum(raced(answered, seed)[0] == (1, 1) for seed in range(30)) >= 24


def test_an_order_that_helps_alone_is_dropped_if_it_spoils_a_better_one():
    def spoiling(habit, focus):
        return [[0, 1.4], [0.9, 0.8]][habit][focus] - 0.7

    slots = [Slot("players", range(2))] * 2
    assert sum(raced(spoiling, seed, slots=slots)[0] == (0, 1) for seed in range(200)) >= 190


def test_an_order_that_only_suits_the_foes_poor_orders_is_left_out():
    def flattered(ours, theirs):
        return [0, 0.8 if theirs else -0.5, -1, -1][ours] + (0.7 if theirs else 0)

    assert sum(raced(flattered, seed)[0] == (0, 0) for seed in range(60)) >= 50


def test_where_each_plan_has_an_answer_it_takes_the_pair_that_is_least_beaten():
    def going_round(ours, theirs):
        # Each corner is beaten by the next: by 1.5, 2.5, 1.5, and last by 0.5.
        return [[0, 0.5], [1.5, -1]][ours][theirs]

    slots = [Slot("players", range(2)), Slot("npcs", range(2))]
    assert sum(raced(going_round, seed, slots=slots)[0] == (0, 1) for seed in range(10)) >= 9
