import multiprocessing
import os
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given, settings

import fortune_engine as fe
from fortune_engine import testing
from fortune_engine.odds.simulated import batches, run_log, runs
from fortune_engine.odds.simulated.control_variate import Trend
from helpers import duel, npc, pc, plain_fight, plain_simulation, rules_with

ARMED = {"gear": "sword", "health": 3}
EVERYTHING = fe.Spend(redraw=True, soak=True, luck_points=True, gm=True)
SURE = 0.99999


def agree(exact, estimate):
    chances = [(exact.players, estimate.players), (exact.any_player_down, estimate.any_player_down)]
    for chance, share in chances + [(exact.down[who], estimate.down[who]) for who in exact.down]:
        low, high = estimate.interval(share, confidence=SURE)
        assert low - exact.undecided <= chance <= high
    low, high = estimate.rounds_interval(confidence=SURE)
    # When every run took one round, the interval has no width.
    assert low - 0.01 <= exact.rounds.mean() <= high + 0.01


@settings(max_examples=5)
@given(testing.house_rules())
def test_simulation_agrees_with_the_exact_fight(house_rules):
    rules = fe.load_rules(house_rules=house_rules)
    game = fe.new_game(rules, [pc(rules, "Ann", luck=15, **ARMED), npc(rules, "Orc", **ARMED)])
    agree(
        plain_fight(game, policy=EVERYTHING, tolerance=1e-4),
        plain_simulation(game, runs=500, seed=1, policy=EVERYTHING),
    )


def test_simulation_agrees_for_two_against_one():
    game = duel(ann=ARMED, bob=ARMED, orc={"gear": "sword"})
    agree(plain_fight(game, tolerance=1e-5), plain_simulation(game, runs=2_000, seed=1))


def test_one_seed_gives_one_result_whatever_the_workers():
    game, keywords = (
        duel(ann=ARMED, orc=ARMED, bob=ARMED, elf=ARMED),
        {"runs": 450, "seed": 7, "policy": EVERYTHING},
    )
    alone = plain_simulation(game, **keywords)
    spawned = ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(1), ThreadPoolExecutor(3), spawned):
        with executor:
            assert plain_simulation(game, executor=executor, **keywords) == alone
    assert plain_simulation(game, **keywords | {"seed": 8}) != alone


def test_progress_counts_up_and_only_so_many_batches_wait(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    submitted, calls = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, *call):
            submitted.append(call)
            return super().submit(*call)

    with Counting(1) as executor:
        plain_simulation(
            duel(ann=ARMED),
            runs=201,
            executor=executor,
            progress=lambda *call: calls.append((*call, len(submitted))),
        )
    assert [call[:2] for call in calls] == [(done, 201) for done in [*range(2, 201, 2), 201]]
    assert calls[0][2] == 64


def test_outcomes_stop_growing_in_a_large_fight(monkeypatch):
    monkeypatch.setattr(run_log, "ROWS_KEPT", 200)
    monkeypatch.setattr(batches, "BATCH", 5)
    rules = rules_with()
    game = fe.new_game(
        rules, [make(rules, f"{make.__name__} {n}", **ARMED) for make in (pc, npc) for n in range(10)]
    )
    result = plain_simulation(game, runs=30, seed=1)
    assert (len(result.outcomes), result.players + result.npcs) == (10, 1)


def test_the_interval_is_wilsons():
    result = plain_simulation(duel(orc={"health": 0}), runs=100)
    # The textbook figures for 50 and for 100 successes in 100 trials.
    assert result.interval(Fraction(1, 2)) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert result.interval(result.players) == pytest.approx((0.9630, 1), abs=1e-4)


def test_tactics_that_never_take_the_turn_are_stopped(monkeypatch):
    monkeypatch.setattr(runs, "MAX_MOVES_IN_A_ROUND", 50)
    with pytest.raises(fe.PolicyError, match="take no turn"):
        plain_simulation(duel(), runs=1, tactics=lambda game, who: fe.Check(who, "quick"))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"runs": 0}, "1 or more"),
        ({"runs": 10**7}, "limit"),
        ({"executor": 2}, "Executor"),
        ({"progress": 1}, "function"),
    ],
)
def test_bad_input(keywords, words):
    with pytest.raises(fe.FortuneError, match=words):
        plain_simulation(duel(), **keywords)


def test_bad_intervals():
    result = plain_simulation(duel(), runs=1)
    with pytest.raises(fe.BadValueError, match=r"result\.players"):
        result.interval("players")
    with pytest.raises(fe.BadValueError, match=r"0\.95"):
        result.interval(result.players, confidence=95)


def test_a_lambda_cannot_go_to_another_process():
    with ProcessPoolExecutor(1) as pool, pytest.raises(fe.BadValueError, match="top of a module"):
        plain_simulation(duel(), policy=lambda game: None, executor=pool)


def die(game, who):
    os._exit(1)


def test_a_worker_that_dies_is_named_as_the_cause():
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as pool, pytest.raises(fe.BadValueError, match="A worker stopped"):
        plain_simulation(duel(), runs=1, tactics=die, executor=pool)


def test_records_are_whole_though_only_the_first_are_kept(monkeypatch):
    game = duel(ann=ARMED, orc=ARMED)
    kept = plain_simulation(game, runs=130, seed=1).records()
    monkeypatch.setattr(run_log, "ROWS_KEPT", 60)
    assert plain_simulation(game, runs=130, seed=1).records() == kept
    assert len(kept) == 260


def test_memory_does_not_grow_with_the_runs(monkeypatch):
    monkeypatch.setattr(run_log, "ROWS_KEPT", 50)

    def peak(runs):
        tracemalloc.start()
        plain_simulation(duel(ann={"health": 1}, orc={"health": 1}), runs=runs, seed=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # A run that was kept would take about a thousand bytes.
    assert peak(1_100) - peak(100) < 300_000


def test_a_fight_without_players_says_which_side_wins():
    result = plain_simulation(duel(ann={"side": "elves"}, orc={"health": 0}), runs=30)
    assert str(result).startswith("Verdict: unrated\nWon by elves: 100%")


def test_a_run_with_freak_cards_keeps_some_weight():
    trend = Trend()
    for number in range(60):
        trend.add(number % 2 == 0, 10_000 + number % 2)
    trend.add(True, 11_000)
    assert 0 < trend.weight(1, 11_000) < trend.weight(1, 10_000)
