"""Puzzles of one move or one answer. Each file starts with what a table would have Hero do, and why.

On Hero's turn, that is to `use` or `avoid` their one ability, to strike the foe called Key (`key`) or `spare`
them, to `aim` an ability at Key, or to act `with` the ability called Key. Handed a reaction or a choice, it
is to `take` it, `pass`, or `choose` the option called Key. A second line may give the move that leads up to
that. The answers are model-labelled, from the manual alone.
"""

from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine import odds

PUZZLES = sorted(Path(__file__).with_name("puzzles").glob("*.toml"))


def until_hero_is_asked(game, moves):
    game, _ = fe.play(game, moves)
    while game.pending and not any(isinstance(o.move, fe.React | fe.Choose) for o in game.pending.options):
        game, _ = fe.play(game, fe.Accept())
    return game


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_sensible_play_makes_the_plain_move(path):
    answer, lead_up, *_ = path.read_text(encoding="utf-8").splitlines()
    scene = fe.load_scene(path)
    game = until_hero_is_asked(scene.new_game(seed=1), scene.opening)
    if lead_up.startswith("# move:"):
        kind, *targets = lead_up.split()[2:]
        first = fe.Attack(game.turn, targets) if kind == "attack" else fe.Use(game.turn, "deed", targets)
        game = until_hero_is_asked(game, first)
    assert (game.pending.about if game.pending else game.turn) == "hero"
    move = odds.sensible_answer(game) or odds.sensible_move(game, "hero")
    uses, strikes = isinstance(move, fe.Use), "key" in getattr(move, "targets", ())
    answers = {
        "# use": uses,
        "# avoid": not uses,
        "# key": strikes,
        "# spare": not strikes,
        "# aim": uses and strikes,
        "# with": uses and fe.text.bare(move.ability) == "key",
        "# take": isinstance(move, fe.React | fe.Choose),
        "# pass": move == fe.Accept(),
        "# choose": move == fe.Choose("key"),
    }
    assert answers[answer.partition(":")[0]]
