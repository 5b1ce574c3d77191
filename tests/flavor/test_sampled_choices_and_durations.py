"""Abilities of the kinds that published games have, each written as data: choices, and durations."""

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from helpers import after, labels, offered, refusal, reloaded, scene_of, told, waiting

START, PASS, END = fe.StartEncounter(), fe.EndTurn(), fe.EndEncounter()


def test_an_attribute_chosen_when_the_edge_is_taken():
    game = scene_of(
        """
        [[edges]]
        name = "Specialist"
        choices = ["tough", "quick", "smart"]
        effects = [
            { type = "advantage", situation = "chosen" },
            { type = "damage", amount = "self.chosen" },
        ]
        """,
        ann='edge = "Specialist (Smart)"',
    )
    game = after(game, fe.Amend("ann", tough=1, quick=2, smart=3))
    assert waiting(game, fe.Check("ann", "smart")).pending.count == 4
    assert waiting(game, fe.Check("ann", "quick")).pending.count == 2
    assert after(game, fe.Attack("ann", "orc"), [1, 1])["orc"].health == 9 - 2 - 3
    (edge,) = fe.sheet(reloaded(game), "ann").edges
    assert edge.name == "Specialist (Smart)"
    assert "smart" in edge.effects[0]
    assert "your Smart" in edge.effects[1]


def test_after_wounding_pay_to_worsen_it():
    game = scene_of(
        """
        [[edges]]
        name = "Twist the Blade"
        [[edges.effects]]
        type = "on"
        moment = "hit-dealt"
        when = "damage > 0"
        then = [{ type = "may", cost = { good = 1 }, then = [
            { type = "deal-harm", amount = 2, aim = "target" },
        ] }]
        """,
        ann='edge = "Twist the Blade"\nfortune = { good = 1 }',
    )
    asked = reloaded(waiting(game, fe.Attack("ann", "orc"), [2, -1], fe.Accept()))
    assert (asked.pending.kind, asked.pending.who) == ("choice", "ann")
    assert labels(asked) == ["Pass", "Orc takes 2 direct damage (1 good fortune)"]
    paid, kept = after(asked, *offered(asked)), after(asked, fe.Accept())
    assert (paid["orc"].health, paid["ann"].fortune.good) == (6, 0)
    assert (kept["orc"].health, kept["ann"].fortune.good) == (8, 1)
    assert waiting(paid, fe.Attack("ann", "orc"), [2, -1]).pending is None


def test_deflect_a_shot_then_pay_to_return_it():
    game = scene_of(
        """
        [[edges]]
        name = "Deflect"
        [[edges.effects]]
        type = "reaction"
        situation = "ranged"
        soak = "self.quick"
        [[edges.effects.then]]
        type = "may"
        name = "Return it"
        when = "damage <= self.quick"
        cost = { good = 1 }
        then = [{ type = "deal-harm", amount = "damage", aim = "target" }]
        """,
        ann='edge = "Deflect"\nfortune = { good = 1 }',
        orc='gear = "pistol"',
    )
    shot, deflect = fe.Attack("orc", "ann"), fe.React("deflect")
    caught = reloaded(waiting(game, shot, [2, -1], deflect))
    back = after(caught, fe.Choose("Return it"))
    assert (back["ann"].health, back["orc"].health, back["ann"].fortune.good) == (5, 7, 0)
    grazed = waiting(game, shot, [1, 1], deflect)
    assert (grazed.pending.kind, grazed.pending.damage) == ("hit", 1)


def test_a_dearer_redraw_that_also_adds_a_card():
    game = scene_of(
        """
        [[edges]]
        name = "All In"
        [[edges.effects]]
        type = "reaction"
        cost = { good = 2 }
        redraw = true
        then = [{ type = "boost", stat = "advantage", add = 1, until = "check" }]
        """,
        ann='edge = "All In"\nfortune = { good = 2 }',
    )
    again = reloaded(waiting(game, fe.Check("ann", "smart"), [-1, -1], fe.React("all-in")))
    assert again.pending.count == 3
    done = after(again, [-2, 2, -1])
    assert (done.results[0].total, done["ann"].fortune.good, done["ann"].conditions) == (1, 0, ())


