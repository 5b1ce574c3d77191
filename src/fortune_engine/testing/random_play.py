"""Random characters, games and moves. Whoever passes `choose` decides: Hypothesis, or a seeded generator."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

import attrs

import fortune_engine as fe
from fortune_engine.flavor.content import Content, Edge
from fortune_engine.testing.prerequisites import with_required

T = TypeVar("T")


class Choose(Protocol):
    def __call__(self, choices: Sequence[T], /) -> T: ...


def seeded(seed: int | str) -> Choose:
    rng = fe.Rng(seed)

    def choose(choices: Sequence[T], /) -> T:
        nonlocal rng
        place, rng = rng.below(len(choices))
        return choices[place]

    return choose


def _perhaps(choose: Choose, content: Sequence[Content]) -> str | None:
    return choose([None, *(entry.id for entry in content)])


def _gear(choose: Choose, rules: fe.Rulebook) -> list[str]:
    return [choose(rules.gear).id for _ in range(choose(range(3)))]


def _edges(rules: fe.Rulebook, *, advanced: bool) -> list[Edge]:
    """Those that require others, or else those that a new PC can have."""
    return [edge for edge in rules.edges + rules.powers if bool(edge.requires) == advanced]


def random_house_rules(choose: Choose) -> fe.HouseRules:
    deck = fe.Deck()
    if choose([False, False, True]):
        few, some = range(3), range(2, 6)
        deck = fe.Deck(
            major_failure=choose(few),
            failure=choose(some),
            success=choose(some[1:]),
            major_success=choose(few),
        )
    switches = [field.name for field in attrs.fields(fe.HouseRules) if field.type is bool]
    return fe.HouseRules(deck=deck, **{name: choose([False, True]) for name in switches})


def random_character(choose: Choose, rules: fe.Rulebook, name: str) -> fe.Character:
    tough, quick, smart = choose(fe.BUILDS)
    return fe.create_character(
        rules,
        name,
        tough=tough,
        quick=quick,
        smart=smart,
        type=_perhaps(choose, rules.character_types),
        edge=_perhaps(choose, _edges(rules, advanced=False)),
        hindrance=_perhaps(choose, rules.hindrances),
        gear=_gear(choose, rules),
        luck=choose(range(101)) if choose([False, True]) else None,
        fortune=fe.Fortune(choose(range(3)), choose(range(3))),
    )


def random_npc(choose: Choose, rules: fe.Rulebook, name: str) -> fe.Character:
    if template := _perhaps(choose, rules.npcs):
        return fe.create_npc(rules, name, template=template)
    tough, quick, smart = (choose(range(1, 6)) for _ in range(3))
    edge, hindrance = _perhaps(choose, rules.edges + rules.powers), _perhaps(choose, rules.hindrances)
    return fe.create_npc(
        rules,
        name,
        tough=tough,
        quick=quick,
        smart=smart,
        edge=with_required(rules, [edge] if edge else []),
        hindrance=hindrance,
        gear=_gear(choose, rules),
    )


def random_game(choose: Choose, rules: fe.Rulebook) -> fe.Game:
    pcs = [random_character(choose, rules, f"PC {n}") for n in range(1, choose([2, 3]))]
    npcs = [random_npc(choose, rules, f"NPC {n}") for n in range(1, choose([2, 3]))]
    return fe.new_game(rules, pcs + npcs, seed=choose(range(1_000_000)))


def random_move(choose: Choose, game: fe.Game) -> fe.Move:
    """A legal move. Its kind is picked first, so that the many ways to attack do not crowd out the rest."""
    seats: list[fe.Seat] = [fe.GM]
    if not game.pending:
        seats += [game.turn] if game.turn else [choose(game.characters).id] if game.characters else []
    listed = [move for who in seats for move in fe.legal_moves(game, who, seat=fe.GM)]
    if game.pending:
        return choose([move for move in _accepted(game, listed) if not isinstance(move, fe.Cancel)])
    moves = _accepted(game, listed + _with_numbers(choose, game))
    fighting = (fe.Attack, fe.Use)
    kinds = dict.fromkeys(type(move) for move in moves)
    kind = choose([kind for kind in kinds for _ in range(4 if kind in fighting else 1)])
    return choose([move for move in moves if type(move) is kind])


def _accepted(game: fe.Game, moves: list[fe.Move]) -> list[fe.Move]:
    return [move for move in moves if fe.why_not(game, move) is None]


def _with_numbers(choose: Choose, game: fe.Game) -> list[fe.Move]:
    """Some of the moves that `legal_moves` cannot list, through which a GM reaches the rest of a flavor."""
    if not game.characters:
        return []
    rules, who = game.rules, choose(game.characters)
    situation = [choose(rules.situations)] if rules.situations else []
    moves: list[fe.Move] = [
        fe.Check(who.id, choose(["tough", "quick", "smart"]), situation=situation),
        fe.Harm(who.id, choose(range(1, 4)), tags=situation, direct=choose([True, False])),
    ]
    if rules.conditions:
        condition = choose(rules.conditions)
        gear = choose(who.gear).id if condition.on_item and who.gear else None
        moves.append(fe.SetCondition(who.id, condition.id, turns=choose([None, 1, 2]), gear=gear))
    if rules.counters:
        counter = choose(rules.counters)
        moves.append(fe.Correct(who.id, counter.id, choose(range(counter.maximum + 1))))
    if rules.clocks:
        clock = choose(rules.clocks)
        moves.append(fe.SetClock(clock.id, filled=choose([0, clock.size - 1, clock.size])))
    if advanced := _edges(rules, advanced=True):
        moves.append(fe.Give(who.id, edge=with_required(rules, [choose(advanced).id])))
    return moves
