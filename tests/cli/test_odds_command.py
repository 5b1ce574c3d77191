import json
from pathlib import Path

import pytest

import fortune_engine as fe
from helpers import install

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45
ANN_WINS = 1 / (2 - HIT)


@pytest.fixture
def sudden_death(duel):
    duel(ann="health = 1", orc="health = 1")


def test_cards_as_json(fortune):
    data = json.loads(fortune("odds --cards 2 --json").out)
    assert data["success"] == {"exact": "14/45", "value": HIT}
    assert data["net"]["0"]["exact"] == data["tie"]["exact"] == "17/45"


def test_cards_with_bars(fortune):
    rows = [line.split() for line in fortune("odds --cards 1 --advantage -1").out.splitlines()]
    # The worse of two cards is Green only if both are: 10 pairs in 45.
    assert ["Success", "22.2%", "2/9"] in rows
    assert ["-2", "20.0%", "1/5", "\N{FULL BLOCK}" * 10] in rows


@pytest.mark.parametrize(
    "arguments", ["", "x --cards 2", "x --advantage 1", "--cards 2 --runs 9", "--cards 0"]
)
def test_arguments_that_make_no_sense(fortune, arguments):
    status, out, err = fortune(f"odds {arguments}")
    assert status
    assert (out, bool(err)) == ("", True)


@pytest.mark.usefixtures("sudden_death")
def test_a_small_scene_is_exact(fortune):
    data = json.loads(fortune("odds duel.toml --json").out)
    assert data["method"] == "exact"
    assert data["players"]["low"] <= ANN_WINS <= data["players"]["high"] < ANN_WINS + 1e-8
    assert data["down"]["ann"]["value"] == data["any_player_down"]["value"] == pytest.approx(1 - ANN_WINS)
    assert data["mean_rounds"] == pytest.approx(1 / (1 - (1 - HIT) ** 2))
    out = fortune("odds duel.toml").out
    assert out.startswith("Exact odds.")
    assert "Players  59.2%" in out
    assert "Any PC  40.8%" in out


def test_surprise_and_spending_count(fortune, duel):
    duel(ann="health = 1", orc="health = 1", top='surprised = "Ann"')
    plain, spent = (
        json.loads(fortune(f"odds duel.toml --json {more}").out) for more in ("", "--spend --runs 50")
    )
    assert plain["players"]["value"] == pytest.approx((1 - HIT) * ANN_WINS)
    assert (plain["spend"], spent["spend"]) == (False, True)


def test_cards_drawn_at_the_opening_are_weighed_and_not_drawn_once(fortune, duel, site):
    source = (
        "from fortune_engine.flavor import *\n"
        "fortune_flavor = hookimpl(lambda: Flavor('dread', 'Dread'))\n"
        "faint = On('encounter-start', CallCheck('smart', failure=DealHarm(1)))\n"
        "fortune_hindrances = hookimpl(lambda: [Hindrance('timid', 'Timid', effects=faint)])\n"
    )
    install(site, "dread", source)
    duel(ann='health = 1\nhindrance = "timid"', orc="health = 1", top='flavors = "dread"')
    exact = json.loads(fortune("odds duel.toml --json").out)
    assert exact["players"]["value"] == pytest.approx(HIT * ANN_WINS)
    simulated = json.loads(fortune("odds duel.toml --json --runs 300 --seed 1").out)
    assert simulated["players"]["value"] == pytest.approx(HIT * ANN_WINS, abs=0.08)


@pytest.mark.usefixtures("sudden_death")
def test_past_the_budget_it_simulates(fortune):
    data = json.loads(fortune("odds duel.toml --budget 5 --seed 1 --json").out)
    assert (data["method"], data["runs"]) == ("simulation", 2000)
    assert data["players"]["low"] < ANN_WINS < data["players"]["high"]


@pytest.mark.usefixtures("sudden_death")
def test_workers_change_nothing_and_progress_stays_off_the_output(fortune, monkeypatch):
    alone = fortune("odds duel.toml --runs 500 --seed 1")
    assert alone.out.startswith("Simulated: 500 fights, with 95% intervals.")
    assert fortune("odds duel.toml --runs 500 --seed 1 --workers 2") == alone
    monkeypatch.setenv("FORCE_COLOR", "1")
    _, out, err = fortune("odds duel.toml --runs 5 --json")
    assert json.loads(out)["runs"] == 5
    assert "Simulating" in err


def test_a_save_that_is_a_stalemate(fortune, duel):
    plate = 'gear = { name = "Plate", armor = 9 }'
    duel(ann=plate, orc=plate)
    Path("game.json").write_text(fe.dumps(fe.load_scene("duel.toml").new_game()))
    out = fortune("odds game.json").out
    assert "Undecided  100.0%" in out
    assert "stalemate" in out
