"""Scenes, newcomers, joint checks, clocks and secrets, from the menus."""

import os
from pathlib import Path

import pytest

import fortune_engine as fe

BO = '\n[[characters]]\nname = "Bo"\ntough = 2\nquick = 2\nsmart = 2\n'
LURKER = '\n[[npcs]]\nname = "Lurker"\nhidden = true\nquick = 1\ngear = "cannon"\n'
CALM = "--manual --no-fight"


def test_a_scene_can_open_without_its_fight_and_keeps_its_surprise(fortune, duel, saved):
    duel(top='surprised = ["Orc"]')
    out = fortune("play duel.toml --no-fight --save game.json", "start|all|yes").out
    assert out.index("What happens?") < out.index(
        "An encounter starts, in the order Ann, Orc; surprised: Orc"
    )


@pytest.mark.parametrize(
    ("line", "sheets"),
    [
        ("Ogre", [("Ogre", 2, 2, 2, 5)]),
        ("2 Imp 1/3/2 club, light armor", [("Imp 1", 1, 3, 2, 4), ("Imp 2", 1, 3, 2, 4)]),
        ("Imp x2: Tough 4, health 9", [("Imp 1", 4, 2, 2, 9), ("Imp 2", 4, 2, 2, 9)]),
        ("2 rats; Orc, quick 5", [("Rat 1", 1, 3, 1, 4), ("Rat 2", 1, 3, 1, 4), ("Orc 2", 2, 5, 2, 5)]),
    ],
)
def test_foes_in_one_line(table, line, sheets):
    game, _ = table(f"g|invent|{line}")
    assert [(c.name, c.tough, c.quick, c.smart, c.max_health) for c in game][2:] == sheets


def test_an_invented_foes_gear_traits_and_side(table):
    game, _ = table("g|invent|Wolf with fangs +2, armor 1, ace and club, ally; Bat, hidden")
    wolf = game["wolf"]
    assert {item.gear for item in wolf.gear} == {
        fe.Homebrew("fangs", rating=2),
        fe.Homebrew("Armor", armor=1),
        "core:club",
    }
    assert (wolf.edges, wolf.side, game["bat"].hidden) == (("yard:ace",), "players", True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Imp; Ogre 9/1/1", "1 to 5"),
        ("Ogre 2/2", "three numbers"),
        ("Ogre, swrod", "Did you mean 'sword'?"),
        ("1/2/3 club", "needs a name"),
        ("0 Ogre", "count"),
    ],
)
def test_a_bad_line_brings_in_nobody(table, line, cause):
    game, out = table(f"g|invent|{line}")
    assert (cause in out, game.revision) == (True, 1), out


def test_a_player_is_made_at_the_table(table):
    typed = "g|add player|make|Ann|Cy|guard|1|invent|Sly|lying|none|yes|sword|no|give|42"
    cy = table(typed)[0]["cy"]
    assert (cy.npc, cy.luck.score, cy.edges) == (False, 42, (fe.Homebrew("Sly", "lying"),))
    assert [item.id for item in cy.gear] == ["core:club", "core:sword"]
    assert table("g|add player|make|Cy|cancel|pass")[1].count("Ann passes.") == 1


def test_a_player_comes_from_a_file(table):
    Path("my bo.toml").write_text(BO)
    game, out = table("g|add player|from|nowhere.toml|duel.toml|'my bo.toml'")
    assert "cannot be read" in out
    assert "has no PC who is not in the game already" in out
    assert not game["bo"].npc


def test_clearing_away_the_fallen_spares_the_party_unless_named(table):
    game, _ = table("g|kill|orc 1|g|kill|bo|g|clear|all", BO, "count = 2")
    assert [who.id for who in game] == ["ann", "bo", "orc-2"]
    assert "bo" not in table("g|kill|bo|g|clear|all|bo", BO)[0]
    assert "Nobody has fallen." in table("g|clear")[1]


def test_real_cards_go_on_and_off_even_in_mid_draw(table):
    assert table("g|real|1", flags="--seed 1")[0].pending.count == 2
    game, _ = table("1|g|real", flags="--manual --seed 1")
    assert (game.manual, game.pending, game.round) == (False, None, 2)


