import json
import tomllib

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import plugin

CLEAN = """\
title = "Café Raid"
flavors = ["horror"]
surprised = ["Orc 2"]

[house_rules]
ties_succeed = true

[[characters]]
name = "Zoë Ash"
tough = 1
quick = 3
smart = 2
luck = 42
edge = "seen-worse"
hindrance = { name = "Shy", situation = ["talking", "singing"] }
gear = ["pistol", "silver-knife"]
fortune = { good = 1 }
counters = { dread = 1 }

[[npcs]]
name = "Orc"
count = 2
tough = 2
gear = ["club"]
"""
MINIMAL = '[[characters]]\nname = "Ann"\ntough = 2\nquick = 2\nsmart = 2\n'


def test_a_scene_gives_what_the_functions_give():
    rules = fe.load_rules("horror", house_rules=fe.HouseRules(ties_succeed=True))
    shy = fe.Homebrew("Shy", ["talking", "singing"])
    zoe = fe.create_character(
        rules, "Zoë Ash", tough=1, quick=3, smart=2, luck=42, edge="seen-worse", hindrance=shy,
        gear=["pistol", "silver-knife"], fortune=fe.Fortune(good=1), counters={"dread": 1},
    )  # fmt: skip
    orcs = [fe.create_npc(rules, f"Orc {n}", tough=2, gear="club") for n in (1, 2)]
    scene = fe.read_scene(CLEAN)
    assert (scene.title, scene.opening) == ("Café Raid", fe.StartEncounter(surprised="orc-2"))
    assert (scene.rules, scene.characters) == (rules, (zoe, *orcs))
    typed, made = scene.new_game(seed=3), fe.new_game(rules, [zoe, *orcs], seed=3)
    assert fe.play(typed, fe.StartEncounter())[0] == fe.play(made, scene.opening)[0]


TYPED = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "Notepad's UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "JSON": json.dumps(tomllib.loads(CLEAN)),
    "letter case in keys": CLEAN.replace("tough", "Tough")
    .replace("[[npcs]]", "[[NPCs]]")
    .replace("house_r", "House-R"),
    "letter case in names": CLEAN.replace("silver-knife", "Silver Knife").replace("horror", "HORROR"),
    "stray spaces": CLEAN.replace('"Zoë Ash"', '" Zoë\u00a0 Ash "').replace('"pistol"', '"pistol "'),
    "a decomposed accent": CLEAN.replace("ë", "e\u0308"),
    "numbers in quotes": CLEAN.replace("= 3", '= " 3"').replace("42", '"42"').replace("true", '"Yes"'),
    "a point after a number": CLEAN.replace("= 3", "= 3.0").replace("42", '"42.0"'),
    "one string for a list": CLEAN.replace('["horror"]', '"horror"').replace('["club"]', '"club"'),
    "commas in one string": CLEAN.replace('["talking", "singing"]', '"talking, singing"'),
    "a list for one thing": CLEAN.replace('"seen-worse"', '["seen-worse"]').replace(
        "[house_rules]", "[[house_rules]]"
    ),
    "one table for a list": CLEAN.replace("[[characters]]", "[characters]"),
    "a chat's code fence": f"```toml\n{CLEAN}```\n",
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0"),
    "a blank": CLEAN + 'template = ""\n',
}


@pytest.mark.parametrize("form", TYPED)
def test_a_scene_as_people_type_it_is_the_same_scene(form):
    assert fe.read_scene(TYPED[form]) == fe.read_scene(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("tough = 1", "tuogh = 1", r"characters, entry 1 \('Zoë Ash'\): .*Did you mean 'tough'"),
        ("tough = 1", "tough = 1\nTough = 1", "the same key"),
        ("tough = 1\n", "", "needs a value for: tough"),
        ("tough = 1", "tough = 2", "add up to 7"),
        ("tough = 1", "tough = 1.5", "tough: This must be a whole number"),
        ("tough = 1", "tough = true", "whole number"),
        ("luck = 42", 'luck = "1.000"', "whole number"),
        ('"pistol"', '"pistl"', "Did you mean 'pistol'"),
        ('"pistol"', "true", "gear: This must be text"),
        ('"horror"', '"horor"', "flavors: .*Did you mean 'horror'"),
        ("ties_succeed", "tie_succeed", "house_rules: .*Did you mean 'ties_succeed'"),
        ("true", '"maybe"', "true or false"),
        ("Orc 2", "Orc 3", "surprised: .*Did you mean"),
        ("{ good = 1 }", "1", "fortune: This must be a table"),
        ('"seen-worse"', '["seen-worse", "it-can-bleed"]', "one edge, not 2"),
        ("count = 2", 'flavors = ["horror"]', "top of the file"),
        ("count = 2", "luck = 40", "npcs, entry 1.*no key called 'luck'"),
        ('name = "Orc"', 'name = "Zoë Ash"\ncount = 1', "not valid TOML.*line"),
        ('"Orc"', "\u201cOrc\u201d", "line 21.*straight quotes"),
    ],
)
def test_a_fault_is_named_with_the_file_and_the_place(tmp_path, old, new, words):
    path = tmp_path / "raid.toml"
    path.write_text(CLEAN.replace(old, new), encoding="utf-8")
    with pytest.raises(fe.SceneError, match=rf"raid\.toml: .*{words}"):
        fe.load_scene(path)


