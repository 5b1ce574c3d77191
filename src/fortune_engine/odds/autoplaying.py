"""Letting some seats play themselves."""

from collections.abc import Iterable
from functools import partial

from fortune_engine.events import Event, FightStalled
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import EndTurn, Move
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import play
from fortune_engine.game.play.policies import Policy, check_policies
from fortune_engine.mechanics.validation import instance, several
from fortune_engine.odds.outcomes import STALEMATE_ROUNDS, Fighters
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.stalemates import Search, Watch

# Far more than any fighter needs. It stops a free ability that pays for itself in some unforeseen way.
_MOVES_IN_A_TURN = 50


def autoplay(
    game: Game, seats: Seat | Iterable[Seat] = (GM,), *, policy: Policy | None = None
) -> tuple[Game, tuple[Event, ...]]:
    """Play sensibly for some seats, until another is needed or the fight is over.

    It takes the turns of those whom the seats control, and answers the seats' decisions. It starts no
    encounter and ends none, and it stops for real cards. If it gives up on a fight that does not end, the
    last event is a `FightStalled`.

    Args:
        game: Any game. If it waits for none of the seats, it comes back as it is, with no events.
        seats: `GM`, and the ids of PCs. The default lets the NPCs act by themselves.
        policy: Answers the other seats' decisions on the way, such as `Ask()`. Without one, each stops play.

    Returns:
        The game as it then waits, and all that happened.
    """
    instance(game, Game, "The game")
    playing = {seat if seat is GM else game[seat].id for seat in several(seats)}
    policies: dict[Seat, Policy] = dict.fromkeys(playing, sensible_answer)
    if policy is not None:
        check_policies(policy)
        policies = {**dict.fromkeys([GM, *(c.id for c in game if not c.npc)], policy), **policies}
    told: list[Event] = []
    # People are watching, so a quiet fight gets more time than it does in a simulation.
    watch, first, turn, moves = Watch(STALEMATE_ROUNDS), game.round, (0, game.turn), 0
    while move := _next_move(game, playing, policies):
        if not game.pending:
            moves = moves + 1 if turn == (game.round, game.turn) else 1
            healths, can_end = [c.health for c in game], partial(_can_end, game)
            if turn[0] != game.round and (stop := watch.stop(game.round - first + 1, healths, can_end)):
                told.append(FightStalled(stop == "stalemate", watch.quiet))
                break
            turn = game.round, game.turn
        game, events = play(
            game, EndTurn() if moves > _MOVES_IN_A_TURN and not game.pending else move, policy=policies
        )
        told += events
    return game, tuple(told)


def _next_move(game: Game, seats: set[Seat], policies: dict[Seat, Policy]) -> Move | None:
    if game.pending:
        policy = policies.get(game.pending.who) if isinstance(game.pending, Decision) else None
        return policy(unsealed(game.rules, game._state)) if policy else None
    if game.turn and game[game.turn].controller in seats and len(game.standing_sides) > 1:
        return sensible_move(game, game.turn)
    return None


def _can_end(game: Game) -> bool | None:
    return Search(game.rules, Fighters.of(game), sensible_answer, sensible_move).can_end(game._state)
