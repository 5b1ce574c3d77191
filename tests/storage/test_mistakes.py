"""What a person is told about a file, and files that mean what their writers expect."""

import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.flavor import read_flavor
from helpers import npc, pc, plugin, reloaded

ORC = '[[npcs]]\nname = "Orc"\n'


def mistakes(read, text):
    with pytest.raises(fe.FortuneError) as caught:
        read(text)
    assert all(each in str(caught.value) for each in caught.value.mistakes)
    return caught.value.mistakes


def loaded(text):
    return fe.load_rules(plugins=[read_flavor(f'name = "Mine"\n{text}')])


@pytest.mark.parametrize(
    ("read", "text", "causes"),
    [
        (
            fe.read_scene,
            f'titel = "A"\n{ORC}tuogh = 2\n{ORC}gear = "swrod"',
            ["'title'", "'tough'", "'sword'"],
        ),
        (fe.read_scene, f'{ORC}quick = "x"\ngear = "axx, swrod"', ["whole number", "'axe'", "'sword'"]),
        (fe.read_scene, f'flavors = "nope"\n{ORC}smrat = 1\ngear = "its-own"', ["'nope'", "'smart'"]),
        (fe.read_scene, f'flavours = "western"\n{ORC}gear = "duster"', ["'flavors'"]),
        (
            fe.read_scene,
            '[[characters]]\nnmae = "A"\n[[characters]]\nname = "B"',
            ["'name'", "needs a value"],
        ),
        (
            loaded,
            'verison = "1"\n[[gear]]\nname = "A"\nratng = 1\n'
            'effects = ["armr", { type = "armor", amont = 1 }]',
            ["'version'", "'rating'", "'armor'", "'amount'"],
        ),
        (loaded, f'{ORC}gear = ["swrod", "axx"]\nedges = "none-such"', ["'sword'", "'axe'", "'none-such'"]),
        (
            loaded,
            f'[[gear]]\nname = "Rum"\nuses = "x"\n{ORC}gear = "rum, swrod"',
            ["whole number", "'sword'"],
        ),
        (loaded, f'requires = "other"\n[[gear]]\nname = "A"\nusse = 1\n{ORC}gear = "its-own"', ["'uses'"]),
        (loaded, f'[[gear]]\nnmae = "Rum"\n{ORC}gear = "rum"', ["'name'"]),
        (
            fe.read_scene,
            f'{ORC}tuogh = 2\n[homebrew]\ngear = {{ name = "A", usse = 1 }}\n'
            'npcs = { name = "B", gear = "axx" }',
            ["'uses'", "'axe'", "'tough'"],
        ),
    ],
    ids=range(11),
)
def test_every_mistake_is_named_once(read, text, causes):
    found = mistakes(read, text)
    assert len(found) == len(causes)
    assert all(cause in mistake for cause, mistake in zip(causes, found, strict=True))


def test_a_list_that_is_cut_says_so():
    assert mistakes(fe.read_scene, f"{ORC}tuogh = 1\n" * 12)[10:] == (
        "There are more mistakes. Mend these first.",
    )
    (stray,) = mistakes(loaded, '[[edges]]\nname = "A"\neffects = { type = "forbid", amount = 1 }')
    assert " more. The keys here" in stray


@pytest.mark.parametrize("more", ["", 'flavors = "western"\n', 'surprised = "orc"\n'])
def test_a_scene_with_a_name_is_told_to_use_a_title(more):
    (mistake,) = mistakes(fe.read_scene, f'name = "The Ford"\n{more}{ORC}')
    assert "title = " in mistake


@pytest.mark.parametrize("key", ["race", "class", "speed", "level", "weapon"])
def test_no_guess_is_far_fetched(key):
    (mistake,) = mistakes(fe.read_scene, f'{ORC}{key} = "elf"')
    assert "Did you mean" not in mistake


@pytest.mark.parametrize(("keys", "health"), [("health = 14", (14, 14)), ("health = 2", (2, 4))])
def test_an_npcs_health_above_the_usual_is_its_maximum(keys, health):
    (orc,) = fe.read_scene(ORC + keys).characters
    assert (orc.health, orc.max_health) == health
    assert "from 0 to 9" in mistakes(fe.read_scene, f"{ORC}health = 14\nmax_health = 9")[0]


def test_a_flavors_npc_may_invent_what_it_holds_as_a_scenes_does():
    gear, knack = '["club", { name = "Tusks", rating = 2 }]', '{ name = "Sly", situation = "sneaking" }'
    rules = loaded(f"{ORC}gear = {gear}\nedges = {knack}")
    (typed,) = fe.read_scene(f"{ORC}gear = {gear}\nedge = {knack}").characters
    game = reloaded(fe.new_game(rules, [fe.create_npc(rules, template="orc")]))
    assert (game["orc"].gear, game["orc"].edges) == (typed.gear, typed.edges)
    assert fe.loads(fe.dumps(game)) == game
    assert "needs a situation" in mistakes(loaded, f'{ORC}edges = {{ name = "Sly" }}')[0]


def test_a_name_means_the_nearest_content():
    base, rival = (plugin(id, fl.Gear("sword", "Sword", rating=4)) for id in ("base", "rival"))
    top = plugin("top", fl.Gear("sword", "Sword", rating=5), requires="base")
    for plugins, meant in (([base], "base:sword"), ([base, top], "top:sword")):
        rules = fe.load_rules(plugins=plugins)
        assert [item.id for item in pc(rules, "Ida", gear=["sword", "core:sword"]).gear] == [
            meant,
            "core:sword",
        ]
    with pytest.raises(fe.AmbiguousNameError, match="base:sword or rival:sword"):
        npc(fe.load_rules(plugins=[base, rival]), "Orc", gear="sword")


@pytest.mark.parametrize(
    "effect",
    [
        {"type": "armor", "amout": 1},
        {"type": "on", "moment": "hurt", "then": [{"type": "deal-harm", "amout": 1}]},
        {"type": "ability", "cost": {"amout": 1}},
        {"type": "armor", "when": {"type": "damage-at-least", "amount": 1, "amout": 1}},
    ],
)
def test_an_editor_names_one_misspelt_key_once(effect):
    file = {"name": "Mine", "edges": [{"name": "Knack", "effects": [effect]}]}
    (error,) = jsonschema.Draft7Validator(fl.flavor_schema()).iter_errors(file)
    assert "'amout' was unexpected" in error.message
