"""A tool that keeps its own state can store each of its values."""

import itertools

import jsonschema
import pytest

import fortune_engine as fe

HOUSE = fe.HouseRules(ties_succeed=True, attribute_bonus=True, deck=[-2, -2, -1, 2, 2, 2])
DRAWN, RNG = fe.draw(fe.Rng(3), 2, advantage=1)
LUCK = fe.spend_luck(fe.Luck(42))
VALUES = [RNG, LUCK, fe.Luck(42), fe.Fortune(2, 1), DRAWN, fe.draw(RNG, 3, -2, house_rules=HOUSE)[0]]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_each_comes_back_equal_and_fits_its_schema(value):
    kind = type(value)
    assert fe.loads(fe.dumps(value), expect=kind) == fe.from_data(fe.to_data(value)) == value
    jsonschema.validate(fe.to_data(value), fe.json_schema(kind.__name__))
    with pytest.raises(fe.SaveError, match=f"{kind.__name__}, not Game"):
        fe.loads(fe.dumps(value), expect=fe.Game)


def test_a_loaded_generator_goes_on_where_it_stopped():
    assert fe.roll_luck(fe.loads(fe.dumps(RNG))) == fe.roll_luck(RNG) != fe.roll_luck(fe.Rng(3))


@pytest.mark.parametrize(
    ("value", "edits", "words"),
    [
        (RNG, {"key": "00"}, "key is damaged"),
        (RNG, {"counter": -1}, "negative"),
        (LUCK, {"points": 5}, "from 0 to 4"),
        (LUCK, {"lucky": [1]}, "4 Lucky numbers"),
        (fe.Fortune(), {"bad": -1}, "from 0 up"),
        (DRAWN, {"cards": [3, 1]}, "A card is"),
        (DRAWN, {"cards": []}, "1 or more"),
        (DRAWN, {"cards": [2, 2]}, "the deck has 1"),
        (DRAWN, {"cards": [2, -2], "discarded": [1]}, "worst of the hand"),
    ],
)
def test_what_could_not_be_is_refused(value, edits, words):
    kind, data = type(value).__name__.lower(), fe.to_data(value)
    data[kind] |= edits
    with pytest.raises(fe.SaveError, match=words):
        fe.from_data(data)


def test_a_draw_that_would_not_load_is_not_saved():
    with pytest.raises(fe.BadValueError, match="cards must be of type tuple"):
        fe.dumps(fe.Draw(None))


@pytest.mark.parametrize(("ties", "bonus"), list(itertools.product([False, True], repeat=2)))
def test_d2_d3_d5_a_draw_says_whether_it_succeeded(ties, bonus):
    house, rng, totals = fe.HouseRules(ties_succeed=ties, attribute_bonus=bonus), fe.Rng(1), set()
    for _ in range(100):
        drawn, rng = fe.draw(rng, 2, house_rules=house)
        total = sum(drawn.cards) + bonus
        assert (drawn.total, drawn.succeeded) == (total, total >= (0 if ties else 1))
        totals.add(total)
    assert {-1, 0, 1} <= totals


def test_a_draw_uses_the_house_deck_unless_it_is_given_another():
    assert sorted(fe.draw(RNG, 6, house_rules=HOUSE)[0].cards) == [-2, -2, -1, 2, 2, 2]
    drawn, _ = fe.draw(RNG, 5, deck=[-1, 1, 1, 1, 1], house_rules=HOUSE)
    assert (drawn.net, drawn.total) == (3, 7)
    assert "attribute_bonus=True" in repr(drawn)
