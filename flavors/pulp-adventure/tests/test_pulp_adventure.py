import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("pulp-adventure")


# Quick 1, so that an attack draws one card. Tough 3 gives 6 health.
STAGE = Stage(RULES, pc={"type": "relic-hunter", "tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage


START, PASS = fe.StartEncounter(), fe.EndTurn()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")

LEAP, CLIFFHANGER = fe.Check("ann", "quick"), fe.React("cliffhanger")
IMPERIL = fe.SetCondition("ann", "in-peril")


def unlucky(bad, **sheet):
    return pc(fortune=fe.Fortune(bad=bad), **sheet)


@pytest.mark.parametrize(("bad", "after"), [(1, fe.Fortune(good=1)), (5, fe.Fortune(good=3, bad=2))])
def test_the_success_after_a_cliffhanger_turns_up_to_three_bad_fortune_good(bad, after):
    game = play([unlucky(bad)], LEAP, [-1], CLIFFHANGER, LEAP, [-1])
    assert (game["ann"].has("in-peril"), game["ann"].fortune) == (True, fe.Fortune(bad=bad))
    ann = play(game, LEAP, [1])["ann"]
    assert (ann.has("in-peril"), ann.fortune) == (False, after)


@pytest.mark.parametrize(("bad", "card"), [(0, -1), (1, 1)])
def test_a_cliffhanger_needs_bad_fortune_and_a_failure(bad, card):
    assert play([unlucky(bad)], LEAP, [card], finish=False).pending is None


@pytest.mark.parametrize("type", [None, fe.Homebrew("Stowaway"), "relic-hunter"])
def test_every_pc_is_a_hero_and_only_once(type):
    assert play([unlucky(1, type=type)], LEAP, [-1], CLIFFHANGER)["ann"].has("in-peril")
    ann = play([unlucky(4, type=type)], fe.Harm("ann", 9))["ann"]
    assert (ann.health, ann.fortune) == (1, fe.Fortune(good=1, bad=2))


def test_peril_makes_damage_worse():
    assert play([pc(), npc()], IMPERIL, ATTACKED, [1])["ann"].health == 4


@pytest.mark.parametrize(
    ("bad", "health", "after"), [(1, 0, fe.Fortune(bad=1)), (3, 1, fe.Fortune(good=1, bad=1))]
)
def test_two_bad_fortune_get_a_fallen_hero_up(bad, health, after):
    ann = play([unlucky(bad)], fe.Harm("ann", 9))["ann"]
    assert (ann.health, ann.fortune) == (health, after)


def test_a_villains_hit_puts_a_hero_in_peril():
    assert play([pc(), npc(template="rival-collector")], ATTACKED, [-1, 1, 1])["ann"].has("in-peril")


@pytest.mark.parametrize(
    ("sheet", "amount"),
    [
        ({"edge": "nick-of-time"}, 2),
        ({"gear": "grapnel-line"}, 1),
        ({"hindrance": "no-head-for-heights"}, -1),
    ],
)
def test_what_counts_only_in_peril(sheet, amount):
    assert (advantage([pc(**sheet)], LEAP), advantage([pc(**sheet)], IMPERIL, LEAP)) == (0, amount)


def test_take_my_hand_helps_a_friend_in_peril():
    cast, check = [pc(), pc("Bo", edge="take-my-hand")], fe.Check("ann", "smart")
    assert play(cast, IMPERIL, check, [-1, 1]).results[0].succeeded
    assert not play(cast, check, [-1, 1]).results[0].succeeded


def test_devil_may_care_spends_bad_fortune_on_a_green():
    game = play(
        [unlucky(1, edge="devil-may-care")], fe.Check("ann", "smart"), [-1, 1], fe.React("devil-may-care")
    )
    assert (game.results[0].succeeded, game["ann"].fortune.bad) == (True, 0)


@pytest.mark.parametrize(("others", "left"), [([], 7), (["Other"], 6)])
def test_the_more_the_merrier(others, left):
    assert (
        play([pc(edge="the-more-the-merrier"), npc(), *map(npc, others)], ATTACK, [1])["foe"].health == left
    )


@pytest.mark.parametrize(("card", "left", "staggered"), [(1, 8, False), (2, 5, True)])
def test_a_haymaker_with_knuckle_dusters(card, left, staggered):
    foe = play([pc(type="prizefighter", edge="haymaker"), npc()], ATTACK, [card])["foe"]
    assert (foe.health, foe.has("off-balance")) == (left, staggered)


@pytest.mark.parametrize(
    ("sheet", "weapon", "health"),
    [
        ({"edge": "lantern-jaw"}, "club", 5),
        ({"edge": "lantern-jaw"}, "pistol", 4),
        ({"edge": "lantern-jaw"}, "grenade", 2),
        ({"hindrance": "glass-chin"}, "grenade", 2),
        ({"hindrance": "glass-chin"}, "club", 3),
        ({"hindrance": "glass-chin"}, "pistol", 4),
    ],
)
def test_a_jaw_matters_in_a_brawl_only(sheet, weapon, health):
    assert play([pc(**sheet), npc(gear=weapon)], ATTACKED, [1])["ann"].health == health


@pytest.mark.parametrize(("resistance", "turn"), [(1, "ann"), (2, "foe")])
def test_mesmerism_is_resisted_by_beating_its_greens(resistance, turn):
    gaze = fe.Use("ann", "mesmeric-gaze", "foe")
    assert play([pc(edge="mesmeric-gaze"), npc()], START, gaze, [-1, 2], [resistance]).turn == turn


def test_the_canopy_sends_a_jaguar():
    game = play(
        [pc(edge="call-of-the-canopy"), npc()], START, fe.Use("ann", "call-of-the-canopy"), [-1, 1, 1]
    )
    assert game["temple-jaguar"].controller == "ann"


def test_lightning_ignores_armor_and_can_imperil_its_owner():
    cast = [pc(type="crackpot-inventor"), npc(gear="heavy-armor")]
    assert play(cast, ATTACK, [1])["foe"].health == 7
    assert play(cast, fe.Attack("ann", "foe", weapon="club"), [1])["foe"].health == 10
    assert play(cast, ATTACK, [-2])["ann"].has("in-peril")


def test_a_flashbulb_throws_a_foe_off_and_keeps_the_turn():
    assert (
        advantage([pc(type="ace-reporter"), npc()], START, fe.Use("ann", "flashbulb", "foe"), PASS, ATTACKED)
        == -1
    )


def test_smelling_salts_are_for_the_fallen_and_a_drink_for_anyone():
    salts = fe.Heal("ann", "bo", method="bring-them-round")
    game = play([pc(gear=["smelling-salts", "hip-flask"]), pc("Bo", health=0)], salts)
    assert (game["bo"].health, bool(fe.why_not(game, salts))) == (2, True)
    assert play(game, fe.Heal("ann", "bo", method="a-stiff-drink"))["bo"].health == 3


def test_the_idol_takes_good_fortune():
    game = play([pc(hindrance="idols-grudge", fortune=fe.Fortune(good=2))], fe.Check("ann", "smart"), [-2, 1])
    assert game["ann"].fortune.good == 1


def test_the_baron_calls_two_troopers_at_most():
    call = fe.Use("foe", "seize-them")
    game = play([pc(), npc(template="baron-meridian")], START, call, PASS, call, PASS, PASS)
    assert (game.turn, len(game.characters)) == ("foe", 4)
    assert "nothing" in str(fe.why_not(game, call))


def test_what_a_new_character_is_offered():
    offered = {gear.id for gear in RULES.starting_gear}
    assert {"core:pistol", "pulp-adventure:drum-gun"} <= offered
    assert offered.isdisjoint(["core:cannon", "core:grenade"])


def test_a_drum_holds_two_bursts_and_takes_a_turn_to_change():
    burst = fe.Attack("ann", "foe", weapon="drum-gun")
    game = play([pc(gear="drum-gun"), npc()], START, *[burst, [-1], PASS] * 2)
    assert "0 uses" in str(fe.why_not(game, burst))
    game = play(game, fe.Use("ann", "change-the-drum"))
    assert (game.turn, game["ann"].gear[-1].uses) == ("foe", 2)


def test_it_was_only_a_scratch():
    assert play([pc(edge="only-a-scratch", health=1)], START, fe.EndEncounter())["ann"].health == 6


def test_a_machine_cannot_be_mesmerized():
    cast = [pc(edge="mesmeric-gaze"), npc(template="riveted-colossus")]
    assert not play(cast, fe.Use("ann", "mesmeric-gaze", "foe"), [1, 2], [-1])["foe"].has("entranced")


def test_the_flavor_passes_its_check():
    check_flavor("pulp-adventure")
