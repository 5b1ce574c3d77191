"""The cost of sensible play in the shipped scenes, from cold, in rolls of `d20.roll("4d10kh3")`."""

import gc
import signal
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
# So many rolls are timed, every so many seconds.
LAP, EVERY = 200, 0.06


def in_rolls(work):
    """An alarm times the peer all through the work, so that a change of pace falls on both."""
    laps = []

    def roll(*_):
        laps.append(timeit.timeit(partial(d20.roll, "4d10kh3"), number=LAP))

    forget()
    gc.collect()
    signal.signal(signal.SIGALRM, roll)
    start = time.perf_counter()
    roll()
    signal.setitimer(signal.ITIMER_REAL, EVERY, EVERY)
    work()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return (time.perf_counter() - start - sum(laps)) * LAP / statistics.harmonic_mean(laps)


@cache
def assessing():
    def cost(scene):
        return in_rolls(lambda: odds.assess(scene, seed=1))

    return {name: cost(fe.load_scene(path)) for name, path in SCENES.items()}


def slowest(costs):
    name = max(costs, key=costs.get)
    return costs[name], name


def turns(work):
    """The dearest turn or decision of one fight in each scene."""
    costs = {}
    for name, path in SCENES.items():
        scene = fe.load_scene(path)
        game, _ = fe.play(scene.new_game(seed=1), scene.opening)
        while game.pending or len(game.standing_sides) > 1:
            costs[name] = max(costs.get(name, 0), in_rolls(partial(work, game)))
            game, _ = fe.play(game, next_move(game))
    return slowest(costs)


def next_move(game):
    return odds.sensible_answer(game) if game.pending else odds.sensible_move(game, game.turn)


def crowd(times):
    """Fights of the healer's cast so many times over, once other fights have made its probes known."""
    scene = fe.load_scene(ROOT / "tests/odds/fights/healer.toml")
    cast = [fe.rename_character(c, id=f"{c.id}-{n}") for c in scene.characters for n in range(times)]
    play = partial(odds.simulate, fe.new_game(scene.rules, cast), runs=60)
    play(seed=1)
    return timeit.timeit(partial(play, seed=2), timer=time.process_time, number=1)


@cache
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
    ("rank, the slowest turn / d20 4d10kh3", 10_000, lambda: turns(lambda game: odds.rank(game, fe.GM))),
    (
        "autoplay, until another seat is up / d20 4d10kh3",
        10_000,
        lambda: turns(lambda game: odds.autoplay(game, [game.waiting_for])),
    ),
    ("a sensible fight, ten times the cast", 15, lambda: (crowd(10) / crowd(1), "")),
    ("assess, megabytes", 300, lambda: (peak_megabytes(0.03), "")),
    ("assess, memory at ten times the runs", 1.56, memory),
]
