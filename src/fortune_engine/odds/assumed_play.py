"""How everyone is taken to fight: the keywords that all odds of a fight share, and their default."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.game.model.character import GM, PLAYERS, Character, Seat
from fortune_engine.game.model.moves import Move
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Policies, Policy, Spend, Standing, check_policies, name_of
from fortune_engine.mechanics.names import Ref, called, suggestion
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import listed
from fortune_engine.odds.sensible.answer import sensible_answer
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.odds.tactics import Tactics, check_tactics, random_foe, weakest_foe

_TACTICS: list[tuple[object, str]] = [
    (sensible_move, "fights sensibly"),
    (random_foe, "attacks a random foe with the default weapon"),
    (weakest_foe, "attacks the weakest foe with the default weapon"),
]


@attrs.frozen
class Play:
    """The tactics of the players' side and of everyone else, and the policies that answer decisions."""

    players: Tactics
    npcs: Tactics
    policies: Standing

    @classmethod
    def of(
        cls,
        cast: Iterable[Character],
        *,
        tactics: Tactics | None,
        players: Tactics | None,
        npcs: Tactics | None,
        policy: Policies | None,
    ) -> "Play":
        """Whatever is not given is sensible. A side's own tactics come before those for both."""
        both = sensible_move if tactics is None else check_tactics(tactics)
        return cls(
            both if players is None else check_tactics(players),
            both if npcs is None else check_tactics(npcs),
            sensible_answer if policy is None else for_every_seat(policy, cast, sensible_answer),
        )

    @property
    def tactics(self) -> Tactics:
        """One function for everyone's turns."""
        return self.players if self.players is self.npcs else _BySide(self.players, self.npcs)

    def is_sensible(self, side: str) -> bool:
        return (self.players if side == PLAYERS else self.npcs) is sensible_move

    def with_careless(self, side: str) -> "Play":
        return (
            attrs.evolve(self, players=random_foe) if side == PLAYERS else attrs.evolve(self, npcs=random_foe)
        )

    def __str__(self) -> str:
        if self.players is self.npcs:
            moves = f"Everyone {_moves(self.players)}"
        else:
            moves = f"The players' side {_moves(self.players)}, and the other side {_moves(self.npcs)}"
        if not isinstance(self.policies, Mapping):
            return f"{moves}. Spending: {_spending(self.policies)}."
        seats = defaultdict[str, list[str]](list)
        for seat, policy in self.policies.items():
            seats[_spending(policy)].append(str(seat))
        each = "; ".join(f"{words} for {listed(who)}" for words, who in seats.items())
        return f"{moves}. Spending: {each}."


@attrs.frozen
class _BySide:
    players: Tactics
    npcs: Tactics

    def __call__(self, game: Game, who: str) -> Move | Sequence[Move]:
        return (self.players if game[who].side == PLAYERS else self.npcs)(game, who)


def careless(side: str, others: Tactics) -> Tactics:
    """The players, or else everyone else, attack at random."""
    return _BySide(random_foe, others) if side == PLAYERS else _BySide(others, random_foe)


def for_every_seat(policy: Policies, cast: Iterable[Character], default: Policy) -> Standing:
    """A mapping's keys must be seats of this cast, and a seat that it leaves out gets the default."""
    if not isinstance(policy, Mapping):
        return check_policies(policy)
    pcs = {who.id: Ref(who.id, who.name) for who in cast if not who.npc}
    seats: list[Seat] = [*pcs, GM]
    given = {_seat(key, pcs): each for key, each in policy.items()}
    return check_policies(dict.fromkeys(seats, default) | given)


def _seat(key: object, pcs: Mapping[str, Ref]) -> Seat:
    if key is GM:
        return GM
    if isinstance(key, str) and (found := called(key, pcs.values(), lambda ref: ref)):
        return found[0].id
    raise BadValueError(
        f"The policy is for {brief(key)}, which is no seat. A seat is a PC, or fe.GM for the NPCs. "
        + suggestion(str(key), pcs)
    )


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
        "burns": policy.burn,
    }
    if not any(flags.values()):
        return "none"
    return listed(words for words, spent in flags.items() if spent) + (
        "" if policy.gm else ", but not by the GM"
    )
