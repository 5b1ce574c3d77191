"""Exact odds for a draw, for one move, and for each way to answer a decision."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar, overload

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.game.model.pending import Decision, Result
from fortune_engine.game.plans.group_checks import Gathering
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import why_not
from fortune_engine.game.play.policies import Policies, Spend
from fortune_engine.game.play.view import seat_in
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import (
    STANDARD_DECK,
    DeckLike,
    check_draw,
    hand_size,
    keep,
    possible_hands,
    to_deck,
)
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.validation import flag, instance
from fortune_engine.odds.assumed_play import for_every_seat
from fortune_engine.odds.exact.explorer import DEFAULT_BUDGET, Budget, Explorer, Node
from fortune_engine.odds.sensible.blindness import blinded

T = TypeVar("T", bound=Hashable)

NO_SPENDING = Spend()


def draw(count: int, advantage: int = 0, *, deck: DeckLike = STANDARD_DECK) -> Distribution[int]:
    """The net of `count` cards. A negative `advantage` is disadvantage."""
    deck = to_deck(deck)
    check_draw(deck, count, advantage)
    possible = possible_hands(deck, hand_size(deck, count, advantage))
    return Distribution([(sum(keep(hand, count, advantage)[0]), ways) for hand, ways in possible])


def move(
    game: Game,
    move: Move,
    *,
    by: Seat = GM,
    policy: Policies = NO_SPENDING,
    budget: int = DEFAULT_BUDGET,
    degrees: bool = True,
) -> Distribution[Game]:
    """Every game that a move can lead to, once it is over. Use `map` to pick out what you want to know.

    `after.results[0]` tells how the move's own check ended. The games have no generator.

    Args:
        game: Any game. Its seed plays no part.
        move: Any move that is legal now.
        by: The seat that makes it. A player's odds go by what they can see, as `rank`'s do: hidden NPCs are
            left out, and any other NPC whose sheet is secret is taken for an ordinary one.
        policy: Answers decisions, and one that it leaves unanswered is accepted. The default spends nothing,
            so the odds are those of the move at its own price.
        budget: The most machine steps to take before giving up with a `BudgetError`.
        degrees: With `False`, only `succeeded` can be relied on in the parts of a group check. That leaves
            far fewer games, which a group of five or more needs.
    """
    kind = Explorer if flag(degrees, "degrees") else _PassOrFail
    policies = for_every_seat(policy, instance(game, Game, "The game"), NO_SPENDING)
    return _after(kind(game.rules, policies, Budget(budget)), _as_supposed(game, move, by), move, by)


def _as_supposed(game: Game, move: Move, by: Seat) -> Game:
    if by is GM:
        return game
    if refusal := why_not(game, move, by=by):
        raise refusal
    if game.pending:
        # The action that waits has secrets in it, and the games that follow would show them.
        raise IllegalMoveError("In the middle of an action, a player's odds come from rank.", code="pending")
    return unsealed(game.rules, blinded(game, seat_in(game, by))._state)


class _PassOrFail(Explorer):
    """It forgets the degrees of a group check's parts, so that more nodes merge."""

    def settle(self, table: Table) -> Node:
        node = super().settle(table)
        if any(isinstance(frame, Gathering) and not frame.contest for frame in node.state.stack):
            verdicts = (Result(each.who, each.succeeded, 0, False, False) for each in node.results or ())
            return node._replace(results=tuple(verdicts))
        return node


def _after(explorer: Explorer, game: Game, move: Move, by: Seat = GM) -> Distribution[Game]:
    table = explorer.table(Node(game._state, 0, game.results))
    plan(table, move, by)()
    endings = explorer.endings([explorer.settle(table)])
    return Distribution(
        (unsealed(game.rules, end.state, end.results or ()), weight) for end, weight in endings.items()
    )


@attrs.frozen
class Advice(Generic[T]):
    """One pending option, with its `move`, `label` and `price`, and the `result` of taking it."""

    move: Move
    label: str
    price: Price
    result: Distribution[T]


@overload
def advise(game: Game, *, policy: Policies = ..., budget: int = ...) -> tuple[Advice[Game], ...]: ...
@overload
def advise(
    game: Game, *, value: Callable[[Game], T], policy: Policies = ..., budget: int = ...
) -> tuple[Advice[T], ...]: ...
def advise(
    game: Game,
    *,
    value: Callable[[Game], Hashable] = lambda after: after,
    policy: Policies = NO_SPENDING,
    budget: int = DEFAULT_BUDGET,
) -> tuple[Advice[Hashable], ...] | tuple[Advice[Game], ...] | tuple[Advice[T], ...]:
    """For each pending option, in order: its price, and how the action then ends.

    It knows every sheet, so it is for the GM. `rank` advises a player.

    Args:
        game: A game that waits for a decision.
        value: What to know of the game at the end, such as `lambda after: after["vega"].health`.
            The check in hand is `after.results[len(game.results)]`.
        policy: Answers the decisions that come after this one. By default nothing more is spent.
        budget: As for `move`, for all the options together.
    """
    decision = instance(game, Game, "The game").pending
    if not isinstance(decision, Decision):
        raise IllegalMoveError(
            "No decision is pending, so there is nothing to advise on.", code="nothing-pending"
        )
    explorer = Explorer(game.rules, for_every_seat(policy, game, NO_SPENDING), Budget(budget))
    return tuple(
        Advice(option.move, option.label, option.price, _after(explorer, game, option.move).map(value))
        for option in decision.options
    )
