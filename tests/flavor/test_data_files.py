"""Flavor files: what they mean, what is tolerated, and what an error says."""

import json
import pickle
import tomllib
from pathlib import Path

import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine import flavor
from fortune_engine.flavor import load_flavor, read_flavor
from fortune_engine.testing import script
from helpers import install

ROOT = Path(__file__).parents[2]
VALIDATOR = jsonschema.Draft7Validator(flavor.flavor_schema())
PIRATES = """
name = "Pirates"

[[edges]]
name = "Sea Legs"
effects = [{ type = "advantage", situation = ["sailing"], when = [{ type = "in-encounter" }] }]

[[gear]]
id = "grog"
name = "Café Rum"
uses = 3
effects = [{ type = "ability", name = "Swig", then = [{ type = "restore-health", amount = 2 }] }]

[[character_types]]
name = "Deckhand"
gear = ["grog", "light-armor"]
"""
TOP = 'name = "P"\n'


def edge(effects):
    return f'{TOP}[[edges]]\nname = "Knack"\neffects = {effects}\n'


def rules_of(text):
    return fe.load_rules(plugins=[read_flavor(text, name="p.toml")])


def test_a_file_says_what_python_would():
    swig = flavor.Ability("Swig", then=flavor.RestoreHealth(2))
    legs = flavor.Advantage(situation="sailing", when=flavor.InEncounter())

    class InPython:
        fortune_flavor = flavor.hookimpl(lambda self: flavor.Flavor("pirates", "Pirates"))
        fortune_edges = flavor.hookimpl(lambda self: [flavor.Edge("sea-legs", "Sea Legs", effects=legs)])
        fortune_gear = flavor.hookimpl(lambda self: [flavor.Gear("grog", "Café Rum", uses=3, effects=swig)])
        fortune_character_types = flavor.hookimpl(
            lambda self: [flavor.CharacterType("deckhand", "Deckhand", gear=["grog", "light-armor"])]
        )

    assert rules_of(PIRATES) == fe.load_rules(plugins=[InPython()])


def test_its_content_plays():
    rules = rules_of(PIRATES)
    ann = fe.create_character(rules, "Ann", type="deckhand", tough=2, quick=2, smart=2, health=1)
    game, _ = script(fe.new_game(rules, [ann]), fe.Use("ann", "swig"))
    assert (game["ann"].health, game["ann"].gear[0].uses) == (3, 2)


def test_a_plugin_and_its_rules_pickle_and_compare_by_content(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(tomllib.loads(PIRATES)))
    plugin = load_flavor(tmp_path / "p.json")
    assert (
        pickle.loads(pickle.dumps(plugin)) == read_flavor(PIRATES) != read_flavor(PIRATES.replace("3", "4"))
    )
    assert pickle.loads(pickle.dumps(fe.load_rules(plugins=[plugin]))) == rules_of(PIRATES)
    assert fe.load_rules(plugins=[plugin, read_flavor(PIRATES)]) == rules_of(PIRATES)


@pytest.mark.parametrize(
    "typed",
    [
        PIRATES.encode("utf-8-sig"),
        PIRATES.replace("\n", "\r\n").encode("utf-16"),
        f"```toml{PIRATES}```\n",
        PIRATES.replace("character_types", '"Character Types"').replace("uses", "USES"),
        PIRATES.replace("restore-health", "RestoreHealth").replace("amount = 2", 'amount = " 2 "'),
        PIRATES.replace('["sailing"]', '"Sailing"').replace('[{ type = "in-encounter" }]', '"in encounter"'),
        PIRATES.replace('["grog", "light-armor"]', '"Café Rum, Light Armor"'),
        PIRATES.replace('"light-armor"', '"LightArmor"').replace("[[edges]]", "[edges]"),
        PIRATES.replace('id = "grog"', 'id = "Grog"\nrating = ""'),
    ],
    ids=range(9),
)
def test_a_file_as_people_type_it_means_the_same(typed):
    assert rules_of(typed) == rules_of(PIRATES)


