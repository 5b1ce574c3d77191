"""How much does a change to a fight matter?"""

from collections.abc import Iterable
from concurrent.futures import Executor
from fractions import Fraction

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import several, whole
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import as_game
from fortune_engine.odds.simulated.assessment import Assessment, Progress
from fortune_engine.odds.simulated.simulation import check_players
from fortune_engine.odds.simulated.simulator import Fights, Interim, Simulator, Within
from fortune_engine.odds.tactics import Tactics


@attrs.frozen
class Comparison:
    """The answer of `compare`. `print` it for a few lines of text.

    Attributes:
        first: The assessment of the first fight.
        second: That of the second.
        interval: The 95% interval of the `difference`, as (low, high). If it takes in 0, that may be chance.
    """

    first: Assessment
    second: Assessment
    interval: tuple[float, float]

    @property
    def difference(self) -> Fraction:
        """The players' chance in the second fight, less that in the first."""
        return self.second.players - self.first.players

    def __str__(self) -> str:
        low, high = self.interval
        points = "{:+.1f} points ({:+.1f} to {:+.1f})".format(
            *(100 * float(n) for n in (self.difference, low, high))
        )
        meaning = "is easier" if low > 0 else "is harder" if high < 0 else "may be no different"
        first, second = (each._figure(each.players) for each in (self.first, self.second))
        return (
            f"The second fight {meaning}: {points}.\n"
            f"The players win the first {first}, and the second {second}.\n"
            f"From {self.first.runs:,} fights of each, on the same seeds, with 95% intervals."
        )


def compare(
    first: Scene | Game,
    second: Scene | Game,
    *,
    within: float = 0.03,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    area_size: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    interim: Interim | None = None,
) -> Comparison:
    """How much better the players do in the second fight than in the first. The keywords are `assess`'s.

    Both are played on the same seeds, so the more alike they are, the surer the difference is. It plays
    until both chances and their difference are `within` the error. `interim` is given the difference.
    """
    (found,) = compare_each(
        first,
        [second],
        within=within,
        seed=seed,
        tactics=tactics,
        players=players,
        npcs=npcs,
        policy=policy,
        area_size=area_size,
        executor=executor,
        progress=progress,
        interim=interim,
    )
    return found


def compare_each(
    first: Scene | Game,
    others: Iterable[Scene | Game],
    *,
    within: float = 0.03,
    runs: int | None = None,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    area_size: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    interim: Interim | None = None,
) -> tuple[Comparison, ...]:
    """As `compare`, for each of the `others` against one assessment of the first.

    A number of `runs` takes the place of `within`. `interim` is given the last one's difference.
    """
    given: tuple[Scene | Game, ...] = (others,) if isinstance(others, Game) else several(others)
    if not given:
        raise BadValueError("Give at least one other fight to compare with the first.")
    games = tuple(as_game(each, area_size) for each in (first, *given))
    for game in games:
        check_players(game)
    everyone = (who for game in games for who in game)
    play = Play.of(everyone, tactics=tactics, players=players, npcs=npcs, policy=policy)
    until = Within(within) if runs is None else whole(runs, "The number of runs", 1)
    simulator = Simulator(play, until, Rng(seed), executor, progress, interim)
    (base, *reports), gaps = simulator.assess(Fights(games, tuple(map(simulator.job, games))), paired=True)
    return tuple(Comparison(base, each, (gap.low, gap.high)) for each, gap in zip(reports, gaps, strict=True))
