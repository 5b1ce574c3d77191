from collections import Counter

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, offered, refusal, told, waiting

LUCK = fe.Luck(42, lucky=[11, 22, 33, 44], unlucky=[97])
CHECK, TEST = fe.Check("ann", "quick"), fe.LuckTest("ann")
FAILED = [(CHECK, [1, -1]), (TEST, 60)]
PASSED = [(CHECK, [1, 1]), (TEST, 25)]
FUMBLED = [(CHECK, [1, -2], 43), (TEST, 97)]
REROLLS, DEGREES = [fe.Reroll(), fe.Reroll(burn=True)], [fe.AddDegree(), fe.AddDegree(burn=True)]
MAIMED = fl.Condition("maimed", "Maimed", wound=True, effects=fl.Disadvantage())
DOOM = fl.Power("doom", "Doom", effects=fl.Ability(then=fl.Slay(aim="target")))
IGNORING = (fe.Harm("ann", 9), fe.IgnoreWound())


def lucky(*content, luck=LUCK, good=0, **keywords):
    return duel(*content, ann={"luck": luck, "fortune": fe.Fortune(good)}, **keywords)


def purse(game):
    return game["ann"].luck.score, game["ann"].luck.points


@pytest.mark.parametrize(("score", "bonus"), [(0, 0), (9, 0), (10, 1), (42, 4), (99, 9), (100, 10)])
def test_l1_the_bonus_is_the_tens(score, bonus):
    assert fe.Luck(score).bonus == lucky(luck=score)["ann"].luck.bonus == bonus


@pytest.mark.parametrize("score", [-1, 101])
def test_l1_a_score_runs_from_0_to_100(score):
    for make in (fe.Luck, lambda score: lucky(luck=score)):
        with pytest.raises(fe.BadValueError, match="from 0 to 100"):
            make(score)


def test_l1_rolled_luck_is_2d10_plus_30():
    rng, seen = fe.Rng(1), Counter()
    for _ in range(1000):
        luck, rng = fe.roll_luck(rng)
        seen[luck.score] += 1
    assert sorted(seen) == list(range(32, 51))
    for score, times in seen.items():
        expected = 10 * (10 - abs(score - 41))
        assert abs(times - expected) < 4 * expected**0.5


def test_l1_luck_can_never_be_raised():
    assert refusal(lucky(), fe.Correct("ann", "luck", 50)) == "unknown-name"
    assert refusal(lucky(), fe.BurnLuck("ann", -1, "wish")) == "bad-value"
    assert purse(after(lucky(), fe.BurnLuck("ann", 3, "wish"), fe.NewSession())) == (39, 3)


def test_l1_a_pc_without_luck_plays_the_card_game_alone():
    for cards in ([1, 2], [-1, -2]):
        assert waiting(duel(), CHECK, cards).pending is None
    for move in (TEST, fe.ChangeStory("ann", "rope"), fe.BurnLuck("ann", 1, "x"), fe.AwardLuck("ann", "x")):
        assert refusal(duel(), move) == "no-luck"


def test_l2_each_game_session_starts_with_as_many_points_as_the_bonus():
    assert purse(lucky()) == purse(after(lucky(luck=fe.Luck(42, points=1)), fe.NewSession())) == (42, 4)
    assert fe.refresh_luck(fe.Luck(42, points=0)).points == 4
    assert told(ev.LuckChanged, lucky(), fe.NewSession()) == []


def test_l2_nobody_holds_more_than_the_bonus():
    with pytest.raises(fe.BadValueError, match="from 0 to 4"):
        fe.Luck(42, points=5)


def test_l2_the_plain_function_spends_no_more_than_is_held():
    assert (fe.spend_luck(LUCK).points, fe.spend_luck(LUCK, points=4).points) == (3, 0)
    with pytest.raises(fe.IllegalMoveError, match="5 needed, 4 held"):
        fe.spend_luck(LUCK, points=5)


def test_l2_the_plain_function_spends_at_least_1():
    with pytest.raises(fe.BadValueError, match="1 or more"):
        fe.spend_luck(LUCK, points=0)


@pytest.mark.parametrize(
    ("luck", "points"), [(42, 1), (LUCK, 1), (9, 0), (fe.Luck(42, points=3), 3), (fe.spend_luck(LUCK), 3)]
)
def test_l3_house_rule_a_new_character_starts_with_1_point_and_a_session_refreshes_nothing(luck, points):
    game = lucky(luck=luck, goal_oriented_luck=True)
    assert purse(game)[1] == purse(after(game, fe.NewSession()))[1] == points
    assert fe.refresh_luck(game["ann"].luck, goal_oriented=True).points == points


