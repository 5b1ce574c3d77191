"""A turn is one answer and an action is one line. Each expected number follows from the cards typed."""

import re
from pathlib import Path

import pytest

import fortune_engine as fe
from helpers import flavor_source, install

ODO = '\n[[characters]]\nname = "Brother Odo"\ntough = 3\nquick = 1\nsmart = 2\n'
PC = '[[characters]]\nname = "{}"\ntough = 2\nquick = 2\nsmart = 2\ngear = "club"\nluck = 40\n'
GOOD = "fortune = { good = 1 }"


def told(out):
    return [line.strip() for line in out.splitlines() if re.match("  [A-Z][a-z]+ [a-z]", line)]


@pytest.mark.parametrize(("luck", "flags"), [("# luck", ""), ("luck", "--advised")])
def test_a_round_of_nine_is_a_prompt_for_each_pc_and_a_line_for_each_action(fortune, luck, flags):
    party = "".join(map(PC.replace("luck", luck).format, ["Ann", "Bo", "Cy", "Di"]))
    Path("nine.toml").write_text(f'{party}[[npcs]]\nname = "Orc"\ncount = 5\nmax_health = 30\n')
    out = fortune(f"play nine.toml --seed 1 {flags}", "|" * 8).out
    first = out.partition("Round 1 begins.")[2].partition("Round 2 begins.")[0]
    assert first.count("Choose [") == 4
    assert [" attacks " in line for line in first.splitlines() if re.match("  [A-Z]", line)] == [True] * 9


@pytest.mark.parametrize(
    ("typed", "ann", "orc", "line"),
    [
        ("1|G R", "", "", "Ann attacks Orc (Unarmed): -1 +1 = 0, tie"),
        (
            "1|G MG",
            'gear = "sword"',
            "",
            "Ann attacks Orc (Sword): +1 +2 = 3, success; Orc takes 5 (health 0), is down "
            "[Ann +1 good fortune]",
        ),
        (
            "1|MG R",
            "",
            'gear = "heavy-armor"',
            "Ann attacks Orc (Unarmed): -1 +2 = 1, success; Orc takes no damage",
        ),
        (
            "pass|G MG|soak|MG R",
            GOOD + "\nhealth = 3",
            "",
            "Ann soaks 1 with -1 +2, takes 2 (health 1) [Ann -1 good fortune]",
        ),
        ("jinx", 'edge = "jinx"', "", "Ann uses Jinx on Orc; Orc gets Dizzy for 3 turns"),
        (
            "1|G R",
            'gear = "musket"',
            "",
            "Ann attacks Orc (Musket): -1 +1 = 0, tie [Ann has 0 uses of Musket]",
        ),
        (
            "heal ann|MG R",
            "health = 2",
            "",
            "Ann tries to recover (Aid): -1 +2 = 1, success, regains 1 (health 3)",
        ),
    ],
)
def test_the_line_tells_what_matters(table, typed, ann, orc, line):
    assert line in told(table(typed, ann, orc)[1])


def test_a_question_about_an_npcs_action_says_what_led_to_it(table):
    assert "Orc attacks Ann (Unarmed) ...\n\nDraw 2 cards for Orc." in table("pass")[1]


def test_an_area_attack_that_stops_for_each_target_is_told_once(table):
    friend = f'\n[[characters]]\nname = "Bo"\ntough = 2\nquick = 2\nsmart = 2\n{GOOD}'
    typed = "pass|pass|grenade all|G G|take|take"
    game, out = table(typed, GOOD + friend, 'gear = "grenade"', flags="--manual --step --brief")
    assert out.count("is about to take") == 2
    for part in ("Orc attacks", "= 2, success", "Ann takes", "Bo takes"):
        assert out.partition("in brief")[0].count(part) == 1
    assert game["ann"].health == game["bo"].health < 5


