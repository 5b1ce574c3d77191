import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("spy-thriller")


# Quick 1, so that an attack draws one card. Tough 3 gives 6 health.
STAGE = Stage(RULES, pc={"type": "field-agent", "tough": 3, "quick": 1}, foe={"max_health": 10})
pc, npc, play, advantage = STAGE.pc, STAGE.npc, STAGE.play, STAGE.advantage


START, PASS = fe.StartEncounter(), fe.EndTurn()
ATTACK, ATTACKED = fe.Attack("ann", "foe"), fe.Attack("foe", "ann")

BLUFF = fe.Check("ann", "smart", situation="lying")


def spy(cover, **sheet):
    return pc(counters={"cover": cover}, **sheet)


def cover(game):
    return game["ann"].counter("cover")


@pytest.mark.parametrize(("level", "tradecraft", "attacks"), [(3, 1, -1), (2, 0, 0), (1, 0, 0), (0, -1, 1)])
def test_cover_is_solid_shaky_or_blown(level, tradecraft, attacks):
    cast = [spy(level), npc()]
    assert (advantage(cast, BLUFF), advantage(cast, ATTACKED)) == (tradecraft, attacks)


def test_an_npc_who_never_had_cover_is_not_blown():
    assert advantage([pc(), npc()], ATTACK) == 0


@pytest.mark.parametrize(("type", "start"), [(None, 3), (fe.Homebrew("Forger"), 3), ("sleeper", 5)])
def test_every_pc_starts_with_solid_cover(type, start):
    game = play([pc(type=type)])
    assert (cover(game), advantage(game, BLUFF)) == (start, 1)


def test_the_traits_that_read_cover_need_no_type():
    assert play([spy(0, type=None, edge="gloves-off"), npc()], ATTACK, [1])["foe"].health == 8
    assert cover(play([spy(2, type=None, edge="lives-the-legend")], BLUFF, [1, 1])) == 3
    assert (
        cover(play([spy(2, type=None, edge="no-witnesses", gear="piano-wire"), npc(health=1)], ATTACK, [1]))
        == 3
    )
    assert advantage([spy(2, type=None, hindrance="lost-without-a-script")], BLUFF) == -1


@pytest.mark.parametrize(
    ("check", "cards", "left"),
    [(BLUFF, [-1, 1], 1), (BLUFF, [1, 1], 2), (fe.Check("ann", "smart"), [-1, 1], 2)],
)
def test_only_failed_tradecraft_erodes_cover(check, cards, left):
    assert cover(play([spy(2)], check, cards)) == left


@pytest.mark.parametrize(
    ("weapon", "card", "left"),
    [("silenced-pistol", 1, 4), ("silenced-pistol", -1, 3), ("pistol", 1, 3), ("pistol", -1, 3)],
)
def test_only_a_quiet_hit_keeps_cover(weapon, card, left):
    assert cover(play([spy(4, gear="pistol"), npc()], fe.Attack("ann", "foe", weapon=weapon), [card])) == left


def test_breaking_character_buys_a_green():
    game = play([spy(2)], BLUFF, [-1, 1], fe.React("break-character"))
    assert (game.results[0].succeeded, cover(game)) == (True, 1)


def test_a_safe_house_restores_cover_whatever_the_type():
    game = play([spy(0, health=1), pc("Bo", type=None, health=1)], fe.Rest(method="safe-house"))
    assert (cover(game), game["ann"].health, game["bo"].health, game["bo"].counter("cover")) == (2, 4, 4, 5)


def test_a_gadget_works_once_a_game_session():
    pen = fe.Use("ann", "exploding-pen", ["foe", "other"])
    game = play([pc(type="boffin"), npc(), npc("Other")], pen, [-1, 2])
    assert (game["foe"].health, game["other"].health) == (6, 6)
    assert "0 uses" in str(fe.why_not(game, pen))
    assert fe.why_not(play(game, fe.NewSession()), pen) is None


def test_a_dart_takes_two_turns_unless_the_sleeper_is_hurt():
    game = play([pc(), npc()], START, fe.Use("ann", "dart-cufflink", "foe"), [1])
    assert (game.turn, play(game, PASS).turn, play(game, PASS, PASS).turn) == ("ann", "ann", "foe")
    assert play(game, ATTACK, [1]).turn == "foe"


def test_the_lighter_dazzles_and_keeps_the_turn():
    assert (
        advantage(
            [spy(2, gear="flash-lighter"), npc()], START, fe.Use("ann", "flash-lighter"), PASS, ATTACKED
        )
        == -2
    )


