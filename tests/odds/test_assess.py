import math
import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest

import fortune_engine as fe
import oracles
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.odds.simulated import batches, headcount, simulator
from fortune_engine.odds.simulated.control_variate import Streak, Trend
from fortune_engine.odds.simulated.intervals import wilson
from generated import WEAPONS
from helpers import PLAIN, after, duel, npc, pc, plugin, rules_with, waiting

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45
ANN_WINS = 1 / (2 - HIT)
SUDDEN_DEATH = duel(ann={"health": 1}, orc={"health": 1})
PLATE = {"gear": fe.Homebrew("Plate", armor=9)}


def coverage(chance, within):
    """Exactly how often the interval holds the truth, over every path by which the stopping rule can stop."""
    size, going, covered, runs = batches.BATCH, {0: 1.0}, 0.0, 0
    batch = [math.comb(size, k) * chance**k * (1 - chance) ** (size - k) for k in range(size + 1)]
    while going:
        runs, reached = runs + size, Counter()
        for wins, share in going.items():
            reached.update({wins + k: share * each for k, each in enumerate(batch) if share * each > 1e-10})
        going = {
            wins: share
            for wins, share in reached.items()
            if simulator.Within(within).runs_needed(runs, Streak((Trend(runs, wins),)).estimate) > runs
        }
        for wins in reached.keys() - going.keys():
            low, high = wilson(wins / runs, runs, 0.95)
            covered += reached[wins] * (low <= chance <= high)
    return covered


@pytest.mark.parametrize("chance", [0.5, 0.7, 0.85, 0.9, 0.93, 0.95, 0.97, 0.99])
def test_stopping_early_keeps_the_interval_honest(chance):
    assert 0.93 <= coverage(chance, 0.03) <= 0.995


@pytest.mark.parametrize(("health", "rating"), [((1, 1), (0, 0)), ((3, 3), (2, 2)), ((5, 2), (2, 1))])
def test_the_intervals_cover_an_exact_fight_with_weighted_runs(health, rating):
    ann, orc = ({"health": health[side], "gear": WEAPONS[rating[side]]} for side in (0, 1))
    truth = oracles.icepool_duel(health=health, rating=rating)
    reports = [odds.assess(duel(ann=ann, orc=orc), within=0.06, seed=seed, **PLAIN) for seed in range(100)]
    intervals = [report.interval(report.players) for report in reports]
    # Of 100 honest intervals, fewer than 89 hold the truth less than once in 200 times.
    assert sum(low <= truth <= high for low, high in intervals) >= 89
    assert max(high - low for low, high in intervals) <= 0.1201
    assert sum(report.players for report in reports) / 100 == pytest.approx(truth, abs=0.01)


def test_weighting_by_the_cards_saves_runs_and_keeps_the_figures_in_step():
    report = odds.assess(duel(ann={"gear": "sword"}, orc={"gear": "sword"}), seed=1, **PLAIN)
    # A chance near a half takes over 1,000 unweighted runs.
    assert report.runs < 700
    assert report.npcs == report.down["ann"] == 1 - report.players
    rows = [row for row in report.records() if row["who"] == "ann"]
    won = sum(row["weight"] for row in rows if row["winner"] == "players")
    assert won / sum(row["weight"] for row in rows) == pytest.approx(report.players)


def test_it_agrees_with_the_exact_odds_of_sensible_play():
    game = duel(
        ann={"gear": "sword", "health": 3, "fortune": fe.Fortune(1)}, orc={"gear": "sword", "health": 3}
    )
    exact = odds.fight(game, tolerance=1e-3)
    report = odds.assess(game, seed=1)
    low, high = report.interval(report.players, confidence=0.999)
    assert low <= exact.players <= high
    assert exact.play == report.play == "Everyone fights sensibly. Spending: whatever pays."


def test_a_lopsided_fight_takes_few_runs_and_progress_ends_at_the_total():
    calls = []
    report = odds.assess(
        duel(ann=PLATE | {"health": 5}, orc={"health": 1}), progress=lambda *call: calls.append(call)
    )
    assert (report.players, report.verdict, report.runs) == (1, "trivial", 100)
    assert [done for done, _ in calls] == [25, 50, 75, 100]
    assert [done == total for done, total in calls] == [False, False, False, True]


