"""Faults that other RPG tools shipped, each restated as a small case in this game."""

import html

import attrs
import pytest
from markdown_it import MarkdownIt

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import (
    after,
    duel,
    flavor_source,
    install,
    leaves,
    npc,
    offered,
    pc,
    plugin,
    refusal,
    told,
    waiting,
)

LUCK = fe.Luck(40, lucky=[11, 22, 33, 44], unlucky=[97])
CHECK, TEST = fe.Check("ann", "quick"), fe.LuckTest("ann")
LUCKY = duel(ann={"luck": LUCK})


def test_a_reroll_keeps_its_modifier():
    (ended,) = told(ev.D100Ended, LUCKY, fe.LuckTest("ann", modifier=20), 72, fe.Reroll(), 55)
    assert (ended.succeeded, ended.target) == (True, 60)


def test_a_refused_spend_leaves_no_trace():
    game = waiting(LUCKY, TEST, 72)
    assert refusal(game, fe.AddDegree(), "only to a success") == "not-on-offer"
    game = after(game, fe.Reroll(), 35)
    assert (game.results[0].degrees, game["ann"].luck.points) == (3, 3)


def test_a_spend_does_not_roll_again():
    game, (rolled,) = fe.play(LUCKY, fe.D100Test("ann", 100))
    bought, _ = fe.play(game, fe.AddDegree())
    (bought, (ended,)), (plain, _) = fe.play(bought, fe.Accept()), fe.play(game, fe.Accept())
    assert (ended.roll, ended.degrees) == (rolled.roll, max(1, rolled.roll // 10) + 1)
    next_roll = fe.D100Test("orc", 50)
    assert fe.play(bought, next_roll)[1] == fe.play(plain, next_roll)[1]


def test_a_bonus_does_not_stack_over_redraws():
    game = duel(
        fl.Edge("sure", "Sure", effects=fl.BonusGreens()), ann={"edge": "sure", "fortune": fe.Fortune(3)}
    )
    hands = told(ev.CardsDrawn, game, CHECK, [1, -1], *[fe.Redraw(), [1, -1]] * 3)
    assert [hand.total for hand in hands] == [1, 1, 1, 1]


def test_a_discarded_hand_has_no_effects():
    game = duel(ann={"gear": "sword", "fortune": fe.Fortune(1)})
    game = after(game, fe.Attack("ann", "orc"), [-1, -1], fe.Redraw(), [1, 1])
    assert (game["orc"].health, game["ann"].fortune) == (1, fe.Fortune(1, 0))


@attrs.frozen
class Brittle(fl.Trigger):
    def consequences(self, context):
        raise ZeroDivisionError("oops")

    def describe(self):
        return "it breaks"


def test_nothing_is_charged_when_an_effect_raises_during_a_reroll():
    game = duel(fl.Edge("glass", "Glass", effects=Brittle("check-over")), ann={"edge": "glass", "luck": LUCK})
    game = waiting(game, CHECK, [1, -1])
    with pytest.raises(fe.EffectError, match=r"Brittle of test:glass.*ZeroDivisionError: oops"):
        fe.play(game, fe.Reroll(), policy=fe.Spend())
    assert (game["ann"].luck.points, fe.why_not(game, fe.Reroll())) == (4, None)


def test_a_pool_does_not_go_negative():
    game = duel(ann={"fortune": fe.Fortune(bad=1)})
    game = waiting(game, fe.Check("orc", "quick"), [1, -1], fe.Redraw(), [1, -1])
    assert (offered(game), game["ann"].fortune.bad, refusal(game, fe.Redraw())) == ([], 0, "nothing-pending")


def test_a_ban_covers_the_second_route():
    game = waiting(LUCKY, TEST, 97)
    for burn in (False, True):
        assert refusal(game, fe.Reroll(burn=burn), "critical failure") == "not-on-offer"
    assert [option.price for option in game.pending.options[1:]] == [fe.Price(burn=5)]


def test_damage_waits_for_the_soak():
    game = duel(ann={"health": 2, "gear": "light-armor", "fortune": fe.Fortune(1)}, orc={"gear": "sword"})
    steps = fe.Attack("orc", "ann"), [1, 1], fe.Soak(), [1, 1]
    assert (after(game, *steps)["ann"].health, told(ev.Incapacitated, game, *steps)) == (1, [])


def test_negative_harm_does_not_heal_nor_negative_healing_harm():
    game = duel(ann={"health": 3, "fortune": fe.Fortune(1)}, orc={"health": 3, "gear": "heavy-armor"})
    assert after(game, fe.Attack("ann", "orc"), [2, -1])["orc"].health == 3
    assert after(game, fe.Heal("ann", "orc"), [-1, -1])["orc"].health == 3
    assert after(game, fe.Attack("orc", "ann"), [2, -1], fe.Soak(), [-1, -1])["ann"].health == 2


def test_healing_does_not_overflow():
    (healed,) = told(ev.Healed, duel(ann={"health": 4}), fe.Heal("ann", "ann"), [1, 2])
    assert (healed.amount, healed.health) == (1, 5)


def test_one_targets_soak_helps_no_other():
    game = duel(
        orc={"gear": "grenade"},
        bob={"gear": "light-armor", "fortune": fe.Fortune(1)},
        elf={"gear": "heavy-armor"},
    )
    hurt = told(ev.Hurt, game, fe.Attack("orc", ["ann", "bob", "elf"]), [2, -1], fe.Soak(), [1, 1])
    assert [event.damage for event in hurt] == [4, 1, 2]


def test_a_double_click_pays_once():
    seen = waiting(LUCKY, CHECK, [1, 1])
    game, _ = fe.play(seen, fe.AddDegree(burn=True), revision=seen.revision)
    assert refusal(game, fe.AddDegree(burn=True), revision=seen.revision) == "stale"
    assert game["ann"].luck.score == 39


def test_an_old_button_is_stale_after_undo():
    seen = waiting(LUCKY, CHECK, [1, 1])
    game = waiting(fe.rewind(seen, LUCKY), CHECK, [1, 1])
    for revision in range(seen.revision + 1):
        assert refusal(game, fe.AddDegree(), revision=revision) == "stale"


def test_the_target_does_not_override_a_critical():
    results = fe.resolve_d100(97, 105, LUCK), fe.resolve_d100(33, 20, LUCK)
    assert [(result.succeeded, result.critical) for result in results] == [(False, True), (True, True)]


def test_one_broken_plugin_does_not_stop_the_host(site):
    install(site, "broken", "raise RuntimeError('no dice')")
    install(site, "sound", flavor_source("sound"))
    assert [flavor.id for flavor in fe.load_rules("sound").flavors] == ["core", "sound"]
    listing = fe.installed_flavors()
    assert listing["sound"] == fl.Flavor("sound", "Fake")
    with pytest.raises(fe.FlavorError, match=r"'broken'.*RuntimeError: no dice") as caught:
        fe.load_rules("sound", "broken")
    assert str(listing["broken"]) == str(caught.value)


def test_a_name_does_not_overwrite_another():
    rules = fe.load_rules(plugins=[plugin(id, fl.Power("fireball", "Fireball")) for id in ("red", "blue")])
    assert [pc(rules, "Ann", edge=id).edges for id in ("red:fireball", "blue:fireball")] == [
        ("red:fireball",),
        ("blue:fireball",),
    ]
    with pytest.raises(fe.AmbiguousNameError, match="blue:fireball or red:fireball"):
        pc(rules, "Ann", edge="fireball")


def test_the_seed_does_not_reach_players():
    seed = "a secret seed"
    game, events = fe.play(fe.new_game(LUCKY.rules, LUCKY, seed=seed), CHECK)
    game, more = fe.play(game, fe.Reseed(seed))
    shown = (
        fe.view(game, "ann"),
        fe.view(game, fe.GM),
        *events,
        *more,
        game.pending,
        fe.why_not(game, CHECK),
    )
    assert not [leaf for leaf in leaves(shown) if isinstance(leaf, fe.Rng | bytes | fe.Game)]
    errors = fe.why_not(game, fe.Reseed(seed), by="ann"), fe.why_not(game, fe.Reseed([seed]))
    assert "secret" not in repr([shown, errors, game, fe.Reseed(seed)])
    assert repr(fe.Rng(seed)) == repr(fe.Rng(0).below(5)[1])


def test_an_effect_does_not_outlive_its_item():
    game = duel(fl.Gear("amulet", "Amulet", effects=fl.Armor(2)), ann={"gear": "amulet"})
    hit = fe.Attack("orc", "ann"), [1, 1]
    assert [each.damage for each in told(ev.Hit, game, *hit, fe.Take("ann", gear="amulet"), *hit)] == [0, 2]


def test_no_id_dangles_when_a_summoner_leaves():
    content = fl.Npc("wolf", "Wolf"), fl.Power("call", "Call", effects=fl.Ability(then=fl.Summon("wolf")))
    game = duel(*content, ann={"edge": "call"}, elf={"controller": "ann"}, bob={"controller": "ann"})
    game = after(game, fe.StartEncounter(), fe.Use("ann", "call"), fe.Leave("ann"))
    assert {each.id: each.controller for each in game} == {"orc": fe.GM, "bob": "bob", "elf": fe.GM}
    assert (game.order, game.turn) == (("bob", "orc", "elf"), "bob")


@pytest.mark.parametrize(
    "name",
    [
        "`@everyone",
        "*the_quick_one",
        "[red]x",
        "a\x1b[2Jb",
        "<@123>",
        "<b>x</b>",
        "[a](b)",
        "# x",
        "1. x",
        "- x",
        "> x",
        "&amp;",
        "~~x~~",
        "a\\",
        "a\nb",
        "    x",
        "![x](y)",
        "x draws +1 +1",
    ],
)
def test_a_name_shows_as_typed_and_pings_nobody(name):
    rules = fe.load_rules()
    game = fe.new_game(rules, [pc(rules, name, id="ann", luck=40), npc(rules, name, id="orc")])
    steps = fe.Attack("ann", "orc"), [1, 1]
    things = [
        *told(ev.Event, game, *steps),
        waiting(game, *steps).pending,
        fe.why_not(game, fe.Heal("ann", "orc")),
    ]
    for thing in things:
        plain, marked = str(thing), fe.markdown(thing)
        assert name.replace("\x1b", "\\x1b").replace("\n", "\\n") in plain
        assert "@everyone" not in marked
        assert "<@" not in marked
        page = MarkdownIt("commonmark").enable("strikethrough").render(marked).replace("\u200b", "")
        expected = html.escape(plain.strip(), quote=False)
        if isinstance(thing, ev.CardsDrawn):
            expected = expected.replace("+1 +1:", "<strong>+1 +1</strong>:")
        assert page == f"<p>{expected}</p>\n"


def test_a_huge_draw_is_refused_with_the_limit_named():
    with pytest.raises(fe.LimitError, match="limit is the 10 in the deck"):
        fe.draw(fe.Rng(1), 100_000)
    with pytest.raises(fe.LimitError, match="limit is 200"):
        fe.HouseRules(deck={1: 50_000, -1: 50_000})


def test_two_triggers_that_loop_are_named():
    content = (
        fl.Edge("regrow", "Regrow", effects=fl.On("hurt", fl.RestoreHealth())),
        fl.Hindrance("rot", "Rot", effects=fl.On("healed", fl.DealHarm())),
    )
    game = duel(*content, ann={"edge": "regrow", "hindrance": "rot"})
    with pytest.raises(fe.EffectError, match="test:regrow and test:rot") as caught:
        fe.play(game, fe.Harm("ann", 1))
    assert (caught.value.code, game["ann"].health) == ("trigger-loop", 5)
