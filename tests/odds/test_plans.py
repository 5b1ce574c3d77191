"""Support, set-up and standing orders: the fights in fights/ each hang on one of them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible.circumstances import no_support
from fortune_engine.odds.sensible.probes import Probes
from fortune_engine.odds.sensible.support import forget
from fortune_engine.odds.simulated.plan_search import _slots
from fortune_engine.odds.simulated.plans import Focus, Following, Habit, Plan, Spread
from helpers import after, duel
from one_line_plans import FIGHTS, SHIPPED, default_job, gains


def turn_of(name, who):
    game = fe.play(fe.load_scene(FIGHTS[name]).new_game(seed=1), fe.StartEncounter())[0]
    while game.turn != who:
        game = fe.play(game, fe.EndTurn())[0]
    return game


def advised(game):
    move = odds.rank(game, fe.GM)[0].move
    assert move == odds.sensible_move(game, game.turn)
    return move


@pytest.mark.parametrize(
    ("name", "foe"),
    [
        ("healer", "shaman"),
        ("ritual", "priest"),
        ("banner", "herald"),
        ("totem", "idol"),
        ("captain", "captain"),
        ("raiser", "necromancer"),
        ("twins", "mother"),
    ],
)
def test_fighters_go_for_whoever_does_most_for_the_other_side(name, foe):
    assert advised(turn_of(name, "ann")).targets == (foe,)


def test_a_player_is_not_told_what_a_foe_does_for_its_side():
    game = turn_of("totem", "ann")
    assert odds.rank(game, "ann")[0].move.targets == ("golem",)  # The first of two who look alike.


@pytest.mark.parametrize(
    ("name", "who", "means"),
    [
        ("oil", "ann", "douse"),
        ("troll", "cy", "torch"),
        ("drummer", "drummer", "tempo"),
        ("cracks", "cy", "chisel"),
        ("chalk", "spotter", "chalk"),
        ("stance", "shieldman", "stand-guard"),
    ],
)
def test_a_fighter_sets_things_up_for_the_others(name, who, means):
    move = advised(turn_of(name, who))
    assert fe.text.bare(getattr(move, "ability", None) or move.weapon) == means


def test_a_mark_is_used_up_and_is_not_made_for_a_friend_who_has_fallen():
    marked = after(turn_of("chalk", "mortar"), fe.SetCondition("bo", "chalked"))
    assert advised(marked) == fe.Use("mortar", "homebrew:shell", "bo")
    assert isinstance(advised(after(turn_of("chalk", "spotter"), fe.Harm("mortar", 9))), fe.Attack)


def test_a_dragon_inhales_twice_and_breathes():
    game, used = turn_of("dragon", "ann"), []
    while len(game.standing_sides) > 1:
        game, told = odds.autoplay(fe.play(game, fe.EndTurn())[0])
        used += [event.ability.name for event in told if isinstance(event, fe.events.AbilityUsed)]
    assert used == ["Inhale", "Inhale", "Breathe"]


def test_a_feint_is_followed_up_on_the_foe_whom_it_was_against():
    boost = fl.Boost("greens", add=2, against="target", until="check")
    feint = fl.Edge(
        "feint", "Feint", effects=fl.Ability(target="foe", takes_turn=False, recharge=0, then=boost)
    )
    game = after(duel(feint, ann={"edge": "feint"}, elf={}), fe.StartEncounter())
    assert isinstance(advised(game), fe.Use)
    assert advised(after(game, fe.Use("ann", "feint", "elf"))).targets == ("elf",)


def under(game, *orders):
    return Plan(game[game.turn].side, orders).move(table_of(game), game.turn)[0]


def test_orders_come_before_the_turn_and_say_themselves():
    focus, sword = Focus(frozenset(["ogre"]), "Ogre"), Habit(frozenset(["cy"]), "Cy", "core:sword", "Sword")
    assert under(turn_of("healer", "ann"), focus).targets == ("ogre",)
    assert under(turn_of("troll", "cy"), sword).weapon == "core:sword"
    assert isinstance(under(turn_of("dragon", "dragon"), Habit(frozenset(["dragon"]), "Dragon")), fe.Attack)
    assert str(Plan("players", (sword, focus))) == "Cy uses Sword whenever possible; all go for Ogre first"


def test_a_side_with_no_plan_keeps_its_own_tactics():
    game = turn_of("healer", "ogre")
    assert Following((Plan("players"),), odds.random_foe)(game, "ogre") == odds.random_foe(game, "ogre")


def test_the_search_finds_what_no_single_move_shows_whatever_the_seed_and_the_executor():
    scene = fe.load_scene(SHIPPED["space-opera"])
    report = odds.simulate(scene, runs=200, seed=1)
    assert "all go for Doctor Imre first" in report.plans["npcs"]
    with ThreadPoolExecutor(2) as pool:
        assert odds.simulate(scene, runs=200, seed=1, executor=pool) == report
    assert default_job(scene, 2, 200)[1].plans == default_job(scene, 1, 200)[1].plans


@pytest.mark.parametrize("name", ["dragon", "ritual"])
def test_no_one_line_plan_gains_much(name):
    """A quick look, which sees only large faults. tests/benchmarks/tactics.py looks closely."""
    found, _ = gains(*default_job(fe.load_scene(FIGHTS[name]), seed=1, runs=100), stages=(20, 60))
    assert max(gain - 2 * error for gain, error, *_ in found) < 0.05, found[0]


def test_that_look_sees_through_plain_play():
    found, _ = gains(*default_job(fe.load_scene(FIGHTS["ritual"]), 1, 100, odds.random_foe), stages=(20, 60))
    gain, error, _, _, words = found[0]
    assert (words, gain - 2 * error > 0.05) == ("all on priest", True)


def story(name, seed=1):
    """What happens when everyone plays themselves."""
    game = fe.play(fe.load_scene(FIGHTS[name]).new_game(seed=seed), fe.StartEncounter())[0]
    return odds.autoplay(game, [fe.GM, "ann", "bo", "cy"])[1]


@pytest.mark.parametrize(
    ("name", "ability"),
    [("taunt", "Taunt"), ("stance", "Stand Guard"), ("stance", "Guarding"), ("doom", "Doom")],
)
def test_what_pays_only_on_a_later_turn_is_used(name, ability):
    assert ability in {each.ability.name for each in story(name) if isinstance(each, fe.events.AbilityUsed)}


def test_a_foe_who_is_sedated_is_left_asleep():
    game = after(turn_of("sedate", "ann"), fe.Use("ann", "dart", "brute"))
    assert advised(game).targets == ("thug",)


@pytest.mark.parametrize(("quick", "revived"), [(1, True), (4, False)])
def test_a_friend_is_revived_only_if_they_would_get_to_act(quick, revived):
    """Ann has the turn, and Bob's is next unless the orc, whose harm never misses, is quicker than he."""
    salts = fl.HealingMethod("salts", "Salts", attribute=None, amount=1)
    glare = fl.Edge("glare", "Glare", effects=fl.Ability(target="foe", then=fl.DealHarm(3, aim="target")))
    first = fl.Edge("first", "First", effects=fl.Modify("initiative", add=5))
    ann, bob = {"edge": "first"}, {"gear": "sword", "health": 0}
    game = duel(
        salts, glare, first, ann=ann, bob=bob, orc={"edge": "glare", "quick": quick, "max_health": 12}
    )
    assert isinstance(advised(after(game, fe.StartEncounter())), fe.Heal) == revived


