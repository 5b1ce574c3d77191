import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache

import attrs
import pytest

import fortune_engine as fe
import helpers
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.odds.simulated import gauntlets, run_log
from helpers import after, duel, npc, pc, plain_fight, plugin, rules_with, waiting

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45
ANN_WINS = 1 / (2 - HIT)
CORE = rules_with()
PLAIN = helpers.PLAIN | {"aid": False}
PLATE = fe.Homebrew("Plate", armor=9)


def scene(*cast, rules=CORE, title="", surprised=()):
    return fe.Scene(title, rules, cast, fe.StartEncounter(surprised=surprised))


def party(rules=CORE, **ann):
    return fe.new_game(rules, [pc(rules, "Ann", **ann)], seed=1)


def rows(report, who):
    return [row for row in report.records() if row["who"] == who]


ORCS = [{"health": 2, "gear": "knife"}, {"health": 1, "gear": "sword"}, {"health": 2}]
ORC_SCENES = [scene(npc(CORE, "Orc", **orc)) for orc in ORCS]


@cache
def chained(rest):
    """For each fight, the chance to have won so far and the health lost, by exact odds for each duel."""
    healths, found = {5: 1.0}, []
    for orc in ORCS:
        left = Counter()
        for health, share in healths.items():
            for outcome, p in plain_fight(
                duel(ann={"health": health, "gear": "knife"}, orc=orc)
            ).outcomes.items():
                if outcome.winner == "players":
                    left[outcome["ann"]] += share * float(p)
        found.append((left.total(), 5 - sum(health * share for health, share in left.items())))
        healths = Counter()
        for health, share in left.items():
            healths[min(5, health + 2) if rest else health] += share
    return found


@pytest.mark.parametrize("rest", [False, True])
def test_it_agrees_with_exact_duels_chained_by_the_health_that_is_left(rest):
    reports = odds.gauntlet(party(gear="knife"), ORC_SCENES, rest=rest, within=0.02, seed=1, **PLAIN)
    assert chained(True)[2][0] - chained(False)[2][0] > 0.06
    for report, (won, lost) in zip(reports, chained(rest), strict=True):
        low, high = report.interval(report.players, confidence=0.999)
        assert low <= won <= high
        assert report.cost["health"] == pytest.approx(lost, abs=0.15)
        assert report.npcs == report.any_pc_down == 1 - report.players
        low, high = report.interval(report.players)
        assert high - low <= 0.0401


def test_the_intervals_are_honest_and_the_chance_never_rises():
    held, sums = [0, 0, 0], [0, 0, 0]
    for seed in range(20):
        reports = odds.gauntlet(party(gear="knife"), ORC_SCENES, within=0.08, seed=seed, **PLAIN)
        assert reports[0].players >= reports[1].players >= reports[2].players
        for n, (report, (won, _)) in enumerate(zip(reports, chained(False), strict=True)):
            low, high = report.interval(report.players)
            held[n] += low <= won <= high
            sums[n] += float(report.players)
    # Of 20 honest intervals, fewer than 16 hold the truth less than once in 200 times.
    assert min(held) >= 16
    assert [each / 20 for each in sums] == pytest.approx([won for won, _ in chained(False)], abs=0.03)


def test_a_party_that_loses_does_not_go_on_even_with_rests():
    orc, dummy = (scene(npc(CORE, "Orc", health=1)), scene(npc(CORE, "Orc", health=0)))
    first, second = odds.gauntlet(party(health=1), [orc, dummy], rest=True, seed=1, **PLAIN)
    assert first.players == second.players == pytest.approx(ANN_WINS, abs=0.05)
    assert first.interval(first.players) == pytest.approx(second.interval(second.players))
    assert dict(second.rounds) == {1: 1}
    assert [outcome.winner for outcome in second.outcomes] == ["players"]
    assert [row["reached"] for row in rows(second, "ann")] == [
        row["health"] > 0 for row in rows(first, "ann")
    ]
    missed = next(row for row in rows(second, "ann") if not row["reached"])
    assert (missed["winner"], missed["rounds"], missed["health"], missed["down"]) == ("npcs", None, 0, True)
    won = sum(row["weight"] for row in rows(second, "ann") if row["winner"] == "players")
    assert won / sum(row["weight"] for row in rows(second, "ann")) == pytest.approx(second.players)


