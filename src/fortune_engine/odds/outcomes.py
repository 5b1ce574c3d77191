"""How a fight begins and ends, and the answers that `fight` and `simulate` share."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game, standing_sides
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.names import unknown
from fortune_engine.mechanics.validation import instance

MAX_ROUNDS = 1_000
# A fight in which nothing happens for this many rounds is given up, unless it is known that it can end.
STALEMATE_ROUNDS = 100
MAX_MOVES_IN_A_ROUND = 10_000

_WORTH_TELLING = 0.0005


@attrs.frozen(order=False)
class Outcome:
    """One way for a fight to end. `outcome["vega"]` is that character's health.

    Attributes:
        winner: The side that is left standing, or `None` if none is.
        health: Pairs of each fighter's id and their health.
    """

    winner: str | None
    health: tuple[tuple[str, int], ...]

    def __getitem__(self, who: str) -> int:
        health = dict(self.health)
        if who not in health:
            raise unknown("fighter", str(who), health)
        return health[who]

    def __str__(self) -> str:
        return f"{self.winner or 'nobody'}: {', '.join(f'{who} {health}' for who, health in self.health)}"


@attrs.frozen
class FightOdds:
    """Who wins, how soon, and at what cost. `players`, `npcs`, `nobody` and `undecided` sum to 1.

    From `fight`, the true value of each chance lies between the figure and that plus `undecided`.

    Attributes:
        players: The chance that only the players' side is left standing.
        npcs: The chance that only some other side is.
        nobody: The chance that everyone falls.
        undecided: What is left: `stalemate`, `overlong`, and what was too unlikely to follow.
        rounds: How many rounds it takes, given that it ends.
        outcomes: Who ends how hurt, given that it ends.
        any_player_down: The chance that the fight ends and someone on the players' side went down in it,
            be that a PC or an NPC who fights for them.
        any_pc_down: The same for the PCs alone.
        stalemate: The part of `undecided` in which the fight cannot end at all.
        overlong: The part of `undecided` in which it may yet end, but has gone on past the limit of rounds.
        play: How everyone was taken to fight, in words.
    """

    players: Fraction
    npcs: Fraction
    nobody: Fraction
    undecided: Fraction
    rounds: Distribution[int] = attrs.field(repr=False)
    outcomes: Distribution[Outcome] = attrs.field(repr=False)
    any_player_down: Fraction = attrs.field(repr=False)
    any_pc_down: Fraction = attrs.field(repr=False)
    stalemate: Fraction = attrs.field(repr=False)
    overlong: Fraction = attrs.field(repr=False)
    play: str = attrs.field(repr=False, eq=False)
    _down: tuple[tuple[str, Fraction], ...] = attrs.field(repr=False)

    @property
    def down(self) -> Mapping[str, Fraction]:
        """For each fighter's id, the chance that the fight ends and they were down after some turn of it."""
        return dict(self._down)

    def __str__(self) -> str:
        shares = {
            "players": self.players,
            "NPCs": self.npcs,
            "nobody": self.nobody,
            "undecided": self.undecided,
        }
        words = [f"{name} {float(share):.1%}" for name, share in shares.items() if share >= _WORTH_TELLING]
        if self.overlong >= _WORTH_TELLING:
            words[-1] += f" ({float(self.overlong):.1%} went on past the limit of rounds)"
        return ", ".join(words) + (
            f"; {float(self.rounds.mean()):.1f} rounds on average" if self.rounds else ""
        )


class Fighters(NamedTuple):
    """Those who are in the fight at its start. Summons that come later are not reported on."""

    ids: tuple[str, ...]
    players: frozenset[str]
    pcs: frozenset[str]

    @classmethod
    def of(cls, game: Game) -> "Fighters":
        order = set(instance(game, Game, "The game").order)
        cast = [c for c in game.characters if (c.id in order if game.in_encounter else not c.dead)]
        if len({character.own_side for character in cast}) < 2:
            raise BadValueError("A fight needs two sides. Add an NPC, or give someone another side.")
        if game.pending and not game.in_encounter:
            raise BadValueError(f"Finish the pending action before the fight starts: {game.pending}")
        players = [c for c in cast if c.own_side == PLAYERS]
        ids = frozenset(c.id for c in players), frozenset(c.id for c in players if not c.npc)
        return cls(tuple(c.id for c in cast), *ids)

    def fallen(self, table: Table) -> frozenset[str]:
        return frozenset([who for who in self.ids if not table[who].standing])

    def outcome(self, table: Table) -> Outcome | None:
        """How it ended, or `None` while two sides stand."""
        sides = standing_sides(table)
        if len(sides) > 1:
            return None
        return Outcome(sides[0] if sides else None, tuple((who, table[who].health) for who in self.ids))


def open_fight(table: Table, opening: StartEncounter | None = None) -> None:
    if table.encounter is None:
        plan(table, opening or StartEncounter())()


@attrs.define
class Tally:
    """The weights of the fights that have ended."""

    winners: Counter[str | None] = attrs.Factory(Counter)
    rounds: Counter[int] = attrs.Factory(Counter)
    outcomes: Counter[Outcome] = attrs.Factory(Counter)
    down: Counter[str] = attrs.Factory(Counter)
    any_player_down: int = 0
    any_pc_down: int = 0
    stalemate: int = 0
    overlong: int = 0

    def add(self, fighters: Fighters, outcome: Outcome, down: frozenset[str], weight: int) -> None:
        self.winners[outcome.winner] += weight
        self.down.update(dict.fromkeys(down, weight))
        if down & fighters.players:
            self.any_player_down += weight
        if down & fighters.pcs:
            self.any_pc_down += weight

    def fields(self, fighters: Fighters, total: int) -> dict[str, Any]:
        """The fields of `FightOdds`, where `total` is the weight of all fights, ended or not."""
        players, nobody, ended = (
            self.winners.get(PLAYERS, 0),
            self.winners.get(None, 0),
            sum(self.winners.values()),
        )
        return {
            "players": Fraction(players, total),
            "npcs": Fraction(ended - players - nobody, total),
            "nobody": Fraction(nobody, total),
            "undecided": Fraction(total - ended, total),
            "rounds": Distribution(self.rounds),
            "outcomes": Distribution(self.outcomes),
            "any_player_down": Fraction(self.any_player_down, total),
            "any_pc_down": Fraction(self.any_pc_down, total),
            "stalemate": Fraction(self.stalemate, total),
            "overlong": Fraction(self.overlong, total),
            "down": tuple((who, Fraction(self.down.get(who, 0), total)) for who in fighters.ids),
        }
