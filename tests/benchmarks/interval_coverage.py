"""Whether the intervals hold under a plan: `python tests/benchmarks/interval_coverage.py [scene ...]`.

For each scene it plays many runs under the plans that the search finds. It then draws runs at random from
those, stops as `assess` does, and counts how often the interval holds the share won of them all.
"""

import random
import sys
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from fortune_engine.odds.simulated.batches import BATCH
from fortune_engine.odds.simulated.control_variate import Streak, Trend
from fortune_engine.odds.simulated.simulator import Within
from one_line_plans import FIGHTS, SHIPPED, Contender, default_job

RUNS, TRIES = 1_500, 1_000
# Honest intervals fall below this in fewer than one check in 500.
LEAST = 0.93


def assessed(runs, rng):
    trend = Trend()
    while True:
        for won, cards in rng.choices(runs, k=BATCH):
            trend.add(won, cards)
        estimate = Streak((trend,)).estimate
        if Within(0.03).runs_needed(trend.runs, estimate) == trend.runs:
            return estimate


def coverage(name):
    _, job = default_job(fe.load_scene((SHIPPED | FIGHTS).get(name, name)), seed=1)
    played, rng = Contender(job).played(RUNS), random.Random(1)
    # The luck of all fights comes to nothing, so that of these, which stand for them, is made to.
    usual = round(fmean(cards for _, cards in played))
    runs = [(winner == fe.PLAYERS, cards - usual) for winner, cards in played]
    truth = fmean(won for won, _ in runs)
    held = fmean(low <= truth <= high for _, low, high in (assessed(runs, rng) for _ in range(TRIES)))
    print(f"{name}: the players win {truth:.0%}, and the interval holds that in {held:.1%}", flush=True)
    return held


if __name__ == "__main__":
    sys.exit(min([coverage(name) for name in sys.argv[1:] or ["horror", "space-opera"]]) < LEAST)