def test_the_cigarette_case_stops_one_bullet():
    game = play([spy(2), npc(gear="rifle")], ATTACKED, [2], fe.React("steel-cigarette-case"))
    assert game["ann"].health == 6
    assert play(game, ATTACKED, [2], finish=False)["ann"].health == 3


def test_the_watch_opens_a_lock():
    pick = fe.Check("ann", "quick", situation="lockpicking")
    assert play([pc(gear="cutting-watch")], pick, [-2], fe.React("cutting-watch")).results[0].succeeded


def test_a_spare_face_mends_blown_cover():
    assert cover(play([spy(0, gear="spare-face")], fe.Use("ann", "spare-face"))) == 3


def test_adrenaline_wakes_the_fallen_with_no_check():
    cast = [pc(type="boffin"), pc("Bo", health=0)]
    assert play(cast, fe.Heal("ann", "bo", method="adrenaline-jab"))["bo"].health == 2


def test_the_umbrella_gets_past_armor():
    assert play([pc(type="case-officer"), npc(gear="heavy-armor")], ATTACK, [1])["foe"].health == 9


@pytest.mark.parametrize(
    ("edge", "level", "left"),
    [
        ("never-saw-it-coming", 3, 6),
        ("never-saw-it-coming", 2, 8),
        ("gloves-off", 0, 7),
        ("gloves-off", 1, 8),
    ],
)
def test_edges_that_read_cover(edge, level, left):
    assert play([spy(level, edge=edge), npc()], ATTACK, [1])["foe"].health == left


def test_living_the_legend_mends_cover():
    assert cover(play([spy(2, edge="lives-the-legend")], BLUFF, [1, 1])) == 3


@pytest.mark.parametrize(("health", "left"), [(2, 3), (3, 2)])
def test_leaving_no_witness_mends_cover(health, left):
    assert cover(play([spy(2, edge="no-witnesses"), npc(health=health)], ATTACK, [1])) == left


@pytest.mark.parametrize(("card", "spent"), [(2, False), (1, True)])
def test_whoever_reads_the_manual_may_keep_the_gadget(card, spent):
    dart = fe.Use("ann", "dart-cufflink", "foe")
    game = play([pc(edge="reads-the-manual"), npc()], dart, [-1, card])
    assert bool(fe.why_not(game, dart)) == spent


def test_a_recalled_file_adds_damage():
    game = play(
        [pc(edge="card-index-memory"), npc()], fe.Use("ann", "recall-the-file", "foe"), [1, 1], ATTACK, [1]
    )
    assert game["foe"].health == 7


@pytest.mark.parametrize(
    ("hindrance", "move"), [("known-to-the-opposition", START), ("mother-tongue", fe.Harm("ann", 1))]
)
def test_hindrances_that_erode_cover(hindrance, move):
    assert cover(play([spy(4, hindrance=hindrance)], move)) == 3


@pytest.mark.parametrize(
    ("template", "steps"),
    [
        ("informer", [fe.Attack("ann", "foe", weapon="piano-wire"), [1]]),
        ("spycatcher", [ATTACKED, [1]]),
        ("the-chairman", [START]),
    ],
)
def test_npcs_that_erode_cover(template, steps):
    assert cover(play([spy(2, gear="piano-wire"), npc(template=template, max_health=9)], *steps)) == 1


def test_what_a_new_character_is_offered():
    offered = {gear.id for gear in RULES.starting_gear}
    assert {"core:pistol", "spy-thriller:exploding-pen"} <= offered
    assert offered.isdisjoint(["core:sword", "core:grenade"])


@pytest.mark.parametrize(("card", "thrown"), [(1, False), (2, True)])
def test_judo_throws_only_on_the_major_success_card(card, thrown):
    game = play([pc(edge="embassy-judo"), npc()], fe.Attack("ann", "foe", weapon="unarmed"), [-1, card])
    assert game["foe"].has("seeing-spots") == thrown


def test_one_recall_covers_several_foes_and_works_on_a_tie():
    recall = fe.Use("ann", "recall-the-file", ["foe", "other"])
    game = play([pc(edge="card-index-memory"), npc(), npc("Other")], recall, [-1, 1])
    assert [who.has("in-the-dossier") for who in game] == [False, True, True]


def test_the_valets_hands_are_weapons():
    assert play([spy(2, type=None), npc(template="silent-valet")], ATTACKED, [-1, 1])["ann"].health == 4


def test_the_flavor_passes_its_check():
    check_flavor("spy-thriller")