def test_an_invented_condition_hinders_and_is_lifted(table):
    prone = "g|set|invent|Prone|attack|ann||"
    assert table(prone + "1")[0].pending.count == 3
    game, out = table(prone + "g|lift|prone")
    assert ("Prone on Ann" in out, game["ann"].conditions) == (True, ())


def test_a_name_and_attributes_are_fixed(table):
    game, out = table("g|fix|ann|Anna|3 3|3/3/3|3/2/1")
    assert ("three numbers" in out, "add up to 6" in out) == (True, True)
    assert (game["ann"].name, game["ann"].tough, game["ann"].max_health) == ("Anna", 3, 6)


def test_an_item_is_handed_over(table):
    game, _ = table("hand|club|bo", 'gear = "club"' + BO)
    assert (game["ann"].gear, game["bo"].has("club"), game.turn) == ((), True, "bo")
    assert "Ann carries nothing." in table("hand")[1]


def test_the_books_are_kept_while_a_question_waits(table):
    game, out = table("orc 1|g|harm|orc 1|1|||g|harm|orc 2|2|||G G", orc="count = 2")
    assert "Ann must answer first" in out
    assert [who.health for who in game] == [5, 3, 3]
    assert "Ann attacks Orc 1 (Unarmed): +1 +1 = 2, success; Orc 1 takes 2 (health 3)" in out


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("group|all|quick||G G|R R", "The group succeeds: 1 of 2 passed."),
        ("group|all|d100|40|60||50|70", "The group fails: 0 of 2 passed."),
        ("contest|ann|smart||orc|tough||G G|G R", "Ann wins the contest with Orc, by 2."),
        ("contest|ann|d100|50||orc|d100|50||12|45", "Orc wins the contest with Ann, by 3."),
        ("help|ann|bo|smart||G G R", "Ann checks Smart: +1 +1 = 2, success"),
        ("help|ann|bo|d100|50||60|reroll|30", "Ann rolls 30 against 50: success by 3 degrees"),
        ("extended|Dig|5|ann|nobody|tough||G G|extended|dig|bo|ann|d100|50||30", "Dig stands at 5 of 5"),
        ("extended|Dig|5|ann|nobody|tough||G G", "0 of 5.\n"),
        ("g|clocks|Dig|4|group|all|tough||dig|G G|MG R", "Dig stands at 3 of 4"),
    ],
)
def test_checks_that_several_people_make(table, typed, line):
    assert line in table(typed, BO, flags=CALM)[1]


@pytest.mark.parametrize(
    ("typed", "clocks"),
    [
        ("move|", ["Alarm 1/4"]),
        ("move|9|3|g|clocks|alarm|move|-1", ["Alarm 2/4"]),
        ("change|8", ["Alarm 0/8"]),
        ("put", []),
    ],
)
def test_clocks(table, typed, clocks):
    assert list(map(str, table(f"g|clocks|Alarm|4|g|clocks|alarm|{typed}")[0].clocks)) == clocks


@pytest.mark.parametrize("flags", ["--manual", "--manual --step", CALM])
@pytest.mark.parametrize(
    "typed",
    ["d|c|ann", "2|grenade|b", "lurker|check|b", "start|all||d", "group|b|contest|b|hand|1|1|b", "1|1|G G|d"],
)
def test_nothing_on_the_players_screen_tells_of_the_hidden(table, flags, typed):
    ann = 'gear = "grenade"\nfortune = { good = 1 }'
    orc = "count = 2\nmax_health = 20"
    assert table(typed, ann, orc + LURKER, flags)[1] == table(typed, ann, orc, flags)[1]


def test_a_hidden_twin_leaves_the_others_name_plain(table):
    out = table("c|orc", orc='id = "a"\n[[npcs]]\nname = "Orc"\nid = "b"\nhidden = true')[1]
    assert "Orc (a)" not in out


def test_the_hidden_take_their_turns_behind_a_curtain(table):
    _, out = table("pass|pass|pass|pass|pass|1", orc=LURKER, flags="--manual --step")
    unseen, _, seen = out.partition("Lurker is revealed.")
    assert (unseen.count("The GM has a move to make."), "Lurker" in unseen) == (2, False)
    assert "Lurker attacks Ann (Cannon)." in seen


