import json
from pathlib import Path

import pytest

import fortune_engine as fe

AMBUSH = Path(__file__).parents[2] / "docs" / "examples" / "ambush.toml"


def test_the_example_plays_to_its_end_and_names_the_winner(fortune, saved):
    Path("ambush.toml").write_bytes(AMBUSH.read_bytes())
    status, out, _ = fortune("play ambush.toml --auto --seed 3 --save game.json")
    (winner,) = saved().standing_sides
    assert status == 0
    assert {"players": "The players win.", "npcs": "The NPCs win."}[winner] in out
    assert "surprised: Doc Okoro" in out
    assert "Vega draws " in out


def test_one_seed_gives_one_output(fortune, duel):
    duel(orc="count = 3")
    first, again, other = (fortune(f"play duel.toml --auto --seed {seed}").out for seed in (1, 1, 2))
    assert first == again != other


def test_it_redraws_a_failure_and_asks_for_real_cards(fortune, duel):
    duel(ann='gear = "sword"\nfortune = { good = 1 }')
    status, out, _ = fortune("play duel.toml --auto --manual", "b|F F|MS S")
    assert status == 0
    assert "Ann loses 1 good fortune" in out
    assert "Orc takes 5 damage (health 0)." in out
    assert "It is Ann's turn." not in out.partition("incapacitated")[2]


def test_an_area_power_takes_every_foe(fortune, duel, yard):
    duel(ann='edge = "blast"', orc="count = 2", top=yard)
    assert "Ann uses Blast on Orc 1 and Orc 2." in fortune("play duel.toml --auto --seed 1").out


def test_an_empty_gun_is_reloaded_and_tricks_are_played(fortune, duel, yard):
    duel(ann='gear = "musket"', orc='edge = "jinx"\nmax_health = 30\ngear = "heavy-armor"', top=yard)
    out = fortune("play duel.toml --auto --seed 1").out
    deeds = [line.strip() for line in out.splitlines() if line.startswith(("  Ann attacks", "  Ann uses"))]
    assert deeds[:3] == ["Ann attacks Orc (Musket).", "Ann uses Reload.", "Ann attacks Orc (Musket)."]
    assert "Orc uses Jinx on Ann." in out


def test_a_stalemate_ends_with_a_message(fortune, duel):
    plate = 'gear = { name = "Plate", armor = 9 }'
    duel(ann=plate, orc=plate)
    status, out, _ = fortune("play duel.toml --auto --seed 1")
    assert status == 0
    assert "Nobody has been hurt for 100 rounds, so the fight is a stalemate." in out


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        ([fe.Kill("ann"), fe.Kill("orc")], "Nobody is left standing"),
        (
            [fe.SetCondition("ann", "asleep"), fe.SetCondition("orc", "asleep")],
            "Nobody can act, so the fight",
        ),
        ([fe.Kill("ann")], "The side wolves wins."),
    ],
)
def test_other_endings(fortune, duel, yard, moves, verdict):
    duel(orc='side = "wolves"', top=yard)
    game = fe.load_scene("duel.toml").new_game(seed=1)
    for move in [fe.StartEncounter(), *moves]:
        game, _ = fe.play(game, move)
    Path("game.json").write_text(fe.dumps(game))
    assert verdict in fortune("play game.json --auto").out


def test_a_save_is_played_on_from_a_decision_or_from_outside_an_encounter(fortune, duel, saved):
    duel(ann="fortune = { good = 1 }")
    game, _ = fe.play(fe.load_scene("duel.toml").new_game(seed=1), fe.Check("ann", "smart"))
    assert game.pending
    Path("game.json").write_text(fe.dumps(game))
    assert "An encounter starts" in fortune("play game.json --auto").out
    assert len(saved().standing_sides) == 1


def test_one_side_is_no_fight(fortune):
    Path("alone.json").write_text(json.dumps({"npcs": [{"name": "Orc"}]}))
    status, _, err = fortune("play alone.json --auto")
    assert status == 1
    assert "two sides" in err
    assert "What happens?" in fortune("play alone.json", "q").out
