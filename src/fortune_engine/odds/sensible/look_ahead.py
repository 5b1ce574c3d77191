"""Where the action on a table may end, if nobody spends anything more."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Sequence
from functools import lru_cache

import attrs

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError
from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.about_to_happen import Impending
from fortune_engine.game.effects.reactions import Reacting
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.moves import Answer, Choose, Move, React
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.plans.referee import plan_own
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Spend
from fortune_engine.game.rules.checks import CheckStarting
from fortune_engine.game.rules.choosing import Choosing
from fortune_engine.game.rules.damage import Blow
from fortune_engine.game.rules.hands import Drawing, DrawOpening, Hand
from fortune_engine.game.rules.interruptions import Opening
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.questions import ACCEPT, Chance, Choice, Outcome
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import State, Table
from fortune_engine.odds.exact.explorer import Node
from fortune_engine.odds.sensible.alike_hands import unalike_hands
from fortune_engine.odds.sensible.identity_key import Same

# What takes more steps than this, with so many more for each character, is not foreseen and not chosen.
_MOST_STEPS, _STEPS_FOR_EACH = 4_000, 30
# A chain of checks is followed this far, and no more positions than this are kept at each link.
_DEPTH, _WIDTH = 4, 64
# No check is begun once this many tables have been run on.
_MOST_TABLES = 300

Endings = list[tuple[float, Table]]
Skipped = dict[str, None]
"""Ids, in the order in which they were met."""
ClockMoves = tuple[tuple[str, float], ...]
"""The id of each clock that may move, and how far on average."""

EACH_ROUND: tuple[Moment, ...] = "turn-end", "turn-start", "round-start"
"""The moments that come to everyone once a round. The stack runs the last first."""
WHILE_DOWN: tuple[Moment, ...] = ("turn-down",)


def do(table: Table, move: Move) -> None:
    """Make a move or give an answer, and leave on the stack only what follows from that."""
    # A move starts with the frame that will pass the turn.
    beneath = reach_of_an_answer(table) if table.stack else 1
    plan_own(table, move)()
    del table.stack[:beneath]


def reach_of_an_answer(table: Table) -> int:
    """The lowest frame that an answer can change: what it answers, or a check that is starting."""
    top, choice = len(table.stack) - 1, table.stack[-1]
    place, impending = topmost(table, Impending)
    if impending and isinstance(choice, Choosing):
        return place
    if isinstance(choice, DrawOpening) or (isinstance(choice, Choosing) and topmost(table, Reacting)[1]):
        place, answered = topmost(table, Hand, Drawing, Blow, Opening)
        return place - isinstance(answered, DrawOpening) if answered else top
    place, check = topmost(table, CheckStarting)
    return place if check and isinstance(choice, Choosing) else top


def do_in_turn(table: Table, who: str, move: Move) -> None:
    """As if the turn had come to them."""
    give_turn(table, who)
    do(table, move)


def give_turn(table: Table, who: str) -> None:
    if table.encounter and table.encounter.turn != who and who in table.encounter.fighters:
        table.encounter = attrs.evolve(table.encounter, position=table.encounter.order.index(who))


def skip_ahead(table: Table) -> None:
    """Two rounds on, to show what waits for a later round. An even round is then still an even one."""
    if table.encounter:
        table.encounter = attrs.evolve(table.encounter, passed=table.encounter.passed + 2)


def pass_turns(who: str, table: Table, turns: int) -> None:
    """Set going what so many rounds bring someone unasked."""
    moments = EACH_ROUND if table[who].standing else WHILE_DOWN if table[who].incapacitated else ()
    for turn in range(turns):
        if turn and table.encounter:
            table.encounter = attrs.evolve(table.encounter, passed=table.encounter.passed + 1)
        for moment in moments:
            fire(table, moment, who)


def endings(
    table: Table,
    minded: Collection[str],
    first: str | None = None,
    option: str | None = None,
    reacting: tuple[str, ...] = (),
    skipped: Skipped | None = None,
    deepest: int = _DEPTH,
) -> Endings:
    """Each way for the action to end, with its chance. `skipped` gains those whose checks are left out.

    Only the `minded` draw, and `first` for the first check alone. Following everyone's checks at once would
    multiply the work for each of them. A choice that has the `option` is answered with it. Those who are
    `reacting` take every reaction that they can. A chain of checks is followed as far as the `deepest`.
    """
    policy = _eager(option=option, reacting=reacting)
    ended: Endings = []
    skipped = {} if skipped is None else skipped
    frontier: Endings = [(1.0, table)]
    budget = _MOST_TABLES
    for depth in range(deepest + 1):
        waiting: defaultdict[Node, float] = defaultdict(float)
        for chance, now in frontier:
            _run_on(now, [*minded, first] if first and not depth else minded, skipped, policy)
            if now.stack and depth < deepest and len(waiting) < _WIDTH:
                waiting[Node(now.freeze(), 0, now.envelope.results)] += chance
            else:
                ended.append((chance, now))
        frontier = []
        for node, chance in sorted(waiting.items(), key=lambda pair: -pair[1]):
            if budget > 0:
                frontier += (branches := _drawn(table.rules, node, chance))
                budget -= len(branches)
            else:
                ended.append((chance, Table(table.rules, node.state, Envelope(results=node.results))))
    return ended


def endings_of(
    table: Table,
    begin: Callable[[Table], None],
    minded: Collection[str],
    reacting: tuple[str, ...] = (),
    skipped: Skipped | None = None,
    deepest: int = _DEPTH,
) -> Endings:
    """Those of something that is begun on a copy of the table. There are none if it cannot be done."""
    trial = Table(table.rules, table.freeze())
    trial.stack.clear()
    try:
        begin(trial)
        return endings(trial, minded, reacting=reacting, skipped=skipped, deepest=deepest)
    except (IllegalMoveError, EffectError, LimitError):
        return []


@attrs.frozen
class _Eager(Spend):
    """Spends nothing, but takes a flavor's free option. Otherwise what gives one would seem worthless."""

    option: str | None = None
    reacting: tuple[str, ...] = ()

    def _answer(self, table: Table, choice: Choice) -> Answer:
        if isinstance(choice, Opening | Blow) and choice.about in self.reacting:
            reactions = (each for each in choice.candidates(table) if isinstance(each, React))
            return next((each for each in reactions if choice.option(table, each)), ACCEPT)
        if not isinstance(choice, Choosing):
            return ACCEPT
        if (
            self.option
            and (wanted := Choose(self.option)) in choice.candidates(table)
            and choice.option(table, wanted)
        ):
            return wanted
        free = choice.first_free(table)
        return Choose(free[0].key) if free else ACCEPT


