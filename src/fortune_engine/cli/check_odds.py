"""`fortune odds --check`: a check, a contest, a group check or a race between clocks."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli import files
from fortune_engine.cli.table.typed.typed_checks import read_checks
from fortune_engine.cli.terminal import percent, progress_bar, say, say_json, say_rows, styled
from fortune_engine.cli.tried_rules import Ruleset

_SPENDING: dict[str, fe.Policy] = {"nothing": fe.Spend(), "what pays": odds.sensible_answer}
# Weighing each spend is slow, so past this many steps only the figure for spending nothing is given.
_BUDGET = 30_000
_MOST_CARDS = 5


class _Answer(NamedTuple):
    """The chances are exact, unless they come from a `race`."""

    rules: Ruleset
    spending: str
    chances: dict[str, Fraction]
    race: odds.Race | None = None


def report(
    paths: Sequence[Path],
    lines: Sequence[str],
    rulesets: Sequence[Ruleset],
    *,
    as_json: bool,
    runs: int = 1_000,
    seed: int | None = None,
) -> None:
    if len(paths) > 2:
        raise fe.BadValueError("--check takes one file, or a party and a scene.")
    found = files.load_together(paths[0], paths[1] if paths[1:] else None)
    _report(found, lines, rulesets, as_json, runs, secrets.randbits(64) if seed is None else seed)


def report_cards(cards: int, advantage: int, rulesets: Sequence[Ruleset], *, as_json: bool) -> None:
    """A house rule is about a check, so the cards are drawn for someone with that much Quick."""
    if not 1 <= cards <= _MOST_CARDS:
        raise fe.BadValueError(f"With --house-rule, --cards is an attribute, from 1 to {_MOST_CARDS}.")
    anyone = fe.read_scene(f"npcs = {{ name = 'Anyone', quick = {cards} }}")
    _report(anyone, ["Anyone quick" + f" {advantage:+d}" * bool(advantage)], rulesets, as_json, 1, 0)


def _report(
    found: fe.Scene | fe.Game,
    lines: Sequence[str],
    rulesets: Sequence[Ruleset],
    as_json: bool,
    runs: int,
    seed: int,
) -> None:
    games = [(rules, rules.game(found)) for rules in rulesets]
    # Every line is read first, so that a slip in the last is not found after a wait.
    questions, data = [(line, _moves(line, games[0][1])) for line in lines], list[dict[str, object]]()
    for place, (line, moves) in enumerate(questions):
        with progress_bar() as bar:
            bar.add_task("Working it out", total=None)
            answers = [each for rules, game in games for each in _answers(rules, game, moves, runs, seed)]
        data += [_data(line, answer) for answer in answers]
        if not as_json:
            if place:
                say()
            _say(line, _terms(games[-1][1], moves), answers)
    if as_json:
        say_json(data)


def _moves(line: str, game: fe.Game) -> list[fe.Move]:
    moves: list[fe.Move] = []
    for part in line.strip("; ").split(";"):
        so_far, _ = _with_clocks(game, moves)
        if (step := read_checks(so_far, fe.GM, part.strip())) is None:
            names = text.listed([game.name_of(who.id) for who in game][:12], "or")
            raise fe.BadValueError(
                f"{text.brief(part.strip())} is no check. Name {names}, "
                "and then tough, quick, smart, luck or d100."
            )
        read = step if isinstance(step, fe.Move) else step(so_far)
        moves += [read] if isinstance(read, fe.Move) else read or ()
    if len(moves) > 1 and not _is_race(moves):
        raise fe.BadValueError(
            'A semicolon is for a race, as in "ann quick for escape 6; orc quick for pursuit 4". '
            "Give each other check a --check of its own."
        )
    return moves


def _parts(move: fe.Move) -> Sequence[fe.Move]:
    if isinstance(move, fe.Contest):
        return move.first, move.second
    return move.parts if isinstance(move, fe.Together) else (move,)


def _is_race(moves: Sequence[fe.Move]) -> bool:
    return any(getattr(part, "clock", None) for move in moves for part in _parts(move))


def _with_clocks(game: fe.Game, moves: Sequence[fe.Move]) -> tuple[fe.Game, list[fe.Move]]:
    """The game with the clocks that the line makes, and the line's other moves."""
    for move in moves:
        game = fe.play(game, move)[0] if isinstance(move, fe.SetClock) else game
    return game, [move for move in moves if not isinstance(move, fe.SetClock)]


