"""Finding the edits that bring a fight to a target, with few fights played.

Short looks at the likeliest edit teach a `Forecast` of them all. An edit that seems to be on target is then
assessed in full, on seeds of its own. That is dear, so it stops as soon as it plainly misses.
"""

import heapq
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from statistics import fmean, median
from typing import NamedTuple

import attrs

from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.rng import Rng
from fortune_engine.odds.outcomes import Fighters
from fortune_engine.odds.simulated.assessment import Assessment
from fortune_engine.odds.simulated.batches import batches_of, played
from fortune_engine.odds.simulated.card_luck import first_judge, share_won
from fortune_engine.odds.simulated.intervals import Estimate, runs_behind
from fortune_engine.odds.simulated.runs import Job
from fortune_engine.odds.simulated.simulator import FEWEST_RUNS, Fights, Simulator
from fortune_engine.odds.tuning_a_fight.edit_candidates import Candidate
from fortune_engine.odds.tuning_a_fight.forecast import Forecast

_WANTED = 3
# The budget: looks, the fights in each, and the assessments that are begun.
_LOOKS, _RUNS, _ASSESSMENTS = 30, 25, 5
# Once one edit is found, all the work stays within so many times that of assessing the unchanged fight.
_MOST_WORK = 5
# The belief that an edit is on target at which it is assessed, and the one at which it is given up.
_LIKELY, _HOPELESS = 0.6, 0.08
# How far the chance may be off, in log-odds, with no plans, and with those made for another edit.
_UNPLANNED, _BORROWED = 0.6, 0.15
# What an edit's appeal is multiplied by if an earlier one changes the same thing about other foes.
_SAME_KEY = 0.3
_SHORT_LIST = 40
# With the luck of its cards taken out, one run tells as much as so many.
_LESS_LUCK = 2.5
# A change is dropped if it leaves this many more of the fights without an end.
_ENDLESS = 0.15


class Target(NamedTuple):
    """The players' chance that is wanted, and the range that will do."""

    win: float
    low: float
    high: float

    def is_met_by(self, report: Assessment) -> bool:
        return self.low <= report.players <= self.high


class _Look(NamedTuple):
    """Of a few runs: the share that had no end, and the work of one, as its steps times its fighters."""

    endless: float
    work: float


class _MissError(Exception):
    """Stops an assessment."""


