"""H1: a standing foe refuses a method that can do harm."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import duel, npc, pc, refusal

CONTENT = (
    fl.Condition("asleep", "Asleep", helpless=True),
    fl.Condition("bleeding", "Bleeding", effects=fl.On("turn-start", fl.DealHarm())),
    fl.Condition("blind", "Blind", effects=fl.Disadvantage()),
    fl.Condition(
        "mending", "Mending", effects=fl.On("turn-start", [fl.RestoreHealth(), fl.AddCondition("mending")])
    ),
    fl.Counter("rads", "Rads", effects=fl.Vulnerability(per="rads")),
)
CURE = fe.Heal("ann", "orc", method="cure")


def curing(consequence, **orc):
    return duel(*CONTENT, fl.HealingMethod("cure", "Cure", otherwise=consequence), orc={"health": 1} | orc)


def test_hot_iron_is_no_way_round_armor():
    rules = fe.load_rules("sword-and-sorcery")
    game = fe.new_game(rules, [pc(rules, "Ann"), npc(rules, "Orc", health=1, gear="heavy-armor")])
    assert refusal(game, fe.Heal("ann", "orc", method="hot-iron"), "can do harm") == "bad-target"


@pytest.mark.parametrize(
    "harm",
    [
        fl.DealHarm(aim="target"),
        fl.DealHarm(aim="foes"),
        fl.Slay(aim="target"),
        fl.CallCheck("tough", aim="target", failure=fl.DealHarm(aim="target")),
        *(fl.AddCondition(name, aim="target") for name in ("asleep", "bleeding", "blind")),
        fl.MoveCounter("rads", aim="target"),
    ],
    ids=lambda harm: harm.describe(),
)
def test_only_a_standing_foe_refuses(harm):
    assert refusal(curing(harm), CURE) == "bad-target"
    assert fe.why_not(curing(harm, health=0), CURE) is None
    assert fe.why_not(curing(harm, side=fe.PLAYERS), CURE) is None


@pytest.mark.parametrize(
    "harmless",
    [fl.DealHarm(), fl.AddCondition("mending", aim="target"), fl.MoveCounter("rads", -1, aim="target")],
)
def test_a_foe_takes_what_cannot_hurt_them(harmless):
    assert fe.why_not(curing(harmless), CURE) is None
