import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("western")


# Quick 1, so that an attack draws one card. Tough 3 gives 6 health.
STAGE = Stage(RULES, pc={"type": "cowhand", "tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage


START, PASS = fe.StartEncounter(), fe.EndTurn()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")

RELOAD = fe.Use("ann", "reload")


def gun(game):
    return game["ann"].gear[0]


def test_a_six_shooter_fires_six_times_and_then_needs_reloading():
    game = play([pc(), npc()], *[ATTACK, [-1]] * 6)
    assert fe.why_not(game, fe.Attack("ann", "foe", weapon="six-shooter"))
    assert gun(play(game, RELOAD)).uses == 6


def test_the_major_failure_card_jams_the_gun_until_a_turn_is_spent_reloading():
    game = play([pc(), npc()], START, ATTACK, [-2], PASS)
    assert "Jammed" in str(fe.why_not(game, fe.Attack("ann", "foe", weapon="six-shooter")))
    game = play(game, RELOAD)
    assert game.turn == "foe"
    assert play(game, PASS, ATTACK, [1])["foe"].health == 7


def test_the_shot_that_jams_can_still_hit_and_the_second_gun_still_fires():
    game = play([pc(type="gunslinger", tough=1, quick=3), npc()], ATTACK, [-2, 1, 2], ATTACK, [-1, 1, 1])
    assert game["foe"].health == 4
    assert [(item.uses, len(item.conditions)) for item in game["ann"].gear[:2]] == [(5, 1), (5, 0)]


def test_other_checks_do_not_jam_a_gun_and_a_full_one_cannot_be_reloaded():
    game = play(
        [pc(), npc()], fe.Check("ann", "quick"), [-2], fe.Attack("ann", "foe", weapon="unarmed"), [-2]
    )
    assert gun(game).conditions == ()
    assert fe.why_not(game, RELOAD)


def test_fanning_spends_three_rounds_on_several_foes():
    game = play([pc(), npc(), npc("Other")], fe.Use("ann", "fan-the-hammer", ["foe", "other"]), [1])
    assert (gun(game).uses, game["foe"].health, game["other"].health) == (3, 8, 8)


def test_three_rounds_hit_at_most_three():
    game, foes = play([pc(), *map(npc, "ABCD")]), list("abcd")
    assert fe.why_not(game, fe.Use("ann", "fan-the-hammer", foes[:3])) is None
    assert "at most 3" in str(fe.why_not(game, fe.Use("ann", "fan-the-hammer", foes)))


def test_grit_redraws_a_failure_and_the_old_hand_jams_nothing():
    game = play([pc(), npc()], ATTACK, [-2], finish=False)
    assert fe.React("western:dig-deep") in [option.move for option in game.pending.options]
    game = play(game, fe.React("dig-deep"), [1])
    assert (game["ann"].counter("grit"), game["foe"].health, gun(game).conditions) == (2, 7, ())


def test_without_grit_there_is_no_option():
    assert play([pc(counters={"grit": 0}), npc()], ATTACK, [-1], finish=False).pending is None


def test_grit_soaks_two():
    ann = play([pc(), npc(gear="rifle")], ATTACKED, [1], fe.React("bite-the-bullet"))["ann"]
    assert (ann.health, ann.counter("grit")) == (5, 2)


@pytest.mark.parametrize(("harm", "grit"), [(2, 0), (3, 1), (6, 0)])
def test_staying_up_through_a_hard_blow_earns_grit(harm, grit):
    assert play([pc(counters={"grit": 0})], fe.Harm("ann", harm))["ann"].counter("grit") == grit


@pytest.mark.parametrize(
    ("edge", "move", "grit"), [(None, fe.NewSession(), 2), (None, START, 0), ("ornery", START, 1)]
)
def test_grit_comes_back(edge, move, grit):
    assert play([pc(edge=edge, counters={"grit": 0})], move)["ann"].counter("grit") == grit


@pytest.mark.parametrize(
    ("hands", "health", "queasy"),
    [([[-1, 2]], 5, False), ([[-1, 1], [1, 1, -1]], 2, False), ([[-1, 1], [-1, -1, 1]], 1, True)],
)
def test_the_tonic_heals_or_does_nothing_or_backfires(hands, health, queasy):
    game = play([pc(gear="snake-oil"), pc("Bo", health=2)], fe.Heal("ann", "bo", method="tonic"), *hands)
    assert (game["bo"].health, game["bo"].has("queasy"), game["ann"].gear[-1].uses) == (health, queasy, 2)


def test_queasiness_spoils_one_check():
    check = fe.Check("ann", "quick")
    game = play([pc()], fe.SetCondition("ann", "queasy"))
    assert (advantage(game, check), advantage(game, check, [1, 1], check)) == (-1, 0)


def test_surgery_waits_for_the_fight_to_end():
    cast, heal = [pc(gear="black-bag", health=1)], fe.Heal("ann", "ann", method="dig-out-the-lead")
    assert fe.why_not(play(cast, START), heal)
    assert play(cast, heal, [-1, 2])["ann"].health == 4


@pytest.mark.parametrize(
    ("weapon", "far", "foe_health", "damage"),
    [
        ("coach-gun", False, 10, 4),
        ("coach-gun", True, 10, 2),
        ("saddle-carbine", False, 10, 2),
        ("derringer", False, 10, 4),
        ("derringer", False, 9, 2),
    ],
)
def test_each_gun_has_its_moment(weapon, far, foe_health, damage):
    game = play(
        [pc(gear=weapon), npc(health=foe_health)], fe.Attack("ann", "foe", weapon=weapon, far=far), [1]
    )
    assert game["foe"].health == foe_health - damage


def test_botched_dynamite_hurts_the_thrower():
    assert play([pc(type="prospector"), npc()], ATTACK, [-2])["ann"].health == 4


def test_a_roped_foe_is_easy_to_hit_and_slow_to_hit_back():
    game = play([pc(), npc()], fe.Use("ann", "lasso", "foe"), [1])
    assert (advantage(game, ATTACK), advantage(game, ATTACKED)) == (1, -1)


def test_a_palmed_ace_turns_a_tie():
    game = play([pc(type="cardsharp")], fe.Check("ann", "smart"), [-1, 1], fe.React("palmed-ace"))
    assert game.results[0].succeeded


def test_fast_draw_helps_the_first_shot_only():
    game = play([pc(edge="fast-draw"), npc()], START, ATTACK, [1])
    assert game["foe"].health == 6
    assert play(game, PASS, ATTACK, [1])["foe"].health == 3


def test_a_gunsmith_clears_a_jam_without_losing_a_turn():
    assert gun(play([pc(edge="gunsmith"), npc()], START, ATTACK, [-2])).conditions == ()


@pytest.mark.parametrize(("health", "left"), [(3, 7), (2, 6)])
def test_last_stand(health, left):
    assert play([pc(edge="last-stand", health=health), npc()], ATTACK, [1])["foe"].health == left


def test_a_stare_cows_a_foe_and_keeps_the_turn():
    game = play([pc(edge="flinty-stare"), npc()], START, fe.Use("ann", "stare-down", "foe"), [-1])
    assert (game.turn, game["ann"].counter("grit"), advantage(game, PASS, ATTACKED)) == ("ann", 2, -1)


def test_make_it_count_buys_two_greens():
    assert play([pc(edge="make-it-count"), npc()], ATTACK, [1], fe.React("make-it-count"))["foe"].health == 5


def test_cheap_cartridges_jam_on_any_miss():
    assert gun(play([pc(hindrance="cheap-cartridges"), npc()], ATTACK, [-1])).conditions


def test_trigger_happy_wastes_a_round():
    assert gun(play([pc(hindrance="trigger-happy"), npc()], ATTACK, [1])).uses == 4


def test_a_sore_loser_loses_grit():
    assert play([pc(hindrance="sore-loser"), npc()], ATTACK, [-2])["ann"].counter("grit") == 2


def test_the_law_knows_a_face_on_a_poster():
    ann = pc(hindrance="face-on-a-poster")
    assert [advantage([ann, npc(gear=gear)], ATTACKED) for gear in ("tin-star", ())] == [1, 0]


def test_a_sidewinder_poisons_whoever_fails_a_tough_check():
    assert play([pc(), npc(template="sidewinder")], ATTACKED, [1], [-1, -1, 1])["ann"].health == 3


@pytest.mark.parametrize(
    ("type", "grit"), [(None, 2), (fe.Homebrew("Preacher"), 2), ("gunslinger", 2), ("cowhand", 3)]
)
def test_every_pc_has_grit(type, grit):
    game = play([pc(type=type)], fe.Check("ann", "quick"), [-1], fe.React("dig-deep"), [1])
    assert (game.results[0].succeeded, game["ann"].counter("grit")) == (True, grit - 1)


def test_what_a_new_character_is_offered():
    offered = {gear.id for gear in RULES.starting_gear}
    assert {"core:knife", "western:six-shooter"} <= offered
    assert offered.isdisjoint(["core:rifle", "core:grenade"])


@pytest.mark.parametrize(("edge", "first"), [("fast-draw", "ann"), (None, "foe")])
def test_fast_draw_goes_before_the_quickest_foe(edge, first):
    assert play([pc(edge=edge), npc(quick=5)], START).turn == first


def test_a_palmed_ace_is_a_major_success_card():
    game = play([pc(type="cardsharp")], fe.Check("ann", "quick"), [-2], fe.React("palmed-ace"))
    assert game.results[0].succeeded


def test_one_green_does_not_meet_a_flinty_stare():
    cast, stare = [pc(edge="flinty-stare"), npc()], fe.Use("ann", "stare-down", "foe")
    assert [play(cast, START, stare, [card])["foe"].has("cowed") for card in (1, 2)] == [True, False]


def test_a_lasso_catches_on_a_tie():
    assert play([pc(tough=2, quick=2), npc()], fe.Use("ann", "lasso", "foe"), [-1, 1])["foe"].has("roped")


def test_the_flavor_passes_its_check():
    check_flavor("western")
