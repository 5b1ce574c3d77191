"""How do fortune and Luck come and go over many game sessions?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import cycle, islice
from statistics import fmean, median_low
from typing import NamedTuple

import attrs

from fortune_engine.errors import BadValueError, printable
from fortune_engine.events import Event, FortuneChanged
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.gm_moves import EndEncounter, Leave, NewSession
from fortune_engine.game.model.moves import Check
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import ATTRIBUTES, to_attribute
from fortune_engine.mechanics.rng import Seed
from fortune_engine.mechanics.validation import brief, several, whole
from fortune_engine.mechanics.wording import counted
from fortune_engine.odds.outcomes import as_game
from fortune_engine.odds.outside_fights.checks_in_a_row import Runs
from fortune_engine.odds.simulated.assessment import Progress
from fortune_engine.odds.simulated.batches import batches_of, played
from fortune_engine.odds.simulated.runs import Left


class _Row(NamedTuple):
    run: int
    session: int
    who: str
    name: str
    successes: int
    good_earned: int
    good_spent: int
    bad_earned: int
    out_of_points_after: int | None
    good_fortune: int
    bad_fortune: int
    luck_points: int
    luck: int


@attrs.frozen
class Flow:
    """One PC's fortune and Luck, on average. The last four figures are `None` for a PC without Luck.

    Attributes:
        who: The PC's id.
        name: Their name.
        success: The share of their checks that succeed.
        good_earned: The good fortune that they gain in a game session.
        good_spent: What they spend of it.
        bad_earned: The bad fortune that they gain in a game session.
        out_of_points: The share of game sessions in which they are left with no Luck Points.
        points_last: In those that they start with some, after how many checks. `None` if that never happens.
        luck_lasts: The game session by whose end their Luck score is 0 in half the runs. `None` if in none.
        luck_left: Their Luck score after the last game session.
    """

    who: str
    name: str
    success: float
    good_earned: float
    good_spent: float
    bad_earned: float
    out_of_points: float | None = None
    points_last: float | None = None
    luck_lasts: int | None = None
    luck_left: float | None = None

    def __str__(self) -> str:
        words = (
            f"{self.name} succeeds in {self.success:.0%} of checks. In a session they earn "
            f"{self.good_earned:.1f} good fortune, spend {self.good_spent:.1f}, "
            f"and earn {self.bad_earned:.1f} bad."
        )
        if self.out_of_points is not None:
            after = "" if self.points_last is None else f", after {self.points_last:.1f} checks"
            words += f" Luck Points run out in {self.out_of_points:.0%} of sessions{after}."
            gone = self.luck_lasts and f" Luck is gone in session {self.luck_lasts}."
            words += gone or f" Luck ends at {self.luck_left:.0f}."
        return printable(words)


@attrs.frozen
class Evenings:
    """The answer of `evenings`, with the `checks`, `sessions` and `runs` that were asked for. `print` it.

    Attributes:
        pcs: A summary for each PC.
    """

    checks: int
    sessions: int
    runs: int
    pcs: tuple[Flow, ...]
    _rows: tuple[_Row, ...] = attrs.field(repr=False)

    def records(self) -> list[dict[str, object]]:
        """A row for each `run`, `session` and PC (`who`, `name`), for `pandas.DataFrame`. They count from 1.

        `successes`, `good_earned`, `good_spent` and `bad_earned` are for that game session.
        `out_of_points_after` is the number of checks after which no Luck Point was left, or `None`.
        `good_fortune`, `bad_fortune`, `luck_points` and the `luck` score are as the session ends.
        """
        return [row._asdict() for row in self._rows]

    def __str__(self) -> str:
        asked = (
            f"{counted(self.sessions, 'session')}, with {counted(self.checks, 'check')} a session for each PC"
        )
        return "\n".join([*map(str, self.pcs), f"From {counted(self.runs, 'run')} of {asked}."])


def evenings(
    scene_or_game: Scene | Game,
    *,
    checks: int = 12,
    sessions: int = 20,
    policy: Policies | None = None,
    attributes: str | Iterable[str] = ATTRIBUTES,
    runs: int = 100,
    seed: Seed | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Evenings:
    """Play the PCs through many game sessions of plain checks, to see how fortune and Luck flow.

    There are no fights and no awards of Luck Points. No NPC draws, so the GM has no redraws to pay for.

    Args:
        scene_or_game: Its PCs start as they stand, under its flavors and house rules. Their foes leave.
        checks: How many each PC makes in a game session. One that a PC cannot make counts as failed.
        sessions: How many game sessions one run has.
        policy: How they spend. The default is whatever pays. `fe.Spend(redraw=True, luck_points=True)` tries
            each failure again while points last, and with `burn=True` goes on to burn Luck.
        attributes: The checks go round these in turn.
        runs: How many times all the game sessions are played.
        seed: One seed gives one result, whatever the executor.
        executor: As for `assess`.
        progress: Called with the runs done so far, and `runs`.
    """
    game = as_game(scene_or_game, None)
    for what, number in (("checks", checks), ("sessions", sessions), ("runs", runs)):
        whole(number, f"The number of {what}", 1)
    if not (pcs := tuple(who for who in game if not who.npc and not who.dead)):
        raise BadValueError("Only PCs have fortune and Luck, and there are none. Give the party.")
    if not (used := tuple(map(to_attribute, several(attributes)))):
        raise BadValueError("Give at least one attribute for the checks.")
    if progress is not None and not callable(progress):
        raise BadValueError(f"progress must be a function of (done, total), not {brief(progress)}.")
    job, rows = _Campaign(Runs.of(game, policy, seed), pcs, used, checks, sessions), list[_Row]()
    for batch in played(job, batches_of(runs), executor):
        rows += batch
        if progress:
            progress(rows[-1].run, runs)
    flows = (_flow(pc, [row for row in rows if row.who == pc.id], checks, sessions) for pc in pcs)
    return Evenings(checks, sessions, runs, tuple(flows), tuple(rows))


@attrs.frozen
class _Campaign:
    runs: Runs
    pcs: tuple[Character, ...]
    attributes: tuple[str, ...]
    checks: int
    sessions: int

    def __call__(self, batch: range) -> list[_Row]:
        return [row for number in batch for row in self._run(number)]

    def _run(self, number: int) -> Iterator[_Row]:
        table, attributes = self.runs.table(number), cycle(self.attributes)
        self.runs.play(table, EndEncounter())
        for who in list(table):
            if who in table and all(table[who].own_side != pc.own_side for pc in self.pcs):
                self.runs.play(table, Leave(who))
        for session in range(1, self.sessions + 1):
            events: list[Event] = []
            if session > 1:
                self.runs.play(table, NewSession(), events)
            yield from self._session(
                table, list(islice(attributes, self.checks)), events, number + 1, session
            )

    def _session(
        self, table: Table, attributes: list[str], events: list[Event], *when: int
    ) -> Iterator[_Row]:
        successes, out = Counter[str](), dict[str, int]()
        for made in range(len(attributes) + 1):
            for pc in self.pcs:
                if made:
                    successes[pc.id] += self.runs.play(table, Check(pc.id, attributes[made - 1]), events)
                if (luck := table[pc.id].luck) and not luck.points:
                    out.setdefault(pc.id, made)
        moved = Counter[tuple[str, str, bool]]()
        for event in events:
            if isinstance(event, FortuneChanged):
                moved[event.who.id, event.pool, event.change > 0] += abs(event.change)
        run, session = when
        for pc in self.pcs:
            who, left = pc.id, Left.on(table[pc.id])
            flow = moved[who, "good", True], moved[who, "good", False], moved[who, "bad", True]
            ends = left.good_fortune, left.bad_fortune, left.luck_points, left.luck
            yield _Row(run, session, who, pc.name, successes[who], *flow, out.get(who), *ends)


def _flow(pc: Character, rows: Sequence[_Row], checks: int, sessions: int) -> Flow:
    flow = Flow(
        pc.id,
        pc.name,
        success=fmean(row.successes for row in rows) / checks,
        good_earned=fmean(row.good_earned for row in rows),
        good_spent=fmean(row.good_spent for row in rows),
        bad_earned=fmean(row.bad_earned for row in rows),
    )
    if not pc.luck:
        return flow
    lasted = [row.out_of_points_after for row in rows if row.out_of_points_after]
    gone = {row.run: sessions + 1 for row in rows} | {
        row.run: row.session for row in rows[::-1] if not row.luck
    }
    middle = median_low(gone.values())
    return attrs.evolve(
        flow,
        out_of_points=fmean(row.out_of_points_after is not None for row in rows),
        points_last=fmean(lasted) if lasted else None,
        luck_lasts=middle if middle <= sessions else None,
        luck_left=fmean(row.luck for row in rows if row.session == sessions),
    )
