import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from helpers import after, duel, pc, told, waiting

LUCK = fe.Luck(42, lucky=[11, 22, 33, 44], unlucky=[97])


def test_p1_a_roll_runs_from_1_to_100():
    rng, seen = fe.Rng(1), set()
    for _ in range(1500):
        roll, rng = fe.roll_d100(rng)
        seen.add(roll)
    assert seen == set(range(1, 101))
    for roll in (0, 101):
        with pytest.raises(fe.BadValueError, match="from 1 to 100"):
            fe.resolve_d100(roll, 50)


def test_p1_the_difficulties():
    names = "effortless simple easy ordinary average challenging difficult hard very-hard"
    assert dict(zip(names.split(), range(40, -41, -10), strict=True)) == fe.DIFFICULTIES


@pytest.mark.parametrize(
    ("move", "target"),
    [
        (fe.LuckTest("ann"), 42),
        (fe.LuckTest("ann", modifier=-17), 25),
        (fe.D100Test("ann", 60), 60),
        (fe.D100Test("orc", 60, modifier=7), 67),
    ],
)
def test_p1_at_or_under_the_modified_target_succeeds(move, target):
    game = duel(ann={"luck": LUCK})
    assert told(ev.D100Ended, game, move, 50)[0].target == target
    assert [after(game, move, roll).results[0].succeeded for roll in (target, target + 1)] == [True, False]


@pytest.mark.parametrize("roll", [5, 95])
def test_p1_edges_and_fortune_play_no_part(roll):
    game = duel(ann={"fortune": fe.Fortune(1, 1), "edge": fe.Homebrew("Any", ["test", "d100"])})
    game = waiting(game, fe.D100Test("ann", 50), roll)
    assert (game.pending, game["ann"].fortune) == (None, fe.Fortune(1, 1))


@pytest.mark.parametrize(
    ("roll", "target", "succeeded", "degrees"),
    [
        *[(9, 50, True, 1), (19, 50, True, 1), (20, 50, True, 2), (50, 50, True, 5), (100, 100, True, 10)],
        *[(50, 109, True, 5), (50, 110, True, 6), (50, 123, True, 7), (5, 123, True, 3), (50, 200, True, 15)],
        *[
            (51, 50, False, 1),
            (59, 50, False, 1),
            (60, 50, False, 2),
            (100, 0, False, 11),
            (5, -20, False, 3),
        ],
    ],
)
def test_p2_degrees(roll, target, succeeded, degrees):
    assert fe.resolve_d100(roll, target, LUCK) == fe.D100Result(roll, target, succeeded, degrees, False)
    game = after(duel(ann={"luck": LUCK}), fe.D100Test("ann", target), roll)
    assert game.results == (fe.Result("ann", succeeded, degrees, False, False),)


@pytest.mark.parametrize(("roll", "target", "degrees"), [(33, 5, 3), (11, 123, 3), (97, 150, 1), (97, 50, 5)])
def test_p2_criticals_count_degrees_the_same_way_and_at_least_1(roll, target, degrees):
    assert fe.resolve_d100(roll, target, LUCK).degrees == degrees


@pytest.mark.parametrize(
    ("score", "lucky", "unlucky"), [(0, 0, 5), (19, 1, 4), (49, 4, 1), (50, 5, 0), (100, 10, 0)]
)
def test_p3_how_many_numbers_are_lucky_and_unlucky(score, lucky, unlucky):
    for luck in (fe.Luck(score), duel(ann={"luck": score})["ann"].luck):
        assert (len(luck.lucky), len(luck.unlucky)) == (lucky, unlucky)
        assert len({*luck.lucky, *luck.unlucky}) == lucky + unlucky


def test_p3_the_numbers_are_picked_from_1_to_100_and_follow_the_name():
    rules = fe.load_rules()
    picks = [pc(rules, f"Ann {number}", luck=25).luck for number in range(250)]
    assert {number for luck in picks for number in luck.lucky + luck.unlucky} == set(range(1, 101))
    assert all(len({*luck.lucky, *luck.unlucky}) == 5 for luck in picks)
    assert picks[0] == pc(rules, "Ann 0", luck=25).luck


def test_p3_numbers_left_out_avoid_those_given():
    usual = fe.Luck(10)
    assert fe.Luck(10, lucky=usual.unlucky[:1]).unlucky[0] != usual.unlucky[0]
    assert fe.Luck(10, unlucky=[*usual.lucky, *usual.unlucky[:3]]).lucky != usual.lucky


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ({"lucky": [1, 2, 3]}, "4 Lucky numbers, not 3"),
        ({"unlucky": []}, "1 Unlucky numbers, not 0"),
        ({"lucky": [1, 2, 3, 3]}, "all differ"),
        ({"lucky": [1, 2, 3, 100], "unlucky": [100]}, "all differ"),
        ({"unlucky": [0]}, "from 1 to 100"),
        ({"unlucky": [101]}, "from 1 to 100"),
    ],
)
def test_p3_numbers_that_are_given_must_fit(numbers, message):
    with pytest.raises(fe.BadValueError, match=message):
        fe.Luck(42, **numbers)


@pytest.mark.parametrize(
    ("luck", "lucky", "unlucky"), [(LUCK, [11, 22, 33, 44], [97]), (None, [1, 2, 3], [98, 99, 100])]
)
def test_p3_those_numbers_are_criticals_whatever_the_target(luck, lucky, unlucky):
    rolls = range(1, 101)
    assert [roll for roll in rolls if fe.resolve_d100(roll, 0, luck).succeeded] == lucky
    assert [roll for roll in rolls if not fe.resolve_d100(roll, 100, luck).succeeded] == unlucky
    assert [roll for roll in rolls if fe.resolve_d100(roll, 50, luck).critical] == lucky + unlucky


@pytest.mark.parametrize("who", ["ann", "orc"])
def test_p3_a_pc_without_luck_uses_the_npcs_numbers(who):
    criticals = [after(duel(), fe.D100Test(who, 50), roll).results[0].critical for roll in (3, 4, 97, 98)]
    assert criticals == [True, False, False, True]
