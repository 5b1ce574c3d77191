"""What `assess` finds: the verdict, the cost, and the same as text, as a chart and as records."""

import html
from array import array
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import attrs

from fortune_engine.errors import printable
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.mechanics.bar_chart import bar_chart
from fortune_engine.mechanics.wording import counted, listed
from fortune_engine.odds.control_variate import FULL_WEIGHT, Streak
from fortune_engine.odds.estimates import Simulation
from fortune_engine.odds.stalemates import Stop

Verdict = Literal["trivial", "easy", "fair", "hard", "deadly", "hopeless", "endless"]

# The least chance that the players win, for each verdict.
_VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (0.98, "trivial"),
    (0.9, "easy"),
    (0.7, "fair"),
    (0.45, "hard"),
    (0.15, "deadly"),
)

LEFT = ("health", "good_fortune", "bad_fortune", "luck_points", "luck", "uses")
"""What is counted on each fighter's sheet, in the order of `what_is_left`."""

_COST_WORDS = {
    "health": "health",
    "good_fortune": "good fortune",
    "luck_points": "Luck Points",
    "luck": "Luck",
    "uses": "uses",
}


def what_is_left(sheet: Character) -> tuple[int, ...]:
    points, score = (sheet.luck.points, sheet.luck.score) if sheet.luck else (0, 0)
    uses = sum(item.uses or 0 for item in sheet.gear)
    return sheet.health, sheet.fortune.good, sheet.fortune.bad, points, score, uses


class Run(NamedTuple):
    """A packed `Ending`. `numbers` has what each fighter has left, and whether they were down and dead."""

    winner: str | None
    stop: Stop | None
    rounds: int
    cards: float
    numbers: "array[int]"

    def sheets(self) -> Iterator[tuple[Sequence[int], bool, bool]]:
        width = len(LEFT) + 2
        for start in range(0, len(self.numbers), width):
            *left, down, dead = self.numbers[start : start + width]
            yield left, bool(down), bool(dead)


class Place(NamedTuple):
    """Where a fight stands in a gauntlet."""

    number: int
    of: int
    title: str
    rest: bool


