"""Whether a success is as good as it can be, so that nobody need be asked to improve it."""

from collections.abc import Hashable

import attrs

from fortune_engine.errors import FortuneError
from fortune_engine.game.model.moves import AddDegree, Redraw
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.plans.group_checks import gathering_under
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.policies import Spend
from fortune_engine.game.rules.luck_options import Attempt
from fortune_engine.game.rules.useless_options import is_useless
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.validation import instance
from fortune_engine.odds.exact.explorer import Budget, Explorer, Node

# One more degree, and more than any draw or roll can be behind by.
_MORE = (1, 20)
_STEPS = 10_000


def is_good_enough(game: Game) -> bool:
    """Whether a success waits on which only more degrees can be bought, and they would change nothing.

    Degrees matter if they could change a sheet, a clock or who wins a contest. A policy can accept the rest.
    It knows every sheet, so it is for the GM. An action that cannot be followed gives `False`.
    """
    decision, table = instance(game, Game, "The game").pending, table_of(game)
    if not (isinstance(decision, Decision) and decision.succeeded and isinstance(table.stack[-1], Attempt)):
        return False
    moves = (option.move for option in decision.options[1:])
    if not all(isinstance(move, AddDegree | Redraw) or is_useless(table, move) for move in moves):
        return False
    explorer = Explorer(game.rules, Spend(), Budget(_STEPS))
    try:
        kept = _endings(explorer, game, 0)
        return all(_endings(explorer, game, more) == kept for more in _MORE)
    except FortuneError:
        return False


def _endings(explorer: Explorer, game: Game, more: int) -> Distribution[Hashable]:
    """How the action can end with more degrees for free, leaving out the degrees themselves."""
    table = explorer.table(Node(game._state, 0, game.results))
    if (whole := gathering_under(table)) and not whole.contest:
        del table.stack[-2]  # A group counts only who passed, so its other parts need not be followed.
    attempt = table.stack.pop()
    assert isinstance(attempt, Attempt)
    attrs.evolve(attempt, bought=attempt.bought + more).run(table)
    return Distribution(
        ((end.state, tuple((each.succeeded, each.tie) for each in end.results or ())), weight)
        for end, weight in explorer.endings([explorer.settle(table)]).items()
    )
