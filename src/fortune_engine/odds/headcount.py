"""How many of an NPC can the players take on?"""

import html
import itertools
import re
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Executor
from itertools import islice

import attrs

from fortune_engine.errors import BadValueError, UnknownNameError, printable
from fortune_engine.game.effects.creation import create_npc
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.model.gm_moves import StartEncounter
from fortune_engine.game.plans.gm_table import surprised_as
from fortune_engine.game.play.game import Game, new_game, unsealed
from fortune_engine.game.play.playing import table_of
from fortune_engine.game.play.policies import Policies
from fortune_engine.game.play.scene import Scene
from fortune_engine.mechanics.bar_chart import bar_chart
from fortune_engine.mechanics.names import ambiguous, bare, is_called, match_key, unknown
from fortune_engine.mechanics.rng import Rng, Seed
from fortune_engine.mechanics.validation import brief, text
from fortune_engine.odds.assessment import Assessment
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import check_party, staged
from fortune_engine.odds.simulation import Simulator, Within, check_players
from fortune_engine.odds.tactics import Tactics

MAX_COPIES = 64


@attrs.frozen
class Headcount:
    """The answer of `how_many`. `print` it, or show it in a notebook, for the curve.

    Attributes:
        name: The NPC's name.
        win: The chance to win that was asked for.
        count: The most copies at which the players still win so often. It is 0 if even one is too many.
    """

    name: str
    win: float
    count: int
    _curve: tuple[tuple[int, Assessment], ...] = attrs.field(repr=False)

    @property
    def curve(self) -> Mapping[int, Assessment]:
        """The assessment at each number of copies that was tried, fewest first."""
        return dict(self._curve)

    @property
    def play(self) -> str:
        """How everyone was taken to fight, in words."""
        return self._curve[0][1].play

    def _answer(self) -> str:
        target = f"win {self.win * 100:g}% of the time"
        if not self.count:
            return f"No count will do: against even one {self.name}, the players do not {target}."
        if self.count + 1 not in self.curve:
            return (
                f"The players {target} against {self.count} of {self.name}, which is the most that is tried."
            )
        return f"The players {target} against at most {self.count} of {self.name}."

    def _rows(self) -> list[tuple[str, str, float]]:
        return [
            (str(n), f"{each._figure(each.players)}, {each.verdict}", float(each.players))
            for n, each in self._curve
        ]

    def __str__(self) -> str:
        rows = [f"{count:>3}: {figure}" for count, figure, _ in self._rows()]
        return "\n".join(map(printable, [self._answer(), *rows, self.play]))

    def _repr_html_(self) -> str:
        answer, play = (html.escape(printable(words)) for words in (self._answer(), self.play))
        return f"<div><p><strong>{answer}</strong></p>{bar_chart(self._rows())}<p>{play}</p></div>"


