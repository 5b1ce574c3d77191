"""The fit behind the search for plans, on made-up trials whose true effects are known."""

import math
import random

import pytest

from fortune_engine.odds.simulated.standings import Belief, Entrant, standings

VAGUE = Belief(-0.3, 0.5)


def in_full(start, end):
    return dict.fromkeys(range(start, end), 1)


def leads(effects, trials, seed=1):
    """Each slot's beliefs, less that of having no order, after fights that are only won or lost."""
    rng = random.Random(seed)
    given = [[rng.randrange(len(slot)) for slot in effects] for _ in range(trials)]
    odds = [0.5 + sum(slot[place] for slot, place in zip(effects, row, strict=True)) for row in given]
    scores = [rng.random() < 1 / (1 + math.exp(-each)) for each in odds]
    slots = [
        [
            Entrant({n: 1 for n, row in enumerate(given) if row[slot] == place}, VAGUE if place else Belief())
            for place in range(len(orders))
        ]
        for slot, orders in enumerate(effects)
    ]
    return [[each.mean - slot[0].mean for each in slot] for slot in standings(scores, slots)]


def test_it_finds_each_effect_though_other_slots_hold_ruinous_orders():
    effects = [[0, 1.0, -0.5], [0, -3.0], [0, 0.0, 2.0]]
    for found, true in zip(leads(effects, 8_000), effects, strict=True):
        assert found == pytest.approx(true, abs=0.2)


def test_an_order_that_was_never_tried_is_as_it_was_believed_to_be():
    none, untried = standings([1, 0, 1, 1], [[Entrant(in_full(0, 4), Belief()), Entrant({}, VAGUE)]])[0]
    assert untried.mean - none.mean == pytest.approx(VAGUE.mean, abs=0.01)
    assert untried.variance > 0.4


def test_a_few_lucky_trials_count_for_little():
    scores = [1, 0] * 20 + [1, 1]
    none, lucky = standings(scores, [[Entrant(in_full(0, 40), Belief()), Entrant(in_full(40, 42), VAGUE)]])[0]
    assert abs(lucky.mean - none.mean) < 0.5


@pytest.mark.parametrize("score", [0, 1])
def test_a_fight_that_always_ends_alike_leaves_no_order_ahead(score):
    slot = [Entrant(in_full(0, 50), Belief()), Entrant(in_full(50, 100), VAGUE)]
    none, order = standings([score] * 100, [slot])[0]
    assert order.mean < none.mean


def test_knowing_more_is_worth_the_mean_of_the_lead_that_it_may_show():
    rng, behind, leader = random.Random(1), Belief(-0.2, 0.05), Belief(0.1, 0.04)
    drawn = [max(0, rng.gauss(-0.2, 0.05**0.5) - rng.gauss(0.1, 0.2)) for _ in range(50_000)]
    assert behind.may_beat(leader) == pytest.approx(sum(drawn) / len(drawn), abs=0.001)


def test_an_order_that_can_hardly_matter_is_not_worth_more_trials():
    idle = Entrant(in_full(20, 40), Belief(0.0, 0.001**2))
    none, order = standings([1, 0] * 20, [[Entrant(in_full(0, 20), Belief()), idle]])[0]
    assert order.may_beat(none) < 0.001