def test_one_seed_gives_one_result_on_any_executor():
    game = duel(ann={"gear": "sword", "luck": 30}, orc={"gear": "sword"}, elf={})
    alone = odds.assess(game, within=0.07, seed=7)
    for executor in (
        ThreadPoolExecutor(3),
        ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")),
    ):
        with executor:
            assert odds.assess(game, within=0.07, seed=7, executor=executor) == alone
    assert odds.assess(game, within=0.07, seed=8) != alone


SCENE = """
flavors = "test"
surprised = "Ann"
[[characters]]
name = "Ann"
tough = 2
quick = 2
smart = 2
health = 1
hindrance = "timid"
[[npcs]]
name = "Orc"
quick = 2
health = 1
"""


def test_a_scenes_opening_is_drawn_anew_in_every_run():
    timid = fl.Hindrance(
        "timid", "Timid", effects=fl.On("encounter-start", fl.CallCheck("smart", failure=fl.Slay()))
    )
    report = odds.assess(fe.read_scene(SCENE, plugins=[plugin("test", timid)]), within=0.02, seed=1, **PLAIN)
    assert report.players == pytest.approx(HIT * (1 - HIT) * ANN_WINS, abs=0.03)
    assert report.any_pc_dies == pytest.approx(1 - HIT, abs=0.05)
    assert report.verdict == "hopeless"


def test_the_cost_and_the_records_count_what_is_left():
    wand = fl.Gear(
        "wand", "Wand", uses=3, effects=fl.Ability(target="foe", then=[fl.Slay(aim="target"), fl.DealHarm(1)])
    )
    report = odds.assess(duel(wand, ann={"gear": "wand", "luck": 42}, orc={"gear": "cannon"}))
    assert report.cost == {
        "health": 1,
        "good_fortune": 0,
        "bad_fortune": 0,
        "luck_points": 0,
        "luck": 0,
        "uses": 1,
    }
    ann, orc, *rest = report.records()
    assert len(rest) == 2 * report.runs - 2
    assert ann == {
        "fight": 1,
        "winner": "players",
        "ended": True,
        "rounds": 1,
        "weight": 1,
        "who": "ann",
        "name": "Ann",
        "side": "players",
        "npc": False,
        "plan": "Ann: mostly Wand",
        "health": 4,
        "good_fortune": 0,
        "bad_fortune": 0,
        "luck_points": 4,
        "luck": 42,
        "uses": 2,
        "down": False,
        "dead": False,
        "fled": False,
        "dealt": 0,
        "taken": 1,
        "used Wand": 1,
    }
    assert (orc["health"], orc["down"], orc["dead"]) == (0, True, True)
    assert "It costs the PCs 1.0 health and 1.0 uses." in str(report)


def test_text_and_chart_say_what_play_is_assumed_and_names_stay_text():
    rules = rules_with()
    game = fe.new_game(rules, [pc(rules, "<b>Ann", health=1), npc(rules, "Orc", health=1)])
    report = odds.assess(game, npcs=odds.weakest_foe, within=0.2)
    for shown in (str(report), report._repr_html_()):
        assert "fights sensibly, and the other side attacks the weakest foe" in shown
    assert "&lt;b&gt;Ann goes down" in report._repr_html_()


def test_a_stalemate_is_endless():
    report = odds.assess(duel(ann=PLATE, orc=PLATE))
    assert (report.verdict, report.stalemate) == ("endless", 1)
    assert "Stalemate: 100%" in str(report)


@pytest.mark.parametrize(
    ("game", "keywords", "words"),
    [
        (duel(orc={"side": "players"}), {}, "two sides"),
        (duel(ann={"side": "elves"}), {}, "Nobody in this fight is on the side 'players'"),
        ("ambush.toml", {}, "load_scene"),
        (fe.read_scene('npcs = [{name = "Orc"}]'), {}, r"only NPCs.*odds.gauntlet\(party, \[scene\]\)"),
        (duel(), {"within": 0.0}, "between 0 and 0.5"),
        (duel(), {"within": 3}, "such as 0.03"),
        (duel(), {"within": 0.0001}, "limit of 1,000,000 fights"),
        (duel(), {"npcs": "plain"}, "Tactics are a function"),
    ],
)
def test_bad_input(game, keywords, words):
    with pytest.raises(fe.FortuneError, match=words):
        odds.assess(game, **keywords)


# Ann always goes first and slays one rat a turn. Each rat that gets a turn takes 1 of her 5 health, so n rats
# take n(n - 1)/2: she beats three, and falls to four.
def vermin(*rats, bite=1):
    rules = rules_with(
        fl.Edge("doom", "Doom", effects=fl.Ability(target="foe", then=fl.Slay(aim="target"))),
        fl.Npc("rat", "Rat", effects=[fl.Forbid(), fl.On("turn-start", fl.DealHarm(bite, aim="foes"))]),
    )
    return fe.new_game(
        rules, [pc(rules, "Ann", edge="doom"), *(npc(rules, name, template="rat") for name in rats)]
    )


