"""Can the party win several fights in a row?"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial

from fortune_engine.errors import BadValueError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.plans.scene_change import next_cast
from fortune_engine.game.play.game import Game, new_game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import (
    Scene,
    check_next,
    fitting,
    rules_after,
    state_under,
    with_area_size,
)
from fortune_engine.game.rules.joining_and_leaving import leave
from fortune_engine.game.rules.time_passing import leaves_with
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import flag, several
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import as_game
from fortune_engine.odds.simulated.assessment import Assessment, Place, Progress
from fortune_engine.odds.simulated.gauntlet_runs import Leg, play_legs
from fortune_engine.odds.simulated.simulator import Fights, Interim, Simulator, Within
from fortune_engine.odds.tactics import Tactics


def gauntlet(
    game: Game | Scene,
    scenes: Iterable[Scene],
    *,
    rest: bool = False,
    aid: bool = True,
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
) -> tuple[Assessment, ...]:
    """Play a party through fights in a row, with everything carried over. The other keywords are `assess`'s.

    Each scene comes in as by `next_scene`, with its house rules and its surprise. A party that loses a fight,
    or never ends it, does not go on, even with rests. It plays until every report is within the error.

    Args:
        game: A game, or a scene that holds the party. Its own foes leave unfought, even in mid-encounter.
            To fight those of a scene, put it first among the `scenes` too.
        scenes: The fights, in order. One that does not fit raises a `SceneError` before any is played.
        rest: The GM grants the PCs a `Rest` after each fight. There is none before the first.
        aid: The party gives aid and reloads between fights (H3). With `False`, it has no time to.

    Returns:
        An assessment for each scene, of the whole way up to that fight's end. So `players` is the chance to
        have won that fight and all before it, and the verdict, `cost` and who goes down or dies count from
        the start too. `rounds`, `outcomes` and `contributions` are of that fight alone, if reached.
    """
    start = as_game(game, None)
    fights: tuple[Scene, ...] = several(scenes)
    if not fights:
        raise BadValueError("Give at least one scene to fight through. load_scene reads a file.")
    for scene in fights:
        check_next(start, scene)
    if fights[0] == game:
        # Everyone comes in with the scene, or else an ally would meet their own copy.
        start = new_game(start.rules, seed=0)
    casts, stayers = zip(*_casts(start, fights), strict=True)
    casts = tuple(with_area_size(cast, area_size) for cast in casts)
    everyone = (who for cast in casts for who in cast)
    play = Play.of(everyone, tactics=tactics, players=players, npcs=npcs, policy=policy)
    simulator = Simulator(play, Within(within), Rng(seed), executor, progress, interim)
    between = flag(rest, "rest"), flag(aid, "aid")
    legs = tuple(Leg(scene, staying, *between) for scene, staying in zip(fights, stayers, strict=True))
    places = tuple(Place(n, len(fights), scene.title, *between) for n, scene in enumerate(fights, 1))
    course = Fights(casts, tuple(map(simulator.job, casts)), places, partial(play_legs, start, legs))
    return tuple(simulator.assess(course)[0])


def _casts(start: Game, scenes: Iterable[Scene]) -> Iterator[tuple[Game, frozenset[str]]]:
    """Each scene's rules and cast if nobody were hurt on the way, and who of them were there before it."""
    table = table_of(start)
    for scene in scenes:
        with fitting(scene):
            rules = rules_after(table.rules, scene)
            before = Table(rules, state_under(rules, table))
            table, newcomers = next_cast(before, scene.characters, scene.opening.surprised or ())
            _check_is_a_fight(table, scene)
        table.area_size = scene.area_size
        yield (
            unsealed(rules, table.freeze()),
            frozenset(table.characters.keys() - {who.id for who in newcomers}),
        )
        leave(table, {who.id for who in table.values() if leaves_with("encounter", who)})


def _check_is_a_fight(table: Table, scene: Scene) -> None:
    sides = {who.own_side for who in table.values() if not who.dead}
    if PLAYERS not in sides:
        raise BadValueError(
            f"Nobody alive is on the side {PLAYERS!r} to fight it. Start from a game or scene with the party."
        )
    if not scene.fight:
        raise BadValueError("It says that it is no fight. Leave it out.")
    if len(sides) < 2:
        raise BadValueError("It has no foes, so there is no fight to assess. Leave it out.")
