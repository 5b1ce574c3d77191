"""A degree is worth asking about only if it could change something."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, waiting

ANN, BOB, ORC = (fe.Check(who, "quick") for who in ("ann", "bob", "orc"))
TASK, TWO = fe.Check("ann", "quick", clock="wall"), [1, 1]
LUCKY = {"luck": 42, "fortune": fe.Fortune(good=1)}


@pytest.mark.parametrize(
    ("steps", "enough"),
    [
        ([ANN, TWO], True),
        ([ANN, [1, -1]], False),
        ([fe.LuckTest("ann"), 20], True),
        ([fe.Together([ANN, BOB]), TWO], True),
        ([fe.Contest(ANN, ORC), TWO], False),
        ([fe.Contest(ORC, ANN), [1, -1], TWO], True),
        ([fe.Contest(ORC, ANN), TWO, TWO], False),
        ([fe.Contest(fe.D100Test("orc", 90), fe.LuckTest("ann")), 88, 20], False),
        ([fe.SetClock("wall", size=2), TASK, TWO], True),
        ([fe.SetClock("wall", size=3), TASK, TWO], False),
        ([fe.SetClock("wall", size=3), fe.Together([TASK, BOB]), TWO], False),
        ([fe.Harm("bob", 2), fe.Heal("ann", "bob"), TWO], True),
        ([fe.Harm("bob", 3), fe.Heal("ann", "bob"), TWO], False),
        ([fe.Harm("orc", 3), fe.Attack("ann", "orc"), TWO], True),
        ([fe.Attack("ann", "orc"), TWO], False),
    ],
)
def test_degrees_matter_to_sheets_clocks_and_contests(steps, enough):
    game = waiting(duel(ann=LUCKY, bob={}), *steps)
    assert (game.pending.about, odds.is_good_enough(game)) == ("ann", enough)


@pytest.mark.parametrize(
    ("effect", "enough"),
    [
        (fl.On("check-over", fl.ChangeFortune(good=1), when="greens >= 4"), False),
        (fl.Reaction("Push", cost=fl.Price(good=1), greens=1), True),
        (fl.Reaction("Rally", cost=fl.Price(good=1), then=fl.RestoreHealth()), False),
    ],
)
def test_a_flavor_can_make_it_worth_asking(effect, enough):
    game = waiting(duel(fl.Edge("x", "X", effects=effect), ann=LUCKY | {"edge": "x", "health": 1}), ANN, TWO)
    assert odds.is_good_enough(game) == enough


def test_only_a_waiting_success_is_good_enough():
    assert not odds.is_good_enough(after(duel(ann=LUCKY), ANN, TWO))
