"""The recipes of the manual that need a recharge, a giver, a moment or a share of health."""

from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, chances, duel, offered, refusal, reloaded, waiting, words
from oracles import DECK, mixed, net

FIGHT, PASS = fe.StartEncounter(), fe.EndTurn()
HIT, MISS = [1, 1], [-1, 1]
ZAP = fe.Use("ann", "knack", "orc")
STURDY = {"max_health": 20}


def with_knack(*effects, content=(), ann=(), **cast):
    return duel(
        fl.Edge("knack", "Knack", effects=effects), *content, ann={"edge": "knack", **dict(ann)}, **cast
    )


def zap(**keywords):
    return fl.Ability(then=fl.DealHarm(2, aim="target"), **keywords)


def test_a_cooldown_sits_out_so_many_of_its_holders_turns():
    game, ready = after(with_knack(zap(recharge=2), orc=STURDY), FIGHT, ZAP), []
    for _ in range(3):
        game = reloaded(after(game, PASS))
        ready.append(fe.why_not(game, ZAP) is None)
        game = after(game, PASS)
    assert ready == [False, False, True]


@pytest.mark.parametrize(
    ("recharge", "back"),
    [
        (5, [True] * 3),
        ("encounter", [True] * 3),
        ("rest", [False, True, True]),
        ("session", [False, False, True]),
    ],
)
def test_each_respite_brings_back_what_waits_for_it(recharge, back):
    game = after(with_knack(zap(recharge=recharge), ann={"health": 1}, orc=STURDY), FIGHT, ZAP, PASS)
    assert refusal(reloaded(game), ZAP, "yet to recharge") == "cannot-afford"
    assert "Knack is spent" in fe.sheet(game, "ann").state
    game = after(game, fe.EndEncounter())
    assert [
        fe.why_not(g, ZAP) is None for g in (game, after(game, fe.Rest()), after(game, fe.NewSession()))
    ] == back


def test_once_an_encounter_has_exact_odds_and_is_used():
    """Her zap leaves the Orc 1 health, and any hit fells either. So he has the first try in an even duel."""
    game = with_knack(zap(recharge="encounter"), ann={"health": 1}, orc={"health": 3})
    miss = Fraction(31, 45)
    assert float(odds.fight(game, policy=fe.Spend()).players) == pytest.approx(
        float(miss / (1 + miss)), abs=1e-8
    )


def test_a_free_action_or_a_reaction_can_recharge():
    game = after(
        with_knack(
            zap(recharge=0, takes_turn=False), fl.Reaction("Duck", soak=1, recharge="rest"), orc=STURDY
        ),
        FIGHT,
    )
    assert odds.sensible_move(game, "ann") == fe.Use("ann", "test:knack", "orc")
    assert isinstance(odds.sensible_move(after(game, ZAP), "ann"), fe.Attack)
    struck = fe.Attack("orc", "ann"), HIT
    ducked = after(game, PASS, *struck, fe.React("duck"), PASS)
    assert offered(waiting(ducked, *struck)) == []
    assert "once between rests" in str(game.rules.find("edge", "knack").effects[1])


def test_an_area_can_have_a_limit():
    game = with_knack(zap(area=True, max_targets=1), elf={"health": 1})
    assert refusal(game, fe.Use("ann", "knack", ["orc", "elf"]), "at most 1") == "bad-target"
    assert odds.sensible_move(after(game, FIGHT), "ann").targets == ("elf",)


@pytest.mark.parametrize(("health", "left"), [(4, 0), (5, 3)])
def test_an_execution_goes_by_a_share_of_health(health, left):
    bonus = fl.Damage(9, when=fl.HealthAtMost(50, of="target", percent=True))
    game = with_knack(bonus, orc={"max_health": 9, "health": health})
    assert after(game, fe.Attack("ann", "orc"), HIT)["orc"].health == left


def test_a_revival_heals_a_share_and_cleanses_by_tag():
    conditions = [fl.Condition("sick", "Sick", tags="poison"), fl.Condition("blessed", "Blessed")]
    revive = fl.Ability(
        then=[fl.RestoreHealth(50, percent=True, aim="target"), fl.Cleanse("poison", aim="target")]
    )
    game = after(
        with_knack(revive, content=conditions, bob={"health": 0}),
        *(fe.SetCondition("bob", c.id) for c in conditions),
    )
    bob = after(game, fe.Use("ann", "knack", "bob"))["bob"]
    assert (bob.health, bob.conditions) == (3, (fe.Status("test:blessed"),))


