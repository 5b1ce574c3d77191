"""Saves in format 3 open for ever. The fixtures carry their own flavor, and are never edited."""

from pathlib import Path

import pytest

import fortune_engine as fe
from helpers import after
from released_saves import assert_each_line_opens_whole

FOLDER = Path(__file__).with_name("format-3")
HIT, MISS = [1, 1], [1, -1]


def opened(name):
    return fe.loads((FOLDER / f"{name}.json").read_text())


def healths(game):
    return {character.id: character.health for character in game}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json*")), ids=lambda path: path.stem)
def test_each_fixture_opens_whole(path):
    assert_each_line_opens_whole(path)


# A fixture, the steps that finish its action, and then everyone's health. Unhurt, a PC has 5 and an NPC 9.
ENDINGS = [
    # 2 Greens, 1 from the ability and the 3 picked. Ann has 1 health, and regains half of the damage.
    ("before-harm-dealt", [fe.Choose("3")], {"ann": 4, "orc": 3}),
    # To prevent a fall leaves 1 health.
    ("before-a-fall", [fe.Choose("stand")], {"ann": 1, "orc": 9}),
    # Ann has 1 health and regains 1, with 1 more from her choice and 1 from the trigger that waits.
    ("before-healing", [fe.Choose("more")], {"ann": 4, "orc": 9}),
    # The condition does its level, 3, to whoever gets it.
    ("before-a-condition", [fe.Choose("pass")], {"ann": 5, "orc": 6}),
    # Stress rises by 3 less 1, and then does that much harm.
    ("before-a-counter", [fe.Choose("calm")], {"ann": 3, "orc": 9}),
    # To live costs 2 health.
    ("before-death", [fe.Choose("live")], {"ann": 3, "orc": 9}),
    # A tie, and 2 bonus Greens.
    ("before-a-check", [fe.Choose("push"), MISS], {"ann": 5, "orc": 7}),
    # The cards give 3 and a modifier of the total 1. The parry takes 2.
    ("after-a-foes-draw", [fe.React("parry")], {"ann": 3, "orc": 9}),
    # The cards give 3, and the option takes 1.
    ("mid-reaction", [fe.Choose("blunt")], {"ann": 3, "orc": 9}),
    # The cards give 3, and the option takes 2 from the hit.
    ("mid-block", [fe.Choose("block")], {"ann": 4, "orc": 9}),
    # The 2 that is kept, the new card, and the reaction's bonus Green.
    ("choosing-a-redraw", [fe.Choose("1"), [1]], {"ann": 5, "orc": 5}),
    ("mid-partial-redraw", [[1]], {"ann": 5, "orc": 5}),
    # The first d6 was 3, a d100 of 8 stands for a 2, and Ann's Smart adds 2.
    ("mid-dice", [8], {"ann": 5, "orc": 2}),
    # The second of two foes takes 2.
    ("mid-lots", [2], {"ann": 5, "orc": 9, "elf": 7}),
    # Each must beat 1 or take 2. The Elf draws first, and then the Orc is the only lot left.
    ("between-lots", [HIT, [2, -1]], {"ann": 5, "orc": 7, "elf": 9}),
    # The 2 for the Orc, who was picked first, has been held back.
    ("mid-volley", [fe.Choose("elf")], {"ann": 5, "orc": 7, "elf": 7}),
    # A failure costs 1, and the Imp leaves.
    ("before-a-dismissal", [MISS], {"ann": 4, "orc": 9}),
    # Bob punches for 2 Greens.
    ("spurred-on", [fe.Choose("attack"), HIT], {"ann": 5, "orc": 7, "bob": 5}),
    # The option uses an ability that does 3.
    ("many-options", [fe.Choose("strike")], {"ann": 5, "orc": 6}),
    # The Orc becomes an Imp with 4 health, and takes a d4 and 1.
    ("many-options", [fe.Choose("change"), 2], {"ann": 5, "orc": 1}),
    # A failure costs 1, and the Orc is left behind.
    ("changing-scene", [[-1, -1]], {"ann": 4, "troll": 8}),
]


@pytest.mark.parametrize(("name", "steps", "ending"), ENDINGS, ids=[ending[0] for ending in ENDINGS])
def test_each_pending_action_ends_as_the_rules_say(name, steps, ending):
    game = opened(name)
    assert game.pending
    assert healths(after(game, *steps)) == ending


def test_a_waiting_scene_brings_its_house_rule_and_its_surprise():
    game = after(opened("changing-scene"), HIT, fe.StartEncounter(), fe.EndTurn())
    assert game.rules.house_rules.ties_succeed
    assert (game.round, game.turn) == (2, "ann")


def test_what_a_sheet_holds_between_moves_still_counts():
    game = opened("between-moves")
    assert game.pending is None
    game = after(game, fe.Attack("ann", "orc"), HIT)
    # 2 Greens, a boost of 2, and 1 since Ann has been hurt. Her grant mends the 2 that she remembers.
    assert healths(game) == {"ann": 4, "orc": 3, "elf": 9, "imp": 4, "imp-2": 4}
    assert [character.id for character in game if character.fled] == ["orc", "elf"]


def test_what_was_spent_stays_spent():
    game, knack = opened("between-moves"), fe.Use("ann", "knack", "imp-2")
    assert fe.why_not(game, fe.Use("ann", "charm", "orc")).code == "cannot-afford"
    # One of its two uses is left.
    assert fe.why_not(after(game, knack), knack).code == "cannot-afford"


def test_what_was_given_for_a_while_ends_in_its_time():
    game = opened("between-moves")
    assert [status.level for status in game["orc"].conditions] == [2]
    # The Orc is afraid only until Ann is hurt.
    assert after(game, fe.Harm("ann", 2))["orc"].conditions == ()
    game = after(game, fe.EndEncounter())
    assert "imp" not in healths(game)
    assert (game["ann"].gear, game["ann"].temporary_health, game["ann"].max_health) == ((), 0, 7)


def test_the_log_replays_to_its_game():
    start, rows = opened("log-start"), (FOLDER / "log.jsonl").read_text().splitlines()
    assert fe.replay(start, rows) == opened("log-end")
    # The second harm is undone, and the scene changes.
    assert [fe.replay(start, rows[:count])["ann"].health for count in (1, 2, 3)] == [4, 0, 4]
    assert healths(fe.replay(start, rows)) == {"ann": 4, "troll": 6}


def test_a_game_that_is_replayed_to_a_decision_plays_on():
    rows = (FOLDER / "log.jsonl").read_text().splitlines()
    game = fe.replay(opened("log-start"), rows[:-1])
    assert healths(after(game, fe.Choose("burn"), 1)) == {"ann": 4, "troll": 6}


def test_the_scene_opens_whole():
    scene = fe.load_scene(FOLDER / "scene.toml")
    game = scene.new_game(seed=1)
    troll = game["troll"]
    assert (scene.title, game.description) == ("The Bridge", "A rope bridge.")
    saved = fe.to_data(game)["game"]
    assert (game.notes, saved["area_size"], saved["surprised"]) == ("The troll wants a toll.", 2, ["troll"])
    assert game.rules.house_rules.ties_succeed
    assert (troll.description, troll.notes) == ("Mossy.", "Afraid of goats.")
    assert str(troll.flees_when) == "self.health <= 3"
    # The draught mends Tough + 1.
    assert healths(after(game, fe.Harm("troll", 6), fe.Use("troll", "drink"))) == {"troll": 6}