def test_three_rays_split_as_you_like():
    game = scene_of(
        """
        [[powers]]
        name = "Rays"
        [[powers.effects]]
        type = "ability"
        attribute = "smart"
        [[powers.effects.then]]
        type = "pick"
        among = "foes"
        times = 3
        repeat = true
        then = [{ type = "deal-harm", amount = 2, aim = "target" }]
        """,
        ann='edge = "Rays"',
    )
    asked = reloaded(waiting(game, fe.Use("ann", "rays"), [2, -1]))
    assert labels(asked) == ["Orc", "Elf"]
    split = after(asked, fe.Choose("Elf"), fe.Choose("orc"), fe.Choose("elf"))
    assert (split["orc"].health, split["elf"].health) == (7, 5)
    assert after(asked)["orc"].health == 3


def test_a_sidekick_who_stays():
    game = scene_of(
        """
        [[npcs]]
        name = "Squire"
        [[edges]]
        name = "Sidekick"
        effects = [{ type = "on", moment = "encounter-start", then = [
            { type = "summon", npc = "squire", until = "none" },
        ] }]
        """,
        ann='edge = "Sidekick"',
    )
    later = after(game, START, fe.Harm("squire", 1), END, fe.NewSession(), START)
    later, _ = fe.next_scene(reloaded(later), fe.read_scene('npcs = [{ name = "Rat" }]'))
    assert [(c.id, c.health) for c in later] == [("ann", 5), ("bob", 5), ("squire", 3), ("rat", 4)]
    assert later["squire"].controller == "ann"
    assert "squire" not in after(later, fe.Leave("ann"))


def test_a_craving_tested_at_each_rest():
    game = scene_of(
        """
        [[conditions]]
        name = "Shakes"
        effects = ["disadvantage"]
        [[hindrances]]
        name = "Craving"
        [[hindrances.effects]]
        type = "on"
        moment = "rest"
        then = [{ type = "call-check", attribute = "tough", failure = [
            { type = "add-condition", condition = "shakes", until = "rest" },
        ] }]
        """,
        ann='hindrance = "Craving"',
    )
    shaking = after(game, fe.Rest(), [1, -1])
    assert shaking["ann"].has("shakes")
    assert not after(shaking, fe.Rest(), [2, -1])["ann"].has("shakes")


def test_one_charge_a_rest_with_two_ways_to_spend_it():
    game = scene_of(
        """
        [[edges]]
        name = "Channel"
        [[edges.effects]]
        type = "ability"
        recharge = "rest"
        then = [{ type = "one-of", options = [
            { name = "Mend", then = [{ type = "restore-health", amount = 2 }] },
            { name = "Scour", then = [{ type = "deal-harm", aim = "foes" }] },
        ] }]
        """,
        ann='edge = "Channel"\nhealth = 1',
    )
    channel = fe.Use("ann", "channel")
    asked = reloaded(waiting(game, channel))
    assert labels(asked) == ["Mend: you regain 2 health", "Scour: each foe takes 1 direct damage"]
    assert after(asked, fe.Choose("mend"))["ann"].health == 3
    spent = after(asked, fe.Choose("scour"), START, END)
    assert (spent["elf"].health, refusal(spent, channel)) == (8, "cannot-afford")
    assert after(spent, fe.Rest(), channel, fe.Choose("scour"))["elf"].health == 7


@pytest.mark.parametrize("soaks", [True, False])
def test_a_bonus_to_soak_this_one_hit(soaks):
    game = scene_of(
        """
        [[edges]]
        name = "Brace"
        [[edges.effects]]
        type = "reaction"
        to = "hit"
        then = [{ type = "boost", stat = "greens", add = 2, situation = "soak", until = "hit" }]
        """,
        ann='edge = "Brace"\nfortune = { good = 2 }',
    )
    braced = reloaded(waiting(game, fe.Attack("orc", "ann"), [2, 1], fe.React("brace")))
    done = after(braced, *([fe.Soak(), [1, -1]] if soaks else []))
    assert (done["ann"].health, done["ann"].conditions) == (4 if soaks else 2, ())


def test_tired_until_a_rest():
    game = scene_of(
        """
        [[conditions]]
        name = "Weary"
        effects = ["disadvantage"]
        [[edges]]
        name = "Frenzy"
        effects = [{ type = "on", moment = "encounter-end", then = [
            { type = "add-condition", condition = "weary", until = "rest" },
        ] }]
        """,
        ann='edge = "Frenzy"',
    )
    (added,) = told(ev.ConditionAdded, game, START, END)
    assert str(added) == "Ann gains the condition Weary until a rest."
    weary = reloaded(after(game, START, END, START, PASS, PASS, END))
    assert "Weary until a rest" in fe.sheet(weary, "ann").summary
    assert after(weary, fe.Rest())["ann"].conditions == ()
