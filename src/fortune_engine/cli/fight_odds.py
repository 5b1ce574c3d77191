"""`fortune odds FILE ...`: working the odds out."""

import enum
import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli import files
from fortune_engine.cli.odds_json import fight_data, headcount_data
from fortune_engine.cli.odds_text import say_gauntlet, say_headcount, say_odds, say_side_by_side
from fortune_engine.cli.terminal import heading, progress_bar, say, say_json
from fortune_engine.cli.workers import worker_pool

_EVERYTHING = fe.Spend(redraw=True, soak=True, luck_points=True, reactions=True, gm=True)


class Play(enum.Enum):
    """How one side fights."""

    SENSIBLE = "sensible"
    PLAIN = "plain"
    WEAKEST = "weakest"


_TACTICS: dict[Play, odds.Tactics] = {
    Play.SENSIBLE: odds.sensible_move,
    Play.PLAIN: odds.random_foe,
    Play.WEAKEST: odds.weakest_foe,
}


@attrs.frozen(kw_only=True)
class Question:
    """The command's options. `within` and `win` are in points."""

    players: Play = Play.SENSIBLE
    npcs: Play = Play.SENSIBLE
    within: float | None = None
    how_many: str | None = None
    win: float = 75.0
    spend: bool = False
    budget: int | None = None
    runs: int | None = None
    seed: int = attrs.Factory(lambda: secrets.randbits(64))
    workers: int = 1
    in_a_row: bool = False
    rest: bool = False

    def __attrs_post_init__(self) -> None:
        if self.spend and self.is_sensible:
            raise fe.BadValueError(
                "--spend is for plain play, and sensible play spends already. "
                "Add --players plain or --npcs plain."
            )
        if self.runs is not None and self.within is not None:
            raise fe.BadValueError("--runs and --within both say how long to simulate. Give one of them.")

    @property
    def is_sensible(self) -> bool:
        return self.players is self.npcs is Play.SENSIBLE

    def refuse_runs_and_budget(self, asked: str) -> None:
        if self.runs is not None or self.budget is not None:
            flag = "--budget" if self.runs is None else "--runs"
            raise fe.BadValueError(f"{flag} is not for {asked}. --within says how long to simulate.")


def report(paths: Sequence[Path], question: Question, *, as_json: bool) -> None:
    # Every file is read first, so that a slip in the last is not found after a long wait.
    fights = [files.load(path) for path in paths]
    if question.in_a_row or question.rest or _follow_on(fights):
        _run_gauntlet(paths, fights, question, as_json)
        return
    for path, fight in zip(paths, fights, strict=True):
        if not _has_pcs(fight) and len({who.own_side for who in fight.characters}) == 1:
            raise fe.BadValueError(
                f"{path} holds only NPCs. Name a save or a scene with the party before it: "
                f"fortune odds PARTY {path}"
            )
    with worker_pool(question.workers) as pool:
        solver = _Solver(question, pool)
        found = (_count if question.how_many else _weigh)(solver, paths, fights, as_json)
    if as_json:
        say_json(
            found[0]
            if len(paths) == 1
            else [{"file": str(path)} | data for path, data in zip(paths, found, strict=True)]
        )


Fight = fe.Scene | fe.Game
Found = list[dict[str, object]]


def _has_pcs(fight: Fight) -> bool:
    return not all(who.npc for who in fight.characters)


def _follow_on(fights: Sequence[Fight]) -> bool:
    """Whether the files read as a party and its next scenes, and not as fights to compare."""
    first, *later = fights
    if not later or not _has_pcs(first) or not all(isinstance(each, fe.Scene) for each in later):
        return False
    return isinstance(first, fe.Game) or not all(map(_has_pcs, later))


def _check_gauntlet(paths: Sequence[Path], question: Question) -> None:
    if len(paths) < 2:
        raise fe.BadValueError(
            f"{'--rest' if question.rest else '--in-a-row'} is for fights in a row. "
            "Name a save or a scene with the party, and then the scenes."
        )
    if question.how_many is not None:
        raise fe.BadValueError("--how-many is for one fight that holds the party, not for fights in a row.")
    question.refuse_runs_and_budget("fights in a row")


