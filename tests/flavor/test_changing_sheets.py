"""X1 and X2, and gaining and losing gear and traits."""

from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import (
    after,
    chances,
    duel,
    plain_fight,
    refusal,
    reloaded,
    waiting,
    words,
)
from new_effects import CONTENT
from oracles import DECK, icepool_duel, mixed, net

HIT = fe.Attack("orc", "ann")


def test_x1_a_shape_changes_the_cards_drawn_and_not_maximum_health():
    game = after(duel(*CONTENT, ann={"edge": "shifter"}), fe.Use("ann", "shifter"))
    assert [game.attribute("ann", name) for name in fe.ATTRIBUTES] == [4, 3, 1]
    assert (game["ann"].tough, game["ann"].max_health) == (2, 5)
    assert chances(game, fe.Check("ann", "tough"), lambda g: g.results[0].total) == net(DECK, 4)
    assert reloaded(waiting(game, fe.Check("ann", "tough"))).pending.count == 4
    assert after(game, fe.ClearCondition("ann", "bear")).attribute("ann", "tough") == 2


@pytest.mark.parametrize(("amount", "score"), [(-3, 1), (1, 3), (9, 5)])
def test_x1_an_attribute_stays_within_1_to_5(amount, score):
    edge = fl.Edge("odd", "Odd", effects=fl.AttributeBonus(amount, attribute="tough"))
    game = duel(edge, ann={"edge": "odd", "health": 0})
    assert [game.attribute("ann", name) for name in fe.ATTRIBUTES] == [score, 2, 2]
    assert after(game, fe.Rest())["ann"].health == score


def test_x1_temporary_health_is_lost_first():
    game = after(duel(*CONTENT, ann={"gear": "ward"}, orc={"gear": "sword"}), fe.Use("ann", "ward"))
    damage = mixed((p, {total + 2 if total > 0 else 0: 1}) for total, p in net(DECK, 2).items())
    expected = mixed((p, {(5 - max(0, n - 4), max(0, 4 - n)): 1}) for n, p in damage.items())
    assert chances(reloaded(game), HIT, lambda g: (g["ann"].health, g["ann"].temporary_health)) == expected


def test_x1_temporary_health_is_not_healed_and_the_larger_stands():
    game = after(duel(*CONTENT, ann={"gear": "ward", "edge": "shifter"}), fe.Use("ann", "ward"))
    assert after(game, fe.Use("ann", "shifter"))["ann"].temporary_health == 4
    worn = after(game, fe.Harm("ann", 2))
    assert refusal(worn, fe.Heal("ann", "ann")) == "no-effect"
    assert after(worn, fe.Use("ann", "shifter"))["ann"].temporary_health == 3


def test_x1_temporary_health_ends_with_its_source():
    game = duel(*CONTENT, ann={"gear": "ward", "edge": "shifter"})
    assert after(game, fe.Use("ann", "ward"), fe.Take("ann", gear="ward"))["ann"].temporary_health == 0
    assert after(game, fe.Use("ann", "shifter"), fe.NewSession())["ann"].temporary_health == 0


def charmed(**cast):
    game = duel(*CONTENT, ann={"edge": "charm"}, **cast)
    return reloaded(after(game, fe.StartEncounter(), fe.Use("ann", "charm", "orc"), [1, 1]))


def test_x2_the_controlled_act_for_the_masters_side_and_seat_until_the_condition_ends():
    game = charmed(elf={})
    assert (game.turn, game["orc"].side, game["orc"].controller) == ("orc", "players", "ann")
    assert fe.Attack("orc", "elf", weapon="core:unarmed") in fe.legal_moves(game, "ann")
    assert odds.sensible_move(game, "orc").targets == ("elf",)
    later = after(game, *[fe.EndTurn()] * 7)
    assert (later["orc"].side, later["orc"].controller, later["orc"].thrall) == ("npcs", fe.GM, None)


def test_x2_for_who_has_won_they_count_on_their_own_side():
    game = charmed()
    assert game.standing_sides == ("npcs", "players")
    assert odds.random_foe(game, "ann") == [fe.Attack("ann", "orc")]


def test_x2_a_fight_with_control_has_exact_odds():
    """The Orc has nobody to attack for three turns, so Ann strikes twice, and then first in a plain duel."""
    dealt = mixed((p, {max(0, total): 1}) for total, p in net(DECK, 2).items())
    wins = sum(
        p * q * (1 if a + b >= 5 else icepool_duel(health=(5, 5 - a - b)))
        for a, p in dealt.items()
        for b, q in dealt.items()
    )
    assert float(plain_fight(charmed()).players) == pytest.approx(float(wins), abs=1e-8)