@pytest.fixture
def blind_to_support(monkeypatch):
    """So that only the search can find the plan."""
    forget()
    monkeypatch.setattr("fortune_engine.odds.sensible.support._finder", lambda *_: no_support)
    yield
    forget()


@pytest.mark.usefixtures("blind_to_support")
def test_a_ruinous_order_of_one_side_does_not_hide_the_best_plan_of_the_other():
    """Going for the queen pays only if she hatches, and one of the orders that are tried forbids that."""
    _, job = default_job(fe.load_scene(FIGHTS["hive"]), seed=1)
    assert "all go for Queen first" in str(job.plans[0])


@pytest.mark.usefixtures("blind_to_support")
def test_however_rough_an_assessment_is_to_be_it_looks_for_plans():
    report = odds.assess(fe.load_scene(FIGHTS["ritual"]), within=0.2, seed=1)
    assert "all go for Priest first" in report.plans["players"]


def test_the_search_finds_whom_a_hex_is_for():
    """No blow reaches the paymaster, on whom the fight hangs, until his bearer cannot react."""
    _, job = default_job(fe.load_scene(FIGHTS["paymaster"]), seed=1, runs=150)
    assert "Wren uses Throw Pepper on Shield Bearer whenever possible" in str(job.plans[0])


def test_a_hex_that_is_out_of_use_gets_no_order():
    wand = fl.Gear(
        "wand", "Wand", effects=fl.Ability(target="foe", then=fl.AddCondition("off", aim="target"))
    )
    aura = fl.Edge("aura", "Aura", effects=fl.Armor(reach="allies"))
    content = wand, aura, fl.Condition("off", "Off"), fl.Condition("stowed", "Stowed", disables=True)
    game = duel(*content, ann={"gear": "wand"}, elf={"edge": "aura"})

    def orders(game):
        slot = next(_slots(table_of(game), list(game), fe.PLAYERS))
        return [str(order).removesuffix(" whenever possible") for order in slot.orders[2:]]

    assert orders(game) == ["Ann uses Wand", "Ann uses Wand on Elf"]
    assert orders(after(game, fe.SetCondition("ann", "stowed", gear="wand"))) == []


