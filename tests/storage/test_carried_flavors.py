"""Scenes that list flavor files or hold homebrew, and saves that carry them."""

import json

import pytest

import fortune_engine as fe
from fortune_engine.flavor import read_flavor
from helpers import flavor_source, install

PIRATES = 'name = "Pirates"\n[[gear]]\nname = "Cutlass"\nrating = 2\n'
ANN = '[[characters]]\nname = "Ann"\ntough = 2\nquick = 2\nsmart = 2\n'
ORC = '[[npcs]]\nname = "Orc"\n'
SCENE = f"""
flavors = ["./rules/pirates.toml"]

[[homebrew.gear]]
name = "Rum"
uses = 3
effects = {{ type = "ability", then = {{ type = "restore-health", amount = 2 }} }}

[[homebrew.npcs]]
name = "Mate"
gear = ["Cutlass", "Rum"]

{ANN}gear = "Rum"

[[npcs]]
template = "mate"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/pirates.toml").write_text(PIRATES)
    (tmp_path / "scene.toml").write_text(SCENE)
    return tmp_path / "scene.toml"


@pytest.mark.parametrize("load", [fe.load_scene, fe.load])
def test_a_scene_finds_a_flavor_file_beside_itself(path, load):
    cutlass, rum = load(path).characters[1].gear
    assert (cutlass.id, rum.id.partition(":")[2], rum.uses) == ("pirates:cutlass", "rum", 3)


def test_a_path_may_be_written_for_windows(path):
    expected = fe.load_scene(path)
    path.write_text(SCENE.replace('"./rules/pirates.toml"', r"'rules\pirates.toml'"))
    assert fe.load_scene(path) == expected


def test_text_never_opens_a_file(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    for name in ("./rules/pirates.toml", (path.parent / "rules/pirates.toml").as_posix()):
        with pytest.raises(fe.SceneError, match="only a scene that is loaded from a file"):
            fe.read_scene(f'flavors = ["{name}"]\n{ORC}')


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pirates.toml", "gone.toml", r"flavors: .*gone\.toml: It cannot be read"),
        ("pirates.toml", "notes.txt", r"does not end in \.toml or \.json"),
        ("rules/pirates.toml", "scene.toml", "This is a scene, not a flavor"),
        ("uses = 3", "usse = 3", r"homebrew: gear, entry 1 \('Rum'\): .*Did you mean 'uses'"),
        ('"Cutlass"', '"Cutlas"', r"homebrew: npcs, entry 1 \('Mate'\): gear: .*'cutlass'.*`flavors`"),
        ("homebrew.gear", "gear", r"\[\[gear\]\] is written \[\[homebrew\.gear\]\]"),
        ('gear = "Rum"', 'gear = { name = "Gin", effects = "armor" }', r"\[\[homebrew\.gear\]\]"),
        (SCENE, PIRATES, "This is a flavor, not a scene"),
    ],
    ids=range(8),
)
def test_an_error_names_the_cause(path, old, new, cause):
    path.write_text(SCENE.replace(old, new))
    with pytest.raises(fe.SceneError, match=rf"scene\.toml: .*{cause}"):
        fe.load_scene(path)


def test_in_its_scene_homebrew_comes_before_other_content_of_that_name():
    scene = fe.read_scene(f'[[homebrew.gear]]\nname = "Sword"\nrating = 5\n{ORC}gear = "Sword, core:sword"')
    assert [scene.rules.find("gear", item.id).rating for item in scene.characters[0].gear] == [5, 2]


def test_a_long_scene_may_have_much_homebrew():
    tables = "".join(
        f'[[homebrew.edges]]\nname = "e{n}"\n' + '[[homebrew.edges.effects]]\ntype = "armor"\n' * 9
        for n in range(900)
    )
    assert len(fe.read_scene(f"{tables}{ORC}").rules.edges) == 900


def test_an_invented_item_and_a_hidden_npc():
    item = '{ name = "Bomb", rating = 3, uses = 2, area = "yes", tags = "fire, loud", description = "Run." }'
    (orc,) = fe.read_scene(f"{ORC}hidden = true\ngear = {item}").characters
    bomb = fe.Homebrew("Bomb", rating=3, uses=2, area=True, tags=["fire", "loud"], description="Run.")
    assert (orc.hidden, orc.gear[0].gear) == (True, bomb)


@pytest.mark.parametrize(
    ("name", "cast", "meant"),
    [
        *((word, ANN + ORC, "players") for word in ("players", "Party", "PCs", "the party")),
        ("party", ORC, "players"),
        ("party", ANN + ORC.replace("Orc", "Party"), "party"),
        ("NPCs", ANN + ORC, "npcs"),
        ("City Watch", f'{ANN}{ORC}side = "city watch"', "city-watch"),
        ("Brother Odo", ORC, "Brother Odo"),
    ],
    ids=range(9),
)
def test_who_can_be_surprised(name, cast, meant):
    assert fe.read_scene(f'surprised = "{name}"\n{cast}').opening.surprised == (meant,)


@pytest.mark.parametrize("given", ["none", "core", "same"])
def test_a_save_opens_without_the_files(path, given):
    game = fe.load_scene(path).new_game(seed=1)
    (path.parent / "rules/pirates.toml").unlink()
    text = fe.dumps(game)
    loaded = fe.loads(text, {"none": None, "core": fe.load_rules(), "same": game.rules}[given])
    assert (loaded, fe.dumps(loaded), json.loads(text)["format"]) == (game, text, 3)


def test_the_given_rules_take_the_place_of_what_is_carried(path):
    sharper = fe.load_rules(plugins=[read_flavor(PIRATES.replace("2", "3"))])
    game = fe.loads(fe.dumps(fe.load_scene(path).new_game()), sharper)
    assert [gear.rating for gear in game.rules.gear if gear.flavor != "core"] == [None, 3]


def test_what_builds_on_a_missing_flavor_is_kept_inert(site):
    install(site, "sea", flavor_source("sea"))
    game = fe.read_scene(f'flavors = "sea"\n[[homebrew.gear]]\nname = "Rum"\n{ORC}gear = "Rum"').new_game()
    text = fe.dumps(game)
    with pytest.raises(fe.MissingContentError, match="'sea'"):
        fe.loads(text, fe.load_rules())
    assert fe.dumps(fe.loads(text, fe.load_rules(), keep_missing=True)) == text
    assert fe.loads(text) == game


def test_so_is_what_names_content_that_is_gone(path):
    text, blunt = (
        fe.dumps(fe.load_scene(path).new_game()),
        fe.load_rules(plugins=[read_flavor('name = "Pirates"')]),
    )
    with pytest.raises(fe.SaveError, match="no gear called 'cutlass'"):
        fe.loads(text, blunt)
    assert "restore-health" in fe.dumps(fe.loads(text, blunt, keep_missing=True))


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (PIRATES.replace("rating", "ratnig"), fe.SaveError, "Its flavor 'pirates': gear, entry 1"),
        ('name = "Ninjas"', fe.SaveError, "holds the data of 'ninjas'"),
        ('name = "Pirates"\nrequires = "./rules/pirates.toml"', fe.SaveError, "not the file"),
        ('{"name": "Pirates", "gear": ' + "[" * 40 + "]" * 40 + "}", fe.LimitError, "nested deeper"),
    ],
    ids=range(4),
)
def test_what_is_carried_is_checked_as_a_file_is(path, data, error, cause):
    save = fe.to_data(fe.load_scene(path).new_game())
    save["game"]["flavors"][-1]["data"] = data
    with pytest.raises(error, match=cause):
        fe.from_data(save)


def test_the_flavors_of_a_save_share_one_limit(path, monkeypatch):
    text = fe.dumps(fe.load_scene(path).new_game())
    monkeypatch.setattr("fortune_engine.flavor.data_plugin.MAX_VALUES", 2)
    with pytest.raises(fe.LimitError, match="Together"):
        fe.loads(text)


@pytest.mark.parametrize("own", [(), ("western",)])
def test_a_rulebook_for_many_games_adds_no_flavor_to_one(own):
    rules = fe.load_rules(*own)
    game = fe.new_game(rules, [fe.create_character(rules, "Ann", tough=2, quick=2, smart=2)], seed=1)
    assert fe.loads(fe.dumps(game), fe.load_rules("horror", "western")) == game
