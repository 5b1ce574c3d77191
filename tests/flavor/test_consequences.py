import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, told, waiting

CONTENT = (
    fl.Counter("rage", "Rage", maximum=3),
    fl.Condition("dazed", "Dazed"),
    fl.Condition("bent", "Bent", on_item=True),
    fl.Hindrance("dry", "Dry", effects=fl.Vulnerability(situation="fire")),
    fl.Gear("flask", "Flask", uses=3),
    fl.Npc("wolf", "Wolf", quick=3),
    fl.Npc("bat", "Bat"),
    fl.Edge("wary", "Wary", effects=fl.Advantage(situation="tough", when=fl.Is("fey", of="target"))),
)
# Each spell is cast on Orc with 2 Greens.
CAST = fe.Use("ann", "spell", "orc"), [1, 1]


def casting(*then, ann=(), **keywords):
    ability = fl.Ability(attribute="smart", target="anyone", then=then, cost=fl.Price())
    spell = fl.Gear("spell", "Spell", uses=4, effects=ability)
    return duel(spell, *CONTENT, ann={"gear": "spell", **dict(ann)}, **keywords)


@pytest.mark.parametrize(
    ("aim", "hurt"), [("self", ["ann"]), ("target", ["orc"]), ("allies", ["bob"]), ("foes", ["orc", "elf"])]
)
def test_each_aim(aim, hurt):
    assert [
        event.who.id for event in told(ev.Hurt, casting(fl.DealHarm(aim=aim), bob={}, elf={}), *CAST)
    ] == hurt


@pytest.mark.parametrize("move", [fe.Harm("elf", 5), fe.StartEncounter(["ann", "orc"])])
def test_foes_are_those_who_stand_within_the_encounter(move):
    game = after(casting(fl.Slay(aim="foes"), elf={}), move, *CAST)
    assert [character.id for character in game if character.dead] == ["orc"]


@pytest.mark.parametrize(
    ("keywords", "damage"), [({}, 2), ({"per_green": 2}, 6), ({"tags": "fire"}, 3), ({"direct": False}, 1)]
)
def test_deal_harm(keywords, damage):
    game = casting(fl.DealHarm(2, aim="target", **keywords), orc={"gear": "light-armor", "hindrance": "dry"})
    assert told(ev.Hurt, game, *CAST)[0].damage == damage


@pytest.mark.parametrize(("amount", "per_green", "health"), [(1, 0, 1), (1, 1, 3), (9, 0, 5)])
def test_restore_health(amount, per_green, health):
    game = casting(fl.RestoreHealth(amount, per_green=per_green, aim="target"), orc={"health": 0})
    assert after(game, *CAST)["orc"].health == health


def test_consequences_happen_in_order_and_none_befalls_the_dead():
    game = casting(fl.DealHarm(aim="target"), fl.Slay(aim="target"), fl.RestoreHealth(aim="target"))
    assert [type(event) for event in told(ev.Hurt | ev.Died | ev.Healed, game, *CAST)] == [ev.Hurt, ev.Died]


@pytest.mark.parametrize(
    ("first", "second", "turns"), [(1, 3, 3), (3, 1, 3), (None, 2, None), (2, None, None)]
)
def test_of_two_additions_of_a_condition_the_longer_lasts(first, second, turns):
    game = casting(*(fl.AddCondition("dazed", turns=each) for each in (first, second)))
    assert after(game, *CAST)["ann"].conditions == (fe.Status("test:dazed", turns),)


def test_lift_condition():
    game = casting(fl.LiftCondition("dazed", aim="target"))
    assert refusal(game, CAST[0]) == "no-effect"
    assert after(game, fe.SetCondition("orc", "dazed"), *CAST)["orc"].conditions == ()


def test_a_condition_for_items_goes_on_the_effects_own_or_on_one_copy_of_the_gear_named():
    game = casting(
        fl.AddCondition("bent"),
        fl.AddCondition("bent", gear="rock", aim="target"),
        orc={"gear": ["club", "rock", "rock"]},
    )
    game = after(game, *CAST)
    assert [len(item.conditions) for who in game for item in who.gear] == [1, 0, 1, 0]
    assert [len(item.conditions) for item in after(game, *CAST)["orc"].gear] == [0, 1, 1]
    assert refusal(casting(fl.AddCondition("bent", aim="target")), CAST[0]) == "no-effect"


@pytest.mark.parametrize(("change", "value"), [(1, 2), (9, 3), (-9, 0)])
def test_a_counter_stops_at_0_and_at_its_maximum(change, value):
    game = casting(fl.MoveCounter("rage", change), ann={"counters": {"rage": 1}})
    (moved,) = told(ev.CounterMoved, game, *CAST)
    assert (moved.change, moved.value, after(game, *CAST)["ann"].counter("rage")) == (value - 1, value, value)


@pytest.mark.parametrize(
    ("then", "uses"),
    [
        ([fl.Drain(1)], [3, 3]),
        ([fl.Drain()], [0, 3]),
        ([fl.Drain(9, gear="flask")], [4, 0]),
        ([fl.Drain(), fl.Refill(1)], [1, 3]),
        ([fl.Drain(), fl.Refill()], [4, 3]),
        ([fl.Drain(1), fl.Refill(9), fl.Refill(gear="rock")], [4, 3]),
    ],
)
def test_drain_and_refill(then, uses):
    game = after(casting(*then, ann={"gear": ["spell", "flask", "rock"]}), *CAST)
    assert [item.uses for item in game["ann"].gear] == [*uses, None]