def test_x2_a_controlled_pc_is_the_gms_to_move_and_keeps_their_own_luck():
    game = duel(*CONTENT, ann={"luck": 42}, orc={"edge": "charm"}, bob={})
    game = after(game, fe.Use("orc", "charm", "ann"), [1, 1])
    assert refusal(game, fe.Attack("ann", "orc"), by="ann") == "wrong-seat"
    assert fe.legal_moves(game, "ann") == ()
    assert fe.why_not(game, fe.BurnLuck("ann", 1, "to break free"), by="ann") is None
    assert waiting(game, fe.Attack("ann", "bob"), [1, 1]).pending.who == "ann"


def test_x2_control_ends_when_the_master_leaves_or_the_thrall_joins_another_game():
    game = charmed(elf={})
    for orc in (after(game, fe.Leave("ann"))["orc"], fe.new_game(game.rules, [game["orc"]])["orc"]):
        assert (orc.side, orc.controller, orc.conditions) == ("npcs", fe.GM, ())


def test_loot_takes_the_best_weapon_with_its_uses():
    game = duel(*CONTENT, ann={"edge": "thief"}, orc={"gear": ["ward", "knife", "sword"]})
    gear = chances(
        game, fe.Use("ann", "snatch", "orc"), lambda g: (g["ann"].has("sword"), g["orc"].has("sword"))
    )
    assert gear == {(True, False): Fraction(14, 45), (False, True): Fraction(31, 45)}
    spent = after(duel(*CONTENT, ann={"edge": "thief"}, orc={"gear": "ward"}), fe.Use("orc", "ward"))
    assert after(spent, fe.Use("ann", "snatch", "orc"), [1, 1])["ann"].gear == (fe.Item("test:ward", 0),)
    assert refusal(duel(*CONTENT, ann={"edge": "thief"}), fe.Use("ann", "snatch", "orc")) == "no-effect"


def test_crafting_uses_one_copy_up():
    game = after(duel(*CONTENT, ann={"gear": ["scrap", "scrap"]}), fe.Use("ann", "craft"))
    assert [item.id for item in game["ann"].gear] == ["test:scrap", "core:cannon"]


def test_an_item_that_is_lost_in_mid_action_leaves_the_others_meaning_what_they_did():
    burn = [fl.Lose(gear="rock"), fl.CallCheck("tough"), fl.Drain(2)]
    wand = fl.Gear("wand", "Wand", uses=5, effects=fl.Ability(then=burn))
    game = waiting(duel(wand, *CONTENT, ann={"gear": ["rock", "wand", "seal"]}), fe.Use("ann", "wand"))
    assert [item.uses for item in after(reloaded(game), [1, -1])["ann"].gear] == [2, 2]


def test_traits_are_gained_and_lost():
    lesson = fl.Ability("Learn", then=[fl.Gain(edge="fencer"), fl.Lose(hindrance="green")])
    game = duel(fl.Hindrance("green", "Green", effects=lesson), *CONTENT, ann={"hindrance": "green"})
    assert words(game, fe.Use("ann", "learn")) == "Ann uses Learn. Ann gains Fencer. Ann loses Green."


def test_an_edge_needs_the_one_that_it_requires():
    with pytest.raises(fe.BuildError, match="Master requires Fencer"):
        duel(*CONTENT, ann={"edge": "master"})
    game = after(duel(*CONTENT, ann={"edge": "fencer"}), fe.Give("ann", edge="master"))
    strike = fe.Attack("ann", "orc"), [1, 1]
    assert after(game, *strike)["orc"].health == 1
    assert after(game, fe.Take("ann", edge="fencer"), *strike)["orc"].health == 3


def test_x2_thralls_and_summons_follow_their_master_over_and_back():
    call = fl.Edge("call", "Call", effects=fl.Ability(then=fl.Summon("sentry")))
    game = duel(call, *CONTENT, ann={"edge": "charm"}, orc={"edge": ["charm", "call"]}, elf={})
    game = after(
        game,
        fe.Use("orc", "call"),
        fe.Use("ann", "charm", "orc"),
        [1, 1],
        fe.Use("orc", "charm", "elf"),
        [1, 1],
    )
    assert {(c.side, c.controller) for c in reloaded(game)} == {("players", "ann")}
    game = after(game, fe.ClearCondition("orc", "charmed"))
    assert {(c.side, c.controller) for c in reloaded(game) if c.npc} == {("npcs", fe.GM)}