def test_a_fight_that_never_ends_stops_the_party():
    wall, orc = scene(npc(CORE, "Wall", gear=PLATE)), scene(npc(CORE, "Orc"))
    _, second = odds.gauntlet(party(gear=PLATE), [wall, orc], within=0.2, **PLAIN)
    assert (second.players, second.stalemate, second.verdict, len(second.rounds)) == (0, 1, "endless", 0)
    assert second.down == {"ann": 0, "orc": 0}
    assert "Stalemate in this fight or before it: 100%" in str(second)


def test_one_scene_is_assessed_as_the_game_that_next_scene_makes():
    start, crypt = party(gear="sword", luck=30), ORC_SCENES[0]
    (report,) = odds.gauntlet(start, [crypt], within=0.1, seed=3)
    alone = odds.assess(fe.next_scene(start, crypt)[0], within=0.1, seed=3)
    assert (report.players, report.rounds, report.cost) == (alone.players, alone.rounds, alone.cost)


# Nothing here is left to the cards. A rat bites everyone as a fight starts, and Ann's wand slays one a turn.
VERMIN = (
    fl.Gear("wand", "Wand", uses=2, effects=fl.Ability(target="foe", then=fl.Slay(aim="target"))),
    fl.Npc("rat", "Rat", effects=[fl.Forbid(), fl.On("encounter-start", fl.DealHarm(1, aim="foes"))]),
)
RULES = rules_with(*VERMIN)
RAT = scene(npc(RULES, "Rat", template="rat", gear=PLATE), rules=RULES, title="Cellar")


def zap(game, who):
    return [
        fe.Use(who, "wand", c.id) for c in game if c.side == "npcs" and c.standing and game[who].has("wand")
    ]


def certain(start, scenes, **keywords):
    return odds.gauntlet(start, scenes, within=0.2, **PLAIN | {"players": zap} | keywords)


def test_health_and_uses_carry_over_and_the_cost_counts_from_the_start():
    reports = certain(party(RULES, gear="wand", health=4), [RAT, RAT, RAT])
    assert [each.players for each in reports] == [1, 1, 0]
    assert [(each.cost["health"], each.cost["uses"]) for each in reports] == [(1, 1), (2, 2), (3, 2)]
    assert [each.down["rat"] for each in reports] == [1, 1, 0]


def test_a_rest_comes_between_fights_and_not_before_the_first():
    reports = certain(party(RULES, gear="wand", health=2), [RAT, RAT], rest=True)
    assert [rows(each, "ann")[0]["health"] for each in reports] == [2 - 1, 2 - 1 + 2 - 1]


def test_a_rest_that_could_do_nothing_is_passed_over():
    orc = scene(npc(RULES, "Orc", quick=1), rules=RULES)
    assert certain(party(RULES, gear="wand"), [orc, orc], rest=True)[1].players == 1


def test_the_fallen_stay_down_unless_they_rest_and_count_as_down_from_then_on():
    start = fe.new_game(RULES, [pc(RULES, "Ann", gear="wand"), pc(RULES, "Bob", health=1)])
    for rest, health in ((False, 0), (True, 2 - 1)):
        _, second = certain(start, [RAT, RAT], rest=rest)
        assert (rows(second, "bob")[0]["health"], second.down["bob"], second.down["ann"]) == (health, 1, 0)


def test_the_dead_stay_dead_and_a_later_scene_may_still_name_them_as_surprised():
    curse = fl.Hindrance("doomed", "Doomed", effects=fl.On("encounter-start", fl.Slay()))
    rules = rules_with(*VERMIN, curse)
    start = fe.new_game(rules, [pc(rules, "Ann", gear="wand"), pc(rules, "Bob", hindrance="doomed")])
    rat = attrs.evolve(RAT, rules=rules)
    ambush = attrs.evolve(rat, opening=fe.StartEncounter(surprised=["Ann", "Bob"]))
    _, second = certain(start, [rat, ambush], rest=True)
    assert (second.players, second.any_pc_dies, dict(second.rounds)) == (1, 1, {2: 1})