def test_only_a_weapon_that_does_more_than_damage_is_tried_as_a_habit():
    table = table_of(turn_of("troll", "cy"))
    orders = [order for slot in _slots(table, list(table.values()), fe.PLAYERS) for order in slot.orders]
    assert [order.means_name for order in orders if isinstance(order, Habit) and order.means] == ["Torch"]


def test_a_habit_aims_an_area_at_all_whom_it_can_catch():
    label = fl.Ability(target="foe", area=True, then=fl.AddCondition("known", aim="target"))
    content = fl.Edge("label", "Label", effects=label), fl.Condition("known", "Known")
    game = after(duel(*content, ann={"edge": "label"}, elf={}), fe.StartEncounter())
    assert under(game, Habit(frozenset(["ann"]), "Ann", "test:label", "Label")).targets == ("orc", "elf")


def test_a_focus_also_turns_an_attack_that_would_cost_the_attacker():
    game = turn_of("bloater", "ann")
    for foe in ("bloater", "brute"):
        assert under(game, Focus(frozenset([foe]), foe)).targets == (foe,)


def test_a_spread_goes_for_whoever_has_lost_the_least_share_of_health():
    game = after(duel(orc={"max_health": 9}, elf={"max_health": 3}), fe.StartEncounter())
    for hurt, spared in (("orc", "elf"), ("elf", "orc")):
        assert under(after(game, fe.Harm(hurt, 1)), Spread()).targets == (spared,)


def test_a_habit_uses_what_only_the_real_table_allows(monkeypatch):
    zap = fl.Edge("zap", "Zap", effects=fl.Ability(target="foe", then=fl.DealHarm(1, aim="target")))
    game, move = after(duel(zap, ann={"edge": "zap"}), fe.StartEncounter()), Probes._move
    monkeypatch.setattr(Probes, "_move", lambda *given: None if given[2].kind == "use" else move(*given))
    forget()
    try:
        assert isinstance(under(game), fe.Attack)
        assert under(game, Habit(frozenset(["ann"]), "Ann", "test:zap", "Zap")) == fe.Use(
            "ann", "test:zap", "orc"
        )
    finally:
        forget()


def test_a_focus_leaves_a_hex_that_cannot_be_turned_on_its_foe():
    sleep = fl.Condition("asleep", "Asleep", helpless=True)
    song = fl.Ability(
        target="foe", when="target.max_health > 9", then=fl.AddCondition("asleep", aim="target")
    )
    cast = {"ann": {"edge": "song"}, "orc": {"max_health": 20}, "elf": {"max_health": 3}}
    game = after(duel(sleep, fl.Edge("song", "Song", effects=song), **cast), fe.StartEncounter())
    assert under(game, Focus(frozenset(["elf"]), "Elf")) == fe.Use("ann", "test:song", "orc")


def test_one_who_only_attacks_does_so_though_every_blow_rebounds():
    thorns = fl.Condition("thorns", "Thorns", effects=[fl.On("hit-taken", [fl.DealHarm(9, aim="actor")])])
    game = duel(thorns, orc={"health": 30})
    game = after(game, fe.StartEncounter(), fe.SetCondition("orc", "thorns", turns=2))
    only_attacks = Plan(fe.PLAYERS, (Habit(frozenset(["ann"]), "Ann"),))
    assert odds.sensible_move(game, "ann") == fe.EndTurn()
    assert isinstance(only_attacks.move(table_of(game), "ann")[0], fe.Attack)
