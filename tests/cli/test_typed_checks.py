"""A check in one line, and the recap. The games are manual, so each number follows from the cards typed."""

from functools import partial

import pytest

import fortune_engine as fe
from fortune_engine.cli.table.typed.typed_checks import read_checks
from helpers import after, npc, pc

RULES = fe.load_rules()
CAST = [
    pc(RULES, "Doc", luck=42, edge=fe.Homebrew("Keen", "noticing")),
    pc(RULES, "Vega Ash"),
    npc(RULES, "Street Tough"),
    npc(RULES, "Lurker", hidden=True),
]
GAME = after(
    fe.new_game(RULES, CAST), fe.SetClock("Long Climb", size=6), fe.SetClock("Doom", size=4, secret=True)
)
DOC, VEGA, TOUGH = (partial(fe.Check, who) for who in ("doc", "vega-ash", "street-tough"))
read = partial(read_checks, GAME, fe.OPEN_TABLE)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("doc smart noticing", DOC("smart", situation="noticing")),
        ("ASH Quick -2", VEGA("quick", advantage=-2)),
        ("street tough tough", TOUGH("tough")),
        ("doc tough with vega +1", DOC("tough", helper="vega-ash", advantage=1)),
        ("doc luck very hard", fe.LuckTest("doc", modifier=-40)),
        ("vega d100 55 -10 for long", fe.D100Test("vega-ash", 55, modifier=-10, clock="long-climb")),
        ("doc tough ropes long climb", DOC("tough", situation="ropes", clock="long-climb")),
        ("all quick", fe.Together([DOC("quick"), VEGA("quick")])),
        ("street, doc and vega smart", fe.Together([TOUGH("smart"), DOC("smart"), VEGA("smart")])),
        ("doc quick vs street tough", fe.Contest(DOC("quick"), TOUGH("quick"))),
        ("doc quick vs. street smart +1", fe.Contest(DOC("quick"), TOUGH("smart", advantage=1))),
        ("doc luck versus vega d100 30", fe.Contest(fe.LuckTest("doc"), fe.D100Test("vega-ash", 30))),
    ],
)
def test_a_line_is_one_move(line, move):
    assert read(line) == move


@pytest.mark.parametrize("line", ["", "3", "luck", "doc", "street tough", "nobody smart", "lurker smart"])
def test_any_other_line_is_left_for_the_menu(line):
    assert read(line) is None


def test_a_weapon_with_an_attribute_in_its_name_is_no_check():
    assert read("doc quick shot", besides=["Quick Shot"]) is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("doc smart notising", "Did you mean 'noticing'"),
        ("doc, zed smart", "'zed' is nobody here"),
        ("doc smart with lurker", "'lurker' is nobody here"),
        ("doc smart vs", "needs someone here"),
        ("doc luck vs vega", "needs someone here"),
        ("all smart vs street", "one against one"),
        ("doc smart vs doc", "two parts"),
        ("doc smart for doom", "no clock called 'doom'"),
        ("doc smart for doom 9", "give another name"),
        ("doc smart for escape 0", "1 or more"),
        ("doc d100 hard", "needs its target number"),
        ("doc luck tricky", "'tricky' is no difficulty"),
        ("vega luck", "Luck"),
    ],
)
def test_a_slip_is_named(line, words):
    with pytest.raises(fe.FortuneError, match=words):
        read(line)


def test_the_gm_can_name_what_is_secret():
    assert read_checks(GAME, fe.GM, "lurker smart for doom") == fe.Check("lurker", "smart", clock="doom")


def test_each_step_of_a_chase_is_one_line(table):
    first, second = (f"ann quick for escape 6 vs orc for {clock}" for clock in ("pursuit 4", "pur"))
    steps = f"{first}|1 1|1 -1|{second}|1 2|keep|2 1"
    game, out = table(steps, flags="--manual --no-fight")
    assert sorted(map(str, game.clocks)) == ["escape 5/6", "pursuit 3/4"]
    assert "Ann wins the contest with Orc, by 2." in out


def test_a_check_in_a_fight_takes_no_turn_and_asks_for_no_idle_degree(table):
    game, out = table("ann smart|1 1|q", ann="luck = 42")
    assert (game.turn, game["ann"].luck.points, game.pending) == ("ann", 4, None)
    assert ("Ann checks Smart: +1 +1 = 2, success" in out, "Add a degree" in out) == (True, False)
    assert table("ann smart|1 1|w|2", ann="luck = 42")[0]["ann"].luck.points == 3


def test_a_recap_ends_each_game_session_once(table):
    typed = "ann smart|1 1|ann tough|-1 -1|keep|u|u|u|g|new game|g|harm|ann|2|||q"
    _, out = table(typed, flags="--manual --no-fight")
    _, first, second = out.split("The game session in brief\n")
    assert first.startswith("  Ann passes 1 of 1 check and gains 1 good fortune.\n")
    assert second == "  Ann takes 2 damage.\n\n"
    assert table("ann smart|1 1|g|new game|q", flags="--manual --no-fight")[1].count("in brief") == 1


def test_the_gm_is_not_asked_to_redraw_a_contest_that_is_won(table):
    game, out = table("ann quick vs orc|-1 -1|1 1", flags="--manual --no-fight")
    assert (game.pending, game["ann"].fortune.bad, game.results[-1].succeeded) == (None, 1, False)
    assert "Redraw" not in out


def test_a_pc_who_would_fall_is_offered_even_a_hopeless_soak(table):
    steps, ann = "pass|2 1", "health = 1\nfortune = { good = 1 }"
    game, out = table(steps, ann, 'gear = { name = "Maul", rating = 9 }')
    assert (game.pending.kind, game.pending.damage) == ("hit", 12)
    assert "Soak (1 good fortune)" in out


@pytest.mark.parametrize("line", ["ann heal ann", "Heal ann|ann"])
def test_a_healing_between_fights_is_one_line(table, line):
    game, _ = table(f"{line}|1 1", ann="health = 1", flags="--manual --no-fight")
    assert game["ann"].health == 3


def test_one_enter_too_many_does_not_end_the_evening(table):
    game, out = table("orc|2 1||ann smart|1 1", "", "health = 1")
    assert (game.in_encounter, "Ann checks Smart" in out) == (False, True)