def test_a_kill_is_rewarded_once():
    game = with_knack(fl.On("felled", fl.RestoreHealth(2)), ann={"health": 1}, orc={"health": 2})
    fells = sum(p for n, p in net(DECK, 2).items() if n >= 2)
    assert chances(game, fe.Attack("ann", "orc"), lambda g: g["ann"].health) == {3: fells, 1: 1 - fells}
    assert after(game, fe.Attack("ann", "orc"), HIT, fe.Attack("ann", "orc"), HIT)["ann"].health == 3


MARK = fl.Ability(target="foe", then=fl.AddCondition("marked", aim="target"))


def test_a_mark_helps_whoever_gave_it_last():
    marked = fl.Condition("marked", "Marked", effects=fl.Vulnerability(2, when=fl.GivenBy("marked")))
    game = with_knack(MARK, content=[marked], bob={"edge": "knack"}, orc=STURDY)
    assert odds.sensible_move(after(game, FIGHT), "ann") == fe.Use("ann", "test:knack", "orc")
    mine = reloaded(after(game, ZAP))
    for now, extras in ((mine, (2, 0)), (after(mine, fe.Use("bob", "knack", "orc")), (0, 2))):
        for who, extra in zip(("ann", "bob"), extras, strict=True):
            expected = mixed((p, {20 - (n + extra if n > 0 else 0): 1}) for n, p in net(DECK, 2).items())
            assert chances(now, fe.Attack(who, "orc"), lambda g: g["orc"].health) == expected


@pytest.mark.parametrize(("health", "kind"), [(20, fe.Use), (1, fe.Attack)])
def test_sensible_play_sets_up_its_own_attacks_if_there_will_be_enough(health, kind):
    bonus = fl.Damage(2, when=fl.Has("marked", of="target"))
    game = with_knack(
        MARK, bonus, content=[fl.Condition("marked", "Marked")], orc=STURDY | {"health": health}
    )
    assert isinstance(odds.sensible_move(after(game, FIGHT), "ann"), kind)


def test_overwatch_comes_before_a_foes_draw_and_can_stop_it():
    game = with_knack(fl.Reaction(to="attack", then=fl.MakeAttack(aim="actor")), bob={}, orc={"health": 1})
    assert isinstance(waiting(game, fe.Attack("bob", "orc")).pending, fe.CardsWanted)
    asked = reloaded(waiting(game, fe.Attack("orc", "bob")))
    assert str(asked.pending) == "Orc is attacking Bob. Ann may react."
    assert words(asked, fe.React("knack"), HIT).endswith(
        "Orc is incapacitated. Orc's action comes to nothing."
    )
    hurt = chances(
        game, fe.Attack("orc", "bob"), lambda g: g["bob"].health < 5, policy=fe.Spend(reactions=True)
    )
    assert hurt[True] == Fraction(31, 45) * Fraction(14, 45)


def test_a_requirement_can_ask_whose_side_someone_is_on():
    game = with_knack(fl.Armor(2, when=fl.Allied()), bob={})
    assert [after(game, fe.Attack(who, "ann"), HIT)["ann"].health for who in ("bob", "orc")] == [5, 3]


FADING = (
    fl.Npc("wolf", "Wolf"),
    fl.Condition(
        "fading", "Fading", effects=fl.On("condition-ended", fl.CallCheck("tough", failure=fl.Slay()))
    ),
    fl.Condition("wet", "Wet"),
)
CALL = fl.Ability(then=fl.Summon("wolf", then=fl.AddCondition("fading", turns=1, aim="target")))


def test_a_condition_answers_its_own_end_before_the_next_turn():
    game = after(with_knack(CALL, content=FADING), FIGHT, fe.Use("ann", "knack"), PASS, PASS, PASS)
    assert after(game, fe.SetCondition("wolf", "wet"), fe.ClearCondition("wolf", "wet"))["wolf"].standing
    assert words(reloaded(waiting(game, PASS)), [-1]).endswith("Wolf dies. Round 3 begins. It is Ann's turn.")


def test_a_condition_of_someone_who_is_passed_over_answers_its_end_too():
    game = after(
        with_knack(content=FADING, bob={"health": 0}), FIGHT, fe.SetCondition("bob", "fading", turns=1)
    )
    over = after(reloaded(waiting(game, PASS)), MISS)
    assert (over["bob"].dead, over.turn) == (True, "orc")


def test_summons_can_fall_with_their_summoner():
    game = with_knack(CALL, fl.On("down", fl.Slay(aim="summons")), content=FADING, bob={})
    assert [c.dead for c in after(game, fe.Use("ann", "knack"), fe.Harm("ann", 5))] == [
        False,
        False,
        False,
        True,
    ]
