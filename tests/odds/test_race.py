from functools import cache

import pytest

import fortune_engine as fe
from fortune_engine import odds

CAST = '[[characters]]\nname = "Ann"\ntough = 1\nquick = 2\nsmart = 3\nluck = 40\n[[npcs]]\nname = "Guard"'
STEPS = fe.Check("ann", "tough", clock="escape"), fe.Check("guard", "quick", clock="pursuit")
GREENS_OF_ONE_CARD = {0: 0.5, 1: 0.4, 2: 0.1}


@pytest.fixture
def chase():
    game, _ = fe.play(fe.read_scene(CAST).new_game(), fe.SetClock("Escape", size=3))
    return fe.play(game, fe.SetClock("Pursuit", size=3, filled=1))[0]


@cache
def leader_wins(needs, other_needs, rounds=60):
    if needs <= 0 or other_needs <= 0 or not rounds:
        return float(needs <= 0)
    return sum(
        p * (1 - leader_wins(other_needs, needs - n, rounds - 1)) for n, p in GREENS_OF_ONE_CARD.items()
    )


def test_a_race_agrees_with_counting_the_cards(chase):
    found = odds.race(chase, STEPS, policy=fe.Spend(), runs=1_000, seed=1)
    assert found.wins["Escape"] == pytest.approx(leader_wins(3, 2), abs=0.045)
    assert sum(found.wins.values()) == 1
    assert str(found).startswith("Escape fills first: ")
    assert odds.race(chase, STEPS, runs=100, seed=1).wins["Escape"] > found.wins["Escape"] + 0.1


def test_one_clock_tells_how_long_a_task_takes(chase):
    found = odds.race(chase, STEPS[1], policy=fe.Spend(), runs=500, seed=1)
    # One more Green takes 2 rounds, so two take (1 + 0.4 * 2) / 0.5.
    assert found.rounds.mean() == pytest.approx(3.6, abs=0.35)


def test_a_race_that_cannot_end_is_given_up(chase):
    found = odds.race(
        chase, fe.Check("guard", "quick", advantage=-9, clock="pursuit"), runs=2, policy=fe.Spend()
    )
    assert (found.undecided, "No clock fills: 100%" in str(found)) == (1, True)


@pytest.mark.parametrize(
    "steps", [(), fe.Check("ann", "quick"), fe.EndTurn(), fe.Check("bo", "quick", clock="escape"), "x"]
)
def test_bad_steps_are_refused(chase, steps):
    with pytest.raises(fe.FortuneError, match=r"with a clock=|'bo'"):
        odds.race(chase, steps)


def test_a_scene_under_other_house_rules_is_as_if_its_file_said_so():
    plain = fe.read_scene(CAST)
    stated = fe.read_scene(f"[house_rules]\nties_succeed = true\ngoal_oriented_luck = true\n{CAST}")
    assert odds.with_house_rules(plain, ties_succeed=True, goal_oriented_luck=True) == stated
    assert odds.with_house_rules(stated, goal_oriented_luck=False).characters[0].luck.points == 4


def test_a_game_under_other_house_rules(chase):
    ends = odds.move(odds.with_house_rules(chase, attribute_bonus=True), fe.Check("ann", "quick"))
    assert ends.chance(lambda after: after.results[0].succeeded) * 45 == 31
    for wrong, cause in (({"ties_suceed": True}, "Did you mean"), ({"ties_succeed": "yes"}, "ties_succeed")):
        with pytest.raises(fe.FortuneError, match=cause):
            odds.with_house_rules(chase, **wrong)
    with pytest.raises(fe.BadValueError, match="a scene or a game"):
        odds.with_house_rules("a.toml")
