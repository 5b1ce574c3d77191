"""Fit the numbers that judge the luck of the cards: `python tests/benchmarks/fit_card_luck.py [fights]`.

It plays so many fights in each scene, and keeps every draw. It then moves each number up or down, wherever
that makes the luck go more closely with winning. It sees every second fight, and is scored on the rest.
"""

import sys
from pathlib import Path
from statistics import correlation, fmean, geometric_mean

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from fortune_engine.game.rules.hands import Drawing
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.simulated.card_luck import FITTED, above_usual, handicap, strengths
from fortune_engine.odds.simulated.fight_table import FightTable
from one_line_plans import FIGHTS, LAST_ROUND, SHIPPED, default_job

STEPS = 1.4, 1.15


class Recording(FightTable):
    def note(self, question, answer):
        if isinstance(question, Drawing) and not question.kept:
            self.draws.append((Table(self.rules, self.freeze()), question.terms, answer))


def recorded(path, fights):
    """The cast, and for each fight whether the players won it, and its draws."""
    game, job = default_job(fe.load_scene(path), seed=1, runs=1)
    found = []
    for number in range(fights):
        table = Recording(job.rules, job.state)
        table.envelope.round, table.envelope.rng, table.draws = 1, job.rng_of(number), []
        found.append((job.fight(table, None, LAST_ROUND).winner == fe.PLAYERS, table.draws))
    return list(game), found


def worth_of_a_run(stick, scenes):
    """How many unweighted runs one run is as good as."""

    def in_scene(cast, fights):
        wins = [won for won, _ in fights]
        start = handicap(cast, fmean(wins), len(wins), stick)
        luck = [
            sum(above_usual(*draw, strengths(draw[0].values(), stick), start, stick) for draw in draws)
            for _, draws in fights
        ]
        return 1 / (1 - correlation(luck, wins) ** 2)

    return geometric_mean(in_scene(*scene) for scene in scenes)


def fitted(scenes):
    stick, best = FITTED, worth_of_a_run(FITTED, scenes)
    for step in STEPS:
        for name in attrs.asdict(stick):
            for factor in (step, 1 / step):
                other = attrs.evolve(stick, **{name: float(f"{getattr(stick, name) * factor:.2g}")})
                if (worth := worth_of_a_run(other, scenes)) > best:
                    stick, best = other, worth
                    break
    return stick


if __name__ == "__main__":
    played = [
        recorded(path, int(sys.argv[1]) if sys.argv[1:] else 200) for path in (SHIPPED | FIGHTS).values()
    ]
    # Where one side nearly always wins, there is little to explain.
    close = [(cast, fights) for cast, fights in played if 0.1 < fmean(won for won, _ in fights) < 0.9]
    seen, unseen = ([(cast, fights[half::2]) for cast, fights in close] for half in range(2))
    for each in (FITTED, fitted(seen)):
        print(f"One run is as good as {worth_of_a_run(each, unseen):.2f} with {each}")
