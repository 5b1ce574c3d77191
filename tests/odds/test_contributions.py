"""The part of a report that says why."""

import pickle

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.odds.simulated.simulator import CARELESS_RUNS
from helpers import PLAIN, duel, plain_fight, plain_simulation, scene_of

# With 1 health each, the first hit wins. Each hits 14 times in 45, and Ann goes first.
HIT = 14 / 45


def by_name(report):
    return {each.name: each for each in report.contributions}


def test_damage_and_uses_agree_with_a_calculation():
    report = plain_simulation(duel(ann={"health": 1, "gear": "cannon"}, orc={"health": 1}), runs=600, seed=1)
    ann, orc = report.contributions
    # Only the health that is lost counts, however hard the blow.
    assert ann.dealt == orc.taken == pytest.approx(float(report.players))
    assert orc.dealt == ann.taken == pytest.approx(report.cost["health"])
    rounds = 1 / (1 - (1 - HIT) ** 2)
    assert ann.used == pytest.approx({"Cannon": rounds}, abs=0.15)
    assert orc.used == pytest.approx({"Unarmed": (1 - HIT) * rounds}, abs=0.15)
    rows = [row for row in report.records() if row["who"] == "ann"]
    for column, mean in (("dealt", ann.dealt), ("used Cannon", ann.used["Cannon"]), ("used Unarmed", 0)):
        assert sum(row["weight"] * row[column] for row in rows) / 600 == pytest.approx(mean)


# Nothing here is left to the cards.
COVEN = """
[[edges]]
name = "Zap"
effects = [
    { type = "ability", target = "foe", then = [{ type = "deal-harm", amount = 4, aim = "target" }] },
    { type = "on", moment = "encounter-start", then = [{ type = "summon", npc = "imp" }] },
]
[[npcs]]
name = "Imp"
effects = [{ type = "on", moment = "turn-start", then = [{ type = "deal-harm", amount = 1, aim = "foes" }] }]
[[edges]]
name = "Wail"
effects = [
    { type = "ability", name = "<Howl>", then = [{ type = "deal-harm", amount = 1, aim = "foes" }] },
    { type = "on", moment = "encounter-start", then = [{ type = "add-temporary-health", amount = 2 }] },
    { type = "on", moment = "rest", then = [{ type = "may", then = ["extra-action"] }] },
]
[[gear]]
name = "Salve"
[[healing_methods]]
name = "Anoint"
gear = "salve"
"""


def zap(game, who):
    return [
        fe.Use(who, "zap", c.id) for c in game if c.side == "npcs" and c.standing and game[who].has("zap")
    ]


def test_summons_temporary_health_and_what_was_never_used():
    game = scene_of(COVEN, ann='edge = "zap"\ngear = "salve"', orc='edge = "wail"')
    report = odds.simulate(game, runs=3, tactics=zap, policy=fe.Spend(), seed=1)
    found = by_name(report)
    assert (found["Ann"].dealt, found["Bob"].dealt, found["Orc"].taken, found["Elf"].taken) == (20, 0, 11, 9)
    assert list(found["Ann"].used) == ["Zap"]
    assert report.never_used == {"Anoint": ("Ann",), "<Howl>": ("Orc",), "Wail": ("Orc",)}
    assert "Never used: Anoint (Ann); <Howl> (Orc); Wail (Orc)." in str(report)
    assert "&lt;Howl&gt; (Orc)" in report._repr_html_()


def test_a_choice_is_a_use_of_its_trigger_and_no_second_use_of_its_ability():
    blast = fl.May(then=[fl.DealHarm(1, aim="foes")])
    game = duel(
        fl.Edge(
            "zap", "Zap", effects=[fl.Ability("Bolt", target="foe", then=[blast]), fl.On("turn-start", blast)]
        ),
        ann={"edge": "zap"},
        orc={"health": 4},
    )
    report = odds.simulate(game, runs=1, players=lambda *_: fe.Use("ann", "bolt", "orc"), npcs=lambda *_: ())
    assert report.contributions[0].used == {"Bolt": 2, "Zap": 2}


def test_what_a_condition_deals_is_the_doing_of_whoever_gave_it():
    poison = fl.Condition("venom", "Venom", effects=[fl.On("turn-start", [fl.DealHarm(2)])])
    fang = fl.Edge("fang", "Fang", effects=[fl.On("encounter-start", [fl.AddCondition("venom", aim="foes")])])
    game = duel(poison, fang, ann={"edge": "fang"}, orc={"health": 4})
    ann, orc = odds.simulate(game, runs=1, tactics=lambda *_: ()).contributions
    assert (ann.dealt, orc.taken, orc.dealt) == (4, 4, 0)


