"""G1 to G4: checks that several people make."""

from fractions import Fraction
from itertools import product

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import (
    after,
    chances,
    duel,
    pc,
    refusal,
    reloaded,
    rules_with,
    waiting,
)
from oracles import DECK, mixed, net

ANN, BOB, ORC = (fe.Check(who, "quick") for who in ("ann", "bob", "orc"))
WIN, LOSE = [1, 1], [-1, -1]


def whole(game):
    result = game.results[-1]
    return result.succeeded, result.degrees, result.tie


def d100(target):
    """(succeeded, critical, degrees) for someone without Luck, by P2 and P3."""

    def judged(roll):
        won = roll <= 3 or (roll <= target and roll < 98)
        return won, roll <= 3 or roll >= 98, max(1, roll // 10) if won else 0

    return mixed((Fraction(1, 100), {judged(roll): 1}) for roll in range(1, 101))


def passing(shares):
    """How many of several independent chances come off."""
    found = {0: 1}
    for share in shares:
        found = mixed((p, {n + 1: share, n: 1 - share}) for n, p in found.items())
    return {(2 * n >= len(shares), n, False): p for n, p in found.items()}


def test_g1_a_group_passes_if_half_of_it_does():
    game = duel(bob={"quick": 3, "smart": 1}, orc={"quick": 1})
    assert chances(game, fe.Together([ANN, BOB]), whole) == passing([Fraction(14, 45), Fraction(9, 20)])
    shares = [Fraction(14, 45), Fraction(9, 20), Fraction(1, 2)]
    assert chances(game, fe.Together([ANN, BOB, ORC]), whole) == passing(shares)


def test_g1_on_the_d100():
    tests = [fe.D100Test("ann", 30), fe.D100Test("bob", 55), fe.D100Test("orc", 60, modifier=10)]
    assert chances(duel(bob={}), fe.Together(tests), whole) == passing(
        [Fraction(n, 100) for n in (30, 55, 70)]
    )


def test_g1_each_part_has_its_own_decisions_and_the_whole_takes_no_turn():
    game = after(duel(bob={"fortune": fe.Fortune(1, 0)}), fe.StartEncounter())
    asked = reloaded(waiting(game, fe.Together([ANN, BOB, ORC]), WIN, LOSE))
    assert (asked.pending.who, asked.pending.cards, asked.pending.total) == ("bob", (-1, -1), -2)
    over = after(asked, fe.Redraw(), [2, 1], LOSE)
    assert [(r.who, r.degrees, r.total) for r in over.results] == [
        ("ann", 2, 2),
        ("bob", 3, 3),
        ("orc", 0, -2),
        ("ann", 2, None),
    ]
    assert (over.turn, over["ann"].fortune.good) == ("ann", 1)


def test_g1_called_checks_are_no_parts_and_whoever_falls_before_their_part_fails():
    jinx = fl.On("check-over", [fl.CallCheck("tough"), fl.DealHarm(9, aim="allies")], situation="quick")
    game = after(
        duel(fl.Edge("jinx", "Jinx", effects=jinx), ann={"edge": "jinx"}, bob={}),
        fe.Together([ANN, BOB]),
        LOSE,
        WIN,
    )
    assert [(r.who, r.succeeded) for r in game.results] == [("ann", False), ("bob", False), ("ann", False)]


def test_g2_on_cards_the_higher_total_wins_even_below_1():
    pairs = product(net(DECK, 2).items(), net(DECK, 3).items())
    expected = mixed((p * q, {(a > b, abs(a - b), a == b): 1}) for (a, p), (b, q) in pairs)
    assert chances(duel(orc={"quick": 3}), fe.Contest(ANN, ORC), whole) == expected


def test_g2_on_the_d100():
    def outcome(mine, theirs):
        return "nobody" if not (mine[0] or theirs[0]) or mine == theirs else "ann" if mine > theirs else "orc"

    expected = mixed(
        (p * q, {outcome(a, b): 1}) for (a, p), (b, q) in product(d100(60).items(), d100(45).items())
    )
    contest = fe.Contest(fe.D100Test("ann", 60), fe.D100Test("orc", 45))
    found = chances(
        duel(),
        contest,
        lambda g: "nobody" if g.results[2].tie else "ann" if g.results[2].succeeded else "orc",
    )
    assert found == expected


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ((55, 21), (True, 3, False)),
        ((55, 2), (False, 1, False)),
        ((90, 41), (False, 4, False)),
        ((90, 70), (False, 0, True)),
    ],
)
def test_g2_the_margin_of_a_d100_contest(rolls, result):
    game = reloaded(waiting(duel(), fe.Contest(fe.D100Test("ann", 60), fe.D100Test("orc", 45)), rolls[0]))
    assert whole(after(game, rolls[1])) == result


