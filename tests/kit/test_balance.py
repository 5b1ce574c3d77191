"""Each entry is measured where it can matter."""

import attrs
import pytest

import fortune_engine as fe
from best_play import best_chance
from fortune_engine import flavor as fl
from fortune_engine.testing import Stage, review_flavor
from fortune_engine.testing.balance import balance
from fortune_engine.testing.set_ups import set_up_for
from helpers import plugin, rules_with

WORLD = [
    fl.Counter("rage", "Rage", maximum=3),
    fl.Condition("marked", "Marked"),
    fl.Condition("warded", "Warded", effects=fl.Immunity(situation="cold")),
    fl.Clock("doom", "Doom", size=4),
    fl.Gear("stake", "Stake", rating=1, tags="wood"),
    fl.Gear("kit", "Kit", uses=2),
    fl.HealingMethod("patch", "Patch", gear="kit"),
    fl.Power("bolt", "Bolt", effects=fl.Ability(attribute="smart", rating=2)),
    fl.Gear("dart", "Dart", rating=1, effects=fl.On("hit-dealt", fl.AddCondition("marked", aim="target"))),
    fl.Npc(
        "ghost",
        "Ghost",
        effects=fl.On("encounter-start", fl.CallCheck("smart", situation="fear", aim="foes")),
    ),
]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (fl.Advantage(situation="attack", when=fl.Tagged("ranged")), "duel; PC: rifle"),
        (fl.Damage(situation="far"), "duel; PC: rifle, far"),
        (fl.Damage(situation="ambush"), "duel; PC: ambush"),
        (fl.Vulnerability(situation="wood"), "duel; foe: stake"),
        (fl.Damage(per="rage"), "duel; PC: 2 rage"),
        (
            fl.Damage(when=[fl.Is("undead", of="target"), fl.Has("marked", of="target")]),
            "duel; foe: undead, marked",
        ),
        (fl.Advantage(situation="fear"), "duel; foe: ghost"),
        (fl.Advantage(situation="patch"), "group; PC: kit"),
        (fl.Damage(reach="allies"), "group"),
        (fl.On("check-over", fl.DealHarm(aim="target"), when=fl.Critical()), "duel; PC: Luck"),
        (fl.Advantage(situation="talking"), "duel"),
        (fl.Disadvantage(situation="spiders"), "duel; PC: spiders"),
        (fl.DamageTaken(50, situation="power"), "duel; foe: power"),
        (fl.Ability(then=fl.Boost("armor", add=2, situation="wood", turns=2)), "duel; foe: stake"),
        (fl.Ability(then=fl.AddCondition("warded")), "duel; foe: cold"),
        (fl.Reaction(to="hit", then=fl.TakeHit()), "pair"),
        (fl.Reaction(to="hit", when=fl.Has("marked", of="target"), then=fl.TakeHit()), "pair; PC: marked"),
        (fl.Reaction(to="ability", situation="power", then=fl.CancelAction()), "duel; foe: unarmed, bolt"),
        (fl.Reaction(to="miss", situation="wood", then=fl.MakeAttack()), "duel; foe: stake"),
        (fl.Immunity(situation="wood"), "duel; foe: stake"),
        (fl.Immunity(conditions="marked"), "duel; foe: dart"),
        (fl.Damage(when=fl.ClockAtLeast("doom", 2)), "duel; doom at 2"),
        (fl.On("hurt", fl.MoveClock("doom")), "duel; doom at 3"),
        (fl.On("clock-filled", fl.AddTemporaryHealth(2)), "duel; doom at 4"),
        (fl.Initiative(), "duel; foe: Quick 3"),
        (fl.Ability(then=fl.DealHarm(per="rage", of="target", aim="target")), "duel; foe: 2 rage"),
    ],
)
def test_the_set_up_gives_an_effect_what_it_asks_for(effect, words):
    rules = rules_with(fl.Edge("knack", "Knack", effects=effect), *WORLD)
    knack = rules.find("edge", "knack")
    assert str(set_up_for(rules, knack)) == words
    assert set_up_for(rules, knack).game(rules, knack)["pc"].has("knack")


def test_an_edge_is_weighed_on_top_of_those_that_it_requires():
    rules = rules_with(
        fl.Edge("first", "First"),
        fl.Edge("second", "Second", requires="first"),
        fl.Edge("third", "Third", requires="second", effects=fl.Damage()),
    )
    third = rules.find("edge", "third")
    holding, lacking = (set_up_for(rules, third).game(rules, entry)["pc"] for entry in (third, None))
    assert set(lacking.edges) == {"test:first", "test:second"} == set(holding.edges) - {"test:third"}


