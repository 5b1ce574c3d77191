from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("superheroes")

# Quick 1, so that an attack draws one card. Tough 3 gives 6 health, and Smart 2 draws two cards.
STAGE = Stage(RULES, pc={"tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage

START, PASS, END = fe.StartEncounter(), fe.EndTurn(), fe.EndEncounter()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")
SPLASH = fe.React("splash-page")


def collateral(game):
    return sum(clock.filled for clock in game.clocks)


def spotlight(game, who="ann"):
    return game[who].counter("spotlight")


def gear(character):
    return [item.id.partition(":")[2] for item in character.gear]


def test_a_hero_of_any_type_starts_with_two_spotlight_and_is_offered_no_gun():
    assert pc(type=fe.Homebrew("Talking Ape")).counter("spotlight") == 2
    offered = {item.id for item in RULES.starting_gear}
    assert "core:club" in offered
    assert not offered & {"core:pistol", "core:rifle", "core:grenade"}


def test_spotlight_returns_after_a_fight_and_at_a_new_session():
    cast = [pc(counters={"spotlight": 0}), npc()]
    assert spotlight(play(cast, START, END)) == 1
    assert spotlight(play(cast, fe.NewSession())) == 2


def test_a_splash_page_adds_a_green_to_a_hit_and_damages_the_city():
    game = play([pc(), npc()], ATTACK, [1], SPLASH)
    assert (game["foe"].health, spotlight(game), collateral(game)) == (8, 1, 1)
    assert play([pc(), npc()], ATTACK, [-1], finish=False).pending is None


def test_when_collateral_fills_the_rubble_falls_on_the_heroes_alone():
    cast = [pc(gear="comet-rod"), pc("Bob", gear="team-costume"), pc("Cy", gear="survival-mantle"), npc()]
    game = play(cast, *[ATTACK, [-1]] * 3)
    assert (collateral(game), game["ann"].health) == (3, 6)
    game = play(game, ATTACK, [-1])
    assert [each.health for each in game.characters] == [5, 5, 6, 10]
    assert collateral(game) == 0


def test_saving_the_bystanders_takes_the_turn_and_trades_collateral_for_spotlight():
    save = fe.Use("ann", "save-the-bystanders")
    game = play([pc(gear="nearest-car"), npc()], START)
    assert fe.why_not(game, save)
    game = play(game, ATTACK, [1], PASS)
    assert (game["foe"].health, collateral(game)) == (6, 2)
    game = play(game, save)
    assert (collateral(game), spotlight(game), game.turn) == (0, 3, "foe")


def test_danger_sense_acts_first_even_with_quick_1_against_quick_5():
    rivals = [npc(quick=5), pc("Bob", type="speedster", tough=1, quick=3)]
    assert play([*rivals, pc(edge="danger-sense")], START).turn == "ann"
    assert play([rivals[0], pc()], START).turn == "foe"


def test_a_day_job_puts_quick_3_behind_quick_1():
    assert play([pc(tough=1, quick=3, hindrance="day-job"), npc()], START).turn == "foe"


def test_get_behind_me_takes_the_hit_on_your_own_armor_and_earns_spotlight():
    cast = [pc(), pc("Bob", edge="get-behind-me", gear="team-costume"), npc(gear="sword")]
    game = play(cast, ATTACKED, [1], fe.React("get-behind-me"))
    assert (game["ann"].health, game["bob"].health, spotlight(game, "bob")) == (6, 4, 3)


def test_a_counterpunch_answers_a_close_miss_with_bare_hands():
    cast = [pc(edge="counterpunch", gear="sword"), npc(gear="pistol")]
    assert play(cast, ATTACKED, [-1], fe.React("counterpunch"), [2])["foe"].health == 7
    assert play(cast, fe.Attack("foe", "ann", far=True), [-1], finish=False).pending is None


def test_a_quip_takes_no_turn_and_spoils_the_foes_aim():
    game = play([pc(edge="running-commentary"), npc()], START, fe.Use("ann", "quip", "foe"))
    assert (game.turn, spotlight(game)) == ("ann", 1)
    assert advantage(game, PASS, ATTACKED) == -1


@pytest.mark.parametrize(("harm", "left"), [(3, 7), (4, 4)])
def test_a_last_page_comeback_doubles_damage_at_two_health(harm, left):
    cast = [pc(edge="last-page-comeback", gear="sword"), npc()]
    assert play(cast, fe.Harm("ann", harm), ATTACK, [1])["foe"].health == left


def test_a_detective_gets_through_armor_and_keeps_their_own():
    cast = [pc(edge="rooftop-detective", gear="light-armor"), npc(gear="heavy-armor")]
    game = play(cast, ATTACK, [2], ATTACKED, [2])
    assert (game["foe"].health, game["ann"].health) == (9, 5)


def test_a_sidekick_comes_for_two_spotlight():
    game = play([pc(edge="junior-partner"), npc()], START, fe.Use("ann", "call-the-sidekick"))
    assert (game["sidekick"].controller, spotlight(game), game.turn) == ("ann", 0, "ann")


def test_a_giant_stomps_with_five_cards_and_shrinks_without_the_extra_health():
    game = play([pc(edge="giant-size"), npc()], START, fe.Use("ann", "grow"))
    game = play(game, fe.Use("ann", "stomp", "foe"), [1, 1, 1, -1, -1], ATTACKED, [2])
    assert (game["foe"].health, collateral(game)) == (6, 1)
    assert (game["ann"].health, game["ann"].temporary_health) == (6, 1)
    assert play(game, END)["ann"].temporary_health == 0


def test_super_speed_gives_two_actions_in_this_turn_and_the_next_two():
    game = play([pc(edge="super-speed"), npc()], START, fe.Use("ann", "speed-up"))
    game = play(game, *[ATTACK, [1], ATTACK, [1], PASS] * 3, ATTACK, [1])
    assert (game["foe"].health, game.turn) == (3, "foe")


PULL = fe.Use("ann", "puppet-strings", "foe")


def test_puppet_strings_turn_a_foe_on_their_friends_for_two_turns():
    game = play([pc(edge="puppet-strings"), npc(), npc("Other")], START, PULL, [2, -1], [1])
    assert (game["foe"].side, game["foe"].controller) == (fe.PLAYERS, "ann")
    game = play(game, fe.Attack("foe", "other"), [2], PASS, PASS, PASS)
    assert (game["other"].health, game["foe"].controller) == (8, fe.GM)


@pytest.mark.parametrize(("foe", "card"), [({}, 2), ({"edge": "unbending-mind"}, -1)])
def test_a_stronger_will_or_an_unbending_mind_resists_and_the_spotlight_is_spent(foe, card):
    game = play([pc(edge="puppet-strings"), npc(**foe)], START, PULL, [2, -1], [card])
    assert (game["foe"].controller, spotlight(game)) == (fe.GM, 1)


def test_a_power_sink_cancels_a_power_whose_cost_stays_paid():
    cast = [pc(edge="power-sink"), npc(edge="puppet-strings", counters={"spotlight": 2})]
    game = play(cast, fe.Use("foe", "puppet-strings", "ann"), fe.React("power-sink"))
    assert (game["ann"].conditions, spotlight(game), spotlight(game, "foe")) == ((), 1, 1)


def test_a_living_flame_burns_others_and_cannot_be_burned():
    cast = [pc(edge="living-flame"), npc(edge="living-flame"), npc("Other")]
    game = play(cast, fe.Use("foe", "flame-jet", "ann"), [2], fe.Use("ann", "flame-jet", "other"), [1])
    assert (game["ann"].health, game["other"].health) == (6, 6)


def test_a_firestorm_catches_several_foes_or_else_the_neighborhood():
    cast, storm = [pc(edge="living-flame"), npc(), npc("Other")], fe.Use("ann", "firestorm", ["foe", "other"])
    game = play(cast, storm, [1], storm, [-1])
    assert (game["foe"].health, game["other"].health, collateral(game), spotlight(game)) == (7, 7, 2, 0)


@pytest.mark.parametrize(("weapon", "left"), [("rifle", 4), ("sword", 2)])
def test_boilerplate_skin_halves_gunfire_alone(weapon, left):
    assert play([pc(edge="boilerplate-skin"), npc(gear=weapon)], ATTACKED, [2])["ann"].health == left


def test_a_force_bubble_takes_the_first_three_damage():
    cast = [pc(), pc("Bob", tough=2, quick=2, edge="force-bubble"), npc(gear="sword")]
    game = play(cast, START, fe.Use("bob", "force-bubble", "ann"), PASS, PASS, ATTACKED, [2])
    assert game["ann"].health == 5


def test_a_kinetic_battery_returns_two_damage_for_each_blow():
    cast = [pc(edge="kinetic-battery"), npc(gear="light-armor")]
    game = play(cast, *[ATTACKED, [1]] * 2, fe.Use("ann", "give-it-back", "foe"))
    assert (game["foe"].health, game["ann"].counter("stored-force")) == (7, 0)


def test_a_bad_penny_leaves_five_good_cards_in_thirteen():
    game = play([pc(edge="bad-penny"), npc()], fe.Use("ann", "bad-penny", "foe"))
    check = odds.move(game, fe.Check("foe", "quick"))
    assert check.chance(lambda after: after.results[0].succeeded) == Fraction(5, 13)


def test_a_flier_is_hard_to_punch_except_for_another_flier():
    assert advantage([pc(edge="flight"), npc()], ATTACKED) == -1
    assert advantage([pc(edge="flight"), npc(edge="flight")], ATTACKED) == 0
    assert advantage([pc(edge="flight"), npc()], ATTACK) == 0


def test_a_meteor_dive_needs_flight_and_deals_double_damage():
    learn = fe.Give("ann", edge="meteor-dive")
    assert "Flight" in str(fe.why_not(play([pc(), npc()]), learn))
    game = play([pc(edge="flight"), npc()], learn, fe.Use("ann", "meteor-dive", "foe"), [1])
    assert (game["foe"].health, collateral(game)) == (4, 1)


def test_voidglass_does_double_damage_to_its_victims_through_their_costume():
    cast = [pc(hindrance="voidglass-weakness", gear="team-costume"), npc(gear="voidglass-knife")]
    assert play(cast, ATTACKED, [1])["ann"].health == 2


def test_flickering_powers_go_out_on_the_major_failure():
    jet = fe.Use("ann", "flame-jet", "foe")
    game = play([pc(edge="living-flame", hindrance="flickering-powers"), npc()], START, jet, [-2], PASS)
    assert "Powerless" in str(fe.why_not(game, jet))
    assert spotlight(game) == 1


def test_the_weight_of_the_world_tells_once_collateral_is_half_full():
    game = play([pc(hindrance="weight-of-the-world", gear="comet-rod"), npc()], ATTACK, [-1])
    assert advantage(game, ATTACK) == 0
    assert advantage(game, ATTACK, [-1], ATTACK) == -1


def test_a_mind_needle_skips_armor_and_finds_no_mind_in_a_robot():
    cast = [pc(type="mentalist"), npc(gear="heavy-armor"), npc("Robot", template="doom-robot")]
    game = play(
        cast, *(step for who in ("foe", "robot") for step in (fe.Use("ann", "mind-needle", who), [2, -1]))
    )
    assert (game["foe"].health, game["robot"].health) == (8, 5)


def test_a_line_launcher_takes_the_best_weapon():
    game = play([pc(gear="line-launcher"), npc(gear=["knife", "rifle"])], fe.Use("ann", "yank", "foe"), [1])
    assert (gear(game["ann"]), gear(game["foe"])) == (["line-launcher", "rifle"], ["knife"])


def test_foam_costs_a_turn_to_those_who_fail_a_tough_check():
    foam = fe.Use("ann", "foam-bomb", ["foe", "other"])
    assert play([pc(gear="foam-bomb"), npc(), npc("Other")], START, foam, [-1], [1]).turn == "other"


def test_on_your_feet_is_for_the_fallen_and_costs_spotlight():
    rally = fe.Heal("ann", "bob", method="on-your-feet")
    game = play([pc(), pc("Bob")], fe.Harm("bob", 5))
    assert fe.why_not(game, rally)
    game = play(game, fe.Harm("bob", 1), rally)
    assert (game["bob"].health, spotlight(game)) == (2, 1)


def test_the_flavor_passes_its_check():
    check_flavor("superheroes")