def test_later_flavors_and_pcs_come_in_and_rulebooks_are_merged_once(monkeypatch):
    merges, merged = [], gauntlets.rules_after
    monkeypatch.setattr(gauntlets, "rules_after", lambda *books: merges.append(books) or merged(*books))
    gloom = fl.GenreRule("gloom", "Gloom", effects=fl.On("encounter-start", fl.DealHarm(2)))
    later = fe.load_rules(plugins=[plugin("gloom", gloom)])
    crypt = scene(pc(later, "Bob"), pc(later, "Ann", health=1), npc(later, "Orc", quick=1), rules=later)
    first, second = certain(party(RULES, gear="wand"), [RAT, crypt])
    assert (list(first.down), list(second.down)) == (["ann", "rat"], ["ann", "bob", "orc"])
    assert [rows(second, who)[0]["health"] for who in ("ann", "bob")] == [5 - 1 - 2, 5 - 2]
    assert (second.cost["health"], len(merges)) == (5, 2)


def test_counters_clocks_and_lasting_conditions_carry_over_and_timed_ones_end():
    sting = fl.On("encounter-start", fl.DealHarm(1))
    rules = rules_with(
        *VERMIN,
        fl.Condition("cursed", "Cursed", effects=sting),
        fl.Condition("dazed", "Dazed", effects=sting),
        fl.Clock("toll", "Toll", size=9),
        fl.Counter("rot", "Rot", maximum=9),
        fl.Hindrance(
            "marked",
            "Marked",
            effects=[
                fl.On("encounter-end", [fl.MoveCounter("rot", 1), fl.MoveClock("toll", 1)]),
                fl.On("encounter-start", fl.DealHarm(1), when=fl.CounterAtLeast("rot", 1)),
                fl.On("encounter-start", fl.DealHarm(1), when=fl.ClockAtLeast("toll", 1)),
            ],
        ),
    )
    start = party(rules, gear="wand", hindrance="marked")
    start = after(start, fe.SetCondition("ann", "cursed"), fe.SetCondition("ann", "dazed", turns=9))
    orc = scene(npc(rules, "Orc", quick=1), rules=rules)
    assert [each.cost["health"] for each in certain(start, [orc, orc])] == [1, 1 + 3]


def test_a_running_fight_ends_unfought_and_a_manual_game_is_dealt_its_cards():
    start = after(duel(ann={"health": 1}, orc={"gear": PLATE}, manual=True), fe.StartEncounter())
    (report,) = odds.gauntlet(start, [scene(npc(CORE, "Elf", health=1))], within=0.05, seed=1, **PLAIN)
    assert list(report.down) == ["ann", "elf"]
    assert report.players == pytest.approx(ANN_WINS, abs=0.08)


def test_a_scene_with_the_party_and_an_ally_can_be_its_own_first_fight():
    cast = pc(RULES, "Ann", gear="wand"), npc(RULES, "Page", side="players"), *RAT.characters
    road = scene(*cast, rules=RULES)
    assert [rows(each, "page")[0]["health"] for each in certain(road, [road, RAT])] == [4, 3]
    assert [rows(each, "page")[0]["health"] for each in certain(road, [RAT])] == [4]


def test_a_hidden_foe_fights_and_must_be_beaten():
    lurker = scene(npc(CORE, "Lurker", health=1, hidden=True))
    # Ann has nobody to strike at until it has struck.
    (report,) = odds.gauntlet(party(health=1), [lurker], within=0.04, seed=1, **PLAIN)
    assert report.players == pytest.approx((1 - HIT) * ANN_WINS, abs=0.06)
    (sensible,) = odds.gauntlet(party(gear=PLATE), [lurker], within=0.2)
    assert (sensible.players, sensible.down["lurker"], min(sensible.rounds) > 1) == (1, 1, True)