def _run_gauntlet(paths: Sequence[Path], fights: Sequence[Fight], question: Question, as_json: bool) -> None:
    _check_gauntlet(paths, question)
    start, scenes = fights[0], list[tuple[Path, fe.Scene]]()
    for place, (path, fight) in enumerate(zip(paths, fights, strict=True)):
        if isinstance(fight, fe.Game):
            if place:
                raise fe.BadValueError(
                    f"{path} is a save. Of fights in a row, only the first file may be one."
                )
        elif place or any(who.own_side != fe.PLAYERS for who in fight.characters):
            scenes.append((path, attrs.evolve(fight, title=fight.title or str(path))))
            start = start if place else scenes[0][1]
    with worker_pool(question.workers) as pool:
        solver = _Solver(question, pool)
        reports = solver.gauntlet(start, [scene for _, scene in scenes])
    if as_json:
        found = zip(scenes, map(fight_data, reports), strict=True)
        say_json(
            [
                {"file": str(path), "title": scene.title, "rest": question.rest} | data
                for (path, scene), data in found
            ]
        )
        return
    say_gauntlet([scene.title for _, scene in scenes], reports, rest=question.rest)
    if isinstance(start, fe.Game) and len(start.standing_sides) > 1:
        say()
        say(f"The foes who still stand in {paths[0]} are left behind, unfought.")


def _count(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    solver.question.refuse_runs_and_budget("--how-many")
    counts = [solver.how_many(fight) for fight in fights]
    for path, found in zip(paths, [] if as_json else counts, strict=False):
        if len(paths) > 1:
            heading(str(path))
        say_headcount(found)
    return [headcount_data(found) for found in counts]


def _weigh(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    if len(fights) == 1:
        result = solver.exact(fights[0]) or solver.estimate(fights[0])
        if not as_json:
            say_odds(
                solver.title, fights[0] if isinstance(fights[0], fe.Game) else fights[0].new_game(), result
            )
        return [fight_data(result)]
    if solver.question.budget is not None:
        raise fe.BadValueError("--budget is for one file. Several side by side are simulated.")
    reports = [solver.estimate(fight) for fight in fights]
    if not as_json:
        say_side_by_side([str(path) for path in paths], reports)
    return [fight_data(each) for each in reports]


@contextmanager
def _shown(doing: str) -> Iterator[Callable[[int, int], None]]:
    with progress_bar() as progress:
        task = progress.add_task(doing, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


class _Solver:
    def __init__(self, question: Question, pool: Executor | None) -> None:
        self.question, self._pool = question, pool
        self.title = "Sensible play" if question.is_sensible else "The play that you chose"
        self._within: dict[str, Any] = {} if question.within is None else {"within": question.within / 100}

    def _play(self, *fights: Fight) -> dict[str, Any]:
        """Each side's tactics, and the spending that goes with them."""
        question = self.question
        plain = _EVERYTHING if question.spend else fe.Spend()
        players, npcs = (
            odds.sensible_answer if play is Play.SENSIBLE else plain
            for play in (question.players, question.npcs)
        )
        seats: dict[fe.Seat, fe.Policy] = {
            c.id: players if c.own_side == fe.PLAYERS else npcs
            for fight in reversed(fights)
            for c in fight.characters
            if not c.npc
        }
        return {
            "players": _TACTICS[question.players],
            "npcs": _TACTICS[question.npcs],
            "policy": players if players is npcs else seats | {fe.GM: npcs},
        }

    @contextmanager
    def _simulating(self, doing: str, *fights: Fight) -> Iterator[dict[str, Any]]:
        """The keywords that every simulation takes, with a progress bar."""
        with _shown(doing) as progress:
            yield self._play(*fights) | {
                "seed": self.question.seed,
                "executor": self._pool,
                "progress": progress,
            }

    def exact(self, fight: Fight) -> odds.FightOdds | None:
        """`None` if exact odds were not asked for, or do not fit the budget."""
        if self.question.budget is not None:
            with suppress(fe.BudgetError), _shown("Trying for exact odds"):
                return odds.fight(fight, budget=self.question.budget, **self._play(fight))
        return None

    def estimate(self, fight: Fight) -> odds.Assessment:
        with self._simulating("Playing it out", fight) as keywords:
            if self.question.runs is not None:
                return odds.simulate(fight, runs=self.question.runs, **keywords)
            if not self._within and all(who.own_side != fe.PLAYERS for who in fight.characters):
                # There is no players' chance to be sure of.
                return odds.simulate(fight, **keywords)
            return odds.assess(fight, **self._within, **keywords)

    def gauntlet(self, start: Fight, scenes: Sequence[fe.Scene]) -> Sequence[odds.Assessment]:
        with self._simulating("Playing them out", start, *scenes) as keywords:
            return odds.gauntlet(start, scenes, rest=self.question.rest, **self._within, **keywords)

    def how_many(self, fight: Fight) -> odds.Headcount:
        npc, win = str(self.question.how_many), self.question.win / 100
        with self._simulating("Trying each number", fight) as keywords:
            return odds.how_many(fight, npc, win=win, **self._within, **keywords)
