"""An evening step by step. The games are manual, so each expected number follows from the cards typed."""

import os
from functools import partial

import pytest

import fortune_engine as fe


@pytest.fixture
def play(table):
    return partial(table, flags="--step --manual")


@pytest.mark.parametrize("answer", ["1|", "|"])
def test_the_defaults_play_a_fight_to_its_end(fortune, duel, answer):
    duel(ann='gear = "grenade"\nluck = 40', orc="count = 2")
    status, out, _ = fortune("play duel.toml --seed 1", answer * 500)
    assert status == 0
    assert " win." in out
    assert os.listdir() == ["duel.toml"]


@pytest.mark.parametrize("hand", ["+1 +2", "1,2", "s MS", "+1+2", "\uff11; 2"])
def test_cards_as_people_type_them(play, hand):
    assert play(f"1|{hand}")[0]["orc"].health == 2


@pytest.mark.parametrize(("hand", "why"), [("3 1", "'3' is not a card"), ("", "S, F, MS"), ("2 2", "deck")])
def test_a_bad_hand_is_asked_for_again(play, hand, why):
    game, out = play(f"1|{hand}|1 1")
    assert why in out
    assert game["orc"].health == 3


def test_a_hand_can_be_cancelled(play):
    game, _ = play("1|g|cancel")
    assert (game.pending, game.turn) == (None, "ann")


def test_a_bad_choice_is_asked_for_again(play):
    game, out = play("0|99|what|?|attack|b|pass")
    assert out.count("is not on the menu") == 4
    assert "could be Attack with Unarmed or Attack another way" in out
    assert game.turn == "orc"


def test_each_option_has_its_price_and_exact_result(play):
    _, out = play("1|-1 1", ann="fortune = { good = 1 }", orc="health = 3")
    # Of 45 hands, 4 net +1, 6 net +2 and 4 net +3: 14 succeed, for 28 damage in all.
    assert "Keep - 0% success; no change for Orc" in out
    assert "Redraw (1 good fortune) - 31% success; Orc loses 0.6 health, 9% down" in out


def test_advice_on_a_soak(play):
    game, out = play("pass|1|1 2|soak|1 1", ann="fortune = { good = 1 }\nhealth = 3")
    assert "Take it - Ann loses 3.0 health, 100% down" in out
    assert "Soak (1 good fortune) - Ann loses 2.4 health, 69% down" in out
    assert game["ann"].health == 2


def test_enter_takes_the_best_option_wherever_it_stands(play):
    game, out = play("pass|1|1 2||1 1", ann="fortune = { good = 1 }\nhealth = 3")
    assert "Choose [2]" in out
    assert game["ann"].health == 2


def test_a_turns_first_line_is_the_best_move_and_its_first_target_the_best_target(play):
    game, out = play("g|harm|orc 2|4|||||1 1", ann='gear = "club"', orc="count = 2")
    assert "1 Attack with Club - 31% success; Orc 2 loses 0.3 health, 31% down" in out
    assert [who.health for who in game] == [5, 5, 0]


def test_the_gm_is_named_when_the_choice_is_theirs(play):
    assert "GM: Orc holds" in play("pass|1|-1 1", ann="fortune = { bad = 1 }")[1]


def test_a_check_with_a_situation_and_advantage(play):
    game, out = play("check|ann|smart|pilotng|piloting, storm +1|1 1 -1 -1", ann='edge = "ace"')
    assert "Situations on Ann's sheet: piloting" in out
    assert "Did you mean 'piloting'?" in out
    assert "discarding -1 -1: total 2" in out
    assert game["ann"].fortune.good == 1


def test_an_attack_with_a_chosen_weapon_from_afar(play):
    game, out = play("2|pistol|far|-1|1 1 2", ann='gear = ["sword", "pistol"]')
    assert "Ann attacks Orc from afar (Pistol)." in out
    assert game["orc"].health == 2


def test_a_power_with_several_targets(play):
    game, _ = play("use|blast|1 3|||2 -1", ann='edge = "blast"', orc="count = 3")
    assert [who.health for who in game] == [5, 1, 5, 1]


def test_an_empty_gun_makes_reloading_the_default(play):
    game, out = play("1|-1 1|pass|1|pass|1|-1 1|pass|use a|reload", ann='gear = "musket"')
    assert "1 Use Reload" in out
    assert out.count("Ann uses Reload.") == 2
    assert game["ann"].gear[0].uses == 1


def test_healing(play):
    game, out = play("heal||1 1|1|heal", ann="health = 1\nfortune = { good = 1 }", orc="")
    assert "Keep - 100% success; Ann regains 2.0 health" in out
    assert game["ann"].health == 3


