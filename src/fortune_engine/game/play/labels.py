"""A few words for a move, to put on a button."""

import re

from fortune_engine.errors import printable
from fortune_engine.game.effects.granted import ability_called, carried
from fortune_engine.game.model import gm_moves, moves
from fortune_engine.game.model.moves import check_fields
from fortune_engine.game.model.pending import Decision
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import to_attribute
from fortune_engine.mechanics.cards import show
from fortune_engine.mechanics.wording import listed


def label(game: Game, move: moves.Move) -> str:
    """A short label, such as "Attack Raider (Pistol)". Each of one character's `legal_moves` gets its own."""
    table = table_of(game)
    check_fields(move)
    options = game.pending.options if isinstance(game.pending, Decision) else ()
    return next((str(option) for option in options if option.move == move), None) or printable(
        _words(table, move)
    )


def _aimed(table: Table, move: moves.Attack | moves.Use) -> str:
    return listed(table.ref(table.find(target)) for target in move.targets) + (
        " from afar" if move.far else ""
    )


def _words(table: Table, move: moves.Move) -> str:
    match move:
        case moves.Attack(weapon=None):
            return f"Attack {_aimed(table, move)}"
        case moves.Attack(who=who, weapon=str(weapon)):
            return f"Attack {_aimed(table, move)} ({carried(table, table.find(who), weapon)[0].ref})"
        case moves.Use(who=who, ability=ability, targets=targets):
            name = ability_called(table, table.find(who), ability)[0].ref
            return f"{name} on {_aimed(table, move)}" if targets else str(name)
        case moves.Heal(target=target, method=method):
            return f"Heal {table.ref(table.find(target))} ({table.rules.find('healing', method).name})"
        case moves.Check(attribute=attribute):
            return f"Check {to_attribute(attribute).title()}"
        case gm_moves.Rest(method=method):
            return table.rules.find("healing", method).name
        case moves.Drew(cards=cards):
            return f"Drew {show(cards)}"
        case moves.Rolled(roll=roll):
            return f"Rolled {roll}"
    return re.sub(r"(?<!^)(?=[A-Z])", " ", type(move).__name__).capitalize()
