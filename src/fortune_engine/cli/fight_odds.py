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
from fortune_engine.cli.odds_json import difference_data, fight_data, headcount_data
from fortune_engine.cli.odds_text import say_gauntlet, say_headcount, say_odds, say_side_by_side
from fortune_engine.cli.pages.rendering import check_free
from fortune_engine.cli.pages.report_page import write_adventure, write_fights, write_headcounts
from fortune_engine.cli.terminal import heading, progress_bar, say, say_json, warn
from fortune_engine.cli.tried_rules import Ruleset
from fortune_engine.cli.workers import worker_pool, workers_for

_EVERYTHING = fe.Spend(redraw=True, soak=True, luck_points=True, reactions=True, gm=True)
_CHANCE = ": {:.0%} ({:.0%} to {:.0%})"
_DIFFERENCE = ": the last differs by {:+.0%} ({:+.0%} to {:+.0%})"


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
    workers: int | None = None
    area_size: int | None = None
    in_a_row: bool = False
    rest: bool = False
    no_aid: bool = False
    html: Path | None = None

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


def report(paths: Sequence[Path], question: Question, rulesets: Sequence[Ruleset], *, as_json: bool) -> None:
    # Every file is read first, so that a slip in the last is not found after a long wait.
    fights = [files.load(path) for path in paths]
    check_free(question.html)
    in_a_row, alone = question.in_a_row or question.rest or question.no_aid, len(paths) == 1
    if not in_a_row and _in_pairs(fights):
        named = list(zip(paths, fights, strict=True))
        fights = [files.together(*named[n : n + 2]) for n in range(0, len(named), 2)]
        paths = paths[1::2]
    else:
        in_a_row = in_a_row or _follow_on(fights)
    for path, fight in zip(paths, [] if in_a_row else fights, strict=False):
        if not _has_pcs(fight) and len({who.own_side for who in fight.characters}) == 1:
            raise fe.BadValueError(
                f"{path} holds only NPCs. Name a save or a scene with the party before it: "
                f"fortune odds PARTY {path}"
            )
    if in_a_row or question.budget is not None:
        found = _in_turn(_run_gauntlet if in_a_row else _run_each, paths, fights, question, rulesets, as_json)
    else:
        ways = [(path, rules) for path in paths for rules in rulesets]
        labels = [
            Path(f"{path if paths[1:] or rules.on is None else ''} {rules.label}".strip())
            for path, rules in ways
        ]
        variants = [rules.applied(fight) for fight in fights for rules in rulesets]
        answers = zip(ways, _run_each(labels, variants, question, as_json), strict=True)
        found = [data | {"file": str(path)} | rules.data for (path, rules), data in answers]
    if as_json:
        only = alone and len(found) == 1
        say_json({key: value for key, value in found[0].items() if key != "file"} if only else found)


Fight = fe.Scene | fe.Game
Found = list[dict[str, object]]


def _in_turn(
    answer: Callable[[Sequence[Path], Sequence[Fight], Question, bool], Found],
    paths: Sequence[Path],
    fights: Sequence[Fight],
    question: Question,
    rulesets: Sequence[Ruleset],
    as_json: bool,
) -> Found:
    """Answer under each of the rulesets, where the answers cannot stand side by side."""
    if question.html and len(rulesets) > 1:
        raise fe.BadValueError("With --house-rule, --html is not for fights in a row or for --budget.")
    found: Found = []
    for rules in rulesets:
        if rules.label and not as_json:
            heading(rules.label.capitalize())
        found += [d | rules.data for d in answer(paths, list(map(rules.applied, fights)), question, as_json)]
    return found


def _run_each(paths: Sequence[Path], fights: Sequence[Fight], question: Question, as_json: bool) -> Found:
    with worker_pool(question.workers or workers_for(fights)) as pool:
        found = (_count if question.how_many else _weigh)(_Solver(question, pool), paths, fights, as_json)
    return [{"file": str(path)} | data for path, data in zip(paths, found, strict=True)]


