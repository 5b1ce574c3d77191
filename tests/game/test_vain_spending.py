"""`Spend` does not pay for a reaction that cannot make the check succeed."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import duel, pc, waiting

REACTING, CHECK = fe.Spend(reactions=True), fe.Check("ann", "quick")
GRIT = fl.Price(counter="grit")


def gritty(*effects, grit=2, **house_rules):
    return duel(fl.Counter("grit", "Grit", effects=effects), ann={"counters": {"grit": grit}}, **house_rules)


@pytest.mark.parametrize(("cards", "taken"), [([-2, -1], False), ([-2, 1], False), ([-1, 1], True)])
def test_one_green_is_bought_only_for_a_tie(cards, taken):
    rules = fe.load_rules("spy-thriller")
    game = waiting(fe.new_game(rules, [pc(rules, "Ann", counters={"cover": 2})]), CHECK, cards)
    assert REACTING(game) == (fe.React("spy-thriller:break-character") if taken else fe.Accept())


def test_the_odds_pay_only_for_the_ties():
    ends = odds.move(gritty(fl.Reaction("Push", cost=GRIT, greens=1)), CHECK, policy=REACTING)
    # Of 45 hands, 16 are +1 -1 and one is +2 -2.
    assert ends.chance(lambda game: game["ann"].counter("grit") < 2) * 45 == 17


def test_a_tie_is_enough_where_ties_succeed():
    game = gritty(fl.Reaction("Push", cost=GRIT, greens=1), ties_succeed=True)
    assert REACTING(waiting(game, CHECK, [-2, 1])) == fe.React("test:push")


@pytest.mark.parametrize(
    ("second", "grit", "answer"),
    [(1, 2, fe.React("test:push")), (1, 1, fe.Accept()), (2, 2, fe.React("test:heave"))],
)
def test_two_are_added_up_only_if_both_are_needed_and_can_be_paid(second, grit, answer):
    push, heave = fl.Reaction("Push", cost=GRIT, greens=1), fl.Reaction("Heave", cost=GRIT, greens=second)
    assert REACTING(waiting(gritty(push, heave, grit=grit), CHECK, [-2, 1])) == answer


@pytest.mark.parametrize(("penalty", "answer"), [(-2, fe.React("test:again")), (-3, fe.Accept())])
def test_a_redraw_is_bought_only_if_some_hand_would_do(penalty, answer):
    game = gritty(fl.Reaction("Again", cost=GRIT, redraw=True), fl.BonusGreens(penalty))
    assert REACTING(waiting(game, CHECK, [-1, 1])) == answer
