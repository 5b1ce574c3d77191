import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor

RULES = fe.load_rules("sword-and-sorcery")


# Ann has 5 health and draws 2 cards for a check. The foe draws 1.
STAGE = Stage(RULES, foe={"max_health": 20})
table, after, advantage = STAGE.table, STAGE.play, STAGE.advantage


STRIKE, BE_HIT, PASS = fe.Attack("ann", "foe"), fe.Attack("foe", "ann"), fe.EndTurn()
FIREBALL = fe.Use("ann", "fireball", "foe")
FAIL, SUCCEED, MISCAST = [-1, 1], [1, 1], [-2, 1]


def health(game):
    return tuple(game[who].health for who in ("ann", "bob", "foe"))


@pytest.mark.parametrize(
    ("spell", "target", "cast", "miscast"),
    [
        ("fireball", "foe", (5, 5, 7), (3, 4, 10)),
        ("magic-missile", "foe", (5, 5, 6), (4, 5, 10)),
        ("mend-flesh", "foe", (5, 5, 14), (4, 5, 10)),
        ("summon-wolf", (), (5, 5, 10), (3, 5, 10)),
    ],
)
def test_a_spell_backfires_only_on_the_major_failure(spell, target, cast, miscast):
    game, use = table({"health": 10, "gear": "heavy-armor"}, edge=spell), fe.Use("ann", spell, target)
    assert health(after(game, use, SUCCEED)) == cast
    assert health(after(game, use, [-1, -1])) == (5, 5, 10)
    assert health(after(game, use, MISCAST)) == miscast


def test_a_spell_can_work_and_backfire_at_once():
    assert health(after(table(edge="fireball", smart=3, quick=1), FIREBALL, [-2, 1, 2])) == (3, 4, 16)


def test_a_mages_fist_does_not_backfire():
    assert health(after(table(edge="fireball"), STRIKE, MISCAST)) == (5, 5, 20)


@pytest.mark.parametrize("way_out", [fe.Redraw(), fe.React("warding-charm")])
def test_a_redrawn_hand_does_not_backfire(way_out):
    game = table(edge="fireball", gear="warding-charm", fortune=fe.Fortune(good=1))
    assert health(after(game, FIREBALL, MISCAST, way_out, SUCCEED)) == (5, 5, 15)


def test_the_charm_mends_between_sessions():
    game = after(
        table(edge="fireball", gear="warding-charm"), FIREBALL, MISCAST, fe.React("warding-charm"), FAIL
    )
    assert [now["ann"].gear[0].uses for now in (game, after(game, fe.NewSession()))] == [0, 1]


def test_a_circle_keeper_discards_an_allys_backfire():
    game = after(table(edge="fireball"), fe.Give("bob", edge="circle-keeper"), FIREBALL, [-2, 1, 1])
    assert health(game) == (5, 5, 15)


def test_the_half_taught_suffer_more():
    assert health(after(table(edge="fireball", hindrance="half-taught"), FIREBALL, MISCAST)) == (2, 4, 20)


def test_a_scroll_backfires_by_itself_and_is_spent():
    read = fe.Use("ann", "scroll-of-lightning", "foe")
    game = after(table(type="mage", edge="fireball"), read, MISCAST)
    assert (health(game), fe.why_not(game, read).code) == ((3, 5, 20), "cannot-afford")


def test_the_serpent_rod_backfires_on_an_npc():
    assert health(after(table({"gear": "serpent-rod"}), BE_HIT, [-2])) == (5, 5, 19)


def test_the_wolf_fights_for_its_summoner():
    game = after(table(edge="summon-wolf"), fe.Use("ann", "summon-wolf"), SUCCEED)
    assert (game["shadow-wolf"].side, game["shadow-wolf"].controller) == ("players", "ann")
    assert after(game, fe.Attack("shadow-wolf", "foe"), [1, 1, -1])["foe"].health == 18