@pytest.mark.parametrize("none", ["none", "None", False, None, ""])
def test_a_healing_method_can_have_no_check(none):
    methods = [{"name": "Tar", "attribute": none}, {"name": "Stitch"}]
    rules = rules_of(json.dumps({"name": "P", "healing_methods": methods}))
    assert [rules.find("healing", name).attribute for name in ("tar", "stitch")] == [None, "smart"]


def test_a_name_finds_its_own_content_before_that_of_a_required_flavor():
    base = read_flavor('name = "Base"\ngear = [{ id = "a", name = "Hook" }, { id = "b", name = "Map: Old" }]')
    own = read_flavor(
        f'{TOP}requires = "base"\ngear = {{ id = "c", name = "Hook" }}\n'
        'npcs = { name = "Mate", gear = ["Hook", "Map: Old", "base:hook"] }'
    )
    mate = fe.create_npc(fe.load_rules(plugins=[own, base]), template="mate")
    assert [item.id for item in mate.gear] == ["p:c", "base:b", "base:a"]


BAD_SHAPES = [
    (edge('[{ type = "deal-harm" }]'), r"edges, entry 1 \('Knack'\): effects: .*is a consequence.*`then`"),
    (edge('"failed"'), "is a requirement.*`when`"),
    (edge('{ type = "ability", then = "advantage" }'), "then: .*is an effect"),
    (edge('{ type = "advantge" }'), "Did you mean 'advantage'"),
    (edge("{ advantage = 1 }"), 'Did you mean type = "advantage"'),
    (edge('{ type = "damage", amonut = 1 }'), "'amonut'. Did you mean 'amount'"),
    (edge('{ type = "damage", then = "slay" }'), "'then' here. It is a key of ability"),
    (edge('{ type = "advantage", amount = "hacking" }'), "amount: .*nothing called 'hacking'"),
    (edge('{ type = "on", then = "slay" }'), "needs a value for: moment"),
    (edge('{ type = "on", moment = "dawn of time", then = "slay" }'), "moment: .*new-session"),
    (edge('{ type = "ability", cost = 1 }'), r"cost: This must be a table, such as \{ good"),
    (TOP + '[[edges]]\nname = "A"\nsituation = "x"', "It is a key of an effect"),
    (TOP + '[[edge]]\nname = "A"', "Did you mean 'edges'"),
    (TOP + "[gear.rum]\nuses = 2", r"Start each entry with \[\[gear\]\]"),
    (TOP + '[[gear]]\nname = "A"\nversion = "2"', "belongs at the top"),
    (TOP + '[[healing_methods]]\nname = "A"\namount = "lots"', "amount: .*nothing called 'lots'"),
    ('title = "Raid"\n[[npcs]]\nname = "Orc"', "This is a scene, not a flavor"),
    ('{"format": 1, "game": {}}', "This is a save"),
    ('[[gear]]\nname = "A"', "It has no name"),
    ("", "It is empty"),
]
BAD_MEANINGS = [
    (
        edge('{ type = "on", moment = "hurt", then = { type = "add-condition", condition = "dizy" } }')
        + '[[conditions]]\nname = "Dizzy"',
        r"edges, entry 1 \('Knack'\): effects: .*then: .*condition: .*Did you mean 'dizzy'",
    ),
    (edge('{ type = "ability", then = { type = "deal-harm", per_green = -1 } }'), "per_green: .*0 or more"),
    (edge('{ type = "ability", cost = { uses = 1 } }'), r"entry 1 \('Knack'\): .*costs uses"),
    (edge('{ type = "damage",\n amount = 1 }'), "not valid TOML.*one line"),
    ('{"name": "P",}', "no comma before a closing bracket"),
    (TOP + 'gear = [{ name = "A" }, { name = "a" }]', "gear, entry 2 .*repeated"),
    (TOP + 'requires = "horor"', "Did you mean 'horror'"),
    (TOP + 'requires = "./other.toml"', "requires: Give the id"),
    (TOP + 'renamed = { a = "b", b = "a" }', "renamed: 'a' leads on"),
    ('name = "Homebrew"', "keeps that id"),
]