@pytest.mark.parametrize(("award", "points"), [({}, 2), ({"points": 2}, 3), ({"points": 9}, 4)])
def test_l3_an_award_records_its_reason_and_the_maximum_holds(award, points):
    game = lucky(goal_oriented_luck=True)
    (event,) = told(ev.LuckChanged, game, fe.AwardLuck("ann", "a good plan", **award))
    assert (event.reason, event.change, event.points) == ("a good plan", points - 1, points)
    assert fe.award_luck(game["ann"].luck, **award).points == points


@pytest.mark.parametrize(("failed", "passed"), list(zip(FAILED, PASSED, strict=True)))
def test_l4_one_point_rerolls_a_failure(failed, passed):
    game = after(lucky(), *failed, fe.Reroll(), passed[1])
    total = None if failed[0] == TEST else 2
    assert (game.results, purse(game)) == ((fe.Result("ann", True, 2, False, False, total),), (42, 3))


@pytest.mark.parametrize("passed", PASSED)
def test_l4_a_success_is_not_rerolled(passed):
    game = waiting(lucky(), *passed)
    assert offered(game) == DEGREES
    assert refusal(game, fe.Reroll(), "only a failure") == "not-on-offer"


@pytest.mark.parametrize("failed", FAILED)
@pytest.mark.parametrize("first", REROLLS)
def test_l4_once_a_test_shared_with_the_burned_reroll(failed, first):
    assert offered(waiting(lucky(), *failed)) == REROLLS
    assert waiting(lucky(), *failed, first, failed[1]).pending is None


def test_l4_the_once_is_separate_from_fortune_redraws():
    game = waiting(
        lucky(good=3), CHECK, [1, -1], fe.Redraw(), [1, -1], fe.Reroll(), [1, -1], fe.Redraw(), [1, -1]
    )
    assert offered(game) == [fe.Redraw()]
    assert refusal(game, fe.Reroll(), "only once") == "not-on-offer"


@pytest.mark.parametrize("fumbled", FUMBLED)
def test_l4_never_a_critical_failure(fumbled):
    assert offered(waiting(lucky(), *fumbled)) == [fe.NegateCritical()]


def test_l4_only_the_present_hands_critical_matters():
    assert offered(waiting(lucky(good=1), *FUMBLED[0], fe.Redraw(), [1, -1])) == REROLLS


def test_l4_target_and_modifiers_stay_as_they_were():
    game = after(lucky(), TEST, 60, fe.Reroll(burn=True), 42)
    assert (game.results[0].succeeded, purse(game)) == (True, (39, 3))
    game = waiting(lucky(), fe.Check("ann", "quick", advantage=1), [-1, -1, -1], fe.Reroll())
    assert game.pending.count == 3


@pytest.mark.parametrize("passed", PASSED)
def test_l5_each_point_adds_a_degree_as_often_as_wanted(passed):
    game = waiting(lucky(), *passed, *[fe.AddDegree()] * 4)
    assert refusal(game, fe.AddDegree()) == "cannot-afford"
    assert (after(game).results[0].degrees, purse(game)) == (6, (42, 0))


def test_l5_a_rerolled_test_can_get_a_degree():
    assert after(lucky(), TEST, 60, fe.Reroll(), 25, fe.AddDegree()).results[0].degrees == 3


def test_l5_the_prompt_counts_the_degrees_bought():
    assert str(waiting(lucky(), TEST, 25, fe.AddDegree()).pending).endswith("a success by 3 degrees.")


def test_l5_on_cards_a_degree_is_a_bonus_green():
    assert after(lucky(), fe.Attack("ann", "orc"), [1, 1], fe.AddDegree())["orc"].health == 2


@pytest.mark.parametrize("degree", DEGREES)
def test_l5_once_one_is_bought_the_cards_cannot_be_redrawn(degree):
    game = waiting(lucky(good=1), CHECK, [1, 1], degree)
    assert refusal(game, fe.Redraw(), "no longer") == "not-on-offer"


def test_l6_one_point_changes_the_story_and_the_words_are_recorded():
    move = fe.ChangeStory("ann", "I packed the rope")
    (event,) = told(ev.LuckChanged, lucky(), move)
    assert (event.change, event.points, event.score, event.reason) == (-1, 3, 42, "I packed the rope")
    assert refusal(lucky(luck=fe.Luck(42, points=0)), move) == "cannot-afford"