@attrs.define
class EditSearch:
    """`simulator` assesses in full. `game_of` gives the fight that an edit makes."""

    simulator: Simulator
    target: Target
    candidates: list[Candidate]
    game_of: Callable[[Candidate], Game]
    _forecast: Forecast = attrs.Factory(Forecast)
    _assessed: list[tuple[Candidate, Assessment]] = attrs.Factory(list)
    _borrowed: Job | None = None
    _planned_for: object = None
    _looks: int = 0
    _begun: int = 0
    _work: float = 0.0

    def run(self) -> list[tuple[Candidate, Assessment]]:
        """Those on target, smallest first, or else the nearest."""
        unchanged = self.candidates[0]
        first = last = self._look(unchanged)
        while self.candidates and self._begun < _ASSESSMENTS and len(self._hits) < _WANTED:
            if self._hits and not self._can_afford(last, unchanged, first):
                break
            # Looks that one edit does not need are left for the next.
            most = _LOOKS * (self._begun + 1) / _ASSESSMENTS
            while self._hope(best := self._best()) < _LIKELY and self._looks < most:
                if (last := self._look(best)).endless > first.endless + _ENDLESS and best.changes:
                    others = [each for each in self.candidates if best.changes[0] not in each.changes]
                    self.candidates = others or [best]
            if self._assessed and self._hope(best) < 2 * _HOPELESS:
                break
            if self._hits and not self._can_afford(last, unchanged, first):
                break
            self._assess(best, last.work)
        if self._hits:
            return sorted(self._hits, key=lambda hit: hit[0].size)
        return [min(self._assessed, key=lambda each: abs(each[1].players - self.target.win))]

    def _can_afford(self, last: _Look, unchanged: Candidate, first: _Look) -> bool:
        """Whether there is room for another assessment like the `last` look."""
        trials, hit = self._borrowed.trials if self._borrowed else 0, self._hits[-1][1]
        # The runs that an assessment takes go by the variance of its chance.
        chance, win = self._forecast.chance(unchanged.guess), self.target.win
        runs = max(FEWEST_RUNS, hit.runs * chance * (1 - chance) / max(0.1, win * (1 - win)))
        edited, usual = last.work * (trials + hit.runs), first.work * (trials + runs)
        return self._work + edited <= _MOST_WORK * usual

    @property
    def _hits(self) -> list[tuple[Candidate, Assessment]]:
        return [each for each in self._assessed if self.target.is_met_by(each[1])]

    def _hope(self, candidate: Candidate) -> float:
        return self._forecast.between(candidate.guess, self.target.low, self.target.high)

    def _best(self) -> Candidate:
        """The likeliest to be on target, allowing for its size. If none can be, the nearest."""
        keys = {change.key for hit, _ in self._hits for change in hit.changes[:1]}

        def miss(each: Candidate) -> float:
            return abs(self._forecast.chance(each.guess) - self.target.win) + each.size / 20

        def appeal(each: Candidate) -> float:
            alike = each.changes and each.changes[0].key in keys
            return self._hope(each) ** 2 * math.exp(-each.size) * (_SAME_KEY if alike else 1)

        near = heapq.nsmallest(_SHORT_LIST, self.candidates, key=miss)
        return max(near, key=lambda each: round(appeal(each), 6))

    def _fresh(self) -> Rng:
        return Rng(f"{self.simulator.rng.below(2**32)[0]} {self._looks} {self._begun}")

    def _job(self, game: Game, candidate: Candidate) -> Job:
        """It borrows the plans that were last found, since finding plans takes many fights."""
        play, known = self.simulator.play, self._borrowed
        tactics, plans = (known.tactics, known.plans) if known else (play.tactics, ())
        judge = first_judge(game, self._forecast.chance(candidate.guess), _RUNS)
        return Job(
            game.rules, game._state, Fighters.of(game), play.policies, tactics, self._fresh(), plans, judge
        )

    def _look(self, candidate: Candidate) -> _Look:
        job = self._job(self.game_of(candidate), candidate)
        endings = [each for (batch,) in played(job, batches_of(_RUNS), None) for each in batch]
        won = share_won((each.winner, each.cards) for each in endings)
        bias: dict[Hashable, float] = {self._begun: _BORROWED if self._begun else _UNPLANNED}
        guess = candidate.guess._replace(traits={**candidate.guess.traits, **bias})
        self._forecast = self._forecast.after(guess, won, _RUNS * _LESS_LUCK)
        work = median([each.steps for each in endings]) * len(job.fighters.ids)
        self._looks, self._work = self._looks + 1, self._work + _RUNS * work
        self._tell(0)
        return _Look(fmean([each.stop is not None for each in endings]), work)

    def _assess(self, candidate: Candidate, work: float) -> None:
        game, before, runs = self.game_of(candidate), self._forecast, 0
        # There must be something to offer in the end, so the last chance of that is played out.
        may_stop = self._assessed or (self._begun + 1 < _ASSESSMENTS and self._hope(candidate) > _HOPELESS)
        self.candidates = [each for each in self.candidates if each is not candidate]

        def heed(*figures: float) -> None:
            self._forecast = before.after(candidate.guess, figures[0], runs_behind(Estimate(*figures)))
            if may_stop and self.candidates and self._hope(candidate) < _HOPELESS:
                raise _MissError

        def count(done: int, total: int) -> None:
            nonlocal runs
            runs = done
            self._tell(done / total)

        if self._borrowed and self._planned_for == _but_for_health(candidate):
            job = self._job(game, candidate)
        else:
            job = attrs.evolve(self.simulator, rng=self._fresh(), progress=None).job(game)
            self._borrowed, self._planned_for = job, _but_for_health(candidate)
        with suppress(_MissError):
            simulator = attrs.evolve(self.simulator, rng=job.rng, interim=heed, progress=count)
            report = simulator.assess(Fights((game,), (job,)))[0][0]
            self._assessed.append((candidate, report))
            if self.target.is_met_by(report):
                self.candidates = [each for each in self.candidates if not _alike(each, candidate)]
        self._begun += 1
        self._work += work * (runs + job.trials)

    def _tell(self, share: float) -> None:
        """All the looks count as one assessment, of which this `share` is done."""
        if self.simulator.progress:
            done = self._looks / _LOOKS + self._begun + share
            self.simulator.progress(round(100 * done / (1 + _ASSESSMENTS)), 100)


def _but_for_health(candidate: Candidate) -> object:
    """Two tries at one edit, which differ only in how much health they give, can share their plans."""
    return {(c.key, c.kinds, None if c.key == "health" else c.by) for c in candidate.changes}


def _alike(candidate: Candidate, chosen: Candidate) -> bool:
    """Whether it makes its main change to the same thing, or adds to what was enough alone."""
    main = [(change.key, change.kinds) for change in chosen.changes[:1]]
    own = [(change.key, change.kinds) for change in candidate.changes]
    return own[:1] == main or (len(chosen.changes) == 1 and chosen.changes[0] in candidate.changes)
