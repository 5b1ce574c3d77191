"""Sensible play spends a point where it does some good, and keeps it where it does none."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, waiting

MISS, HIT = fe.Drew([-1, -1]), fe.Drew([1, 1])


def test_one_who_is_far_ahead_redraws_a_felling_blow_and_hoards_nothing_for_a_soak():
    """Any hit fells the orc, and neither foe has a weapon."""
    ann = {
        "tough": 3,
        "quick": 2,
        "smart": 1,
        "gear": ["cannon", "heavy-armor"],
        "health": 3,
        "fortune": fe.Fortune(good=1),
    }
    foes = {"orc": {"quick": 1, "max_health": 4}, "elf": {"quick": 1, "max_health": 9}}
    game = duel(fl.Gear("cannon", "Cannon", rating=8), ann=ann, manual=True, **foes)
    game = waiting(game, fe.StartEncounter(), fe.Attack("ann", "orc"), MISS)
    assert odds.sensible_answer(game) == fe.Redraw()


@pytest.mark.parametrize(("attacker", "answer"), [("ann", fe.React), ("orc", fe.Accept)])
def test_an_extra_action_is_bought_only_in_ones_own_turn(attacker, answer):
    """Ann draws in the orc's turn to soak."""
    haste = fl.Edge("haste", "Haste", effects=fl.Reaction(then=fl.ExtraAction(), cost=fl.Cost(health=1)))
    ann = {"gear": "sword", "edge": "haste", "fortune": fe.Fortune(good=1)}
    game = after(duel(haste, ann=ann, manual=True), fe.StartEncounter())
    own = [fe.Attack("ann", "orc"), HIT]
    soaking = [fe.EndTurn(), fe.Attack("orc", "ann"), HIT, fe.Soak(), HIT]
    assert isinstance(odds.sensible_answer(waiting(game, *(own if attacker == "ann" else soaking))), answer)