def how_many(
    scene_or_game: Scene | Game,
    npc: str,
    *,
    win: float = 0.75,
    within: float = 0.03,
    seed: Seed | None = None,
    tactics: Tactics | None = None,
    players: Tactics | None = None,
    npcs: Tactics | None = None,
    policy: Policies | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Headcount:
    """The most copies of an NPC at which the players still win so often. The other keywords are `assess`'s.

    Args:
        scene_or_game: Everyone else in it stays as they are, and its encounter is started anew.
        npc: The id or name of a foe, that of a numbered group, or a template. The copies replace that foe,
            and those of its group or template who are just like it. A name that fits unlike foes is refused.
        win: The least chance to win that will do.
    """
    game, opening = staged(scene_or_game)
    if type(win) is not float or not 0 < win < 1:
        raise BadValueError(f"win is a share between 0 and 1, such as 0.75, not {brief(win)}.")
    if game.pending:
        raise BadValueError(f"Finish the pending action before the fight starts: {game.pending}")
    check_party(game)
    model, group = _model(game, text(npc, "The NPC"))
    play = Play.of(game, tactics=tactics, players=players, npcs=npcs, policy=policy)
    simulator = Simulator(play, Within(within), Rng(seed), executor, progress)
    curve: dict[int, Assessment] = {}

    def beaten(count: int) -> bool:
        crowd, start = _with_copies(game, opening, model, group, count)
        check_players(crowd)
        curve[count] = simulator.fight(crowd, start)
        return float(curve[count].players) >= win

    # Double until they are too many, and then halve the gap.
    most, too_many = 0, 1
    while too_many <= MAX_COPIES and beaten(too_many):
        most, too_many = too_many, too_many * 2
    while most < MAX_COPIES and too_many - most > 1:
        middle = (most + too_many) // 2
        most, too_many = (middle, too_many) if beaten(middle) else (most, middle)
    return Headcount(model.name, win, most, tuple(sorted(curve.items())))


def _unnumbered(name: str) -> str:
    return re.sub(r"[ -]\d+$", "", name)


def _model(game: Game, name: str) -> tuple[Character, set[str]]:
    """The NPC to copy, and the ids of all whom the copies replace."""
    npcs = [c for c in game if c.npc and not c.summoner]
    named, group = _named(npcs, name)
    named = named or [_from_template(game, name, npcs)]
    foes = [c for c in named if c.own_side != PLAYERS]
    if not foes:
        raise BadValueError(f"{named[0].name} is on the players' side. Name one of their foes.")
    # In a fight that is under way, some of them may be hurt.
    healthiest = sorted((c for c in foes if c.standing), key=lambda each: -each.health)
    if not healthiest:
        raise BadValueError(f"{foes[0].name} has fallen, so copies would be no threat.")
    first = healthiest[0]
    kinds = {_kind(game, each): each.id for each in reversed(healthiest)}
    if len(kinds) > 1:
        raise ambiguous(name, sorted(kinds.values()))
    model = attrs.evolve(first, id=_unnumbered(first.id), name=_unnumbered(first.name))
    return model, {c.id for c in group if _kind(game, c) in kinds}


def _named(npcs: list[Character], name: str) -> tuple[list[Character], list[Character]]:
    """Those whom a name fits best, and the whole of their numbered group or template."""
    key = match_key(name)
    for name_of in (
        lambda c: c.id,
        lambda c: c.name,
        lambda c: _unnumbered(c.id),
        lambda c: _unnumbered(c.name),
    ):
        if named := [c for c in npcs if match_key(name_of(c)) == key]:
            stems = {_unnumbered(c.id) for c in named}
            return named, [c for c in npcs if _unnumbered(c.id) in stems]
    typed = [c for c in npcs if isinstance(c.type, str) and is_called(c.type, name)]
    return typed, typed


def _from_template(game: Game, name: str, npcs: list[Character]) -> Character:
    try:
        return create_npc(game.rules, template=name)
    except UnknownNameError:
        known = [*(_unnumbered(c.id) for c in npcs), *(bare(template.id) for template in game.rules.npcs)]
        raise unknown("NPC", name, known) from None


def _kind(game: Game, npc: Character) -> Hashable:
    """It is equal for NPCs who are alike. What a running fight has done to them does not count."""
    if not game.in_encounter:
        return attrs.evolve(npc, id="npc", name="NPC")
    gear = tuple(item.gear for item in npc.gear)
    return (
        npc.own_side,
        npc.type,
        npc.tough,
        npc.quick,
        npc.smart,
        npc.max_health,
        npc.edges,
        npc.hindrances,
        npc.tags,
        gear,
    )


def _with_copies(
    game: Game, opening: StartEncounter, model: Character, group: set[str], count: int
) -> tuple[Game, StartEncounter]:
    present = set(game.order) or {c.id for c in game}
    others = [
        c for c in game if not c.summoner and not (c.npc and c.id in group) and (c.id in present or not c.npc)
    ]
    taken = {c.id for c in others}
    numbers = islice((n for n in itertools.count(1) if f"{model.id}-{n}" not in taken), count)
    copies = [attrs.evolve(model, id=f"{model.id}-{n}", name=f"{model.name} {n}") for n in numbers]
    # Ties in the turn order go by the cast's order, so the copies take the place of those they replace.
    earlier = {c.id for c in itertools.takewhile(lambda c: c.id not in group, game)}
    place = len(earlier & taken)
    cast = (*others[:place], *copies, *others[place:])
    table = table_of(game)
    caught = {who for name in opening.surprised for who in surprised_as(table, name, present)}
    surprised = [c.id for c in others if c.id in caught and not c.dead]
    if (group and group <= caught) or model.own_side in opening.surprised:
        surprised += [copy.id for copy in copies]
    state = attrs.evolve(new_game(game.rules, cast, seed=0)._state, clocks=game.clocks)
    return unsealed(game.rules, state), StartEncounter(surprised=surprised)
