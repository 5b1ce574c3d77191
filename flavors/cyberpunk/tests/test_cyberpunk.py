from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("cyberpunk")

# Quick 1, so that an attack draws one card. Tough 3 gives 6 health, and Smart 2 draws two cards.
STAGE = Stage(RULES, pc={"tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage

START, PASS, END = fe.StartEncounter(), fe.EndTurn(), fe.EndEncounter()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")
OVERCLOCK, BURNOUT = fe.React("overclock"), fe.Use("ann", "burnout", "foe")
ONE_GREEN, A_TIE = [2, -1], [1, -1]


def trace(game):
    return sum(clock.filled for clock in game.clocks)


def strain(game, who="ann"):
    return game[who].counter("strain")


def gear(character):
    return [item.id.partition(":")[2] for item in character.gear]


def one_card_succeeds(game, who):
    return odds.move(game, fe.Check(who, "quick")).chance(lambda after: after.results[0].succeeded)


def test_the_shops_sell_guns_but_no_bombs():
    offered = {item.id for item in RULES.starting_gear}
    assert "core:pistol" in offered
    assert not offered & {"core:grenade", "core:explosive", "core:spear"}


def test_a_pc_of_any_type_can_overclock_a_failure_for_a_point_of_strain():
    game = play([pc(type=fe.Homebrew("Noodle Cook")), npc()], ATTACK, [-1], OVERCLOCK, [2])
    assert (game["foe"].health, strain(game)) == (8, 1)


@pytest.mark.parametrize("points", [0, 1, 3])
def test_each_point_of_strain_adds_a_red_to_the_ten_cards(points):
    assert one_card_succeeds(play([pc(counters={"strain": points})]), "ann") == Fraction(5, 10 + points)


def test_at_three_strain_there_is_no_overclocking():
    assert play([pc(counters={"strain": 3}), npc()], ATTACK, [-1], finish=False).pending is None


def test_strain_falls_with_a_reboot_the_end_of_a_fight_and_a_new_session():
    game = play([pc(counters={"strain": 3}), npc()], START)
    rebooted = play(game, fe.Use("ann", "reboot"))
    assert (strain(rebooted), rebooted.turn) == (1, "foe")
    assert strain(play(game, END)) == 2
    assert strain(play(game, END, fe.NewSession())) == 0


@pytest.mark.parametrize(("points", "left"), [(0, 8), (3, 5)])
def test_burnout_skips_armor_and_adds_a_point_for_each_of_the_targets_strain(points, left):
    cast = [pc(type="intruder", counters={"strain": 1}), npc(gear="heavy-armor", counters={"strain": points})]
    assert play(cast, BURNOUT, ONE_GREEN)["foe"].health == left


def test_the_fourth_hack_brings_a_drone_whether_or_not_they_worked():
    game = play([pc(type="intruder"), npc()], BURNOUT, ONE_GREEN, *[BURNOUT, A_TIE] * 2)
    assert (trace(game), len(game.characters)) == (3, 2)
    game = play(game, BURNOUT, A_TIE)
    assert (trace(game), game["hunter-drone"].side, game["hunter-drone"].controller) == (0, "npcs", fe.GM)


def test_a_clean_exit_turns_the_trace_back():
    game = play([pc(type="intruder", edge="clean-exit"), npc()], *[BURNOUT, A_TIE] * 2, BURNOUT, ONE_GREEN)
    assert trace(game) == 1


def test_malware_adds_three_reds_and_one_more_for_the_strain_to_every_foe():
    plant = fe.Use("ann", "plant-malware", ["foe", "other"])
    game = play([pc(type="intruder"), npc(), npc("Other")], plant, ONE_GREEN)
    assert one_card_succeeds(game, "foe") == one_card_succeeds(game, "other") == Fraction(5, 14)


def test_a_firewall_cancels_a_hack_for_a_point_of_strain():
    cast = [pc(edge="personal-firewall"), npc(gear="intrusion-rig")]
    game = play(cast, fe.Use("foe", "burnout", "ann"), fe.React("personal-firewall"))
    assert (game["ann"].health, strain(game)) == (6, 1)


def test_root_access_takes_over_machines_alone_and_not_twice_running():
    game = play([pc(edge="root-access"), npc(), npc("Drone", template="hunter-drone")], START)
    assert fe.why_not(game, fe.Use("ann", "hijack", "foe"))
    game = play(game, fe.Use("ann", "hijack", "drone"), ONE_GREEN)
    assert (game["drone"].controller, trace(game)) == ("ann", 1)
    game = play(game, *[PASS] * 8)
    assert (game.turn, game["drone"].controller) == ("ann", fe.GM)
    assert "password changed" in str(fe.why_not(game, fe.Use("ann", "hijack", "drone"))).lower()


def test_a_reflex_splice_starts_early_and_acts_twice_for_strain_that_it_cannot_reboot_away():
    game = play([pc(edge="reflex-splice"), npc(quick=3)], START, ATTACK, [1], fe.React("double-time"))
    assert (game.turn, strain(game)) == ("ann", 1)
    assert "Twitching" in str(fe.why_not(game, fe.Use("ann", "reboot")))
    game = play(game, ATTACK, [1])
    assert (game.turn, game["foe"].health) == ("foe", 8)


def test_a_reprisal_loop_needs_the_splice_and_answers_a_miss():
    fit = fe.Give("ann", edge="reprisal-loop")
    assert "Reflex Splice" in str(fe.why_not(play([pc()]), fit))
    cast = [pc(edge="reflex-splice", gear="sword"), npc()]
    game = play(cast, fit, ATTACKED, [-1], fe.React("reprisal-loop"), [1])
    assert (game["foe"].health, strain(game)) == (7, 0)
    strained = [pc(edge="reflex-splice", counters={"strain": 2}), npc()]
    assert play(strained, fit, ATTACKED, [-1], finish=False).pending is None


def test_piston_arms_draw_two_more_cards_and_add_no_health():
    game = play([pc(edge="piston-arms"), npc()], fe.Use("ann", "pile-driver", "foe"), [1, 1, 2, -1, -1])
    assert (game["foe"].health, game["ann"].max_health) == (6, 6)


def test_a_pain_switch_turns_two_damage_into_one_strain():
    game = play([pc(edge="pain-switch"), npc(gear="sword")], ATTACKED, [1], fe.React("pain-switch"))
    assert (game["ann"].health, strain(game)) == (5, 1)


def test_strain_adds_damage_for_those_who_live_in_the_red():
    assert play([pc(edge="lives-in-the-red", counters={"strain": 2}), npc()], ATTACK, [1])["foe"].health == 7


def test_whoever_runs_cold_sheds_strain_on_a_hit():
    assert strain(play([pc(edge="runs-cold", counters={"strain": 3}), npc()], ATTACK, [-1], ATTACK, [1])) == 2


def test_close_protection_takes_a_friends_hit():
    cast = [pc(), pc("Bob", edge="close-protection"), npc()]
    game = play(cast, ATTACKED, [2], fe.React("close-protection"))
    assert (game["ann"].health, game["bob"].health) == (6, 4)


def test_rejection_hurts_from_the_second_point_of_strain():
    game = play([pc(hindrance="implant-rejection"), npc()], ATTACK, [-1], OVERCLOCK, [1])
    assert game["ann"].health == 6
    assert play(game, ATTACK, [-1], OVERCLOCK, [1])["ann"].health == 5


def test_a_shock_baton_adds_strain_and_doubles_on_unshielded_wiring():
    game = play([pc(hindrance="unshielded-wiring"), npc(gear="shock-baton")], ATTACKED, [1])
    assert (game["ann"].health, strain(game)) == (2, 1)


def test_a_flagged_face_is_enough_to_set_a_friend_watching_the_sky():
    ann = pc(hindrance="watching-the-sky")
    assert one_card_succeeds(play([ann, npc()], START), "ann") == Fraction(5, 10)
    game = play([ann, pc("Bob", hindrance="flagged-face"), npc()], START)
    assert one_card_succeeds(game, "ann") == Fraction(5, 12)
    assert trace(play(game, END, fe.NewSession())) == 0


def test_anyone_can_strip_the_fallen_but_not_the_standing():
    strip = fe.Use("ann", "strip-the-fallen", "foe")
    game = play([pc(), npc(gear=["knife", "rifle"])])
    assert fe.why_not(game, strip)
    game = play(game, fe.Harm("foe", 10), strip)
    assert (gear(game["ann"]), gear(game["foe"])) == (["rifle"], ["knife"])


@pytest.mark.parametrize(("grip", "taken"), [(-1, ["rifle"]), (1, [])])
def test_a_repo_artist_takes_a_weapon_from_whoever_fails_a_tough_check(grip, taken):
    game = play(
        [pc(edge="repo-artist"), npc(gear="rifle")], fe.Use("ann", "repossess", "foe"), [1, -1], [grip]
    )
    assert gear(game["ann"]) == taken


def test_a_printed_pistol_breaks_into_the_makings_of_one_bomb():
    build = fe.Use("ann", "build-a-surge-bomb")
    game = play([pc(gear=["printed-pistol", "soldering-kit"]), npc(), npc("Other")], ATTACK, [1])
    assert game["foe"].health == 6
    assert fe.why_not(game, build)
    game = play(game, ATTACK, [-2], build)
    assert gear(game["ann"]) == ["soldering-kit", "surge-bomb"]
    game = play(game, fe.Attack("ann", ["foe", "other"], weapon="surge-bomb"), [1])
    assert (game["foe"].health, game["other"].health, gear(game["ann"])) == (2, 6, ["soldering-kit"])


@pytest.mark.parametrize(("points", "left"), [(0, 8), (1, 7)])
def test_a_tracking_pistol_adds_a_green_against_the_strained(points, left):
    cast = [pc(gear="tracking-pistol"), npc(counters={"strain": points})]
    assert play(cast, ATTACK, [1])["foe"].health == left


def test_a_forecast_chip_swaps_in_a_major_success_once_a_session_and_earns_no_fortune():
    game = play([pc(gear="forecast-chip"), npc()], ATTACK, [-2], fe.React("as-predicted"))
    assert (game["foe"].health, game["ann"].fortune, game["ann"].gear[0].uses) == (8, fe.Fortune(), 0)
    assert play(game, fe.NewSession())["ann"].gear[0].uses == 1


def test_a_marksman_chip_is_spent_on_an_edge_and_a_hindrance():
    game = play([pc(gear=["marksman-chip", "pistol"]), npc()], fe.Use("ann", "slot-the-chip"))
    assert (gear(game["ann"]), game["ann"].hindrances) == (["pistol"], ("cyberpunk:watching-the-sky",))
    assert advantage(game, ATTACK) == 1
    assert advantage(game, ATTACK, [-1, -1], OVERCLOCK, [1, 1], ATTACK) == 0


def test_redline_takes_no_turn_and_its_health_goes_first():
    cast = [pc(gear="redline-inhaler"), npc(gear="sword")]
    game = play(cast, START, fe.Use("ann", "take-redline"), PASS, ATTACKED, [2])
    assert (game["ann"].health, strain(game)) == (5, 1)


def test_the_van_takes_its_passengers_hits_until_it_is_wrecked():
    cast = [pc(type="getaway-driver"), pc("Bob"), npc(gear="rifle")]
    game = play(cast, START, fe.Use("ann", "call-the-van"), PASS, PASS, fe.Attack("foe", "bob"), [2])
    assert (game["bob"].health, game["crew-van"].standing, trace(game)) == (6, False, 1)
    game = play(game, PASS, PASS, ATTACKED, [1])
    assert (game["ann"].health, game["ann"].conditions) == (3, ())


def test_a_van_that_starts_the_fight_carries_its_own_side():
    game = play([pc(), npc(), npc("Van", template="crew-van")], START, ATTACK, [2])
    assert (game["foe"].health, game["van"].health) == (10, 2)


def test_a_patch_heals_two_and_cools_one():
    cast = [pc(gear="clot-patches"), pc("Bob", counters={"strain": 2})]
    game = play(cast, fe.Harm("bob", 3), fe.Heal("ann", "bob", method="slap-a-patch"))
    assert (game["bob"].health, strain(game, "bob")) == (5, 1)


def test_botched_surgery_brings_rejection_which_the_clinic_trades_for_debt():
    surgery = fe.Heal("ann", "bob", method="basement-surgery")
    game = play([pc(gear="implant-tools"), pc("Bob")], fe.Harm("bob", 5))
    assert play(game, surgery, ONE_GREEN)["bob"].health == 5
    game = play(game, surgery, A_TIE)
    assert game["bob"].hindrances == ("cyberpunk:implant-rejection",)
    game = play(game, fe.Heal("bob", "bob", method="tower-clinic"))
    assert (game["bob"].health, game["bob"].hindrances) == (6, ("cyberpunk:medical-debt",))


def test_the_flavor_passes_its_check():
    check_flavor("cyberpunk")
