"""H3: what a party does between the fights of a gauntlet."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import PLAIN
from oracles import DECK, net

# The foe is down from the start, so all that changes does so between the fights.
WALKOVER = 'npcs = [{ name = "Dummy", health = 0 }]'
HOMEBREW = """
[[homebrew.gear]]
name = "Potion"
uses = 3
[[homebrew.healing_methods]]
name = "Drink"
attribute = "none"
amount = 2
gear = "potion"
[[homebrew.gear]]
name = "Pump Gun"
rating = 3
uses = 12
effects = [{ type = "ability", name = "Load", cost = {}, then = [{ type = "refill", uses = 1 }] }]
[[homebrew.counters]]
name = "Bolts"
[[homebrew.edges]]
name = "Quiver"
effects = [{ type = "ability", then = [{ type = "move-counter", counter = "bolts", change = 1 }] }]
[[homebrew.hindrances]]
name = "Clumsy"
effects = [{ type = "on", moment = "encounter-start", then = [
    { type = "move-counter", counter = "bolts", change = -2 },
    { type = "drain", gear = "pump-gun", uses = 3 },
] }]
[[homebrew.edges]]
name = "Leech"
effects = [{ type = "ability", target = "ally", then = [
    { type = "restore-health", amount = 1, aim = "target" },
    { type = "deal-harm", amount = 4 },
] }]
[[homebrew.edges]]
name = "Mend"
effects = [{ type = "ability", target = "ally", then = [
    { type = "restore-health", amount = 1, aim = "target" },
] }]
"""


def after_the_gap(ann, bob="", homebrew=HOMEBREW, within=0.3, **keywords):
    party = fe.read_scene(f"""
        [[characters]]\nname = "Ann"\ntough = 2\nquick = 3\nsmart = 1\n{ann}
        [[characters]]\nname = "Bob"\ntough = 2\nquick = 1\nsmart = 3\n{bob}
        {homebrew}
    """)
    fights = [fe.read_scene(WALKOVER)] * 2
    return odds.gauntlet(party, fights, within=within, seed=1, **PLAIN, **keywords)[1]


def left(report, who, what):
    return [row[what] for row in report.records() if row["who"] == who]


def test_each_patient_gets_one_try_from_the_best_healer():
    report = after_the_gap("health = 0", homebrew="", within=0.005)
    healed = sum(max(0, total) * float(chance) for total, chance in net(DECK, 3).items())
    failed = sum(float(chance) for total, chance in net(DECK, 3).items() if total <= 0)
    healths = left(report, "ann", "health")
    assert sum(healths) / len(healths) == pytest.approx(healed, abs=0.15)
    assert healths.count(0) / len(healths) == pytest.approx(failed, abs=0.07)


def test_with_no_time_for_aid_nothing_is_mended():
    assert set(left(after_the_gap("health = 1", aid=False), "ann", "health")) == {1}


def test_what_needs_no_check_is_repeated_while_it_helps():
    assert set(left(after_the_gap("health = 0", 'edge = "mend"'), "ann", "health")) == {5}


def test_supplies_go_only_on_what_rest_and_free_aid_leave():
    report = after_the_gap('health = 1\ngear = "potion"', rest=True)
    ends = set(zip(left(report, "ann", "health"), left(report, "ann", "uses"), strict=True))
    assert {(5, 3), (5, 2)} <= ends <= {(5, 3), (5, 2), (4, 3)}


def test_a_cure_that_is_worse_than_the_wound_is_not_used():
    assert set(left(after_the_gap("health = 4", 'edge = "leech"'), "bob", "health")) == {5}


def test_a_gun_is_loaded_to_the_full_a_shell_at_a_time():
    ann = 'gear = "pump-gun"\nhindrance = "clumsy"'
    assert set(left(after_the_gap(ann), "ann", "uses")) == {12 - 3}
    assert set(left(after_the_gap(ann, aid=False), "ann", "uses")) == {12 - 3 - 3}


def test_a_counter_is_restored_to_where_it_began_and_no_further():
    tell = """
    [[homebrew.genre_rules]]
    name = "Tell"
    effects = [{ type = "on", moment = "new-scene", then = [
        { type = "change-fortune", bad = "self.counter('bolts')" },
    ] }]
    """
    report = after_the_gap(
        'edge = "quiver"\nhindrance = "clumsy"\ncounters = { bolts = 3 }', homebrew=HOMEBREW + tell
    )
    assert set(left(report, "ann", "bad_fortune")) == {3 + 3}


def test_aid_is_no_part_of_either_fight():
    report = after_the_gap("health = 1")
    assert [each.used for each in report.contributions] == [{}, {}, {}]
    assert "the party gives aid and reloads" in str(report)
