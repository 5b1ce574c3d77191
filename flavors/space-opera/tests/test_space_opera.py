import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("space-opera")


# Ann has 5 health and draws 2 cards for a check. The foe draws 1.
STAGE = Stage(RULES, foe={"max_health": 20})
table, after, advantage = STAGE.table, STAGE.play, STAGE.advantage


SHOOT, BE_HIT, PASS = fe.Attack("ann", "foe"), fe.Attack("foe", "ann"), fe.EndTurn()


def charge(game):
    return next(item.uses for item in game["ann"].gear if item.id.endswith("deflector-belt"))


def under_fire(**ann):
    """Ann's shield has taken one hit, and her turn has come round."""
    return after(table(gear="deflector-belt", **ann), fe.StartEncounter(), PASS, PASS, BE_HIT, [1])


def test_each_hit_meets_a_weaker_shield():
    game, seen = table({"gear": "pistol"}, gear="deflector-belt"), []
    for _ in range(3):
        game = after(game, BE_HIT, [1])
        seen.append((game["ann"].health, charge(game)))
    assert seen == [(5, 1), (4, 0), (2, 0)]


def test_a_shield_adds_to_armor():
    game = table({"gear": "cannon"}, gear=["siege-screen", "light-armor"])
    assert after(game, BE_HIT, [2])["ann"].health == 4


def test_a_shield_recharges_only_after_a_round_without_a_hit():
    game = under_fire()
    assert charge(game) == 1
    assert charge(after(game, PASS, PASS, BE_HIT, [-1])) == 2


def test_a_shield_is_full_again_after_the_encounter():
    assert charge(after(under_fire(), fe.EndEncounter())) == 2


def test_a_shield_tuner_recharges_under_fire():
    assert charge(under_fire(edge="shield-tuner")) == 2


def test_a_spare_cell_fills_the_shield_and_keeps_the_turn():
    game = after(under_fire(type="drive-engineer"), fe.Use("ann", "spare-cell"))
    assert (charge(game), game.turn) == (2, "ann")


def test_ion_passes_through_a_shield_and_empties_it():
    game = after(table({"gear": "ion-spanner"}, gear="deflector-belt"), BE_HIT, [1])
    assert (game["ann"].health, charge(game)) == (3, 0)


def test_direct_harm_skips_a_shield():
    game = after(table(gear="deflector-belt"), fe.Harm("ann", 2))
    assert (game["ann"].health, charge(game)) == (3, 2)


def test_a_deckers_spike_opens_a_target_for_the_crew():
    game = after(table({"gear": "siege-screen"}, type="decker"), fe.Use("ann", "spike", "foe"), [1, 1])
    assert (game["foe"].health, game["foe"].gear[0].uses) == (18, 0)
    assert advantage(game, fe.Attack("bob", "foe")) == 1


def test_crossed_wires_drop_the_shield_on_the_major_failure():
    game = table(type="pilot", hindrance="crossed-wires")
    assert charge(after(game, SHOOT, [-2, 1])) == 0
    assert charge(after(game, SHOOT, [-1, -1])) == 2


def test_nanobots_heal_at_once_and_for_two_turns_more():
    game = table(type="doctor", tough=3, smart=1, health=1)
    game = after(game, fe.Heal("ann", "ann", method="nanobots"))
    assert game["ann"].health == 3
    assert after(game, fe.StartEncounter(), *[PASS] * 9)["ann"].health == 5


def test_nanobots_are_not_wasted_on_the_unhurt():
    assert fe.why_not(table(type="doctor"), fe.Heal("ann", "bob", method="nanobots"))


@pytest.mark.parametrize(
    ("ann", "health"),
    [({}, 2), ({"edge": "crash-cart"}, 4)],
)
def test_crash_cart_heals_the_fallen_for_more(ann, health):
    game = after(table(type="doctor", **ann), fe.Harm("bob", 5), fe.Heal("ann", "bob", method="nanobots"))
    assert game["bob"].health == health


def test_the_regrowth_tank_heals_any_pc_in_full():
    game = table(tough=3, smart=1, health=0, hindrance="nanite-allergy")
    assert after(game, fe.Rest(method="regrowth-tank"))["ann"].health == 6


def test_a_netted_foe_loses_two_turns():
    game = after(table(type="bounty-hunter"), fe.StartEncounter(), fe.Use("ann", "tangle-net", "foe"), [1, 1])
    game = after(game, *[PASS] * 5)
    assert (game.round, game.turn) == (3, "foe")


def test_the_plasma_lance_burns_its_user_on_the_major_failure():
    assert after(table(gear="plasma-lance"), SHOOT, [-2, 1])["ann"].health == 4


def test_a_hull_crawler_eats_the_shield():
    game = after(table({"template": "hull-crawler"}, gear="deflector-belt"), BE_HIT, [1, 1, -1])
    assert (game["ann"].health, charge(game)) == (4, 0)


