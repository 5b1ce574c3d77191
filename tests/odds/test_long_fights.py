"""Only a fight that cannot end is a stalemate, and each figure of a simulation says what it rests on."""

import math
import random
import statistics

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.odds import stalemates
from fortune_engine.odds.simulated import batches, run_log
from fortune_engine.odds.simulated.intervals import of_mean, wilson
from helpers import after, duel, plain_fight, plain_simulation

PLATE = {"gear": fe.Homebrew("Plate", armor=9)}
TANK = {"tough": 3, "quick": 1, "smart": 2, "gear": "heavy-armor"}


def slog(health, **house_rules):
    """Only a Major Success gets 1 damage through, and the Orc can do nothing at all."""
    return duel(ann=TANK, orc={"quick": 1, "max_health": health, "gear": "light-armor"}, **house_rules)


def test_a_slow_win_is_a_win():
    exact, estimate = plain_fight(slog(60), tolerance=1e-4), plain_simulation(slog(60), runs=20, seed=1)
    assert exact.players > 0.999
    assert exact.rounds.mean() == pytest.approx(600, abs=1)
    assert estimate.players == 1


def test_a_win_that_waits_over_100_rounds_for_its_one_blow_is_a_win():
    game = slog(1, deck={-1: 100, 1: 99, 2: 1})
    assert plain_fight(game).players == pytest.approx(1 - (199 / 200) ** 1000)
    assert plain_simulation(game, runs=30, seed=1).players >= 0.9


def test_a_fight_past_the_limit_of_rounds_says_so(monkeypatch):
    monkeypatch.setattr(stalemates, "MAX_ROUNDS", 40)
    for result in (plain_fight(slog(60)), plain_simulation(slog(60), runs=5)):
        assert (result.overlong, result.stalemate) == (pytest.approx(1), 0)
        assert "past the limit of rounds" in str(result).lower()
    _, events = odds.autoplay(after(slog(60), fe.StartEncounter()), [fe.GM, "ann"])
    assert "may yet end" in str(events[-1])


@pytest.mark.parametrize("policy", [fe.Spend(), fe.Spend(redraw=True, soak=True, gm=True)])
def test_a_stalemate_is_known_whatever_fortune_piles_up(policy):
    game = duel(ann=PLATE, orc=PLATE)
    for result in (plain_fight(game, policy=policy), plain_simulation(game, runs=10, policy=policy)):
        assert (result.stalemate, result.overlong) == (pytest.approx(1), 0)


def test_only_the_part_that_gets_stuck_is_a_stalemate():
    # One shot, which hits half the time.
    game = duel(
        fl.Gear("bomb", "Bomb", rating=20, uses=1), ann=TANK | {"gear": ["bomb", PLATE["gear"]]}, orc=PLATE
    )
    result = plain_fight(game)
    assert (result.players, result.stalemate) == (pytest.approx(0.5), pytest.approx(0.5))


def test_pcs_and_their_allies_are_told_apart():
    game = duel(ann=PLATE, elf={"side": "players", "health": 1})
    for result in (plain_fight(game, tolerance=1e-3), plain_simulation(game, runs=50, seed=1)):
        assert result.any_pc_down == 0 < result.any_player_down == result.down["elf"]


def test_a_chance_from_the_listed_outcomes_gets_the_interval_of_those_runs(monkeypatch):
    monkeypatch.setattr(run_log, "ROWS_KEPT", 2)
    monkeypatch.setattr(batches, "BATCH", 50)
    result = plain_simulation(duel(ann={"health": 1}, orc={"health": 1}), runs=1_000, seed=1)
    listed = result.outcomes.chance(lambda end: end.winner == "players")
    assert result.interval(listed) == wilson(float(listed), 50, 0.95)
    assert result.interval(result.down["ann"]) == wilson(float(result.down["ann"]), 1_000, 0.95)


def test_a_chance_among_the_fights_that_end_gets_the_interval_of_those():
    game = duel(
        fl.Gear("bomb", "Bomb", rating=20, uses=1), ann=TANK | {"gear": ["bomb", PLATE["gear"]]}, orc=PLATE
    )
    result = plain_simulation(game, runs=100, seed=1)
    ended = sum(row["ended"] for row in result.records() if row["who"] == "ann")
    assert 30 < ended < 70
    assert result.interval(result.rounds.at_most(1)) == wilson(1.0, ended, 0.95)


@pytest.mark.parametrize("runs", [2, 3, 5, 10, 30, 200])
@pytest.mark.parametrize("ending", [0.1, 0.53, 0.9])
def test_the_interval_of_the_rounds_covers_their_mean_at_few_runs(runs, ending):
    """A fight that ends in each round with one chance has a long tail, and a mean of 1 over that chance."""
    pick, covered = random.Random(1), 0
    for _ in range(1_000):
        rounds = [1 + int(math.log(1 - pick.random(), 1 - ending)) for _ in range(runs)]
        low, high = of_mean(statistics.fmean(rounds), statistics.pvariance(rounds), runs, 0.95)
        covered += low <= 1 / ending <= high
    assert covered >= 930


def test_a_budget_is_used_up_sooner_where_each_step_is_slower():
    def fits(items):
        try:
            odds.move(duel(ann={"gear": ["rock"] * items}), fe.Attack("ann", "orc"), budget=200)
        except fe.BudgetError:
            return False
        return True

    assert (fits(3), fits(300)) == (True, False)


def test_whoever_is_down_counts_in_a_fight_that_never_ends():
    game = duel(ann=PLATE, bob={"health": 0}, orc=PLATE)
    for result in (plain_fight(game), plain_simulation(game, runs=5, seed=1)):
        assert result.stalemate > 0.9
        assert result.any_pc_down == result.down["bob"] > 0.9
