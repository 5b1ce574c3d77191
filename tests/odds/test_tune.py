"""Tuning is held against exact odds, on duels with plain play."""

import math
import tomllib

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.odds.simulated.intervals import Estimate, runs_behind, wilson
from fortune_engine.odds.tuning_a_fight.forecast import Forecast, Guess

PLAIN = {"tactics": odds.random_foe, "policy": fe.Spend()}
ANN = '[[characters]]\nname = "Ann"\ntough = 2\nquick = 3\nsmart = 1\ngear = "sword"\n'
ORC = '[[npcs]]\nname = "Orc"\nquick = 2\nmax_health = 8\ngear = "axe"\n'


def exact(scene):
    return float(odds.fight(scene, tolerance=1e-3, **PLAIN).players)


@pytest.fixture(scope="module")
def tuned():
    steps = []
    edits = odds.tune(
        fe.read_scene(ANN + ORC), win=0.75, seed=1, progress=lambda *s: steps.append(s), **PLAIN
    )
    return edits, steps


def test_each_edit_is_near_the_target_by_exact_odds(tuned):
    edits, _ = tuned
    assert exact(fe.read_scene(ANN + ORC)) < 0.65
    assert 2 <= len({edit.words for edit in edits}) == len(edits) <= 3
    for edit in edits:
        assert edit.on_target
        assert edit.assessment.players == pytest.approx(0.75, abs=0.05)
        # The 5 points, and the error of the assessment.
        assert exact(edit.scene) == pytest.approx(0.75, abs=0.085)
        assert edit.scene.characters[0] == fe.read_scene(ANN).characters[0]
        assert str(edit).startswith(f"{edit.words} The players win ")


def test_progress_only_rises_and_ends_whole(tuned):
    _, steps = tuned
    assert steps == sorted(steps)
    assert len(set(steps)) > 3
    assert steps[-1] == (100, 100)


def test_a_verdict_with_a_party_from_another_file():
    asked = {"win": "Deadly", "party": fe.read_scene(ANN), "within": 0.06, "seed": 2}
    edits = odds.tune(fe.read_scene(ORC), **asked, **PLAIN)
    assert {edit.assessment.verdict for edit in edits} == {"deadly"}
    assert all(who.npc for edit in edits for who in edit.scene.characters)
    assert edits == odds.tune(fe.read_scene(ORC), **asked, **PLAIN)


def test_out_of_reach_it_says_so_and_gives_the_nearest():
    rat = fe.read_scene(ANN + '[[npcs]]\nname = "Rat"\nmax_health = 1')
    (edit,) = odds.tune(rat, win=0.05, within=0.1, seed=1, **PLAIN)
    assert not edit.on_target
    assert str(edit).startswith(
        "No small edit was found that gives 5%. The nearest: Have 3 of Rat, not 1, and"
    )
    assert edit.assessment.players < exact(rat)


@pytest.mark.parametrize("win", [0.0, 0.995, 70, 1, True, None, math.nan, "endless", "hrad"])
def test_a_bad_target_is_refused(win):
    with pytest.raises(fe.FortuneError, match="verdict"):
        odds.tune(fe.read_scene(ANN + ORC), win=win)


@pytest.mark.parametrize("text", [ANN, ANN + ORC + 'side = "players"', ANN + ORC + "health = 0"])
def test_a_scene_with_no_foes_is_refused(text):
    with pytest.raises(fe.BadValueError, match="no foes"):
        odds.tune(fe.read_scene(text))


def test_a_game_is_refused():
    with pytest.raises(fe.BadValueError, match="Give a scene to tune"):
        odds.tune(fe.read_scene(ANN + ORC).new_game())


def test_an_edit_refuses_the_document_of_another_scene(tuned):
    with pytest.raises(fe.BadValueError, match="other NPCs"):
        tuned[0][0].apply_to(tomllib.loads(ORC + "count = 2"))


def test_what_a_forecast_learns_of_one_fight_tells_of_one_like_it():
    first, second = Guess(0.0, {"shared": 3.0}), Guess(1.0, {"shared": 3.0, "own": 0.5})
    forecast = Forecast().after(first, 0.2, 5_000).after(first, 0.2, 5_000)
    assert forecast.chance(first) == pytest.approx(0.2, abs=1e-3)
    assert forecast.chance(second) == pytest.approx(math.e / (4 + math.e), abs=1e-3)
    # The standard error of 10,000 runs is 0.004.
    assert forecast.between(first, 0.196, 0.204) == pytest.approx(0.683, abs=0.01)
    assert forecast.between(second, 0.0, math.e / (4 + math.e)) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("share", [0.0, 0.3, 1.0])
def test_an_interval_tells_how_many_runs_it_rests_on(share):
    assert runs_behind(Estimate(share, *wilson(share, 80, 0.95))) == pytest.approx(80)
