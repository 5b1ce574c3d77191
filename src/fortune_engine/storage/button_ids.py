"""A short name for a move at one revision, to fit on a chat's button."""

from hashlib import sha256

from fortune_engine.game.model.moves import Move, check_fields
from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.validation import instance
from fortune_engine.storage.saves import dumps


def button_id(game: Game, move: Move) -> str:
    """The game's revision, a colon and 16 hex digits for the move, however long the move's JSON is.

    It is the same in every process, and says nothing of any sheet. When the button is pressed, list the
    seat's moves again, and play the one that has its id. If none has, the button is stale.
    """
    instance(game, Game, "The game")
    check_fields(move)
    return f"{game.revision}:{sha256(dumps(move).encode()).hexdigest()[:16]}"
