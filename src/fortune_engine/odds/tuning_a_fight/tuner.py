"""What would make this fight as hard as the GM wants?"""

from concurrent.futures import Executor

import attrs

from fortune_engine.errors import BadValueError, printable
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import VERDICTS, as_game
from fortune_engine.odds.simulated.assessment import Assessment, Progress
from fortune_engine.odds.simulated.simulation import check_players
from fortune_engine.odds.simulated.simulator import Simulator, Within
from fortune_engine.odds.tactics import Tactics
from fortune_engine.odds.tuning_a_fight.edit_candidates import Candidate, candidates_for
from fortune_engine.odds.tuning_a_fight.edit_search import EditSearch, Target
from fortune_engine.odds.tuning_a_fight.foe_changes import kinds_in, recast, scene_with
from fortune_engine.storage.scene_editing import Document, Recast, edit_document

_NEAR = 0.05


@attrs.frozen
class Edit:
    """One way to change a scene's foes, from `tune`. `print` it for a line of text.

    Attributes:
        words: What to change, as a sentence.
        scene: The scene with that change.
        assessment: How that fight goes, on seeds that played no part in choosing the edit.
        win: The players' chance that was aimed at.
        on_target: Whether the assessment is within 5 points of that, and has any verdict that was asked for.
    """

    words: str
    scene: Scene
    assessment: Assessment
    win: float
    on_target: bool
    _kinds: tuple[Recast, ...] = attrs.field(repr=False)
    _surprise: bool = attrs.field(repr=False)

    def apply_to(self, document: Document) -> None:
        """Make the change in the scene's own document, from `json`, `tomllib` or `tomlkit`, in place."""
        edit_document(document, self._kinds, self.scene, surprise=self._surprise)

    def __str__(self) -> str:
        report = self.assessment
        miss = "" if self.on_target else f"No small edit was found that gives {self.win:.0%}. The nearest: "
        return printable(
            f"{miss}{self.words} The players win {report._figure(report.players)}: {report.verdict}."
        )


def tune(
    scene: Scene,
    *,
    win: float | str = 0.75,
    party: Scene | Game | None = None,
    within: float = 0.035,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> tuple[Edit, ...]:
    """Up to three different small edits to the foes, smallest first, with which the players win so often.

    An edit changes one or two things: the number of some foes, their health, an attribute, their gear, or
    when they flee. If none is found, there is one, the nearest, and it is not `on_target`. The other keywords
    are `assess`'s.

    Args:
        scene: Its PCs and their allies are never changed.
        win: A share from 0.01 to 0.99, or a verdict such as "hard", which aims at the middle of its range.
        party: A party from another file, as for `Scene.with_party`. It is not in the edits' scenes.
        progress: Called with the work done so far, out of 100.
    """
    if not isinstance(scene, Scene):
        raise BadValueError(f"Give a scene to tune, not {brief(scene)}. A saved game can be its party.")
    target, kinds = _target(win), kinds_in(scene)
    if not any(kind.model.side != PLAYERS and kind.model.standing for kind in kinds):
        raise BadValueError("The scene has no foes to change. Add [[npcs]] who are not on the players' side.")

    def game_with(edited: Scene) -> Game:
        return as_game(edited if party is None else edited.with_party(party), None)

    def scene_of(candidate: Candidate) -> Scene:
        return scene_with(scene, recast(kinds, candidate.changes))

    check_players(game := game_with(scene))
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    simulator = Simulator(play, Within(within), Rng(seed), executor, progress)
    found = EditSearch(simulator, target, candidates_for(game, kinds), lambda c: game_with(scene_of(c))).run()
    if progress:
        progress(100, 100)
    return tuple(
        Edit(
            _words(candidate),
            edited := scene_of(candidate),
            report,
            target.win,
            target.is_met_by(report),
            tuple(recast(kinds, candidate.changes)),
            edited.opening != scene.opening,
        )
        for candidate, report in found
    )


def _target(win: float | str) -> Target:
    low, high = 0.0, 1.0
    if isinstance(win, str):
        floors = {word: least for least, word in VERDICTS} | {"hopeless": 0.0}
        low = floors[one_of(win, list(floors), "verdict")]
        high = min((least for least in floors.values() if least > low), default=1.0)
        win = (low + high) / 2
    elif type(win) is not float or not 0.01 <= win <= 0.99:
        raise BadValueError(
            f'win is a share from 0.01 to 0.99, or a verdict such as "hard", not {brief(win)}.'
        )
    return Target(win, max(low, win - _NEAR), min(high, win + _NEAR))


def _words(candidate: Candidate) -> str:
    words = ", and ".join(change.words for change in candidate.changes) or "leave it as it is"
    return f"{words[0].upper()}{words[1:]}."
