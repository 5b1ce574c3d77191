"""Estimating the odds of a fight of any size, by playing it many times."""

from concurrent.futures import Executor

from fortune_engine.errors import BadValueError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import whole
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import Fighters, as_game, check_party
from fortune_engine.odds.simulated.assessment import Assessment, Progress
from fortune_engine.odds.simulated.simulator import Interim, Simulator, Within
from fortune_engine.odds.tactics import Tactics


def assess(
    scene_or_game: Scene | Game,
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
) -> Assessment:
    """Play an encounter until the players' chance is sure enough, and say who wins and what it costs.

    Everyone plays sensibly, except as `tactics`, `players`, `npcs` and `policy` say.

    Args:
        scene_or_game: An encounter that is running is played on from where it stands. Otherwise one is
            started anew in every run, with the scene's surprise. The game's own seed plays no part.
        within: It stops when the 95% interval of the players' chance reaches this far to either side.
            Half as much takes four times as long.
        seed: One seed gives one result, whatever the executor. With none, each call differs.
        tactics: What the fighters of both sides do with their turns.
        players: The tactics of the players' side, in place of `tactics`.
        npcs: The tactics of everyone else, in place of `tactics`.
        policy: Answers decisions, and one that it leaves unanswered is accepted. In a mapping by seat,
            the seats that are left out spend sensibly.
        area_size: The most that an area is supposed to take in. The default is the scene's, or else 4.
        executor: Any `concurrent.futures.Executor`. For processes, policy and tactics must be picklable.
        progress: Called with the runs done so far, and the number that seems to be needed.
        interim: Called as often with the players' chance so far, and the two ends of its interval.
    """
    game = as_game(scene_or_game, area_size)
    check_players(game)
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    return Simulator(play, Within(within), Rng(seed), executor, progress, interim).fight(game)


def simulate(
    scene_or_game: Scene | Game,
    *,
    runs: int = 1_000,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    area_size: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    interim: Interim | None = None,
) -> Assessment:
    """As `assess`, but it plays a set number of `runs`. So it also takes a fight that has no players."""
    game = as_game(scene_or_game, area_size)
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    runs = whole(runs, "The number of runs", 1)
    return Simulator(play, runs, Rng(seed), executor, progress, interim).fight(game)


def check_players(game: Game) -> None:
    """Refuse a fight in which the players' chance means nothing."""
    check_party(game)
    if not Fighters.of(game).players:
        raise BadValueError(
            f"Nobody in this fight is on the side {PLAYERS!r}, so there is nobody to assess it for. "
            "simulate takes any sides."
        )
