"""Whose clock fills first (G4)?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

import attrs

from fortune_engine.errors import BadValueError, printable
from fortune_engine.game.effects.clocks import clocks_of, find_clock
from fortune_engine.game.model.gm_moves import Contest, Together
from fortune_engine.game.model.moves import Move
from fortune_engine.game.plans.plain_checks import Trial
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.policies import Policies
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.rng import Seed
from fortune_engine.mechanics.validation import brief, several, whole
from fortune_engine.odds.outside_fights.checks_in_a_row import Runs
from fortune_engine.odds.simulated.intervals import CONFIDENCE, wilson

# A race is given up after this many rounds in a row in which no clock stands higher than it has before.
_PATIENCE = 100


@attrs.frozen
class Race:
    """The answer of `race`. `print` it for a few lines of text.

    Attributes:
        runs: How many times it was played.
        undecided: The share of runs that were given up, since no clock got any further in 100 rounds.
        rounds: How many rounds it takes, given that it ends.
    """

    runs: int
    undecided: Fraction
    rounds: Distribution[int] = attrs.field(repr=False)
    _wins: tuple[tuple[str, Fraction], ...]

    @property
    def wins(self) -> dict[str, Fraction]:
        """For each clock's name, the chance that it fills first."""
        return dict(self._wins)

    def interval(self, share: Fraction) -> tuple[float, float]:
        """The 95% interval of one of its chances."""
        return wilson(float(share), self.runs, CONFIDENCE)

    def __str__(self) -> str:
        lines = [
            "{} fills first: {:.0%} ({:.0%} to {:.0%})".format(printable(name), float(p), *self.interval(p))
            for name, p in self._wins
        ]
        lines += [f"No clock fills: {float(self.undecided):.0%}"] if self.undecided else []
        takes = f"It takes {float(self.rounds.mean()):.1f} rounds on average. " if self.rounds else ""
        return "\n".join([*lines, f"{takes}From {self.runs:,} runs, with 95% intervals."])


def race(
    game: Game,
    steps: Move | Iterable[Move],
    *,
    policy: Policies | None = None,
    runs: int = 2_000,
    seed: Seed | None = None,
) -> Race:
    """Play a chase, or an extended task, many times: the same steps, round after round, until a clock fills.

    Args:
        game: It has the clocks, which `SetClock` makes. They start from where they stand.
        steps: One round, in order. Each is a `Check`, a `LuckTest` or a `D100Test`, with its `clock`,
            or a `Together` or a `Contest` of such.
        policy: How everyone spends. The default is whatever pays.
        runs: How many times it is played.
        seed: One seed gives one result.
    """
    table, given = table_of(game), several(steps)
    job, clocks = Runs.of(game, policy, seed), dict[str, str]()
    if not given:
        raise BadValueError("A race needs at least one check or test with a clock=.")
    for step in given:
        parts = (
            (step.first, step.second)
            if isinstance(step, Contest)
            else step.parts
            if isinstance(step, Together)
            else (step,)
        )
        names = [part.clock for part in parts if isinstance(part, Trial) and part.clock]
        if not names:
            raise BadValueError(f"Each step of a race is a check or a test with a clock=, not {brief(step)}.")
        plan(table, step)
        clocks |= {clock.id: clock.name for clock in (find_clock(table, name) for name in names)}
    ends = Counter(_run(job, n, given, list(clocks)) for n in range(whole(runs, "The number of runs", 1)))
    shares = Distribution(ends).map(lambda end: end and end[0])
    return Race(
        runs,
        shares.get(None, Fraction()),
        Distribution((end[1], times) for end, times in ends.items() if end),
        tuple((name, shares.get(id, Fraction())) for id, name in clocks.items()),
    )


def _run(job: Runs, number: int, steps: Sequence[Move], clocks: Sequence[str]) -> tuple[str, int] | None:
    """The clock that fills first, and in which round."""
    table, highest, round, last_gain = job.table(number), Counter[str](), 0, 0
    while (round := round + 1) <= last_gain + _PATIENCE:
        for step in steps:
            job.play(table, step)
            for clock in map(clocks_of(table).__getitem__, clocks):
                if clock.full:
                    return clock.id, round
                if clock.filled > highest[clock.id]:
                    highest[clock.id], last_gain = clock.filled, round
    return None
