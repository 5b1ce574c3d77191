"""Whatever is done to a save, a move or a scene, the only exception that escapes is a `FortuneError`."""

import contextlib
import json
import tomllib
from pathlib import Path

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import testing
from mutations import ODDITIES, mutated, use

RULES = fe.load_rules("horror", "western", "urban-fantasy")
SCENE = tomllib.loads((Path(__file__).parents[2] / "docs/examples/ambush.toml").read_text())


@settings(max_examples=40)
@given(testing.games(RULES), st.data(), st.randoms(use_true_random=True))
def test_damaged_saves(game, data, random):
    move = data.draw(testing.legal_moves(game))
    values = [game] * 6 + [move, game.characters[0], fe.view(game, "pc-1"), *fe.play(game, move)[1][:2]]
    for value in values:
        text = json.dumps(mutated(json.loads(fe.dumps(value)), random.choice))
        with contextlib.suppress(fe.FortuneError):
            use(fe.loads(text, RULES, keep_missing=random.random() < 0.5), game)


@settings(max_examples=40)
@given(testing.games(RULES, max_moves=4), st.data())
def test_damaged_moves(game, data):
    kinds = [kind for kind in vars(fe).values() if isinstance(kind, type) and issubclass(kind, fe.Move)]
    oddity = st.sampled_from([*ODDITIES, object(), b"x", fe.GM, game.characters[0], fe.Homebrew("x")])
    for _ in range(10):
        kind = data.draw(st.sampled_from(kinds))
        move = kind(**{field.name: data.draw(oddity | st.just("pc-1")) for field in attrs.fields(kind)})
        by = data.draw(st.none() | oddity)
        refusal = fe.why_not(game, move, by=by)
        assert refusal is None or str(refusal)
        with contextlib.suppress(fe.FortuneError):
            assert fe.loads(fe.dumps(fe.play(game, move, by=by)[0]), RULES)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_damaged_scenes(random):
    with contextlib.suppress(fe.FortuneError):
        scene = fe.read_scene(json.dumps(mutated(SCENE, random.choice)))
        use(fe.play(scene.new_game(seed=1), scene.opening)[0], None)
