"""The rules in brief are those that the table plays by."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import rules_with

SWITCHES = [field.name for field in attrs.fields(fe.HouseRules) if field.type is bool]


def marked(**house_rules):
    return [e for e in fe.rules_summary(rules_with(**house_rules)).entries if "house rule" in e.label]


def test_each_house_rule_has_a_line_of_its_own_only_while_it_is_on():
    lines = [marked(deck=fe.Deck(success=5)), *(marked(**{name: True}) for name in SWITCHES)]
    assert len({line.effects for (line,) in lines}) == len(attrs.fields(fe.HouseRules))
    usual = fe.rules_summary(rules_with()).entries
    assert (marked(), {line.effects for (line,) in lines} & {each.effects for each in usual}) == ([], set())


# D5 gives the first two. With ties, 17 of 45 pairs and 12 of 120 triples come to 0.
@pytest.mark.parametrize(
    ("house_rules", "chances"),
    [
        ({}, "50%, 31% and 45%"),
        ({"attribute_bonus": True}, "50%, 69% and 78%"),
        ({"ties_succeed": True}, "50%, 69% and 55%"),
    ],
)
def test_the_chances_follow_the_house_rules(house_rules, chances):
    assert chances in str(fe.rules_summary(rules_with(**house_rules)))


def test_a_flavors_rules_are_in_it_and_its_npcs_and_clocks_are_not():
    content = fl.Counter("mud", "Mud"), fl.Npc("yeti", "Yeti"), fl.Clock("doom", "Doom")
    summary = fe.rules_summary(rules_with(*content))
    assert [name in str(summary) for name in ("Mud", "Yeti", "Doom")] == [True, False, False]
    assert fe.loads(fe.dumps(summary)) == summary
