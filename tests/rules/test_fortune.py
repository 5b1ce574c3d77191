import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from helpers import after, duel, offered, refusal, told, waiting

CHECK, ORC_CHECK = fe.Check("ann", "quick"), fe.Check("orc", "quick")


def holding(good=0, bad=0, **more):
    return {"fortune": fe.Fortune(good, bad), **more}


def test_f1_both_pools_start_at_0():
    assert (duel()["ann"].fortune.good, duel()["ann"].fortune.bad) == (0, 0)


@pytest.mark.parametrize("pool", ["good", "bad"])
def test_f1_no_pool_is_below_0(pool):
    with pytest.raises(fe.BadValueError, match="from 0 up, not -1"):
        fe.Fortune(**{pool: -1})


def test_f1_there_is_no_cap_and_both_carry_over():
    game = after(duel(ann=holding(1_000_000, 7)), CHECK, [1, 1], fe.NewSession())
    assert game["ann"].fortune == fe.Fortune(1_000_001, 7)


@pytest.mark.parametrize(
    ("cards", "good", "bad"),
    [
        ([1, 2], 1, 0),
        ([1, 1], 1, 0),
        ([2, -1], 0, 0),
        ([1, -1], 0, 0),
        ([1, -2], 0, 0),
        ([-1, -1], 0, 1),
        ([-1, -2], 0, 1),
    ],
)
def test_f2_a_net_of_2_either_way_earns_one_point(cards, good, bad):
    assert after(duel(), CHECK, cards)["ann"].fortune == fe.Fortune(good, bad)
    assert fe.earn_fortune(fe.Fortune(3, 5), sum(cards)) == fe.Fortune(3 + good, 5 + bad)


def test_f2_soak_and_healing_count():
    game = duel(ann=holding(1))
    game = after(game, fe.Attack("orc", "ann"), [1, 1], fe.Soak(), [-1, -1], fe.Heal("ann", "ann"), [1, 1])
    assert game["ann"].fortune == fe.Fortune(1, 1)


def test_f2_a_hand_that_was_redrawn_or_rerolled_earns_nothing():
    game = duel(ann=holding(1, luck=40))
    assert after(game, CHECK, [1, 1], fe.Redraw(), [1, -1])["ann"].fortune == fe.Fortune(0, 0)
    assert after(game, CHECK, [-1, -1], fe.Reroll(), [1, -1])["ann"].fortune == fe.Fortune(1, 0)


def test_f2_only_the_kept_cards_count_whatever_the_total():
    game = duel(ann={"quick": 3, "smart": 1}, attribute_bonus=True)
    assert after(game, CHECK, [1, 1, -1])["ann"].fortune == fe.Fortune(0, 0)
    assert after(game, CHECK, [1, -1, -2])["ann"].fortune == fe.Fortune(0, 1)
    assert after(duel(), fe.Check("ann", "quick", advantage=1), [1, 1, -2])["ann"].fortune == fe.Fortune(1, 0)


def test_f2_a_bought_green_earns_nothing():
    assert after(duel(ann={"luck": 40}), CHECK, [2, -1], 99, fe.AddDegree())["ann"].fortune.good == 0


def test_f2_it_cannot_pay_for_a_redraw_of_the_same_check():
    game = waiting(duel(ann={"luck": 40}), CHECK, [1, 1])
    assert refusal(game, fe.Redraw()) == "cannot-afford"


def test_f3_any_result_is_redrawn_as_often_as_the_player_can_pay_and_the_new_cards_stand():
    game = waiting(duel(ann=holding(2)), CHECK, [1, 2], fe.Redraw(), [1, -1], fe.Redraw(), [1, -2])
    assert (game.pending, game["ann"].fortune) == (None, fe.Fortune(0, 0))
    assert game.results == (fe.Result("ann", False, 0, False, False, -1),)


def test_f3_a_redraw_costs_1_good_fortune():
    game = waiting(duel(ann=holding(2, 2)), CHECK, [1, -1])
    assert (game.pending.who, game.pending.options[1].price) == ("ann", fe.Price(good=1))
    assert waiting(game, fe.Redraw())["ann"].fortune == fe.Fortune(1, 2)


def test_f3_a_redraw_keeps_the_modifiers():
    game, move = duel(ann=holding(1), attribute_bonus=True), fe.Check("ann", "quick", advantage=1)
    drawn = told(ev.CardsDrawn, game, move, [-1, -1, -1], fe.Redraw(), [1, -2, 1])
    assert [hand.total for hand in drawn] == [-1, 3]


def test_f3_good_fortune_redraws_only_ones_own_check():
    game = duel(ann=holding(1), bob=holding(1))
    assert waiting(game, ORC_CHECK, [1, 1]).pending is None
    assert refusal(waiting(game, CHECK, [1, -1]), fe.Redraw(payer="bob"), "own good") == "not-on-offer"


def test_f3_a_pc_has_no_choice_of_pools():
    game = duel(ann=holding(1, 1), bob=holding(1, 2))
    assert offered(waiting(game, CHECK, [1, -1])) == [fe.Redraw()]


def test_f3_the_plain_function_spends_one_point_and_refuses_an_empty_pool():
    assert fe.spend_fortune(fe.Fortune(1, 2)) == fe.Fortune(0, 2)
    assert fe.spend_fortune(fe.Fortune(2, 1), pool="bad") == fe.Fortune(2, 0)
    for fortune, pool in ((fe.Fortune(0, 1), "good"), (fe.Fortune(1, 0), "bad")):
        with pytest.raises(fe.IllegalMoveError, match=f"no {pool} fortune"):
            fe.spend_fortune(fortune, pool=pool)


def test_f4_the_gm_redraws_an_npcs_check_with_bad_fortune():
    game = waiting(duel(ann=holding(1, 2)), ORC_CHECK, [1, 2])
    assert (game.pending.who, game.pending.options[1].price) == (fe.GM, fe.Price(bad=1))
    game = after(game, fe.Redraw(), [1, -1], fe.Redraw(), [2, -1])
    assert (game["ann"].fortune, game.results[0].degrees) == (fe.Fortune(1, 0), 1)


def test_f4_any_pcs_pool_pays_conscious_or_not():
    game = waiting(duel(ann=holding(bad=1, health=0), bob=holding(bad=2)), ORC_CHECK, [1, -1])
    assert offered(game) == [fe.Redraw(), fe.Redraw(payer="ann")]
    for move, pools in ((fe.Redraw(), [1, 1]), (fe.Redraw(payer="Ann"), [0, 2])):
        assert [waiting(game, move)[who].fortune.bad for who in ("ann", "bob")] == pools


def test_f4_of_equal_pools_the_first_pays_unless_another_is_named():
    game = waiting(duel(ann=holding(bad=1), bob=holding(bad=1)), ORC_CHECK, [1, -1])
    assert offered(game) == [fe.Redraw(), fe.Redraw(payer="bob")]


def test_f4_an_empty_pool_cannot_pay():
    game = waiting(duel(ann=holding(bad=1), bob={}), ORC_CHECK, [1, -1])
    assert offered(game) == [fe.Redraw()]
    assert refusal(game, fe.Redraw(payer="bob")) == "cannot-afford"


def test_f4_bad_fortune_does_not_redraw_a_pcs_check():
    assert waiting(duel(ann=holding(bad=3)), CHECK, [1, 1]).pending is None
