import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import duel, told

CONTENT = (
    fl.Counter("rage", "Rage"),
    fl.Gear("wand", "Wand", rating=1, uses=3, tags="silver"),
    fl.Condition("bent", "Bent", on_item=True),
)

# Ann, who is hurt, hits the unhurt Orc with a wand and the cards +2 and +1.
HOLD = [
    fl.Tagged("Silver"),
    fl.Tagged("close"),
    fl.CardKept(2),
    fl.Succeeded(),
    fl.Succeeded(3),
    fl.Has("wand"),
    fl.Has("club", of="target"),
    fl.Has("wand", of="actor"),
    fl.Has("wand", of="item"),
    fl.Has("bent", of="item"),
    fl.Is("brave"),
    fl.Is("fey", of="target"),
    fl.Is("silver", of="item"),
    fl.CounterAtLeast("rage", 2),
    fl.HealthAtMost(4),
    fl.HealthAtMost(5, of="target"),
    fl.Unhurt(of="target"),
    fl.FortuneAtLeast(good=1),
    fl.FortuneAtLeast(good=1, bad=2),
    fl.UsesLeft(2),
    fl.DamageAtLeast(0),
    fl.AnyOf([fl.Failed(), fl.Succeeded()]),
]
FAIL = [
    fl.Tagged("far"),
    fl.CardKept(-2),
    fl.Succeeded(4),
    fl.Failed(),
    fl.Critical(),
    fl.InEncounter(),
    fl.Has("club"),
    fl.Has("club", of="item"),
    fl.Is("fey"),
    fl.CounterAtLeast("rage", 3),
    fl.CounterAtLeast("rage", of="target"),
    fl.HealthAtMost(3),
    fl.Unhurt(),
    fl.FortuneAtLeast(good=2),
    fl.FortuneAtLeast(bad=3),
    fl.UsesLeft(3),
    fl.DamageAtLeast(1),
    fl.AnyOf([fl.Failed(), fl.Critical()]),
]


def fires(when, *steps):
    probe = fl.Edge("probe", "Probe", effects=fl.On("check-over", fl.RestoreHealth(0), when=when))
    ann = {"edge": "probe", "gear": ["wand", "rock"], "health": 4, "tags": "brave", "counters": {"rage": 2}}
    game = duel(probe, *CONTENT, ann=ann | {"fortune": fe.Fortune(0, 2)}, orc={"gear": "club", "tags": "fey"})
    steps = steps or (fe.SetCondition("ann", "bent", gear="wand"), fe.Attack("ann", "orc"), [2, 1])
    return bool(told(ev.Triggered, game, *steps))


@pytest.mark.parametrize("requirement", HOLD + FAIL, ids=repr)
def test_each_requirement_and_its_opposite(requirement):
    assert fires(requirement) == (requirement in HOLD)
    assert fires(fl.Not(requirement)) == (requirement in FAIL)


@pytest.mark.parametrize(
    "requirement",
    [
        fl.Has("club", of="target"),
        fl.Is("silver", of="item"),
        fl.CounterAtLeast("rage", 0, of="target"),
        fl.HealthAtMost(9, of="target"),
        fl.Unhurt(of="target"),
        fl.FortuneAtLeast(of="target"),
        fl.UsesLeft(0),
    ],
    ids=repr,
)
def test_nothing_holds_of_a_target_or_an_item_that_is_not_there(requirement):
    assert not fires(requirement, fe.Check("ann", "quick"), [1, 1])


def test_every_entry_of_when_must_hold():
    assert fires(HOLD)
    assert not fires([*HOLD, fl.Failed()])


def test_a_tie_has_failed():
    assert fires([fl.Failed(), fl.Not(fl.Succeeded())], fe.Check("ann", "quick"), [1, -1])


def test_an_unlimited_item_always_has_uses_left_and_an_encounter_is_seen():
    steps = fe.StartEncounter(), fe.Attack("ann", "orc", weapon="rock"), [1, -1]
    assert fires([fl.UsesLeft(99), fl.InEncounter()], *steps)
