"""Sheets and catalogues that are ready to show."""

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.saved import saved_as


@saved_as("entry", since=2)
@attrs.frozen
class Described:
    id: str


@saved_as("sheet", since=2)
@attrs.frozen
class Sheet:
    id: str


@saved_as("catalogue", since=2)
@attrs.frozen
class Catalogue:
    entries: tuple[Described, ...]


def sheet(game: Game, who: str) -> Sheet:
    raise NotImplementedError


def catalogue(rules: Rulebook) -> Catalogue:
    raise NotImplementedError
