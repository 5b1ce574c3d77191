"""How many of an NPC can the players take on?"""

import html
from collections.abc import Mapping
from concurrent.futures import Executor

import attrs

from fortune_engine.charts import Bar, bars
from fortune_engine.errors import BadValueError, printable
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief, text
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import as_game, check_party
from fortune_engine.odds.simulated.assessment import Assessment, Progress
from fortune_engine.odds.simulated.npc_copies import foe_to_copy, with_copies
from fortune_engine.odds.simulated.simulation import check_players
from fortune_engine.odds.simulated.simulator import Interim, Simulator, Within
from fortune_engine.odds.tactics import Tactics

MAX_COPIES = 64


@attrs.frozen
class Headcount:
    """The answer of `how_many`. `print` it, or show it in a notebook, for the curve.

    Attributes:
        name: The NPC's name.
        win: The chance to win that was asked for.
        count: The most copies at which the players still win so often. It is 0 if even one is too many.
    """

    name: str
    win: float
    count: int
    _curve: tuple[tuple[int, Assessment], ...] = attrs.field(repr=False)

    @property
    def curve(self) -> Mapping[int, Assessment]:
        """The assessment at each number of copies that was tried, fewest first."""
        return dict(self._curve)

    @property
    def play(self) -> str:
        """How everyone was taken to fight, in words."""
        return self._curve[0][1].play

    def _answer(self) -> str:
        target = f"win {self.win * 100:g}% of the time"
        if not self.count:
            return f"No count will do: against even one {self.name}, the players do not {target}."
        if self.count + 1 not in self.curve:
            return (
                f"The players {target} against {self.count} of {self.name}, which is the most that is tried."
            )
        return f"The players {target} against at most {self.count} of {self.name}."

    def _rows(self) -> list[tuple[str, str, float]]:
        return [
            (str(n), f"{each._figure(each.players)}, {each.verdict}", float(each.players))
            for n, each in self._curve
        ]

    def __str__(self) -> str:
        rows = [f"{count:>3}: {figure}" for count, figure, _ in self._rows()]
        return "\n".join(map(printable, [self._answer(), *rows, self.play]))

    def _repr_html_(self) -> str:
        answer, play = (html.escape(printable(words)) for words in (self._answer(), self.play))
        chart = bars({"": [Bar(count, length, figure) for count, figure, length in self._rows()]})
        return f"<div><p><strong>{answer}</strong></p>{chart}<p>{play}</p></div>"


def how_many(
    scene_or_game: Scene | Game,
    npc: str,
    *,
    win: float = 0.75,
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
) -> Headcount:
    """The most copies of an NPC at which the players still win so often. The other keywords are `assess`'s.

    Args:
        scene_or_game: Everyone else in it stays as they are, and its encounter is started anew.
        npc: The id or name of a foe, that of a numbered group, or a template. The copies replace that foe,
            and those of its group or template who are just like it. A name that fits unlike foes is refused.
        win: The least chance to win that will do.
    """
    game = as_game(scene_or_game, area_size)
    if type(win) is not float or not 0 < win < 1:
        raise BadValueError(f"win is a share between 0 and 1, such as 0.75, not {brief(win)}.")
    if game.pending:
        raise BadValueError(f"Finish the pending action before the fight starts: {game.pending}")
    check_party(game)
    model, group = foe_to_copy(game, text(npc, "The NPC"))
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    simulator = Simulator(play, Within(within), Rng(seed), executor, progress, interim)
    curve: dict[int, Assessment] = {}

    def beaten(count: int) -> bool:
        crowd = with_copies(game, model, group, count)
        check_players(crowd)
        curve[count] = simulator.fight(crowd)
        return float(curve[count].players) >= win

    # Double until they are too many, and then halve the gap.
    most, too_many = 0, 1
    while too_many <= MAX_COPIES and beaten(too_many):
        most, too_many = too_many, too_many * 2
    while most < MAX_COPIES and too_many - most > 1:
        middle = (most + too_many) // 2
        most, too_many = (middle, too_many) if beaten(middle) else (most, middle)
    return Headcount(model.name, win, most, tuple(sorted(curve.items())))