@pytest.mark.parametrize(
    ("foe", "ann", "damage"),
    [
        ({"gear": "deflector-belt"}, {"gear": "sword"}, 2),
        ({"gear": "deflector-belt"}, {"gear": "phase-blade"}, 4),
        ({}, {"gear": "phase-blade"}, 4),
        ({}, {"edge": "opening-salvo"}, 3),
        ({"health": 19}, {"edge": "opening-salvo"}, 2),
        ({"hindrance": "exposed-circuits"}, {"gear": "ion-spanner"}, 5),
        ({"hindrance": "orbit-born"}, {"gear": "club"}, 4),
        ({"hindrance": "orbit-born"}, {"gear": "pistol"}, 3),
    ],
)
def test_damage_of_two_greens(foe, ann, damage):
    game = table(foe, **ann)
    assert game["foe"].health - after(game, SHOOT, [1, 1])["foe"].health == damage


@pytest.mark.parametrize(("health", "left"), [(2, 19), (3, 20)])
def test_red_alert_turns_a_tie_into_a_hit_when_badly_hurt(health, left):
    game = after(table(edge="red-alert", health=health), fe.StartEncounter(), SHOOT, [1, -1])
    assert game["foe"].health == left


def test_a_painted_target_is_easier_for_everyone():
    game = after(table(edge="target-painter"), SHOOT, [1, 1])
    assert advantage(game, fe.Attack("bob", "foe")) == 1
    assert advantage(game, BE_HIT) == 0


def test_gravity_fist_hits_several():
    game = after(table(edge="gravity-fist"), fe.Use("ann", "gravity-fist", ["foe", "bob"]), [1, 1])
    assert (game["foe"].health, game["bob"].health) == (17, 2)


@pytest.mark.parametrize(
    ("foe", "ann", "move", "expected"),
    [
        ({}, {"edge": "hot-shot-pilot"}, fe.Check("ann", "quick", situation="piloting"), 1),
        ({}, {"edge": "hot-shot-pilot"}, SHOOT, 0),
        ({}, {"edge": "dead-eye", "gear": "pistol"}, SHOOT, 1),
        ({}, {"edge": "dead-eye", "gear": "sword"}, SHOOT, 0),
        ({}, {"hindrance": "bad-repairing-tech"}, fe.Check("ann", "smart", situation="repairing"), -1),
        ({}, {"hindrance": "hates-an-alien-race"}, fe.Check("ann", "smart", situation="aliens"), -1),
        ({"tags": "alien", "health": 1}, {"hindrance": "hates-an-alien-race"}, fe.Heal("ann", "foe"), -1),
        ({"health": 1}, {"hindrance": "hates-an-alien-race"}, fe.Heal("ann", "foe"), 0),
        ({"template": "guild-tracker"}, {"hindrance": "posted-bounty"}, BE_HIT, 1),
        ({"template": "void-pirate"}, {"hindrance": "posted-bounty"}, BE_HIT, 0),
        ({"gear": "pistol"}, {"edge": "heartbeat-ahead"}, BE_HIT, -1),
        ({"gear": "sword"}, {"edge": "heartbeat-ahead"}, BE_HIT, 0),
        ({"template": "eclipse-admiral", "side": "players"}, {}, fe.Attack("ann", "bob"), 1),
    ],
)
def test_advantage(foe, ann, move, expected):
    assert advantage(table(foe, **ann), move) == expected


@pytest.mark.parametrize(
    ("gear", "stopped"),
    [
        (["deflector-belt", "deflector-belt"], 2),
        (["deflector-belt", "siege-screen"], 3),
        (["deflector-belt", "heavy-armor"], 4),
        (["siege-screen", "heavy-armor"], 4),
        (["siege-screen", "siege-screen", "deflector-belt", "heavy-armor"], 4),
    ],
)
def test_no_pile_of_shields_stops_a_good_cannon_shot(gear, stopped):
    assert after(table({"gear": "cannon"}, gear=gear), BE_HIT, [2])["ann"].health == stopped


def test_heavy_armor_still_counts_against_ion_under_a_screen():
    game = table({"gear": "ion-spanner"}, gear=["siege-screen", "heavy-armor"])
    assert after(game, BE_HIT, [2])["ann"].health == 4


def test_crossed_wires_need_a_gun():
    punch = fe.Attack("ann", "foe", weapon="unarmed")
    assert charge(after(table(type="pilot", hindrance="crossed-wires"), punch, [-2, 1])) == 2


def test_the_genre_offers_only_gear_that_suits_it():
    offered = {gear.id for gear in RULES.starting_gear}
    assert ("core:knife" in offered, "core:sword" in offered) == (True, False)


def test_the_flavor_is_sound():
    check_flavor("space-opera")
