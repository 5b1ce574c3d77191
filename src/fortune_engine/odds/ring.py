"""The table of a simulated fight."""

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.rules.hands import Drawing
from fortune_engine.game.stack.questions import Chance
from fortune_engine.game.stack.table import State, Table
from fortune_engine.odds.evening_out import surprise


class Ring(Table):
    """It notices who falls and rises, so that no move has to look over the whole cast."""

    __slots__ = ("_foes", "cards", "shaken")

    def __init__(self, rules: Rulebook, state: State) -> None:
        super().__init__(rules, state)
        self.shaken, self.cards = True, 0.0
        self._foes: dict[str, list[str]] = {}

    def put(self, character: Character) -> None:
        old = self.get(character.id)
        if old is None or old.standing != character.standing or old.side != character.side:
            self.shaken, self._foes = True, {}
        super().put(character)

    def note(self, question: Chance, answer: tuple[int, ...]) -> None:
        """Add to `cards` how much better than usual a hand is for the players' side."""
        if isinstance(question, Drawing):
            luck = surprise(self.house.deck, question.terms, answer)
            self.cards += luck if self[question.about].side == PLAYERS else -luck

    def foes_of(self, who: str) -> list[str]:
        if (side := self[who].side) not in self._foes:
            self._foes[side] = [foe.id for foe in self.around(who, allies=False)]
        return self._foes[side]
