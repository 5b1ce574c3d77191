import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("war-drama")


# Quick 1, so that an attack draws one card. Tough 3 gives 6 health.
STAGE = Stage(RULES, pc={"type": "soldier", "tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage


START, PASS = fe.StartEncounter(), fe.EndTurn()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")

SHOOT = fe.Attack("ann", "foe", weapon="service-rifle")
PINNED = fe.SetCondition("ann", "suppressed")


def test_a_machine_gun_hit_suppresses_for_two_turns():
    game = play([pc(type="machine-gunner"), npc()], START, ATTACK, [1])
    assert [advantage(game, *[PASS, PASS] * rounds, ATTACKED) for rounds in range(3)] == [-1, -1, 0]


@pytest.mark.parametrize(("nerve", "first_turn"), [(1, 0), (-1, -1)])
def test_a_miss_suppresses_for_one_turn_whoever_loses_their_nerve(nerve, first_turn):
    game = play([pc(type="machine-gunner"), npc()], START, ATTACK, [-1], [nerve])
    assert (advantage(game, ATTACKED), advantage(game, PASS, PASS, ATTACKED)) == (first_turn, 0)


def test_the_gunners_knife_suppresses_nobody():
    game = play([pc(type="machine-gunner"), npc()], START, fe.Attack("ann", "foe", weapon="knife"), [1])
    assert not game["foe"].has("suppressed")


def test_covering_fire_tests_each_foe_and_hurts_none():
    fire = fe.Use("ann", "covering-fire", ["foe", "other"], far=True)
    game = play([pc(type="machine-gunner"), npc(), npc("Other")], START, fire, [-1], [1])
    assert [(game[who].health, game[who].has("suppressed")) for who in ("foe", "other")] == [
        (10, True),
        (10, False),
    ]
    assert fe.why_not(play([pc(), npc(), npc("Other")], START), fire)


@pytest.mark.parametrize(("weapon", "health"), [("rifle", 5), ("sword", 3)])
def test_hitting_the_dirt_ends_suppression_and_stops_bullets_only(weapon, health):
    ann = play([pc(), npc(gear=weapon)], START, PINNED, fe.Use("ann", "hit-the-dirt"), ATTACKED, [1])["ann"]
    assert (ann.health, ann.has("suppressed")) == (health, False)


def test_a_leader_helps_allies_until_suppressed_or_down():
    cast = [pc(), pc("Bo", type="squad-leader"), npc()]
    assert advantage(cast, SHOOT) == 1
    assert advantage(cast, fe.SetCondition("bo", "suppressed"), SHOOT) == 0
    assert advantage(cast, fe.Harm("bo", 6), SHOOT) == 0
    assert (advantage(cast, fe.Attack("bo", "foe")), advantage(cast, ATTACKED)) == (0, 0)


def test_a_rally_frees_one_side():
    pins = [fe.SetCondition(who, "suppressed") for who in ("ann", "bo", "foe")]
    game = play([pc(), pc("Bo", type="squad-leader"), npc()], *pins, fe.Use("bo", "rally"))
    assert [who.has("suppressed") for who in game] == [False, False, True]


@pytest.mark.parametrize(("cards", "health"), [([-1, 2], 4), ([-1, 1], 1)])
def test_a_first_aid_kit_spends_a_dressing_win_or_lose(cards, health):
    ann = play([pc(health=1)], fe.Heal("ann", "ann", method="first-aid-kit"), cards)["ann"]
    assert (ann.health, ann.gear[-1].uses) == (health, 2)


def test_a_grenade_leaves_a_wound_that_surgery_mends():
    game = play([pc(gear="surgeons-roll"), npc()], ATTACK, [1])
    assert (game["foe"].health, game["foe"].has("shrapnel-wound")) == (6, True)
    foe = play(game, fe.Heal("ann", "foe", method="field-surgery"), [-1, 2])["foe"]
    assert (foe.health, foe.has("shrapnel-wound")) == (9, False)


def test_a_helmet_keeps_the_shrapnel_out():
    ann = play([pc(), npc(gear="stick-grenade")], ATTACKED, [1])["ann"]
    assert (ann.health, ann.has("shrapnel-wound")) == (3, False)


def test_the_guns_pin_the_foe_or_the_callers_own_side():
    cast, call = [pc(type="signaller"), pc("Bo"), npc()], fe.Use("ann", "call-the-guns", "foe", far=True)
    landed, short = play(cast, START, call, [-1, 2]), play(cast, START, call, [-1, 1])
    assert (landed["foe"].health, [who.has("suppressed") for who in landed]) == (6, [False, False, True])
    assert [who.has("suppressed") for who in short] == [True, True, False]


def test_aim_lasts_one_shot_and_is_lost_when_hurt():
    game = play([pc(type="partisan"), npc()], fe.Use("ann", "take-aim"))
    assert play(game, ATTACK, [-1], ATTACK, [-1])["foe"].health == 7
    assert play(game, fe.Harm("ann", 1), ATTACK, [-1])["foe"].health == 10


def test_smoke_ends_suppression_and_keeps_the_turn():
    game = play([pc(type="partisan"), npc()], START, PINNED, fe.Use("ann", "pop-smoke"))
    assert (game.turn, game["ann"].has("suppressed")) == ("ann", False)


def test_an_old_hand_may_shake_off_suppression():
    assert not play([pc(edge="old-hand")], PINNED, START, [-1, 1, 1])["ann"].has("suppressed")


def test_a_flanker_gains_a_green_on_the_suppressed():
    assert (
        play([pc(edge="flanker"), npc()], fe.SetCondition("foe", "suppressed"), SHOOT, [1])["foe"].health == 6
    )


def test_follow_me_frees_allies_with_a_hit():
    game = play([pc(edge="follow-me"), pc("Bo"), npc()], fe.SetCondition("bo", "suppressed"), SHOOT, [1])
    assert not game["bo"].has("suppressed")


def test_the_quartermasters_bane_finds_another_grenade():
    game = play([pc(edge="quartermasters-bane"), npc()], START, ATTACK, [-1])
    assert (game["ann"].gear[1].uses, play(game, fe.EndEncounter())["ann"].gear[1].uses) == (0, 1)


def test_the_company_joker_finds_fortune_in_a_bad_wound():
    assert play([pc(edge="company-joker")], fe.Harm("ann", 2), fe.Harm("ann", 3))["ann"].fortune.good == 1


def test_whoever_freezes_up_cannot_attack_while_suppressed():
    game = play([pc(hindrance="freezes-up"), npc()])
    assert fe.why_not(game, SHOOT) is None
    assert "Freezes Up" in str(fe.why_not(play(game, PINNED), SHOOT))


def test_a_blast_pins_the_shell_shocked():
    game = play([pc(hindrance="shell-shocked"), npc(gear="grenade")], START, PASS, ATTACKED, [1])
    assert game["ann"].has("suppressed")


def test_a_tank_fears_grenades_more_than_rifles():
    cast = [pc(), npc(template="heavy-tank")]
    assert [play(cast, attack, [1])["foe"].health for attack in (SHOOT, ATTACK)] == [9, 6]


@pytest.mark.parametrize("type", [None, fe.Homebrew("Cook"), "soldier", "squad-leader"])
def test_every_pc_can_hit_the_dirt(type):
    game, dive = play([pc(type=type), npc()], START), fe.Use("ann", "hit-the-dirt")
    assert play(game, dive)["ann"].has("dug-in")
    assert sum("hit-the-dirt" in repr(move) for move in fe.legal_moves(game, "ann")) == 1


def test_what_a_new_character_is_offered():
    offered = {gear.id for gear in RULES.starting_gear}
    assert {"core:pistol", "war-drama:stick-grenade"} <= offered
    assert offered.isdisjoint(["core:sword", "core:grenade"])


def test_a_shell_is_a_blast_to_a_tank_and_to_a_helmet():
    shell = fe.Attack("ann", "foe", weapon="cannon")
    assert play([pc(gear="cannon"), npc(template="heavy-tank")], shell, [1])["foe"].health == 6
    assert play([pc(), npc(gear="cannon")], ATTACKED, [1])["ann"].health == 3


def test_a_shell_pins_the_shell_shocked():
    game = play([pc(hindrance="shell-shocked"), npc(gear="cannon")], START, PASS, ATTACKED, [1])
    assert game["ann"].has("suppressed")


def test_a_tank_is_never_suppressed():
    game = play([pc(type="machine-gunner"), npc("Other"), npc(template="heavy-tank")], START, ATTACK, [1])
    assert (game.turn, game["foe"].has("suppressed")) == ("other", False)


@pytest.mark.parametrize(("weapon", "wounded"), [("cannon", True), ("machine-gun", False)])
def test_only_a_tanks_shells_leave_shrapnel(weapon, wounded):
    game = play([pc(), npc(template="heavy-tank")], fe.Attack("foe", "ann", weapon=weapon), [2])
    assert (game["ann"].health, game["ann"].has("shrapnel-wound")) == (2, wounded)


@pytest.mark.parametrize(("weapon", "running"), [("machine-gun", -1), ("burp-gun", 0)])
def test_a_burp_gun_is_a_machine_gun_up_close_without_the_weight(weapon, running):
    cast = [pc(type=None, gear=weapon), npc()]
    assert play(cast, ATTACK, [1])["foe"].health == 7
    assert advantage(cast, fe.Check("ann", "quick", situation="running")) == running


def test_follow_me_goes_first():
    assert play([pc(edge="follow-me"), npc(quick=5)], START).turn == "ann"


def test_a_badger_who_acts_first_is_still_dug_in_for_the_reply():
    game = play([pc(edge="digs-like-a-badger"), npc(gear="rifle")], START, PASS, ATTACKED, [1])
    assert game["ann"].health == 5


@pytest.mark.parametrize(("weapon", "amount"), [("knife", 1), ("stick-grenade", 0)])
def test_a_trench_raider_works_at_arms_length(weapon, amount):
    cast = [pc(edge="trench-raider", gear="knife"), npc()]
    assert advantage(cast, fe.Attack("ann", "foe", weapon=weapon)) == amount


def test_the_flavor_passes_its_check():
    check_flavor("war-drama")
