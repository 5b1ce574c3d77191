from itertools import product

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, refusal, rules_with, told

CORE = fe.load_rules()
RULES = rules_with(
    fl.CharacterType("knight", "Knight", gear=["sword", "heavy-armor"]),
    fl.Edge("brave", "Brave"),
    fl.Power("flight", "Flight"),
    fl.Hindrance("vain", "Vain"),
    fl.Hindrance("slow", "Slow"),
    fl.Counter("rage", "Rage"),
    fl.Npc(
        "ogre",
        "Ogre",
        tough=5,
        quick=2,
        smart=3,
        max_health=12,
        gear="club",
        edges="brave",
        hindrances="slow",
        counters={"rage": 2},
        tags="giant",
    ),
)


def test_c1_there_are_seven_builds():
    def legal(build):
        try:
            return bool(pc(CORE, "Ann", tough=build[0], quick=build[1], smart=build[2]))
        except fe.BuildError:
            return False

    builds = list(filter(legal, product(range(6), repeat=3)))
    assert builds == [(1, 2, 3), (1, 3, 2), (2, 1, 3), (2, 2, 2), (2, 3, 1), (3, 1, 2), (3, 2, 1)]


def test_c1_an_illegal_build_says_what_would_work():
    with pytest.raises(fe.BuildError, match=r"add up to 7.*add up to 6"):
        pc(CORE, "Ann", tough=3)
    with pytest.raises(fe.BuildError, match=r"Tough 4.*1 to 3"):
        pc(CORE, "Ann", tough=4, quick=1, smart=1)


@pytest.mark.parametrize(("tough", "health"), [(1, 4), (2, 5), (3, 6)])
def test_c2_maximum_health_is_tough_plus_3(tough, health):
    ann = pc(CORE, "Ann", tough=tough, smart=4 - tough)
    assert (ann.health, ann.max_health) == (health, health)


def test_c2_health_from_a_campaign_lies_between_0_and_the_maximum():
    assert [pc(CORE, "Ann", health=health).health for health in (0, 5)] == [0, 5]
    for health in (-1, 6):
        with pytest.raises(fe.BadValueError, match="from 0 to 5"):
            pc(CORE, "Ann", health=health)


def test_c3_a_pc_has_a_type_an_edge_and_a_hindrance():
    ann = pc(RULES, "Ann", type="knight", edge="brave", hindrance="vain")
    assert (ann.type, ann.edges, ann.hindrances) == ("test:knight", ("test:brave",), ("test:vain",))
    assert (ann.npc, ann.side, ann.controller) == (False, "players", "ann")


def test_c3_gear_named_at_creation_is_added_to_the_types():
    ann = pc(RULES, "Ann", type="knight", gear=["knife", "sword"])
    assert [item.id for item in ann.gear] == ["core:sword", "core:heavy-armor", "core:knife", "core:sword"]


def test_c3_a_counter_may_start_at_0():
    assert pc(RULES, "Ann", counters={"rage": 0}).counters == (("test:rage", 0),)


def test_c3_a_power_takes_the_edges_place():
    assert pc(RULES, "Ann", edge="flight").edges == ("test:flight",)
    with pytest.raises(fe.BuildError, match="one edge, not 2"):
        pc(RULES, "Ann", edge=["brave", "flight"])


def test_c3_a_pc_has_only_one_hindrance():
    with pytest.raises(fe.BuildError, match="one hindrance, not 2"):
        pc(RULES, "Ann", hindrance=["vain", "slow"])


def test_c3_players_may_invent_types_and_gear():
    bow, hide = fe.Homebrew("Long Bow", rating=2, ranged=True), fe.Homebrew("Hide", armor=1)
    game = duel(ann={"type": fe.Homebrew("Poacher"), "gear": bow}, orc={"gear": hide})
    assert game["ann"].has("poacher")
    assert after(game, fe.Attack("ann", "orc", far=True), [1, 1])["orc"].health == 5 - (2 + 2 - 1)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"edge": fe.Homebrew("Keen")}, "needs a situation"),
        ({"hindrance": fe.Homebrew("Shy", "talking", rating=0)}, "Only gear"),
        ({"edge": fe.Homebrew("Keen", "looking", armor=1)}, "Only gear"),
        ({"edge": fe.Homebrew("Keen", "looking", ranged=True)}, "Only gear"),
        ({"type": fe.Homebrew("Cook", "cooking")}, "cannot have a situation"),
    ],
)
def test_c3_an_invention_that_could_do_nothing_is_refused(keywords, message):
    with pytest.raises(fe.BuildError, match=message):
        pc(CORE, "Ann", **keywords)


def test_c4_an_npcs_attributes_run_from_1_to_5():
    game = duel(orc={"tough": 5, "quick": 1, "smart": 5})
    assert (game["orc"].max_health, game["orc"].side, game["orc"].controller) == (8, "npcs", fe.GM)
    assert told(fe.events.CheckEnded, game, fe.Check("orc", "smart"), [1, 1, 1, 1, 2])[0].greens == 6
    for attribute, score in product(("tough", "quick", "smart"), (0, 6)):
        with pytest.raises(fe.BuildError, match="1 to 5"):
            npc(CORE, "Orc", **{attribute: score})


def test_c4_an_npc_may_have_any_traits_and_its_own_maximum_health():
    orc = npc(RULES, "Orc", edge=["brave", "flight"], hindrance=["vain", "slow"], max_health=1)
    assert (len(orc.edges), len(orc.hindrances), orc.health, orc.max_health) == (2, 2, 1, 1)
    with pytest.raises(fe.BadValueError, match="max_health"):
        npc(CORE, "Orc", max_health=0)


def test_c4_an_attribute_left_out_is_1():
    rat = fe.create_npc(CORE, "Rat")
    assert (rat.tough, rat.quick, rat.smart, rat.health) == (1, 1, 1, 4)


def test_c4_a_template_gives_a_whole_npc():
    ogre = fe.create_npc(RULES, template="ogre")
    assert (ogre.name, ogre.tough, ogre.quick, ogre.smart, ogre.health) == ("Ogre", 5, 2, 3, 12)
    assert (ogre.edges, ogre.hindrances, ogre.tags) == (("test:brave",), ("test:slow",), ("giant",))
    assert ogre.counter("rage") == 2


def test_c4_numbers_replace_a_templates_and_lists_add_to_it():
    ogre = npc(RULES, "Grum", template="ogre", quick=4, max_health=3, gear="rock", tags="old")
    assert (ogre.id, ogre.quick, ogre.health, ogre.tags) == ("grum", 4, 3, ("giant", "old"))
    assert [item.id for item in ogre.gear] == ["core:club", "core:rock"]


def test_c4_an_npc_has_no_fortune_and_no_luck():
    game = after(duel(), fe.Check("orc", "quick"), [1, 2], fe.Check("orc", "quick"), [-1, -2])
    assert (game["orc"].fortune, game["orc"].luck) == (fe.Fortune(), None)
    assert refusal(game, fe.LuckTest("orc")) == "no-luck"


def test_a_hurt_character_hashes_as_one_who_was_made_so():
    game = duel()
    hash(game["ann"])
    hurt, made = after(game, fe.Harm("ann", 2))["ann"], duel(ann={"health": 3})["ann"]
    assert (hurt, hash(hurt)) == (made, hash(made))
