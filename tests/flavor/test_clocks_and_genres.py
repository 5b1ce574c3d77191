"""X6 and X7: what belongs to the whole table."""

from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import (
    after,
    chances,
    duel,
    pc,
    plugin,
    refusal,
    reloaded,
    rules_with,
    waiting,
)
from new_effects import CONTENT
from oracles import DECK, mixed, net

GENRE = (
    fl.Counter("dread", "Dread"),
    fl.CharacterType("seer", "Seer", counters={"dread": 3}),
    fl.GenreRule(
        "grim", "Grim", effects=fl.Vulnerability(), counters={"dread": 1}, lacks=["rifle", "cannon"]
    ),
)


def test_x6_everyone_fills_one_clock_and_its_effect_comes_when_it_is_full():
    game = duel(*CONTENT, ann={"edge": "chanter"}, bob={"edge": "chanter"}, elf={})
    game = reloaded(after(game, fe.Use("ann", "chant")))
    assert game.clocks == (fe.TableClock("test:ritual", "Ritual", 2, 1),)
    filled = after(game, fe.Use("bob", "chant"))
    assert ([c.health for c in filled], filled.clocks[0].filled) == ([5, 1, 5, 1], 0)


def test_x6_a_clock_has_exact_odds():
    chant = fl.Ability("Chant", attribute="smart", then=fl.MoveClock("doom", 0, per_green=1))
    doom = fl.Clock(
        "doom", "Doom", size=2, then=fl.CallCheck("tough", aim="npcs", failure=fl.DealHarm(3, aim="target"))
    )
    game = duel(doom, fl.Edge("chanter", "Chanter", effects=chant), ann={"edge": "chanter"})
    fills = sum(p for total, p in net(DECK, 2).items() if total >= 2)
    assert chances(game, fe.Use("ann", "chant"), lambda g: g["orc"].health)[2] == fills * Fraction(31, 45)
    assert reloaded(waiting(game, fe.Use("ann", "chant"), [1, 1])).pending.about == "orc"


def test_x6_reinforcements_join_their_own_side_whoever_fills_the_clock():
    game = after(
        duel(*CONTENT, ann={"gear": "gong"}), fe.SetClock("alarm", filled=1), fe.Attack("ann", "orc"), [-1, 1]
    )
    assert (game["sentry"].side, game["sentry"].controller) == ("npcs", fe.GM)


def test_x6_the_gm_makes_sets_and_removes_a_clock_that_effects_can_answer():
    nerves = fl.Edge("nerves", "Nerves", effects=fl.On("clock-filled", fl.DealHarm(1), situation="the-flood"))
    game = after(duel(nerves, ann={"edge": "nerves"}), fe.SetClock("The Flood", size=4))
    assert (
        refusal(game, fe.SetClock("flood", filled=1), "Did you mean 'the-flood'.*give size=")
        == "unknown-name"
    )
    assert refusal(game, fe.SetClock("the flood", filled=5), "from 0 to 4") == "bad-value"
    full = after(game, fe.SetClock("the flood", filled=4), fe.SetClock("the flood", size=3))
    assert (full["ann"].health, str(fe.view(full, fe.AUDIENCE).clocks[0])) == (4, "The Flood 3/3")
    assert after(full, fe.RemoveClock("the flood")).clocks == ()


def test_x6_a_requirement_reads_a_clock_and_a_save_follows_its_rename():
    rush = fl.Edge("rush", "Rush", effects=fl.BonusGreens(when=fl.ClockAtLeast("doom", 2)))
    game = duel(rush, fl.Clock("doom", "Doom"), ann={"edge": "rush"})
    for filled, total in ((1, 0), (2, 1)):
        set_ = after(game, fe.SetClock("doom", filled=filled))
        assert after(set_, fe.Check("ann", "quick"), [1, -1]).results[0].total == total
    saved = fe.dumps(waiting(set_, fe.Check("ann", "quick", clock="doom")))
    rules = fe.load_rules(plugins=[plugin("test", rush, fl.Clock("fate", "Fate"), renamed={"doom": "fate"})])
    assert after(fe.loads(saved, rules), [1, -1]).clocks == (fe.TableClock("test:fate", "Fate", 6, 3),)


def test_x6_a_clock_that_fills_itself_for_ever_is_stopped():
    loop = fl.Clock("loop", "Loop", size=1, then=[fl.MoveClock("loop", -1), fl.MoveClock("loop")])
    with pytest.raises(fe.EffectError, match="test:loop"):
        fe.play(duel(loop), fe.SetClock("loop", filled=1))


@pytest.mark.parametrize(("type", "dread"), [(None, 1), (fe.Homebrew("Baker"), 1), ("seer", 3)])
def test_x7_every_pc_has_the_genres_rule_whatever_their_type(type, dread):
    game = duel(*GENRE, ann={"type": type})
    assert (game["ann"].counter("dread"), game["orc"].counters) == (dread, ())
    for who, other, extra in (("orc", "ann", 1), ("ann", "orc", 0)):
        expected = mixed((p, {5 - (n + extra if n > 0 else 0): 1}) for n, p in net(DECK, 2).items())
        assert chances(game, fe.Attack(who, other), lambda g, other=other: g[other].health) == expected


def test_x7_a_pc_from_another_table_takes_the_genre_on():
    assert after(duel(*GENRE), fe.Join(pc(rules_with(), "Guest")))["guest"].counter("dread") == 1


def test_x7_core_gear_is_not_offered_unless_another_genre_has_it():
    def lacked(*others):
        rules = fe.load_rules(plugins=[plugin("test", *GENRE), *others])
        return {gear.name for gear in rules.gear} - {gear.name for gear in rules.starting_gear}

    cowboy = fl.CharacterType("cowboy", "Cowboy")
    assert lacked() == lacked(plugin("more", cowboy, requires=["test"])) == {"Rifle", "Cannon"}
    assert lacked(plugin("west", cowboy, fl.GenreRule("old", "Old", lacks="cannon"))) == {"Cannon"}
    assert duel(*GENRE, ann={"gear": "rifle"})["ann"].has("rifle")
