"""Letting some seats play themselves."""

from collections.abc import Iterable, Mapping
from functools import partial

from fortune_engine.errors import SeatError
from fortune_engine.events import Event, FightStalled
from fortune_engine.game.model.character import AUDIENCE, GM, WATCHERS, Seat
from fortune_engine.game.model.moves import EndTurn, Move
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.playing import play
from fortune_engine.game.play.policies import Policies, Policy, check_policies
from fortune_engine.game.play.recording import in_one_step
from fortune_engine.game.play.scene import with_area_size
from fortune_engine.game.play.view import seat_in
from fortune_engine.mechanics.validation import several
from fortune_engine.odds.outcomes import STALEMATE_ROUNDS, Fighters
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.blindness import blinded
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.stalemates import Search, Watch

# Far more than any fighter needs. It stops a free ability that pays for itself in some unforeseen way.
_MOVES_IN_A_TURN = 50


def autoplay(
    game: Game,
    seats: Seat | Iterable[Seat] = (GM,),
    *,
    policy: Policies | None = None,
    area_size: int | None = None,
) -> tuple[Game, tuple[Event, ...]]:
    """Play sensibly for some seats, until another is needed or the fight is over.

    It takes the turns of those whom the seats control, and answers the seats' decisions. It starts no
    encounter and ends none, and it stops for real cards. If it gives up on a fight that does not end, the
    last event is a `FightStalled`. All that it does is one revision, and one entry of the log.

    Unless the GM's seat is among them, it knows only what each player does, and tells only that.

    Args:
        game: Any game. If it waits for none of the seats, it comes back as it is, with no events.
        seats: `GM`, and the ids of PCs. The default lets the NPCs act by themselves.
        policy: Answers the other seats' decisions on the way, as for `play`. Without one, each stops play.
        area_size: The most that an area is aimed at. The default is the scene's, or else 4.

    Returns:
        The game as it then waits, and what happened.
    """
    given: tuple[Seat, ...] = (seats,) if seats is None else several(seats)
    playing = [seat_in(game, seat) for seat in dict.fromkeys(given)]
    if any(seat in WATCHERS for seat in playing):
        raise SeatError("The audience only watches. Give the seats that are to play themselves, such as GM.")
    knowers = {seat: GM if GM in playing else seat for seat in playing}
    policies = _by_seat(game, policy) | {seat: partial(_answer, knower) for seat, knower in knowers.items()}
    start, told = game, list[Event]()
    # People are watching, so a quiet fight gets more time than it does in a simulation.
    watch, first, turn, moves = Watch(STALEMATE_ROUNDS), game.round, (0, game.turn), 0
    while move := _next_move(with_area_size(game, area_size), knowers, policies):
        if not game.pending:
            moves = moves + 1 if turn == (game.round, game.turn) else 1
            healths, can_end = [c.health for c in game], partial(_can_end, game)
            if turn[0] != game.round and (stop := watch.stop(game.round - first + 1, healths, can_end)):
                told.append(FightStalled(stop == "stalemate", watch.quiet))
                break
            turn = game.round, game.turn
        move = EndTurn() if moves > _MOVES_IN_A_TURN and not game.pending else move
        game, _ = play(game, move, by=knowers.get(game.waiting_for or GM, GM), policy=policies)
        told += game.latest.events
    if not told and game is start:
        return start, ()
    game = in_one_step(start, game, told)
    watcher = GM if GM in playing else playing[0] if len(playing) == 1 else AUDIENCE
    return game, game.latest.seen_by(watcher)


def _by_seat(game: Game, policy: Policies | None) -> dict[Seat, Policy]:
    checked = {} if policy is None else check_policies(policy)
    if isinstance(checked, Mapping):
        return dict(checked)
    # A policy for everyone is not one that is given to the GM's seat, so it is passed on as a plain function.
    return {GM: partial(checked), **{c.id: checked for c in game if not c.npc}}


def _answer(knower: Seat, game: Game) -> Move | None:
    return sensible_answer(blinded(game, knower))


def _next_move(game: Game, knowers: dict[Seat, Seat], policies: dict[Seat, Policy]) -> Move | None:
    if game.pending:
        policy = policies.get(game.pending.who) if isinstance(game.pending, Decision) else None
        return policy(unsealed(game.rules, game._state, game.results)) if policy else None
    if game.turn and (knower := knowers.get(game[game.turn].controller)):
        known = blinded(game, knower)
        return sensible_move(known, game.turn) if len(known.standing_sides) > 1 else None
    return None


def _can_end(game: Game) -> bool | None:
    return Search(game.rules, Fighters.of(game), sensible_answer, sensible_move).can_end(game._state)
