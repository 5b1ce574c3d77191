"""A few words for a move, to put on a button."""

import re
from collections.abc import Callable

from fortune_engine.errors import FortuneError, printable
from fortune_engine.game.effects.finding_by_name import ability_called, carried
from fortune_engine.game.model import gm_moves, moves
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.index import Index
from fortune_engine.game.model.moves import check_fields
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.attributes import to_attribute
from fortune_engine.mechanics.cards import show
from fortune_engine.mechanics.names import Ref, bare, slug, spoken
from fortune_engine.mechanics.roster import distinct_names
from fortune_engine.mechanics.validation import instance, several
from fortune_engine.mechanics.wording import listed


def label(game: Game, move: moves.Move) -> str:
    """A short label, such as "Attack Raider (Pistol)". Each of one seat's `legal_moves` gets its own."""
    instance(game, Game, "The game")
    check_fields(move)
    if isinstance(move, moves.Action) and move.who in game:
        # A player's move names only those whom they know of, so a guessed name confirms nobody (S2).
        _check_known(game, move, game[move.who].controller)
    options = game.pending.options if isinstance(game.pending, Decision) else ()
    if offered := next((str(option) for option in options if option.move == move), None):
        return offered
    return printable(_mover(game, move) + _words(game, move))


def _check_known(game: Game, move: moves.Action, seat: Seat) -> None:
    for field in ("targets", "target", "to") if seat is not GM else ():
        for name in several(getattr(move, field, None)):
            if isinstance(name, str):
                game._state.index.refs.seen.find(name)


def _mover(game: Game, move: moves.Move) -> str:
    """A player's list also holds the moves of whom they control, and those say whose they are."""
    if isinstance(move, moves.Action) and move.who in game:
        mover = game[move.who]
        if mover.controller not in (GM, mover.id):
            return f"{game.name_of(mover.id)}: "
    return ""


def _aimed(game: Game, move: moves.Attack | moves.Use) -> str:
    return listed(map(game.name_of, move.targets)) + (" from afar" if move.far else "")


def _weapon(index: Index, who: str, name: str) -> str:
    found, kit = carried(index, who, name), index.kits[who]
    copies = kit.gear_by_id[found[0].ref.id]
    number = f" #{copies.index(found[0]) + 1}" if len(found) < len(copies) else ""
    return kit.gear_names[found[0].ref.id] + number


def _ability(index: Index, who: str, name: str) -> str:
    return index.kits[who].ability_names[ability_called(index, who, name)[0].ref.id]


def _held(game: Game, who: str, name: str, look_up: Callable[[Index, str, str], str]) -> str:
    """What an NPC lacks is named as if it had it, so that a label confirms no guess (S2)."""
    try:
        return look_up(game._state.index, game[who].id, name)
    except FortuneError:
        if who in game and not game[who].npc:
            raise
        return spoken(slug(bare(name))).title()


def _method(game: Game, name: str) -> str:
    methods = (Ref(method.id, method.name) for method in game.rules.healing_methods)
    return distinct_names(methods)[game.rules.find("healing", name).id]


def _words(game: Game, move: moves.Move) -> str:
    match move:
        case moves.Attack(weapon=None):
            return f"Attack {_aimed(game, move)}"
        case moves.Attack(who=who, weapon=str(weapon)):
            return f"Attack {_aimed(game, move)} ({_held(game, who, weapon, _weapon)})"
        case moves.Use(who=who, ability=ability, targets=targets):
            name = _held(game, who, ability, _ability)
            return f"{name} on {_aimed(game, move)}" if targets else name
        case moves.Heal(target=target, method=method):
            return f"Heal {game.name_of(target)} ({_method(game, method)})"
        case moves.Check(attribute=attribute):
            return f"Check {to_attribute(attribute).title()}"
        case moves.HandOver(who=who, to=to, gear=gear):
            return f"Hand {_held(game, who, gear, _weapon)} to {game.name_of(to)}"
        case gm_moves.Reveal(who=who):
            return f"Reveal {game.name_of(who)}"
        case gm_moves.Rest(method=method):
            return _method(game, method)
        case moves.Drew(cards=cards):
            return f"Drew {show(cards)}"
        case moves.Rolled(roll=roll):
            return f"Rolled {roll}"
    return re.sub(r"(?<!^)(?=[A-Z])", " ", type(move).__name__).capitalize()
