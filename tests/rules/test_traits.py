import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, offered, refusal, told, waiting

ACE, SICK = fe.Homebrew("Ace", "piloting"), fe.Homebrew("Airsick", "piloting")
FLY = fe.Check("ann", "quick", situation="Piloting")
BOLT = fl.Power("bolt", "Bolt", effects=fl.Ability(attribute="smart", rating=2))
MEND = fl.Power("mend", "Mend", effects=fl.Ability(attribute="tough", then=fl.RestoreHealth(2)))
WINGS = fl.Power("wings", "Wings", effects=fl.Advantage(situation="piloting"))
ACE_IN, SICK_IN = fe.BringIn("homebrew:ace"), fe.BringIn("homebrew:airsick")


def costly(*content, good=2, bad=2, **ann):
    return duel(*content, ann={"fortune": fe.Fortune(good, bad), **ann}, traits_cost_fortune=True)


@pytest.mark.parametrize(("slot", "total"), [("edge", 3), ("hindrance", 0), ("gear", 3)])
def test_e1_a_trait_or_an_item_counts_in_its_own_situation_alone(slot, total):
    game = duel(ann={slot: ACE})
    assert told(ev.CheckEnded, game, FLY, [1, -1, 2])[0].total == total
    assert waiting(game, fe.Check("ann", "quick", situation="swimming")).pending.count == 2
    assert waiting(game, fe.Check("ann", "quick", situation=["night", "piloting"])).pending.count == 3


def test_e1_an_attack_names_its_situation_too():
    assert waiting(duel(ann={"edge": ACE}), fe.Attack("ann", "orc", situation="piloting")).pending.count == 3


def test_e2_a_trait_applies_by_itself_and_free():
    game = waiting(duel(ann={"edge": ACE, "fortune": fe.Fortune(1, 1)}), FLY)
    assert (game.pending.count, game["ann"].fortune) == (3, fe.Fortune(1, 1))


def test_e2_house_rule_the_player_pays_for_an_edge_and_then_the_gm_for_a_hindrance():
    game = waiting(costly(edge=ACE, hindrance=SICK), FLY)
    assert (game.pending.kind, game.pending.who, offered(game)) == ("trait", "ann", [ACE_IN])
    assert refusal(game, SICK_IN) == refusal(game, fe.Redraw()) == "not-on-offer"
    game = waiting(game, fe.BringIn("Ace"))
    assert (game.pending.who, offered(game), game["ann"].fortune) == (fe.GM, [SICK_IN], fe.Fortune(1, 2))
    assert waiting(game, fe.Accept()).pending.count == 3
    game = waiting(game, SICK_IN)
    assert (game.pending.count, game["ann"].fortune) == (2, fe.Fortune(1, 1))


def test_e2_house_rule_the_prompts_and_the_events_say_what_is_brought_in():
    game = costly(edge=ACE, hindrance=SICK)
    assert str(waiting(game, FLY).pending) == "An edge fits Ann's Quick check."
    assert str(waiting(game, FLY, ACE_IN).pending) == "A hindrance fits Ann's Quick check."
    used = told(ev.AbilityUsed, game, FLY, ACE_IN, SICK_IN, [1, -1])
    assert list(map(str, used)) == ["Ann uses Ace.", "Ann uses Airsick."]


def test_e2_house_rule_a_trait_that_is_not_paid_for_does_nothing():
    assert waiting(costly(edge=ACE), FLY, fe.Accept()).pending.count == 2
    assert waiting(costly(edge=ACE, good=0), FLY).pending.count == 2
    assert waiting(costly(hindrance=SICK, bad=0), FLY).pending.count == 2


def test_e2_house_rule_only_a_trait_that_fits_is_offered():
    assert waiting(costly(edge=ACE, hindrance=SICK), fe.Check("ann", "quick")).pending.count == 2


def test_e2_house_rule_bonus_greens_are_paid_for_too():
    game = costly(fl.Edge("sure", "Sure", effects=fl.BonusGreens()), edge="sure")
    assert told(ev.CheckEnded, game, FLY, [1, -1])[0].total == 0
    assert told(ev.CheckEnded, game, FLY, fe.BringIn("sure"), [1, -1])[0].total == 1


def test_e2_house_rule_the_gm_pays_from_that_pcs_own_pool():
    game = duel(ann={"hindrance": SICK}, bob={"fortune": fe.Fortune(bad=3)}, traits_cost_fortune=True)
    assert waiting(game, FLY).pending.count == 2


def test_e2_house_rule_each_is_paid_once_an_action():
    game = after(costly(edge=ACE, good=3), FLY, ACE_IN, [-1, -1, -1], fe.Redraw(), [1, -1, -1])
    assert game["ann"].fortune.good == 1
    assert offered(waiting(game, FLY)) == [ACE_IN]


def test_e2_house_rule_a_payment_at_the_end_of_a_turn_does_not_cover_the_next_action():
    wobble = fl.Gear("raft", "Raft", effects=fl.On("turn-end", fl.CallCheck("quick", situation="piloting")))
    game = costly(wobble, edge=ACE, gear="raft")
    game = after(game, fe.StartEncounter(), fe.EndTurn(), ACE_IN, [1, -1, -1])
    assert waiting(game, FLY).pending.options[1].move == ACE_IN


