"""The flavor review looks into choices, boosts and triggers that hear of others."""

import pytest

from fortune_engine import flavor as fl
from fortune_engine.testing.backward_traits import wrong_way
from fortune_engine.testing.dead_content import dead_content
from fortune_engine.testing.set_ups import set_up_for
from fortune_engine.testing.stray_tags import stray_tags
from helpers import rules_with

KI = fl.Counter("ki", "Ki", maximum=2)
STING = fl.DealHarm(aim="target")


def found(*effects, **keywords):
    rules = rules_with(KI, fl.Edge("knack", "Knack", effects=effects, **keywords))
    checks = (dead_content, stray_tags, wrong_way)
    return " ".join(str(finding) for check in checks for finding in check(rules, rules.edges))


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        (fl.On("turn-start", fl.May(STING)), "aims at the target, but turn-start has none"),
        (fl.On("hurt", fl.May(STING, cost=fl.Price(counter="ki", amount=3))), "the maximum is 2"),
        (fl.Ability(then=fl.Boost("advantage", add=1, situation="atack", until="check")), "'attack'"),
    ],
)
def test_a_fault_within_is_found(effect, fault):
    assert fault in found(effect)


@pytest.mark.parametrize(
    "effects",
    [
        [fl.On("turn-start", fl.Pick("foes", STING))],
        [fl.On("turn-start", STING, whose="foes")],
        [fl.Disadvantage(), fl.On("down", fl.RestoreHealth(aim="target"), whose="allies")],
        [fl.Reaction(to="draw", whose="ally", greens=1, when="failed")],
    ],
)
def test_what_is_sound_has_no_findings(effects):
    assert found(*effects) == ""


def test_each_choice_of_a_trait_is_reviewed():
    assert "knack-atack" in found(fl.Advantage(situation="chosen"), choices=["soak", "atack"])


def test_what_hears_of_an_ally_is_tried_beside_one():
    rules = rules_with(fl.Edge("knack", "Knack", effects=fl.On("hurt", fl.RestoreHealth(1), whose="allies")))
    game = set_up_for(rules, rules.edges[0]).game(rules, rules.edges[0])
    assert sum(character.side == "players" for character in game) > 1
