import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, waiting

CURE = fe.Heal("ann", "orc", method="cure")
CONTENT = (
    fl.Gear("kit", "Kit", uses=1),
    fl.Condition("ill", "Ill"),
    fl.Edge("medic", "Medic", effects=fl.Healing()),
)


def curing(ann=(), health=1, **method):
    orc = {"health": health, "tough": 4, "side": fe.PLAYERS}
    return duel(fl.HealingMethod("cure", "Cure", **method), *CONTENT, ann=ann, orc=orc)


@pytest.mark.parametrize(
    ("method", "cards", "health"),
    [
        ({"amount": 1, "per_green": 2}, [[1, 1]], 6),
        ({"amount": 3}, [[1, -1]], 1),
        ({"amount": "Tough", "per_green": 0}, [[1, 1]], 5),
        ({"attribute": None, "amount": 2}, [], 3),
        ({"then": fl.RestoreHealth(1, per_green=1, aim="target")}, [[1, 1]], 6),
        ({"otherwise": fl.DealHarm(aim="target")}, [[1, -1]], 0),
    ],
)
def test_how_much_a_method_heals(method, cards, health):
    assert after(curing(**method), CURE, *cards)["orc"].health == health


@pytest.mark.parametrize("situation", ["healing", "cure", "herbs", "kit", "tough"])
def test_a_methods_attribute_and_situation(situation):
    ann = {"tough": 3, "smart": 1, "gear": "kit", "edge": fe.Homebrew("Deft", situation)}
    assert waiting(curing(ann, attribute="tough", tags="herbs", gear="kit"), CURE).pending.count == 4


def test_a_method_needs_its_gear_and_spends_a_use_win_or_lose():
    assert refusal(curing(gear="kit"), CURE, "does not carry: kit") == "not-carried"
    game = after(curing({"gear": ["kit", "kit"]}, gear="kit"), CURE, [1, -1], CURE, [1, -1])
    assert refusal(game, CURE, "0 uses") == "cannot-afford"


def test_a_method_has_a_cost():
    game = after(curing({"fortune": fe.Fortune(1)}, cost=fl.Price(good=1)), CURE, [1, -1])
    assert refusal(game, CURE) == "cannot-afford"


def test_a_method_may_cost_several_uses():
    assert (
        refusal(curing({"gear": "kit"}, gear="kit", cost=fl.Price(uses=2)), CURE, "costs 2")
        == "cannot-afford"
    )


def test_a_methods_requirements_see_the_healer_and_the_patient():
    when = [fl.Is("medic"), fl.HealthAtMost(1, of="target")]
    assert fe.why_not(curing({"tags": "medic"}, when=when), CURE) is None
    assert refusal(curing(when=when), CURE, r"only if you are medic\.") == "requirement-unmet"


def test_a_method_that_lifts_a_condition_works_on_the_unhurt():
    game = curing(health=7, attribute=None, then=fl.LiftCondition("ill", aim="target"))
    assert refusal(game, CURE) == "no-effect"
    assert after(game, fe.SetCondition("orc", "ill"), CURE)["orc"].conditions == ()


def test_a_method_that_restores_no_health_is_no_help_to_the_hurt_whatever_the_healers_bonus():
    game = curing({"edge": "medic"}, attribute=None, then=fl.LiftCondition("ill", aim="target"))
    assert refusal(game, CURE) == "no-effect"
    assert after(game, fe.SetCondition("orc", "ill"), CURE)["orc"].health == 1


def test_a_flavors_own_rest_is_the_gms_to_grant():
    rest = fe.Rest("orc", method="cure")
    assert after(curing(granted=True), rest, [1, 1])["orc"].health == 3
    assert refusal(curing(), rest, "Someone must heal with it") == "not-on-offer"