def test_the_longer_forms():
    scene = fe.read_scene(
        MINIMAL
        + """
type = { name = "Smuggler" }
gear = [{ name = "Sling", rating = 1, ranged = true }]
luck = { score = 10, points = 0, lucky = 7, unlucky = "1, 2, 3, 4" }
[[npcs]]
template = "rat"
side = "players"
controller = "Ann"
[[npcs]]
name = 7
controller = "GM"
[house_rules]
deck = { major_failure = 0, success = 5 }
""",
        plugins=[plugin("sewer", fl.Npc("rat", "Rat"))],
    )
    ann, rat, seven = scene.characters
    assert (ann.type, ann.gear[0].gear) == (
        fe.Homebrew("Smuggler"),
        fe.Homebrew("Sling", rating=1, ranged=True),
    )
    assert ann.luck == fe.Luck(10, points=0, lucky=[7], unlucky=[1, 2, 3, 4])
    assert (rat.id, rat.side, rat.controller, seven.id, seven.controller) == (
        "rat",
        "players",
        "ann",
        "7",
        fe.GM,
    )
    assert scene.rules.house_rules.deck == fe.Deck(major_failure=0, success=5)
    listed = fe.read_scene(MINIMAL + '[house_rules]\ndeck = "-1, -1, +1, +1, +2"')
    assert listed.rules.house_rules.deck.cards == (-1, -1, 1, 1, 2)


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", fe.SceneError, "nobody in it"),
        (CLEAN.encode("cp1252"), fe.SceneError, "Line 1 is not valid UTF-8"),
        ('// My scene\n{"npcs": []}', fe.SceneError, "not valid JSON.*line 1"),
        (MINIMAL * 2, fe.SceneError, "Two characters have the id 'ann'"),
        (MINIMAL.replace("Ann", "GM") + 'controller = "GM"', fe.SceneError, "could mean the GM"),
        ('{"npcs": [{"name": "a", "name": "b"}]}', fe.SceneError, "twice"),
        ('[[npcs]]\nname = "Orc"\ncount = 1001', fe.LimitError, "1,000"),
        ('[[npcs]]\nname = "Orc"\nmax_health = 1000001', fe.LimitError, "1,000,000"),
        (MINIMAL.replace("Ann", "A" * 201), fe.LimitError, "limit is 200"),
        (MINIMAL + "[house_rules]\ndeck = { success = 200 }", fe.LimitError, "limit is 200"),
        pytest.param("a." * 100_000 + "a = 1", fe.LimitError, "32", id="a long dotted key"),
        pytest.param("a = " + "[" * 100_000, fe.LimitError, "32", id="bottomless"),
    ],
)
def test_what_is_no_scene(text, error, words):
    with pytest.raises(error, match=words):
        fe.read_scene(text)


def test_a_file_that_cannot_be_read(tmp_path):
    for path, words in ((tmp_path / "lost.toml", r"lost\.toml: It cannot be read"), (3, "path of a file")):
        with pytest.raises(fe.SceneError, match=words):
            fe.load_scene(path)
    (tmp_path / "big.toml").write_bytes(b"#" * 10_000_001)
    with pytest.raises(fe.LimitError, match=r"big\.toml.*10 MB"):
        fe.load_scene(tmp_path / "big.toml")


def test_a_scene_of_notes_alone_can_be_played_by_a_party():
    game = fe.read_scene('notes = "They talk."').with_party(fe.read_scene(MINIMAL).new_game())
    assert ([who.id for who in game], game.notes) == (["ann"], "They talk.")
