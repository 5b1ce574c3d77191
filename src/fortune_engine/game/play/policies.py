"""Policies: standing answers to decisions."""

from collections.abc import Callable, Mapping
from typing import cast

import attrs

from fortune_engine.errors import BadValueError, EffectError, FortuneError, PolicyError
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Answer, Choose, Move, React, Redraw, Reroll, Soak
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.plans.group_checks import gathering_under
from fortune_engine.game.plans.referee import plan, plan_answer
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.rules.choosing import Choosing
from fortune_engine.game.rules.rolls import Roll
from fortune_engine.game.rules.useless_options import is_useless
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.questions import ACCEPT, Choice
from fortune_engine.game.stack.seats import find_seat, refuse_gm_as_text
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.names import as_id, is_known
from fortune_engine.mechanics.validation import brief, flag, instance
from fortune_engine.mechanics.wording import some_of

Policy = Callable[[Game], Move | None]
"""A pure function from a game to one of its pending moves, or to `None` for "ask"."""

Policies = Policy | Mapping[Seat, Policy] | Mapping[str, Policy]
"""One policy for everyone, or one for each seat."""

Standing = Policy | Mapping[Seat, Policy]
"""Policies once they are checked."""

_REROLL, _BURN = Reroll(), Reroll(burn=True)


@attrs.frozen(kw_only=True)
class Spend:
    """The stock policy. With no flag it accepts everything, and spends nothing.

    It always takes a helper's reroll, which is free.

    Attributes:
        redraw: Redraw a failed check while good fortune lasts.
        soak: Soak whenever that is offered.
        luck_points: Reroll a failure for a Luck Point, if fortune will not redraw it.
        reactions: After those, take what a flavor offers on a failed check or a hit, but no redraw or
            Greens that could not make the check succeed. Take the first option of an optional step, too.
        burn: If all that fails, reroll by burning Luck.
        gm: The GM does the same for NPCs, with bad fortune. One that is given to the GM's seat always does.
    """

    redraw: bool = False
    soak: bool = False
    luck_points: bool = False
    reactions: bool = False
    burn: bool = False
    gm: bool = False

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Spend):
            flag(getattr(self, field.name), f"Spend's {field.name}")

    def __call__(self, game: Game) -> Move | None:
        if not isinstance(instance(game, Game, "The game").pending, Decision):
            return None
        table = Table(game.rules, game._state)
        return self._answer(table, cast(Choice, table.stack[-1]))

    def _answer(self, table: Table, choice: Choice) -> Answer:
        """It tries only what it would take, so the solver can leave out the pools that it never spends."""
        if type(choice) is Roll and choice.is_helped(_REROLL):
            return _REROLL
        if not (self.soak or self.redraw or self.luck_points or self.reactions):
            return ACCEPT
        if (choice.seat(table) is GM and not self.gm) or choice.facts(table)[0]:
            return ACCEPT
        if isinstance(choice, Choosing) and choice.unasked(table):
            return ACCEPT
        wanted = {Soak: self.soak, Redraw: self.redraw, Reroll: self.luck_points, React: self.reactions}
        wanted[Choose] = self.reactions
        for kind in filter(wanted.get, wanted):
            for answer in choice.candidates(table):
                free_of_burning = type(answer) is kind and not getattr(answer, "burn", False)
                if free_of_burning and choice.option(table, answer) and not is_useless(table, answer):
                    return answer
        if self.burn and _BURN in choice.candidates(table) and choice.option(table, _BURN):
            return _BURN
        return ACCEPT


@attrs.frozen
class Ask:
    """A policy that asks, unless the only other choice is to burn Luck and nothing dire is at stake.

    A wound, a death and a hit that would fell someone are dire. So is a critical failure, unless its contest
    is won or its group has passed all the same.
    """

    def __call__(self, game: Game) -> Move | None:
        decision = instance(game, Game, "The game").pending
        if not isinstance(decision, Decision) or not all(
            option.price.burn for option in decision.options[1:]
        ):
            return None
        felling = decision.kind == "hit" and game[decision.about].falls_to(decision.damage)
        botched = decision.critical and not decision.succeeded and not _is_won_anyway(game)
        return None if decision.kind in ("wound", "death") or felling or botched else ACCEPT


def _is_won_anyway(game: Game) -> bool:
    table = Table(game.rules, game._state, Envelope(results=game.results))
    if (whole := gathering_under(table)) is None:
        return False
    table.stack.pop().run(table)
    return whole.goes_for(whole.trials[whole.begun - 1].who, whole.so_far(table.envelope.results or ()))


def check_policies(policies: Policies, table: Table | None = None) -> Standing:
    """Refuse what is no policy, and a key that can be no seat at this table. Seats match as names do."""
    for policy in policies.values() if isinstance(policies, Mapping) else [policies]:
        if not callable(policy) or isinstance(policy, type):
            raise BadValueError(
                f"A policy is a function of a game, such as Spend(soak=True), not {brief(policy)}."
            )
    if not isinstance(policies, Mapping):
        return policies
    by_seat = {_seat_meant(key, table): each for key, each in policies.items()}
    if type(gms := by_seat.get(GM)) is Spend:
        by_seat[GM] = attrs.evolve(gms, gm=True)
    return by_seat


def _seat_meant(key: Seat, table: Table | None) -> Seat:
    """An id that nobody has may be a player's who has left, or is yet to join."""
    seat = as_id(key) if isinstance(key, str) else key
    if table is None or not isinstance(key, str) or seat in table.vacated:
        return seat
    refuse_gm_as_text(seat, table.index.refs.seen)
    return find_seat(table, key) if is_known(table.index.refs.seen.find, key) else seat


def name_of(function: object) -> str:
    return getattr(function, "__qualname__", None) or brief(function)


def consult_policy(table: Table, choice: Choice, policies: Standing) -> Deed | None:
    """The deed that a policy chooses for the decision on top of the stack; `None` to ask."""
    policy = policies if callable(policies) else policies.get(choice.seat(table))
    if policy is None:
        return None
    if isinstance(policy, Spend) and type(policy).__call__ is Spend.__call__:
        # It needs no more than the table, so no `Game` is built for it.
        own = policy._answer(table, choice)
        return (lambda: table.stack.pop().run(table)) if own is ACCEPT else plan_answer(table, own)
    if not choice.waits(table):
        return None
    try:
        answer = policy(unsealed(table.rules, table.freeze(), table.envelope.results or ()))
    except EffectError:
        raise
    except Exception as error:
        raise PolicyError(f"The policy {name_of(policy)} failed: {cause_of(error)}") from error
    if answer is None:
        return None
    try:
        if isinstance(answer, Answer):
            return plan(table, answer)
        cause = ""
    except FortuneError as error:
        cause = f" {error}"
    shown = repr(answer) if isinstance(answer, Move) else brief(answer)
    offered = some_of(repr(option.move) for option in choice.ask(table).options)
    raise PolicyError(f"The policy {name_of(policy)} chose {shown}, which is not among {offered}.{cause}")
