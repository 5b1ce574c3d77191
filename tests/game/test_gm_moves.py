import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, refusal, told, waiting

CONTENT = (
    fl.Edge("keen", "Keen"),
    fl.Gear("kit", "Kit", uses=3),
    fl.Counter("rage", "Rage", maximum=4, effects=fl.Advantage()),
    fl.Condition("ill", "Ill"),
    fl.Condition("bent", "Bent", on_item=True),
)
TABLE = duel(*CONTENT, ann={"gear": ["kit", "kit"], "luck": 40, "edge": "keen"}, bob={})
FIGHT = after(TABLE, fe.StartEncounter(["ann", "orc"]))
EMPTY = fe.new_game(TABLE.rules)


def test_give_and_take():
    shy = fe.Homebrew("Shy", "talking")
    game = after(TABLE, fe.Give("bob", gear=["kit", "rock", "rock"], edge="Keen", hindrance=shy))
    assert (game["bob"].gear[0], game["bob"].edges, game["bob"].hindrances) == (
        fe.Item("test:kit", 3),
        ("test:keen",),
        (shy,),
    )
    bob = after(game, fe.Take("bob", gear=["Kit", "rock"], edge="keen", hindrance=shy))["bob"]
    assert (bob.gear, bob.edges, bob.hindrances) == ((fe.Item("core:rock"),), (), ())


@pytest.mark.parametrize(
    ("who", "number", "read"),
    [
        ("ann", "Health", lambda c: c.health),
        ("ann", "good fortune", lambda c: c.fortune.good),
        ("ann", "bad-fortune", lambda c: c.fortune.bad),
        ("ann", "luck_points", lambda c: c.luck.points),
        ("ann", "kit", lambda c: c.gear[0].uses),
        ("orc", "rage", lambda c: c.counter("rage")),
        ("orc", "max-health", lambda c: c.max_health),
        ("orc", "max-health", lambda c: c.health),
    ],
)
def test_correct_sets_a_number(who, number, read):
    assert read(after(TABLE, fe.Correct(who, number, 2))[who]) == 2


def test_a_counters_effects_apply_once_it_is_set():
    assert waiting(TABLE, fe.Correct("orc", "rage", 1), fe.Check("orc", "smart")).pending.count == 3


def test_conditions_are_set_and_cleared():
    game = after(TABLE, fe.SetCondition("ann", "ill", turns=2), fe.SetCondition("ann", "bent", gear="kit"))
    assert game["ann"].conditions == (fe.Status("test:ill", 2),)
    assert [item.conditions for item in game["ann"].gear] == [(fe.Status("test:bent"),), ()]
    for gear in ("kit", None):
        assert (
            after(game, fe.ClearCondition("ann", "bent", gear=gear), fe.ClearCondition("ann", "Ill"))["ann"]
            == TABLE["ann"]
        )


def test_setting_a_condition_again_for_as_long_tells_of_nothing_new():
    ill = fe.SetCondition("ann", "ill", turns=2)
    assert len(told(fe.events.ConditionAdded, TABLE, ill, ill)) == 1


def test_cancel_drops_the_action_and_what_was_paid_stands():
    game = waiting(FIGHT, fe.Attack("ann", "orc"), [1, 1], fe.AddDegree(), fe.Cancel())
    assert (game.pending, game.turn, game["orc"].health, game["ann"].luck.points) == (None, "ann", 5, 3)


@pytest.mark.parametrize(
    ("who", "turns"), [("ann", ["bob", "orc"]), ("bob", ["orc", "ann"]), ("orc", ["bob", "ann"])]
)
def test_the_order_survives_someone_leaving_on_bobs_turn(who, turns):
    game = after(TABLE, fe.StartEncounter(), fe.EndTurn(), fe.Leave(who))
    assert [game.turn, after(game, fe.EndTurn()).turn] == turns


def test_someone_outside_the_encounter_leaves_without_changing_it():
    game = after(FIGHT, fe.Leave("bob"))
    assert (game.order, game.turn) == (("ann", "orc"), "ann")


def test_an_encounter_takes_all_the_living_unless_some_are_named():
    assert after(TABLE, fe.Kill("bob"), fe.StartEncounter()).order == ("ann", "orc")
    assert after(FIGHT, fe.Harm("ann", 5)).standing_sides == ("npcs",)
    assert after(TABLE, fe.Harm("ann", 5)).standing_sides == ("npcs", "players")


