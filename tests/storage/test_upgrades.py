"""Saves that meet a later version of their flavor."""

import json

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, install, npc, pc, plugin, waiting

CUTLASS = fl.Gear("cutlass", "Cutlass", rating=2)
AMULET = fl.Gear("amulet", "Amulet", armor=2, uses=3)
SCURVY = fl.Condition("scurvy", "Scurvy", wound=True, effects=fl.Disadvantage())
RUM = fl.Counter("rum", "Rum", maximum=5)
GROG = fl.HealingMethod("grog", "Grog", then=fl.MoveCounter("rum"))
CURSE = fl.Power(
    "curse", "Curse", effects=fl.Ability(attribute="smart", then=fl.AddCondition("scurvy", aim="target"))
)


def pirates(*content, **keywords):
    return fe.load_rules(plugins=[plugin("pirates", *content, **keywords)])


def old_game():
    rules = pirates(CUTLASS, AMULET, SCURVY, RUM, GROG, CURSE, version="1")
    ann = pc(rules, "Ann", gear=["cutlass", "amulet"], counters={"rum": 5}, luck=40, health=4, edge="curse")
    return fe.new_game(rules, [ann, npc(rules, "Orc")], seed=1)


def test_pitfall_a_flavor_renames_one_item_and_drops_another():
    text = fe.dumps(old_game())
    sabre = fl.Gear("sabre", "Sabre", rating=2)
    new = pirates(sabre, SCURVY, RUM, GROG, CURSE, version="2", renamed={"cutlass": "sabre"})
    with pytest.raises(fe.MissingContentError, match=r"pirates:amulet.*keep_missing") as caught:
        fe.loads(text, new)
    assert caught.value.missing == ("pirates:amulet",)

    game = fe.loads(text, new, keep_missing=True)
    assert game["ann"].gear == (fe.Item("pirates:sabre"), fe.Item("pirates:amulet", uses=3))
    assert after(game, fe.Attack("orc", "ann"), [1, 1])["ann"].health == 2

    restored = fe.loads(fe.dumps(game), pirates(sabre, AMULET, SCURVY, RUM, GROG, CURSE))
    assert after(restored, fe.Attack("orc", "ann"), [1, 1])["ann"].health == 4


def test_a_whole_flavor_can_be_missing_and_saving_again_loses_nothing():
    text = fe.dumps(old_game())
    with pytest.raises(fe.MissingContentError) as caught:
        fe.loads(text)
    assert caught.value.missing == (
        "pirates",
        "pirates:curse",
        "pirates:rum",
        "pirates:cutlass",
        "pirates:amulet",
    )
    assert fe.dumps(fe.loads(text, keep_missing=True)) == text


def test_a_character_alone_is_treated_alike():
    ann = old_game()["ann"]
    with pytest.raises(fe.MissingContentError, match="pirates:cutlass"):
        fe.loads(fe.dumps(ann))
    assert fe.loads(fe.dumps(ann), keep_missing=True) == ann


def test_a_broken_flavor_is_named_unless_it_may_be_kept_inert(site):
    install(site, "pirates", "raise RuntimeError('sunk')")
    text = fe.dumps(old_game())
    with pytest.raises(fe.FlavorError, match=r"pirates.*sunk"):
        fe.loads(text)
    assert fe.dumps(fe.loads(text, keep_missing=True)) == text


def test_uses_and_counters_are_held_to_the_new_maximum():
    new = pirates(
        CUTLASS, fl.Gear("amulet", "Amulet", uses=1), SCURVY, fl.Counter("rum", "Rum", maximum=2), CURSE
    )
    ann = fe.loads(fe.dumps(old_game()), new)["ann"]
    assert (ann.gear[1].uses, ann.counter("rum")) == (1, 2)


def test_a_rename_is_followed_in_mid_decision():
    game = waiting(old_game(), fe.SetCondition("ann", "scurvy"))
    pox = fl.Condition("pox", "Pox", wound=True)
    loaded = fe.loads(fe.dumps(game), pirates(CUTLASS, AMULET, pox, RUM, CURSE, renamed={"scurvy": "pox"}))
    assert after(loaded)["ann"].conditions == (fe.Status("pirates:pox"),)


@pytest.mark.parametrize(
    ("steps", "lost"),
    [
        ([fe.Heal("ann", "ann", method="grog"), [1, 1]], "pirates:grog"),
        ([fe.Use("ann", "curse", "orc"), [1, 1]], "pirates:scurvy"),
    ],
)
def test_what_a_pending_action_needs_is_listed_or_kept_inert(steps, lost):
    text, new = (
        fe.dumps(waiting(old_game(), *steps)),
        pirates(CUTLASS, AMULET, RUM, fl.Power("curse", "Curse")),
    )
    with pytest.raises(fe.MissingContentError) as caught:
        fe.loads(text, new)
    assert caught.value.missing == (lost,)
    kept = fe.loads(text, new, keep_missing=True)
    assert json.loads(fe.dumps(kept))["game"]["stack"] == json.loads(text)["game"]["stack"]
    done = after(kept)
    assert (done["ann"].health, done["orc"].conditions) == (4, ())
