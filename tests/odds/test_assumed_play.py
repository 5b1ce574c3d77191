"""The five calls for the odds of a fight share their default, their keywords and what they take."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import PLAIN, duel, npc, pc, rules_with

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45
ANN_WINS = 1 / (2 - HIT)
RULES = rules_with()


def scene(surprised=(), **ann):
    cast = pc(RULES, "Ann Lee", health=1, **ann), npc(RULES, "Orc", health=1)
    return fe.Scene("", RULES, cast, fe.StartEncounter(surprised=surprised))


ROUGH = {"within": 0.05, "seed": 1}
CALLS = {
    "fight": lambda it, **keywords: odds.fight(it, tolerance=1e-4, **keywords),
    "simulate": lambda it, **keywords: odds.simulate(it, runs=300, seed=1, **keywords),
    "assess": lambda it, **keywords: odds.assess(it, **ROUGH, **keywords),
    "how_many": lambda it, **keywords: odds.how_many(it, "orc", win=0.999, **ROUGH, **keywords).curve[1],
    "gauntlet": lambda it, **keywords: odds.gauntlet(it, [it], **ROUGH, **keywords)[0],
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@every_call
def test_the_default_is_sensible_and_plain_play_is_asked_for(call):
    lucky = scene(fortune=fe.Fortune(good=3))
    sensible, plain = call(lucky), call(lucky, **PLAIN)
    assert sensible.play == "Everyone fights sensibly. Spending: whatever pays."
    assert plain.play == "Everyone attacks a random foe with the default weapon. Spending: none."
    assert plain.players == pytest.approx(ANN_WINS, abs=0.08)
    # Three redraws alone give her first blow 1 - (31/45)^4, which is 77%.
    assert sensible.players > 0.75


@every_call
def test_a_scenes_surprise_holds(call):
    assert call(scene("Ann Lee"), **PLAIN).players == pytest.approx((1 - HIT) * ANN_WINS, abs=0.08)


@pytest.mark.parametrize("name", ["fight", "simulate", "assess", "how_many"])
def test_a_game_gives_the_odds_of_the_scene_that_it_came_from(name):
    call, ambush = CALLS[name], scene("Ann Lee")
    later, _ = fe.next_scene(fe.new_game(RULES, ambush.characters[:1]), ambush)
    assert call(ambush.new_game(), **PLAIN) == call(later, **PLAIN) == call(ambush, **PLAIN)


def idle(game, who):
    return fe.EndTurn()


@every_call
def test_a_sides_tactics_come_before_those_for_both(call):
    assert call(scene(), tactics=idle, npcs=odds.random_foe, policy=fe.Spend()).npcs > 0.999
    assert "The players' side fights sensibly, and" in call(scene(), npcs=odds.weakest_foe).play


@every_call
def test_a_seat_that_the_policies_leave_out_spends_sensibly(call):
    lucky = scene(fortune=fe.Fortune(good=3))
    assert call(lucky, policy={fe.GM: fe.Spend()}).players > 0.75
    thrifty = call(lucky, policy={"Ann Lee": fe.Spend()})
    assert thrifty.players < ANN_WINS + 0.08
    assert "none for ann-lee; whatever pays for" in thrifty.play


@every_call
@pytest.mark.parametrize("key", ["an-lee", "orc", "players", None])
def test_a_policy_for_what_is_no_seat_is_refused(call, key):
    with pytest.raises(fe.BadValueError, match=r"no seat.*fe\.GM for the NPCs.*ann-lee"):
        call(scene(), policy={key: fe.Spend()})


def test_the_odds_of_a_move_refuse_it_too():
    with pytest.raises(fe.BadValueError, match=r"no seat.*Did you mean 'ann'"):
        odds.move(duel(), fe.Check("ann", "quick"), policy={"anne": fe.Spend(redraw=True)})


@every_call
def test_a_file_name_is_refused(call):
    with pytest.raises(fe.BadValueError, match="load_scene"):
        call("ambush.toml")


def test_simulate_and_assess_give_one_result_for_the_same_runs():
    report = odds.assess(scene(), **ROUGH)
    simulated = odds.simulate(scene(), runs=report.runs, seed=1)
    assert (simulated, simulated.records()) == (report, report.records())
