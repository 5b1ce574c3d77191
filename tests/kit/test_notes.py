"""The notes on tags that are likely mistakes."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.testing import check_flavor
from fortune_engine.testing.stray_tags import stray_tags
from helpers import plugin

GAIN = fl.ChangeFortune(good=1)
WORLD = [
    fl.Npc("ghoul", "Ghoul", tags="undead"),
    fl.Gear("torch", "Torch", rating=1, tags="fire"),
    fl.Counter("dread", "Dread", effects=fl.Disadvantage(per="dread", situation="climbing")),
    fl.Condition("stunned", "Stunned", helpless=True),
    fl.Clock("alarm", "Alarm"),
    fl.Power("howl", "Howl", effects=fl.Ability(then=fl.CallCheck("smart", situation="panic", aim="foes"))),
]


def notes(effect):
    rules = fe.load_rules(plugins=[plugin("test", fl.Edge("knack", "Knack", effects=effect), *WORLD)])
    return list(stray_tags(rules, rules.content))


@pytest.mark.parametrize(
    ("effect", "meant"),
    [
        (fl.Advantage(situation="atack"), "'attack'"),
        (fl.Advantage(situation="attacks"), "'attack'"),
        (fl.Advantage(situation="adjacent"), "'close'"),
        (fl.Advantage(situation="Hand to hand"), "'melee'"),
        (fl.Advantage(situation="strength"), "'tough'"),
        (fl.Advantage(situation="panik"), "'panic'"),
        (fl.Advantage(situation="climing"), "'climbing'"),
        (fl.Advantage(when=fl.Not(fl.Tagged("rnaged"))), "'ranged'"),
        (fl.Vulnerability(situation="fier"), "'fire'"),
        (fl.Damage(situation="undead"), "Is('undead', of='target')"),
        (fl.Immunity(situation="stunned"), "conditions='stunned'"),
        (fl.Damage(when=fl.Is("undaed", of="target")), "'undead'"),
        (fl.Damage(when=fl.AnyOf([fl.Unhurt(), fl.Is("undaed")])), "'undead'"),
        (fl.Damage(when=fl.Is("stunned", of="target")), "Has('stunned')"),
        (fl.Damage(when=fl.Is("far", of="item")), "Tagged('far')"),
        (fl.On("counter-rose", GAIN, situation="dred"), "'dread'"),
        (fl.On("clock-filled", GAIN, situation="alram"), "'alarm'"),
    ],
)
def test_a_near_miss_says_what_was_meant(effect, meant):
    (note,) = notes(effect)
    assert (note.code, note.subject) == ("near-miss", "test:knack")
    assert f"Did you mean {meant}" in note.message


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (fl.Advantage(situation="soak", when=fl.Tagged("fire")), "'fire', but a soak has only"),
        (fl.Advantage(situation="sailing", when=fl.Tagged("soak")), "'sailing', but a soak has only"),
        (fl.On("counter-fell", GAIN, situation="attack"), "the counter's id"),
        (fl.On("turn-start", GAIN, when=fl.Tagged("night")), "turn-start has no tags"),
        (fl.Damage(when=fl.Tagged("holy")), "only when a move names it"),
        (fl.Vulnerability(situation="silver"), "only when a move names it"),
        (fl.Damage(when=fl.Is("robot", of="target")), "Choose from: undead"),
    ],
)
def test_a_tag_that_nothing_supplies_is_named(effect, words):
    (note,) = notes(effect)
    assert note.code == "unsupplied-tag"
    assert words in note.message


@pytest.mark.parametrize(
    "effect",
    [
        *(
            fl.Advantage(situation=tag)
            for tag in ("sailing", "fear", "stealing", "dealing", "hearing", "lock", "panic", "howl", "sword")
        ),
        fl.Advantage(situation=["close", "adjacent"]),
        fl.Advantage(situation=["soak", "fire"]),
        fl.Disadvantage(when=fl.Not(fl.Tagged("fleeing"))),
        fl.Damage(situation="ambush", when=[fl.Is("undead", of="target"), fl.Is("fire", of="item")]),
        fl.Reaction(soak=1, situation="fire"),
        fl.On("counter-rose", GAIN, situation="dread"),
    ],
    ids=str,
)
def test_a_story_situation_or_a_supplied_tag_has_no_note(effect):
    assert notes(effect) == []


def test_a_note_fails_nothing_and_is_in_the_text():
    keen = fl.Condition("keen", "Keen", effects=fl.Advantage(situation="atack"))
    review = check_flavor(plugin("test", keen), games=1)
    assert str(review) == (
        "Note: test:keen [near-miss]: It looks for the tag 'atack', which no rule or content sets. "
        "Did you mean 'attack'?\n\nNo findings."
    )