DOOM = {"players": lambda game, who: [fe.Use(who, "doom", c.id) for c in game if c.npc and c.standing][:1]}


@pytest.mark.parametrize(
    ("rats", "name"),
    [
        (["Rat"], "rat"),
        (["Pest 1", "Pest 2"], "Pest"),
        (["Pest 1", "Pest 2"], "pest-2"),
        (["Nip"], "rat"),
        ([], "rat"),
    ],
)
def test_how_many_finds_the_most_that_can_be_beaten(rats, name):
    found = odds.how_many(vermin(*rats), name, **DOOM)
    assert {count: each.players for count, each in found.curve.items()} == {1: 1, 2: 1, 3: 1, 4: 0}
    assert found.count == 3
    assert "against at most 3 of" in str(found)
    assert found.play in str(found)
    assert 'class="chart"' in found._repr_html_()


def test_a_target_that_no_count_meets_says_so():
    found = odds.how_many(SUDDEN_DEATH, "orc", win=0.99, within=0.1, seed=1)
    assert found.count == 0
    assert str(found).startswith("No count will do")


def test_the_search_ends_if_no_number_is_too_many(monkeypatch):
    monkeypatch.setattr(headcount, "MAX_COPIES", 4)
    assert "4 of Rat, which is the most that is tried" in str(
        odds.how_many(vermin("Rat", bite=0), "rat", **DOOM)
    )


def test_copies_of_the_surprised_are_surprised_and_a_running_fight_starts_anew():
    game = vermin("Rat")
    scene = attrs.evolve(fe.read_scene('npcs = [{name = "x"}]'), rules=game.rules, characters=game.characters)
    # Surprised rats miss a round, in which one of them dies.
    assert (
        odds.how_many(attrs.evolve(scene, opening=fe.StartEncounter(surprised="rat")), "rat", **DOOM).count
        == 4
    )
    assert odds.how_many(after(game, fe.StartEncounter()), "rat", **DOOM).count == 3


@pytest.mark.parametrize(
    ("game", "name", "keywords", "words"),
    [
        (duel(), "ork", {}, "no NPC called 'ork'. Did you mean 'orc'"),
        (duel(), "ann", {}, "no NPC called 'ann'"),
        (duel(elf={"side": "players"}), "elf", {}, "players' side"),
        (duel(orc={"health": 0}), "orc", {}, "has fallen"),
        (fe.read_scene('npcs = [{name = "Orc"}]'), "orc", {}, "only NPCs"),
        (duel(), "orc", {"win": 75}, "such as 0.75"),
        (waiting(duel(), fe.Check("ann", "quick")), "orc", {}, "Finish the pending action"),
    ],
)
def test_bad_input_to_how_many(game, name, keywords, words):
    with pytest.raises(fe.FortuneError, match=words):
        odds.how_many(game, name, **keywords)


@pytest.mark.parametrize(("side", "count"), [("npcs", 4), ("players", 2)])
def test_how_many_heeds_a_side_that_is_surprised(side, count):
    # If Ann misses the first round, n rats take n(n + 1)/2 of her 5 health.
    game = vermin("Rat")
    scene = fe.Scene("", game.rules, game.characters, fe.StartEncounter(surprised=side))
    assert odds.how_many(scene, "rat", **DOOM).count == count


def test_how_many_keeps_the_clocks(monkeypatch):
    monkeypatch.setattr(headcount, "MAX_COPIES", 2)
    wither = fl.On("encounter-start", fl.Slay(), when=fl.ClockAtLeast("dawn", 1))
    rules = rules_with(
        fl.Clock("dawn", "Dawn", size=2),
        fl.Npc("shade", "Shade", effects=wither),
        fl.Gear("bell", "Bell", effects=fl.Ability(then=fl.MoveClock("dawn", 1))),
    )
    game = fe.new_game(rules, [pc(rules, "Ann", gear="bell"), npc(rules, "Shade", template="shade")])
    found = odds.how_many(after(game, fe.Use("ann", "bell")), "shade", within=0.2, **PLAIN)
    assert found.count == 2


