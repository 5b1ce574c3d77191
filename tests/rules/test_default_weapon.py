"""K9."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc

STAKE = fl.Gear(
    "stake", "Stake", rating=0, tags="wood", effects=fl.Damage(5, when=fl.Is("undead", of="target"))
)


@attrs.frozen
class Finisher(fl.Modifier):
    stat = "damage"

    def adjust(self, context):
        return 9 - context.target.health + max(context.cards)

    def describe(self):
        return "more against the weak"


def chosen(game, **keywords):
    _, events = fe.play(game, fe.Attack("ann", "orc", **keywords))
    return next(event.weapon.name for event in events if isinstance(event, ev.Attacked))


def gifted(*effects, gear="knife", **house_rules):
    return duel(fl.Edge("gift", "Gift", effects=effects), ann={"edge": "gift", "gear": gear}, **house_rules)


def test_a_superhero_with_a_knife_uses_her_fists():
    rules = fe.load_rules("urban-fantasy")
    ann = pc(rules, "Ann", type="superhero", edge="super-strength", gear="knife")
    game = fe.new_game(rules, [ann, npc(rules, "Orc", max_health=9)])
    assert after(game, fe.Attack("ann", "orc"), [1, 1])["orc"].health == 9 - (2 + 3)


@pytest.mark.parametrize(
    ("effect", "weapon"),
    [
        (fl.Damage(2, situation="unarmed"), "Unarmed"),
        (fl.Damage(1, situation="unarmed"), "Knife"),
        (fl.Damage(2), "Knife"),
        (fl.Damage(-2, situation="knife"), "Unarmed"),
        (fl.Damage(2, when=fl.Not(fl.Tagged("knife"))), "Unarmed"),
        (fl.Damage(2, when=fl.Not(fl.Has("knife", of="item"))), "Unarmed"),
        (fl.Damage(2, situation="unarmed", when=fl.Succeeded()), "Unarmed"),
        # The knife averages 42/45. Fists with one more Green average 59/45.
        (fl.BonusGreens(situation="unarmed"), "Unarmed"),
        (fl.Disadvantage(situation="knife"), "Knife"),
    ],
)
def test_the_attackers_own_effects_count(effect, weapon):
    assert chosen(gifted(effect)) == weapon


def test_advantage_counts_unless_it_must_be_paid_for():
    aim, gear = fl.Advantage(situation="ranged"), ["knife", "pistol"]
    assert chosen(gifted(aim, gear=gear)) == "Pistol"
    assert chosen(gifted(aim, gear=gear, traits_cost_fortune=True)) == "Knife"


def test_the_choice_follows_the_sheet_and_the_situation():
    fury = gifted(fl.Damage(2, situation="unarmed", when=fl.HealthAtMost(2)))
    assert [chosen(game) for game in (fury, after(fury, fe.Harm("ann", 3)), fury)] == [
        "Knife",
        "Unarmed",
        "Knife",
    ]
    brawl = gifted(fl.Damage(2, situation="unarmed", when=fl.Tagged("tavern")))
    assert [chosen(brawl, situation=each) for each in ((), "tavern", ())] == ["Knife", "Unarmed", "Knife"]


def test_the_best_that_reaches_is_used():
    assert chosen(gifted(fl.Damage(3, situation="unarmed"), gear="pistol"), far=True) == "Pistol"


def test_nothing_on_the_targets_sheet_shows_in_the_choice():
    weak = fl.Hindrance(
        "weak",
        "Weak",
        effects=[fl.Vulnerability(5, situation="wood"), fl.Damage(5, reach="opponent", situation="wood")],
    )
    game = duel(STAKE, weak, ann={"gear": ["stake", "knife"]}, orc={"tags": "undead", "hindrance": "weak"})
    assert chosen(game) == "Knife"


def test_a_flavors_own_modifier_is_never_shown_a_hit_without_a_target_or_cards():
    assert chosen(gifted(Finisher(situation="unarmed"))) == "Knife"
