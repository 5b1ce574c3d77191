"""The odds of fights as a page, with charts."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.odds_text import SIDES, changes, difference, rounds_shown, winners
from fortune_engine.cli.pages.rendering import write_page
from fortune_engine.cli.terminal import percent

Bar = fe.charts.Bar


class Fight(NamedTuple):
    """One part of the page. `cast` has the names, which exact odds lack."""

    title: str
    found: odds.FightOdds
    cast: Sequence[fe.Character] = ()

    def figure(self, share: Fraction) -> str:
        if not isinstance(self.found, odds.Assessment):
            return percent(share)
        low, high = self.found.interval(share)
        return f"{percent(share, 0)} ({100 * low:.0f}\N{EN DASH}{100 * high:.0f})"

    def winning(self, label: str) -> Bar:
        return Bar(label, self.found.players, self.figure(self.found.players))

    @property
    def costs(self) -> dict[str, list[str]]:
        return changes([self.found]) if isinstance(self.found, odds.Assessment) else {}

    @property
    def endings(self) -> Iterator[Bar]:
        for label, share, colour in winners(self.found):
            tone: fe.charts.Tone = "success" if colour == "green" else "failure" if colour == "red" else "tie"
            yield Bar(label, share, self.figure(share), tone)

    @property
    def rounds(self) -> list[Bar]:
        rounds = rounds_shown(self.found)
        return [Bar(n, p / max(rounds.values()), percent(p, 0), "tie") for n, p in rounds.items()]

    def of_fighters(self, chances: dict[str, Fraction]) -> list[Bar]:
        """Numbered NPCs share a row, which has the chance for any one of them."""
        if isinstance(self.found, odds.Assessment):
            groups = [(each.name, each.ids, each.side) for each in self.found.contributions]
        else:
            groups = [(who.name, (who.id,), who.own_side) for who in self.cast if who.id in chances]
        means = [(name, sum(chances[id] for id in ids) / len(ids), side) for name, ids, side in groups]
        return [Bar(name, p, percent(p, 0), _tone(side)) for name, p, side in means]

    def damage(self, report: odds.Assessment) -> dict[str, list[Bar]]:
        everyone = report.contributions
        most = max(max(each.dealt, each.taken) for each in everyone) or 1
        return {
            "Deals": [Bar(c.name, c.dealt / most, f"{c.dealt:.1f}", _tone(c.side)) for c in everyone],
            "Takes": [Bar(c.name, c.taken / most, f"{c.taken:.1f}", _tone(c.side)) for c in everyone],
        }

    def careless(self, report: odds.Assessment) -> list[Bar]:
        labels = {side: SIDES[side].replace("the", "Careless") for side in report.may_be_careless}
        return [Fight("", report.careless(side)).winning(label) for side, label in labels.items()]


def _tone(side: str) -> fe.charts.Tone:
    return "success" if side == fe.PLAYERS else "failure"


def _overview(fights: Sequence[Fight]) -> dict[str, list[Bar]]:
    named = [(f"{n}. {fight.title}", fight) for n, fight in enumerate(fights, 1)]

    def risks(chances: Iterable[Fraction]) -> list[Bar]:
        return [Bar(name, p, f.figure(p), "failure") for (name, f), p in zip(named, chances, strict=True)]

    return {
        "The players win": [fight.winning(name) for name, fight in named],
        "A PC goes down": risks(fight.found.any_pc_down for fight in fights),
        "A PC dies": risks(getattr(fight.found, "any_pc_dies", Fraction()) for fight in fights),
    }


def write_fights(
    path: Path,
    files: Sequence[Path],
    fights: Sequence[fe.Scene | fe.Game],
    found: Sequence[odds.FightOdds],
    comparisons: Sequence[odds.Comparison] = (),
) -> None:
    """One fight, or several to compare. Those go by their files, since they may share a title."""
    title = len(fights) == 1 and isinstance(fights[0], fe.Scene) and fights[0].title
    parts = zip(files, fights, found, strict=True)
    shown = [Fight(title or file.name, result, fight.characters) for file, fight, result in parts]
    differences = [
        (fight.title, difference(each)) for fight, each in zip(shown[1:], comparisons, strict=False)
    ]
    write_page(
        path,
        "report",
        fights=shown,
        overview=_overview(shown),
        in_a_row=None,
        sides=SIDES,
        differences=differences,
    )


def write_adventure(
    path: Path, scenes: Sequence[fe.Scene], found: Sequence[odds.Assessment], *, rest: bool, aid: bool
) -> None:
    shown = [Fight(scene.title, result) for scene, result in zip(scenes, found, strict=True)]
    write_page(
        path,
        "report",
        fights=shown,
        overview=_overview(shown),
        in_a_row={"rest": rest, "aid": aid},
        sides=SIDES,
    )


def write_headcounts(path: Path, counts: Sequence[tuple[Path, odds.Headcount]]) -> None:
    def curve(found: odds.Headcount) -> list[Bar]:
        return [Fight("", each).winning(f"{count}: {each.verdict}") for count, each in found.curve.items()]

    write_page(path, "headcounts", counts=[(file.name, found, curve(found)) for file, found in counts])
