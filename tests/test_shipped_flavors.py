"""What all the flavors promise. Each one's own mechanic is tested in its own package."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import flavor, odds, testing

FOLDER = Path(__file__).parents[1] / "flavors"
SHIPPED = [
    *("horror", "post-apocalyptic", "pulp-adventure", "space-opera", "spy-thriller"),
    *("sword-and-sorcery", "teen-adventure", "urban-fantasy", "war-drama", "western"),
    *("cyberpunk", "superheroes"),
]
LEAST = {"character_types": 5, "edges": 8, "hindrances": 8, "gear": 5, "healing_methods": 2, "npcs": 5}


@pytest.mark.parametrize("id", SHIPPED)
def test_it_is_enough_for_an_evening(id):
    rules = fe.load_rules(id)
    for kind, least in LEAST.items():
        assert len([entry for entry in getattr(rules, kind) if entry.flavor == id]) >= least, kind
    assert all(entry.description and entry.describe() for entry in rules.content)
    assert all(each.gear for each in rules.character_types)


@pytest.mark.parametrize("id", SHIPPED)
def test_its_scene_is_a_fight_that_either_side_can_win(id):
    scene = fe.load_scene(FOLDER / id / "scene.toml")
    game, _ = fe.play(scene.new_game(seed=1), scene.opening)
    result = odds.simulate(game, runs=30, seed=1, tactics=odds.random_foe, policy=fe.Spend(soak=True))
    assert result.players > 0 < result.npcs


@pytest.mark.parametrize("id", SHIPPED)
def test_it_uses_only_public_names(id):
    public = {"fortune_engine": fe, "fortune_engine.flavor": flavor}
    nodes = [
        node
        for path in (FOLDER / id / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    imports = [
        node for node in nodes if isinstance(node, ast.ImportFrom) and "fortune_engine" in (node.module or "")
    ]
    assert imports
    assert all(alias.name in public[node.module].__all__ for node in imports for alias in node.names)
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]


def test_they_all_load_together_in_any_order():
    assert fe.load_rules(*SHIPPED) == fe.load_rules(*reversed(SHIPPED))
    assert len(fe.load_rules(*SHIPPED).flavors) == 13


@settings(max_examples=15)
@given(st.just(SHIPPED) | st.lists(st.sampled_from(SHIPPED), min_size=2, max_size=4), st.data())
def test_any_mix_plays(ids, data):
    game = data.draw(testing.games(fe.load_rules(*ids), max_moves=25))
    assert fe.loads(fe.dumps(game), game.rules) == game
    assert all(0 <= character.health <= character.max_health for character in game.characters)


@pytest.mark.parametrize("id", SHIPPED)
def test_its_scene_is_a_fair_fight_of_some_length_under_sensible_play(id):
    report = odds.assess(fe.load_scene(FOLDER / id / "scene.toml"), seed=1)
    assert 0.55 <= report.players <= 0.9
    assert report.rounds.mean() >= 3


@pytest.mark.parametrize("id", SHIPPED)
def test_its_genre_keeps_some_core_gear_from_a_new_character(id):
    rules = fe.load_rules(id)
    assert set(rules.starting_gear) < set(rules.gear)