def test_l6_the_story_can_be_changed_on_anyones_turn():
    game = after(lucky(), fe.StartEncounter(), fe.EndTurn(), fe.ChangeStory("ann", "rope"))
    assert (game.turn, purse(game)) == ("orc", (42, 3))


@pytest.mark.parametrize(
    ("steps", "burn", "price"),
    [
        (PASSED[0], fe.AddDegree(burn=True), 1),
        (FAILED[0], fe.Reroll(burn=True), 3),
        (FUMBLED[1], fe.NegateCritical(), 5),
        ([fe.Harm("ann", 5)], fe.IgnoreWound(), 10),
        ([fe.Kill("ann", may_cheat=True)], fe.CheatDeath(), 10),
    ],
)
def test_l7_each_burn_has_its_price_and_a_short_burn_takes_all_but_at_0_there_is_none(steps, burn, price):
    def facing(score):
        unlucky = [97, 96, 95, 94, 93][: 5 - score // 10]
        return waiting(lucky(luck=fe.Luck(score, points=0, unlucky=unlucky)), *steps)

    assert {option.move: option.price for option in facing(42).pending.options}[burn] == fe.Price(burn=price)
    assert purse(waiting(facing(42), burn)) == (42 - price, 0)
    assert purse(waiting(facing(1), burn)) == (0, 0)
    assert facing(0).pending is None


def test_l7_a_short_burn_still_buys_the_effect():
    assert after(lucky(luck=2), CHECK, [1, -1], fe.Reroll(burn=True), [1, 1]).results[0].succeeded


def test_l7_a_burn_adds_a_degree_and_spends_no_point():
    game = after(lucky(), CHECK, [1, 1], fe.AddDegree(burn=True))
    assert (game.results[0].degrees, purse(game)) == (3, (41, 4))


@pytest.mark.parametrize("fumbled", FUMBLED)
def test_l7_a_negated_critical_is_an_ordinary_failure_that_luck_cannot_reroll(fumbled):
    game = waiting(lucky(), *fumbled, fe.NegateCritical())
    assert (game.pending, game.results[0].succeeded, game.results[0].critical) == (None, False, False)


@pytest.mark.parametrize("steps", [FAILED[0], (TEST, 11)])
def test_l7_only_a_critical_failure_is_negated(steps):
    assert refusal(waiting(lucky(), *steps), fe.NegateCritical(), "no critical failure") == "not-on-offer"


def test_l7_burning_is_not_an_action_and_may_be_any_amount_at_any_time():
    burn = fe.BurnLuck("ann", 7, "the bridge holds")
    (event,) = told(ev.LuckChanged, lucky(), burn)
    assert (event.burned, event.score, event.reason) == (7, 35, "the bridge holds")
    assert after(lucky(), fe.StartEncounter(), burn).turn == "ann"
    assert purse(after(lucky(), fe.Harm("ann", 5), burn)) == (35, 3)
    game, _ = fe.play(waiting(lucky(), *FAILED[0]), burn)
    assert (purse(game), offered(game)) == ((35, 3), REROLLS)


def test_l7_the_plain_function_burns_what_is_left_and_refuses_at_0():
    assert (fe.burn_luck(LUCK, 1).score, fe.burn_luck(LUCK, 43).score) == (41, 0)
    with pytest.raises(fe.IllegalMoveError, match="no Luck left"):
        fe.burn_luck(fe.Luck(0), 1)


def test_l7_a_burn_is_of_at_least_1():
    assert refusal(lucky(), fe.BurnLuck("ann", 0, "a free wish"), "1 or more") == "bad-value"
    with pytest.raises(fe.BadValueError, match="1 or more"):
        fe.burn_luck(LUCK, 0)


@pytest.mark.parametrize(("steps", "moves"), [(PASSED[0], DEGREES), (FAILED[0], REROLLS)])
def test_l7_house_rule_burn_only_when_spent(steps, moves):
    for points, move in zip((1, 0), moves, strict=True):
        assert offered(
            waiting(lucky(luck=fe.Luck(42, points=points), burn_only_when_spent=True), *steps)
        ) == [move]


def test_l7_house_rule_burn_only_when_spent_leaves_the_other_burns_open():
    game = lucky(burn_only_when_spent=True)
    assert offered(waiting(game, *FUMBLED[0])) == [fe.NegateCritical()]
    assert offered(waiting(game, fe.Harm("ann", 5))) == [fe.IgnoreWound()]


@pytest.mark.parametrize(
    ("amount", "points", "numbers", "unlucky"),
    [(0, 6, 6, ()), (1, 5, 5, ()), (11, 4, 4, (5,)), (21, 3, 3, (5, 4)), (60, 0, 0, (5, 4, 3, 2, 1))],
)
def test_l8_the_last_lucky_number_turns_unlucky_or_is_dropped(amount, points, numbers, unlucky):
    luck = fe.burn_luck(fe.Luck(61, lucky=[1, 2, 3, 4, 5, 6]), 1 + amount)
    assert (luck.points, luck.lucky, luck.unlucky) == (points, (1, 2, 3, 4, 5, 6)[:numbers], unlucky)


def test_l8_points_below_the_new_maximum_are_kept():
    assert fe.burn_luck(fe.spend_luck(LUCK, points=2), 10).points == 2


def test_l8_a_burn_changes_later_rolls_and_never_past_ones():
    game, _ = fe.play(waiting(lucky(), TEST, 44), fe.BurnLuck("ann", 3, "a wish"))
    assert after(game).results == (fe.Result("ann", True, 4, True, False),)
    assert after(game, TEST, 44).results == (fe.Result("ann", False, 1, True, False),)


@pytest.mark.parametrize(
    ("cards", "roll", "succeeded", "critical"),
    [
        ([2, -1], 42, True, True),
        ([2, -1], 43, True, False),
        ([-2, 1], 42, False, False),
        ([-2, 1], 43, False, True),
    ],
)
def test_l9_a_major_card_and_a_roll_against_the_score_make_a_critical(cards, roll, succeeded, critical):
    assert after(lucky(), CHECK, cards, roll).results == (
        fe.Result("ann", succeeded, succeeded, critical, False, sum(cards)),
    )
    (rolled,) = told(ev.CriticalRolled, lucky(), CHECK, cards, roll)
    assert (rolled.succeeded, rolled.critical) == (succeeded, critical)


@pytest.mark.parametrize(
    ("bonus", "advantage", "cards"),
    [
        (0, 0, [2, -2]),
        (0, 0, [1, 1]),
        (0, 0, [-1, -1]),
        (-1, 0, [2, -1]),
        (-2, 0, [2, -1]),
        (1, 0, [-2, 1]),
        (2, 0, [-2, 1]),
        (0, -1, [2, 1, 1]),
        (0, 1, [-2, -1, -1]),
    ],
)
def test_l9_the_major_card_must_be_kept_and_go_the_way_of_the_total(bonus, advantage, cards):
    game = after(lucky(fl.Edge("odd", "Odd", effects=fl.BonusGreens(bonus))), fe.Give("ann", edge="odd"))
    assert isinstance(
        waiting(game, fe.Check("ann", "quick", advantage=advantage), cards).pending, fe.Decision
    )


def test_l9_the_roll_comes_after_each_draw_before_any_choice_and_nothing_is_spent_on_it():
    game = waiting(lucky(good=1), CHECK, [1, -1], fe.Reroll(), [1, 2])
    assert isinstance(game.pending, fe.RollWanted)
    assert {refusal(game, move) for move in (fe.Redraw(), fe.Reroll(), fe.AddDegree())} == {"not-on-offer"}


def test_l9_a_critical_changes_no_number():
    critical, plain = (after(lucky(), fe.Attack("ann", "orc"), [1, 2], roll) for roll in (1, 100))
    assert critical.characters == plain.characters


@pytest.mark.parametrize(
    ("answer", "health"), [([], 4), ([fe.NegateCritical()], 5), ([fe.Redraw(), [1, -1]], 5)]
)
def test_l9_effects_see_only_a_critical_that_still_stands_and_fortune_may_redraw_one(answer, health):
    wand = fl.Gear("wand", "Wand", effects=fl.On("check-over", fl.DealHarm(), when=fl.Critical()))
    game = after(lucky(wand, good=1), fe.Give("ann", gear="wand"))
    assert after(game, *FUMBLED[0], *answer)["ann"].health == health


def test_l10_whoever_ignores_being_incapacitated_keeps_acting_at_0_health():
    game = after(lucky(), fe.StartEncounter(), *IGNORING)
    assert (game["ann"].health, game["ann"].incapacitated, game.turn) == (0, False, "ann")
    assert after(game, fe.Attack("ann", "orc"), [1, 1])["orc"].health == 3
    assert told(ev.Incapacitated, lucky(), *IGNORING) == []


def test_l10_damage_that_gets_through_is_a_new_wound():
    game = after(lucky(), *IGNORING, fe.Give("ann", gear="light-armor"), fe.Harm("ann", 1, direct=False))
    assert game["ann"].standing
    game = waiting(game, fe.Harm("ann", 1))
    assert (game.pending.kind, offered(game)) == ("wound", [fe.IgnoreWound()])
    assert after(game)["ann"].incapacitated


def test_l10_healing_ends_the_ignoring():
    ann = after(lucky(), *IGNORING, fe.Heal("orc", "ann"), [2, -1])["ann"]
    assert (ann.health, ann.ignoring_wound) == (1, False)


def test_l10_the_burn_is_offered_only_when_the_wound_happens():
    game = waiting(lucky(), fe.Harm("ann", 5))
    assert refusal(game, fe.CheatDeath()) == "not-on-offer"
    assert refusal(after(game), fe.IgnoreWound()) == "nothing-pending"


def test_l10_a_condition_marked_as_a_wound_can_be_ignored():
    maim = fe.SetCondition("ann", "maimed")
    ignored, suffered = after(lucky(MAIMED), maim, fe.IgnoreWound()), after(lucky(MAIMED), maim)
    assert ignored["ann"].conditions == (fe.Status("test:maimed", ignored=True),)
    assert [waiting(game, CHECK).pending.count for game in (ignored, suffered)] == [2, 3]
    assert waiting(suffered, maim).pending is None
    assert after(ignored, maim)["ann"].conditions == suffered["ann"].conditions


def test_l10_an_ignored_wound_that_is_dealt_again_is_a_new_wound():
    claw = fl.Power("claw", "Claw", effects=fl.Ability(then=fl.AddCondition("maimed", aim="target")))
    maim = fe.Use("orc", "claw", "ann")
    game = waiting(lucky(MAIMED, claw, orc={"edge": "claw"}), maim, fe.IgnoreWound(), maim)
    assert offered(game) == [fe.IgnoreWound()]


def test_l10_another_condition_cannot_be_ignored():
    assert waiting(lucky(attrs.evolve(MAIMED, wound=False)), fe.SetCondition("ann", "maimed")).pending is None


def test_l10_the_gm_permits_cheating_one_death():
    assert waiting(lucky(), fe.Kill("ann"))["ann"].dead
    game = waiting(lucky(DOOM, orc={"edge": "doom"}), fe.Use("orc", "doom", "ann"))
    assert (game.pending.who, offered(game)) == (fe.GM, [fe.PermitCheatDeath()])
    assert refusal(game, fe.CheatDeath(), "first permit") == refusal(game, fe.Soak()) == "not-on-offer"
    assert after(game)["ann"].dead
    game = waiting(game, fe.PermitCheatDeath())
    assert (game.pending.who, purse(game), after(game)["ann"].dead) == ("ann", (42, 4), True)
    assert waiting(game, fe.CheatDeath(), fe.Use("orc", "doom", "ann")).pending.who is fe.GM


@pytest.mark.parametrize("death", [fe.Kill("ann"), fe.Use("orc", "doom", "ann")])
def test_l10_house_rule_cheat_death_permits_all(death):
    game = waiting(lucky(DOOM, orc={"edge": "doom"}, cheat_death=True), death)
    assert (game.pending.who, offered(game)) == ("ann", [fe.CheatDeath()])


def test_l10_the_survivor_is_out_of_play_until_the_encounter_ends_and_comes_back_incapacitated():
    cheat = fe.Kill("ann", may_cheat=True), fe.CheatDeath()
    game = after(lucky(), fe.StartEncounter(), *cheat)
    assert (game["ann"].away, game.turn) == (True, "orc")
    for move in (fe.Heal("orc", "ann"), fe.Attack("orc", "ann"), CHECK):
        refusal(game, move, "out of play")
    for ann in (after(game, fe.EndEncounter())["ann"], after(lucky(), *cheat)["ann"]):
        assert (ann.health, ann.incapacitated, ann.away, ann.dead) == (0, True, False, False)


def test_l10_the_dead_do_not_come_back_when_the_encounter_ends():
    assert told(ev.Returned, lucky(), fe.StartEncounter(), fe.Kill("ann"), fe.EndEncounter()) == []
