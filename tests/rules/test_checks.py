from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, offered, refusal, told, waiting

DECK = [-2, -1, -1, -1, -1, 1, 1, 1, 1, 2]
CHECK = fe.Check("ann", "quick")
UNEVEN = {"tough": 1, "quick": 2, "smart": 3}


def chance(game, move, size):
    """How often a check succeeds, over every hand of the ten cards."""
    hands = Counter(combinations(DECK, size))
    won = sum(ways * after(game, move, hand).results[0].succeeded for hand, ways in hands.items())
    return Fraction(won, hands.total())


def draws(times, *arguments, **keywords):
    rng = fe.Rng(1)
    for _ in range(times):
        drawn, rng = fe.draw(rng, *arguments, **keywords)
        yield drawn


def test_d1_the_deck_has_ten_cards():
    assert sorted(fe.draw(fe.Rng(1), 10)[0].cards) == list(fe.Deck().cards) == DECK


def test_d1_every_draw_is_from_the_whole_deck_freshly_shuffled():
    seen = Counter(drawn.cards for drawn in draws(4500, 2))
    for (first, second), times in seen.items():
        expected = 4500 * DECK.count(first) * (DECK.count(second) - (first == second)) / 90
        assert abs(times - expected) < 4 * expected**0.5
    assert len(seen) == 14
    assert after(duel(), CHECK, [2, -2], CHECK, [2, -2]).results[0].tie


def test_d1_any_three_cards_can_come_in_any_order():
    assert {drawn.cards for drawn in draws(2000, 3)} == set(permutations(DECK, 3))


@pytest.mark.parametrize(
    "deck",
    [
        fe.Deck(major_failure=0, failure=1, success=1, major_success=3),
        [2, -1, 2, 1, 2],
        {-1: 1, 1: 1, 2: 3},
    ],
)
def test_d1_house_rule_deck_swaps_in_another_mix(deck):
    assert sorted(fe.draw(fe.Rng(1), 5, deck=deck)[0].cards) == [-1, 1, 2, 2, 2]
    game = duel(deck=deck, orc={"quick": 5})
    assert fe.play(game, fe.Check("orc", "quick"))[0].results[0].degrees == 6
    assert after(game, CHECK, [2, 2]).results[0].degrees == 4
    assert refusal(waiting(game, CHECK), fe.Drew([-2, 1])) == "impossible-hand"


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ([1, 1, -1, -1], "at least 5"),
        ([1, 1, 1, 1, 2], "both colours"),
        ([-1, -1, -1, -1, -2], "both colours"),
        ([1, 1, -1, -1, 3], "not 3"),
        ([1, 1, -1, -1, 0], "not 0"),
        ({1: 9, -1: -1}, "0 or more"),
    ],
)
def test_d1_house_rule_deck_needs_five_cards_and_both_colours(deck, message):
    with pytest.raises(fe.BadValueError, match=message):
        fe.HouseRules(deck=deck)


def test_d1_house_rule_deck_counts_major_cards_as_colours():
    assert fe.HouseRules(deck={-2: 2, 2: 3}).deck.cards == (-2, -2, 2, 2, 2)


@pytest.mark.parametrize(("attribute", "count"), UNEVEN.items())
def test_d2_a_check_draws_as_many_cards_as_the_attribute(attribute, count):
    assert waiting(duel(ann=UNEVEN), fe.Check("ann", attribute)).pending.count == count


@pytest.mark.parametrize(
    ("count", "advantage", "message"), [(0, 0, "1 or more"), (True, True, "whole number")]
)
def test_d2_the_plain_draw_takes_a_whole_number_of_cards_from_1_up(count, advantage, message):
    with pytest.raises(fe.BadValueError, match=message):
        fe.draw(fe.Rng(1), count, advantage)


@pytest.mark.parametrize(
    ("cards", "total", "succeeded", "greens"),
    [([2, -1], 1, True, 1), ([1, 2], 3, True, 3), ([1, -2], -1, False, 0), ([-1, -2], -3, False, 0)],
)
def test_d2_greens_and_reds_cancel(cards, total, succeeded, greens):
    (ended,) = told(ev.CheckEnded, duel(), CHECK, cards)
    assert (ended.total, ended.succeeded, ended.greens, ended.tie) == (total, succeeded, greens, False)
    assert after(duel(), CHECK, cards).results == (fe.Result("ann", succeeded, greens, False, False, total),)