@pytest.mark.parametrize(("aim", "dealer"), [("self", "Ann"), ("foes", "Orc")])
def test_what_a_counter_deals_is_the_doing_of_a_foe_of_the_victims_who_raised_it(aim, dealer):
    """Both raise the orc's counter, which harms either the orc or Ann."""
    sting = fl.On("turn-start", [fl.DealHarm("self.counter('debt')", aim=aim)])
    lend, owe = (
        fl.Edge(id, id.title(), effects=[fl.On("encounter-start", [fl.MoveCounter("debt", 1, aim=whom)])])
        for id, whom in (("lend", "foes"), ("owe", "self"))
    )
    debt = fl.Counter("debt", "Debt", effects=[sting])
    game = duel(debt, lend, owe, ann={"edge": "lend"}, orc={"edge": "owe", "health": 5})
    found = by_name(odds.simulate(game, runs=1, tactics=lambda *_: ()))
    assert {name: each.dealt for name, each in found.items() if each.dealt} == {dealer: 5}


def test_so_is_what_a_condition_deals_that_came_of_another():
    fire = fl.Condition("fire", "Fire", effects=[fl.On("turn-start", [fl.DealHarm(2)])])
    tar = fl.Condition("tar", "Tar", effects=[fl.On("turn-end", [fl.AddCondition("fire")])])
    pot = fl.Edge("pot", "Pot", effects=[fl.On("encounter-start", [fl.AddCondition("tar", aim="foes")])])
    game = duel(fire, tar, pot, ann={"edge": "pot"}, orc={"health": 4})
    ann, orc = odds.simulate(game, runs=1, tactics=lambda *_: ()).contributions
    assert (ann.dealt, orc.taken, orc.dealt) == (4, 4, 0)


def test_an_ability_that_comes_with_a_condition_is_the_doing_of_its_user():
    armed = fl.Condition("armed", "Armed", effects=[fl.Ability("Bolt", then=[fl.DealHarm(5, aim="foes")])])
    gift = fl.Edge("gift", "Gift", effects=[fl.On("encounter-start", [fl.AddCondition("armed", aim="foes")])])
    game = duel(armed, gift, ann={"edge": "gift"})
    report = odds.simulate(game, runs=1, players=lambda *_: (), npcs=lambda *_: fe.Use("orc", "bolt"))
    ann, orc = report.contributions
    assert (ann.dealt, orc.dealt) == (0, game["ann"].health)


def test_harm_to_ones_own_side_is_dealt_by_nobody():
    blast = fl.On("encounter-start", [fl.DealHarm(2, aim="allies"), fl.DealHarm(99, aim="foes")])
    game = duel(fl.Edge("keg", "Keg", effects=[blast]), orc={"edge": "keg"}, elf={"health": 4})
    found = by_name(odds.simulate(game, runs=1, tactics=lambda *_: ()))
    assert (found["Orc"].dealt, found["Elf"].taken) == (game["ann"].health, 2)


def test_what_a_thrall_deals_is_the_doing_of_their_master():
    charm = fl.On("encounter-start", [fl.TakeControl("charmed", aim="where(foes, each.has('keg'))")])
    blast = fl.On("turn-start", [fl.DealHarm(4, aim="foes"), fl.DealHarm(99)])
    content = fl.Edge("keg", "Keg", effects=[blast]), fl.Edge("charm", "Charm", effects=[charm])
    game = duel(
        *content,
        fl.Condition("charmed", "Charmed"),
        ann={"edge": "charm"},
        orc={"edge": "keg"},
        elf={"health": 4},
    )
    found = by_name(odds.simulate(game, runs=1, tactics=lambda *_: ()))
    assert (found["Ann"].dealt, found["Orc"].dealt) == (4 + game["orc"].health, 0)


def test_and_so_is_what_a_thralls_summons_deals():
    charm = fl.On("encounter-start", [fl.TakeControl("charmed", aim="where(foes, each.has('horn'))")])
    game = duel(
        fl.Condition("charmed", "Charmed"),
        fl.Npc("wolf", "Wolf", effects=[fl.On("turn-start", [fl.DealHarm(4, aim="foes")])]),
        fl.Edge("horn", "Horn", effects=[fl.On("turn-start", [fl.Summon("wolf")])]),
        fl.Edge("charm", "Charm", effects=[charm]),
        ann={"edge": "charm"},
        orc={"edge": "horn"},
        elf={"health": 4},
    )
    found = by_name(odds.simulate(game, runs=1, tactics=lambda *_: ()))
    assert (found["Ann"].dealt, found["Orc"].dealt, found["Elf"].taken) == (4, 0, 4)


def test_a_trigger_that_picks_everyone_is_not_called_unused():
    rain = fl.On("turn-start", [fl.Pick(among="foes", every=True, then=[fl.DealHarm(2, aim="target")])])
    game = duel(fl.Edge("rain", "Rain", effects=[rain]), ann={"edge": "rain"}, orc={"health": 4})
    report = odds.simulate(game, runs=1, tactics=lambda *_: ())
    assert (report.contributions[0].dealt, report.never_used) == (4, {})