def test_a_move_with_no_means_says_so(play):
    assert "Ann has nobody to heal now." in play("heal")[1]


def test_luck_and_d100_tests(play):
    _, out = play("luck|luck|hard|101|00|1|luck|d100|orc|50|another|5|55", ann="luck = 42")
    assert "Ann rolls 100 against 12." in out
    assert "Orc's test is a success by 5 degrees." in out


def test_a_degree_is_shown_where_nobody_is_hurt(play):
    _, out = play("check||||1 1", ann="luck = 42")
    assert "Keep - 100% success; Greens 2.0" in out
    assert "(1 Luck Point) - 100% success; Greens 3.0" in out


def test_story_moves_burns_and_awards(play):
    game, out = play(
        "luck|change|b|luck|change|rope|luck|burn|x|2|a sign|g|award||a good plan", ann="luck = 42"
    )
    assert all(f"({words};" in out for words in ("b", "rope", "a sign", "a good plan"))
    assert (game["ann"].luck.score, game["ann"].luck.points) == (40, 3)


def test_luck_needs_someone_who_has_it(play):
    assert "Nobody in this game has Luck." in play("luck|1")[1]


def test_the_evening_goes_on_after_a_fight(play):
    typed = "g|kill|orc|end|g|grant|2 1|g|add|rat|||attack|ann||1 1|start||rat"
    game, out = play(typed, ann="health = 1")
    assert "The players win." in out
    assert (game["ann"].health, game["rat"].health) == (3, 2)
    assert (game.order, game.turn) == (("rat", "ann"), "ann")


def test_turns_can_go_on_after_a_fight(play):
    game, out = play("g|harm|orc|9|||keep|1|g|harm|ann|9|||end|q")
    assert out.count("The players win.") == 1
    assert "Ann passes." in out
    assert not game.in_encounter


def test_a_sheet(play):
    ann = 'type = "guard"\nedge = "ace"\nluck = { score = 10, lucky = 7 }\ncounters = { mud = 2 }'
    _, out = play("g|set|dizzy|ann|2|c|ann", ann=ann)
    sheet = out.partition("Ann (Guard, side: players)")[2]
    for fact in ("Tough 2", "Dizzy for 2 turns", "Mud 2", "Lucky: 7;", "Edge: Ace", "watching", "Gear: Club"):
        assert fact in sheet


@pytest.mark.parametrize(
    ("typed", "holds"),
    [
        ("harm|orc|3|no|fire", lambda game: game["orc"].health == 2),
        ("harm|orc|3|yes|", lambda game: game["orc"].health == 3),
        ("kill|ann|no", lambda game: game["ann"].dead),
        ("kill|ann|yes", lambda game: game.pending.kind == "death"),
        ("correct|ann|bad|4", lambda game: game["ann"].fortune.bad == 4),
        ("correct|ann|uses|0", lambda game: game["ann"].gear[0].uses == 0),
        ("correct|orc|mud|99", lambda game: game["orc"].counter("mud") == 0),
        ("set|bent|ann|", lambda game: game["ann"].gear[0].conditions == (fe.Status("yard:bent"),)),
        ("set|bent|ann||g|lift|1", lambda game: game.revision == 3 and not game["ann"].gear[0].conditions),
        ("lift", lambda game: game.revision == 1),
        ("give|orc|gear|knife (yard)", lambda game: game["orc"].has("yard:knife")),
        ("give|orc|edge|ace", lambda game: game["orc"].has("ace")),
        ("take|orc|light", lambda game: game["orc"].gear == ()),
        ("add|rat|||g|add|rat||players", lambda game: game["rat-2"].side == "players"),
        ("add|invent|Orc|Elf|9|1|5||bow|sword, rock|", lambda game: game["elf"].quick == 5),
        ("remove|orc", lambda game: "orc" not in game),
        ("end|start|ann||keep|g|bring|orc", lambda game: game.order == ("ann", "orc")),
        ("new", lambda game: game["ann"].luck.points == 4),
    ],
)
def test_the_gms_moves(play, typed, holds):
    ann = 'gear = "musket"\nluck = { score = 42, points = 0 }'
    game, out = play(f"g|{typed}", ann=ann, orc='gear = "light-armor"')
    assert holds(game), out


def test_a_long_menu_is_set_in_columns(play):
    _, out = play("g|remove|b", orc="count = 30")
    assert " 1 Ann  " in next(line for line in out.splitlines() if " 5 Orc 4" in line)


def test_reseeding(play):
    assert "The GM reseeds the deck." in play("g|reseed")[1]
