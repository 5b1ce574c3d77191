import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("horror")


# Ann has 5 health and draws 2 cards for a check. The foe draws 1.
STAGE = Stage(RULES, foe={"max_health": 20})
table, after, advantage = STAGE.table, STAGE.play, STAGE.advantage


STRIKE, BE_HIT, PASS = fe.Attack("ann", "foe"), fe.Attack("foe", "ann"), fe.EndTurn()
FEAR = fe.Check("ann", "smart", situation="fear")
FAIL, SUCCEED = [-1, 1], [1, 1]


def dread(game):
    return game["ann"].counter("dread"), game["bob"].counter("dread")


def conditions(game):
    return {status.id.removeprefix("horror:") for status in game["ann"].conditions}


def test_only_a_failed_fear_check_adds_dread():
    game = table(type="night-nurse")
    assert dread(after(game, FEAR, FAIL)) == (1, 0)
    assert dread(after(game, FEAR, SUCCEED)) == (0, 0)
    assert dread(after(game, fe.Check("ann", "smart"), FAIL)) == (0, 0)


@pytest.mark.parametrize("type", [None, fe.Homebrew("Milkman"), "night-nurse"])
def test_a_pc_of_any_type_feels_dread_once(type):
    assert dread(after(table(type=type), FEAR, FAIL)) == (1, 0)


def test_an_npc_feels_no_dread():
    assert after(table(), fe.Check("foe", "smart", situation="fear"), [-1])["foe"].counters == ()


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (0, set()),
        (1, {"trembling"}),
        (2, {"trembling"}),
        (3, {"trembling", "terrified"}),
        (5, {"trembling", "terrified", "catatonic"}),
    ],
)
def test_dread_grows_into_conditions(before, expected):
    assert conditions(after(table(counters={"dread": before}), FEAR, FAIL)) == expected


def test_the_conditions_add_up_but_leave_fleeing_alone():
    game = after(table(counters={"dread": 3}, gear="pistol"), FEAR, FAIL)
    assert advantage(game, STRIKE) == -2
    assert advantage(game, fe.Check("ann", "quick", situation="fleeing")) == 0


def test_talking_down_lifts_a_condition_and_heals_no_health():
    game = after(table(counters={"dread": 3}, health=1), FEAR, FAIL)
    game = after(game, fe.Heal("bob", "ann", method="talk-down"), SUCCEED)
    assert (dread(game), conditions(game), game["ann"].health) == ((2, 0), {"trembling"}, 1)


def test_the_catatonic_lose_one_turn():
    game = after(table(counters={"dread": 5}), FEAR, FAIL, fe.StartEncounter())
    assert (game.turn, dread(game)) == ("bob", (5, 0))
    assert after(game, PASS, PASS).turn == "ann"


def test_a_monster_frightens_each_foe_once():
    game = table({"template": "werewolf"}, type="night-nurse")
    assert dread(after(game, fe.StartEncounter(), FAIL, FAIL)) == (2, 2)
    assert dread(after(game, fe.StartEncounter(), SUCCEED, FAIL)) == (0, 2)


def test_a_fall_frightens_the_others():
    assert dread(after(table(type="night-nurse"), fe.Harm("ann", 5))) == (0, 1)


def test_claws_maul_on_three_damage():
    game = table({"gear": "rending-claws"})
    assert advantage(after(game, BE_HIT, [1]), STRIKE) == -1
    assert conditions(after(game, fe.Give("ann", gear="light-armor"), BE_HIT, [1])) == set()


def test_luck_ignores_a_mauling_but_not_its_damage():
    game = after(table({"gear": "rending-claws"}, luck=42), BE_HIT, [1], fe.IgnoreWound())
    assert (game["ann"].health, game["ann"].luck.score, advantage(game, STRIKE)) == (2, 32, 0)


def test_first_aid_mends_a_mauling():
    game = after(table(type="night-nurse", health=1), fe.SetCondition("ann", "mauled"))
    game = after(game, fe.Heal("ann", "ann", method="first-aid"), SUCCEED)
    assert (game["ann"].health, conditions(game)) == (4, set())


def test_the_first_aid_kit_runs_out():
    treat = fe.Heal("ann", "ann", method="first-aid")
    game = after(table(type="night-nurse", health=1), *[treat, FAIL] * 3)
    assert fe.why_not(game, treat).code == "cannot-afford"


def test_dawn_eases_body_and_mind():
    game = after(table(counters={"dread": 3}, health=1), FEAR, FAIL, fe.Rest(method="see-the-dawn"))
    assert (game["ann"].health, dread(game), conditions(game)) == (3, (1, 0), set())


@pytest.mark.parametrize(
    ("foe", "ann", "damage"),
    [
        ({"template": "werewolf"}, {"gear": "knife"}, 2),
        ({"template": "werewolf"}, {"gear": "silver-knife"}, 4),
        ({"template": "vampire"}, {"gear": "silver-knife"}, 2),
        ({"template": "vampire"}, {"gear": "sun-lamp"}, 4),
        ({"template": "weeping-shade"}, {"gear": "knife"}, 1),
        ({"template": "weeping-shade"}, {"gear": "holy-water"}, 5),
        ({}, {"edge": "cornered-animal", "counters": {"dread": 1}}, 2),
        ({}, {"edge": "cornered-animal", "counters": {"dread": 2}}, 3),
        ({}, {"edge": "cornered-animal", "counters": {"dread": 4}}, 4),
    ],
)
def test_damage_of_two_greens(foe, ann, damage):
    assert after(table(foe, **ann), STRIKE, SUCCEED)["foe"].health == 20 - damage


