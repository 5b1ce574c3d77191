"""A scene: a cast that is ready to start a game, or to come next in one (S1)."""

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.play.game import Game, new_game
from fortune_engine.mechanics.rng import Seed


@attrs.frozen
class Scene:
    """What a scene file holds.

    Attributes:
        title: Its title, or "".
        rules: The flavors and house rules.
        characters: The PCs, then the NPCs.
        opening: The move that starts its encounter, with whoever is surprised.
    """

    title: str
    rules: Rulebook
    characters: tuple[Character, ...]
    opening: StartEncounter

    def new_game(self, *, seed: Seed | None = None, manual: bool = False) -> Game:
        """A game with this cast, and no encounter running yet."""
        return new_game(self.rules, self.characters, seed=seed, manual=manual)
