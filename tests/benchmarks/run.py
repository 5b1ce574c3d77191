"""The benchmarks: `python tests/benchmarks/run.py [WORD ...]`. Each is a ratio to a peer in the same run."""

import gc
import os
import platform
import statistics
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path

import d20

import fortune_engine as fe
from fortune_engine import odds

sys.path.insert(0, str(Path(__file__).parents[1]))

import growth as growing
import sensible

import oracles
from helpers import npc, pc, plain_fight, plain_simulation

RULES = fe.load_rules()
DUEL = fe.new_game(RULES, [pc(RULES, "pc"), npc(RULES, "npc")], seed=1)


def seconds(function, calls, clock):
    start = clock()
    for _ in range(calls):
        function()
    return (clock() - start) / calls


def race(ours, peer, calls, laps=31, per=1, clock=time.process_time):
    """The median ratio over laps in which the two take turns, so that noise falls on both."""
    ours(), peer()
    gc.collect()
    times = [(seconds(ours, calls[0], clock) / per, seconds(peer, calls[1], clock)) for _ in range(laps)]
    medians = (f"{statistics.median(each) * 1e3:.3g} ms" for each in zip(*times, strict=True))
    return statistics.median(mine / theirs for mine, theirs in times), " against ".join(medians)


def growth(small, large):
    peaks = []
    for function in (small, large):
        gc.collect()
        tracemalloc.start()
        function()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return peaks[1] / peaks[0], f"{peaks[1] / 1e6:.2f} MB against {peaks[0] / 1e6:.2f} MB"


def skirmish(size):
    """Half PCs and half NPCs, with 2 in each attribute, a sword and light armor."""
    sides = ((pc, "pc"), (npc, "npc"))
    cast = [
        make(RULES, f"{name} {n}", gear=["sword", "light-armor"])
        for make, name in sides
        for n in range(size // 2)
    ]
    return fe.new_game(RULES, cast, seed=1)


def attacks(game):
    """One attack after another, over 200 seeds, with the move built each time as a user builds it."""
    seeded = cycle([fe.play(game, fe.Reseed(seed))[0] for seed in range(200)])
    return lambda: fe.play(next(seeded), fe.Attack("pc-0", "npc-0"))


def with_traits():
    """A PC whose edge applies to the attack, and who has a hindrance too."""
    rules = fe.load_rules("space-opera")
    shooter = pc(rules, "pc 0", edge="dead-eye", hindrance="posted-bounty", gear=["pistol", "light-armor"])
    return fe.new_game(rules, [shooter, npc(rules, "npc 0", gear=["sword", "light-armor"])])


def in_encounter(size):
    return fe.play(skirmish(size), fe.StartEncounter())[0]


def simulated(runs, executor=None):
    return partial(plain_simulation, skirmish(8), runs=runs, seed=1, executor=executor)


def crowd(size):
    return partial(plain_simulation, skirmish(size), runs=2, seed=1)


def over_budget(items):
    game = fe.new_game(
        RULES, [make(RULES, name, gear=["rock"] * items) for make, name in ((pc, "a"), (pc, "b"), (npc, "c"))]
    )

    def work():
        with suppress(fe.BudgetError):
            plain_fight(game, budget=20_000)

    return work


def loading(size):
    return partial(fe.loads, fe.dumps(skirmish(size)))


def two_workers():
    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(2) as two:
        return race(simulated(2_000, two), simulated(2_000, one), (1, 1), laps=5, clock=time.perf_counter)


d100, pool = partial(d20.roll, "1d100"), partial(d20.roll, "4d10kh3")
best_of_four = partial(oracles.icepool_net, oracles.DECK, 3, 1)
soaking = partial(plain_fight, DUEL, policy=fe.Spend(soak=True))

# The name, the highest ratio that we accept (if we hold it to one), and how to measure it.
BENCHMARKS = [
    ("draw of 3 / d20 1d100", 0.7, lambda: race(partial(fe.draw, fe.Rng(1), 3), d100, (2_000, 2_000))),
    ("attack / d20 4d10kh3", 3.0, lambda: race(attacks(with_traits()), pool, (600, 600))),
    ("odds of a draw / icepool", 0.625, lambda: race(partial(odds.draw, 3, 1), best_of_four, (100, 100))),
    ("duel / icepool", 0.625, lambda: race(partial(plain_fight, DUEL), oracles.icepool_duel, (2, 1), 15)),
    ("soaking duel / icepool", 0.125, lambda: race(soaking, oracles.icepool_soaking_duel, (3, 1), 5)),
    (
        "soaking duel / tuned icepool",
        None,
        lambda: race(soaking, oracles.icepool_soaking_duel_tuned, (1, 1), 9),
    ),
    ("4-against-4 fight / d20 4d10kh3", 75, lambda: race(simulated(100), pool, (1, 2_000), 11, per=100)),
    ("two workers / one", 0.78, two_workers),
    ("memory of 30,000 runs / of 3,000", 1.56, lambda: growth(simulated(3_000), simulated(30_000))),
    (
        "move among 1,000 / among 10",
        12.5,
        lambda: race(attacks(in_encounter(1_000)), attacks(in_encounter(10)), (200, 200)),
    ),
    ("loading time, 500 characters / 50", 15, lambda: race(loading(500), loading(50), (1, 10), 11)),
    ("loading memory, 500 characters / 50", 15, lambda: growth(loading(50), loading(500))),
    ("simulation, 1,000 characters / 100", 15, lambda: race(crowd(1_000), crowd(100), (1, 5), 5)),
    ("a budget's time, 300 items / 3", 2, lambda: race(over_budget(300), over_budget(3), (1, 1), 5)),
    *growing.GROWTH,
    *sensible.ROWS,
]


def main(words):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    misses = 0
    for name, most, measure in BENCHMARKS:
        if not words or any(word in name for word in words):
            ratio, detail = measure()
            missed = most is not None and ratio > most
            verdict = "" if most is None else f"{'MISS' if missed else 'ok'}, at most {most:,g}"
            print(f"{name:44} {ratio:11,.3f}  {verdict:20} {detail}", flush=True)
            misses += missed
    return misses


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