def test_granite_skin_turns_blades_or_stills_the_caster():
    game, cast = table({"gear": "sword"}, edge="granite-skin"), fe.Use("ann", "granite-skin", "ann")
    assert after(game, cast, SUCCEED, BE_HIT, [1])["ann"].health == 4
    assert after(game, fe.StartEncounter(), cast, MISCAST, PASS, PASS).turn == "bob"


def test_lotus_sleep_takes_a_turn_from_foe_or_caster():
    game, cast = after(table(edge="lotus-sleep"), fe.StartEncounter()), fe.Use("ann", "lotus-sleep", "foe")
    assert after(game, cast, SUCCEED, PASS).turn == "ann"
    assert after(game, cast, MISCAST, *[PASS] * 4).turn == "bob"


@pytest.mark.parametrize(
    ("foe", "ann", "cards", "damage"),
    [
        ({}, {"edge": "mighty-thews"}, SUCCEED, 3),
        ({}, {"edge": "mighty-thews"}, [2, -1], 1),
        ({}, {"edge": "red-rage", "health": 3}, SUCCEED, 4),
        ({}, {"edge": "red-rage", "health": 4}, SUCCEED, 2),
        ({}, {"edge": "knife-in-the-dark"}, SUCCEED, 4),
        ({}, {"edge": "knife-in-the-dark", "gear": "horn-bow"}, SUCCEED, 4),
        ({"tags": "huge"}, {"edge": "giant-slayer"}, FAIL, 1),
        ({}, {"edge": "giant-slayer"}, FAIL, 0),
    ],
)
def test_damage(foe, ann, cards, damage):
    assert after(table(foe, **ann), STRIKE, cards)["foe"].health == 20 - damage


def test_a_riposte_answers_a_blade_but_not_an_arrow_or_a_felling_blow():
    assert health(after(table(edge="riposte"), BE_HIT, [1], SUCCEED)) == (4, 5, 17)
    assert health(after(table({"gear": "horn-bow"}, edge="riposte"), BE_HIT, [1])) == (2, 5, 20)
    assert health(after(table(edge="riposte", health=1), BE_HIT, [1])) == (0, 5, 20)


def test_a_shield_wall_covers_only_the_others():
    game = after(table(edge="shield-wall"), BE_HIT, [2], fe.Attack("foe", "bob"), [2])
    assert health(game) == (3, 4, 20)


def test_the_oak_shield_takes_two_damage():
    game = after(table({"gear": "great-axe"}, type="fighter"), BE_HIT, [1], fe.React("oak-shield"))
    assert game["ann"].health == 4


def test_venom_bites_twice_unless_cured():
    game = after(table({"gear": "adder-dagger"}, type="temple-healer"), BE_HIT, [1])
    rounds = fe.StartEncounter(), *[PASS] * 9
    assert after(game, *rounds)["ann"].health == 1
    assert after(game, fe.Heal("ann", "ann", method="quaff-elixir"), *rounds)["ann"].health == 5


@pytest.mark.parametrize(("cards", "left"), [(SUCCEED, 5), (FAIL, 1)])
def test_hot_iron_heals_or_burns(cards, left):
    assert after(table(health=2), fe.Heal("bob", "ann", method="hot-iron"), cards)["ann"].health == left


def test_revels_heal_the_hurt_for_bad_fortune():
    game = after(table(health=0), fe.Rest(method="night-of-revels"))
    assert (game["ann"].health, game["ann"].fortune.bad, game["bob"].fortune.bad) == (5, 1, 0)


def test_the_harp_stirs_allies():
    game = after(table(type="skald"), fe.Use("ann", "saga-harp"), SUCCEED)
    assert (advantage(game, fe.Attack("bob", "foe")), advantage(game, STRIKE)) == (1, 0)


@pytest.mark.parametrize(("weapon", "left"), [("club", 18), ("pitch-torch", 15)])
def test_a_troll_regrows_unless_burnt(weapon, left):
    game = table({"template": "bridge-troll"}, gear=weapon)
    assert after(game, fe.StartEncounter(), STRIKE, SUCCEED, PASS)["foe"].health == left