def test_numbered_npcs_are_added_together():
    scene = fe.read_scene("""
        characters = [{ name = "Ann", tough = 2, quick = 3, smart = 1, gear = { name = "Plate", armor = 9 } }]
        npcs = [
            { name = "Rat", count = 3, max_health = 2 },
            { name = "King", flees_when = "self.hurt", max_health = 9 },
        ]
    """)
    report = plain_simulation(scene, runs=5, seed=1)
    rats = by_name(report)["Rat x3"]
    assert (rats.ids, rats.taken, rats.dealt) == (("rat-1", "rat-2", "rat-3"), 6, 0)
    assert "  Rat x3 deals 0.0, takes 6.0, and uses Unarmed " in str(report)
    assert "Flees or yields: 100%." in str(report)


def test_in_a_row_they_are_of_one_fight_for_those_who_get_there():
    party = fe.read_scene('characters = [{ name = "Ann", tough = 2, quick = 2, smart = 2, health = 1 }]')
    orc = fe.read_scene('npcs = [{ name = "Orc", quick = 2, health = 1 }]')
    first, second = odds.gauntlet(party, [orc, orc], within=0.1, seed=1, **PLAIN)
    assert second.contributions[0].dealt == pytest.approx(float(second.players / first.players))
    assert {row["dealt"] for row in second.records() if not row["reached"]} == {0}


ARMED = scene_of(
    """
    [[gear]]
    name = "Dart"
    effects = [{ type = "ability", target = "foe", then = [{ type = "slay", aim = "target" }] }]
    """,
    ann='gear = "dart"',
    orc='gear = "sword"',
)


def test_careless_figures_are_those_of_random_attacks_and_are_played_once_when_read():
    game = duel(ann={"health": 2, "gear": "knife"}, orc={"health": 2, "gear": "sword"}, elf={"health": 1})
    asked = []
    report = odds.simulate(game, runs=300, seed=1, policy=fe.Spend(), npcs=odds.weakest_foe)
    careless = report.careless(fe.PLAYERS, progress=lambda *call: asked.append(call))
    low, high = careless.interval(careless.players, confidence=0.999)
    assert low < plain_fight(game).players < high
    assert (careless.runs, asked[-1]) == (CARELESS_RUNS, (CARELESS_RUNS, CARELESS_RUNS))
    assert careless.play.startswith("The players' side attacks a random foe")
    assert report.careless(fe.PLAYERS) is careless
    assert f"If the players are careless, the players win {float(careless.players):.0%} (" in str(report)
    assert "If the foes" not in str(report)
    assert "careless" not in str(careless)


def test_each_side_is_careless_by_itself():
    report = pickle.loads(pickle.dumps(odds.simulate(ARMED, runs=10, seed=1)))
    used = [
        set(each.contributions[0].used) for each in (report.careless(fe.NPCS), report.careless(fe.PLAYERS))
    ]
    assert used == [{"Dart"}, {"Unarmed"}]
    with pytest.raises(fe.BadValueError, match="The careless side is"):
        report.careless("elves")


def test_the_estimate_is_told_as_it_narrows():
    told = []
    report = odds.assess(duel(), within=0.06, seed=1, interim=lambda *call: told.append(call), **PLAIN)
    assert told[-1] == pytest.approx((float(report.players), *report.interval(report.players)))
    assert told[0][2] - told[0][1] > 0.3
    with pytest.raises(fe.BadValueError, match="interim must be a function"):
        odds.assess(duel(), interim=3)


def test_a_plan_tells_what_the_side_does_with_no_orders():
    # Ann's dart slays one a turn, and only the Orc is armed.
    report = odds.simulate(ARMED, runs=10, seed=1)
    assert "Ann: mostly Dart" in report.plans["players"]
    alone, _ = fe.play(ARMED, fe.Leave("bob"))
    report = odds.simulate(alone, runs=10, seed=1)
    too_few = " (it takes 100 runs to look for a better plan)"
    assert report.plans == {
        "players": "they go for Orc first; Ann: mostly Dart" + too_few,
        "npcs": "each takes the turn as it comes" + too_few,
    }
    assert too_few not in str(odds.simulate(alone, runs=100, seed=1).plans)
    assert "The plan of the players: they go for Orc first;" in str(report)
    assert {row["plan"] for row in report.records() if row["who"] == "ann"} == {report.plans["players"]}
    assert list(report.careless(fe.PLAYERS).plans) == ["npcs"]


def test_an_action_that_a_friend_grants_is_not_listed_under_the_friends_name():
    scene = fe.read_scene("""
        characters = [{ name = "Ann", tough = 3, quick = 1, smart = 2 }]
        npcs = [
            { name = "Ogre", quick = 3, gear = "axe" },
            { name = "Imp", quick = 4, edge = "Goad" },
        ]
        [[homebrew.edges]]
        name = "Goad"
        [[homebrew.edges.effects]]
        type = "on"
        moment = "turn-start"
        then = [{ type = "extra-action", now = true, aim = "allies" }]
    """)
    ogre = by_name(odds.simulate(scene, runs=5, seed=1))["Ogre"]
    assert set(ogre.used) == {"Axe"}