def _has_pcs(fight: Fight) -> bool:
    return not all(who.npc for who in fight.characters)


def _in_pairs(fights: Sequence[Fight]) -> bool:
    """Whether the files read as a party and its scene, perhaps several times over."""
    return len(fights) % 2 == 0 and all(
        files.is_party(party) and isinstance(scene, fe.Scene) and _follow_on([party, scene])
        for party, scene in zip(fights[::2], fights[1::2], strict=True)
    )


def _follow_on(fights: Sequence[Fight]) -> bool:
    """Whether the files read as a party and its next scenes, and not as fights to compare."""
    first, *later = fights
    if not later or not _has_pcs(first) or not all(isinstance(each, fe.Scene) for each in later):
        return False
    return isinstance(first, fe.Game) or not all(map(_has_pcs, later))


def _check_gauntlet(paths: Sequence[Path], question: Question) -> None:
    if len(paths) < 2:
        flag = "--rest" if question.rest else "--no-aid" if question.no_aid else "--in-a-row"
        raise fe.BadValueError(
            f"{flag} is for fights in a row. Name a save or a scene with the party, and then the scenes."
        )
    if question.how_many is not None:
        raise fe.BadValueError("--how-many is for one fight that holds the party, not for fights in a row.")
    question.refuse_runs_and_budget("fights in a row")


def _run_gauntlet(paths: Sequence[Path], fights: Sequence[Fight], question: Question, as_json: bool) -> Found:
    _check_gauntlet(paths, question)
    start, scenes = fights[0], list[tuple[Path, fe.Scene]]()
    for place, (path, fight) in enumerate(zip(paths, fights, strict=True)):
        if isinstance(fight, fe.Game):
            if place:
                raise fe.BadValueError(
                    f"{path} is a save. Of fights in a row, only the first file may be one."
                )
        elif not fight.fight:
            warn(f"{path} is no fight, and is left out.")
        elif place or any(who.own_side != fe.PLAYERS for who in fight.characters):
            scenes.append((path, attrs.evolve(fight, title=fight.title or str(path))))
            start = start if place else scenes[0][1]
    with worker_pool(question.workers or workers_for(fights)) as pool:
        solver = _Solver(question, pool)
        reports = solver.gauntlet(start, fought := [scene for _, scene in scenes])
    if question.html:
        write_adventure(question.html, fought, reports, rest=question.rest, aid=not question.no_aid)
    if as_json:
        found = zip(scenes, map(fight_data, reports), strict=True)
        return [
            {"file": str(path), "title": scene.title, "rest": question.rest, "aid": not question.no_aid}
            | data
            for (path, scene), data in found
        ]
    say_gauntlet([scene.title for _, scene in scenes], reports, rest=question.rest, aid=not question.no_aid)
    if isinstance(start, fe.Game) and len(start.standing_sides) > 1:
        say()
        say(f"The foes who still stand in {paths[0]} are left behind, unfought.")
    return []