def test_the_detail_on_request_and_for_good(table):
    sum_of_it = "Orc is hit for 2 (Greens +1, Club +1)."
    assert sum_of_it not in table("1|MG R", 'gear = "club"')[1]
    assert sum_of_it in table("1|MG R|d", 'gear = "club"')[1]
    assert sum_of_it in table("dd|1|MG R", 'gear = "club"')[1]
    assert sum_of_it in table("1|MG R", 'gear = "club"', flags="--manual --detail")[1]
    assert "nothing to tell" in table("d", flags="--no-fight")[1]


def test_auto_can_be_brief(fortune, duel):
    out = fortune("play duel.toml --auto --brief --seed 1").out
    assert "Ann attacks Orc (Unarmed): " in out
    assert "draws" not in out


@pytest.mark.parametrize(
    "flags", ["--auto --no-fight", "--auto --step", "--step --advised", "--detail --brief"]
)
def test_flags_that_clash(fortune, duel, flags):
    status, _, err = fortune(f"play duel.toml {flags}")
    assert (status, "do not go together" in err) == (2, True)


@pytest.mark.parametrize(
    ("order", "deed", "cards"),
    [
        ("orc 2", "attacks Orc 2 (Sword)", 2),
        ("1 orc 2", "uses Blast on Orc 2", 2),
        ("pistol at orc 1 far +1", "attacks Orc 1 from afar (Pistol)", 3),
        ("ORC 2 with pist", "attacks Orc 2 (Pistol)", 2),
        ("blast all", "uses Blast on Orc 1 and Orc 2", 2),
        ("blast all, odo", "uses Blast on Orc 1, Orc 2 and Brother Odo", 2),
        ("blast everyone", "uses Blast on Brother Odo, Orc 1 and Orc 2", 2),
        ("orc 1 and orc 2", "uses Blast on Orc 1 and Orc 2", 2),
        ("attack odo", "attacks Brother Odo (Sword)", 2),
        ("odo", "treats Brother Odo (Aid)", 2),
        ("4 odo", "treats Brother Odo (Aid)", 2),
    ],
)
def test_a_whole_action_in_one_line(table, order, deed, cards):
    ann = f'gear = ["sword", "pistol"]\nedge = "blast"{ODO}health = 5'
    game, out = table(order, ann, "count = 2\nmax_health = 20", flags="--manual --detail")
    assert (f"Ann {deed}." in out, game.pending.count) == (True, cards), out


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("orc", "'orc' could be Orc 1 or Orc 2."),
        ("odo", "Brother Odo is an ally"),
        ("sword all", "Sword takes one target, not 2."),
        ("all", "Ann has no way to attack several at once now."),
        ("sword orc 1 far", "Ranged"),
        ("sword unarmed", "one thing, not Sword and Unarmed"),
        ("sword elf", "'elf' is nobody here"),
        ("heal orc 1", "no way to heal Orc 1"),
        ("elf", "'elf' is not on the menu. Name a target"),
    ],
)
def test_a_line_that_cannot_be_played_says_why(table, order, cause):
    game, out = table(order, f'gear = "sword"{ODO}', "count = 2")
    assert (cause in out, game.revision) == (True, 1), out


def test_all_on_the_menu_of_targets_leaves_out_allies(table):
    game, out = table("2|grenade|all||G G", f'gear = "grenade"{ODO}', "count = 2")
    assert [who.health for who in game] == [5, 6, 0, 0]
    assert "all every standing foe" in out


def test_a_part_of_a_name_that_fits_two_says_who(table):
    _, out = table("c|odo|broth", ODO, '[[npcs]]\nname = "Odo the Bold"')
    assert "'odo' could be Brother Odo or Odo the Bold." in out
    assert "Brother Odo (side: players)" in out


def test_a_burn_is_not_asked_about_but_can_be_gone_back_for(table):
    ann = "luck = { score = 40, points = 0 }"
    game, out = table("1|R R", ann)
    assert (game.pending.about, "Reroll" in out, "w wait" in out) == ("orc", False, True)
    game, _ = table("1|R R|w|reroll|G G", ann)
    assert (game["orc"].health, game["ann"].luck.score, game["ann"].fortune) == (3, 37, fe.Fortune(1, 0))
    assert "No chance to spend" in table("w")[1]