_eager = lru_cache(maxsize=64)(_Eager)


def run_on(table: Table) -> None:
    """As far as the next question of chance."""
    _run_on(table, table, {}, _eager())


def _run_on(table: Table, minded: Collection[str], skipped: Skipped, policy: _Eager) -> None:
    most = _MOST_STEPS + _STEPS_FOR_EACH * len(table)
    run(table, policy, generate=False, ask=False, most=most)
    while table.stack and isinstance(top := table.stack[-1], Drawing) and (who := top.about) not in minded:
        skipped[who] = None
        table.stack.pop()
        run(table, policy, generate=False, ask=False, most=most)


def _drawn(rules: Rulebook, node: Node, chance: float) -> Endings:
    """The table after each answer of chance."""
    question, found = node.state.stack[-1], []
    assert isinstance(question, Chance)
    answers = _answers(question, Table(rules, node.state))
    total = sum(ways for _, ways in answers)
    for outcome, ways in answers:
        table = Table(rules, node.state, Envelope(results=node.results))
        table.stack.pop()
        question.resolve(table, outcome)
        found.append((chance * ways / total, table))
    return found


def _answers(question: Chance, table: Table) -> list[tuple[Outcome, int]]:
    if not isinstance(question, Drawing) or question.kept:
        return list(question.outcomes(table))
    return unalike_hands(table, question.terms)


def small_table(rules: Rulebook, cast: Sequence[Character], *, fighting: bool) -> Table:
    """A table of only these characters. In a fight, it is the turn of the first."""
    return Table(rules, _small_state(Same(rules), tuple(cast), fighting))


@lru_cache(maxsize=1_024)
def _small_state(rules: Same[Rulebook], cast: tuple[Character, ...], fighting: bool) -> State:
    encounter = Encounter(tuple([character.id for character in cast]), 0, False, ()) if fighting else None
    return State(cast, encounter, (), (), index_of(rules.value, cast))


def extra_action(ended: Endings) -> float:
    """The chance that one is owed at the end."""
    return sum(chance for chance, end in ended if end.encounter and end.encounter.extra == "owed")


def summoned(cast: Container[str], ended: Endings) -> tuple[tuple[Character, float], ...]:
    """Each who may have joined the cast, with the chance of that."""
    found: defaultdict[Character, float] = defaultdict(float)
    for chance, end in ended:
        for newcomer in (c for c in end.values() if c.id not in cast):
            found[newcomer] += chance
    return tuple(found.items())


def clocks_moved(before: tuple[TableClock, ...], ended: Endings, *, unless_full: bool = False) -> ClockMoves:
    """What a filling brings is in the endings."""
    start, moves = {clock.id: clock.filled for clock in before}, defaultdict[str, float](float)
    for chance, end in ended:
        for clock in end.clocks:
            if (change := clock.filled - start.get(clock.id, 0)) and not (unless_full and clock.full):
                moves[clock.id] += chance * change
    return tuple(moves.items())
