import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("post-apocalyptic")


# Ann has 5 health and draws 2 cards for a check. The foe draws 1.
STAGE = Stage(RULES, foe={"max_health": 20})
table, after, advantage = STAGE.table, STAGE.play, STAGE.advantage


STRIKE, BE_HIT, PASS = fe.Attack("ann", "foe"), fe.Attack("foe", "ann"), fe.EndTurn()
EXPOSED, PATCH = fe.Check("ann", "tough", situation="radiation"), fe.Use("ann", "patch-up")
FAIL, SUCCEED, FUMBLE = [-1, 1], [1, 1], [-2, 1]


def rads(game, who="ann"):
    return game[who].counter("rads")


def wear(game):
    return [{s.id.removeprefix("post-apocalyptic:") for s in item.conditions} for item in game["ann"].gear]


@pytest.mark.parametrize(("cards", "expected"), [(FAIL, 1), (SUCCEED, 0)])
def test_a_failed_radiation_check_adds_a_rad(cards, expected):
    assert rads(after(table(type="pit-champion"), EXPOSED, cards)) == expected


@pytest.mark.parametrize("type", [None, fe.Homebrew("Postman"), "pit-champion"])
def test_every_pc_has_scrap_and_takes_rads(type):
    game = after(table(type=type), EXPOSED, FAIL)
    assert (rads(game), game["ann"].counter("scrap")) == (1, 1)


def test_core_gear_does_not_wear():
    assert wear(after(table(gear="sword"), STRIKE, FUMBLE)) == [set()]


def test_the_hot_zone_doses_once_a_turn():
    game = after(table(type="pit-champion"), fe.SetCondition("ann", "in-the-hot-zone"))
    assert rads(after(game, fe.StartEncounter(), FAIL, PASS, PASS, PASS, FAIL)) == 2


@pytest.mark.parametrize(
    ("level", "healed", "harmed", "edge"), [(1, 5, 2, 0), (2, 4, 2, 0), (4, 4, 1, 0), (6, 4, 1, -1)]
)
def test_rads_sicken_by_steps(level, healed, harmed, edge):
    game = table(counters={"rads": level}, health=3)
    assert after(game, fe.Heal("bob", "ann"), SUCCEED)["ann"].health == healed
    assert after(game, BE_HIT, [1])["ann"].health == harmed
    assert advantage(game, STRIKE) == edge


def test_the_core_thrower_doses_whom_it_hits():
    game = after(table({"gear": "core-thrower"}), BE_HIT, [1], FAIL)
    assert (rads(game), rads(game, "foe")) == (2, 0)


def test_a_pilgrim_bursts_on_falling():
    game = after(table({"template": "shining-pilgrim"}), fe.Harm("foe", 20), SUCCEED, FAIL)
    assert (rads(game), rads(game, "bob")) == (0, 1)


def test_glow_spit_passes_rads_on():
    spit = fe.Use("ann", "glow-spit", "foe")
    game = after(table(edge="glow-spit", counters={"rads": 1}), spit, SUCCEED)
    assert (game["foe"].health, rads(game, "foe"), rads(game)) == (15, 2, 0)
    assert fe.why_not(game, spit).code == "cannot-afford"


def test_lizard_flesh_heals_for_a_rad_and_keeps_the_turn():
    game = table(type="glowborn", edge="lizard-flesh", health=1)
    game = after(game, fe.StartEncounter(), fe.Use("ann", "lizard-flesh"))
    assert (game["ann"].health, rads(game), game.turn) == (3, 2, "ann")


@pytest.mark.parametrize(
    ("edge", "counter", "health"), [("slag-hide", "rads", 4), ("bolted-on-bits", "scrap", 3)]
)
def test_soaking_from_a_counter(edge, counter, health):
    game = after(table({"gear": "cannon"}, edge=edge, counters={counter: 1}), BE_HIT, [1], fe.React(edge))
    assert (game["ann"].health, game["ann"].counter(counter)) == (health, 0)


def test_a_weapon_wears_in_two_steps():
    game = table(gear=["pipe-gun", "sawblade-axe"])
    assert wear(after(game, STRIKE, [-1, -1])) == [set(), set()]
    game = after(game, STRIKE, FUMBLE)
    assert wear(game) == [{"worn"}, set()]
    shoot = fe.Attack("ann", "foe", weapon="pipe-gun")
    assert after(game, shoot, SUCCEED)["foe"].health == 17
    game = after(game, shoot, FUMBLE)
    assert fe.why_not(game, shoot).code == "forbidden"
    assert after(game, STRIKE, SUCCEED)["foe"].health == 16


def test_armor_wears_in_two_steps():
    game, taken = table({"gear": "cannon"}, gear="road-sign-plate"), []
    for _ in range(3):
        game = after(game, BE_HIT, [1])
        taken.append(5 - game["ann"].health)
        game = after(game, fe.Correct("ann", "health", 5))
    assert taken == [2, 3, 4]


def test_a_light_hit_leaves_armor_whole():
    assert wear(after(table({"gear": "sword"}, gear="road-sign-plate"), BE_HIT, [1])) == [set()]


def test_patching_costs_scrap_win_or_lose():
    game = table(gear=["tire-armor", "pipe-gun"], counters={"scrap": 1})
    assert fe.why_not(game, PATCH).code == "no-effect"
    game = after(game, STRIKE, FUMBLE, STRIKE, FUMBLE)
    assert wear(after(game, PATCH, SUCCEED)) == [set(), set()]
    game = after(game, PATCH, FAIL)
    assert (wear(game), game["ann"].counter("scrap")) == ([set(), {"worn", "wrecked"}], 0)


