"""A catalogue lists a rulebook's content under titles."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.flavor.references import KINDS
from helpers import rules_with

RULES = rules_with(
    fl.CharacterType("knight", "Knight"),
    fl.Edge("ace", "Ace", "You fly\n  well.", effects=[fl.Advantage(situation="piloting")]),
    fl.Power("zap", "Zap"),
    fl.Hindrance("shy", "Shy"),
    fl.Gear("dirk", "Knife", rating=2),
    fl.HealingMethod("tea", "Tea"),
    fl.Condition("dizzy", "Dizzy"),
    fl.Counter("mud", "Mud"),
    fl.Npc("orc", "Orc"),
    fl.Clock("doom", "Doom", size=4),
    fl.GenreRule("old-days", "Old Days", lacks=["pistol", "rifle"]),
)


def names(*kind, **keywords):
    return [entry.name for entry in fe.catalogue(RULES, *kind, **keywords).entries]


def test_every_entry_of_every_kind_is_listed_once():
    entries = fe.catalogue(RULES).entries
    assert sorted((e.kind, e.id) for e in entries) == sorted((e.kind, e.id) for e in RULES.content)
    assert {entry.kind for entry in entries} == set(KINDS)


def test_sections_have_titles():
    sections = fe.catalogue(RULES, flavor="test").sections
    assert [(title, entry.name) for title, (entry,) in sections.items()] == [
        ("Genre rules", "Old Days"),
        ("Character types", "Knight"),
        ("Edges", "Ace"),
        ("Powers", "Zap"),
        ("Hindrances", "Shy"),
        ("Gear", "Knife"),
        ("Healing", "Tea"),
        ("Conditions", "Dizzy"),
        ("Counters", "Mud"),
        ("Clocks", "Doom"),
        ("NPCs", "Orc"),
    ]


def test_it_is_narrowed_by_kind_and_by_flavor():
    assert names("edge", flavor="Test") == ["Ace", "Zap"]
    assert names("power") == ["Zap"]
    assert "Tea" not in names("healing", flavor="core")
    assert str(fe.catalogue(RULES, "clock", flavor="core")) == "There is nothing to list."


def test_the_text_has_names_descriptions_and_effects():
    effect = fl.Advantage(situation="piloting")
    text = f"Edges\n  Ace\n    You fly well.\n    - {effect}\nPowers\n  Zap"
    assert str(fe.catalogue(RULES, "edge", flavor="test")) == text


def test_gear_that_the_genre_lacks_is_marked():
    lacked = [entry.label for entry in fe.catalogue(RULES).entries if not entry.offered]
    assert lacked == ["Pistol (not offered in this genre)", "Rifle (not offered in this genre)"]


def test_namesakes_are_told_apart():
    knives = [entry.label for entry in fe.catalogue(RULES, "gear").entries if entry.name == "Knife"]
    assert knives == ["Knife (core:knife)", "Knife (test:dirk)"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [({"kind": "gears"}, "Did you mean 'gear'"), ({"flavor": "tset"}, "Did you mean 'test'")],
)
def test_a_wrong_kind_or_flavor_is_refused(keywords, cause):
    with pytest.raises(fe.UnknownNameError, match=cause):
        fe.catalogue(RULES, **keywords)
