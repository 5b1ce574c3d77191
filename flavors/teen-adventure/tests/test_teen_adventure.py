import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("teen-adventure")


# Quick 1, so that an attack draws one card. Tough 3 gives 6 health.
STAGE = Stage(RULES, pc={"type": "junior-sleuth", "tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage


START, PASS = fe.StartEncounter(), fe.EndTurn()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")

PUNCH = fe.Attack("ann", "foe", weapon="unarmed")
LEND, PEP_TALK = fe.Use("bo", "lend-a-hand", "ann"), fe.Heal("bo", "ann", method="pep-talk")


@pytest.mark.parametrize(
    ("weapon", "armor", "health"),
    [
        ("unarmed", (), 5),
        ("club", (), 4),
        ("cannon", (), 4),
        ("cannon", "light-armor", 5),
        ("cannon", "heavy-armor", 5),
    ],
)
def test_no_hit_deals_a_kid_more_than_two(weapon, armor, health):
    assert play([pc(gear=armor), npc(gear=weapon)], ATTACKED, [1])["ann"].health == health


@pytest.mark.parametrize("template", [entry.id for entry in RULES.npcs])
def test_the_npcs_only_bruise_too(template):
    foe = play([npc(template=template, max_health=9)], fe.Harm("foe", 7, direct=False))["foe"]
    assert foe.health == 7


@pytest.mark.parametrize("type", [None, fe.Homebrew("Paper Girl"), "tagalong"])
def test_a_pc_of_any_type_is_a_kid_once(type):
    game = play([pc(type=type), npc(gear="cannon")], ATTACKED, [1])
    assert (game["ann"].health, game["ann"].counter("friendship")) == (4, 2)
    assert play(game, START, fe.Harm("ann", 6), fe.EndEncounter())["ann"].health == 1


def test_a_fallen_kid_gets_up_after_the_encounter():
    game = play([pc(), pc("Bo", health=3)], START, fe.Harm("ann", 6), fe.EndEncounter())
    assert (game["ann"].health, game["bo"].health) == (1, 3)


def test_a_knack_is_shared_with_friends_while_its_owner_stands():
    cast, climb = [pc(), pc("Bo", type="team-captain"), npc()], fe.Check("ann", "quick", situation="climbing")
    assert advantage(cast, climb) == 1
    assert advantage(cast, fe.Harm("bo", 6), climb) == 0
    assert advantage(cast, fe.Check("foe", "quick", situation="climbing")) == 0


def test_lending_a_hand_turns_a_friends_tie_once_and_keeps_the_turn():
    check = fe.Check("ann", "smart")
    game = play([pc("Bo"), pc()], START, LEND, check, [-1, 1])
    assert (game.results[0].succeeded, game.turn, game["bo"].counter("friendship")) == (True, "bo", 1)
    assert not play(game, check, [-1, 1]).results[0].succeeded


def test_help_that_pays_off_builds_friendship():
    game = play([pc(), pc("Bo")], LEND, fe.Check("ann", "quick"), [1])
    assert game["ann"].counter("friendship") == 3
    assert play(game, fe.NewSession())["bo"].counter("friendship") == 3


def test_a_pep_talk_gets_a_friend_up_and_ready():
    ann = play([pc(health=0), pc("Bo")], fe.SetCondition("ann", "flustered"), PEP_TALK, [-1, 2])["ann"]
    assert (ann.health, ann.has("flustered"), ann.has("backed-up")) == (2, False, True)


@pytest.mark.parametrize("target", ["bo", "foe", "ann"])
def test_a_pep_talk_is_not_for_yourself_a_foe_or_the_unhurt(target):
    game = play([pc(), pc("Bo", health=1), npc(health=1)])
    assert "works only if" in str(fe.why_not(game, fe.Heal("bo", target, method="pep-talk")))


def test_a_snack_needs_no_check():
    assert play([pc(health=1)], fe.Heal("ann", "ann", method="snack-break"))["ann"].health == 3


def test_a_water_balloon_flusters():
    assert advantage([pc(type="class-clown"), npc()], ATTACK, [1], ATTACKED) == -1


def test_marbles_cost_a_turn_to_whoever_slips():
    cast = [pc(type="tagalong"), npc(), npc("Other")]
    assert play(cast, START, fe.Use("ann", "spill-the-marbles", ["foe", "other"]), [-1], [1]).turn == "other"


def test_a_helmet_takes_one_off_a_hit():
    assert play([pc(type="tagalong"), npc(gear="club")], ATTACKED, [1], fe.React("clonk"))["ann"].health == 5


def test_walkie_talkies_work_in_pairs():
    bo, sneak = pc("Bo", type="ringleader"), fe.Check("ann", "quick", situation="sneaking")
    assert [advantage([pc(gear=gear), bo], sneak) for gear in ("walkie-talkie", ())] == [1, 0]


@pytest.mark.parametrize(("friend_health", "left"), [(6, 9), (5, 8)])
def test_leave_them_alone(friend_health, left):
    cast = [pc(edge="leave-them-alone"), pc("Bo", health=friend_health), npc()]
    assert play(cast, PUNCH, [1])["foe"].health == left


def test_a_double_dare_needs_a_friend_to_make_it():
    ann, check = pc(edge="double-dare"), fe.Check("ann", "quick")
    assert play([ann], check, [-1], finish=False).pending is None
    assert play([ann, pc("Bo")], check, [-1], fe.React("double-dare"), [1]).results[0].succeeded


def test_a_huddle_backs_up_the_whole_gang():
    game = play([pc(edge="the-big-plan"), pc("Bo"), npc()], fe.Use("ann", "huddle"))
    assert [who.has("backed-up") for who in game] == [True, True, False]


def test_a_heckle_flusters():
    assert play([pc(edge="smart-mouth"), npc()], fe.Use("ann", "heckle", "foe"), [1, 1])["foe"].has(
        "flustered"
    )


def test_made_of_rubber_bounces_back_to_two():
    assert play([pc(edge="made-of-rubber", health=1)], START, PASS)["ann"].health == 2


def test_rattling_the_shelves_hits_several_or_flusters_the_kid():
    cast = [pc(edge="rattle-the-shelves"), npc(), npc("Other")]
    rattle = fe.Use("ann", "rattle-the-shelves", ["foe", "other"])
    assert [who.health for who in play(cast, rattle, [-1, 2])] == [6, 8, 8]
    assert play(cast, rattle, [-1, 1])["ann"].has("flustered")


def test_hating_to_be_alone():
    ann, check = pc(hindrance="hates-being-alone"), fe.Check("ann", "smart")
    assert (advantage([ann], check), advantage([ann, pc("Bo")], check)) == (-1, 0)


def test_a_growth_spurt_turns_a_bad_swing_into_a_lost_turn():
    assert play([pc(hindrance="growth-spurt"), npc()], START, PUNCH, [-2], PASS).turn == "foe"


def test_a_glory_hog_lends_no_hand():
    assert "Glory Hog" in str(fe.why_not(play([pc(), pc("Bo", hindrance="glory-hog")]), LEND))


def test_the_phantom_scares_whoever_fails_a_smart_check():
    game = play([pc(), pc("Bo"), npc(template="phantom-of-the-pier")], START, [-1, 1], [1, 1])
    assert (game["ann"].has("flustered"), game["bo"].has("flustered")) == (True, False)


def test_a_pep_talk_works_once_in_an_encounter():
    pep = PEP_TALK, [-1, 2]
    game = play([pc("Bo"), pc(health=1)], *pep, fe.Harm("ann", 2), START, *pep, PASS)
    assert "heard it before" in str(fe.why_not(game, PEP_TALK)).lower()
    assert fe.why_not(play(game, fe.EndEncounter()), PEP_TALK) is None


def test_a_huddle_keeps_the_turn():
    game = play([pc(edge="the-big-plan"), pc("Bo")], START, fe.Use("ann", "huddle"))
    assert (game.turn, game["ann"].counter("friendship")) == ("ann", 0)


def test_the_genre_offers_only_gear_that_suits_it():
    offered = {gear.id for gear in RULES.starting_gear}
    assert ("core:club" in offered, "core:knife" in offered) == (True, False)


def test_the_flavor_passes_its_check():
    check_flavor("teen-adventure")