def test_d2_the_total_is_the_net_plus_bonus_greens():
    game = duel(fl.Edge("sure", "Sure", effects=fl.BonusGreens(2)), ann={"edge": "sure"})
    assert after(game, CHECK, [1, -2]).results == (fe.Result("ann", True, 1, False, False, 1),)
    assert told(ev.CardsDrawn, game, CHECK, [1, -2])[0].total == 1


def test_d3_a_tie_is_reported_and_is_a_failure():
    game = after(duel(ann={"gear": "sword"}), fe.Attack("ann", "orc"), [1, -1])
    assert game.results == (fe.Result("ann", False, 0, False, True, 0),)
    assert game["orc"].health == 5
    assert fe.why_not(waiting(duel(ann={"luck": 40}), CHECK, [1, -1]), fe.Reroll()) is None


def test_d3_house_rule_ties_succeed_deals_the_weapons_rating():
    game = duel(ann={"gear": "sword"}, ties_succeed=True)
    tied = after(game, fe.Attack("ann", "orc"), [1, -1])
    assert (tied.results, tied["orc"].health) == ((fe.Result("ann", True, 0, False, True, 0),), 3)
    assert after(game, fe.Attack("ann", "orc"), [1, -2])["orc"].health == 5


def test_d3_house_rule_ties_succeed_lets_luck_add_to_a_tie_and_not_reroll_it():
    game = waiting(duel(ann={"luck": 40}, ties_succeed=True), CHECK, [1, -1])
    assert (game.pending.succeeded, game.pending.damage) == (True, 0)
    assert offered(game) == [fe.AddDegree(), fe.AddDegree(burn=True)]


@pytest.mark.parametrize(
    ("advantage", "hand", "kept", "discarded"),
    [
        (1, [1, -1, 2], (1, 2), (-1,)),
        (-1, [1, -1, 2], (1, -1), (2,)),
        (2, [2, -1, 1, -2], (2, 1), (-2, -1)),
        (-2, [2, -1, 1, -2], (-1, -2), (2, 1)),
        (50, DECK, (1, 2), tuple(DECK[:8])),
        (-50, DECK, (-2, -1), tuple(DECK[:1:-1])),
    ],
)
def test_d4_extra_cards_are_drawn_and_as_many_discarded(advantage, hand, kept, discarded):
    (drawn,) = told(ev.CardsDrawn, duel(), fe.Check("ann", "quick", advantage=advantage), hand)
    assert (drawn.cards, drawn.discarded, drawn.total) == (kept, discarded, sum(kept))


@pytest.mark.parametrize(("gm", "count"), [(0, 2), (1, 3), (-1, 3), (2, 4)])
def test_d4_edges_hindrances_and_the_gm_cancel_one_for_one(gm, count):
    game = duel(ann={"edge": fe.Homebrew("Spry", "climbing"), "hindrance": fe.Homebrew("Dizzy", "climbing")})
    assert waiting(game, fe.Check("ann", "quick", situation="climbing", advantage=gm)).pending.count == count


@pytest.mark.parametrize(("advantage", "extra"), [(0, 0), (2, 2), (-2, 2), (7, 7), (8, 7), (-8, 7)])
def test_d4_the_plain_draw_discards_the_worst_or_the_best(advantage, extra):
    sign = 1 if advantage > 0 else -1
    for drawn in draws(20, 3, advantage):
        assert (len(drawn.cards), len(drawn.discarded), drawn.net) == (3, extra, sum(drawn.cards))
        assert all(sign * kept >= sign * gone for kept in drawn.cards for gone in drawn.discarded)


def test_d4_advantage_raises_the_chance_at_attribute_1():
    # It fails only if both cards are Red: 5/10 * 4/9.
    assert chance(duel(ann=UNEVEN), fe.Check("ann", "tough", advantage=1), 2) == Fraction(7, 9)


@pytest.mark.parametrize(
    ("attribute_bonus", "chances"), [(False, ["1/2", "14/45", "9/20"]), (True, ["1/2", "31/45", "47/60"])]
)
def test_d5_the_chances_as_written_and_with_the_house_rule_attribute_bonus(attribute_bonus, chances):
    game = duel(ann=UNEVEN, attribute_bonus=attribute_bonus)
    assert [str(chance(game, fe.Check("ann", name), size)) for name, size in UNEVEN.items()] == chances


def test_d5_house_rule_attribute_bonus_lists_no_bonus_at_attribute_1():
    (began,) = told(ev.CheckBegan, duel(ann=UNEVEN, attribute_bonus=True), fe.Check("ann", "tough"), [1])
    assert began.bonus == ()
