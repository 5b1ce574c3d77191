"""Finding the edits that bring a fight to a target, with few fights played.

Short looks at the likeliest edit teach a `Forecast` of them all. An edit that seems to be on target is then
assessed in full, with plans and seeds of its own. That is dear, so it stops as soon as it plainly misses.
"""

import heapq
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

import attrs

from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.rng import Rng
from fortune_engine.odds.outcomes import Fighters
from fortune_engine.odds.simulated.assessment import Assessment
from fortune_engine.odds.simulated.intervals import Estimate, runs_behind
from fortune_engine.odds.simulated.runs import Job
from fortune_engine.odds.simulated.simulator import FEWEST_RUNS, Fights, Simulator
from fortune_engine.odds.tactics import Tactics
from fortune_engine.odds.tuning_a_fight.edit_candidates import Candidate
from fortune_engine.odds.tuning_a_fight.forecast import Forecast

_WANTED = 3
# The budget: looks, the fights in each, and the assessments that are begun.
_LOOKS, _RUNS, _ASSESSMENTS = 30, 25, 5
# Once one edit is found, all the work stays within so many times that of assessing the unchanged fight.
_MOST_WORK = 6
# The belief that an edit is on target at which it is assessed, and the one at which it is given up.
_LIKELY, _HOPELESS = 0.6, 0.08
# How far the chance may be off, in log-odds, with no plans, and with those made for another edit.
_UNPLANNED, _BORROWED = 0.6, 0.15
# What an edit's appeal is multiplied by if an earlier one changes the same thing about other foes.
_SAME_KEY = 0.3
_SHORT_LIST = 40
# A change is dropped if it leaves this many more of the fights without an end.
_ENDLESS = 0.15


class Target(NamedTuple):
    """The players' chance that is wanted, and the range that will do."""

    win: float
    low: float
    high: float

    def is_met_by(self, report: Assessment) -> bool:
        return self.low <= report.players <= self.high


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
    _tactics: Tactics | None = None
    _looks: int = 0
    _begun: int = 0
    _work: float = 0.0
    _length: float = 0.0

    def run(self) -> list[tuple[Candidate, Assessment]]:
        """Those on target, smallest first, or else the nearest."""
        unchanged = self.candidates[0]
        first = self._look(unchanged)
        while self.candidates and self._begun < _ASSESSMENTS and len(self._hits) < _WANTED:
            # One more edit takes about as much work as the last did.
            allowed = _MOST_WORK * _length(first) * 2 * _usual_runs(self._forecast.chance(unchanged.guess))
            if self._hits and self._work + _length(self._hits[-1][1]) * 2 * self._hits[-1][1].runs > allowed:
                break
            # Looks that one edit does not need are left for the next.
            most = _LOOKS * (self._begun + 1) / _ASSESSMENTS
            while self._hope(best := self._best()) < _LIKELY and self._looks < most:
                if self._look(best).undecided > first.undecided + _ENDLESS and best.changes:
                    self.candidates = [c for c in self.candidates if best.changes[0] not in c.changes] or [
                        best
                    ]
            if self._assessed and self._hope(best) < 2 * _HOPELESS:
                break
            self._assess(best)
        if self._hits:
            return sorted(self._hits, key=lambda hit: hit[0].size)
        return [min(self._assessed, key=lambda each: abs(each[1].players - self.target.win))]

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

    def _look(self, candidate: Candidate) -> Assessment:
        """It borrows the plans of the last edit that was assessed, since finding plans takes many fights."""
        game, play = self.game_of(candidate), self.simulator.play
        tactics = self._tactics or play.tactics
        job = Job(game.rules, game._state, Fighters.of(game), play.policies, tactics, self._fresh())
        report = Simulator(play, _RUNS, job.rng).assess(Fights((game,), (job,)))[0][0]
        bias: dict[Hashable, float] = {self._begun: _BORROWED if self._begun else _UNPLANNED}
        guess = candidate.guess._replace(traits={**candidate.guess.traits, **bias})
        self._forecast = self._forecast.after(guess, float(report.players), report.runs)
        self._looks, self._length = self._looks + 1, _length(report)
        self._work += report.runs * self._length
        self._tell(0)
        return report

    def _assess(self, candidate: Candidate) -> None:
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

        job = attrs.evolve(self.simulator, rng=self._fresh(), progress=None).job(game)
        with suppress(_MissError):
            simulator = attrs.evolve(self.simulator, rng=job.rng, interim=heed, progress=count)
            report = simulator.assess(Fights((game,), (job,)))[0][0]
            self._assessed.append((candidate, report))
            if self.target.is_met_by(report):
                self.candidates = [each for each in self.candidates if not _alike(each, candidate)]
        self._tactics, self._begun = job.tactics, self._begun + 1
        self._work += self._length * (runs + _usual_runs(self._forecast.chance(candidate.guess)))

    def _tell(self, share: float) -> None:
        """All the looks count as one assessment, of which this `share` is done."""
        if self.simulator.progress:
            done = self._looks / _LOOKS + self._begun + share
            self.simulator.progress(round(100 * done / (1 + _ASSESSMENTS)), 100)


def _length(report: Assessment) -> float:
    """The work of one run, as its fighters times its rounds."""
    return len(report.down) * float(report.rounds.mean() if report.rounds else 1)


def _usual_runs(chance: float) -> float:
    """About how many runs `assess` measures a fight on. Finding its plans takes as many again."""
    return max(FEWEST_RUNS, 1_800 * chance * (1 - chance))


def _alike(candidate: Candidate, chosen: Candidate) -> bool:
    """Whether it makes its main change to the same thing, or adds to what was enough alone."""
    main = [(change.key, change.kinds) for change in chosen.changes[:1]]
    own = [(change.key, change.kinds) for change in candidate.changes]
    return own[:1] == main or (len(chosen.changes) == 1 and chosen.changes[0] in candidate.changes)
