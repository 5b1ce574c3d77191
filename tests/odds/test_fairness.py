"""Seeded play against the exact odds. The seeds are fixed, so none of this can flake."""

import math
from collections import Counter
from statistics import NormalDist

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.rules import hands
from helpers import duel


def fits(seen, chances):
    """Pearson's chi-squared test at the 1 in 100,000 level, by Wilson and Hilferty's approximation."""
    runs, freedom = sum(seen.values()), len(chances) - 1
    chi_squared = sum(
        (seen[value] - runs * chance) ** 2 / (runs * chance) for value, chance in chances.items()
    )
    spread = 2 / (9 * freedom)
    limit = freedom * (1 - spread + NormalDist().inv_cdf(1 - 1e-5) * math.sqrt(spread)) ** 3
    return set(seen) <= set(chances) and chi_squared < limit


def played(move, value, runs):
    game, seen = duel(), Counter()
    for _ in range(runs):
        game, events = fe.play(game, move)
        seen[value(events)] += 1
    return seen


def nets(advantage=0, runs=12_000):
    return played(fe.Check("orc", "quick", advantage=advantage), lambda events: events[-1].total, runs)


@pytest.mark.parametrize(("advantage", "runs"), [(0, 12_000), (1, 3_000), (-2, 3_000)])
def test_played_cards_fit_the_exact_odds(advantage, runs):
    assert fits(nets(advantage, runs), odds.draw(2, advantage))


def test_the_same_test_fails_a_slightly_biased_shuffle(monkeypatch):
    fair = hands.deal

    def biased(rng, deck, size):
        """One time in five, a hand with the Major Failure is dealt again: 16.8% of hands have it, not 20%."""
        hand, rng = fair(rng, deck, size)
        luck, rng = rng.below(5)
        return fair(rng, deck, size) if -2 in hand and luck == 0 else (hand, rng)

    monkeypatch.setattr(hands, "deal", biased)
    assert not fits(nets(), odds.draw(2))


def test_played_d100_rolls_are_even():
    seen = played(fe.D100Test("orc", 50), lambda events: events[0].roll, 8_000)
    assert fits(seen, odds.Distribution(dict.fromkeys(range(1, 101), 1)))


def test_the_same_test_fails_a_d100_made_from_one_byte():
    rng, seen = fe.Rng(1), Counter()
    for _ in range(8_000):
        byte, rng = rng.below(256)
        seen[byte % 100 + 1] += 1
    assert not fits(seen, odds.Distribution(dict.fromkeys(range(1, 101), 1)))


def test_rolled_luck_is_2d10_plus_30():
    rng, seen = fe.Rng(1), Counter()
    for _ in range(2_000):
        luck, rng = fe.roll_luck(rng)
        seen[luck.score] += 1
    assert fits(seen, odds.Distribution((a + b + 30, 1) for a in range(1, 11) for b in range(1, 11)))


@pytest.mark.parametrize("bound", [3 << 510, 3 << 1022, 3 << 1100], ids=["1 block", "2 blocks", "3 blocks"])
def test_a_number_is_even_also_where_the_hash_barely_covers_the_bound(bound):
    """Taking a remainder alone would give the lowest third half the time, for the first two."""
    rng, seen = fe.Rng(1), Counter()
    for _ in range(1_500):
        number, rng = rng.below(bound)
        seen[number * 3 // bound] += 1
    assert fits(seen, odds.Distribution({0: 1, 1: 1, 2: 1}))