def test_the_gm_peeks_and_reveals(table):
    game, out = table("g|harm|lurker|1|||g|peek|g|reveal|lurker", orc=LURKER)
    assert out.index("out of the players' sight") < out.index("Lurker takes 1 damage (health 3).")
    assert not game["lurker"].hidden


def test_a_secret_clock_is_shown_only_in_the_gms_menu(table):
    typed = "g|clocks|Doom|4 secret|g|clocks|doom|move|+1|d|c|ann|group|all|tough||G G|G G|extended||d"
    game, out = table(typed + "|g|peek|g|clocks|doom|show|c|ann", flags="--manual --no-fight")
    moved = out.rindex("Done, out of the players' sight.")
    peek = out.index("For the GM's eyes")
    assert "Doom" not in out[moved:peek]
    assert "Clocks: Doom 1/4 (secret)\n" in out[peek:]
    assert "Clocks: Doom 1/4\n" in out[peek:]
    assert not game.clocks[0].secret


def test_a_clock_can_be_made_secret_later(table):
    game, out = table("g|clocks|Doom||g|clocks|doom|keep|c|ann", flags="--no-fight")
    assert (game.clocks[0].secret, game.clocks[0].size, "Clocks:" in out) == (True, 6, False)


def test_a_resumed_game_remembers_the_scenes_surprise(fortune, duel, saved):
    duel(top='surprised = "orc"')
    fortune("play duel.toml --no-fight --save game.json", "q")
    out = fortune("play game.json", "start|all|yes|q").out
    assert "Is it a surprise for Orc, as the scene says?" in out
    assert "surprised: Orc" in out


def test_foes_who_are_all_hidden_wait_for_the_gm(table):
    assert not table("q", orc="hidden = true")[0].in_encounter
    assert table("start|all|", orc="hidden = true")[0].order == ("ann", "orc")


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ('flavors = ["nowhere"]', "nowhere"),
        ('[[npcs]]\nname = "Ann"', "does not fit"),
        ('surprised = ["Zed"]\n[[npcs]]\nname = "Elf"', "Zed"),
    ],
)
def test_a_scene_that_does_not_fit_changes_nothing(table, fortune, scene, cause):
    Path("next.toml").write_text(scene)
    game, out = table("g|load|next.toml|game.json|b")
    assert (cause in out, "is a saved game" in out, game.revision) == (True, True, 1)
    before = Path("game.json").read_bytes()
    status, _, err = fortune("play game.json next.toml")
    assert (status, cause in err, Path("game.json").read_bytes()) == (1, True, before)


def test_the_next_scene_can_be_undone(table):
    Path("next.toml").write_text('[[npcs]]\nname = "Elf"')
    assert [who.id for who in table("g|load|next.toml|no")[0]] == ["ann", "elf"]
    assert [who.id for who in table("g|load|next.toml|no|u")[0]] == ["ann", "orc"]


@pytest.mark.parametrize("files", ["party.json next.toml", "next.toml party.json"])
def test_the_party_is_saved_and_played_on(table, fortune, saved, files):
    Path("next.toml").write_text('[[npcs]]\nname = "Elf"')
    game, out = table("g|harm|ann|2|||g|save|duel.toml|")
    assert "duel.toml exists already" in out
    assert (game.in_encounter, [(c.id, c.health) for c in saved("party.json")]) == (True, [("ann", 3)])
    assert fortune(f"play {files}", "q").status == 0
    assert (saved("party.json").order, saved("party.json")["ann"].health) == (("ann", "elf"), 3)
    assert sorted(os.listdir()) == ["duel.toml", "game.json", "next.toml", "party.json"]


def test_a_foe_flees_at_its_point_or_at_the_gms_word(table):
    game, out = table("g|harm|orc|2|||q", orc='flees_when = "self.health <= 3"')
    assert game["orc"].fled
    assert "gives up the fight" in out
    assert "The players win." in out
    game, out = table("g|flee|ann|q")
    assert (game["ann"].fled, "The NPCs win." in out) == (True, True)
