"""`--auto`: everyone fights as well as a short rule of thumb allows."""

from collections.abc import Sequence
from typing import TypeVar

import fortune_engine as fe
from fortune_engine.cli.table.ending import Watch, announce
from fortune_engine.cli.table.evening import Evening
from fortune_engine.cli.table.means import Means, best_means, foes_of, means_of
from fortune_engine.cli.table.real_cards import ask_chance

T = TypeVar("T")

SPENDING = fe.Spend(redraw=True, soak=True, luck_points=True, reactions=True, gm=True)

# One turn in this many goes to a summons, a hex or the like, if the fighter has one.
_TRICK_ODDS = 4
# A flavor could refund an ability that takes no turn, and so offer it for ever.
_MOVES_IN_A_TURN = 5


def run(evening: Evening) -> None:
    watch, tactics = Watch(), _Tactics(evening.game)
    while (verdict := watch.verdict(game := evening.game)) is None:
        if isinstance(game.pending, fe.CardsWanted | fe.RollWanted):
            move = ask_chance(game, game.pending)
        elif game.pending:
            move = SPENDING(game) or fe.Accept()
        else:
            move = tactics.move(game, game.turn) if game.turn else fe.StartEncounter()
        evening.play(move, SPENDING)
    announce(game, verdict)


class _Tactics:
    def __init__(self, game: fe.Game) -> None:
        # The save holds the game's generator, so one seed gives one run of choices.
        self._rng = fe.Rng(fe.dumps(game))
        self._turn, self._moves = (0, ""), 0

    def _any(self, choices: Sequence[T]) -> T:
        place, self._rng = self._rng.below(len(choices))
        return choices[place]

    def move(self, game: fe.Game, who: str) -> fe.Move:
        self._moves = self._moves + 1 if self._turn == (game.round, who) else 1
        self._turn = game.round, who
        choices = means_of(game, who)
        means = best_means(game, who, choices)
        tricks = [means for means in choices if _is_trick(game, means)]
        if tricks and (means is None or self._any(range(_TRICK_ODDS)) == 0):
            means = self._any(tricks)
        if means is None or self._moves > _MOVES_IN_A_TURN:
            return fe.EndTurn()
        foes = foes_of(game, means)
        if means.area and fe.why_not(game, means.at(foes)) is None:
            return means.at(foes)
        return means.at([self._any(foes)] if foes else [])


def _is_trick(game: fe.Game, means: Means) -> bool:
    """An ability that is no attack, and whose aim leaves no doubt about whom it is good for."""
    if means.ability is None or means.rating is not None or means.reloads:
        return False
    return not means.targets or (means.ability.target == "foe" and bool(foes_of(game, means)))