def test_e2_house_rule_a_payment_at_the_start_of_a_turn_does_not_cover_its_action():
    wobble = fl.Gear("raft", "Raft", effects=fl.On("turn-start", fl.CallCheck("quick", situation="piloting")))
    game = after(costly(wobble, edge=ACE, gear="raft"), fe.StartEncounter(), ACE_IN, [1, -1, -1])
    assert offered(waiting(game, FLY)) == [ACE_IN]


def test_e2_house_rule_an_active_power_costs_1_good_fortune_once():
    use = fe.Use("ann", "bolt", "orc")
    game = after(costly(BOLT, edge="bolt", good=3), use, [1, -1], fe.Redraw(), [2, -1])
    assert (game["ann"].fortune.good, game["orc"].health) == (1, 2)
    assert refusal(costly(BOLT, edge="bolt", good=0), use) == "cannot-afford"


def test_e2_house_rule_paying_for_an_active_power_brings_in_its_modifiers_too():
    bolt = fl.Power("bolt", "Bolt", effects=[*BOLT.effects, fl.Advantage()])
    game = waiting(costly(bolt, edge="bolt"), fe.Use("ann", "bolt", "orc"))
    assert (game.pending.count, game["ann"].fortune.good) == (3, 1)


def test_e2_house_rule_a_power_with_no_check_stays_free():
    glow = fl.Power("glow", "Glow", effects=fl.Ability())
    assert after(costly(glow, edge="glow"), fe.Use("ann", "glow"))["ann"].fortune == fe.Fortune(2, 2)


def test_e2_house_rule_gear_conditions_and_npcs_traits_stay_free():
    assert waiting(costly(gear=ACE), FLY).pending.count == 3
    dizzy = fl.Condition("dizzy", "Dizzy", effects=fl.Disadvantage())
    assert waiting(costly(dizzy), fe.SetCondition("ann", "dizzy"), FLY).pending.count == 3
    game = duel(BOLT, orc={"edge": [ACE, "bolt"]}, traits_cost_fortune=True)
    assert waiting(game, fe.Use("orc", "bolt", "ann", situation="piloting")).pending.count == 3


def test_e2_house_rule_an_npcs_trait_is_free_on_a_pcs_check_too():
    slick = fl.Edge("slick", "Slick", effects=fl.Disadvantage(reach="opponent"))
    game = duel(slick, orc={"edge": "slick"}, traits_cost_fortune=True)
    assert waiting(game, fe.Attack("ann", "orc")).pending.count == 3


def test_e2_house_rule_what_does_not_change_a_check_stays_free():
    weak = fl.Hindrance("weak", "Weak", effects=fl.Vulnerability())
    game = after(costly(weak, hindrance="weak"), fe.Harm("ann", 1))
    assert (game["ann"].health, game["ann"].fortune) == (3, fe.Fortune(2, 2))


@pytest.mark.parametrize(("card", "health"), [(1, 3), (-1, 1)])
def test_e3_an_active_power_names_its_attribute_gives_no_advantage_and_works_on_a_success(card, health):
    game = duel(MEND, ann={"edge": "mend", "tough": 1, "smart": 3, "health": 1})
    assert after(game, fe.Use("ann", "mend"), [card])["ann"].health == health


def test_e3_a_power_that_attacks_follows_the_rules_of_combat():
    game = duel(BOLT, orc={"edge": "bolt"}, ann={"gear": "light-armor", "fortune": fe.Fortune(1)}, bob={})
    use = fe.Use("orc", "bolt", "ann")
    assert after(game, use, [1, 1], fe.Soak(), [2, -1])["ann"].health == 5 - (2 + 2 - 1 - 1)
    assert after(game, use, [1, -1])["ann"].health == 5
    assert refusal(game, fe.Use("orc", "bolt", "ann", far=True)) == "out-of-reach"
    assert refusal(game, fe.Use("orc", "bolt", ["ann", "bob"])) == "bad-target"


def test_e3_what_hinders_an_attacker_hinders_a_power_only_if_it_attacks():
    slick = fl.Edge("slick", "Slick", effects=fl.Disadvantage(reach="opponent"))
    scan = fl.Power("scan", "Scan", effects=fl.Ability(attribute="smart", target="foe"))
    game = duel(BOLT, scan, slick, orc={"edge": ["bolt", "scan"]}, ann={"edge": "slick"})
    assert [waiting(game, fe.Use("orc", power, "ann")).pending.count for power in ("bolt", "scan")] == [3, 2]


def test_e3_a_passive_power_applies_like_any_edge():
    assert waiting(duel(WINGS, ann={"edge": "wings"}), FLY).pending.count == 3
    assert offered(waiting(costly(WINGS, edge="wings"), FLY)) == [fe.BringIn("test:wings")]


@pytest.mark.parametrize(
    ("effect", "weapon", "damage"),
    [
        (fl.Vulnerability(situation="silver"), "fork", 2),
        (fl.Vulnerability(3, situation="silver"), "fork", 4),
        (fl.Vulnerability(situation="silver"), "unarmed", 1),
    ],
)
def test_e4_a_vulnerability_adds_damage_from_a_source_with_its_tag(effect, weapon, damage):
    content = (
        fl.Hindrance("cursed", "Cursed", effects=effect),
        fl.Gear("fork", "Fork", rating=0, tags="silver"),
    )
    game = duel(*content, ann={"gear": "fork"}, orc={"hindrance": "cursed"})
    assert after(game, fe.Attack("ann", "orc", weapon=weapon), [2, -1])["orc"].health == 5 - damage
    assert after(game, fe.Attack("ann", "orc", weapon=weapon), [1, -1])["orc"].health == 5
