"""Checks that several people make: a group check (G1) and a contest (G2)."""

from contextlib import suppress
from functools import partial

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, say
from fortune_engine.events import ContestEnded, GroupEnded
from fortune_engine.game.model.gm_moves import Contest, Together
from fortune_engine.game.model.moves import Check, Move, check_fields
from fortune_engine.game.model.pending import Result
from fortune_engine.game.plans.actor_and_targets import bad_target
from fortune_engine.game.plans.plain_checks import Trial, plan_against, resolved
from fortune_engine.game.plans.planners import PLANNERS, plans
from fortune_engine.game.rules.luck_options import Attempt
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


@plans(Together)
def plan_together(table: Table, move: Together) -> Deed:
    return _plan_whole(table, move.parts, contest=False)


@plans(Contest)
def plan_contest(table: Table, move: Contest) -> Deed:
    return _plan_whole(table, (move.first, move.second), contest=True)


def trials_of(parts: tuple[Move, ...], contest: bool) -> list[Trial]:
    """Refuse parts that cannot make up one group check or contest."""
    whole = "a contest" if contest else "a group check"
    trials = [part for part in parts if isinstance(part, Trial)]
    if not parts or len(trials) < len(parts) or (contest and len(parts) != 2):
        given = listed(type(part).__name__ for part in parts if part not in trials) or "nothing"
        raise BadValueError(
            say(
                "The parts of {whole} are each a Check, a LuckTest or a D100Test, not {given}.",
                whole=whole,
                given=given,
            )
        )
    for trial in trials:
        check_fields(trial)
    if len({isinstance(trial, Check) for trial in trials}) > 1:
        raise IllegalMoveError(
            say("The parts of {whole} must be all cards or all d100, not a mix of both.", whole=whole)
        )
    return trials


def _plan_part(table: Table, trial: Trial, trials: list[Trial], contest: bool) -> Deed:
    if contest and isinstance(trial, Check):
        return plan_against(table, trial, tuple(each.who for each in trials))
    return PLANNERS[type(trial)].plan(table, trial)


def _plan_whole(table: Table, parts: tuple[Move, ...], *, contest: bool) -> Deed:
    trials = [resolved(table, trial) for trial in trials_of(parts, contest)]
    seen: set[str] = set()
    for trial in trials:
        if trial.who in seen:
            raise bad_target(say("{who} has two parts. Give each person one.", who=table.ref(trial.who)))
        seen.add(trial.who)
        _plan_part(table, trial, trials, contest)
    return partial(table.stack.append, Gathering(tuple(trials), contest, 0))


@saved_as("gathering")
@inner_value
class Gathering(Frame):
    """Runs the parts of a group check or a contest in turn, and then judges it. `begun` counts them."""

    parts: tuple[Move, ...]
    contest: bool
    begun: int

    @property
    def trials(self) -> list[Trial]:
        return [part for part in self.parts if isinstance(part, Trial)]

    def plan_part(self, table: Table, place: int) -> Deed:
        return _plan_part(table, self.trials[place], self.trials, self.contest)

    def goes_for(self, who: str, results: tuple[Result, ...]) -> bool:
        """Whether these results win the contest for someone, or pass the group whatever the rest do."""
        if not self.contest:
            return _passes(results, len(self.parts))
        showings = {result.who == who: _showing(result) for result in results}
        return len(showings) == 2 and showings[True] > showings[False]

    def run(self, table: Table) -> None:
        results = self.so_far(table.envelope.results or ())
        if self.begun < len(self.trials):
            table.stack.append(attrs.evolve(self, begun=self.begun + 1))
            # An earlier part may have left this one's maker unable to act.
            with suppress(IllegalMoveError):
                self.plan_part(table, self.begun)()
        else:
            results += (_contest(table, *results) if self.contest else _group(table, results),)
        if table.envelope.results is not None:
            table.envelope.results = results

    def so_far(self, results: tuple[Result, ...]) -> tuple[Result, ...]:
        """A result for each part that has begun. A skipped part fails, and called checks are left out."""
        return tuple(
            next(
                (each for each in results[place:] if each.who == trial.who),
                Result(trial.who, False, 0, False, False),
            )
            for place, trial in enumerate(self.trials[: self.begun])
        )


def gathering_under(table: Table) -> Gathering | None:
    """The group check or contest that the pending check or test belongs to."""
    whole, top = table.stack[-2:] if len(table.stack) > 1 else (None, None)
    return whole if isinstance(whole, Gathering) and whole.begun and isinstance(top, Attempt) else None


def _passes(results: tuple[Result, ...], members: int) -> bool:
    return 2 * sum(result.succeeded for result in results) >= members


def _group(table: Table, results: tuple[Result, ...]) -> Result:
    passed = sum(result.succeeded for result in results)
    succeeded = _passes(results, len(results))
    table.tell(GroupEnded, tuple(table.ref(result.who) for result in results), passed, succeeded)
    return Result(results[0].who, succeeded, passed, False, False)


def _showing(result: Result) -> tuple[int, int]:
    """What is compared: a rank, and within it a number. A failed d100 test has nothing to show."""
    if result.total is not None:
        return 1, result.total
    return (1 + result.critical, result.degrees) if result.succeeded else (0, 0)


def _contest(table: Table, first: Result, second: Result) -> Result:
    (low, _), (high, winner) = sorted((_showing(each), each.who) for each in (first, second))
    tie = low == high
    margin = 0 if tie else max(1, high[1] - low[1])
    table.tell(
        ContestEnded, table.ref(first.who), table.ref(second.who), None if tie else table.ref(winner), margin
    )
    return Result(first.who, not tie and winner == first.who, margin, False, tie)
