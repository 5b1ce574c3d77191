"""Playing a party through fights in a row, by the same rules that take a game from scene to scene."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.model.gm_moves import EndEncounter, Rest
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.plans.scene_change import next_cast, plan_scene
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.scene import Scene, fitting, state_under
from fortune_engine.game.rules.joining_and_leaving import leave
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.odds.simulated.aid import tend
from fortune_engine.odds.simulated.runs import Ending, Job, Left
from fortune_engine.odds.simulated.scorekeeper import Scorekeeper
from fortune_engine.odds.stalemates import Search


@attrs.frozen
class Leg:
    """One fight of a gauntlet. Its job has the rules that hold by then, and its cast as before any fight.

    Attributes:
        staying: Those of the cast who come from the scene before.
        rest: The GM grants a rest before it, unless it is the first.
        aid: The party gives aid and reloads before it, unless it is the first.
    """

    scene: Scene
    staying: frozenset[str]
    rest: bool
    aid: bool

    def play(self, job: Job, table: Table, last: Ending | None, search: Search) -> tuple[Table, Ending]:
        """Play this fight in one run, from the table at which the run's `last` fight ended."""
        if last and last.winner != PLAYERS:
            return table, self._missed(job, last)
        keeper = self._arrive(job, self._recover(job, table) if last else table)
        ending = job.fight(keeper, search)
        if last:
            ending = ending._replace(down=ending.down | (last.down & self.staying))
        return keeper.table, ending

    def _recover(self, job: Job, fought: Table) -> Table:
        """A rest comes before aid, so that no supplies go on what it would mend."""
        table = Table(fought.rules, fought.freeze(), fought.envelope)
        _do(job, table, plan(table, EndEncounter()))
        party, _ = next_cast(table, (), ())
        _do(job, table, partial(leave, table, set(table) - set(party)))
        if self.rest:
            resting = None
            # The GM is refused a rest that could do nothing for anyone.
            with suppress(IllegalMoveError):
                resting = plan(table, Rest())
            if resting:
                _do(job, table, resting)
        if self.aid:
            tend(table, job.policies, {who.id: who for who in job.state.characters})
        return table

    def _arrive(self, job: Job, table: Table) -> Scorekeeper:
        scene = self.scene
        with fitting(scene):
            keeper = job.keeper(state_under(job.rules, table), table.envelope.rng)
            arena = keeper.table
            change = plan_scene(arena, scene.title, scene.characters, scene.opening.surprised or ())
        arena.area_size = job.state.area_size
        arena.envelope.round = table.envelope.round
        _do(job, arena, change)
        keeper.deeds.clear()
        return keeper

    def _missed(self, job: Job, last: Ending) -> Ending:
        """The ending of a run that did not get here: the party as it was left, and the newcomers unhurt."""
        left = {
            who.id: last.left[who.id] if who.id in self.staying and who.id in last.left else Left.on(who)
            for who in job.state.characters
        }
        down, dead = last.down & self.staying, last.dead & self.staying
        return last._replace(down=down, dead=dead, left=left, missed=last.missed + 1)


def _do(job: Job, table: Table, deed: Deed) -> None:
    deed()
    run(table, job.policies, generate=True, ask=False)


def play_legs(start: Game, legs: tuple[Leg, ...], jobs: Sequence[Job], batch: range) -> list[list[Ending]]:
    """For each fight, the ending of each run. A fight's runs are played together, to share its probes."""
    tables, fights = [table_of(start) for _ in batch], []
    for number, table in zip(batch, tables, strict=True):
        table.envelope.rng, table.envelope.round = jobs[0].rng_of(number), start.round
    runs: Sequence[tuple[Table, Ending | None]] = [(table, None) for table in tables]
    for leg, job in zip(legs, jobs, strict=True):
        search = job.search()
        runs = played = [leg.play(job, table, last, search) for table, last in runs]
        fights.append([ending for _, ending in played])
    return fights
