"""The benchmarks: `python tests/benchmarks/run.py`. Each is a ratio to a peer in the same run."""

import gc
import os
import platform
import statistics
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path

import d20

import fortune_engine as fe
from fortune_engine import odds

sys.path.insert(0, str(Path(__file__).parents[1]))

import oracles
from helpers import npc, pc

RULES = fe.load_rules()


def seconds(function, calls):
    gc.collect()
    start = time.perf_counter()
    for _ in range(calls):
        function()
    return (time.perf_counter() - start) / calls


def race(ours, peer, calls=(1, 1), laps=11):
    """The median ratio over laps in which the two take turns, so that noise falls on both."""
    ours(), peer()
    times = [(seconds(ours, calls[0]), seconds(peer, calls[1])) for _ in range(laps)]
    ratio = statistics.median(mine / theirs for mine, theirs in times)
    return ratio, " against ".join(
        f"{statistics.median(each) * 1e3:.3g} ms" for each in zip(*times, strict=True)
    )


def skirmish(size, seed=1, rules=RULES, **keywords):
    """Half PCs and half NPCs, with 2 in each attribute, a sword and light armor."""
    gear = ["sword", "light-armor"]
    cast = [
        make(rules, f"{name} {n}", gear=gear, **keywords)
        for make, name in ((pc, "pc"), (npc, "npc"))
        for n in range(size // 2)
    ]
    return fe.new_game(rules, cast, seed=seed)


def attacks(size, *, encounter=False, games=200):
    """One attack after another, each in a game with another seed."""
    game = skirmish(size)
    game = fe.play(game, fe.StartEncounter())[0] if encounter else game
    seeded = cycle([fe.play(game, fe.Reseed(seed))[0] for seed in range(games)])
    attack = fe.Attack("pc-0", "npc-0")
    return lambda: fe.play(next(seeded), attack)


def peak_memory(function):
    gc.collect()
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(small, large):
    low, high = peak_memory(small), peak_memory(large)
    return high / low, f"{high / 1e6:.2f} MB against {low / 1e6:.2f} MB"


def two_workers():
    game = skirmish(8)
    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(2) as two:
        runs = [
            lambda pool=pool: odds.simulate(game, runs=2_000, seed=1, executor=pool) for pool in (two, one)
        ]
        return race(*runs, laps=5)


def benchmarks():
    rng, four_a_side = fe.Rng(1), skirmish(8)
    duel = fe.new_game(RULES, [pc(RULES, "pc"), npc(RULES, "npc")], seed=1)
    usual, tenfold = fe.dumps(skirmish(50)), fe.dumps(skirmish(500))

    def pool_roll():
        return d20.roll("4d10kh3")

    def simulated(runs):
        return lambda: odds.simulate(four_a_side, runs=runs, seed=1)

    def one_fight():
        ratio, times = race(simulated(100), pool_roll, (1, 2_000))
        return ratio / 100, f"100 fights: {times}"

    return [
        (
            'draw(rng, 3) / d20.roll("1d100")',
            0.5,
            lambda: race(lambda: fe.draw(rng, 3), lambda: d20.roll("1d100"), (5_000, 5_000)),
        ),
        ('an attack / d20.roll("4d10kh3")', 1, lambda: race(attacks(2), pool_roll, (1_000, 1_000))),
        (
            "odds.draw(3, 1) / icepool",
            0.5,
            lambda: race(
                lambda: odds.draw(3, advantage=1), lambda: oracles.icepool_net(oracles.DECK, 3, 1), (200, 200)
            ),
        ),
        (
            "duel, no spending / icepool",
            0.5,
            lambda: race(lambda: odds.fight(duel), oracles.icepool_duel, (3, 3)),
        ),
        (
            "duel, soaking / icepool",
            0.1,
            lambda: race(
                lambda: odds.fight(duel, policy=fe.Spend(soak=True)), oracles.icepool_soaking_duel, (3, 1), 5
            ),
        ),
        ('a 4-against-4 fight / d20.roll("4d10kh3")', 60, one_fight),
        ("two workers / one", 1 / 1.6, two_workers),
        (
            "simulation's memory, 30,000 runs / 3,000",
            1.2,
            lambda: growth(simulated(3_000), simulated(30_000)),
        ),
        (
            "a move among 1,000 / among 10",
            10,
            lambda: race(attacks(1_000, encounter=True), attacks(10, encounter=True), (400, 400)),
        ),
        (
            "loading time, 500 characters / 50",
            12,
            lambda: race(lambda: fe.loads(tenfold), lambda: fe.loads(usual), (1, 10)),
        ),
        (
            "loading memory, 500 characters / 50",
            12,
            lambda: growth(lambda: fe.loads(usual), lambda: fe.loads(tenfold)),
        ),
    ]


def main(words):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for name, most, measure in benchmarks():
        if not words or any(word in name for word in words):
            ratio, detail = measure()
            missed |= ratio > most
            verdict = "ok  " if ratio <= most else "MISS"
            print(f"{name:44} {ratio:7.3f}  {verdict} (at most {most:.3g})  {detail}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
