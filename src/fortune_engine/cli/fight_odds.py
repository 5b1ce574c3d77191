"""`fortune odds FILE ...`: working the odds out."""

import enum
import secrets
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli import files
from fortune_engine.cli.odds_json import fight_data, gauntlet_data, headcount_data
from fortune_engine.cli.odds_text import say_gauntlet, say_headcount, say_odds, say_side_by_side
from fortune_engine.cli.terminal import heading, progress_bar, say, say_json

# Less than the library's, since a scene that is too large waits this long for nothing.
BUDGET = 300_000
RUNS = 2_000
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
    within: float = 3.0
    how_many: str | None = None
    win: float = 75.0
    spend: bool = False
    budget: int | None = None
    runs: int | None = None
    seed: int = attrs.Factory(lambda: secrets.randbits(64))
    workers: int = 1
    in_a_row: bool = False
    rest: bool = False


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
    with _pool(question.workers) as pool:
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
    if question.runs is not None or question.budget is not None:
        raise fe.BadValueError(
            f"{'--budget' if question.runs is None else '--runs'} is for the plain odds of one fight, which "
            "fights in a row do not get. --within says how long to simulate them."
        )
    if question.spend and {question.players, question.npcs} == {Play.SENSIBLE}:
        raise fe.BadValueError(
            "--spend is for plain play, and these fights are sensible. Add --players plain or --npcs plain."
        )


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
    with _pool(question.workers) as pool:
        solver = _Solver(question, pool)
        reports = solver.gauntlet(start, [scene for _, scene in scenes])
    if as_json:
        found = zip(scenes, gauntlet_data(reports, solver.spends, question.rest), strict=True)
        say_json([{"file": str(path), "title": scene.title} | data for (path, scene), data in found])
        return
    say_gauntlet([scene.title for _, scene in scenes], reports, rest=question.rest)
    if isinstance(start, fe.Game) and len(start.standing_sides) > 1:
        say()
        say(f"The foes who still stand in {paths[0]} are left behind, unfought.")


def _count(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    counts = [solver.how_many(fight) for fight in fights]
    for path, found in zip(paths, [] if as_json else counts, strict=False):
        if len(paths) > 1:
            heading(str(path))
        say_headcount(found)
    return [headcount_data(found, solver.spends) for found in counts]


def _weigh(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    alone, found = len(fights) == 1 and not as_json, []
    reports, plains = list[odds.Assessment](), list[odds.FightOdds]()
    for fight in fights:
        game, sensible = _opened(fight), None
        # A fight between other sides than the players' has odds, though nobody to assess it for.
        if len(fights) > 1 or any(who.own_side == fe.PLAYERS for who in game):
            reports.append(solver.assess(fight))
            sensible = fight_data(reports[-1], solver.spends)
        if alone and reports:
            say_odds(solver.title, game, reports[0])
            say()
        plains.append(solver.plain(game))
        if alone:
            say_odds("Plain play", game, plains[0])
        found.append(fight_data(plains[-1], solver.question.spend) | {"sensible": sensible})
    if len(fights) > 1 and not as_json:
        say_side_by_side([str(path) for path in paths], reports, plains)
    return found


def _opened(fight: Fight) -> fe.Game:
    """A manual game stops at the opening's first card, so that the odds cover those cards too."""
    return fight if isinstance(fight, fe.Game) else fe.play(fight.new_game(manual=True), fight.opening)[0]


@contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    # Ctrl-C reaches every process, and only this one should answer it.
    deaf = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=deaf) as pool:
        # Start the processes before the progress bar's thread, which is not safe to fork.
        pool.submit(int).result()
        yield pool


@contextmanager
def _shown(doing: str) -> Iterator[Callable[[int, int], None]]:
    with progress_bar() as progress:
        task = progress.add_task(doing, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


class _Solver:
    def __init__(self, question: Question, pool: Executor | None) -> None:
        self.question, self._pool = question, pool
        self._plain_policy = _EVERYTHING if question.spend else fe.Spend()
        plays = {question.players, question.npcs}
        self.title = "Sensible play" if plays == {Play.SENSIBLE} else "The play that you chose"
        self.spends = question.spend or Play.SENSIBLE in plays

    def _keywords(self, *fights: Fight) -> dict[str, Any]:
        question = self.question
        players, npcs = (
            odds.sensible_answer if play is Play.SENSIBLE else self._plain_policy
            for play in (question.players, question.npcs)
        )
        seats: dict[fe.Seat, fe.Policy] = {
            c.id: players if c.own_side == fe.PLAYERS else npcs
            for fight in reversed(fights)
            for c in fight.characters
            if not c.npc
        }
        return {
            "within": question.within / 100,
            "seed": question.seed,
            "players": _TACTICS[question.players],
            "npcs": _TACTICS[question.npcs],
            "policy": players if players is npcs else seats | {fe.GM: npcs},
            "executor": self._pool,
        }

    def assess(self, fight: Fight) -> odds.Assessment:
        with _shown("Playing it out") as progress:
            return odds.assess(fight, progress=progress, **self._keywords(fight))

    def gauntlet(self, start: Fight, scenes: Sequence[fe.Scene]) -> Sequence[odds.Assessment]:
        with _shown("Playing them out") as progress:
            keywords = self._keywords(start, *scenes)
            return odds.gauntlet(start, scenes, rest=self.question.rest, progress=progress, **keywords)

    def how_many(self, fight: Fight) -> odds.Headcount:
        with _shown("Trying each number") as progress:
            return odds.how_many(
                fight,
                str(self.question.how_many),
                win=self.question.win / 100,
                progress=progress,
                **self._keywords(fight),
            )

    def plain(self, game: fe.Game) -> odds.FightOdds:
        question, policy = self.question, self._plain_policy
        if question.runs is None:
            with suppress(fe.BudgetError), _shown("Trying for exact odds"):
                return odds.fight(
                    game, policy=policy, budget=BUDGET if question.budget is None else question.budget
                )
        with _shown("Simulating") as progress:
            return odds.simulate(
                game,
                runs=question.runs or RUNS,
                seed=question.seed,
                policy=policy,
                executor=self._pool,
                progress=progress,
            )
