from fractions import Fraction

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, waiting

GRIT = fl.Price(counter="grit")
CONTENT = fl.Counter(
    "grit",
    "Grit",
    effects=[fl.Reaction("Again", cost=GRIT, redraw=True), fl.Reaction("Brace", cost=GRIT, soak=1)],
)
GAME = duel(CONTENT, ann={"counters": {"grit": 2}}, orc={"counters": {"grit": 1}})
REACTING = fe.Spend(reactions=True)


@pytest.mark.parametrize(
    ("policy", "steps", "answer"),
    [
        (REACTING, [fe.Check("ann", "quick"), [1, -1]], fe.React("test:again")),
        (REACTING, [fe.Check("ann", "quick"), [1, 1]], fe.Accept()),
        (REACTING, [fe.Harm("ann", 2, direct=False)], fe.React("test:brace")),
        (REACTING, [fe.Check("orc", "quick"), [1, -1]], fe.Accept()),
        (attrs.evolve(REACTING, gm=True), [fe.Check("orc", "quick"), [1, -1]], fe.React("test:again")),
        (fe.Spend(redraw=True, soak=True), [fe.Check("ann", "quick"), [1, -1]], fe.Accept()),
    ],
)
def test_spend_reacts_to_a_failure_or_a_hit_only_if_asked_to(policy, steps, answer):
    assert policy(waiting(GAME, *steps)) == answer


def test_a_reaction_counts_once_in_the_odds():
    ends = odds.move(GAME, fe.Check("ann", "quick"), policy=REACTING)
    assert ends.chance(lambda game: game.results[0].succeeded) == 1 - Fraction(31, 45) ** 2
    assert after(GAME, fe.Harm("ann", 2, direct=False), fe.React("brace"))["ann"].counter("grit") == 1


def test_an_amount_of_nothing_is_not_taken_for_free():
    with pytest.raises(fe.BadValueError, match="needs counter="):
        fl.Price(amount=2)
