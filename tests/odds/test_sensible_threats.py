"""A fighter's threat is what they can really do to these foes, and for how long."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from knack_fights import TALLY, ability, fight, first_target, harm, on

BRUTES = '{ name = "Thug", count = 2, quick = 3, max_health = 7, gear = [{ name = "Maul", rating = 6 }] }'


@pytest.mark.parametrize(("amount", "first"), [("target.health / 2", "thug-1"), ("5", "odd")])
def test_harm_that_goes_by_health_is_weighed_by_the_health_that_the_heroes_have(amount, first):
    assert first_target(ability(harm(amount, "target"), "foe"), others=BRUTES) == first


@pytest.mark.parametrize(("amount", "first"), [(4, "odd"), (1, "thug-1")])
def test_an_attack_that_uses_up_a_friend_is_a_threat(amount, first):
    burst = f'{harm(amount, "foes")}, {{ type = "slay", aim = "target" }}'
    assert first_target(ability(burst, "ally")) == first


@pytest.mark.parametrize(("heat", "cools"), [(0, False), (4, True)])
def test_one_whose_next_blast_would_burn_them_cools_down_first(heat, cools):
    price = 'cost = { raises = "tally", by = 2 }'
    blast = f'{{ type = "ability", name = "Blast", target = "foe", {price}, then = [{harm(4, "target")}] }}'
    vent = (
        '{ type = "ability", name = "Vent", then = [{ type = "move-counter", counter = "tally", to = 0 }] }'
    )
    burn = on("turn-start", harm(7, "self"), f', when = "{TALLY} >= 5"')
    game = fight(f"{blast}, {vent}, {burn}", odd=f"quick = 4, counters = {{ tally = {heat} }}")
    assert odds.sensible_move(game, "odd").ability.endswith("vent" if cools else "blast")


@pytest.mark.parametrize(("poison", "first"), [(2, "thug-1"), (0, "odd")])
def test_a_foe_whom_poison_will_fell_before_they_act_is_left_to_it(poison, first):
    bitten = on("encounter-start", '{ type = "add-condition", condition = "marked", turns = 1 }')
    ticking = on("turn-start", harm(poison, "self"))
    assert first_target(bitten, odd='quick = 1, gear = "sword", health = 2', marked=ticking) == first


@pytest.mark.parametrize(("word", "first"), [("sword", "odd"), ("axe", "thug-1")])
def test_one_who_has_learnt_to_foil_the_heroes_weapon_is_felled_first(word, first):
    learn = on("encounter-start", f'{{ type = "remember", name = "lesson", word = "{word}" }}')
    when = ', whose = "allies", when = "self.words(\'lesson\') in tags"'
    assert (
        first_target(f"{learn}, {on('before-hurt', '''{ type = 'adjust', percent = 25 }''', when)}") == first
    )


@pytest.mark.parametrize(("start", "first"), [(3, "odd"), (30, "thug-1")])
def test_so_is_one_whose_harm_starts_in_a_few_rounds(start, first):
    assert first_target(on("round-start", harm(2, "foes"), f', when = "round >= {start}"')) == first


@pytest.mark.parametrize(("factor", "first"), [(3, "odd"), (0, "thug-1")])
def test_so_is_one_who_marks_all_the_heroes_again_and_again_before_a_blast(factor, first):
    level = "each.level('marked')"
    mark = f'{{ type = "add-condition", condition = "marked", level = "{level} + 1", aim = "foes" }}'
    lift = '{ type = "lift-condition", condition = "marked", aim = "foes" }'
    sow = f'{{ type = "ability", name = "Sow", then = [{mark}] }}'
    reap = (
        f'{{ type = "ability", name = "Reap", then = [{harm(f"{factor} * {level} / 2", "foes")}, {lift}] }}'
    )
    assert first_target(f"{sow}, {reap}") == first


@pytest.mark.parametrize(("turns", "hides"), [(1, False), (6, True)])
def test_one_who_fights_alone_gives_up_a_turn_for_cover_only_if_that_outlasts_it(turns, hides):
    cover = ability(f'{{ type = "add-condition", condition = "marked", turns = {turns} }}')
    game = fight(cover, odd='quick = 4, gear = "sword"', others="", marked='{ type = "armor", amount = 6 }')
    assert isinstance(odds.sensible_move(game, "odd"), fe.Use) == hides


def test_but_they_do_for_a_summons_that_leaves_them_open_for_a_turn():
    call = ability(
        '{ type = "summon", npc = "ogre" }, { type = "add-condition", condition = "marked", turns = 1 }'
    )
    ogre = '{ name = "Ogre", quick = 3, max_health = 9, gear = "sword" }'
    game = fight(
        call, odd='quick = 4, gear = "sword"', others="", marked='{ type = "vulnerability" }', npcs=ogre
    )
    assert isinstance(odds.sensible_move(game, "odd"), fe.Use)


@pytest.mark.parametrize(("tie", "first"), [(', as_long_as = "self.standing"', "odd"), ("", "thug-1")])
def test_one_on_whom_their_friends_blessing_hangs_is_felled_first(tie, first):
    bless = on("encounter-start", f'{{ type = "add-condition", condition = "marked", aim = "allies"{tie} }}')
    assert (
        first_target(bless, marked='{ type = "damage", amount = 3 }, { type = "armor", amount = 1 }') == first
    )


def test_a_hurt_foe_whose_one_attack_destroys_it_is_still_felled_first():
    bomb = ability(f'{harm(5, "target")}, {{ type = "slay", aim = "self" }}', "foe")
    assert first_target(bomb, odd="quick = 1, health = 3") == "odd"
    assert first_target(bomb, odd="quick = 1, health = 3", others="") == "odd"


@pytest.mark.parametrize(("tag", "first"), [("breath", "odd"), ("song", "drake")])
def test_one_who_can_bring_back_a_friends_only_blast_is_felled_first(tag, first):
    blast = f'{{ type = "ability", recharge = "encounter", then = [{harm(3, "foes")}] }}'
    stoke = ability(f'{{ type = "recharge", tags = "{tag}", aim = "target" }}', "ally")
    drake = '{ name = "Drake", quick = 2, max_health = 9, gear = "sword", edge = "Breath" }'
    assert first_target(stoke, others=drake, more=f'{{ name = "Breath", effects = [{blast}] }}') == first


def test_those_whom_a_frail_friends_fall_would_transform_are_felled_before_it():
    martyr = on("down", '{ type = "transform", npc = "seraph", aim = "least(allies, each.health)" }')
    seraph = '{ name = "Seraph", quick = 4, max_health = 11, gear = ["sword", "light-armor"] }'
    assert first_target(martyr, odd='quick = 3, gear = "knife"', npcs=seraph, health=2) == "thug-1"
