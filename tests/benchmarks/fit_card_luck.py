"""Fit the numbers that judge the luck of the cards: `python tests/benchmarks/fit_card_luck.py [fights]`.

It plays so many fights in each scene, and keeps every draw. It then moves each number up or down, wherever
that makes the luck go more closely with winning. It sees every second fight, and is scored on the rest.
A judge counts twice: as they begin, and once they have learnt from other fights of the scene.
"""

import sys
from pathlib import Path
from statistics import correlation, fmean, geometric_mean

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from fortune_engine.game.rules.hands import Drawing
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.simulated.card_luck import Learner, first_judge
from fortune_engine.odds.simulated.draw_log import DrawLog
from fortune_engine.odds.simulated.hand_merits import FITTED
from fortune_engine.odds.simulated.scorekeeper import Scorekeeper
from one_line_plans import LAST_ROUND, SHIPPED, default_job

STEPS = 1.4, 1.15


class Recording(Scorekeeper):
    def note_chance(self, question, answer):
        if isinstance(question, Drawing) and not question.kept:
            self.draws.append((Table(self.table.rules, self.table.freeze()), question.terms, answer))


def recorded(path, fights):
    """The cast, and for each fight whether the players won it, and its draws."""
    game, job = default_job(fe.load_scene(path), seed=1, runs=1)
    found = []
    for number in range(fights):
        keeper = Recording(job.keeper(job.state, job.rng_of(number)).table)
        keeper.draws = []
        found.append((job.fight(keeper, None, LAST_ROUND).winner == fe.PLAYERS, keeper.draws))
    return list(game), found


def logged(draws, stick):
    log = DrawLog((), stick)
    for table, terms, hand in draws:
        log.stale = dict.fromkeys(table)
        log.note(table, terms, hand)
    return log.draws


def worths_of_a_run(stick, cast, fights):
    """How many unweighted runs one run is as good as, before learning and after."""
    logs, half = [(logged(draws, stick), won) for won, draws in fights], len(fights) // 2
    learner = Learner(first_judge(cast, fmean(won for won, _ in fights), len(fights), stick), stick)
    for lessons in ([], logs[:half] * 2):
        for lesson in lessons:
            learner.learn(*lesson)
        luck, wins = zip(*[(learner.judge.luck(draws), won) for draws, won in logs[half:]], strict=True)
        yield 1 / (1 - correlation(luck, wins) ** 2)


def worth_of_a_run(stick, scenes):
    return geometric_mean(each for scene in scenes for each in worths_of_a_run(stick, *scene))


def fitted(scenes):
    stick, best = FITTED, worth_of_a_run(FITTED, scenes)
    for step in STEPS:
        for name in attrs.asdict(stick):
            for factor in (step, 1 / step):
                other = attrs.evolve(stick, **{name: float(f"{getattr(stick, name) * factor:.2g}")})
                if other.memory < 1 and (worth := worth_of_a_run(other, scenes)) > best:
                    stick, best = other, worth
                    break
    return stick


if __name__ == "__main__":
    played = [recorded(path, int(sys.argv[1]) if sys.argv[1:] else 400) for path in SHIPPED.values()]
    # Where one side nearly always wins, there is little to explain.
    close = [(cast, fights) for cast, fights in played if 0.1 < fmean(won for won, _ in fights) < 0.9]
    seen, unseen = ([(cast, fights[half::2]) for cast, fights in close] for half in range(2))
    for each in (FITTED, fitted(seen)):
        before, after = map(geometric_mean, zip(*[worths_of_a_run(each, *s) for s in unseen], strict=True))
        print(f"One run is as good as {before:.2f}, or {after:.2f} after learning, with {each}", flush=True)
