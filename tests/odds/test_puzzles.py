"""One-move puzzles. Hero has the turn, and the first line of each file says what a table would do, and why.

That is to `use` or `avoid` Hero's one ability, or else to strike the foe called Key (`key`) or `spare` them.
The answers are model-labelled, from the manual alone.
"""

from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine import odds

PUZZLES = sorted(Path(__file__).with_name("puzzles").glob("*.toml"))


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_sensible_play_makes_the_plain_move(path):
    scene = fe.load_scene(path)
    game, _ = fe.play(scene.new_game(seed=1), scene.opening)
    while game.pending:
        game, _ = fe.play(game, odds.sensible_answer(game))
    move = odds.sensible_move(game, "hero")
    uses, strikes = isinstance(move, fe.Use), "key" in getattr(move, "targets", ())
    answers = {"# use": uses, "# avoid": not uses, "# key": strikes, "# spare": not strikes}
    assert answers[path.read_text(encoding="utf-8").partition(":")[0]]
