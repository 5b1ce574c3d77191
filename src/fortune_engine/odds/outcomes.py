"""How a fight begins and ends, and the figures that exact odds and simulation share."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.game.model.character import PLAYERS, Character, as_if_fallen
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.game import Game, standing_sides
from fortune_engine.game.play.scene import Scene, with_area_size
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.distribution import Distribution
from fortune_engine.mechanics.names import unknown
from fortune_engine.mechanics.validation import brief

MAX_ROUNDS = 1_000
# A fight in which nothing happens for this many rounds is given up, unless it is known that it can end.
STALEMATE_ROUNDS = 100
MAX_MOVES_IN_A_ROUND = 10_000

_WORTH_TELLING = 0.0005

Verdict = Literal["trivial", "easy", "fair", "hard", "deadly", "hopeless", "endless", "unrated"]

# The least chance that the players win, for each verdict.
VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (0.98, "trivial"),
    (0.9, "easy"),
    (0.7, "fair"),
    (0.45, "hard"),
    (0.15, "deadly"),
)


@attrs.frozen(order=False)
class Outcome:
    """One way for a fight to end. `outcome["vega"]` is that character's health.

    Attributes:
        winner: The side that is left standing, or `None` if none is.
        health: Pairs of each fighter's id and their health.
        fled: The ids of those who fled or yielded.
    """

    winner: str | None
    health: tuple[tuple[str, int], ...]
    fled: tuple[str, ...] = ()

    def __getitem__(self, who: str) -> int:
        health = dict(self.health)
        if who not in health:
            raise unknown("fighter", str(who), health)
        return health[who]

    def __str__(self) -> str:
        each = (f"{who} {health}{' (fled)' if who in self.fled else ''}" for who, health in self.health)
        return f"{self.winner or 'nobody'}: {', '.join(each)}"


@attrs.frozen
class FightOdds:
    """Who wins, how soon, and at what cost. `players`, `npcs`, `nobody` and `undecided` sum to 1.

    From `fight`, the true value of each chance lies between the figure and that plus `undecided`.

    Attributes:
        players: The chance that only the players' side is left standing.
        npcs: The chance that only some other side is.
        nobody: The chance that everyone falls.
        undecided: The rest: `stalemate`, `overlong`, and fights that were too unlikely to follow to an end.
        rounds: How many rounds it takes, given that it ends.
        outcomes: Who ends how hurt, given that it ends.
        any_player_down: The chance that a PC, or an NPC on their side, goes down.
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
    _fled: tuple[tuple[str, Fraction], ...] = attrs.field(repr=False)
    _has_players: bool = attrs.field(repr=False)

    @property
    def verdict(self) -> Verdict:
        """One word, by the players' chance to win.

        It is "trivial" from 98%, "easy" from 90%, "fair" from 70%, "hard" from 45%, "deadly" from 15% and
        "hopeless" below that. A fight that mostly does not end is "endless", and one in which nobody is on
        the players' side is "unrated".
        """
        if not self._has_players:
            return "unrated"
        if self.undecided > 0.5:
            return "endless"
        return next((word for least, word in VERDICTS if float(self.players) >= least), "hopeless")

    @property
    def down(self) -> Mapping[str, Fraction]:
        """For each fighter's id, the chance that they go down before the fight ends or is given up."""
        return dict(self._down)

    @property
    def fled(self) -> Mapping[str, Fraction]:
        """For each fighter's id, the chance that the fight ends, and they have fled or yielded."""
        return dict(self._fled)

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
    """Those who are in the fight at its start. Summons that come later are not reported on.

    Attributes:
        gone: For each of them who was summoned, the sheet that stands for them once they have left.
    """

    ids: tuple[str, ...]
    players: frozenset[str]
    pcs: frozenset[str]
    gone: tuple[Character, ...]

    @classmethod
    def of(cls, game: Game) -> "Fighters":
        order = set(game.order)
        cast = [c for c in game.characters if (c.id in order or c.fled if game.in_encounter else not c.dead)]
        if len({character.own_side for character in cast}) < 2:
            check_party(game)
            raise BadValueError("A fight needs two sides. Add an NPC, or give someone another side.")
        if game.pending and not game.in_encounter:
            raise BadValueError(f"Finish the pending action before the fight starts: {game.pending}")
        players = [c for c in cast if c.own_side == PLAYERS]
        ids = frozenset(c.id for c in players), frozenset(c.id for c in players if not c.npc)
        gone = tuple(as_if_fallen(c) for c in cast if c.summoned)
        return cls(tuple(c.id for c in cast), *ids, gone)

    def sheet(self, table: Table, who: str) -> Character:
        return table.characters.get(who) or next(each for each in self.gone if each.id == who)

    def sheets(self, table: Table) -> list[Character]:
        return [self.sheet(table, who) for who in self.ids]

    def fallen(self, table: Table) -> frozenset[str]:
        return frozenset([c.id for c in self.sheets(table) if not (c.standing or c.fled)])

    def outcome(self, table: Table) -> Outcome | None:
        """How it ended, or `None` while two sides stand."""
        sides = standing_sides(table)
        if len(sides) > 1:
            return None
        sheets = self.sheets(table)
        health, fled = tuple([(c.id, c.health) for c in sheets]), tuple([c.id for c in sheets if c.fled])
        return Outcome(sides[0] if sides else None, health, fled)


