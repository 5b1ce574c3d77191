import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.odds.simulated.control_variate import Streak, Trend
from fortune_engine.odds.simulated.paired_runs import PairedRuns
from fortune_engine.odds.simulated.runs import Ending
from helpers import PLAIN, duel, npc, plain_fight, plain_simulation

BASE = duel(ann={"health": 2}, orc={"health": 2})
ARMED = duel(ann={"health": 2, "gear": "knife"}, orc={"health": 2})


def test_the_interval_covers_the_exact_difference():
    truth = float(plain_fight(ARMED).players - plain_fight(BASE).players)
    found = [odds.compare(BASE, ARMED, within=0.08, seed=seed, **PLAIN) for seed in range(20)]
    # Of 20 honest intervals, fewer than 16 hold the truth less than once in 200 times.
    assert sum(each.interval[0] <= truth <= each.interval[1] for each in found) >= 16
    assert sum(each.difference for each in found) / 20 == pytest.approx(truth, abs=0.025)
    assert truth > 0.09
    assert max(each.interval[1] - each.interval[0] for each in found) <= 0.16


@pytest.mark.parametrize(
    ("chance", "gain", "shared"), [(0.5, 0.1, 0.9), (0.6, 0.01, 1), (0.95, 0.04, 0.5), (0.3, -0.2, 0)]
)
def test_it_covers_however_alike_the_fights_are(chance, gain, shared):
    """Made-up runs: each is won if a number, which its cards tell something of, is under its chance."""
    rng, held, ends = (
        random.Random(1),
        0,
        {won: odds.Outcome("players" if won else "npcs", ()) for won in (0, 1)},
    )
    for _ in range(200):
        trends = Trend(), Trend()
        runs = [], []
        for _ in range(100):
            one = rng.random()
            numbers = one, one if rng.random() < shared else rng.random()
            for trend, endings, number, p in zip(trends, runs, numbers, (chance, chance + gain), strict=True):
                cards = round(1e5 * (0.5 - number + rng.uniform(-0.5, 0.5)))
                trend.add(number < p, cards)
                endings.append(Ending(ends[number < p], None, 1, frozenset(), frozenset(), {}, cards, {}))
        pair = PairedRuns(*(Streak((trend,)) for trend in trends))
        pair.take(*runs)
        _, low, high = pair.estimate
        held += low <= gain <= high
    assert held >= 182


def test_shared_seeds_make_a_small_change_plain():
    first, second = (duel(ann={"health": health}) for health in (5, 4))
    found = odds.compare(first, second, within=0.025, seed=1, **PLAIN)
    low, high = found.interval
    apart = math.hypot(
        *(each.interval(each.players)[1] - each.players for each in (found.first, found.second))
    )
    assert (high - low) / 2 < 0.8 * apart
    assert low < plain_fight(second).players - plain_fight(first).players < high < 0
    assert str(found).startswith(f"The second fight is harder: {100 * float(found.difference):+.1f} points (")
    assert found.second == plain_simulation(second, runs=found.second.runs, seed=1)


def test_a_fight_is_no_different_from_itself():
    found = odds.compare(BASE, BASE, within=0.1, seed=1)
    assert found.difference == 0
    assert -0.05 < found.interval[0] < 0 < found.interval[1] < 0.05
    assert "may be no different" in str(found)


def test_several_share_one_first_on_any_executor():
    found = odds.compare_each(BASE, [ARMED, BASE], runs=50, seed=1, **PLAIN)
    assert found[0].first is found[1].first
    assert (found[0].second.runs, found[1].difference) == (50, 0)
    with ThreadPoolExecutor(2) as pool:
        assert odds.compare_each(BASE, ARMED, runs=50, seed=1, executor=pool, **PLAIN) == found[:1]


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ([], "at least one other"),
        ("b.toml", "Give a scene or a game"),
        (fe.new_game(BASE.rules, [npc(BASE.rules, "Orc")]), "only NPCs"),
    ],
)
def test_bad_input(others, words):
    with pytest.raises(fe.BadValueError, match=words):
        odds.compare_each(BASE, others)
