"""K10."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, npc, pc, plugin, refusal, reloaded, rules_with, scene_of, told, words

COWARD = {"flees_when": "self.health <= 3"}


def fight(*content, **sheets):
    return after(duel(*content, **sheets), fe.StartEncounter())


def test_k10_a_foe_at_its_point_is_out_of_the_fight_and_neither_down_nor_dead():
    game = fight(orc=COWARD, ann={"quick": 3, "smart": 1})
    scratched = after(game, fe.Attack("ann", "orc"), [1, 1, -1])
    assert (scratched["orc"].health, scratched.standing_sides) == (4, ("npcs", "players"))
    steps = fe.Attack("ann", "orc"), [2, 1, -1]
    orc = (routed := after(game, *steps))["orc"]
    assert (orc.health, orc.fled, orc.standing, orc.incapacitated, orc.dead) == (3, True, False, False, False)
    assert (routed.standing_sides, routed.order) == (("players",), ("ann",))
    assert "Orc takes 2 damage (health 3). Orc gives up the fight." in words(game, *steps)


def test_a_point_that_names_what_is_only_invented_on_the_sheet_is_refused_for_that():
    with pytest.raises(fe.UnknownNameError, match=r"invented on the sheet\. Declare it as homebrew"):
        duel(orc={"gear": [fe.Homebrew("Signet")], "flees_when": "not self.has('signet')"})


def test_k10_a_blow_that_fells_it_leaves_it_no_time_to_flee():
    felled = after(fight(orc=COWARD), fe.Harm("orc", 5))["orc"]
    assert (felled.incapacitated, felled.fled) == (True, False)


def test_k10_the_point_is_judged_only_in_an_encounter_and_not_before_its_first_move():
    hurt = after(duel(orc=COWARD), fe.Harm("orc", 3))
    started = after(hurt, fe.StartEncounter())
    assert (hurt["orc"].fled, started["orc"].fled) == (False, False)
    assert after(started, fe.EndTurn())["orc"].fled


def test_k10_one_flight_can_start_a_rout():
    game = fight(orc=COWARD, elf={"flees_when": "count(allies) == 0"})
    assert [event.who.id for event in told(ev.Fled, game, fe.Harm("orc", 2))] == ["orc", "elf"]


def test_k10_those_whose_point_holds_go_together():
    crowded = {"flees_when": "count(allies) >= 1"}
    assert after(fight(orc=crowded, elf=crowded), fe.EndTurn()).standing_sides == ("players",)


@pytest.mark.parametrize(
    ("point", "left"), [("self.hurt and count(allies) < 9", "elf"), ("any(allies, each.hurt)", "orc")]
)
def test_k10_each_of_those_who_share_a_point_is_judged_by_itself(point, left):
    game = fight(orc={"flees_when": point}, elf={"flees_when": point})
    assert after(game, fe.Harm("orc", 1)).order == ("ann", left)


def test_k10_nobody_flees_from_a_fight_that_they_have_won():
    game = after(fight(orc=COWARD), fe.Harm("ann", 5), fe.Harm("orc", 2))
    assert game.standing_sides == ("npcs",)


def test_k10_nobody_flees_while_controlled():
    charm = fl.Ability(target="foe", then=[fl.TakeControl("charmed")])
    game = fight(
        fl.Condition("charmed", "Charmed"),
        fl.Edge("charm", "Charm", effects=[charm]),
        ann={"edge": "charm"},
        orc=COWARD,
        elf={},
    )
    charmed = after(game, fe.Use("ann", "charm", "orc"), fe.Harm("orc", 2))
    assert not charmed["orc"].fled
    assert after(charmed, fe.ClearCondition("orc", "charmed"))["orc"].fled


@pytest.mark.parametrize(("passes", "turn"), [(0, "ann"), (1, "elf"), (2, "elf")])
def test_k10_the_turns_go_on_without_them(passes, turn):
    game = after(fight(elf={}), *[fe.EndTurn()] * passes, fe.Withdraw("orc"))
    assert (game.turn, game.order, game.round) == (turn, ("ann", "elf"), 1)
    assert reloaded(game)["orc"].fled


def test_k10_nothing_happens_to_them_until_the_encounter_ends():
    game = after(fight(orc=COWARD, elf={}), fe.Harm("orc", 2))
    for move in (fe.Attack("ann", "orc"), fe.Heal("ann", "orc"), fe.Withdraw("orc")):
        assert refusal(game, move, "Orc has given up the fight") == "bad-target"
    assert refusal(game, fe.Check("orc", "quick"), "given up the fight") == "cannot-act"
    back = after(game, fe.EndEncounter())["orc"]
    assert (back.standing, back.fled, back.health) == (True, False, 3)


def test_k10_whoever_the_gm_brings_back_fights_to_the_last():
    game = after(fight(orc=COWARD), fe.Harm("orc", 2), fe.EnterEncounter("orc"), fe.Harm("orc", 2))
    assert (game["orc"].health, game.standing_sides) == (1, ("npcs", "players"))


def test_k10_the_gm_takes_out_anyone_who_stands_in_the_fight():
    game = fight(bob={})
    assert after(game, fe.Withdraw("ann"), fe.Withdraw("bob")).standing_sides == ("npcs",)
    assert refusal(after(game, fe.Harm("ann", 5)), fe.Withdraw("ann")) == "no-effect"
    assert refusal(duel(), fe.Withdraw("ann")) == "no-encounter"
    with pytest.raises(fe.SeatError):
        fe.play(game, fe.Withdraw("orc"), by="ann")


ROAR = """
[[edges]]
name = "Roar"
effects = [{ type = "ability", then = [{ type = "flee", aim = "foes", when = "each.hurt" }] }]
"""


def test_k10_an_effect_takes_others_out():
    game = scene_of(ROAR, ann='edge = "roar"')
    assert "each foe leaves the fight" in str(fe.sheet(game, "ann"))
    hurt = after(game, fe.Harm("orc", 1))
    assert refusal(hurt, fe.Use("ann", "roar")) == "no-effect"
    fighting = after(hurt, fe.StartEncounter())
    assert after(fighting, fe.Use("ann", "roar")).order == ("ann", "bob", "elf")
    assert odds.rank(fighting, "ann", blind=False)[0].label == "Roar"


def test_k10_the_point_is_the_gms_secret_and_the_flight_is_not():
    game = scene_of("", orc='flees_when = "self.health<=3"')
    assert "You flee or yield when you have at most 3 health." in str(fe.sheet(game, "orc", seat=fe.GM))
    assert "flee" not in str(fe.sheet(game, "orc")) + fe.dumps(fe.view(game, "ann")).replace("flees_when", "")
    fled, _ = fe.play(after(game, fe.StartEncounter()), fe.Harm("orc", 6))
    assert "Orc gives up the fight." in str(fled.latest)
    assert fe.sheet(fled, "orc").state == ("hurt", "out of the fight")
    assert fe.sheet(fled, "orc", seat=fe.GM).state == ("health 3/9", "out of the fight")


def test_k10_a_template_brings_its_point_which_may_name_content():
    rat = fl.Npc("rat", "Rat", flees_when="self.has('afraid')")
    rules = rules_with(rat, fl.Condition("afraid", "Afraid"))
    assert rat.describe()[-1] == 'You flee or yield when you have "afraid".'
    cast = [
        pc(rules, "Ann"),
        npc(rules, "Rat", template="rat"),
        npc(rules, "King", template="rat", flees_when="self.health < 2"),
        npc(rules, "Orc", flees_when="any(allies, each.has('afraid'))"),
    ]
    game = reloaded(after(fe.new_game(rules, cast), fe.StartEncounter()))
    assert after(game, fe.SetCondition("king", "afraid")).order == ("ann", "rat", "king")
    assert "rat" not in after(game, fe.SetCondition("rat", "afraid")).order


def test_k10_a_point_that_names_a_missing_flavor_is_kept_without_effect():
    rules = fe.load_rules(plugins=[plugin("test", fl.Clock("doom", "Doom", size=4))])
    game = fe.new_game(rules, [pc(rules, "Ann"), npc(rules, "Orc", flees_when="clock('doom') == 0")])
    assert after(game, fe.StartEncounter(), fe.EndTurn())["orc"].fled
    with pytest.raises(fe.BuildError, match="test:doom"):
        fe.new_game(fe.load_rules(), game)
    inert = fe.loads(fe.dumps(game), fe.load_rules(), keep_missing=True)
    assert not after(inert, fe.StartEncounter(), fe.EndTurn())["orc"].fled


@pytest.mark.parametrize(
    ("point", "complaint"),
    [
        ('"self.helth <= 3"', "health"),
        ('"self.health"', "test"),
        ('"damage > 2"', "between actions, so it cannot ask about damage"),
        ('"target.hurt"', "cannot ask about target"),
        ("\"self.has('wings')\"", "wings"),
        ("3", "test"),
    ],
)
def test_k10_a_bad_point_is_refused_with_its_place(point, complaint):
    with pytest.raises(fe.SceneError, match=f"npcs, entry 1.*{complaint}"):
        scene_of("", orc=f"flees_when = {point}")


def test_k10_a_pc_has_no_such_point():
    game = duel(orc=COWARD)
    with pytest.raises(fe.BuildError, match="player decides"):
        fe.new_game(game.rules, [attrs.evolve(game["ann"], flees_when=game["orc"].flees_when)])
