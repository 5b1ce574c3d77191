"""Measure the numbers of the search for plans: `python tests/benchmarks/fit_search.py [searches]`.

Real fights are too slow, and their best plans unknown. So it races made-up orders, whose effects are spread
about as those that long searches found in the shipped scenes, and whose interplay is as in 25 homebrew
fights. For each number it prints what moving it down and up does to the trials, to the points that the best
single change to the plans would still gain, and to the share of searches in which that is more than 5.
"""

import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from statistics import fmean

import attrs

from fortune_engine.odds.simulated.order_race import MOST_TRIALS, Slot, Trial, race
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED

SIGNS = {"players": 1, "npcs": -1}
STEP, STEPS_IN_A_FIGHT = 1.6, 320
# The variance that the cards leave in a trial, as a share of a bare win's. The judge knows some fights less
# well than others, so an order that is heeded may add as much again.
NOISE = 0.18
# How far two orders together tend to lie from the sum of their effects, by how many of the two are strong.
# It is for orders of two sides, and then of one.
STRONG, INTERPLAY = 0.4, [(0.22, 0.15), (0.33, 0.42), (0.45, 0.8)]


def habit(rng):
    """`None` is never heeded."""
    effects = [
        None,
        rng.gauss(0, 0.07),
        rng.gauss(-0.15, 0.2),
        -rng.uniform(0.5, 1.3),
        -rng.uniform(1.5, 4),
        rng.uniform(0.25, 1.3),
    ]
    return rng.choices(effects, [45, 15, 20, 10, 5, 5])[0]


def focus(rng):
    return rng.choices(
        [None, rng.gauss(-0.2, 0.3), -rng.uniform(0.5, 1.3), rng.uniform(0.3, 1.5)], [20, 55, 15, 10]
    )[0]


class Fight:
    """Its slots hold the effects of their orders."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.slots, self.trials, self.start = [], [], rng.gauss(0.6, 0.7)
        for side in SIGNS:
            for _ in range(rng.choice([2, 3, 3, 4])):
                self.slots.append(Slot(side, [None, *(habit(rng) for _ in range(rng.choice([1, 1, 2, 3])))]))
            self.slots.append(Slot(side, [None, *(focus(rng) for _ in range(rng.choice([3, 4, 4, 5])))]))
        orders = [
            (n, place, slot.side, e)
            for n, slot in enumerate(self.slots)
            for place, e in enumerate(slot.orders)
            if e
        ]
        self.noise = {(n, place): rng.choice([0, 0, 0, NOISE]) for n, place, _, _ in orders}
        self.interplay = [
            (
                n,
                place,
                m,
                other,
                rng.gauss(0, INTERPLAY[(abs(a) > STRONG) + (abs(b) > STRONG)][side == whose]),
            )
            for (n, place, side, a), (m, other, whose, b) in combinations(orders, 2)
        ]

    def chance(self, given):
        """The players'."""
        odds = self.start + sum(
            SIGNS[s.side] * (s.orders[n] or 0) for s, n in zip(self.slots, given, strict=True)
        )
        odds += sum(
            more for n, place, m, other, more in self.interplay if (given[n], given[m]) == (place, other)
        )
        return 1 / (1 + math.exp(-odds))

    def play(self, racing, end):
        while len(self.trials) < end:
            given = tuple(self.rng.choice(places) for places in racing)
            chance = self.chance(given)
            # Most of the luck is taken out, and what is left of it is partly the win itself.
            noise = min(1, NOISE + sum(self.noise.get(each, 0) for each in enumerate(given)))
            luck = noise * ((self.rng.random() < chance) - chance)
            score = chance + luck + self.rng.gauss(0, math.sqrt(noise * (1 - noise) * chance * (1 - chance)))
            heeded = [slot.orders[n] is not None for slot, n in zip(self.slots, given, strict=True)]
            self.trials.append(Trial(given, heeded, {"players": score, "npcs": 1 - score}, STEPS_IN_A_FIGHT))
        return self.trials

    def missed(self, given):
        """The points that the best single change would gain."""
        return 100 * max(
            SIGNS[slot.side] * (self.chance([*given[:n], place, *given[n + 1 :]]) - self.chance(given))
            for n, slot in enumerate(self.slots)
            for place in range(len(slot.orders))
        )


def measured(searches, change):
    trials, missed = [], []
    for seed in range(searches):
        fight = Fight(seed)
        missed.append(
            fight.missed(race(fight.slots, fight.play, MOST_TRIALS, attrs.evolve(SEARCH_TUNED, **change)))
        )
        trials.append(len(fight.trials))
    words = ", ".join(f"{name} {value:.3g}" for name, value in change.items()) or "as tuned"
    return f"{words:28} {fmean(trials):6.0f} {fmean(missed):7.2f} {fmean(each > 5 for each in missed):7.1%}"


if __name__ == "__main__":
    # Made-up trials have no margin.
    numbers = [each for each in attrs.asdict(SEARCH_TUNED).items() if each[0] != "margin"]
    changes = [{}, *({name: value * by} for name, value in numbers for by in (1 / STEP, STEP))]
    print(f"{'':28} trials  missed  over 5")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(measured, int(sys.argv[1]) if sys.argv[1:] else 500), changes):
            print(line, flush=True)
