import json
import os
import re
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli import fight_odds, workers
from helpers import install

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45
ANN_WINS = 1 / (2 - HIT)
CORES = workers.cores
BOTH_PLAIN = "--players plain --npcs plain"
EXACT = f"{BOTH_PLAIN} --budget 100000"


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
def test_a_small_scene_is_exact_on_request(fortune):
    data = json.loads(fortune(f"odds duel.toml {EXACT} --json").out)
    assert (data["runs"], data["verdict"]) == (None, "hard")
    assert data["players"]["low"] <= ANN_WINS <= data["players"]["high"] < ANN_WINS + 1e-8
    assert data["down"]["ann"]["value"] == data["any_player_down"]["value"] == pytest.approx(1 - ANN_WINS)
    assert data["mean_rounds"] == pytest.approx(1 / (1 - (1 - HIT) ** 2))
    out = fortune(f"odds duel.toml {EXACT}").out
    assert out.startswith("The play that you chose: hard\nExact odds.")
    assert "Players  59.2%" in out
    assert "Any PC  40.8%" in out


def test_surprise_and_spending_count(fortune, duel):
    duel(ann="health = 1\nfortune = { good = 2 }", orc="health = 1", top='surprised = "Ann"')
    plain, spent = (
        json.loads(fortune(f"odds duel.toml {EXACT} --json {more}").out) for more in ("", "--spend")
    )
    assert plain["players"]["value"] == pytest.approx((1 - HIT) * ANN_WINS)
    assert spent["players"]["value"] > plain["players"]["value"] + 0.1
    assert "redraws" in spent["play"]


def test_cards_drawn_at_the_opening_are_weighed_and_not_drawn_once(fortune, duel, site):
    source = (
        "from fortune_engine.flavor import *\n"
        "fortune_flavor = hookimpl(lambda: Flavor('dread', 'Dread'))\n"
        "faint = On('encounter-start', CallCheck('smart', failure=DealHarm(1)))\n"
        "fortune_hindrances = hookimpl(lambda: [Hindrance('timid', 'Timid', effects=faint)])\n"
    )
    install(site, "dread", source)
    duel(ann='health = 1\nhindrance = "timid"', orc="health = 1", top='flavors = "dread"')
    exact = json.loads(fortune(f"odds duel.toml {EXACT} --json").out)
    assert exact["players"]["value"] == pytest.approx(HIT * ANN_WINS)
    simulated = json.loads(fortune(f"odds duel.toml {BOTH_PLAIN} --json --runs 300 --seed 1").out)
    assert simulated["players"]["value"] == pytest.approx(HIT * ANN_WINS, abs=0.08)


@pytest.mark.usefixtures("sudden_death")
def test_past_the_budget_it_simulates(fortune):
    data = json.loads(fortune(f"odds duel.toml {BOTH_PLAIN} --budget 5 --seed 1 --json").out)
    assert data["runs"] >= 100
    assert data["players"]["low"] < ANN_WINS < data["players"]["high"]


@pytest.mark.usefixtures("sudden_death")
def test_workers_change_nothing_and_progress_stays_off_the_output(fortune, monkeypatch):
    alone = fortune("odds duel.toml --runs 500 --seed 1")
    assert "Simulated: 500 fights, with 95% intervals." in alone.out
    assert fortune("odds duel.toml --runs 500 --seed 1 --workers 2") == alone
    monkeypatch.setenv("FORCE_COLOR", "1")
    _, out, err = fortune("odds duel.toml --runs 5 --json")
    assert json.loads(out)["runs"] == 5
    assert "Playing it out" in err


def test_a_save_that_is_a_stalemate(fortune, duel):
    plate = 'gear = { name = "Plate", armor = 9 }'
    duel(ann=plate, orc=plate)
    Path("game.json").write_text(fe.dumps(fe.load_scene("duel.toml").new_game()))
    out = fortune("odds game.json").out
    assert "Undecided  100.0%" in out
    assert "stalemate" in out


def test_there_is_one_answer_and_it_is_that_of_sensible_play(fortune, duel, monkeypatch):
    duel(ann="health = 1\nfortune = { good = 3 }", orc="health = 1")
    report = odds.assess(fe.load_scene("duel.toml"), within=0.05, seed=1)
    for other in ("fight", "simulate"):
        monkeypatch.setattr(odds, other, lambda *_, **__: pytest.fail("It worked out a second answer."))
    data = json.loads(fortune("odds duel.toml --json --seed 1 --within 5").out)
    assert data["players"]["value"] == float(report.players) > ANN_WINS + 0.1
    assert (data["play"], data["verdict"], data["cost"]) == (report.play, report.verdict, report.cost)
    out = fortune("odds duel.toml --seed 1 --within 5").out
    assert (out.startswith("Sensible play"), out.count("Who wins")) == (True, 1)


