"""What an event or an error says in English is in its fields too."""

import pickle

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from helpers import (
    after,
    duel,
    told,
)
from new_effects import CONTENT

ANN = ev.Ref("ann", "Ann")


@pytest.mark.parametrize(
    ("move", "template", "fields"),
    [
        (
            fe.Attack("orc", "ann"),
            "It is {turn}'s turn, not {who}'s.",
            {"turn": ANN, "who": ev.Ref("orc", "Orc")},
        ),
        (
            fe.Attack("ann", "ork"),
            "There is no {what} called {name!r}. Did you mean {nearest!r}?",
            {"what": "character", "name": "ork", "nearest": "orc"},
        ),
        (
            fe.Attack("ann", "orc", weapon="seal"),
            "{weapon} is not a weapon.",
            {"weapon": ev.Ref("test:seal", "Seal")},
        ),
        (
            fe.Use("ann", "ward"),
            "{who}'s {item} has {held} uses left, and that costs {needs}.",
            {"who": ANN, "item": ev.Ref("test:ward", "Ward"), "held": 0, "needs": 1},
        ),
        (fe.Accept(), "Nothing is pending, so there is nothing to answer.", {}),
    ],
)
def test_an_error_has_its_template_and_fields(move, template, fields):
    game = after(
        duel(*CONTENT, ann={"gear": ["seal", "ward"]}), fe.Correct("ann", "ward", 0), fe.StartEncounter()
    )
    error = pickle.loads(pickle.dumps(fe.why_not(game, move)))
    assert (error.template, error.fields) == (template, fields)
    assert template.format(**fields) == str(error)


@pytest.mark.parametrize("name", ["{who}", "{0}", "}{"])
def test_a_users_braces_stay_text(name):
    game = duel(bob={"id": "bob"})
    errors = [
        fe.why_not(after(game, fe.Amend("bob", name=name), fe.Kill("bob")), fe.Check("bob", "quick")),
        fe.BadValueError(name),
    ]
    for error in errors:
        assert name in str(error) == error.template.format(**error.fields)


def test_fortune_and_luck_say_why_they_moved():
    game = duel(ann={"luck": 42, "fortune": fe.Fortune(0, 1)})
    steps = (
        fe.Check("orc", "quick"),
        [1, -1],
        fe.Redraw(),
        [1, 1],
        fe.Check("ann", "quick"),
        [1, 1],
        fe.AddDegree(),
    )
    moves = told((ev.FortuneChanged, ev.LuckChanged), game, *steps, fe.ChangeStory("ann", "earned"))
    assert [(event.cause, event.about and event.about.id) for event in moves] == [
        ("redraw", "orc"),
        ("add-degree", None),
        ("earned", None),
        ("change-story", None),
    ]
