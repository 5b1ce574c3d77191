"""The cost of sensible play in the shipped scenes, from cold, in rolls of `d20.roll("4d10kh3")`."""

import gc
import statistics
import subprocess
import sys
import time
import timeit
from functools import cache, partial
from pathlib import Path

import d20

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.odds.sensible.support import forget

ROOT = Path(__file__).parents[2]
SCENES = {path.parent.name: path for path in sorted(ROOT.glob("flavors/*/scene.toml"))}
SCENES |= {"ambush": ROOT / "docs/examples/ambush.toml"}


def in_rolls(work):
    """`work` is given a function that times the peer, so that a change of pace falls on both."""
    laps = []

    def roll(*_):
        laps.append(timeit.timeit(partial(d20.roll, "4d10kh3"), number=500))

    forget()
    gc.collect()
    start = time.perf_counter()
    roll(), work(roll), roll()
    return (time.perf_counter() - start - sum(laps)) / (statistics.fmean(laps) / 500)


@cache
def assessing():
    def cost(scene):
        return in_rolls(lambda roll: odds.assess(scene, seed=1, progress=roll))

    return {name: cost(fe.load_scene(path)) for name, path in SCENES.items()}


def slowest(costs):
    name = max(costs, key=costs.get)
    return costs[name], name


def ranking():
    """Every turn and decision of one fight in each scene."""
    costs = {}
    for name, path in SCENES.items():
        scene = fe.load_scene(path)
        game, _ = fe.play(scene.new_game(seed=1), scene.opening)
        while game.pending or len(game.standing_sides) > 1:
            costs[name] = max(costs.get(name, 0), in_rolls(lambda _, game=game: odds.rank(game, fe.GM)))
            game, _ = fe.play(game, odds.rank(game, fe.GM)[0].move)
    return slowest(costs)


def peak_megabytes(within):
    """On Linux. `ru_maxrss` would not do, since a child starts with its parent's."""
    program = (
        "import re, sys, fortune_engine as fe; from fortune_engine import odds; "
        "odds.assess(fe.load_scene(sys.argv[1]), within=float(sys.argv[2]), seed=1); "
        r"print(int(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1]) / 1024)"
    )
    return float(subprocess.check_output([sys.executable, "-c", program, SCENES["horror"], str(within)]))


def memory():
    usual, tenfold = peak_megabytes(0.03), peak_megabytes(0.03 / 10**0.5)
    return tenfold / usual, f"{tenfold:.0f} MB against {usual:.0f} MB"


ROWS = [
    (
        "assess, the median scene / d20 4d10kh3",
        150_000,
        lambda: (
            statistics.median(assessing().values()),
            ", ".join(f"{n} {c:,.0f}" for n, c in assessing().items()),
        ),
    ),
    ("assess, the slowest scene / d20 4d10kh3", 500_000, lambda: slowest(assessing())),
    ("rank, the slowest turn / d20 4d10kh3", 6_000, ranking),
    ("assess, memory at ten times the runs", 1.56, memory),
]
