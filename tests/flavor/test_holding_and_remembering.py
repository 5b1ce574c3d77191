"""What people hold, remember and have just paid, and what lasts an action, a turn or a round."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as f
from fortune_engine.testing import review_flavor
from helpers import after, duel, plugin, refusal, reloaded, scene_of, told

HIT, PASS, BLOW, USE = [1, 1], fe.EndTurn(), fe.Attack("ann", "orc"), fe.Use("ann", "knack")
MANA, DAZED = f.Counter("mana", "Mana"), f.Condition("dazed", "Dazed", tags="bane")


def knack(*effects):
    return f.Edge("knack", "Knack", effects=effects)


def game_with(*effects, more=(), orc=(), **ann):
    return duel(knack(*effects), MANA, DAZED, *more, ann={"edge": "knack", **ann}, orc=orc)


def gauged(formula, **sheets):
    game = game_with(f.Ability(target="foe", then=f.MoveCounter("mana", f"1 + ({formula})")), **sheets)
    return (
        after(game, fe.SetCondition("orc", "dazed"), fe.Use("ann", "knack", "orc"))["ann"].counter("mana") - 1
    )


@pytest.mark.parametrize(
    ("formula", "number"),
    [
        ("count(self.gear)", 3),
        ("count(self.gear, 'weapon')", 2),
        ("count(self.gear, 'melee')", 1),
        ("count(target.gear)", 0),
        ("count(self.edges)", 1),
        ("count(target.conditions, 'bane')", 1),
        ("count(self.conditions)", 0),
        ("self.free_hands", 0),
        ("target.free_hands", 2),
    ],
)
def test_counting_what_is_held(formula, number):
    assert gauged(formula, gear=["sword", "rifle", "light-armor"]) == number


def test_counting_cards():
    game = game_with(f.On("check-over", f.MoveCounter("mana", "count(cards, 1)")))
    assert [after(game, BLOW, hand)["ann"].counter("mana") for hand in ([2, -1], [1, 2], HIT)] == [0, 1, 2]


def test_an_item_has_the_tags_that_the_rules_give_it():
    pick = f.Pick(what="item", only="'ranged' not in item.tags", then=f.Lose())
    ann = after(game_with(f.Ability(then=pick), gear=["rifle", "sword"]), USE)["ann"]
    assert [item.id for item in ann.gear] == ["core:rifle"]


def test_an_item_in_use_is_remembered():
    learn = f.On("attack-made", f.Remember("known", word="item"))
    game = game_with(
        learn, f.Damage(when="self.words('known') in tags"), gear=["club", "knife"], orc={"max_health": 20}
    )
    club, knife = (fe.Attack("ann", "orc", weapon=each) for each in ("club", "knife"))
    assert after(game, club, HIT, knife, HIT, club, HIT)["orc"].health == 20 - 3 - 3 - 4


def test_a_number_is_remembered_through_a_cleansing_and_can_be_forgotten():
    steps = [f.Remember("rank", number="self.number('rank') + 2"), f.Cleanse()]
    forget = f.Ability("Forget", then=f.Remember("rank", replace=True))
    game = after(game_with(f.Ability(then=steps), forget), USE, USE)
    assert [status.level for status in reloaded(game)["ann"].conditions] == [4]
    assert after(game, fe.Use("ann", "forget"))["ann"].conditions == ()


def test_what_an_npc_remembers_or_borrows_is_secret():
    steps = [f.Remember("plot", word="poison", until="scene"), f.Gain(edge="venom", until="scene")]
    game = game_with(f.Ability(then=steps), more=[f.Edge("venom", "Venom")], orc={"edge": "knack"})
    scheme = fe.Use("orc", "knack")
    assert after(game, scheme)["orc"].has("venom")
    assert fe.view(after(game, scheme), "ann")["orc"].conditions == ()
    assert told(ev.ConditionAdded | ev.ConditionLifted, game, scheme, fe.NewSession()) == []


def test_a_trigger_after_an_ability_sees_what_was_picked_within_it():
    spell = f.Ability(then=f.Pick(most=3, then=f.DealHarm("picked", aim="foes")))
    echo = f.On("ability-used", f.MoveCounter("mana", "self.last_picked"), when="self.last_picked >= 2")
    game = game_with(spell, echo)
    assert [after(game, USE, fe.Choose(n))["ann"].counter("mana") for n in "13"] == [0, 3]


@pytest.mark.parametrize(("until", "passes"), [("action", 0), ("turn", 1), ("round", 2)])
def test_what_lasts_an_action_a_turn_or_a_round(until, passes):
    daze = f.Ability(takes_turn=False, recharge="rest", then=f.AddCondition("dazed", until=until, aim="foes"))
    game = after(game_with(daze), fe.StartEncounter(), USE)
    assert [after(game, *[PASS] * n)["orc"].has("dazed") for n in range(3)] == [n < passes for n in range(3)]


def test_once_a_round_is_back_at_once_outside_an_encounter():
    game = game_with(f.Ability(takes_turn=False, recharge=0, then=f.MoveCounter("mana")))
    assert after(game, USE, USE)["ann"].counter("mana") == 2
    assert refusal(after(game, fe.StartEncounter(), USE), USE) == "cannot-afford"


def test_a_critical_is_forced_and_warded_off():
    ward = f.Edge("ward", "Ward", effects=f.Modify("critical", at_most=0, reach="attacker"))
    games = (game_with(f.Modify("critical", add=1), more=[ward], orc=orc) for orc in ({}, {"edge": "ward"}))
    assert [after(game, BLOW, HIT).results[0].critical for game in games] == [True, False]


def test_a_condition_hears_of_another_that_it_names():
    glow = f.Condition(
        "glow", "Glow", effects=f.On("condition-gained", f.MoveCounter("mana"), situation="bane")
    )
    game = after(game_with(more=[glow]), fe.SetCondition("ann", "glow"), fe.SetCondition("ann", "dazed"))
    assert game["ann"].counter("mana") == 1


def test_a_cost_sees_the_situation_of_the_move():
    camp = f.Ability(cost=f.Cost(counter="mana"), then=f.DealHarm(aim="foes"))
    game = game_with(camp, f.Modify("cost", set=0, when="'city' in tags"), counters={"mana": 1})
    moves = USE, fe.Use("ann", "knack", situation="city")
    assert [after(game, move)["ann"].counter("mana") for move in moves] == [0, 1]


def test_an_immunity_to_a_kind_of_condition():
    game = game_with(f.Immunity(conditions="bane"), f.Ability(then=f.AddCondition("dazed", aim="everyone")))
    assert [each.has("dazed") for each in after(game, USE)] == [False, True]


def test_a_file_can_give_an_immunity_to_a_kind_of_condition_too():
    homebrew = """
        [[conditions]]\nname = "Fevered"\ntags = "disease"
        [[edges]]\nname = "Clean"\neffects = [{ type = "immunity", conditions = "KIND" }]
        [[edges]]\nname = "Cough"
        effects = [{ type = "ability", then = [
            { type = "add-condition", condition = "fevered", aim = "foes" }] }]
    """
    holders = {"ann": 'edge = "Clean"', "orc": 'edge = "Cough"'}
    game = after(scene_of(homebrew.replace("KIND", "disease"), **holders), fe.Use("orc", "cough"))
    assert [game[who].has("fevered") for who in ("ann", "bob")] == [False, True]
    with pytest.raises(fe.SceneError, match="no condition or tag of one called 'curse'"):
        scene_of(homebrew.replace("KIND", "curse"), **holders)


def test_the_advantage_of_a_step_is_told_by_its_source():
    game = game_with(f.Ability(then=f.MakeAttack(advantage=-1)))
    (began,) = told(ev.CheckBegan, game, fe.Use("ann", "knack", "orc"), [1, 1, 1])
    assert [(line.source.name, line.amount) for line in began.advantage] == [("Knack", -1)]
    assert str(began) == "Ann checks Quick (2 cards; disadvantage: Knack -1)."
    even = attrs.evolve(began, advantage=(*began.advantage, attrs.evolve(began.advantage[0], amount=1)))
    assert "advantage cancels out: Knack -1, Knack +1" in str(even)


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        (f.Damage("self.number('rnak')"), 'no "remember" step has that name'),
        (f.Damage("self.paid('mnaa')"), "which is no counter"),
        (f.Ability(then=f.Drain(aim="target")), "does not say which"),
    ],
)
def test_the_review_names_what_would_do_nothing(effect, fault):
    assert fault in str(review_flavor(plugin("test", knack(effect)), games=1))


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("actor.side == self.summoner.side", "whoever acts is on the same side as your summoner"),
        ("actor.tough > self.tough", "the Tough of whoever acts is more than your Tough"),
        ("any(foes, each.hurt and each.npc)", "one of your foes is hurt and is an NPC"),
        ("greens % 2 == 0", "the number of Greens is even"),
        ("self.counter('slots') >= 1", "you have at least 1 slot"),
        ("self.counter('stress') >= 1", "you have at least 1 stress"),
        ("self.free_hands >= 1", "you have at least 1 free hand"),
        ("count(target.gear, 'magic') > 1", "the number of the target's magic items is more than 1"),
        ("self.words('kinds') in target.tags", 'the target is one of your "kinds"'),
        ("'fire' in self.words('kinds')", 'fire is among your "kinds"'),
    ],
)
def test_words(when, words):
    assert str(f.Damage(when=when)) == f"+1 damage dealt, if {words}."
