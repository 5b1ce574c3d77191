"""K6: how many an area is supposed to take in."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import after, reloaded

PARTY = """
[[characters]]
name = "Ann"
tough = 2
quick = 3
smart = 1
edge = "doom"
[[homebrew.edges]]
name = "Doom"
effects = [{ type = "ability", target = "foe", area = true, then = [{ type = "slay", aim = "target" }] }]
"""
# They cannot hurt Ann, who slays all in her area each round.
RATS = """
[[npcs]]
name = "Rat"
count = 6
hindrance = "meek"
[[homebrew.hindrances]]
name = "Meek"
effects = [{ type = "forbid" }]
"""


def scene(top="", party=PARTY):
    return fe.read_scene(top + party + RATS)


@pytest.mark.parametrize(
    ("top", "keywords", "size"),
    [
        ("", {}, 4),
        ("area_size = 2", {}, 2),
        ("area_size = 2", {"area_size": 6}, 6),
        ("", {"area_size": 1}, 1),
    ],
)
def test_advice_automatic_play_and_odds_suppose_the_same_number(top, keywords, size):
    cellar, rounds = scene(top), {-(-6 // size): 1}
    game = after(reloaded(cellar.new_game()), fe.StartEncounter())
    assert len(odds.rank(game, "ann", **keywords)[0].move.targets) == size
    played, _ = odds.autoplay(game, "ann", **keywords)
    assert sum(who.dead for who in played) == size
    assert played._state.area_size == cellar.area_size
    rough = {"within": 0.4, "seed": 1, **keywords}
    reports = [
        odds.simulate(cellar, runs=2, **keywords),
        odds.compare(cellar, game, **rough).second,
        odds.gauntlet(fe.read_scene(PARTY), [cellar], **rough)[0],
    ]
    assert [dict(each.rounds) for each in reports] == [rounds] * 3


def test_a_person_may_name_any_number():
    game = scene("area_size = 1").new_game()
    assert sum(who.dead for who in after(game, fe.Use("ann", "doom", [f"rat-{n}" for n in range(1, 7)]))) == 6


def test_each_scene_brings_its_own_and_the_log_keeps_it():
    start = fe.read_scene(PARTY).new_game(seed=1)
    narrow, _ = fe.next_scene(start, scene("area_size = 2", party=""))
    usual, _ = fe.next_scene(narrow, scene(party=""))
    assert [len(odds.sensible_move(game, "ann").targets) for game in (narrow, usual)] == [2, 4]
    assert fe.replay(start, [fe.dumps(narrow.latest)]) == narrow


def test_it_is_at_least_one():
    with pytest.raises(fe.SceneError, match=r"area_size.*1 or more"):
        scene("area_size = 0")
    with pytest.raises(fe.BadValueError, match="area_size must be a whole number"):
        odds.assess(scene(), area_size="six")
