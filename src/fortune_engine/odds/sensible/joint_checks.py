"""What a check or a test is part of, such as a contest. It is the whole that its maker wants to go well."""

from collections import defaultdict
from collections.abc import Iterable

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.effects.clocks import clocks_of
from fortune_engine.game.model.moves import Move
from fortune_engine.game.model.pending import Result
from fortune_engine.game.plans.group_checks import Gathering, gathering_under
from fortune_engine.game.plans.plain_checks import Task
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.rules.hands import Hand
from fortune_engine.game.rules.rolls import Roll
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.look_ahead import do, endings

# In a long task, so many degrees do as much good as a plain success does elsewhere.
_USUAL_DEGREES = 2

Results = dict[Result, float]


def table_with_results(game: Game) -> Table:
    """The parts of a whole that are over are known only by their results."""
    table = table_of(game)
    table.envelope.results = game.results
    return table


def chance_of_the_whole(table: Table, answer: Move) -> float | None:
    """After this answer, the chance to win the contest or to pass as a group; `None` if there is neither."""
    if (whole := gathering_under(table)) is None:
        return None
    who, earlier = whole.trials[whole.begun - 1].who, whole.so_far(table.envelope.results or ())[:-1]
    parts = [
        _answered(table, answer, who),
        *(_later(table, whole, n) for n in range(whole.begun, len(whole.parts))),
    ]
    ways = {earlier: 1.0}
    for part in parts:
        ways = _merged(
            whole, (((*results, r), p * q) for results, p in ways.items() for r, q in part.items())
        )
    return sum(chance for results, chance in ways.items() if whole.goes_for(who, results))


def share_of_the_task(table: Table, answer: Move) -> float | None:
    """After this answer, what the check does for its task, as a share of a success; `None` with no task."""
    top = table.stack[-1]
    if isinstance(top, Hand) and isinstance(top.terms.purpose, Task):
        who, clock = top.about, clocks_of(table).get(top.terms.purpose.clock)
    elif isinstance(top, Roll) and top.clock:
        who, clock = top.about, clocks_of(table).get(top.clock)
    else:
        return None
    if clock is None or clock.full:
        return 0.0
    left, results = clock.size - clock.filled, _answered(table, answer, who).items()
    return sum(p * min(r.degrees, left) for r, p in results if r.succeeded) / min(left, _USUAL_DEGREES)


def _merged(
    whole: Gathering, ways: Iterable[tuple[tuple[Result, ...], float]]
) -> dict[tuple[Result, ...], float]:
    """In a group only the number who pass matters, so one way stands for all that have as many."""
    merged, first = defaultdict[tuple[Result, ...], float](float), dict[int, tuple[Result, ...]]()
    for results, chance in ways:
        passed = sum(result.succeeded for result in results)
        merged[results if whole.contest else first.setdefault(passed, results)] += chance
    return merged


def _answered(table: Table, answer: Move, who: str) -> Results:
    trial = Table(table.rules, table.freeze(), Envelope(results=()))
    do(trial, answer)
    return _results(trial, who)


def _later(table: Table, whole: Gathering, place: int) -> Results:
    trial, who = Table(table.rules, table.freeze(), Envelope(results=())), whole.trials[place].who
    trial.stack.clear()
    try:
        whole.plan_part(trial, place)()
    except IllegalMoveError:
        trial.stack.clear()
    return _results(trial, who)


def _results(trial: Table, who: str) -> Results:
    found, unmade = defaultdict[Result, float](float), Result(who, False, 0, False, False)
    for chance, end in endings(trial, (who,)):
        found[next((each for each in end.envelope.results or () if each.who == who), unmade)] += chance
    return found
