import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, told


@pytest.mark.parametrize(("cards", "health"), [([1, 1, -1], 2), ([1, 1, 1], 4), ([1, 1, -2], 1)])
def test_h1_a_smart_check_heals_1_for_each_green(cards, health):
    game = duel(ann={"smart": 3, "quick": 1}, bob={"health": 1})
    assert after(game, fe.Heal("ann", "bob"), cards)["bob"].health == health


def test_h1_a_healer_may_treat_themself_but_never_above_the_maximum():
    assert after(duel(ann={"health": 3}), fe.Heal("ann", "ann"), [1, 2])["ann"].health == 5


def test_h1_any_health_at_all_wakes_the_incapacitated():
    steps = fe.Heal("ann", "bob"), [2, -1]
    assert after(duel(bob={"health": 0}), *steps)["bob"].standing
    assert [len(told(ev.Woke, duel(bob={"health": health}), *steps)) for health in (0, 1)] == [1, 0]


def test_h1_a_healing_that_comes_to_0_wakes_nobody():
    frail = fl.Hindrance("frail", "Frail", effects=fl.Recovery(-1))
    game = duel(frail, bob={"health": 0, "hindrance": "frail"})
    assert told(ev.Healed | ev.Woke, game, fe.Heal("ann", "bob"), [2, -1]) == []


@pytest.mark.parametrize("answer", [fe.Accept(), fe.CheatDeath()])
def test_h1_a_patient_who_dies_or_cheats_death_during_the_check_is_not_healed(answer):
    slip = fl.Edge("slip", "Slip", effects=fl.Reaction(then=fl.Slay(aim="target")))
    game = duel(slip, ann={"edge": "slip"}, bob={"health": 1, "luck": 40}, cheat_death=True)
    game = after(game, fe.StartEncounter(), fe.Heal("ann", "bob"), [1, 1], fe.React("slip"), answer)
    assert (game.results[0].succeeded, game["bob"].health) == (True, 0)


def test_h1_a_healing_that_could_change_nothing_is_refused():
    content = fl.Gear("kit", "Kit", uses=1), fl.HealingMethod("patch", "Patch", gear="kit")
    game = duel(*content, ann={"gear": "kit"})
    for move in (fe.Heal("ann", "orc"), fe.Heal("ann", "orc", method="patch"), fe.Rest()):
        assert refusal(game, move, "nothing is used up") == "no-effect"


def test_h2_the_core_has_aid_which_is_the_default_and_rest():
    assert [method.id for method in fe.load_rules().healing_methods] == ["core:aid", "core:rest"]
    assert told(ev.Treated, duel(ann={"health": 1}), fe.Heal("ann", "ann"), [1, 1])[0].method.id == "core:aid"


def test_h2_a_rest_needs_no_check_works_on_the_incapacitated_and_restores_tough():
    game = duel(ann={"health": 0, "tough": 3, "smart": 1}, bob={"health": 4}, orc={"health": 1})
    assert [each.health for each in after(game, fe.Rest())] == [3, 1, 5]
    assert [each.health for each in after(game, fe.Rest(["orc", "Orc"]))] == [0, 3, 4]
    assert after(game, fe.Heal("ann", "ann", method="rest"))["ann"].health == 3


def test_h2_a_rest_passes_over_the_unhurt_and_the_dead():
    game = duel(bob={"health": 1})
    for steps in ([fe.Rest()], [fe.Kill("ann"), fe.Rest()]):
        assert [event.who.id for event in told(ev.Treated, game, *steps)] == ["bob"]


def test_h2_a_rest_needs_a_living_pc():
    assert refusal(after(duel(), fe.Kill("ann")), fe.Rest(), "no PC to rest") == "no-effect"


@pytest.mark.parametrize("move", [fe.Rest("ann"), fe.Heal("ann", "ann", method="rest")])
def test_h2_the_gm_grants_a_rest_outside_encounters_only(move):
    game = duel(ann={"health": 1})
    assert refusal(game, move, by="ann") == "wrong-seat"
    assert refusal(after(game, fe.StartEncounter()), move) == "in-encounter"
