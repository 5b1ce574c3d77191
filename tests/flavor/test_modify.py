"""The general modifier, the order of X1, and one effect ignoring another."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, npc, offered, pc, rules_with, told, waiting

HIT = fe.Attack("ann", "orc"), [1, 2]
BIG = {"max_health": 50}


def edge(*effects, id="knack"):
    return fl.Edge(id, id.title(), effects=effects)


def state(id, *effects):
    return fl.Condition(id, id.title(), effects=effects)


def having(*effects, content=(), ann=(), orc=(), **kw):
    return duel(edge(*effects), *content, ann={"edge": "knack", **dict(ann)}, orc=BIG | dict(orc), **kw)


def test_x1_sets_come_first_then_sums_percentages_floors_and_ceilings():
    ways = [{"at_most": 20}, {"at_least": 16}, {"percent": 150}, {"add": "self.smart"}, {"set": 7}]

    def damage(chosen):
        return 50 - after(having(*(fl.Modify("damage", **way) for way in chosen)), *HIT)["orc"].health

    assert [damage(ways[start:]) for start in (4, 3, 2, 1, 0)] == [7, 9, 13, 16, 16]
    assert damage([{"at_most": 4, "at_least": 16}]) == 4


SHAPES = [state(id, fl.SetAttributes(tough=n)) for id, n in (("ox", 4), ("boar", 4), ("ant", 1), ("yak", 3))]


@pytest.mark.parametrize(
    ("shapes", "cards"),
    [
        (["ox", "boar"], 4),
        (["ox", "ant"], 1),
        (["ant", "ox"], 4),
        (["yak", "ox", "ant"], 1),
        (["ant", "yak"], 3),
    ],
)
def test_x1_of_several_that_set_one_stat_the_latest_gained_stands(shapes, cards):
    game = after(duel(*SHAPES), *(fe.SetCondition("ann", shape) for shape in shapes))
    loaded = fe.loads(fe.dumps(game), game.rules)
    assert waiting(loaded, fe.Check("ann", "tough")).pending.count == cards


def test_x1_when_the_latest_goes_the_one_before_it_stands():
    game = after(duel(*SHAPES), *(fe.SetCondition("ann", shape) for shape in ("yak", "ox", "ant")))
    game = after(game, fe.ClearCondition("ann", "ant"))
    assert waiting(game, fe.Check("ann", "tough")).pending.count == 4


def health(game, who="ann"):
    return game[who].health, game[who].max_health


def test_x1_no_health_is_gained_when_the_maximum_rises_and_what_is_above_it_is_lost():
    giant, wither = (
        state("giant", fl.Modify("max-health", percent=200)),
        state("wither", fl.Modify("max-health", add=-9)),
    )
    grown = after(duel(giant, wither), fe.SetCondition("ann", "giant"))
    assert health(grown) == (5, 10)
    healed = after(grown, fe.Heal("ann", "ann"), [1, 2])
    assert health(fe.loads(fe.dumps(healed), grown.rules)) == (8, 10)
    assert health(after(healed, fe.ClearCondition("ann", "giant"))) == (5, 5)
    assert health(after(healed, fe.SetCondition("ann", "wither"))) == (1, 1)


def test_a_changed_maximum_is_told_but_not_an_npcs_to_the_players():
    game = duel(state("wither", fl.Modify("max-health", add=-2)))
    for who, seen in (("ann", True), ("orc", False)):
        entry = fe.play(game, fe.SetCondition(who, "wither"))[0].latest
        assert f"{who.title()}'s maximum health is now 3 (health 3)." in map(str, entry.events)
        assert any(isinstance(each, ev.MaxHealthChanged) for each in entry.seen_by("ann")) == seen


def test_a_maximum_follows_what_its_formula_reads():
    rage = fl.Counter("rage", "Rage")
    swell = fl.Ability(then=[fl.MoveCounter("rage", 2), fl.RestoreHealth(9)])
    grow = fl.Modify("max-health", add="self.counter('rage') + self.max_health / 5")
    game = having(grow, swell, content=[rage], ann={"counters": {"rage": 0}})
    assert health(game) == (6, 6)
    assert health(after(game, fe.Use("ann", "knack"))) == (8, 8)


def test_a_maximum_from_an_aura_ends_when_its_bearer_falls_or_leaves():
    game = after(having(fl.Modify("max-health", add=2, reach="allies"), bob={}), fe.StartEncounter())
    assert [game[who].max_health for who in ("ann", "bob", "orc")] == [5, 7, 50]
    for end in (fe.Harm("ann", 5), fe.Leave("ann")):
        assert health(after(game, end), "bob") == (5, 5)


def test_a_maximum_follows_an_amended_attribute_and_bounds_starting_health():
    rules = rules_with(edge(fl.Modify("max-health", add="self.tough")))
    game = fe.new_game(rules, [pc(rules, "Ann", edge="knack", health=6)], seed=1)
    assert after(game, fe.Amend("ann", tough=3, smart=1))["ann"].max_health == 9
    with pytest.raises(fe.BadValueError, match="from 0 to 7"):
        npc(rules, "Orc", edge="knack", health=8, max_health=5)


def test_uses_refill_to_the_changed_maximum_and_are_lost_above_it():
    gun = fl.Gear(
        "gun", "Gun", rating=1, uses=2, effects=fl.Ability("Load", cost=fl.Price(), then=fl.Refill())
    )
    drum = fl.Condition("drum", "Drum", on_item=True, effects=fl.Modify("uses", add=3))
    game = after(duel(gun, drum, ann={"gear": ["gun", "gun"]}), fe.SetCondition("ann", "drum", gear="gun"))
    loaded = after(game, fe.Use("ann", "load"))
    assert [item.uses for item in fe.loads(fe.dumps(loaded), game.rules)["ann"].gear] == [5, 2]
    assert after(loaded, fe.ClearCondition("ann", "drum", gear="gun"))["ann"].gear[0].uses == 2


def test_recharge_counts_the_turns_that_an_ability_sits_out():
    def back_after_a_round(*effects):
        use = fe.Use("ann", "knack", "orc")
        game = having(fl.Ability(recharge=1, then=fl.DealHarm(aim="target")), *effects)
        return fe.why_not(after(game, fe.StartEncounter(), use, fe.EndTurn()), use) is None

    assert back_after_a_round(fl.Modify("recharge", add=-1))
    assert not back_after_a_round(fl.Modify("recharge", add=-1, situation="power"))


@pytest.mark.parametrize(
    ("change", "left"), [({"add": -1}, (2, 1)), ({"set": 0}, (3, 1)), ({"add": 0}, (1, 0))]
)
def test_cost_changes_each_part_of_a_price(change, left):
    bolt = fl.Ability(cost=fl.Price(good=1, counter="mana", amount=2), then=fl.DealHarm(aim="foes"))
    sheet = {"counters": {"mana": 3}, "fortune": fe.Fortune(1)}
    game = having(bolt, fl.Modify("cost", **change), content=[fl.Counter("mana", "Mana")], ann=sheet)
    ann = after(game, fe.Use("ann", "knack"))["ann"]
    assert (ann.counter("mana"), ann.fortune.good) == left


def test_an_abilitys_rating_and_its_most_targets_take_formulas():
    storm = fl.Ability(attribute="quick", rating="self.smart * 2", area=True, max_targets="self.tough")
    game = having(storm, bob={}, elf={})
    assert after(game, fe.Use("ann", "knack", ["orc", "elf"]), [1, 1])["orc"].health == 50 - 2 - 4
    assert "at most 2" in str(fe.why_not(game, fe.Use("ann", "knack", ["orc", "elf", "bob"])))
    assert "rating equal to twice your Smart, each chosen target, at most your Tough" in str(storm)


def test_a_healing_method_takes_a_formula():
    salve = fl.HealingMethod("salve", "Salve", amount="target.tough - self.smart + 3", attribute=None)
    game = duel(salve, bob={"health": 1})
    assert after(game, fe.Heal("ann", "bob", method="salve"))["bob"].health == 4


def test_duration_changes_the_timed_conditions_that_you_give():
    hex_ = fl.Ability(then=[fl.AddCondition("a", turns=2, aim="target"), fl.AddCondition("b", aim="target")])
    game = having(hex_, fl.Modify("duration", percent=200), content=[state("a"), state("b")])
    assert [each.turns for each in after(game, fe.Use("ann", "knack", "orc"))["orc"].conditions] == [4, None]


def test_other_stats_take_every_way_of_change():
    def began(*effects, **kw):
        return told(ev.CheckBegan, having(*effects), fe.Check("ann", "quick", **kw), [1, 1])[0]

    assert sum(line.amount for line in began(fl.Modify("advantage", at_least=0), advantage=-2).advantage) == 0
    assert began(fl.Modify("deck", card=-2, set=0)).deck.cards.count(-2) == 0
    slow = having(fl.Modify("initiative", set=0))
    assert after(slow, fe.StartEncounter()).turn == "orc"
    mended = having(fl.Modify("healing", percent=200), fl.Recovery(-1), ann={"health": 1})
    assert after(mended, fe.Heal("ann", "ann"), [1, 1])["ann"].health == 1 + (2 - 1) * 2
    free = having(fl.Forbid(), fl.Modify("forbid", at_most=0, situation="attack"))
    assert fe.why_not(free, HIT[0]) is None
    assert fe.why_not(free, fe.Check("ann", "quick"))


def test_a_modifier_of_the_total_is_paid_for_under_the_house_rule():
    game = having(
        fl.Modify("total", set=1, when="failed"), ann={"fortune": fe.Fortune(1)}, traits_cost_fortune=True
    )
    check = fe.Check("ann", "quick")
    assert offered(waiting(game, check)) == [fe.BringIn("test:knack")]
    assert after(game, check, fe.BringIn("knack"), [-1, -1]).results[0].succeeded
    assert not after(game, check, [-1, -1]).results[0].succeeded


def test_reach_takes_any_selector():
    guard = fl.Modify("armor", add="each.tough", reach="self + where(allies, each.hurt)")

    def taken(who, **bob):
        game = having(guard, bob={"tough": 1, "quick": 3, **bob})
        return game[who].health - after(game, fe.Attack("orc", who), [1, 2])[who].health

    assert [taken("ann"), taken("bob", health=3), taken("bob")] == [3 - 2, 3 - 1, 3]


def test_an_attacker_can_ignore_what_guards_the_opponent_but_not_what_exposes_them():
    hide = edge(fl.DamageTaken(0), fl.Vulnerability(2), fl.Armor(1), id="hide")
    pierce = fl.Ignore("hide", only="damage-taken", reach="opponent")
    assert after(having(pierce, content=[hide], orc={"edge": "hide"}), *HIT)["orc"].health == 50 - (3 + 2 - 1)


def test_an_attack_can_count_as_something_else():
    wolf = edge(fl.Vulnerability(2, situation="silver"), id="wolf")
    fists = fl.CountsAs("silver", situation="unarmed")
    game = having(fists, content=[wolf], ann={"gear": "club"}, orc={"edge": "wolf"})
    blows = [fe.Attack("ann", "orc", weapon=weapon) for weapon in ("unarmed", "club")]
    assert [after(game, blow, [1, 2])["orc"].health for blow in blows] == [50 - 3 - 2, 50 - 3 - 1]
    assert str(fists) == "Checks and attacks count as silver, when it involves unarmed."


def test_a_formula_knows_who_helps():
    game = having(fl.Advantage("self.smart", reach="allies", when="helper == self"), bob={})
    assert waiting(game, fe.Check("bob", "quick", helper="ann")).pending.count == 2 + 1 + 2
    assert waiting(game, fe.Check("bob", "quick", helper="orc")).pending.count == 2 + 1


def test_a_subclass_of_a_stock_modifier_adjusts_in_its_own_way():
    @attrs.frozen
    class Doubled(fl.Damage):
        def adjust(self, context):
            return 2 * super().adjust(context)

    assert after(having(Doubled("self.smart")), *HIT)["orc"].health == 50 - 3 - 4


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            fl.Damage("self.smart", when="'undead' in target.tags"),
            "Extra damage equal to your Smart, if the target is undead.",
        ),
        (fl.Armor(when="'undead' in target.tags"), "+1 armor, if the other party is undead."),
        (fl.Disadvantage("count(foes)"), "Disadvantage on checks equal to the number of your foes."),
        (fl.Modify("armor", at_least=2), "Armor of at least 2."),
        (
            fl.Modify("uses", add=1, percent="self.smart"),
            "+1 use and uses at a percentage equal to your Smart.",
        ),
        (fl.Modify("smart", set="each.quick", reach="allies"), "Smart becomes their Quick, for your allies."),
        (fl.Modify("deck", card=2, add=2), "+2 Major Success cards in the deck."),
        (
            fl.Ignore(["darkness", "fog"], only="advantage"),
            "Darkness and fog do not count against you in advantage on checks.",
        ),
        (
            fl.On("hurt", fl.DealHarm("each.tough", aim="foes", when="each.hurt")),
            "After you take damage: each foe takes direct damage equal to their Tough (if they are hurt).",
        ),
        (
            fl.On("hurt", [fl.MoveCounter("grit", "-damage"), fl.AddCondition("woe", turns="damage")]),
            "After you take damage: you lose grit equal to the damage "
            'and "woe" sets in for turns equal to the damage.',
        ),
    ],
)
def test_words(effect, words):
    assert str(effect) == words


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fl.Modify("armor"), "needs add="),
        (lambda: fl.Modify("armour", add=1), "Did you mean 'armor'"),
        (lambda: fl.Modify("deck", add=1), "card="),
        (lambda: fl.Modify("damage", percent=-50), "50 halves it"),
        (lambda: fl.Ignore([]), "needs what="),
    ],
)
def test_a_malformed_one_is_refused(make, message):
    with pytest.raises(fe.FortuneError, match=message):
        make()
