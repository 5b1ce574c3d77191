import pickle
from collections import Counter

import attrs
import pytest

import fortune_engine as fe
from helpers import duel, pc, waiting

GAME = waiting(
    duel(ann={"luck": 40, "edge": fe.Homebrew("Keen", "looking")}), fe.Attack("ann", "orc"), [1, 1]
)
RULES = GAME.rules


@pytest.mark.parametrize(
    "value",
    [
        GAME,
        GAME["ann"],
        GAME["ann"].luck,
        GAME.pending,
        RULES,
        fe.view(GAME, "ann"),
        fe.Rng(1),
        fe.Spend(soak=True),
        fe.HouseRules(deck=[1, 1, 1, -1, -2]),
        fe.Attack("ann", ["orc"], situation={"b", "a"}),
        fe.Drew([1]),
        fe.Give("ann", gear=["rock"]),
        fe.draw(fe.Rng(1), 2)[0],
        fe.resolve_d100(5, 5),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_frozen_hashable_and_picklable(value):
    assert pickle.loads(pickle.dumps(value)) in {value}
    with pytest.raises(AttributeError):
        setattr(value, attrs.fields(type(value))[0].name, None)


def test_an_error_keeps_its_code_through_pickle():
    error = pickle.loads(pickle.dumps(fe.why_not(GAME, fe.Redraw())))
    assert (type(error), error.code) == (fe.IllegalMoveError, "cannot-afford")


@pytest.mark.parametrize(
    ("name", "id"), [("Dr. Ōe", "dr-ōe"), ("  O'Neil  Jr ", "oneil-jr"), ("李 雷", "李-雷")]
)
def test_a_characters_id_comes_from_the_name_and_either_finds_them(name, id):
    game = fe.new_game(RULES, [pc(RULES, name)])
    assert game[name].id == game[id.upper()].id == game[id.replace("-", "")].id == id
    assert "nobody" not in game


def test_a_name_needs_no_letter_if_an_id_is_given():
    assert pc(RULES, "???", id="stranger").name == "???"


def test_two_characters_with_one_name_need_their_ids():
    game = fe.new_game(RULES, [pc(RULES, "Ann", id=id) for id in ("first", "second")])
    with pytest.raises(fe.AmbiguousNameError, match="first or second"):
        game["Ann"]


def test_a_games_repr_is_short():
    assert repr(GAME) == "<Game at revision 2: ann 5/5, orc; waiting for ann>"


def test_each_seed_gives_its_own_numbers_and_no_seed_a_secret_one():
    seeds = [1, -1, "1", b"1", 10**5000, None, None]
    assert len({fe.Rng(seed).below(2**600)[0] for seed in seeds}) == len(seeds)
    assert fe.Rng("1").below(2**600) == fe.Rng("1").below(2**600)


def test_the_generator_does_not_favour_low_numbers():
    # Two laps of this bound fit into one block of the hash, with two thirds of a lap left over.
    third, rng, seen = 2**509, fe.Rng(1), Counter()
    for _ in range(3000):
        number, rng = rng.below(3 * third)
        seen[number // third] += 1
    assert all(900 < seen[part] < 1100 for part in range(3))
