"""Fit the numbers of sensible play: `python tests/benchmarks/fit_tuning.py [fights] [file ...]`.

It plays so many fights in each shipped scene, each of the tests' fights, and each scene file that is named.
In each fight both sides play with every number moved up or down, each independently of all the rest. So the
fights with a number up, less those with it down, tell what raising it brings. The script prints that, and the
record with each number moved where it plainly pays. A term that can be switched off is off when it is down,
so one that brings nothing is seen, and can go.
"""

import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import fmean, linear_regression, stdev

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.outcomes import Fighters, as_game
from fortune_engine.odds.sensible.answer import best_answer
from fortune_engine.odds.sensible.tuning import TUNED
from fortune_engine.odds.sensible.turn import aims_in_order, moves_in_order
from fortune_engine.odds.simulated.plan_search import score
from fortune_engine.odds.simulated.runs import Job
from one_line_plans import FIGHTS, SHIPPED

NAMES, STEP, VARIANTS = [field.name for field in attrs.fields(type(TUNED))], 1.5, 64
# Some support is divided by its weight, so that is only nearly off.
OFF = dict.fromkeys(["trump", "bad", "glut", "now_and_then"], 0.0) | {"support": 1e-3}
# In a close fight, 1 of score is about this many points of the chance to win.
POINTS = 50


def moved(name, up):
    return getattr(TUNED, name) * STEP if up else OFF.get(name, getattr(TUNED, name) / STEP)


def move(tunings, game, who):
    table = table_of(game)
    ordered = aims_in_order(table, who, tunings[table[who].side == "players"])
    return next(moves_in_order(table, who, ordered))[0]


def answer(tunings, game):
    table = table_of(game)
    return best_answer(table, tunings[table[table.stack[-1].about].side == "players"])


def measured(name, path, fights):
    """For each number, what raising it brings the NPCs and the players."""
    game, ups, endings = as_game(fe.load_scene(path), None), [], []
    # Columns of a Hadamard matrix are independent.
    columns = random.Random(name).sample(range(1, VARIANTS), 2 * len(NAMES))
    for variant in range(VARIANTS):
        row = [(variant & column).bit_count() % 2 for column in columns]
        tunings = [
            attrs.evolve(
                TUNED, **{each: moved(each, up) for each, up in zip(NAMES, row[side::2], strict=True)}
            )
            for side in range(2)
        ]
        play = partial(answer, tunings), partial(move, tunings)
        job = Job(game.rules, game._state, Fighters.of(game), *play, fe.Rng(name))
        for _ in range(fights // VARIANTS):
            endings.append(job.fight(job.keeper(job.state, job.rng_of(len(ups))), None, 40))
            ups.append(row)
    cards, scores = [each.cards for each in endings], [score(job, "players", each) for each in endings]
    line = linear_regression(cards, scores)
    left = [POINTS * (y - line.slope * x - line.intercept) for x, y in zip(cards, scores, strict=True)]
    gains = [
        2 * fmean(y if row[n] else -y for row, y in zip(ups, left, strict=True)) for n in range(len(columns))
    ]
    return [(-npcs, players) for npcs, players in zip(gains[::2], gains[1::2], strict=True)]


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 1_024
    scenes = SHIPPED | FIGHTS | {file: file for file in sys.argv[2:]}
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(measured, scenes, scenes.values(), repeat(fights)))
    print("Points gained from down to up, over all scenes. The error is of both sides' gains together.")
    print(f"{'number':14} {'down':>5} {'up':>5} {'NPCs':>6} {'PCs':>6} {'error':>6}")
    fitted = {}
    for place, name in enumerate(NAMES):
        npcs, players = (fmean(gains[place][side] for gains in results) for side in range(2))
        # Two other numbers' joint effect can pass for this one's in a scene, so the scenes' scatter is used.
        error = 2 * stdev(sum(gains[place]) for gains in results) / math.sqrt(len(results))
        if name not in OFF and abs(npcs + players) > error:
            fitted[name] = round((getattr(TUNED, name) + moved(name, npcs + players > 0)) / 2, 2)
        ends = f"{moved(name, False):5.2f} {moved(name, True):5.2f}"
        print(f"{name:14} {ends} {npcs:+6.1f} {players:+6.1f} {error:6.1f}")
    print(attrs.evolve(TUNED, **fitted))
