"""What a simulation finds, and how sure it is."""

from fractions import Fraction

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.intervals import of_mean, wilson
from fortune_engine.odds.outcomes import FightOdds


@attrs.frozen
class Simulation(FightOdds):
    """The fields of `FightOdds` as shares of the `runs`.

    A large fight can end in too many ways to keep. So `outcomes` takes in no more runs once its endings,
    times the number of fighters, come to 20,000. Every other field counts every run.
    """

    runs: int
    _listed: int = attrs.field(repr=False)

    def interval(self, share: Fraction, *, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson confidence interval of any of its chances: `result.interval(result.players)`.

        A chance from `rounds` or `outcomes` rests on fewer runs, if some did not end or are not listed.
        """
        if not isinstance(share, Fraction | float | int) or not 0 <= share <= 1:
            raise BadValueError(
                f"Give one of the result's chances, such as result.players, not {brief(share)}."
            )
        return wilson(float(share), self._runs_behind(share), confidence)

    def _runs_behind(self, share: Fraction) -> float:
        """All of them for a field. For any other chance, the fewest of which it can be a share."""
        fields = [*attrs.astuple(self, recurse=False), *self.down.values()]
        if any(share is field for field in fields if isinstance(field, Fraction)):
            return self.runs
        counts = [count for count in (self._listed, self._ended, self.runs) if count]
        return next((count for count in counts if (Fraction(share) * count).denominator == 1), counts[0])

    @property
    def _ended(self) -> int:
        return int(self.runs * (1 - self.undecided))

    def rounds_interval(self, *, confidence: float = 0.95) -> tuple[float, float]:
        """The confidence interval of the mean number of rounds."""
        mean = self.rounds.mean()
        variance = self.rounds.map(lambda rounds: (rounds - mean) ** 2).mean()
        return of_mean(float(mean), float(variance), self._ended, confidence)