def test_one_seed_gives_one_result_on_any_executor():
    start, scenes = party(gear="sword", luck=30), ORC_SCENES[:2]
    alone = odds.gauntlet(start, scenes, rest=True, within=0.1, seed=7)
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, mp_context=spawn)):
        with executor:
            assert odds.gauntlet(start, scenes, rest=True, within=0.1, seed=7, executor=executor) == alone
    assert odds.gauntlet(start, scenes, rest=True, within=0.1, seed=8) != alone


def test_the_text_and_the_chart_say_what_is_counted_and_titles_stay_text():
    calls = []
    scenes = [RAT, attrs.evolve(RAT, title="<b>Attic")]
    first, second = certain(party(RULES, gear="wand"), scenes, progress=lambda *call: calls.append(call))
    assert str(first).startswith("Fight 1 of 2: Cellar\nVerdict: trivial\nThe players win: 100%")
    for shown in (str(second), second._repr_html_()):
        assert "The players win this fight and all before it" in shown
        assert "The fights so far cost the PCs 2.0 health and 2.0 uses." in shown
        assert "There is no rest between fights, and the party has no time for aid." in shown
    assert "Fight 2 of 2: &lt;b&gt;Attic" in second._repr_html_()
    assert calls[-1] == (second.runs, second.runs)


def never(game, who):
    raise AssertionError("A fight was played.")


@pytest.mark.parametrize(
    ("start", "last", "words"),
    [
        (party(), scene(npc(CORE, "Ann"), title="Mirror"), "'Mirror' does not fit: Its Ann has the id 'ann'"),
        (party(), scene(npc(CORE, "Orc"), surprised="Bo"), "does not fit.*'Bo'"),
        (party(), scene(npc(CORE, "Page", side="players")), "It has no foes"),
        (party(), scene(*RAT.characters), "test:rat, which these rules lack"),
        (party(), "bridge.toml", "load_scene"),
        (ORC_SCENES[1], ORC_SCENES[1], "Start from a game or scene with the party"),
        ("save.json", ORC_SCENES[1], "Give a scene or a game"),
        (waiting(duel(manual=True), fe.Check("ann", "quick")), ORC_SCENES[1], "Answer or cancel this"),
    ],
)
def test_what_does_not_fit_is_refused_before_any_fight(start, last, words):
    with pytest.raises(fe.FortuneError, match=words):
        odds.gauntlet(start, [ORC_SCENES[0], last], players=never, npcs=never)


@pytest.mark.parametrize(
    ("scenes", "keywords", "words"),
    [
        ([], {}, "at least one scene"),
        (ORC_SCENES, {"rest": "no"}, "rest"),
        (ORC_SCENES, {"aid": "no"}, "aid"),
        (ORC_SCENES, {"within": 3}, "0.03"),
    ],
)
def test_bad_input(scenes, keywords, words):
    with pytest.raises(fe.BadValueError, match=words):
        odds.gauntlet(party(), scenes, **keywords)


def test_records_that_were_not_kept_are_played_again(monkeypatch):
    def records():
        reports = odds.gauntlet(party(gear="knife"), ORC_SCENES, within=0.2, seed=1, **PLAIN)
        return [report.records() for report in reports]

    kept = records()
    monkeypatch.setattr(run_log, "ROWS_KEPT", 10)
    assert records() == kept


def test_a_scenes_house_rules_hold_from_that_fight_on():
    orc = '[[npcs]]\nname = "Orc"\nquick = 2\nhealth = 1\n'
    usual, stacked = fe.read_scene(orc), fe.read_scene(f"[house_rules]\ndeck = {[1] * 19 + [-1]}\n{orc}")
    reports = odds.gauntlet(party(health=1), [usual, stacked, usual], within=0.05, seed=1, **PLAIN)
    # A hand of two misses only if it has the one Red, so Ann wins 0.9 / (1 - 0.1^2) of those fights.
    chances = [ANN_WINS * (10 / 11) ** fights for fights in range(3)]
    assert [each.players for each in reports] == pytest.approx(chances, abs=0.07)
