"""E1: a situation is never lost in silence."""

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import duel, told

CONTENT = (
    fl.Edge(
        "sly",
        "Sly",
        effects=[fl.Advantage(situation=["sneaking", "lockpicking"]), fl.Ability(attribute="smart")],
    ),
    fl.Hindrance("wolf", "Wolf", effects=fl.Vulnerability(situation="silver")),
)
ANN = {"edge": "sly", "health": 1, "hindrance": fe.Homebrew("Shy", "talking")}
TABLE = duel(*CONTENT, ann=ANN, orc={"hindrance": "wolf"})
SLIP = (("sneeking", "sneaking"),)


def began(move, game=TABLE):
    _, events = fe.play(game, move, policy=fe.Spend())
    return next(event for event in events if isinstance(event, ev.CheckBegan))


@pytest.mark.parametrize(
    "move",
    [
        fe.Check("ann", "quick", situation="sneeking"),
        fe.Attack("ann", "orc", situation="sneeking"),
        fe.Heal("ann", "ann", situation="sneeking"),
        fe.Use("ann", "sly", situation="sneeking"),
    ],
)
@pytest.mark.parametrize("costly", [False, True])
def test_a_slip_goes_on_without_the_edge_and_is_named(move, costly):
    game = duel(*CONTENT, ann=ANN, traits_cost_fortune=costly)
    event = began(move, game)
    assert (event.advantage, event.near_misses) == ((), SLIP)
    assert str(event).endswith("Nothing looks for 'sneeking'. Did you mean 'sneaking'?")
    assert fe.loads(fe.dumps(event)) == event


@pytest.mark.parametrize(
    ("situation", "advantage", "slips"),
    [
        ("Lock picking", 1, ()),
        (["sneaking", "sneeking"], 1, ()),
        ("swimming", 0, ()),
        ("talkin", 0, (("talkin", "talking"),)),
    ],
)
def test_what_counts_as_a_slip(situation, advantage, slips):
    event = began(fe.Check("ann", "quick", situation=situation))
    assert (sum(line.amount for line in event.advantage), event.near_misses) == (advantage, slips)


def test_the_gms_slips_are_named_to_the_gm_alone():
    (hit,) = told(ev.Hit, TABLE, fe.Harm("orc", 1, tags="sliver"))
    check = began(fe.Check("orc", "quick", situation="sneeking"))
    assert (hit.damage, hit.near_misses, check.near_misses) == (1, (("sliver", "silver"),), SLIP)
    assert [event.near_misses for event in fe.view_events(TABLE, [hit, check], "ann")] == [(), ()]
