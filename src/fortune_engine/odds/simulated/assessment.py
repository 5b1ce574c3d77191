"""What a simulation finds: the chances with their intervals, the cost, and why."""

import html
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from typing import NamedTuple

import attrs

from fortune_engine.charts import Bar, bars
from fortune_engine.errors import BadValueError, printable
from fortune_engine.game.model.character import NPCS, PLAYERS
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import counted, listed
from fortune_engine.odds.outcomes import FightOdds
from fortune_engine.odds.simulated.contributions import Contribution
from fortune_engine.odds.simulated.intervals import of_mean, wilson
from fortune_engine.odds.simulated.run_log import Records

Progress = Callable[[int, int], object]

_SIDE_WORDS = {PLAYERS: "the players", NPCS: "the foes"}
_COST_WORDS = {
    "health": "health",
    "good_fortune": "good fortune",
    "luck_points": "Luck Points",
    "luck": "Luck",
    "uses": "uses",
}


class Place(NamedTuple):
    """Where a fight stands in a gauntlet."""

    number: int
    of: int
    title: str
    rest: bool
    aid: bool


@attrs.frozen
class Assessment(FightOdds):
    """The fields of `FightOdds` as estimates, and what the fight costs.

    `print` it, or show it in a notebook. Its runs are weighted a little, to cancel out how well each side
    happened to draw. A large fight can end in too many ways to keep, so `outcomes` takes in no more runs once
    its endings, times the number of fighters, come to 20,000. Every other figure counts every run.

    Attributes:
        runs: How many times the fight was played.
        any_pc_dies: The chance that a PC on the players' side is dead at the end.
        contributions: Who deals and takes the damage, and what they use.
        may_be_careless: Which of `fe.PLAYERS` and `fe.NPCS` it is worth asking `careless` about.
    """

    runs: int
    any_pc_dies: Fraction = attrs.field(repr=False)
    contributions: tuple[Contribution, ...] = attrs.field(repr=False)
    _cost: tuple[tuple[str, float], ...] = attrs.field(repr=False)
    _plans: tuple[tuple[str, str], ...] = attrs.field(repr=False)
    _ended: int = attrs.field(repr=False)
    _listed: int = attrs.field(repr=False)
    # These hold functions, and functions do not compare by value.
    _records: Records = attrs.field(repr=False, eq=False)
    _careless: Callable[[str, Executor | None, Progress | None], "Assessment"] = attrs.field(
        repr=False, eq=False
    )
    _place: Place | None = attrs.field(repr=False)
    may_be_careless: tuple[str, ...] = attrs.field(repr=False)

    @property
    def cost(self) -> Mapping[str, float]:
        """What the PCs lose in all, on average, win or lose. A negative figure is a gain.

        The keys are "health", "good_fortune", "bad_fortune", "luck_points", "luck" and "uses".
        """
        return dict(self._cost)

    @property
    def plans(self) -> Mapping[str, str]:
        """For each side that plays sensibly, its plan in words, such as "all go for Shaman first"."""
        return dict(self._plans)

    @property
    def never_used(self) -> Mapping[str, tuple[str, ...]]:
        """The name of each ability, reaction or option that someone never used, and who those were."""
        found: dict[str, tuple[str, ...]] = {}
        for each in self.contributions:
            found |= {name: (*found.get(name, ()), each.name) for name in each.never_used}
        return found

    def careless(
        self, side: str, *, executor: Executor | None = None, progress: Progress | None = None
    ) -> "Assessment":
        """A rougher assessment, in which `fe.PLAYERS` or `fe.NPCS` attack at random with the default weapon.

        They spend as before, and the other side keeps to its plan. It takes up to 200 more fights, which are
        played when it is first asked for. Printing the report asks for it.
        """
        return self._careless(side, executor, progress)

    def interval(self, share: Fraction, *, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson confidence interval of any of its chances: `result.interval(result.players)`.

        A chance that is no field, such as one from `rounds` or `outcomes`, is taken to rest on the runs that
        are in `outcomes`.
        """
        if not isinstance(share, Fraction | float | int) or not 0 <= share <= 1:
            raise BadValueError(
                f"Give one of the result's chances, such as result.players, not {brief(share)}."
            )
        return wilson(float(share), self._runs_behind(share), confidence)

    def rounds_interval(self, *, confidence: float = 0.95) -> tuple[float, float]:
        """The confidence interval of the mean number of rounds."""
        mean = self.rounds.mean()
        variance = self.rounds.map(lambda rounds: (rounds - mean) ** 2).mean()
        return of_mean(float(mean), float(variance), self._ended, confidence)

    def records(self) -> list[dict[str, object]]:
        """A row for each fight and fighter, with what they did and had left, for `pandas.DataFrame`.

        Means that use each row's `weight` agree with the report. Plain means differ from it a little.
        Only the first 20,000 rows or so are kept, so asking for more than that plays the later runs again.

        From `gauntlet`, `fight` numbers the runs alike in every report, and each row says whether the fight
        was `reached`. If not, it has no `rounds`, and shows the party as its last fight left it.
        """
        usable = dict.fromkeys(name for each in self.contributions for name in (*each.used, *each.never_used))
        return list(self._records.rows(self.plans, list(usable), in_a_row=self._place is not None))

    def _runs_behind(self, share: Fraction) -> float:
        if share is self.players or (share is self.npcs and self.players + self.npcs == 1):
            return self._records.streak.effective_runs
        fields = [*attrs.astuple(self, recurse=False), *self.down.values(), *self.fled.values()]
        if any(share is field for field in fields if isinstance(field, Fraction)):
            return self.runs
        return self._listed or self.runs

    @property
    def _so_far(self) -> str:
        return " in this fight or before it" if self._place and self._place.number > 1 else ""

    def _chances(self) -> dict[str, Fraction]:
        rare = {"Stalemate": self.stalemate, "Past the limit of rounds": self.overlong}
        chances = {words: chance for words, chance in rare.items() if chance}
        if not self._has_players:
            winners = self.outcomes.map(lambda outcome: outcome.winner or "nobody")
            return {
                printable(f"Won by {side}"): p * (1 - self.undecided) for side, p in winners.items()
            } | chances
        chances = {"A PC goes down": self.any_pc_down, "A PC dies": self.any_pc_dies} | chances
        winning = "The players win this fight and all before it" if self._so_far else "The players win"
        return {winning: self.players} | {words + self._so_far: chance for words, chance in chances.items()}

    def _figure(self, chance: Fraction) -> str:
        return "{:.0%} ({:.0%} to {:.0%})".format(float(chance), *self.interval(chance))

    def _if_careless(self) -> list[tuple[str, str, float]]:
        reports = {
            f"If {_SIDE_WORDS[side]} are careless, the players win": self.careless(side)
            for side in self.may_be_careless
        }
        return [(words, each._figure(each.players), float(each.players)) for words, each in reports.items()]

    def _reasons(self) -> list[str]:
        lines = [f"The plan of {_SIDE_WORDS.get(side, side)}: {plan}." for side, plan in self._plans]
        lines += ["In an average fight:"] if self.contributions else []
        for each in self.contributions:
            fled = float(sum(self.fled[who] for who in each.ids)) / len(each.ids)
            lines.append(f"  {each}" + (f" Flees or yields: {fled:.0%}." if fled else ""))
        if unused := "; ".join(f"{name} ({listed(who)})" for name, who in self.never_used.items()):
            lines.append(f"Never used: {unused}.")
        return list(map(printable, lines))

    def _headings(self) -> list[str]:
        verdict = f"Verdict{' so far' if self._so_far else ''}: {self.verdict}"
        if not self._place:
            return [verdict]
        number, of, title, *_ = self._place
        return [printable(f"Fight {number} of {of}{title and ': '}{title}"), verdict]

    def _notes(self) -> list[str]:
        cost = self.cost
        lost = listed([f"{cost[key]:.1f} {words}" for key, words in _COST_WORDS.items() if cost[key] >= 0.05])
        takes = "If the party gets here, it takes" if self._so_far else "It takes"
        rounds = [f"{takes} {float(self.rounds.mean()):.1f} rounds on average."] if self.rounds else []
        costs = "The fights so far cost" if self._so_far else "It costs"
        notes = [" ".join([*rounds, f"{costs} the PCs {lost or 'nothing'}."])]
        if self._place and self._place.of > 1:
            rest = "a rest" if self._place.rest else "no rest"
            aid = "gives aid and reloads" if self._place.aid else "has no time for aid"
            notes.append(
                f"There is {rest} between fights, and the party {aid}. If it loses one, it does not go on."
            )
        runs = counted(self.runs, "run" if self._place else "fight")
        return [*notes, f"From {runs}, with 95% intervals. {printable(self.play)}"]

    def __str__(self) -> str:
        chances = [f"{words}: {self._figure(chance)}" for words, chance in self._chances().items()]
        careless = [f"{words} {figure}." for words, figure, _ in self._if_careless()]
        *costs, method = self._notes()
        return "\n".join([*self._headings(), *chances, *costs, *self._reasons(), *careless, method])

    def _repr_html_(self) -> str:
        party = [who for who in self._records.cast if who.own_side == PLAYERS]
        downs = {f"{who.name} goes down{self._so_far}": self.down[who.id] for who in party}
        rows = [(words, self._figure(p), float(p)) for words, p in [*self._chances().items(), *downs.items()]]
        headings = "".join(f"<p><strong>{html.escape(words)}</strong></p>" for words in self._headings())
        rows += self._if_careless()
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in [*self._reasons(), *self._notes()])
        chart = bars({"": [Bar(words, length, figure) for words, figure, length in rows]})
        return f"<div>{headings}{chart}{notes}</div>"