def test_reseeding_starts_the_generator_afresh():
    move = fe.D100Test("orc", 50)
    assert (
        fe.play(after(TABLE, fe.Reseed(9)), move)[1]
        == fe.play(fe.new_game(TABLE.rules, TABLE, seed=9), move)[1]
    )
    assert after(TABLE, fe.Reseed()) != after(TABLE, fe.Reseed())


@pytest.mark.parametrize(
    ("game", "move", "code", "message"),
    [
        (TABLE, fe.Give("ann"), "bad-value", "needs gear="),
        (TABLE, fe.Give("ann", edge="keen"), "no-effect", "already"),
        (TABLE, fe.Take("ann", gear="kitt"), "not-carried", "Did you mean 'kit'"),
        (TABLE, fe.Harm("ann", -1), "bad-value", "0 or more"),
        (TABLE, fe.SetCondition("ann", "bent"), "bad-target", "gear="),
        (TABLE, fe.SetCondition("ann", "ill", gear="kit"), "bad-target", "not on gear"),
        (TABLE, fe.SetCondition("ann", "bent", gear="unarmed"), "bad-target", "Bare hands"),
        (TABLE, fe.SetCondition("ann", "ill", turns=0), "bad-value", "1 or more"),
        (TABLE, fe.ClearCondition("ann", "ill"), "no-effect", "no condition"),
        (TABLE, fe.Correct("ann", "health", 6), "bad-value", "from 0 to 5"),
        (TABLE, fe.Correct("ann", "luck-points", 5), "bad-value", "from 0 to 4"),
        (TABLE, fe.Correct("ann", "kit", 4), "bad-value", "from 0 to 3"),
        (TABLE, fe.Correct("ann", "rage", 5), "bad-value", "from 0 to 4"),
        (TABLE, fe.Correct("ann", "bad-fortune", -1), "bad-value", "0 or more"),
        (TABLE, fe.Correct("ann", "max-health", 9), "unknown-name", "Ann's sheet"),
        (TABLE, fe.Correct("orc", "good-fortune", 1), "unknown-name", "Orc's sheet"),
        (after(TABLE, fe.Kill("orc")), fe.Correct("orc", "health", 1), "unknown-name", "Orc's sheet"),
        (TABLE, fe.AwardLuck("ann", "x", points=0), "bad-value", "1 or more"),
        (TABLE, fe.Cancel(), "nothing-pending", "nothing to cancel"),
        (TABLE, fe.Join(npc(TABLE.rules, "ANN")), "illegal-build", "Two characters"),
        (TABLE, fe.Join(pc(TABLE.rules, "Cy", controller="orc")), "illegal-build", "GM or a PC"),
        (duel(), fe.Join(pc(TABLE.rules, "Cy", edge="keen")), "illegal-build", "test:keen.*Load its flavor"),
        (TABLE, fe.StartEncounter("ann", surprised="orc"), "bad-target", "not in the encounter"),
        (TABLE, fe.EndEncounter(), "no-encounter", "The GM can start one"),
        (FIGHT, fe.StartEncounter(), "in-encounter", "must wait"),
        (FIGHT, fe.EnterEncounter("ann"), "no-effect", "already"),
        (EMPTY, fe.StartEncounter(), "no-effect", "nobody"),
        (EMPTY, fe.Rest(), "no-effect", "no PC"),
    ],
)
def test_a_refusal_says_why(game, move, code, message):
    assert refusal(game, move, message) == code


def test_cancelling_a_fall_still_tells_of_it():
    events = told(fe.events.Incapacitated, duel(ann={"luck": 40}), fe.Harm("ann", 9), fe.Cancel())
    assert [event.who.id for event in events] == ["ann"]


def test_cancelling_a_check_at_the_end_of_a_turn_does_not_give_the_turn_back():
    fits = fl.Hindrance("fits", "Fits", effects=fl.On("turn-end", fl.CallCheck("tough")))
    game = duel(fits, ann={"hindrance": "fits"})
    assert after(game, fe.StartEncounter(), fe.EndTurn(), fe.Cancel()).turn == "orc"