def _count(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    solver.question.refuse_runs_and_budget("--how-many")
    counts = [solver.how_many(fight) for fight in fights]
    if solver.question.html:
        write_headcounts(solver.question.html, list(zip(paths, counts, strict=True)))
    for path, found in zip(paths, [] if as_json else counts, strict=False):
        if len(paths) > 1:
            heading(str(path))
        say_headcount(found)
    return [headcount_data(found) for found in counts]


def _weigh(solver: "_Solver", paths: Sequence[Path], fights: Sequence[Fight], as_json: bool) -> Found:
    if len(fights) == 1:
        result = solver.exact(fights[0]) or solver.estimate(fights[0])
        if solver.question.html:
            write_fights(solver.question.html, paths, fights, [result])
        if not as_json:
            say_odds(
                solver.title, fights[0] if isinstance(fights[0], fe.Game) else fights[0].new_game(), result
            )
        return [fight_data(result)]
    if solver.question.budget is not None:
        raise fe.BadValueError("--budget is for one file. Several side by side are simulated.")
    reports, comparisons = solver.side_by_side(fights)
    if solver.question.html:
        write_fights(solver.question.html, paths, fights, reports, comparisons)
    if not as_json:
        say_side_by_side([str(path) for path in paths], reports, comparisons)
    found = [fight_data(each) for each in reports]
    for data, comparison in zip(found[1:], comparisons, strict=False):
        data |= difference_data(comparison)
    return found


@contextmanager
def _shown(doing: str, figures: str = "") -> Iterator[dict[str, Any]]:
    """The keywords that move a progress bar, and fill an estimate and its interval into `figures`."""
    with progress_bar() as bar:
        task = bar.add_task(doing, total=None)
        yield {
            "progress": lambda done, total: bar.update(task, completed=done, total=total),
            "interim": lambda *estimate: bar.update(task, description=doing + figures.format(*estimate)),
        }


def _has_players(fight: Fight) -> bool:
    return any(who.own_side == fe.PLAYERS for who in fight.characters)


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
            "area_size": question.area_size,
        }

    @contextmanager
    def _simulating(self, doing: str, figures: str, *fights: Fight) -> Iterator[dict[str, Any]]:
        """The keywords that every simulation takes, with a progress bar."""
        with _shown(doing, figures) as shown:
            yield self._play(*fights) | shown | {"seed": self.question.seed, "executor": self._pool}

    def _play_carelessly(self, report: odds.Assessment) -> None:
        """The report remembers these, and would otherwise play them on one core when they are printed."""
        for side in report.may_be_careless:
            with _shown("Trying careless play") as shown:
                report.careless(side, executor=self._pool, progress=shown["progress"])

    def exact(self, fight: Fight) -> odds.FightOdds | None:
        """`None` if exact odds were not asked for, or do not fit the budget."""
        if self.question.budget is not None:
            with suppress(fe.BudgetError), _shown("Trying for exact odds"):
                return odds.fight(fight, budget=self.question.budget, **self._play(fight))
        return None

    def estimate(self, fight: Fight) -> odds.Assessment:
        with self._simulating("Playing it out", _CHANCE if _has_players(fight) else "", fight) as keywords:
            if self.question.runs is not None:
                report = odds.simulate(fight, runs=self.question.runs, **keywords)
            elif self._within or _has_players(fight):
                report = odds.assess(fight, **self._within, **keywords)
            else:
                # There is no players' chance to be sure of.
                report = odds.simulate(fight, **keywords)
        self._play_carelessly(report)
        return report

    def side_by_side(
        self, fights: Sequence[Fight]
    ) -> tuple[list[odds.Assessment], Sequence[odds.Comparison]]:
        if not all(map(_has_players, fights)):
            return [self.estimate(fight) for fight in fights], ()
        with self._simulating("Playing them out", _DIFFERENCE, *fights) as keywords:
            found = odds.compare_each(
                fights[0], fights[1:], runs=self.question.runs, **self._within, **keywords
            )
        self._play_carelessly(found[0].first)
        return [found[0].first, *(each.second for each in found)], found

    def gauntlet(self, start: Fight, scenes: Sequence[fe.Scene]) -> Sequence[odds.Assessment]:
        rest, aid = self.question.rest, not self.question.no_aid
        with self._simulating("Playing them out", _CHANCE, start, *scenes) as keywords:
            reports = odds.gauntlet(start, scenes, rest=rest, aid=aid, **self._within, **keywords)
        self._play_carelessly(reports[-1])
        return reports

    def how_many(self, fight: Fight) -> odds.Headcount:
        npc, win = str(self.question.how_many), self.question.win / 100
        with self._simulating("Trying each number", _CHANCE, fight) as keywords:
            return odds.how_many(fight, npc, win=win, **self._within, **keywords)
