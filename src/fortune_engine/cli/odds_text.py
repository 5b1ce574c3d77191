"""The odds of a fight in the terminal."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli.terminal import Words, bar, heading, percent, say, say_rows, styled

_ROUNDS_SHOWN = 12
_WORTH_SHOWING = 0.05
SIDES = {fe.PLAYERS: "the players", fe.NPCS: "the foes"}


def _figure(result: odds.FightOdds, share: Fraction) -> tuple[str, str]:
    if isinstance(result, odds.Assessment):
        return percent(share), "({:.1%} to {:.1%})".format(*result.interval(share))
    return percent(share), ""


def changes(reports: Sequence[odds.Assessment]) -> dict[str, list[str]]:
    """For each thing that the PCs lose or gain in any report, its figure in each."""
    return {
        key.replace("_", " ").title(): [_change(each.cost[key]) for each in reports]
        for key in reports[0].cost
        if any(abs(each.cost[key]) >= _WORTH_SHOWING for each in reports)
    }


def _change(cost: float) -> str:
    return f"{abs(cost):.1f} {'lost' if cost > 0 else 'gained'}" if abs(cost) >= _WORTH_SHOWING else "none"


def _mean_rounds(result: odds.FightOdds) -> str:
    return f"{float(result.rounds.mean()):.1f}" if result.rounds else ""


def _row(result: odds.FightOdds, label: str, share: Fraction, style: str) -> list[Words]:
    figure, interval = _figure(result, share)
    return [label, figure, *([interval] if interval else []), bar(share, style)]


def _say_method(result: odds.FightOdds) -> None:
    if isinstance(result, odds.Assessment):
        say(f"Simulated: {text.counted(result.runs, 'fight')}, with 95% intervals.")
    else:
        say("Exact odds.")
    say(result.play)


def winners(result: odds.FightOdds) -> list[tuple[str, Fraction, str]]:
    """Each way for it to end, with its chance and its colour."""
    rare = {"Nobody": result.nobody, "Undecided": result.undecided}
    if result.verdict == "unrated":
        sides = result.outcomes.map(lambda outcome: outcome.winner)
        won = [(side, share * (1 - result.undecided), "red") for side, share in sides.items() if side]
    else:
        won = [("Players", result.players, "green"), ("NPCs", result.npcs, "red")]
    return won + [(label, share, "yellow") for label, share in rare.items() if share >= 1e-6]


def rounds_shown(result: odds.FightOdds) -> dict[str, Fraction]:
    """The chance of each number of rounds, with the longest fights in one row."""
    last = min(result.rounds) + _ROUNDS_SHOWN - 1
    rounds = result.rounds.map(lambda number: min(number, last))
    return {f"{n}+" if n == last else str(n): chance for n, chance in rounds.items()}


def say_odds(title: str, cast: fe.Game, result: odds.FightOdds) -> None:
    say(styled(f"{title}: {result.verdict}", "bold reverse"))
    _say_method(result)
    heading("Who wins")
    say_rows([_row(result, *ending) for ending in winners(result)], right=(1,))
    if result.stalemate >= 1e-6:
        say(f"In {percent(result.stalemate)} of fights nobody can win, which is a stalemate.")
    if result.overlong >= 1e-6:
        say(f"{percent(result.overlong)} of fights go on past the limit of rounds, and may yet end.")
    if result.rounds:
        _say_rounds(result)
    _say_falls(cast, result)
    if isinstance(result, odds.Assessment) and result.verdict != "unrated":
        heading("What the PCs lose and gain in all, on average")
        say_rows([[words, *figures] for words, figures in changes([result]).items()] or [["Nothing"]])
    if isinstance(result, odds.Assessment):
        _say_why("How an average fight goes", result)
        _say_careless("The players' chance if a side attacks at random", result)


def _say_why(title: str, report: odds.Assessment) -> None:
    if not report.contributions:
        return
    heading(title)
    for side, plan in report.plans.items():
        say(f"The plan of {SIDES.get(side, side)}: {plan}.", indent=2, hang=2)
    rows = [
        [each.name, f"{each.dealt:.1f}", f"{each.taken:.1f}", each.uses_in_words]
        for each in report.contributions
    ]
    say_rows([["", "Deals", "Takes", "Uses"], *rows], right=(1, 2))
    if unused := "; ".join(f"{name} ({text.listed(who)})" for name, who in report.never_used.items()):
        say(f"Never used: {unused}.", indent=2, hang=2)


def _say_careless(title: str, report: odds.Assessment) -> None:
    reports = {side: report.careless(side) for side in report.may_be_careless}
    if rows := [
        _row(each, f"If {SIDES[side]} are careless", each.players, "green") for side, each in reports.items()
    ]:
        heading(title)
        say_rows(rows, right=(1,))


def _say_rounds(result: odds.FightOdds) -> None:
    spread = (
        " ({:.1f} to {:.1f})".format(*result.rounds_interval()) if isinstance(result, odds.Assessment) else ""
    )
    heading(f"Rounds: {float(result.rounds.mean()):.1f} on average{spread}")
    tallest = max((rounds := rounds_shown(result)).values())
    say_rows([(n, percent(p), bar(p / tallest, "cyan")) for n, p in rounds.items()], right=(0, 1))


def _say_falls(cast: fe.Game, result: odds.FightOdds) -> None:
    heading("Who goes down")
    rows = [] if result.verdict == "unrated" else [_row(result, "Any PC", result.any_pc_down, "yellow")]
    if any(cast[who].npc and cast[who].own_side == fe.PLAYERS for who in result.down):
        rows.append(_row(result, "Any PC or ally", result.any_player_down, "yellow"))
    if isinstance(result, odds.Assessment) and result.any_pc_dies:
        rows.append(_row(result, "Any PC, dead", result.any_pc_dies, "yellow"))
    for who, share in result.down.items():
        rows.append(
            _row(result, cast.name_of(who), share, "yellow" if cast[who].own_side == fe.PLAYERS else "red")
        )
    say_rows(rows, right=(1,))
    if fled := [
        _row(result, cast.name_of(who), share, "cyan") for who, share in result.fled.items() if share
    ]:
        heading("Who flees or yields")
        say_rows(fled, right=(1,))


def difference(found: odds.Comparison) -> str:
    points = (100 * float(share) for share in (found.difference, *found.interval))
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*points)


def say_side_by_side(
    names: Sequence[str], reports: Sequence[odds.Assessment], comparisons: Sequence[odds.Comparison]
) -> None:
    def careless(side: str) -> list[Words]:
        rough = (each.careless(side) if each.may_be_careless else None for each in reports)
        return [
            f"  if {SIDES[side]} are careless",
            *(" ".join(_figure(e, e.players)) if e else "" for e in rough),
        ]

    def chances(label: str, pick: Callable[[odds.Assessment], Fraction]) -> list[Words]:
        return [label, *(" ".join(_figure(each, pick(each))) for each in reports)]

    say_rows(
        [
            ["", *(styled(name, "underline") for name in names)],
            ["Verdict", *(each.verdict for each in reports)],
            chances("Players win", lambda each: each.players),
            *(
                [["  points more than in the first", "", *map(difference, comparisons)]]
                if comparisons
                else []
            ),
            *map(careless, reports[0].may_be_careless),
            chances("A PC goes down", lambda each: each.any_pc_down),
            chances("A PC dies", lambda each: each.any_pc_dies),
            ["Rounds", *map(_mean_rounds, reports)],
            *([words, *figures] for words, figures in changes(reports).items()),
        ]
    )
    for name, each in zip(names, reports, strict=True):
        _say_why(f"How an average fight goes in {name}", each)
    say()
    say(f"{reports[0].play} The intervals are 95% ones.")
    say("Each fight stands alone, on the same seeds. --in-a-row takes one party through them all.")


def say_gauntlet(titles: Sequence[str], reports: Sequence[odds.Assessment], *, rest: bool, aid: bool) -> None:
    fights, last = list(enumerate(zip(titles, reports, strict=True), 1)), reports[-1]
    resting = f" in a row, with {'a' if rest else 'no'} rest between" if len(reports) > 1 else ""
    say(styled(f"{text.counted(len(reports), 'fight')}{resting}: {last.verdict}", "bold reverse"))
    say(f"Simulated: {text.counted(last.runs, 'run')}, with 95% intervals.")
    say(last.play)
    heading("By the end of each fight, counting all before it")
    chances: dict[str, Callable[[odds.Assessment], Fraction]] = {
        "PC down": lambda each: each.any_pc_down,
        "PC dead": lambda each: each.any_pc_dies,
        "Undecided": lambda each: each.undecided,
    }
    shown = {words: pick for words, pick in chances.items() if any(map(pick, reports))}
    rows = [
        [
            f"{n}. {title}",
            *_figure(each, each.players),
            each.verdict,
            *(percent(f(each), 0) for f in shown.values()),
        ]
        for n, (title, each) in fights
    ]
    say_rows([["", "All won", "", "", *shown], *rows], right=(1, *range(4, 4 + len(shown))))
    heading("Each fight's rounds, and what the PCs have lost and gained by its end, on average")
    costs = changes(reports)
    rows = [
        [f"{n}. {title}", _mean_rounds(each), *(figures[n - 1] for figures in costs.values())]
        for n, (title, each) in fights
    ]
    say_rows([["", "Rounds", *costs], *rows], right=range(1, 2 + len(costs)))
    for n, (title, each) in fights:
        _say_why(f"How an average fight goes in {n}. {title}", each)
    _say_careless("The chance to win them all if a side attacks at random", last)
    if len(reports) > 1:
        say()
        say(f"Between fights the party {'gives aid and reloads' if aid else 'has no time for aid'}.")
        say("A party that does not win a fight does not go on. Rounds count only those that get there.")


def say_headcount(found: odds.Headcount) -> None:
    say(styled(str(found).splitlines()[0], "bold"))
    say_rows(
        [
            [*_row(each, str(count), each.players, "green"), each.verdict]
            for count, each in found.curve.items()
        ],
        right=(0, 1),
    )
    say(found.play)
