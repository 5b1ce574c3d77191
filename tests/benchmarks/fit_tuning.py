"""Fit the numbers of sensible play: `python tests/benchmarks/fit_tuning.py [fights for each scene]`.

One side plays with every number moved up or down at random, and the other as it is tuned. A regression then
tells what raising each number brings. It prints the record with each number moved where that plainly pays.
A term that can be switched off is off when it is moved down, so one that brings nothing is seen, and can go.
"""

import random
import sys
from functools import partial
from pathlib import Path

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.outcomes import Fighters, as_game
from fortune_engine.odds.plan_search import score
from fortune_engine.odds.regression import effects
from fortune_engine.odds.runs import Job
from fortune_engine.odds.sensible.answer import best_answer
from fortune_engine.odds.sensible.tuning import TUNED
from fortune_engine.odds.sensible.turn import aims_in_order, first_move
from one_line_plans import FIGHTS, SHIPPED

NAMES, STEP, VARIANTS = [field.name for field in attrs.fields(type(TUNED))], 1.5, 32
OFF = {"currency": 0.0, "readied": 1.0, "second_use": 0.0, "glut": 0.0, "urgency": 0.0}
OFF = {name: value for name, value in OFF.items() if name in NAMES}


def moved(name, up):
    return getattr(TUNED, name) * STEP if up else OFF.get(name, getattr(TUNED, name) / STEP)


def move(tunings, game, who):
    table = table_of(game)
    return first_move(table, who, aims_in_order(table, who, tunings[table[who].side == "players"]))


def answer(tunings, game):
    table = table_of(game)
    return best_answer(table, tunings[table[table.stack[-1].about].side == "players"])


def signs(variant, scene):
    """Rows of a Hadamard matrix, so that each number is raised independently of every other."""
    columns = random.Random(scene).sample(range(1, VARIANTS), len(NAMES))
    return [(variant & column).bit_count() % 2 for column in columns]


def measured(name, path, fights):
    """Both sides are varied at once. It gives each number's effect for each."""
    game, rows, scores = as_game(fe.load_scene(path), None), [], []
    for variant in range(VARIANTS):
        for turn in range(2):
            other = random.Random(f"{name} {turn}").sample(range(VARIANTS), VARIANTS)[variant]
            ups = signs(other, name), signs(variant, name)
            tunings = [
                attrs.evolve(TUNED, **{n: moved(n, up) for n, up in zip(NAMES, u, strict=True)}) for u in ups
            ]
            job = Job(
                game.rules,
                game._state,
                Fighters.of(game),
                partial(answer, tunings),
                partial(move, tunings),
                fe.Rng(name),
            )
            for _ in range(fights // VARIANTS // 2):
                ending = job.fight(job.table(job.state, job.rng_of(len(rows))), None, 40)
                rows.append([*(-up for up in ups[0]), *ups[1], ending.cards])
                scores.append(score(job, "players", ending))
    found = effects(list(zip(*rows, strict=True)), scores)
    return [(found[n], found[n + len(NAMES)]) for n in range(len(NAMES))]


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 1_024
    results = [measured(name, path, fights) for name, path in (SHIPPED | FIGHTS).items()]
    print(
        f"{'number':14} {'down':>5} {'up':>5}  points gained by the NPCs, and by the players, from down to up"
    )
    fitted = {}
    for place, name in enumerate(NAMES):
        figures = []
        for side in range(2):
            each = [result[place][side] for result in results]
            # In a close fight, 1 of score is about 55 points.
            figures.append(
                (
                    55 * sum(e.size for e in each) / len(each),
                    55 * sum(e.error**2 for e in each) ** 0.5 / len(each),
                )
            )
        gain, error = sum(g for g, _ in figures), sum(e * e for _, e in figures) ** 0.5
        if abs(gain) > 2 * error:
            fitted[name] = round((getattr(TUNED, name) + moved(name, gain > 0)) / 2, 2)
        shown = "  ".join(f"{gain:+5.1f} ±{2 * error:.1f}" for gain, error in figures)
        print(f"{name:14} {moved(name, False):5.2f} {moved(name, True):5.2f}  {shown}")
    print(attrs.evolve(TUNED, **fitted))
