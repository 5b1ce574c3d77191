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


@pytest.mark.parametrize(
    ("bad", "type", "card"), [(0, "relic-hunter", -1), (1, "relic-hunter", 1), (1, None, -1)]
)
def test_a_cliffhanger_needs_bad_fortune_a_failure_and_a_hero(bad, type, card):
    assert play([unlucky(bad, type=type)], LEAP, [card], finish=False).pending is None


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


def test_the_flavor_passes_its_check():
    check_flavor("pulp-adventure")