def test_the_dragon_breathes_on_the_major_success():
    assert health(after(table({"template": "ash-dragon"}), BE_HIT, [2, -1, -1])) == (3, 3, 20)


def test_the_sorcerer_king_brings_a_guard():
    assert after(table({"template": "sorcerer-king"}), fe.StartEncounter())["barrow-guard"].side == "npcs"


def test_hindrances_that_act():
    assert after(table(hindrance="mocked-a-god"), fe.NewSession())["ann"].fortune.bad == 2
    assert after(table(hindrance="overswings"), STRIKE, MISCAST)["ann"].health == 4
    duelist = table(hindrance="code-of-the-duel", gear="horn-bow")
    assert fe.why_not(duelist, fe.Attack("ann", "foe", far=True)).code == "forbidden"


@pytest.mark.parametrize(
    ("foe", "ann", "move", "expected"),
    [
        ({"gear": "serpent-rod"}, {"edge": "scorns-sorcery"}, fe.Attack("foe", "bob"), -1),
        ({"tags": "sorcerous"}, {"hindrance": "dreads-sorcery"}, STRIKE, -1),
        ({}, {"type": "barbarian"}, BE_HIT, 1),
        ({}, {"type": "barbarian"}, STRIKE, 0),
    ],
)
def test_advantage(foe, ann, move, expected):
    assert advantage(table(foe, **ann), move) == expected


def test_lotus_sleep_works_on_a_foe_once_a_fight():
    game, cast = after(table(edge="lotus-sleep"), fe.StartEncounter()), fe.Use("ann", "lotus-sleep", "foe")
    game = after(game, cast, SUCCEED, PASS, cast, SUCCEED, PASS)
    assert (game.round, game.turn) == (2, "foe")
    assert after(game, fe.EndEncounter(), fe.StartEncounter(), cast, SUCCEED)["foe"].has("spellbound")


@pytest.mark.parametrize("template", ["ash-dragon", "bridge-troll"])
def test_the_huge_do_not_sleep(template):
    game = table({"template": template}, edge="lotus-sleep")
    assert not after(game, fe.Use("ann", "lotus-sleep", "foe"), SUCCEED)["foe"].has("spellbound")


def test_the_spellbound_are_easy_to_hit():
    assert advantage(table(), fe.SetCondition("foe", "spellbound"), STRIKE) == 1


def test_magic_missile_ignores_all_armor_and_a_fist_does_not():
    game = table({"gear": fe.Homebrew("Adamant", armor=9)}, edge="magic-missile")
    game = after(game, fe.SetCondition("foe", "granite-skinned"))
    assert after(game, fe.Use("ann", "magic-missile", "foe"), SUCCEED)["foe"].health == 16
    assert after(game, STRIKE, SUCCEED)["foe"].health == 20


def test_granite_skin_covers_several():
    game = after(table(edge="granite-skin"), fe.Use("ann", "granite-skin", ["ann", "bob"]), SUCCEED)
    assert [who.has("granite-skinned") for who in game] == [True, True, False]


def test_a_saga_lasts_three_turns():
    game = after(table(type="skald"), fe.StartEncounter(), fe.Use("ann", "saga-harp"), SUCCEED)
    assert [after(game, *[PASS] * turns)["bob"].has("saga-stirred") for turns in (6, 7)] == [True, False]


@pytest.mark.parametrize(("cards", "damage"), [([2, -1], 4), (SUCCEED, 7)])
def test_a_great_axe_rewards_a_good_swing(cards, damage):
    assert after(table(type="barbarian"), STRIKE, cards)["foe"].health == 20 - damage


def test_a_great_axe_leaves_no_hand_for_a_shield():
    game = table(type="barbarian", gear="oak-shield")
    assert after(game, BE_HIT, [1, 1], finish=False).pending is None


def test_the_genre_offers_only_gear_that_suits_it():
    offered = {gear.id for gear in RULES.starting_gear}
    assert ("core:sword" in offered, "core:pistol" in offered) == (True, False)


def test_the_flavor_is_sound():
    check_flavor("sword-and-sorcery")
