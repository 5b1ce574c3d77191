"""Choosing what to do with a turn."""

from collections.abc import Iterable, Iterator

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError
from fortune_engine.game.model.character import all_spent
from fortune_engine.game.model.moves import EndTurn, Move
from fortune_engine.game.plans.referee import plan_own
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.odds.sensible.aiming import WORTHWHILE, Aimed, aims, aims_in_full
from fortune_engine.odds.sensible.changes import prospects
from fortune_engine.odds.sensible.look_ahead import do, endings
from fortune_engine.odds.sensible.rehearsal import with_rehearsals
from fortune_engine.odds.sensible.set_up_chains import with_set_ups
from fortune_engine.odds.sensible.support import battlefield_of
from fortune_engine.odds.sensible.tuning import TUNED, Tuning
from fortune_engine.odds.sensible.what_effects_read import tokens_of

_PASS = EndTurn()


def sensible_move(game: Game, who: str) -> Move:
    """Tactics: the move that leaves this fighter's side best placed.

    Fighters go for whoever does most for the other side, pick the weapon that suits the foe, aim an area at
    foes alone, and heal, reload, summon, hex or build up to an ability when that does more than attacking.
    An NPC uses only what its own sheet gives it. It knows every sheet, and never the cards to come.
    """
    table = table_of(game)
    who = table.find(who)
    return next((move for move, _ in moves_in_order(table, who, aims_in_order(table, who))), _PASS)


def aims_in_order(table: Table, who: str, tuning: Tuning = TUNED, *, listing: bool = False) -> list[Aimed]:
    field = battlefield_of(table, table[who].side, tuning)
    chained = with_set_ups(field, me := table[who], aims(field, me, listing=listing))
    return sorted(with_rehearsals(field, me, chained, reacting=True), key=_precedence)


def unforeseen_aims(table: Table, who: str, ability: str) -> list[Aimed]:
    """For an ability that every probe refuses. The real table may allow it all the same."""
    return sorted(aims_in_full(battlefield_of(table, table[who].side), table[who], ability), key=_precedence)


def moves_in_order(table: Table, who: str, ordered: Iterable[Aimed]) -> Iterator[tuple[Move, Deed]]:
    """The legal ones as moves, each with the doing of it, and passing in its place among them."""
    passing: list[tuple[Move, Deed]] = [(_PASS, lambda: plan_own(table, _PASS)())] if table.encounter else []
    seen: list[Move] = []
    for each in ordered:
        if (move := each.means.at(who, each.targets)) in seen:
            continue
        if passing and not beats_passing(each):
            yield passing.pop()
        try:
            deed = plan_own(table, move)
        except IllegalMoveError:
            continue
        if each.means.takes_turn or _costs_something(table, who, move):
            seen.append(move)
            yield move, deed
    yield from passing


def beats_passing(each: Aimed) -> bool:
    """A safe attack is made even if it seems to bring nothing, since waiting wins no fight."""
    return each.gain > WORTHWHILE or each.safe_attack


def _precedence(each: Aimed) -> tuple[bool, bool, float]:
    """What takes no turn comes before what does, since one can have both."""
    worthwhile = beats_passing(each)
    return not worthwhile, worthwhile and each.means.takes_turn, -round(each.gain, 9)


def _costs_something(table: Table, who: str, move: Move) -> bool:
    """A move that takes no turn and pays for itself could be made for ever, so it is never made.

    This is asked of the real table, since a probe might not see the refund.
    """
    trial = Table(table.rules, table.freeze())
    try:
        do(trial, move)
        if all_spent(trial[who]) != all_spent(table[who]):
            return True
        ended = endings(trial, (who,))
    except (EffectError, LimitError):
        return False
    after, tokens = prospects(table[who], ended), tokens_of(table.rules._lookup, table.kit(who))
    # Strain counts only where the purse is even, or two moves that undo each other could take turns.
    if abs(purse := after.mean(lambda change: change.purse(tokens))) > WORTHWHILE:
        return purse < 0
    return after.mean(lambda change: change.strain(tokens)) > WORTHWHILE
