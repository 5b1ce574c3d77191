import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import testing
from fortune_engine.game.rules.interruptions import Opening
from fortune_engine.game.stack.table import Frame
from fortune_engine.mechanics.saved import members
from helpers import duel, npc, pc, rules_with, waiting

ROOT = Path(__file__).parents[2]
SCHEMA = jsonschema.Draft202012Validator(fe.json_schema())
MIXED = fe.load_rules("horror", "western", "sword-and-sorcery", "urban-fantasy")


def mid_soak():
    game = duel(ann={"luck": 40, "fortune": fe.Fortune(2), "gear": "sword"}, orc={"gear": "knife"})
    return waiting(
        game, fe.StartEncounter(), fe.EndTurn(), fe.Attack("orc", "ann"), [1, 1], fe.Soak(), [1, -1]
    )


def edited(value, path, new):
    """A save with the entry at a dotted path replaced, or removed if `new` is `...`."""
    data = node = json.loads(fe.dumps(value))
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        node = node[step]
    if new is ...:
        del node[last]
    else:
        node[last] = new
    return json.dumps(data)


@settings(max_examples=30)
@given(st.data())
def test_everything_comes_back_equal_fits_the_schema_and_plays_on_alike(data):
    game = data.draw(testing.games(MIXED))
    move = data.draw(testing.legal_moves(game))
    after, events = fe.play(game, move)
    for value in (game, move, *events[:4], game.characters[0], fe.view(game, "pc-1"), fe.view(game, fe.GM)):
        text = fe.dumps(value)
        loaded = fe.loads(text, MIXED)
        assert (loaded, fe.dumps(loaded)) == (value, text)
    for value in (game, move, *events[:2], fe.view(game, "pc-1")):
        SCHEMA.validate(json.loads(fe.dumps(value)))
    assert fe.play(fe.loads(fe.dumps(game), MIXED), move) == (after, events)


def test_the_published_schema_is_the_real_one():
    jsonschema.Draft202012Validator.check_schema(fe.json_schema())
    assert json.loads((ROOT / "docs/reference/save-format-3.schema.json").read_text()) == fe.json_schema()


def test_every_frame_can_be_saved():
    def concrete(kind):
        below = [
            each
            for each in kind.__subclasses__()
            if vars(sys.modules[each.__module__]).get(each.__name__) is each
        ]
        return {leaf for each in below for leaf in concrete(each)} or {kind}

    assert concrete(Frame) | {Opening} == set(members(Frame).values())


def test_a_save_holds_ids_versions_and_house_rules_and_finds_its_own_flavors():
    rules = fe.load_rules("horror", house_rules=fe.HouseRules(ties_succeed=True, deck=[-1, -1, 1, 1, 2]))
    game = fe.new_game(rules, [pc(rules, "Ann", gear="silver knife")])
    saved = json.loads(fe.dumps(game))["game"]
    assert {"id": "horror", "version": "0.3.0", "data": ""} in saved["flavors"]
    assert saved["characters"][0]["gear"] == [
        {"gear": "horror:silver-knife", "uses": None, "conditions": [], "spent": []}
    ]
    assert fe.loads(fe.dumps(game)) == fe.loads(fe.dumps(game), fe.load_rules("horror")) == game
    assert fe.loads(fe.dumps(game["ann"]).encode("utf-16")) == game["ann"]


def test_a_move_may_be_written_by_hand():
    text = '{"format": 1, "move": {"type": "attack", "who": "ann", "targets": ["orc"]}}'
    assert fe.loads(text, expect=fe.Move) == fe.Attack("ann", "orc")
    with pytest.raises(fe.SaveError, match=r"Attack.*Game"):
        fe.loads(text, expect=fe.Game)