def _answers(
    rules: Ruleset, game: fe.Game, moves: Sequence[fe.Move], runs: int, seed: int
) -> Iterator[_Answer]:
    game, steps = _with_clocks(game, moves)
    for spending, policy in _SPENDING.items():
        if _is_race(steps):
            race = odds.race(game, steps, policy=policy, runs=runs, seed=seed)
            yield _Answer(
                rules, spending, race.wins | ({"neither": race.undecided} if race.undecided else {}), race
            )
        elif isinstance(policy, fe.Spend):
            yield _Answer(rules, spending, _chances(steps[0], odds.move(game, steps[0], degrees=False)))
        else:
            with suppress(fe.BudgetError):
                ends = odds.move(game, steps[0], policy=policy, degrees=False, budget=_BUDGET)
                yield _Answer(rules, spending, _chances(steps[0], ends))


def _chances(move: fe.Move, ends: odds.Distribution[fe.Game]) -> dict[str, Fraction]:
    results = ends.map(lambda after: after.results[-1 if isinstance(move, fe.Contest | fe.Together) else 0])
    success = results.chance(lambda result: result.succeeded)
    if not isinstance(move, fe.Contest):
        return {"success": success, "failure": 1 - success}
    tie = results.chance(lambda result: result.tie)
    game = next(iter(ends))
    first, second = (game.name_of(result.who) for result in game.results[:2])
    return {f"{first} wins": success, "Tie": tie, f"{second} wins": 1 - success - tie}


def _terms(game: fe.Game, moves: Sequence[fe.Move]) -> list[str]:
    """How each card check begins, which shows the edges that count."""
    game, steps = _with_clocks(fe.play(game, fe.UseRealCards(False))[0] if game.manual else game, moves)
    events = [event for step in steps for event in fe.play(game, step, policy=fe.Spend())[1]]
    began = [event for event in events if isinstance(event, fe.events.CheckBegan)]
    return [str(next(e for e in began if e.who == who)) for who in dict.fromkeys(e.who for e in began)]


def _say(line: str, terms: Sequence[str], answers: Sequence[_Answer]) -> None:
    race, outcomes = answers[0].race, dict.fromkeys(key for answer in answers for key in answer.chances)
    say(styled(line, "bold"))
    for words in terms:
        say(words, indent=2, hang=2)
    heads = [f"{key} fills first" if race and key in race.wins else key for key in outcomes]
    rows = [["Spending", *(head[0].upper() + head[1:] for head in heads), *["Rounds"] * bool(race)]]
    for spending in _SPENDING:
        for answer in (each for each in answers if each.spending == spending):
            figures = [_figure(answer, answer.chances.get(key, Fraction())) for key in outcomes]
            rounds = [f"{float(answer.race.rounds.mean()):.1f}"] if answer.race and answer.race.rounds else []
            rows.append([", ".join(filter(None, [spending, answer.rules.label])), *figures, *rounds])
    say()
    say_rows(rows, right=range(1, len(rows[0])))
    say(f"Simulated: {text.counted(race.runs, 'run')}, with 95% intervals." if race else "Exact odds.")
    if 2 * sum(answer.spending != "nothing" for answer in answers) < len(answers):
        say("There are too many ways to spend fortune and Luck here to work them all out.")


def _figure(answer: _Answer, chance: Fraction) -> str:
    if answer.race:
        return "{:.0%} ({:.0%} to {:.0%})".format(float(chance), *answer.race.interval(chance))
    return percent(chance)


def _data(line: str, answer: _Answer) -> dict[str, object]:
    chances = {key: float(chance) for key, chance in answer.chances.items()}
    data = {"check": line, **answer.rules.data, "spending": answer.spending, "chances": chances}
    if race := answer.race:
        return data | {"runs": race.runs, "mean_rounds": float(race.rounds.mean()) if race.rounds else None}
    return data