def test_with_no_gear_named_a_drain_finds_only_the_effects_own_item():
    assert refusal(casting(fl.Drain(aim="target"), orc={"gear": "flask"}), CAST[0]) == "no-effect"
    thirst = fl.Edge("thirst", "Thirst", effects=fl.Ability(then=fl.Drain()))
    game = duel(thirst, *CONTENT, ann={"edge": "thirst", "gear": "flask"})
    assert refusal(game, fe.Use("ann", "thirst")) == "no-effect"


@pytest.mark.parametrize("gear", [None, "flask"])
def test_a_pending_drain_leaves_gear_alone_once_its_flavor_is_missing(gear):
    game = waiting(casting(fl.Drain(gear=gear), ann={"gear": ["spell", "flask"]}), CAST[0])
    game = fe.loads(fe.dumps(game), fe.load_rules(), keep_missing=True)
    assert [item.uses for item in after(game, CAST[1])["ann"].gear] == [4, 3]


def test_change_fortune_stops_at_0_and_passes_npcs_by():
    then = fl.ChangeFortune(good=2, bad=-5, aim="allies"), fl.ChangeFortune(good=1, aim="target")
    game = after(casting(*then, fl.ChangeFortune(bad=-1), bob={"fortune": fe.Fortune(1, 2)}), *CAST)
    assert [character.fortune for character in game] == [fe.Fortune(1, 0), fe.Fortune(), fe.Fortune(3, 0)]


@pytest.mark.parametrize(
    "then", [fl.ChangeFortune(bad=-1), fl.RestoreHealth(), fl.MoveCounter("rage", -1), fl.Refill()]
)
def test_an_ability_that_could_change_nothing_is_refused(then):
    assert refusal(casting(then), CAST[0]) == "no-effect"


def test_a_summon_fights_for_its_summoner_from_the_next_round_until_the_encounter_ends():
    game = after(casting(fl.Summon("wolf")), fe.StartEncounter(), *CAST)
    wolf = game["wolf"]
    assert (wolf.side, wolf.controller, wolf.summoner, game.turn) == ("players", "ann", "ann", "orc")
    assert fe.why_not(after(game, fe.EndTurn()), fe.Attack("wolf", "orc"), by="ann") is None
    assert "wolf" not in after(game, fe.EndEncounter())


def test_summons_stop_at_their_limit_and_a_fresh_one_replaces_the_fallen():
    game = after(casting(fl.Summon("wolf", limit=2)), *CAST, *CAST)
    assert refusal(game, CAST[0]) == "no-effect"
    game = after(game, fe.StartEncounter(surprised=["wolf", "wolf-2"]), fe.Kill("wolf"), *CAST)
    assert (game.order, game["wolf"].health) == (("wolf", "wolf-2", "ann", "orc"), 4)


def test_the_limit_is_for_each_summoner_and_each_kind_of_summon():
    game = after(casting(fl.Summon("wolf"), fl.Summon("bat"), fl.Summon("wolf", aim="target")), *CAST)
    summons = [(character.name, character.summoner) for character in game if character.summoner]
    assert summons == [("Wolf", "ann"), ("Bat", "ann"), ("Wolf 2", "orc")]


@pytest.mark.parametrize(
    ("beat_greens", "cards", "healths"),
    [(False, [2, -1], [4, 5]), (False, [1, -1], [5, 3]), (True, [1, 1], [5, 3]), (True, [1, 2], [4, 5])],
)
def test_a_called_check_follows_one_branch_and_may_have_to_beat_the_actors_greens(
    beat_greens, cards, healths
):
    call = fl.CallCheck(
        "tough",
        aim="target",
        beat_greens=beat_greens,
        success=fl.DealHarm(),
        failure=fl.DealHarm(0, per_green=1, aim="target"),
    )
    assert [character.health for character in after(casting(call), *CAST, cards)] == healths


def test_the_greens_to_beat_count_beside_other_bonuses():
    game = casting(fl.CallCheck("tough", aim="target", beat_greens=True), attribute_bonus=True)
    assert [ended.total for ended in told(ev.CheckEnded, game, *CAST, [1, 2])] == [2 + 1, 3 + 1 - 3]


@pytest.mark.parametrize(
    ("aim", "ann", "orc"),
    [("self", {"edge": "wary"}, {"tags": "fey"}), ("target", {"tags": "fey"}, {"edge": "wary"})],
)
def test_the_other_party_of_a_called_check_is_the_other_of_the_two(aim, ann, orc):
    game = casting(fl.CallCheck("tough", aim=aim), ann=ann, orc=orc)
    assert waiting(game, *CAST).pending.count == 3


def test_each_foe_makes_a_called_check_in_its_situation_and_takes_its_own_branch():
    call = fl.CallCheck("smart", situation="fear", aim="foes", failure=fl.DealHarm(aim="target"))
    game = casting(call, elf={"edge": fe.Homebrew("Bold", "fear")})
    assert waiting(game, *CAST, [1, 1]).pending.count == 3
    assert [character.health for character in after(game, *CAST, [1, 1], [-1, -1, -1])] == [5, 5, 4]


def test_checks_are_called_within_checks_only_as_deep_as_a_save_can_hold():
    call = fl.DealHarm()
    for _ in range(8):
        call = fl.CallCheck("tough", failure=call)
    nested = fl.Edge("nested", "Nested", effects=fl.Ability(attribute="smart", then=call))
    game = waiting(duel(nested, ann={"edge": "nested", "luck": 40}), fe.Use("ann", "nested"), [2, 1])
    assert fe.loads(fe.dumps(game), game.rules) == game
    with pytest.raises(fe.LimitError, match="8 deep"):
        fl.CallCheck("tough", success=call)
