"""`fortune evenings`."""

import enum
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import attrs
from typer import Argument, Option

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli import files
from fortune_engine.cli.terminal import heading, percent, progress_bar, say, say_json, say_rows, styled
from fortune_engine.cli.tried_rules import HouseRule, rulesets
from fortune_engine.cli.workers import Workers, worker_pool, workers_for


class Spender(enum.Enum):
    """How the players spend."""

    NEVER = "never"
    THRIFTY = "thrifty"
    FREE = "free"
    SENSIBLE = "sensible"


_THRIFTY = fe.Spend(redraw=True, luck_points=True, reactions=True)
_SPENDERS: dict[Spender, tuple[fe.Policy, str]] = {
    Spender.NEVER: (fe.Spend(), "spends nothing"),
    Spender.THRIFTY: (_THRIFTY, "tries each failure again while points last, and burns no Luck"),
    Spender.FREE: (attrs.evolve(_THRIFTY, burn=True), "tries each failure again, and burns Luck if need be"),
    Spender.SENSIBLE: (odds.sensible_answer, "spends whatever pays, and burns no Luck"),
}


def evenings(
    file: Annotated[Path, Argument(metavar="FILE", help="A scene or a save that has the party.")],
    scene: Annotated[Path | None, Argument(metavar="[SCENE]", help="A scene whose rules hold too.")] = None,
    checks: Annotated[int, Option(metavar="N", min=1, help="Each PC's checks in a game session.")] = 12,
    sessions: Annotated[int, Option(metavar="N", min=1, help="The game sessions in a campaign.")] = 20,
    spend: Annotated[
        list[Spender] | None,
        Option(help="How the players spend. It can be repeated. [default: thrifty, free]"),
    ] = None,
    house_rule: HouseRule = None,
    runs: Annotated[int, Option(metavar="N", min=1, help="The campaigns to play.")] = 50,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one answer.")] = None,
    workers: Workers = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON and nothing else.")] = False,
) -> None:
    """See how fortune and Luck come and go over a campaign."""
    party, seed = files.load_together(file, scene), secrets.randbits(64) if seed is None else seed
    spenders = list(dict.fromkeys(spend or [Spender.THRIFTY, Spender.FREE]))
    ways, found = (
        [(each, rules) for each in spenders for rules in rulesets(house_rule)],
        list[odds.Evenings](),
    )
    with worker_pool(workers or workers_for(party)) as pool, progress_bar() as bar:
        task = bar.add_task("Playing the campaigns", total=runs * len(ways))
        for spender, rules in ways:
            played = odds.evenings(
                rules.applied(party),
                checks=checks,
                sessions=sessions,
                policy=_SPENDERS[spender][0],
                runs=runs,
                seed=seed,
                executor=pool,
                progress=lambda done, _: bar.update(task, completed=runs * len(found) + done),
            )
            found.append(played)
    answers = list(zip(ways, found, strict=True))
    if as_json:
        say_json(
            [{"spend": s.value, **r.data, **attrs.asdict(pc)} for (s, r), each in answers for pc in each.pcs]
        )
        return
    asked = f"{text.counted(sessions, 'game session')}, each with {text.counted(checks, 'check')} for each PC"
    say(styled(asked, "bold"))
    for (spender, rules), each in answers:
        heading(f"{spender.value.title()}{rules.label and ', '}{rules.label}: {_SPENDERS[spender][1]}")
        _say_flows(each.pcs, sessions)
    say()
    say(f"Averages of {text.counted(runs, 'campaign')}. The checks use each attribute in turn.")


def _say_flows(pcs: Sequence[odds.Flow], sessions: int) -> None:
    def row(label: str, figure: Callable[[odds.Flow], str]) -> list[str]:
        return [label, *map(figure, pcs)]

    def lasts(pc: odds.Flow) -> str:
        return "" if pc.luck_left is None else str(pc.luck_lasts or f"over {sessions}")

    rows = [
        row("Checks that succeed", lambda pc: percent(pc.success, 0)),
        row("Good fortune earned in a session", lambda pc: f"{pc.good_earned:.1f}"),
        row("Good fortune spent in a session", lambda pc: f"{pc.good_spent:.1f}"),
        row("Bad fortune earned in a session", lambda pc: f"{pc.bad_earned:.1f}"),
        row("Sessions that Luck Points run out in", lambda pc: _shown(pc.out_of_points, ".0%")),
        row("  after this many checks", lambda pc: _shown(pc.points_last, ".1f")),
        row("Sessions that the Luck score lasts", lasts),
        row("Luck score at the end", lambda pc: _shown(pc.luck_left, ".0f")),
    ]
    say_rows([row("", lambda pc: pc.name), *(r for r in rows if any(r[1:]))], right=range(1, 1 + len(pcs)))


def _shown(figure: float | None, form: str) -> str:
    return "" if figure is None else format(figure, form)