def test_copies_of_a_hidden_npc_are_hidden_and_fight():
    found = odds.how_many(duel(ann={"health": 1}, orc={"health": 1, "hidden": True}), "orc", seed=1, **PLAIN)
    assert found.curve[1].players == pytest.approx((1 - HIT) * ANN_WINS, abs=0.05)


def test_the_controlled_are_reported_on_their_own_side():
    yoke = fl.Edge("yoke", "Yoke", effects=fl.Ability(target="foe", then=fl.TakeControl("yoked")))
    game = duel(
        yoke, fl.Condition("yoked", "Yoked"), ann={"edge": "yoke"}, orc={"edge": "yoke"}, bob={}, elf={}
    )
    game = after(game, fe.Use("orc", "yoke", "bob"), fe.Use("ann", "yoke", "elf"))
    assert (game["bob"].side, game["elf"].side) == ("npcs", "players")
    report = odds.assess(game, within=0.2, seed=1, **PLAIN)
    sides = {row["who"]: row["side"] for row in report.records()}
    assert sides == {"ann": "players", "bob": "players", "orc": "npcs", "elf": "npcs"}
    assert "Bob goes down" in report._repr_html_()
    assert "Elf goes down" not in report._repr_html_()
    assert odds.how_many(game, "elf", win=0.99, within=0.2, seed=1, **PLAIN).name == "Elf"


def fought_against_two(npcs, name):
    """The cast that `how_many` fights when it tries two copies: each one's side and maximum health."""
    scene = fe.read_scene(
        f"npcs = [{npcs}]\n[[characters]]\nname = 'Ida'\ntough = 2\nquick = 3\nsmart = 1\n"
        "gear = { name = 'Plate', armor = 9 }"
    )
    casts = {}

    def noting(game, who):
        casts[len(game.characters)] = {c.id: (c.side, c.max_health) for c in game if c.npc}
        return odds.random_foe(game, who)

    odds.how_many(scene, name, within=0.3, seed=1, tactics=noting, policy=fe.Spend())
    return casts[max(casts)]


GUARDS = """{ name = "Guard", count = 2, side = "players", max_health = 1 },
    { name = "Guard", count = 3, max_health = 1 }"""
RATS = '{ name = "Rat", count = 3, max_health = 1 }, { name = "Rat", count = 3, max_health = 2 }'


@pytest.mark.parametrize("name", ["guard-3", "guard-5", "Guard"])
def test_how_many_keeps_allies_of_the_same_name(monkeypatch, name):
    monkeypatch.setattr(headcount, "MAX_COPIES", 2)
    ally, foe = ("players", 1), ("npcs", 1)
    assert fought_against_two(GUARDS, name) == {
        "guard-1": ally,
        "guard-2": ally,
        "guard-3": foe,
        "guard-4": foe,
    }


@pytest.mark.parametrize(("name", "healths"), [("rat-1", [1, 1, 2, 2, 2]), ("rat-6", [1, 1, 1, 2, 2])])
def test_how_many_copies_only_the_kind_that_is_named(monkeypatch, name, healths):
    monkeypatch.setattr(headcount, "MAX_COPIES", 2)
    assert [health for _, health in fought_against_two(RATS, name).values()] == healths


def test_how_many_refuses_a_name_that_fits_unlike_foes():
    with pytest.raises(fe.AmbiguousNameError, match="rat-1 or rat-4"):
        fought_against_two(RATS, "rat")


def test_in_a_running_fight_the_hurt_are_of_the_same_kind():
    game = after(vermin("Rat 1", "Rat 2"), fe.StartEncounter(), fe.Use("ann", "doom", "rat-1"))
    assert list(odds.how_many(game, "rat", **DOOM).curve[1].down) == ["ann", "rat-1"]


@pytest.mark.parametrize("begun", [[], [fe.StartEncounter()]], ids=["before the fight", "within it"])
def test_a_fight_ends_when_a_summons_who_is_the_last_of_a_side_leaves(begun):
    call = fl.On("encounter-start", [fl.Summon("imp", turns=1)])
    content = fl.Npc("imp", "Imp", max_health=30), fl.Edge("call", "Call", effects=[call])
    game = after(duel(*content, ann={"health": 1}, orc={"edge": "call", "health": 1}), *begun)
    plain = {"tactics": odds.weakest_foe, "policy": fe.Spend()}
    exact, simulated = odds.fight(game, **plain), odds.simulate(game, runs=400, seed=1, **plain)
    assert exact.players > 0.2
    assert float(simulated.players) == pytest.approx(float(exact.players), abs=0.08)
    assert simulated.undecided == 0
