"""Hypothesis strategies. Hypothesis is imported on first use, so the rest of the kit works without it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import fortune_engine as fe
from fortune_engine.testing.random_play import (
    Choose,
    random_character,
    random_game,
    random_house_rules,
    random_move,
    random_npc,
)

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
U = TypeVar("U")


def _strategy(build: Callable[[Choose], T]) -> "SearchStrategy[T]":
    from hypothesis import strategies

    @strategies.composite
    def built(draw: strategies.DrawFn) -> T:
        def choose(choices: Sequence[U], /) -> U:
            return choices[draw(strategies.integers(0, len(choices) - 1))]

        return build(choose)

    return built()


def house_rules() -> "SearchStrategy[fe.HouseRules]":
    """Any mix of house rules, sometimes with another deck."""
    return _strategy(random_house_rules)


def characters(rules: fe.Rulebook, *, name: str = "PC") -> "SearchStrategy[fe.Character]":
    """Legal PCs, with any of the rules' content, with and without Luck and fortune."""
    return _strategy(lambda choose: random_character(choose, rules, name))


def npcs(rules: fe.Rulebook, *, name: str = "NPC") -> "SearchStrategy[fe.Character]":
    """NPCs, from the rules' templates or from nothing."""
    return _strategy(lambda choose: random_npc(choose, rules, name))


def games(rules: fe.Rulebook, *, max_moves: int = 12) -> "SearchStrategy[fe.Game]":
    """Games of one or two a side, after up to `max_moves` legal moves, and so often in mid-decision."""

    def build(choose: Choose) -> fe.Game:
        game = random_game(choose, rules)
        for _ in range(choose(range(max_moves + 1))):
            game, _ = fe.play(game, random_move(choose, game))
        return game

    return _strategy(build)


def legal_moves(game: fe.Game) -> "SearchStrategy[fe.Move]":
    """Moves that are legal in this game now, by any seat."""
    return _strategy(lambda choose: random_move(choose, game))
