"""Which moves and decisions are asked for, and which are played automatically."""

import attrs

import fortune_engine as fe
from fortune_engine import odds

_DIRE = ("wound", "death")


@attrs.define(kw_only=True)
class Pace:
    """Settings for one run of the command. They are not saved.

    Attributes:
        detail: Each action is told in full, and not in one line.
        npcs_play: In a fight, the NPCs play themselves.
        step: Each target is asked for, and so is every chance to spend.
        advised: In a fight, the PCs spend fortune and Luck Points as sensible play would.
    """

    detail: bool = False
    npcs_play: bool = True
    step: bool = False
    advised: bool = False

    def unasked(self, game: fe.Game, *, called: bool) -> fe.Move | None:
        """The next move, if it is automatic. `called` means that the GM called for the current check."""
        fighting = game.in_encounter and not called
        if isinstance(game.pending, fe.Decision):
            return self._answer(game, game.pending, fighting)
        if game.pending or not game.turn or len(game.standing_sides) < 2:
            return None
        return odds.sensible_move(game, game.turn) if self._plays(game[game.turn].controller) else None

    def _plays(self, seat: fe.Seat) -> bool:
        return self.npcs_play and seat is fe.GM

    def _answer(self, game: fe.Game, decision: fe.Decision, fighting: bool) -> fe.Move | None:
        if decision.who is fe.GM:
            # The GM is always asked whether a PC may cheat death.
            if self.npcs_play and fighting and decision.kind != "death":
                return odds.sensible_answer(game)
            return fe.Accept() if not self.step and odds.is_good_enough(game) else None
        if self.step:
            return None
        if obvious := fe.Ask()(game):
            return obvious
        if odds.is_good_enough(game):
            return fe.Accept()
        if not fighting or decision.kind in _DIRE:
            return None
        felling = decision.kind == "hit" and game[decision.about].falls_to(decision.damage)
        if not self.advised and (felling or decision.kind == "choice"):
            return None  # A last chance is the player's to take, and accepting a choice may pick a target.
        best = odds.sensible_answer(game)
        burns = any(option.price.burn for option in decision.options if option.move == best)
        if all(option.price.burn for option in decision.options[1:]) or burns:
            return None
        return best if self.advised or best == fe.Accept() else None