def test_only_the_standing_scavenge():
    game = after([STAGE.pc()], fe.StartEncounter())
    assert after(game, fe.EndEncounter(), SUCCEED)["ann"].counter("scrap") == 2
    assert after(game, fe.Harm("ann", 5), fe.EndEncounter())["ann"].counter("scrap") == 1


def test_a_dented_coat_leaks():
    game = table(gear="lead-lined-coat")
    dented = after(game, fe.SetCondition("ann", "dented", gear="lead-lined-coat"))
    assert (advantage(game, EXPOSED), advantage(dented, EXPOSED)) == (2, 0)


def test_a_click_box_warns_the_party():
    assert advantage(table(type="ruin-picker"), fe.Check("bob", "tough", situation="radiation")) == 1


def test_a_bottle_bomb_burns_for_two_turns():
    game = after(table(gear="bottle-bomb"), fe.StartEncounter(), STRIKE, SUCCEED, *[PASS] * 9)
    assert game["foe"].health == 20 - 3 - 2


@pytest.mark.parametrize(
    ("steps", "health", "level"),
    [
        ([fe.Heal("ann", "ann", method="rad-purge")], 1, 0),
        ([fe.Heal("ann", "ann", method="crater-water")], 4, 3),
        ([fe.Heal("ann", "ann", method="staples-and-tape"), [2, -1]], 4, 1),
        ([fe.Rest(method="clean-camp")], 3, 0),
    ],
)
def test_healing_methods(steps, health, level):
    game = after(table(type="wasteland-stitcher", health=1, counters={"rads": 1}), *steps)
    assert (game["ann"].health, rads(game)) == (health, level)


def test_crater_water_is_refused_when_its_rads_could_not_land():
    game = table(health=1, counters={"rads": 5})
    assert fe.why_not(game, fe.Heal("ann", "ann", method="crater-water")).code == "requirement-unmet"


@pytest.mark.parametrize(
    ("ann", "steps", "damage"),
    [
        ({"edge": "runs-hot", "counters": {"rads": 2}}, [STRIKE, SUCCEED], 5),
        ({"edge": "runs-hot", "counters": {"rads": 4}}, [STRIKE, SUCCEED], 6),
        ({"edge": "knows-that-rattle"}, [STRIKE, SUCCEED], 4),
        ({"edge": "knows-that-rattle"}, [STRIKE, FUMBLE, STRIKE, SUCCEED], 5),
        (
            {"edge": "nails-in-the-load", "counters": {"scrap": 1}},
            [STRIKE, SUCCEED, fe.React("nails-in-the-load")],
            6,
        ),
    ],
)
def test_damage_of_a_pipe_gun(ann, steps, damage):
    assert after(table(gear="pipe-gun", **ann), *steps)["foe"].health == 20 - damage


@pytest.mark.parametrize(
    ("ann", "steps", "scrap"),
    [
        ({"edge": "wastes-nothing"}, [fe.StartEncounter(), fe.EndEncounter(), [1, 1, -1]], 5),
        ({"edge": "wastes-nothing"}, [fe.StartEncounter(), fe.EndEncounter(), [1, -1, -1]], 3),
        ({"hindrance": "hard-on-gear"}, [STRIKE, FUMBLE], 2),
        ({"hindrance": "owes-the-water-baron"}, [fe.NewSession()], 1),
    ],
)
def test_traits_that_move_scrap(ann, steps, scrap):
    assert (
        after([STAGE.pc(counters={"scrap": 3}, **ann), STAGE.npc()], *steps)["ann"].counter("scrap") == scrap
    )


def test_what_a_new_character_is_offered():
    offered = {gear.id for gear in RULES.starting_gear}
    assert {"core:knife", "post-apocalyptic:pipe-gun"} <= offered
    assert offered.isdisjoint(["core:rifle", "core:light-armor"])


@pytest.mark.parametrize(("weapon", "damage"), [("pipe-gun", 7), ("rifle", 5)])
def test_a_pipe_gun_beats_a_rifle_on_the_major_success_card(weapon, damage):
    assert after(table(gear=weapon), STRIKE, [1, 2])["foe"].health == 20 - damage


@pytest.mark.parametrize(("armor", "damage"), [((), 4), ("light-armor", 4), ("heavy-armor", 3)])
def test_a_sawblade_cuts_through_one_armor(armor, damage):
    assert after(table({"gear": armor}, gear="sawblade-axe"), STRIKE, SUCCEED)["foe"].health == 20 - damage


@pytest.mark.parametrize(("level", "damage"), [(1, 4), (2, 5)])
def test_the_core_thrower_burns_the_irradiated(level, damage):
    game = table({"counters": {"rads": level}}, gear="core-thrower")
    assert after(game, STRIKE, SUCCEED, [1])["foe"].health == 20 - damage


@pytest.mark.parametrize(("weapon", "health"), [("mace", 4), ("sword", 3)])
def test_blunt_weapons_bounce_off_tires(weapon, health):
    assert after(table({"gear": weapon}, gear="tire-armor"), BE_HIT, [1])["ann"].health == health


def test_people_yield_to_a_road_sign():
    assert advantage(table(gear="road-sign-plate"), fe.Check("ann", "tough", situation="threatening")) == 1


def test_the_flavor_is_sound():
    check_flavor("post-apocalyptic")