def test_g3_on_cards_a_helper_gives_advantage():
    check = fe.Check("ann", "smart", helper="Bob")
    assert chances(duel(bob={}), check, lambda g: g.results[0].total) == net(DECK, 2, 1)
    game = duel(
        fl.Edge("sly", "Sly", effects=fl.Advantage()),
        ann={"edge": "sly", "fortune": fe.Fortune(1, 0)},
        bob={},
        traits_cost_fortune=True,
    )
    assert waiting(reloaded(waiting(game, check)), fe.BringIn("sly")).pending.count == 4


def test_g3_on_the_d100_a_helper_allows_one_free_reroll():
    test = fe.D100Test("ann", 40, helper="bob")
    assert chances(duel(bob={}), test, lambda g: g.results[0].succeeded)[True] == 1 - Fraction(60, 100) ** 2
    game = duel(ann={"luck": fe.Luck(42, lucky=[1, 2, 3, 4], unlucky=[97])}, bob={})
    asked = reloaded(waiting(game, test, 80))
    assert (str(asked.pending.options[1]), asked.pending.roll) == ("Reroll, with Bob's help", 80)
    assert odds.sensible_answer(asked) == fe.Reroll()
    over = waiting(asked, fe.Reroll(), 70)
    assert (over.pending, over["ann"].luck.points) == (None, 4)


def test_g4_an_extended_task_adds_up_greens_and_degrees():
    game = after(duel(), fe.SetClock("Ritual", size=6))
    check = fe.Check("ann", "smart", clock="ritual")
    assert chances(game, check, lambda g: g.clocks[0].filled) == mixed(
        (p, {max(0, n): 1}) for n, p in net(DECK, 2).items()
    )
    test = fe.D100Test("ann", 45, clock="ritual")
    assert chances(game, test, lambda g: g.clocks[0].filled) == mixed(
        (p, {n: 1}) for (_, _, n), p in d100(45).items()
    )
    game = after(reloaded(waiting(game, check, [2, 1], test)), 44)
    assert game.clocks[0].full
    assert refusal(game, check, "full already") == "no-effect"


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (fe.Contest(ANN, fe.D100Test("orc", 50)), "all cards or all d100"),
        (fe.Together([ANN, BOB]), "Bob is incapacitated"),
        (fe.Together([ANN, fe.Attack("orc", "ann")]), "not Attack"),
        (fe.Together([]), "not nothing"),
        (fe.Together([ANN, fe.Check("Ann", "smart")]), "Ann has two parts"),
        (fe.Together([ANN, fe.Check("orc", 2)]), "must be text"),
        (fe.Together([fe.LuckTest("ann")]), "Ann has no Luck"),
        (fe.Check("ann", "smart", helper="bob"), "Bob is incapacitated"),
        (fe.Check("ann", "smart", helper="ann"), "their own helper"),
        (fe.Check("ann", "smart", clock="ritual"), "no clock called 'ritual'"),
    ],
)
def test_what_makes_no_whole_is_refused_with_the_cause(move, cause):
    refusal(duel(bob={"health": 0}), move, cause)


@pytest.mark.parametrize(
    "move", [fe.Together([ANN]), fe.Contest(ANN, ORC), fe.Check("ann", "smart", helper="bob")]
)
def test_they_are_the_gms_to_call_and_can_be_sent_as_json(move):
    assert refusal(duel(bob={}), move, by="ann") == "wrong-seat"
    assert fe.from_data(fe.to_data(move)) == move


@pytest.mark.parametrize(
    ("part", "share"),
    [
        (lambda who: fe.Check(who, "quick"), Fraction(14, 45)),
        (lambda who: fe.D100Test(who, 50), Fraction(1, 2)),
    ],
)
def test_g1_a_large_group_has_exact_odds_without_its_parts_degrees(part, share):
    luck = fe.Luck(42, lucky=[1, 2, 3, 4], unlucky=[97])
    game = fe.new_game(rules_with(), [pc(rules_with(), name, luck=luck) for name in "ABCDE"])
    assert chances(game, fe.Together([part(c.id) for c in game]), whole, degrees=False) == passing(
        [share] * 5
    )