def as_game(scene_or_game: Scene | Game, area_size: int | None) -> Game:
    if isinstance(scene_or_game, Game):
        return with_area_size(scene_or_game, area_size)
    if not isinstance(scene_or_game, Scene):
        raise BadValueError(f"Give a scene or a game, not {brief(scene_or_game)}. load_scene reads a file.")
    return with_area_size(scene_or_game.new_game(seed=0), area_size)


def check_party(game: Game) -> None:
    if game.characters and all(who.npc and who.own_side != PLAYERS for who in game):
        raise BadValueError(
            "There are only NPCs here, and no party. Add PCs, or bring them from a game or another scene: "
            "odds.gauntlet(party, [scene])."
        )


def open_fight(table: Table) -> None:
    if table.encounter is None:
        plan(table, StartEncounter())()


Fact = tuple[str, Hashable]
"""Something that can be true of a fight, as a subject and a value: `("rounds", 3)`."""


def facts_of_falls(fighters: Fighters, down: frozenset[str]) -> list[Fact]:
    """What is true of a fight in which these fighters went down."""
    return [
        ("any_player_down", bool(down & fighters.players)),
        ("any_pc_down", bool(down & fighters.pcs)),
        *[("down", who) for who in down],
    ]


class Tally:
    """The weight of the fights of which each fact is true, out of the `total` weight of all fights."""

    def __init__(self, total: int | Fraction) -> None:
        self._total = total
        self._subjects = defaultdict[str, dict[Any, int | Fraction]](dict)

    def add(self, fact: Fact, weight: int | Fraction) -> None:
        subject, value = fact
        weights = self._subjects[subject]
        weights[value] = weights.get(value, 0) + weight

    def share(self, subject: str, value: Hashable = True) -> Fraction:
        return Fraction(self._subjects[subject].get(value, 0), self._total)

    def values(self, subject: str) -> list[Any]:
        return list(self._subjects[subject])

    def fields(self, fighters: Fighters) -> dict[str, Any]:
        """The fields of `FightOdds`, except `play`."""
        players, nobody = self.share("winner", PLAYERS), self.share("winner", None)
        ended = Fraction(sum(self._subjects["winner"].values()), self._total)
        return {
            "players": players,
            "npcs": ended - players - nobody,
            "nobody": nobody,
            "undecided": 1 - ended,
            "rounds": Distribution(self._subjects["rounds"]),
            "outcomes": Distribution(self._subjects["outcome"]),
            "any_player_down": self.share("any_player_down"),
            "any_pc_down": self.share("any_pc_down"),
            "stalemate": self.share("stop", "stalemate"),
            "overlong": self.share("stop", "overlong"),
            "down": tuple((who, self.share("down", who)) for who in fighters.ids),
            "fled": tuple((who, self.share("fled", who)) for who in fighters.ids),
            "has_players": bool(fighters.players),
        }