@pytest.mark.parametrize(("health", "left"), [(5, 3), (4, 0)])
def test_a_stake_finishes_a_weakened_vampire(health, left):
    game = table({"template": "vampire", "health": health}, gear="ash-stake")
    assert after(game, STRIKE, SUCCEED)["foe"].health == left


def test_the_sun_lamp_burns_for_two_turns():
    game = table({"hindrance": "harmed-by-sunlight"}, gear="sun-lamp")
    assert after(game, fe.StartEncounter(), STRIKE, SUCCEED, *[PASS] * 9)["foe"].health == 20 - 4 - 2


def test_fangs_feed_and_frighten():
    game = after(table({"gear": "thirsting-fangs", "health": 10}), BE_HIT, [1])
    assert (game["foe"].health, dread(game)) == (11, (1, 0))


@pytest.mark.parametrize(("tags", "health"), [("unnatural", 4), ((), 2)])
def test_salt_keeps_out_only_the_unnatural(tags, health):
    game = table({"gear": "sword", "tags": tags}, type="spirit-medium")
    game = after(game, fe.Use("ann", "bag-of-salt"), fe.Attack("foe", "bob"), [1])
    assert game["bob"].health == health


def test_the_flash_spoils_attacks():
    game = after(table(type="tabloid-stringer"), fe.Use("ann", "flash-camera", "foe"), SUCCEED)
    assert advantage(game, BE_HIT) == -2


def test_the_grimoire_redraws_for_dread():
    steps = fe.Check("ann", "smart"), FAIL, fe.React("black-grimoire"), SUCCEED
    game = after(table(type="occult-scholar"), *steps)
    assert (game.results[0].succeeded, dread(game)) == (True, (1, 0))


def test_banishing_hurts_the_unnatural_or_frightens_the_speaker():
    rite, game = (
        fe.Use("ann", "rite-of-banishing", "foe"),
        table({"tags": "unnatural"}, edge="rite-of-banishing"),
    )
    assert after(game, rite, SUCCEED)["foe"].health == 15
    assert dread(after(game, rite, FAIL)) == (1, 0)
    assert fe.why_not(game, fe.Use("ann", "rite-of-banishing", "bob")).code == "requirement-unmet"


def test_the_dead_forewarn_the_whole_party():
    game = after(table(edge="ask-the-dead"), fe.Use("ann", "ask-the-dead"), SUCCEED)
    assert [advantage(game, fe.Attack("foe", who)) for who in ("ann", "bob")] == [-1, -1]


def test_the_last_one_alive_gains_a_green():
    game = after(table(edge="last-one-alive"), fe.StartEncounter())
    assert after(game, STRIKE, FAIL)["foe"].health == 20
    assert after(game, fe.Harm("bob", 5), STRIKE, FAIL)["foe"].health == 19


@pytest.mark.parametrize(
    ("ann", "steps", "expected"),
    [
        ({"edge": "gallows-humor"}, [fe.Correct("bob", "dread", 3), FEAR, SUCCEED], (1, 2)),
        ({"edge": "it-can-bleed"}, [STRIKE, SUCCEED], (0, 0)),
        ({"hindrance": "screamer"}, [FEAR, FAIL], (2, 1)),
        ({"hindrance": "night-terrors"}, [fe.NewSession()], (3, 0)),
        ({"hindrance": "faints-at-blood"}, [fe.Harm("ann", 1)], (2, 0)),
    ],
)
def test_traits_that_move_dread(ann, steps, expected):
    assert dread(after(table({"tags": "unnatural"}, counters={"dread": 1}, **ann), *steps)) == expected


@pytest.mark.parametrize(
    ("foe", "ann", "move", "expected"),
    [
        ({}, {"edge": "lantern-bearer"}, fe.Check("bob", "smart", situation="fear"), 1),
        ({"tags": "unnatural"}, {"edge": "knows-the-old-tales"}, STRIKE, 1),
        ({}, {"edge": "knows-the-old-tales"}, STRIKE, 0),
        ({"tags": "unnatural"}, {"hindrance": "marked-as-prey"}, BE_HIT, 1),
        ({}, {"hindrance": "marked-as-prey"}, BE_HIT, 0),
    ],
)
def test_advantage(foe, ann, move, expected):
    assert advantage(table(foe, **ann), move) == expected


def test_nobody_talks_themself_down():
    refusal = fe.why_not(table(counters={"dread": 3}), fe.Heal("ann", "ann", method="talk-down"))
    assert "the target is not you" in str(refusal)


def test_fear_is_catching_when_talking_down_fails():
    game = after(table(counters={"dread": 3}), fe.Heal("bob", "ann", method="talk-down"), FAIL)
    assert dread(game) == (3, 1)


def test_a_lantern_bearer_helps_in_the_dark():
    assert advantage(table(edge="lantern-bearer"), fe.Check("bob", "quick", situation="darkness")) == 1


def test_the_genre_offers_only_gear_that_suits_it():
    offered = {gear.id for gear in RULES.starting_gear}
    assert ("core:shotgun" in offered, "core:cannon" in offered) == (True, False)


def test_the_flavor_is_sound():
    check_flavor("horror")
