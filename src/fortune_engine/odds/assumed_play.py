"""Giving each side its own tactics, and saying in words what play a result assumes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import attrs

from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.model.moves import Move
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, Policy, Spend, name_of
from fortune_engine.mechanics.wording import listed
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.tactics import Tactics, random_foe, weakest_foe

_TACTICS: list[tuple[object, str]] = [
    (sensible_move, "fights sensibly"),
    (random_foe, "attacks a random foe with the default weapon"),
    (weakest_foe, "attacks the weakest foe with the default weapon"),
]


@attrs.frozen
class BySide:
    """Tactics that pass a turn to the players' tactics, or to those of everyone else."""

    players: Tactics
    npcs: Tactics

    def __call__(self, game: Game, who: str) -> Move | Sequence[Move]:
        return (self.players if game[who].side == PLAYERS else self.npcs)(game, who)


def play_in_words(players: Tactics, npcs: Tactics, policies: Policies) -> str:
    if players is npcs:
        moves = f"Everyone {_moves(players)}"
    else:
        moves = f"The players' side {_moves(players)}, and the other side {_moves(npcs)}"
    if not isinstance(policies, Mapping):
        return f"{moves}. Spending: {_spending(policies)}."
    seats = defaultdict[str, list[str]](list)
    for seat, policy in policies.items():
        seats[_spending(policy)].append(str(seat))
    each = "; ".join(f"{words} for {listed(who)}" for words, who in seats.items())
    return f"{moves}. Spending: {each or 'none'}."


def _moves(tactics: Tactics) -> str:
    return next(
        (words for known, words in _TACTICS if tactics is known), f"follows the tactics {name_of(tactics)}"
    )


def _spending(policy: Policy) -> str:
    if not isinstance(policy, Spend):
        return "whatever pays" if policy is sensible_answer else f"as the policy {name_of(policy)} says"
    flags = {
        "redraws": policy.redraw,
        "soaks": policy.soak,
        "rerolls": policy.luck_points,
        "reactions": policy.reactions,
    }
    if not any(flags.values()):
        return "none"
    return listed(words for words, spent in flags.items() if spent) + (
        "" if policy.gm else ", but not by the GM"
    )