def test_an_item_is_weighed_as_new():
    rust = fl.Condition("rusty", "Rusty", on_item=True)
    rules = rules_with(rust, fl.Gear("mail", "Mail", effects=fl.Armor(when=fl.Has("rusty", of="item"))))
    assert str(set_up_for(rules, rules.find("gear", "mail"))) == "duel"


@attrs.frozen
class Outnumbered(fl.Requirement):
    def holds(self, context):
        return len(context.foes) > len(context.allies) + 1

    def describe(self):
        return "you are outnumbered"


def test_damage_that_needs_a_crowd_is_weighed_against_foes_who_can_take_it():
    edge = fl.Edge("cornered", "Cornered", effects=fl.Damage(3, when=Outnumbered()))
    ((row,),) = (table.rows for table in review_flavor(plugin("test", edge), games=0).balance)
    assert row[-1] == "brawl"
    assert int(row[-2].split()[0]) > 0


HARMLESS = fl.Power("light", "Light", effects=fl.Ability(tags="spell", then=fl.ChangeFortune(good=1)))
RESIST = fl.Reaction(to="ability", situation="power", then=fl.CancelAction())


@pytest.mark.parametrize(
    ("entry", "sign"),
    [
        (fl.Power("it", "It", effects=fl.Ability(attribute="smart", rating=2)), 1),
        (fl.Edge("it", "It", effects=fl.DamageTaken(50, situation="spell")), 1),
        (fl.Edge("it", "It", effects=fl.Advantage(2, situation="power")), 1),
        (fl.Edge("it", "It", effects=RESIST), 1),
        (fl.Hindrance("it", "It", effects=fl.Disadvantage(situation="spiders")), -1),
    ],
    ids=["a spell as good as a sword", "a ward", "a ward for called checks", "a counterspell", "a phobia"],
)
def test_an_entry_is_tried_where_it_matters_though_its_flavor_has_no_threat(entry, sign):
    rules = rules_with(entry, HARMLESS)
    ((row,),) = (table.rows for table in balance(rules, [rules.find(entry.kind, "it")], lambda *_: None))
    points, margin = row[-2].split(" \N{PLUS-MINUS SIGN}")
    assert sign * int(points) > int(margin)


def test_the_tables():
    content = [
        fl.Hindrance("shy", "Shy", effects=fl.Disadvantage(situation="talking")),
        fl.Edge("marksman", "Marksman", effects=fl.Advantage(situation="attack", when=fl.Tagged("ranged"))),
        fl.Power("spark", "Spark", effects=fl.Ability(attribute="smart", rating=0)),
        fl.Gear("sabre", "Sabre", rating=2),
        fl.Gear("twig", "Twig", rating=0),
        fl.Npc("bandit", "Bandit", tough=2, quick=2, gear="sword"),
    ]
    review = review_flavor(plugin("test", *content), games=0)
    traits, gear, npcs = ({row[0]: row[1:] for row in table.rows} for table in review.balance)
    # Two cards succeed 14/45 of the time, and 1/12 with disadvantage.
    assert traits["shy"] == ("hindrance", f"{100 * (1 / 12 - 14 / 45):+.1f} talking", "not for fights", "")
    assert int(traits["marksman"][2].split()[0]) > 10
    assert traits["spark"][2] == "never came up"
    assert gear["sabre"][:2] == (f"{56 / 45:.2f}", "as a sword")
    # The GM spends bad fortune in these fights, and not in the oracle's, so the figures are only near.
    sword, twig = (best_chance((2, 2, rating, 0), [(2, 2, 2, 0)], good=1) for rating in (2, 0))
    assert int(gear["twig"][1].split()[0]) == pytest.approx(100 * (twig - sword), abs=7)
    assert int(npcs["bandit"][0].rstrip("%")) == pytest.approx(100 * sword, abs=12)
    assert "sabre" in str(review)


def test_progress_counts_the_entries_that_are_weighed():
    shy = [fl.Hindrance(id, id, effects=fl.Disadvantage(situation="talking")) for id in ("shy", "coy")]
    told = []
    review_flavor(plugin("test", *shy, fl.Clock("doom", "Doom")), games=0).weigh(lambda *at: told.append(at))
    assert told == [(0, 2), (1, 2), (2, 2)]


def test_a_stage_says_when_a_step_begins_no_check():
    stage = Stage(rules_with())
    with pytest.raises(fe.BadValueError, match="begins no check"):
        stage.advantage(stage.table(), fe.Harm("ann", 1))