def test_a_gain_is_called_a_gain(fortune, duel):
    duel(ann='gear = { name = "Plate", armor = 9 }')
    out = fortune(f"odds duel.toml {BOTH_PLAIN} --runs 50 --seed 1").out
    assert re.search(r"Good Fortune +\d\.\d gained", out)
    assert "lost" not in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--spend", "--spend is for plain play"),
        ("--runs 9 --within 9", "Give one of them"),
        ("--how-many orc --runs 9", "--runs is not for --how-many"),
        ("duel.toml --budget 9", "--budget is for one file"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(fortune, duel, arguments, words):
    duel()
    status, out, err = fortune(f"odds duel.toml {arguments}")
    assert (status, out, words in err) == (1, "", True)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a process group, to clear up after a failure.")
def test_the_workers_end_when_the_command_is_killed():
    program = (
        "import time\nfrom fortune_engine.cli.workers import worker_pool\n"
        "with worker_pool(2):\n    print('ready', flush=True)\n    time.sleep(60)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, process_group=0
    ) as command:
        assert command.stdout.readline() == b"ready\n"
        command.kill()
        try:
            # The output ends only when no worker holds it open.
            assert command.communicate(timeout=20)[0] == b""
        except subprocess.TimeoutExpired:
            os.killpg(command.pid, signal.SIGKILL)
            raise


def test_each_side_has_its_own_play(fortune, duel):
    duel(ann="health = 1\nfortune = { bad = 9 }", orc="health = 1")
    plain = json.loads(fortune("odds duel.toml --json --seed 1 --npcs plain --players plain").out)
    assert plain["players"]["low"] - 0.02 < ANN_WINS < plain["players"]["high"] + 0.02
    # A sensible GM redraws until the Orc hits, so Ann has hardly more than her first blow.
    data = json.loads(fortune("odds duel.toml --json --seed 1 --players plain").out)
    assert data["players"]["value"] == pytest.approx(HIT, abs=0.07)
    assert "The play that you chose" in fortune("odds duel.toml --players weakest --within 10").out


def test_several_files_stand_side_by_side(fortune, duel):
    Path("bare.toml").write_text(Path("duel.toml").read_text())
    duel(ann='gear = { name = "Plate", armor = 9 }')
    rows = [
        line.split() for line in fortune("odds bare.toml duel.toml --within 10 --seed 1").out.splitlines()
    ]
    assert rows[0] == ["bare.toml", "duel.toml"]
    assert (rows[1][0], rows[1][2]) == ("Verdict", "trivial")
    data = json.loads(fortune("odds bare.toml duel.toml --within 10 --json").out)
    assert [each["file"] for each in data] == ["bare.toml", "duel.toml"]
    gap = data[1]["difference"]
    assert 0 < gap["low"] < gap["value"] == pytest.approx(1 - data[0]["players"]["value"])
    assert ["points", "more"] in [row[:2] for row in rows]
    status, out, err = fortune("odds bare.toml missing.toml")
    assert (status, out, "missing.toml" in err) == (1, "", True)


@pytest.mark.usefixtures("sudden_death")
def test_how_many(fortune):
    # She beats one Orc 59% of the time. Two get more blows in, and she wins under 30%.
    data = json.loads(fortune("odds duel.toml --how-many orc --win 45 --within 5 --seed 1 --json").out)
    assert (data["count"], list(data["curve"])) == (1, ["1", "2"])
    assert "No count will do" in fortune("odds duel.toml --how-many orc --win 95 --within 10").out
    assert "Did you mean 'orc'" in fortune("odds duel.toml --how-many ork").err
    assert "--how-many" in fortune("odds duel.toml --win 50").err


def test_an_ally_is_not_called_a_pc(fortune, duel):
    duel(
        ann='gear = { name = "Plate", armor = 9 }',
        orc='health = 1\n[[npcs]]\nname = "Page"\nhealth = 1\nside = "players"',
    )
    rows = [line.split() for line in fortune(f"odds duel.toml {EXACT}").out.splitlines()]
    assert ["Any", "PC", "0.0%"] in rows
    assert any(row[:4] == ["Any", "PC", "or", "ally"] and row[4] != "0.0%" for row in rows)


def test_a_fight_without_the_players_says_which_side_wins(fortune, duel):
    duel(ann='side = "elves"\nhealth = 1', orc="health = 1")
    data = json.loads(fortune(f"odds duel.toml {BOTH_PLAIN} --json").out)
    assert (data["verdict"], data["runs"]) == ("unrated", 1_000)
    rows = [line.split()[:2] for line in fortune(f"odds duel.toml {EXACT}").out.splitlines()]
    assert ["elves", "59.2%"] in rows


def test_the_report_says_why(fortune, duel, yard):
    duel(
        ann='gear = "musket"\nedge = "blast"', orc='flees_when = "self.health <= 2"\nedge = "jinx"', top=yard
    )
    command = "odds duel.toml --npcs plain --runs 30 --seed 1"
    data, out = json.loads(fortune(f"{command} --json").out), fortune(command).out
    report = odds.simulate(
        fe.load_scene("duel.toml"), runs=30, seed=1, npcs=odds.random_foe, policy={fe.GM: fe.Spend()}
    )
    ann, careless = report.contributions[0], report.careless(fe.PLAYERS)
    assert (data["plans"], data["never_used"]["Jinx"]) == (report.plans, ["Orc"])
    assert (data["contributions"][0]["dealt"], data["contributions"][0]["used"]) == (ann.dealt, ann.used)
    assert {side: each["value"] for side, each in data["careless"].items()} == {
        "players": float(careless.players)
    }
    assert data["fled"]["orc"]["value"] == float(report.fled["orc"]) > 0
    assert f"The plan of the players: {report.plans['players']}." in out
    assert re.search(rf"Ann +{ann.dealt:.1f} +{ann.taken:.1f} +{ann.uses_in_words}\n", out)
    assert re.search(rf"If the players are careless +{float(careless.players):.1%}", out)
    assert re.search(r"Who flees or yields\n +Orc", out)
    assert re.search(r"Never used: .*Jinx \(Orc\)", out)


def test_every_core_is_used_unless_the_fight_cannot_be_sent(fortune, duel, monkeypatch):
    asked = []
    monkeypatch.setattr(workers, "cores", lambda: 7)
    monkeypatch.setattr(fight_odds, "worker_pool", lambda count: asked.append(count) or nullcontext())
    for more in ("--runs 1", "--runs 1 --workers 3", "duel.toml --in-a-row --within 40"):
        assert not fortune(f"odds duel.toml {BOTH_PLAIN} {more}").status
    assert asked == [7, 3, 7]
    assert workers.workers_for([lambda: 0]) == 1
    assert 1 <= CORES() <= os.cpu_count()


def test_the_estimate_narrows_on_a_terminal_only(fortune, duel, monkeypatch):
    command = f"odds duel.toml {BOTH_PLAIN} --runs 50 --seed 1 --json"
    _, out, err = fortune(command)
    assert err == ""
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert (
        "Playing it out: {value:.0%} ({low:.0%} to {high:.0%})".format(**json.loads(out)["players"])
        in fortune(command).err
    )


def test_the_size_of_an_area(fortune, duel):
    duel(ann='gear = ["grenade", { name = "Plate", armor = 9 }]', orc="count = 3\nhealth = 1")
    wide, narrow = (
        json.loads(fortune(f"odds duel.toml --runs 20 --seed 1 --json {more}").out)
        for more in ("", "--area-size 1")
    )
    assert (min(map(int, wide["rounds"])), min(map(int, narrow["rounds"])) >= 3) == (1, True)


PLAIN = f"{BOTH_PLAIN} --seed 1 --within 4 --no-aid"


@pytest.fixture
def adventure(sudden_death):
    Path("game.json").write_text(fe.dumps(fe.load_scene("duel.toml").new_game()))
    Path("crypt.toml").write_text('title = "The Crypt"\n[[npcs]]\nname = "Ghoul"\nquick = 2\nhealth = 1')
    Path("bridge.toml").write_text('[[npcs]]\nname = "Troll"\nquick = 2\nhealth = 1\nhidden = true')


@pytest.mark.usefixtures("adventure")
def test_scenes_after_a_save_are_fought_in_a_row(fortune):
    crypt, bridge = json.loads(fortune(f"odds game.json crypt.toml bridge.toml {PLAIN} --json").out)
    assert (crypt["file"], crypt["title"], crypt["rest"]) == ("crypt.toml", "The Crypt", False)
    # The hidden Troll strikes first.
    won = [each["players"]["value"] for each in (crypt, bridge)]
    assert won == pytest.approx([ANN_WINS, ANN_WINS * (1 - HIT) * ANN_WINS], abs=0.06)
    out = fortune(f"odds game.json crypt.toml bridge.toml {PLAIN}").out
    assert out.startswith("2 fights in a row, with no rest between: deadly")
    rows = [line.split() for line in out.splitlines()]
    assert ["1.", "The", "Crypt", f"{won[0]:.1%}"] in [row[:4] for row in rows]
    assert ["2.", "bridge.toml", f"{won[1]:.1%}"] in [row[:3] for row in rows]
    assert "The foes who still stand in game.json are left behind, unfought." in out


@pytest.mark.usefixtures("adventure")
def test_a_first_scene_with_foes_is_the_first_fight_and_a_rest_helps(fortune):
    tired, rested = (
        json.loads(fortune(f"odds duel.toml crypt.toml {PLAIN} --json {more}").out) for more in ("", "--rest")
    )
    assert [each["file"] for each in tired] == ["duel.toml", "crypt.toml"]
    assert tired[1]["players"]["value"] == pytest.approx(ANN_WINS**2, abs=0.06)
    assert rested[1]["players"]["low"] > tired[1]["players"]["high"]


@pytest.mark.usefixtures("adventure")
def test_scenes_that_each_hold_the_party_are_in_a_row_on_request(fortune):
    Path("party.toml").write_text(Path("duel.toml").read_text().partition("[[npcs]]")[0])
    assert "--in-a-row" in fortune("odds duel.toml duel.toml --within 20").out
    data = json.loads(fortune(f"odds party.toml duel.toml duel.toml --in-a-row {PLAIN} --json").out)
    assert [each["players"]["value"] for each in data] == pytest.approx([ANN_WINS, ANN_WINS**2], abs=0.06)


@pytest.mark.usefixtures("adventure")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("crypt.toml", "crypt.toml holds only NPCs. Name a save or a scene with the party before it"),
        ("crypt.toml bridge.toml", "crypt.toml holds only NPCs"),
        ("crypt.toml bridge.toml --rest", "Start from a game or scene with the party"),
        ("game.json --rest", "--rest is for fights in a row"),
        ("game.json --no-aid", "--no-aid is for fights in a row"),
        ("--cards 2 --rest", "Give either --cards"),
        ("duel.toml game.json --rest", "game.json is a save"),
        ("game.json crypt.toml bridge.toml --how-many ghoul", "--how-many is for one fight"),
        ("game.json crypt.toml bridge.toml --runs 9", "--runs is not for fights in a row"),
        ("game.json crypt.toml bridge.toml --budget 9", "--budget is not for fights in a row"),
        ("game.json crypt.toml --spend", "--spend is for plain play"),
        ("game.json crypt.toml mirror.toml", "The scene 'mirror.toml' does not fit: Its Ann has the id"),
    ],
)
def test_what_makes_no_sense_for_fights_in_a_row(fortune, arguments, words):
    Path("mirror.toml").write_text('[[npcs]]\nname = "Ann"')
    status, out, err = fortune(f"odds {arguments}")
    assert (bool(status), out) == (True, "")
    assert words in err


