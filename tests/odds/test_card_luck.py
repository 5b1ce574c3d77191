"""The luck of the cards may be any measure at all, so long as it comes to nothing on average."""

import gc

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.simulated.card_luck import above_usual, strengths
from fortune_engine.testing import script
from helpers import duel

GAME = duel(ann={"gear": "sword", "health": 2, "fortune": fe.Fortune(1, 1)}, manual=True)
DRAWS = {
    "a PC's attack": ([fe.Attack("ann", "orc", advantage=1)], 1),
    "an NPC's attack": ([fe.Attack("orc", "ann")], -1),
    "a soak": ([fe.Attack("orc", "ann"), [1, 1], fe.Soak()], 1),
    "a healing": ([fe.Heal("ann", "ann")], 1),
    "a check": ([fe.Check("ann", "smart")], 1),
}


@pytest.mark.parametrize(("steps", "sign"), DRAWS.values(), ids=DRAWS)
def test_it_is_nothing_on_average_and_favours_whoever_draws_well(steps, sign):
    table = table_of(script(GAME, *steps, finish=False)[0])
    drawing, sides = table.stack[-1], strengths(table.values())
    hands = dict(drawing.outcomes(table))
    luck = {hand: above_usual(table, drawing.terms, hand, sides, 0.5) for hand in hands}
    # Each is rounded to a whole number.
    assert abs(sum(luck[hand] * ways for hand, ways in hands.items())) <= sum(hands.values()) / 2
    assert sign * luck[max(hands, key=sum)] > 1_000 > 0 > sign * luck[min(hands, key=sum)]


@pytest.mark.parametrize("collecting", [True, False])
def test_a_simulation_leaves_the_cycle_collector_as_it_was_even_if_it_fails(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(fe.PolicyError):
            odds.simulate(GAME, runs=1, tactics=lambda game, who: 1 / 0)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
