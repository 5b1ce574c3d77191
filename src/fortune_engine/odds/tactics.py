"""Tactics: what each fighter does with their turn."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from fortune_engine.errors import BadValueError, EffectError, FortuneError, IllegalMoveError, PolicyError
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.game.effects.presence import opponents
from fortune_engine.game.model.moves import Action, Attack, EndTurn, Move
from fortune_engine.game.plans.referee import plan, plan_own
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.policies import name_of
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.validation import brief, several
from fortune_engine.odds.simulated.scorekeeper import Scorekeeper

Tactics = Callable[[Game, str], Move | Sequence[Move]]
"""A pure function from a game, and the id of whoever's turn it is, to a move or to several.

Of several, each legal one is as likely. If none is legal, the turn is passed.
"""

PASS = EndTurn()


class OwnTactics:
    """Tactics that can read a simulation's table itself, which spares building a game for each move."""

    def deed(self, table: Table, who: str) -> Deed | None:
        """`None` if they must be asked as any tactics are."""
        raise NotImplementedError


def random_foe(game: Game, who: str) -> list[Move]:
    """Plain tactics: attack a random standing foe with the default weapon."""
    return [Attack(game[who].id, foe.id) for foe in opponents(Table(game.rules, game._state), game[who].id)]


def weakest_foe(game: Game, who: str) -> list[Move]:
    """Attack the standing foe who has the least health, and the first in the order on a tie."""
    foes = opponents(Table(game.rules, game._state), game[who].id)
    return [Attack(who, foe.id) for foe in sorted(foes, key=lambda foe: foe.health)[:1]]


def check_tactics(tactics: Tactics) -> Tactics:
    if not callable(tactics):
        raise BadValueError(f"Tactics are a function of a game and an id, not {brief(tactics)}.")
    return tactics


def suggestions(table: Table, tactics: Tactics) -> list[Move]:
    who = table.encounter.turn if table.encounter else None
    if who is None:
        return []
    try:
        chosen: object = tactics(unsealed(table.rules, table.freeze()), who)
        moves: list[Any] = [None] if chosen is None else list(several(chosen))
    except EffectError:
        raise
    except Exception as error:
        raise PolicyError(f"The tactics {name_of(tactics)} failed: {cause_of(error)}") from error
    for move in moves:
        if not isinstance(move, Action | EndTurn) or getattr(move, "who", who) != who:
            raise PolicyError(
                f"The tactics {name_of(tactics)} chose {brief(move)}, which is not an action of {who}."
            )
    return moves


def deed_of(table: Table, move: Move, tactics: Tactics) -> Deed | None:
    """`None` for a move that the rules forbid. A misspelt or malformed one raises a `PolicyError`."""
    try:
        return plan_own(table, move) if tactics is random_foe else plan(table, move)
    except EffectError:
        raise
    except FortuneError as error:
        if isinstance(error, IllegalMoveError) and error.code != "not-carried":
            return None
        raise PolicyError(f"The tactics {name_of(tactics)} chose {move!r}: {error}") from error


def legal_suggestions(table: Table, tactics: Tactics) -> list[Move]:
    return [move for move in suggestions(table, tactics) if deed_of(table, move, tactics)] or [PASS]


# A plain fight repeats the same few attacks, so each move is built once.
_attack = lru_cache(maxsize=4_096)(Attack)


def random_deed(keeper: Scorekeeper, tactics: Tactics) -> Deed:
    """Pick among the suggestions with the table's generator, so that each legal one is as likely."""
    table = keeper.table
    who = table.encounter.turn if table.encounter else None
    if who and isinstance(tactics, OwnTactics) and (deed := tactics.deed(table, who)):
        return deed
    # Making an attack for each foe, only to pick one, would make a fight's cost grow with the cast squared.
    choices: list[Move | str] = [
        *(keeper.foes_of(who) if who and tactics is random_foe else suggestions(table, tactics))
    ]
    while who and choices:
        place = 0
        if len(choices) > 1:
            place, table.envelope.rng = table.envelope.rng.below(len(choices))
        choice = choices.pop(place)
        if deed := deed_of(table, _attack(who, choice) if isinstance(choice, str) else choice, tactics):
            return deed
    return plan(table, PASS)