def test_a_controlled_pc_still_has_odds_and_a_controlled_foe_is_no_ally(fortune, duel):
    yoke = """
    [[homebrew.conditions]]
    name = "Yoked"
    [[homebrew.edges]]
    name = "Yoke"
    effects = [{ type = "ability", target = "foe", then = [{ type = "take-control", condition = "yoked" }] }]
    """
    duel(ann='edge = "yoke"', orc=f'edge = "yoke"\n{yoke}')
    for who, whom in (("ann", "orc"), ("orc", "ann")):
        game, _ = fe.play(fe.load_scene("duel.toml").new_game(), fe.Use(who, "yoke", whom))
        assert game["ann"].side == game["orc"].side
        Path("game.json").write_text(fe.dumps(game))
        out = fortune("odds game.json --runs 20 --seed 1").out
        assert out.startswith("Sensible play")
        assert "or ally" not in out


@pytest.mark.usefixtures("adventure")
def test_a_scenes_house_rules_hold_for_a_party_from_another_file(fortune):
    Path("party.toml").write_text(Path("duel.toml").read_text().partition("[[npcs]]")[0])
    Path("crypt.toml").write_text(
        f"{Path('crypt.toml').read_text()}\n[house_rules]\ndeck = {[1] * 19 + [-1]}"
    )
    (crypt,) = json.loads(fortune(f"odds party.toml crypt.toml {PLAIN} --json").out)
    # A hand of two misses only if it has the one Red, so Ann wins 0.9 / (1 - 0.1^2) of the time.
    assert crypt["players"]["value"] == pytest.approx(10 / 11, abs=0.06)
