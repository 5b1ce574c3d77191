from fractions import Fraction

import pytest
from hypothesis import given

import fortune_engine as fe
import oracles
from fortune_engine import odds
from generated import advantages, counts, decks, symmetric_decks

# (cards, advantage): the chance of each net, by enumeration. Disadvantage mirrors advantage.
NETS = {
    (1, 0): {-2: "1/10", -1: "2/5", 1: "2/5", 2: "1/10"},
    (1, 1): {-1: "2/9", 1: "26/45", 2: "1/5"},
    (1, -1): {-2: "1/5", -1: "26/45", 1: "2/9"},
    (2, 0): {-3: "4/45", -2: "2/15", -1: "4/45", 0: "17/45", 1: "4/45", 2: "2/15", 3: "4/45"},
    (2, 1): {-2: "1/12", 0: "1/3", 1: "1/12", 2: "17/60", 3: "13/60"},
    (2, -1): {-3: "13/60", -2: "17/60", -1: "1/12", 0: "1/3", 2: "1/12"},
    (3, 0): {
        -4: "1/20",
        -3: "1/30",
        -2: "2/15",
        -1: "7/30",
        0: "1/10",
        1: "7/30",
        2: "2/15",
        3: "1/30",
        4: "1/20",
    },
    (3, 1): {-3: "1/42", -1: "4/21", 0: "1/21", 1: "2/7", 2: "4/21", 3: "1/10", 4: "17/105"},
    (3, -1): {-4: "17/105", -3: "1/10", -2: "4/21", -1: "2/7", 0: "1/21", 1: "4/21", 3: "1/42"},
}


@pytest.mark.parametrize(("count", "advantage"), NETS)
def test_the_known_nets(count, advantage):
    assert odds.draw(count, advantage=advantage) == {
        n: Fraction(p) for n, p in NETS[count, advantage].items()
    }


@given(decks, counts, advantages)
def test_a_draw_equals_brute_force_and_icepool_and_sums_to_one(deck, count, advantage):
    ours = odds.draw(count, advantage, deck=deck)
    assert ours == oracles.net(deck, count, advantage)
    assert ours == oracles.as_fractions(oracles.icepool_net(deck, count, advantage))
    assert sum(ours.values()) == 1


@given(symmetric_decks, counts, advantages)
def test_a_symmetric_deck_gives_a_symmetric_net(deck, count, advantage):
    assert odds.draw(count, advantage, deck=deck) == odds.draw(count, -advantage, deck=deck).map(lambda n: -n)
    assert odds.draw(count, deck=deck).mean() == 0


@given(decks, counts, advantages)
def test_advantage_never_makes_any_at_least_less_likely(deck, count, advantage):
    less, more = (odds.draw(count, k, deck=deck) for k in (advantage, advantage + 1))
    assert all(more.at_least(n) >= less.at_least(n) for n in range(-10, 11))


def test_the_largest_deck_is_counted_not_dealt():
    net = odds.draw(200, deck={-2: 10, -1: 90, 1: 70, 2: 30})
    assert net == {-20 - 90 + 70 + 60: 1}


@pytest.mark.parametrize(
    ("count", "error", "words"),
    [
        (100_000, fe.LimitError, "limit is the 10"),
        (0, fe.BadValueError, "1 or more"),
        ("3", fe.BadValueError, "whole"),
    ],
)
def test_a_draw_that_cannot_be_made_is_refused(count, error, words):
    with pytest.raises(error, match=words):
        odds.draw(count)
