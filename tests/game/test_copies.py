"""A bare name picks a copy of an item on which the move does something, and `name#2` picks the second."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, refusal

WORN = fl.Condition("worn", "Worn", on_item=True, effects=fl.Damage(-1))
GUN = fl.Gear(
    "gun",
    "Gun",
    rating=2,
    uses=6,
    effects=[
        fl.Ability("Reload", cost=fl.Price(), then=fl.Refill()),
        fl.Ability("Fan", attribute="quick", rating=1),
    ],
)
RUST = fl.Edge("rust", "Rust", effects=fl.Ability(then=fl.AddCondition("worn", turns=2, gear="gun")))
TWO = duel(WORN, GUN, RUST, ann={"gear": ["gun", "rock", "gun"], "edge": "rust"})
WEAR = fe.SetCondition("ann", "worn", gear="gun")


def uses(game):
    return [item.uses for item in game["ann"].gear if item.uses is not None]


def worn(game):
    return [bool(item.conditions) for item in game["ann"].gear if item.id == "test:gun"]


@pytest.mark.parametrize(
    ("move", "damage", "left"),
    [
        (fe.Attack("ann", "orc"), 4, [6, 5]),
        (fe.Attack("ann", "orc", weapon="gun"), 4, [6, 5]),
        (fe.Attack("ann", "orc", weapon="Gun #1"), 3, [5, 6]),
        (fe.Attack("ann", "orc", weapon="test:gun#2"), 4, [6, 5]),
        (fe.Use("ann", "fan", "orc"), 3, [6, 5]),
        (fe.Use("ann", "fan#1", "orc"), 2, [5, 6]),
    ],
)
def test_an_attack_takes_the_sound_copy_unless_another_is_named(move, damage, left):
    game = after(TWO, WEAR, move, [1, 1])
    assert (5 - game["orc"].health, uses(game)) == (damage, left)


def test_correcting_twice_reaches_both():
    empty = after(TWO, *[fe.Correct("ann", "gun", 0)] * 2)
    assert uses(empty) == [0, 0]
    assert uses(after(empty, *[fe.Correct("ann", "gun", 6)] * 2)) == [6, 6]
    assert uses(after(empty, fe.Correct("ann", "gun#2", 3))) == [0, 3]
    assert uses(after(empty, fe.Use("ann", "reload#2"))) == [0, 6]


@pytest.mark.parametrize(
    "move", [WEAR, fe.SetCondition("ann", "worn", gear="gun", turns=2), fe.Use("ann", "rust")]
)
def test_a_condition_given_twice_reaches_both(move):
    assert (worn(after(TWO, move)), worn(after(TWO, move, move))) == ([True, False], [True, True])


def test_a_condition_goes_on_and_comes_off_the_copy_named():
    assert worn(after(TWO, fe.SetCondition("ann", "worn", gear="gun#2"))) == [False, True]
    assert worn(after(TWO, WEAR, WEAR, fe.ClearCondition("ann", "worn", gear="gun#2"))) == [True, False]


@pytest.mark.parametrize(("gear", "left"), [("gun#2", [True]), ("gun", [False]), (["gun#1", "gun#2"], [])])
def test_taking_counts_the_copies_as_they_were(gear, left):
    assert worn(after(TWO, WEAR, fe.Take("ann", gear=gear))) == left


def test_a_copy_that_is_not_there_is_refused():
    assert refusal(TWO, fe.Attack("ann", "orc", weapon="gun#3"), "gun#3") == "not-carried"


def test_an_item_may_really_be_called_so():
    game = duel(ann={"gear": [fe.Homebrew("Key"), fe.Homebrew("Key"), fe.Homebrew("Key #2")]})
    left = [
        after(game, fe.Take("ann", gear=name))["ann"].gear[-1].id for name in ("Key #2", "homebrew:key#2")
    ]
    assert left == ["homebrew:key", "homebrew:key-2"]


def test_the_label_says_which_copy():
    assert fe.label(TWO, fe.Attack("ann", "orc", weapon="gun#2")) == "Attack Orc (Gun #2)"