def test_pitfall_replay_gives_the_same_bytes_whatever_the_hash_seed():
    program = """
import fortune_engine as fe
scene = fe.load_scene("flavors/horror/scene.toml")
game, pick = fe.play(scene.new_game(seed=5), scene.opening)[0], fe.Rng(1)
for _ in range(60):
    seat = game.waiting_for or fe.GM
    moves = fe.legal_moves(game, seat)
    place, pick = pick.below(len(moves))
    game, events = fe.play(game, moves[place], by=seat)
    print(fe.dumps(game), *map(fe.dumps, events))
"""
    runs = [
        subprocess.run(
            [sys.executable, "-c", program],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in ("1", "2")
    ]
    assert runs[0].stdout == runs[1].stdout
    assert runs[0].stdout.count(b"cards-drawn") > 5


def test_importing_the_engine_loads_no_extra_no_flavor_and_not_cattrs():
    program = "import sys, fortune_engine, fortune_engine.odds; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "fortune_engine.game.play" in loaded
    assert not [
        name for name in loaded if name.startswith(("cattr", "rich", "typer", "hypothesis", "fortune_flavor"))
    ]


ANN, HAND = "game.characters.0", "game.stack.-1"
BLOW = f"{HAND}.terms.purpose.blow"

WRONG_SHAPES = [
    (f"{ANN}.health", "3", r"characters\[0\].health: it must be a whole number"),
    (f"{ANN}.health", True, "whole number"),
    (f"{ANN}.health", 3.7, "whole number"),
    (f"{ANN}.dead", "false", "true or false"),
    (f"{ANN}.tags", "abc", "a list"),
    (f"{ANN}.name", None, "text"),
    (f"{ANN}.helth", 3, "Did you mean 'health'"),
    (f"{ANN}.fortune.good", ..., "'good' is missing"),
    (f"{ANN}.counters", [["a"]], "array|pair"),
    (f"{HAND}.rerolled", ..., "'rerolled' is missing"),
    (f"{HAND}.type", "os.system", "no type called"),
    (f"{HAND}.terms.occasion.attribute", "wise", "no value called 'wise'"),
    ("game.stack", ..., "'stack' is missing"),
]
WRONG_MEANINGS = [
    ("game.revision", 2**70, "too large"),
    ("game.revision", -1, "negative"),
    ("game.rng.key", "zz", "key is damaged"),
    ("game.house_rules.deck.success", 1_000, "limit"),
    (f"{ANN}.fortune.good", -1, "from 0 up"),
    (f"{ANN}.health", 6, "from 0 to 5"),
    (f"{ANN}.tough", 3, "add up to"),
    (f"{ANN}.luck.points", 5, "from 0 to 4"),
    (f"{ANN}.dead", True, "only one of"),
    (f"{ANN}.id", "orc", "Two characters|controller"),
    (f"{ANN}.controller", "bob", "controller"),
    ("game.characters.1.summoner", "bob", "summoned by"),
    ("game.characters.1.fortune.bad", 1, "no fortune"),
    ("game.encounter", None, "a round, but no encounter"),
    ("game.encounter.order", ["orc", "ann"], "by Quick"),
    ("game.encounter.order", ["ann", "bob"], "'bob', who is not in the game"),
    ("game.encounter.position", 2, "outside the turn order"),
    ("game.encounter.late", ["bob"], "latecomer"),
    ("game.paid", [["bob", "x"]], "'bob'"),
    ("game.stack.0", ..., "does not end as one move"),
    (HAND, ..., "waits for nothing"),
    (f"{HAND}.cards", [2, 2], "the deck has 1"),
    (f"{HAND}.cards", [1], "2, not 1"),
    (f"{HAND}.critical", True, "Major card"),
    (f"{HAND}.bought", -1, "negative"),
    (f"{HAND}.terms.occasion.who", "bob", "'bob'"),
    (f"{HAND}.terms.occasion.attribute", None, "no attribute"),
    (f"{BLOW}.victim", "bob", "'bob'"),
    (f"{BLOW}.occasion.slot", 1, "not carried"),
    (f"{BLOW}.occasion.damage", -3, "negative"),
    (
        HAND,
        {
            "type": "falling",
            "who": "ann",
            "occasion": json.loads(fe.dumps(mid_soak()))["game"]["stack"][-1]["terms"]["occasion"],
        },
        "not at 0 health",
    ),
    ("format", 0, "not a save"),
    ("move", {}, "one of the keys"),
]


@pytest.mark.parametrize(("path", "new", "words"), WRONG_SHAPES)
def test_a_save_of_the_wrong_shape_is_refused_by_loads_and_by_the_schema(path, new, words):
    text = edited(mid_soak(), path, new)
    with pytest.raises(fe.SaveError, match=words):
        fe.loads(text)
    assert not SCHEMA.is_valid(json.loads(text))


@pytest.mark.parametrize(("path", "new", "words"), WRONG_MEANINGS)
def test_a_save_that_means_nothing_is_refused(path, new, words):
    with pytest.raises(fe.SaveError, match=words):
        fe.loads(edited(mid_soak(), path, new))


@pytest.mark.parametrize(
    ("field", "new", "words"), [("roll", 101, "no result"), ("passed", True, "does not follow")]
)
def test_a_forged_d100_is_refused(field, new, words):
    game = waiting(duel(ann={"luck": fe.Luck(50, lucky=[1, 2, 3, 4, 5])}), fe.LuckTest("ann"), 77)
    with pytest.raises(fe.SaveError, match=words):
        fe.loads(edited(game, f"{HAND}.{field}", new))


def test_a_waiting_attack_with_no_target_is_refused():
    game = waiting(duel(ann={"luck": 40}), fe.Attack("ann", "orc"), [1, 1])
    with pytest.raises(fe.SaveError, match="no target"):
        fe.loads(edited(game, f"{HAND}.terms.occasion.targets", []))


def test_a_newer_format_is_refused_clearly():
    with pytest.raises(fe.SaveError, match=r"format 4.*up to 3.*Upgrade") as caught:
        fe.loads('{"format": 4, "something": "new"}')
    assert caught.value.code == "newer-format"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", fe.SaveError, "not valid JSON"),
        ("[]", fe.SaveError, "not a save"),
        (b"\xff\xff", fe.SaveError, "UTF-8"),
        (None, fe.SaveError, "text or bytes"),
        ('{"format": 1, "format": 1}', fe.SaveError, "twice"),
        pytest.param('{"format": ' + "1" * 5_000 + "}", fe.SaveError, "not valid JSON", id="digits"),
        pytest.param(" " * 10_000_001, fe.LimitError, "10 MB", id="size"),
        pytest.param("[" * 32 + "]" * 32, fe.SaveError, "not a save", id="32 deep"),
        pytest.param("[" * 33 + "]" * 33, fe.LimitError, "32", id="33 deep"),
        pytest.param("[" * 200_000, fe.LimitError, "32", id="bottomless"),
    ],
)
def test_what_is_no_save(text, error, words):
    with pytest.raises(error, match=words):
        fe.loads(text)


def test_what_cannot_be_saved():
    class Mine(fe.Accept):
        pass

    for value in ("game", Mine(), fe.Check("ann", 3), fe.events.Hurt("ann", 1, 1)):
        with pytest.raises(fe.BadValueError):
            fe.dumps(value)


def test_a_legal_game_at_every_limit_loads():
    rules = rules_with()
    rich = pc(rules, "\U0001f0cf" * 199 + "a", fortune=fe.Fortune(good=1_000_000))
    game = fe.new_game(rules, [rich, *(npc(rules, f"Orc {n}") for n in range(999))])
    game = testing.script(game, fe.Check("a", "quick"), [1, 1])[0]
    assert fe.loads(fe.dumps(game))["a"].fortune.good == 1_000_001
    with pytest.raises(fe.LimitError, match=r"0\.1 MB"):
        fe.loads(fe.dumps(game), max_bytes=100_000)