@pytest.mark.parametrize(("text", "cause"), BAD_SHAPES + BAD_MEANINGS, ids=lambda value: value[-20:])
def test_an_error_names_the_file_the_place_and_the_fix(text, cause):
    with pytest.raises(fe.FlavorError, match=rf"^p\.toml: .*{cause}"):
        rules_of(text)


@pytest.mark.parametrize(
    "text",
    [
        b" " * 10_000_001,
        edge('{ type = "damage", when = ' + '{ type = "not", requirement = ' * 40 + '"failed"' + " }" * 41),
        # This is shallow enough as typed, but not with the lists that a save would put in.
        edge(
            '{ type = "damage", when = ' + '{ type = "any-of", requirements = ' * 20 + '"failed"' + " }" * 21
        ),
        TOP + '[[gear]]\nname = "A"\n' * 1_001,
        TOP + "".join(f'[[gear]]\nname = "{n}"\ntags = "{"a," * 1_000}"\n' for n in range(101)),
        TOP + "[[edges.effects]]\n" * 100_001,
        edge('{ type = "damage", amount = 1e99 }'),
    ],
    ids=["bytes", "depth", "depth in a save", "entries", "values", "tables", "number"],
)
def test_the_limits_hold(text):
    with pytest.raises(fe.LimitError, match=r"^p\.toml: .*limit"):
        read_flavor(text, name="p.toml")


def test_a_long_chain_of_flavors_is_refused():
    chain = [read_flavor(f'name = "f{n}"\nrequires = "{f"f{n - 1}" if n else "core"}"') for n in range(52)]
    for plugins in (chain, chain[::-1]):
        with pytest.raises(fe.LimitError, match="limit of 50"):
            fe.load_rules(plugins=plugins)


def test_a_path_given_for_a_plugin_says_how_to_load_it():
    with pytest.raises(fe.BadValueError, match="load_flavor"):
        fe.load_rules(plugins=[Path("p.toml")])
    with pytest.raises(fe.UnknownNameError, match="load_flavor"):
        fe.load_rules("./p.toml")


def test_an_installed_one_is_found_by_its_id_and_not_carried(site):
    source = f"from fortune_engine.flavor import read_flavor\nflavor = read_flavor({PIRATES!a})"
    install(site, "pirates", source)
    assert fe.load_rules("pirates") == rules_of(PIRATES)
    for rules in (fe.load_rules("pirates"), rules_of(PIRATES)):
        assert "Sea Legs" not in fe.dumps(fe.new_game(rules, []))
    changed = fe.new_game(rules_of(PIRATES.replace("3", "4")), [])
    assert fe.loads(fe.dumps(changed)).rules.find("gear", "grog").uses == 4


def test_the_published_schema_is_the_real_one():
    assert json.loads((ROOT / "docs/reference/flavor.schema.json").read_text("utf-8")) == VALIDATOR.schema


def test_good_files_fit_the_schema():
    VALIDATOR.check_schema(VALIDATOR.schema)
    template = ROOT / "src/fortune_engine/cli/template/data-flavor.toml.tmpl"
    for path in (template, *ROOT.glob("flavors/*/src/*/*.toml")):
        VALIDATOR.validate(tomllib.loads(path.read_text("utf-8")))
    VALIDATOR.validate(tomllib.loads(PIRATES))


@pytest.mark.parametrize("text", [text for text, _ in BAD_SHAPES], ids=range(len(BAD_SHAPES)))
def test_bad_files_do_not(text):
    assert not VALIDATOR.is_valid(json.loads(text) if text.startswith("{") else tomllib.loads(text))


def test_the_schema_describes_every_key():
    definitions = VALIDATOR.schema["definitions"]
    assert "far target" in definitions["Gear"]["properties"]["ranged"]["description"]
    for definition in (VALIDATOR.schema, *definitions.values()):
        assert all(key["description"] for key in definition.get("properties", {}).values())