def test_several_degrees_are_one_answer(table):
    game, out = table("1|G G|", "luck = 40", "health = 4")
    assert "Add 2 degrees (2 Luck Points) - 100% success; Orc loses 4.0 health, 100% down" in out
    assert (game["orc"].health, game["ann"].luck.points) == (0, 2)


def test_a_check_that_the_gm_calls_is_always_the_players_to_improve(table):
    game, _ = table("check|ann|smart||G R", "luck = 40", flags="--manual --advised")
    assert game.pending.kind == "check"


def test_the_gm_is_asked_before_a_pc_dies(fortune, duel, saved, site):
    doom = (
        "from fortune_engine.flavor import *\n"
        "doom = Power('doom', 'Doom', effects=Ability(target='foe', then=Slay(aim='target')))\n"
        "fortune_powers = hookimpl(lambda: [doom])\n"
    )
    install(site, "grim", flavor_source("grim") + doom)
    duel("luck = 40", 'edge = "doom"', 'flavors = ["grim"]')
    fortune("play duel.toml --save game.json", "pass")
    assert (saved().pending.kind, saved().pending.who) == ("death", fe.GM)


def test_one_undo_takes_back_a_move_and_the_npcs_answer(table):
    game, _ = table("pass|u", flags="--seed 1")
    assert (game.round, game.turn, game["ann"].health) == (1, "ann", 5)


def test_the_gm_can_take_the_npcs_over_and_hand_them_back(table):
    assert table("g|pace|npcs|pass", flags="--seed 1")[0].turn == "orc"
    assert table("g|pace|npcs|pass|g|pace|npcs", flags="--seed 1")[0].round == 2


def test_npcs_who_can_never_finish_stop_for_the_gm(table, monkeypatch):
    monkeypatch.setattr("fortune_engine.cli.table.running.live_game._MOVES_UNASKED", 10)
    game, out = table("g|set|asleep|ann||pass", 'gear = { name = "Plate", armor = 9 }', flags="--seed 1")
    assert "play waits for the GM" in out
    assert game.turn == "orc"


@pytest.mark.parametrize(
    ("hand", "total"),
    [("G G", 2), ("gg", 2), ("g, mg", 3), ("MG R", 1), ("major green red", 1), ("G +2", 3), ("MR MG", 0)],
)
def test_cards_by_their_colours(table, hand, total):
    assert table(f"1|{hand}")[0]["orc"].health == 5 - total


def test_gg_is_no_major_card(table):
    game, out = table("1|GG R")
    assert "That is 3 cards, not 2. A Major card is MG or MR." in out
    assert game.pending.about == "ann"


def test_with_one_card_a_capital_g_is_green_and_a_small_one_the_gm(table):
    game, out = table("check|odo|quick||g|b|G", ODO)
    assert (
        "type a capital G"
        in out.partition("a small g is the GM's menu): g")[2].partition("The GM's moves")[0]
    )
    assert (game.results[0].who, game.results[0].total) == ("brother-odo", 1)


@pytest.mark.parametrize(
    "before", ["", "2|", "check|", "check|ann|smart|", "1|", "c|", "g|", "g|harm|orc|", "g|add|invent|", "q|"]
)
@pytest.mark.parametrize("key", ["g", "G"])
def test_g_is_the_gms_menu_at_every_prompt(fortune, duel, yard, before, key):
    duel('gear = "grenade"', '[[npcs]]\nname = "Goblin"', yard)
    out = fortune("play duel.toml --manual", f"g|reseed|{before}{key}|award").out
    assert out.count("Nobody in this game has Luck.") == 1


def test_going_back_from_the_gms_menu_puts_the_question_again(table):
    game, out = table("check|ann|g|b|smart|")
    assert out.count("Which attribute?") == 2
    assert game.pending.count == 2
