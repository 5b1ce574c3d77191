"""The fit behind the search for plans, on made-up trials whose true effects are known."""

import math
import random
from statistics import fmean, stdev

import pytest

from fortune_engine.odds.simulated.cholesky import Cholesky
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED
from fortune_engine.odds.simulated.standings import Belief, Standings


def fitted(sizes, trials, heeded=1.0):
    standings = Standings([True] * len(sizes), SEARCH_TUNED)
    for _ in range(4):
        standings.fit(trials, {(slot, n): heeded for slot, size in enumerate(sizes) for n in range(1, size)})
    return standings


def fought(sizes, log_odds, trials, seed=1):
    """After fights that are only won or lost."""
    rng = random.Random(seed)
    given = [tuple(map(rng.randrange, sizes)) for _ in range(trials)]
    return fitted(sizes, [(each, rng.random() < 1 / (1 + math.exp(-log_odds(*each)))) for each in given])


def test_it_finds_each_effect_though_other_slots_hold_ruinous_orders():
    standings = fought([3, 2, 3], lambda a, b, c: 0.5 + [0, 1, -0.5][a] - 3 * b + [0, 0, 2][c], 60_000)
    truth = {(1, 0, 0): 1, (2, 0, 0): -0.5, (0, 1, 0): -3, (0, 0, 1): 0, (0, 0, 2): 2}
    assert {each: standings.lead(each, (0, 0, 0)).mean for each in truth} == pytest.approx(truth, abs=0.2)


def test_it_finds_that_an_order_is_good_only_with_another():
    standings = fought([2, 2], lambda a, b: [[0, -1], [-1, 1]][a][b], 8_000)
    assert standings.lead((1, 0), (0, 0)).mean == pytest.approx(-1, abs=0.2)
    assert standings.lead((1, 1), (0, 1)).mean == pytest.approx(2, abs=0.2)


def test_the_error_that_it_claims_is_how_far_its_leads_scatter():
    leads = [fought([2], lambda a: 0.5 * a, 600, seed).lead((1,), (0,)) for seed in range(100)]
    claimed = fmean(each.variance for each in leads) ** 0.5
    assert claimed == pytest.approx(stdev(each.mean for each in leads), rel=0.2)


def test_an_order_that_was_never_tried_is_as_it_was_believed_to_be():
    untried = fitted([2], [((0,), score) for score in (1, 0, 1, 1)]).lead((1,), (0,))
    assert untried.mean == pytest.approx(-SEARCH_TUNED.usual_loss, abs=0.01)
    assert untried.variance > 0.4


def test_a_few_lucky_trials_count_for_little():
    trials = [((0,), 1), ((0,), 0)] * 20 + [((1,), 1)] * 2
    assert abs(fitted([2], trials).lead((1,), (0,)).mean) < 0.5


@pytest.mark.parametrize("score", [0, 1])
def test_a_fight_that_always_ends_alike_leaves_no_order_ahead(score):
    assert fitted([2], [((0,), score), ((1,), score)] * 50).lead((1,), (0,)).mean < 0


def test_knowing_more_is_worth_the_mean_of_the_lead_that_it_may_show():
    rng = random.Random(1)
    drawn = [max(0, rng.gauss(-0.3, 0.3)) for _ in range(50_000)]
    assert Belief(-0.3, 0.09).promise == pytest.approx(fmean(drawn), abs=0.001)


def test_an_order_that_can_hardly_matter_is_not_worth_more_trials():
    trials = [((order,), score) for order in (0, 1) for score in (0, 1)] * 10
    assert fitted([2], trials, heeded=0.001).lead((1,), (0,)).promise < 0.001


def test_equations_are_solved():
    solver = Cholesky([[4], [2, 5], [0, 1, 3]])
    assert solver.solved([0, -5, 7]) == pytest.approx([1, -2, 3])
    assert solver.inverse_square([0, -5, 7]) == pytest.approx(31)