@attrs.frozen
class Assessment(Simulation):
    """Whether an encounter is fair. It has all that a `Simulation` has. `print` it, or show it in a notebook.

    Its runs are weighted a little, to even out how well each side happened to draw. So its chances are surer
    than those of as many runs of `simulate`. One from `gauntlet` covers the fights before its own too.

    Attributes:
        any_pc_dies: The chance that a PC on the players' side is dead at the end.
    """

    any_pc_dies: Fraction = attrs.field(repr=False)
    _cost: tuple[float, ...] = attrs.field(repr=False)
    _cast: tuple[Character, ...] = attrs.field(repr=False)
    _fights: tuple[Run, ...] = attrs.field(repr=False, hash=False)
    _trend: Streak = attrs.field(repr=False, hash=False)
    _weights: tuple[int, ...] = attrs.field(default=(), repr=False, hash=False)
    _place: Place | None = attrs.field(default=None, repr=False)

    @property
    def verdict(self) -> Verdict:
        """One word, by the players' chance to win.

        It is "trivial" from 98%, "easy" from 90%, "fair" from 70%, "hard" from 45%, "deadly" from 15% and
        "hopeless" below that. A fight that mostly does not end is "endless".
        """
        if self.undecided > 0.5:
            return "endless"
        return next((word for least, word in _VERDICTS if float(self.players) >= least), "hopeless")

    @property
    def cost(self) -> Mapping[str, float]:
        """What the PCs lose in all, on average, win or lose. A negative figure is a gain.

        The keys are "health", "good_fortune", "bad_fortune", "luck_points", "luck" and "uses".
        """
        return dict(zip(LEFT, self._cost, strict=True))

    @property
    def cost_in_words(self) -> Mapping[str, float]:
        """The costs that are worth showing, by their names in English, such as "Luck Points"."""
        return {words: self.cost[key] for key, words in _COST_WORDS.items()}

    def records(self) -> list[dict[str, object]]:
        """A row for each fight and fighter, with what they had left: `pandas.DataFrame(report.records())`.

        Means that use each row's `weight` agree with the report. Plain means differ from it a little.

        From `gauntlet`, `fight` numbers the runs alike in every report, and each row says whether the fight
        was `reached`. If not, it has no `rounds`, and shows the party as its last fight left it.
        """
        return [
            {"fight": number, "winner": run.winner, "ended": run.stop is None, "rounds": run.rounds or None}
            | ({"reached": run.rounds > 0} if self._place else {})
            | {"weight": weight / FULL_WEIGHT}
            | {"who": who.id, "name": who.name, "side": who.own_side, "npc": who.npc}
            | dict(zip(LEFT, left, strict=True))
            | {"down": down, "dead": dead}
            for number, (run, weight) in enumerate(zip(self._fights, self._weights, strict=True), 1)
            for who, (left, down, dead) in zip(self._cast, run.sheets(), strict=True)
        ]

    def _runs_behind(self, share: Fraction) -> float:
        if share is self.players or (share is self.npcs and self.players + self.npcs == 1):
            return self._trend.worth
        return super()._runs_behind(share)

    @property
    def _ended(self) -> int:
        return sum(1 for run in self._fights if run.rounds and not run.stop)

    @property
    def _so_far(self) -> str:
        return " in this fight or before it" if self._place and self._place.number > 1 else ""

    def _chances(self) -> dict[str, Fraction]:
        rare = {"Stalemate": self.stalemate, "Past the limit of rounds": self.overlong}
        chances = {"A PC goes down": self.any_pc_down, "A PC dies": self.any_pc_dies}
        chances |= {words: chance for words, chance in rare.items() if chance}
        winning = "The players win this fight and all before it" if self._so_far else "The players win"
        return {winning: self.players} | {words + self._so_far: chance for words, chance in chances.items()}

    def _figure(self, chance: Fraction) -> str:
        return "{:.0%} ({:.0%} to {:.0%})".format(float(chance), *self.interval(chance))

    def _headings(self) -> list[str]:
        verdict = f"Verdict{' so far' if self._so_far else ''}: {self.verdict}"
        if not self._place:
            return [verdict]
        number, of, title, _ = self._place
        return [printable(f"Fight {number} of {of}{title and ': '}{title}"), verdict]

    def _notes(self) -> list[str]:
        lost = listed([f"{n:.1f} {words}" for words, n in self.cost_in_words.items() if n >= 0.05])
        takes = "If the party gets here, it takes" if self._so_far else "It takes"
        rounds = [f"{takes} {float(self.rounds.mean()):.1f} rounds on average."] if self.rounds else []
        costs = "The fights so far cost" if self._so_far else "It costs"
        notes = [" ".join([*rounds, f"{costs} the PCs {lost or 'nothing'}."])]
        if self._place and self._place.of > 1:
            rest = "a rest" if self._place.rest else "no rest"
            notes.append(f"There is {rest} between fights. A party that does not win one does not go on.")
        runs = counted(self.runs, "run" if self._place else "fight")
        return [*notes, f"From {runs}, with 95% intervals. {printable(self.play)}"]

    def __str__(self) -> str:
        chances = [f"{words}: {self._figure(chance)}" for words, chance in self._chances().items()]
        return "\n".join([*self._headings(), *chances, *self._notes()])

    def _repr_html_(self) -> str:
        party = [who for who in self._cast if who.own_side == PLAYERS]
        downs = {f"{who.name} goes down{self._so_far}": self.down[who.id] for who in party}
        rows = [(words, self._figure(p), float(p)) for words, p in [*self._chances().items(), *downs.items()]]
        headings = "".join(f"<p><strong>{html.escape(words)}</strong></p>" for words in self._headings())
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self._notes())
        return f"<div>{headings}{bar_chart(rows)}{notes}</div>"
