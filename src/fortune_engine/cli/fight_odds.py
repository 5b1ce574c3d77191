"""`fortune odds FILE`."""

import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path

from rich.progress import Progress

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli.table.autoplay import SPENDING
from fortune_engine.cli.terminal import Words, bar, console, heading, percent, say, say_json, say_rows

# Less than the library's, since a scene that is too large waits this long for nothing.
BUDGET = 300_000
RUNS = 2_000
_ROUNDS_SHOWN = 12


def report(
    path: Path,
    *,
    spend: bool,
    budget: int | None,
    runs: int | None,
    seed: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    game = fe.load(path)
    if isinstance(game, fe.Scene):
        # A manual game stops at the opening's first card, so that the odds cover those cards too.
        game, _ = fe.play(game.new_game(manual=True), game.opening)
    policy, result = SPENDING if spend else fe.Spend(), None
    if runs is None:
        with suppress(fe.BudgetError), _progress() as progress:
            progress.add_task("Trying for exact odds", total=None)
            result = odds.fight(game, policy=policy, budget=BUDGET if budget is None else budget)
    result = result or _simulate(game, policy, runs or RUNS, seed, workers or 1)
    if as_json:
        say_json(_data(result, spend))
    else:
        _print(game, result, spend)


def _progress() -> Progress:
    errors = console(stderr=True)
    return Progress(console=errors, transient=True, redirect_stdout=False, disable=not errors.is_terminal)


def _simulate(game: fe.Game, policy: fe.Spend, runs: int, seed: int | None, workers: int) -> odds.Simulation:
    with ExitStack() as stack:
        pool = None
        if workers > 1:
            # Ctrl-C reaches every process, and only this one should answer it.
            deaf = signal.SIGINT, signal.SIG_IGN
            pool = stack.enter_context(ProcessPoolExecutor(workers, initializer=signal.signal, initargs=deaf))
            # Start the processes before the progress bar's thread, which is not safe to fork.
            pool.submit(int).result()
        progress = stack.enter_context(_progress())
        task = progress.add_task("Simulating", total=runs)
        return odds.simulate(
            game,
            runs=runs,
            seed=seed,
            policy=policy,
            executor=pool,
            progress=lambda done, _: progress.update(task, completed=done),
        )


def _data(result: odds.FightOdds, spend: bool) -> dict[str, object]:
    simulated = result if isinstance(result, odds.Simulation) else None

    def chance(share: Fraction) -> dict[str, float]:
        bounds = float(share), min(float(share + result.undecided), 1.0)
        low, high = simulated.interval(share) if simulated else bounds
        return {"value": float(share), "low": low, "high": high}

    return {
        "method": "simulation" if simulated else "exact",
        "runs": simulated.runs if simulated else None,
        "spend": spend,
        "players": chance(result.players),
        "npcs": chance(result.npcs),
        "nobody": chance(result.nobody),
        "undecided": float(result.undecided),
        "mean_rounds": float(result.rounds.mean()) if result.rounds else None,
        "rounds": {str(rounds): float(share) for rounds, share in result.rounds.items()},
        "any_player_down": chance(result.any_player_down),
        "down": {who: chance(share) for who, share in result.down.items()},
    }


def _print(game: fe.Game, result: odds.FightOdds, spend: bool) -> None:
    simulated = result if isinstance(result, odds.Simulation) else None

    def row(label: str, share: Fraction, style: str) -> list[Words]:
        interval = "({:.1%} to {:.1%})".format(*simulated.interval(share)) if simulated else ""
        return [label, percent(share), interval, bar(share, style)]

    say(
        f"Simulated: {text.counted(simulated.runs, 'fight')}, with 95% intervals."
        if simulated
        else "Exact odds."
    )
    say("Everyone attacks a random foe with their best weapon, and uses no power.")
    say(
        "Fortune, Luck Points and the flavor's own options are spent."
        if spend
        else "Nothing is spent; --spend changes that."
    )
    heading("Who wins")
    rare = {"Nobody": result.nobody, "Undecided": result.undecided}
    winners = [row("Players", result.players, "green"), row("NPCs", result.npcs, "red")]
    winners += [row(label, share, "yellow") for label, share in rare.items() if share >= 1e-6]
    say_rows(winners, right=(1,))
    if not result.rounds:
        say("The fight is a stalemate.")
        return
    spread = " ({:.1f} to {:.1f})".format(*simulated.rounds_interval()) if simulated else ""
    heading(f"Rounds: {float(result.rounds.mean()):.1f} on average{spread}")
    last = min(result.rounds) + _ROUNDS_SHOWN - 1
    rounds = result.rounds.map(lambda number: min(number, last))
    tallest = max(rounds.values())
    say_rows(
        [(f"{n}+" if n == last else str(n), percent(p), bar(p / tallest, "cyan")) for n, p in rounds.items()],
        right=(0, 1),
    )
    heading("Who goes down")
    fallen = [row(game[who].name, p, "red" if game[who].npc else "yellow") for who, p in result.down.items()]
    say_rows([row("Any PC", result.any_player_down, "yellow"), *fallen], right=(1,))
