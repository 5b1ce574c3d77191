"""X4 and X5, and damage that is multiplied or measured."""

from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import (
    after,
    chances,
    duel,
    npc,
    offered,
    plain_fight,
    refusal,
    reloaded,
    told,
    waiting,
    words,
)
from new_effects import CONTENT
from oracles import DECK, icepool_duel, kept_hands, mixed, net

ATTACK = fe.Attack("ann", "orc")
MISS = [-1, 1]


def test_x4_initiative_changes_the_order_alone():
    game = after(duel(*CONTENT, orc={"edge": "alert"}), fe.StartEncounter())
    assert (game.order, game.attribute("orc", "quick")) == (("orc", "ann"), 2)
    assert float(plain_fight(game).npcs) == pytest.approx(float(icepool_duel()), abs=1e-8)


def test_x4_the_order_changes_only_between_rounds():
    game = reloaded(after(duel(*CONTENT, bob={}), fe.StartEncounter(), fe.SetCondition("bob", "slow")))
    game = after(game, fe.Join(npc(game.rules, "Imp", quick=5)))
    assert game.order == ("imp", "ann", "bob", "orc")
    assert words(game, *[fe.EndTurn()] * 3).endswith(
        "Round 2 begins. The order is now Imp, Ann, Orc, Bob. It is Imp's turn."
    )


def test_x4_an_extra_action_is_any_action_and_at_most_one_a_turn():
    game = after(
        duel(*CONTENT, ann={"gear": ["stim", "stim"], "health": 4}),
        fe.StartEncounter(),
        fe.Use("ann", "stim"),
    )
    assert refusal(game, fe.Use("ann", "stim")) == "no-effect"
    again = reloaded(after(game, ATTACK, MISS))
    assert (again.turn, refusal(again, fe.Use("ann", "stim"))) == ("ann", "no-effect")
    assert after(again, fe.Heal("ann", "ann"), MISS).turn == "orc"
    assert after(game, fe.EndTurn()).turn == "orc"


def test_x4_haste_has_exact_odds():
    """Any hit fells either, so Ann wins unless she misses twice and the Orc then hits."""
    game = after(duel(*CONTENT, ann={"health": 1}, orc={"health": 1}), fe.SetCondition("ann", "hasted"))
    miss = Fraction(31, 45)
    assert float(plain_fight(game).players) == pytest.approx(float((1 - miss**2) / (1 - miss**3)), abs=1e-8)


def test_x5_a_curse_adds_reds_to_one_characters_deck():
    game = after(duel(*CONTENT), fe.SetCondition("ann", "cursed"))
    for who, deck in (("ann", (*DECK, -1, -1, -1, -1)), ("orc", DECK)):
        assert chances(game, fe.Check(who, "quick"), lambda g: g.results[0].total) == net(deck, 2)
    wanted = reloaded(waiting(game, fe.Check("ann", "quick", advantage=3)))
    assert wanted.pending.deck == fe.Deck(failure=8)
    assert "a deck of 1 Major Failure, 8 Failures, 4 Successes and 1 Major Success" in str(wanted.pending)
    assert after(wanted, [-1] * 5).results[0].total == -2


@pytest.mark.parametrize(
    ("changes", "deck"),
    [
        ({-1: -9, -2: -9}, (-1, 1, 1, 1, 1, 2)),
        ({-1: -4, 1: -4}, (-2, 1, 1, 1, 2)),
        ({1: -4, 2: -1, -2: 1}, (-2, -2, -1, -1, -1, -1, 2)),
        ({1: 500}, (-2, -1, -1, -1, -1, *[1] * 194, 2)),
    ],
)
def test_x5_the_deck_stays_legal(changes, deck):
    edge = fl.Edge("rigged", "Rigged", effects=[fl.ExtraCards(n, card=card) for card, n in changes.items()])
    assert waiting(duel(edge, ann={"edge": "rigged"}), fe.Check("ann", "quick")).pending.deck.cards == deck


def test_x5_a_held_card_replaces_the_lowest_and_that_hand_earns_no_fortune():
    game, check = duel(*CONTENT, ann={"gear": "ace"}), fe.Check("ann", "quick")

    def ending(hand):
        if sum(hand) > 0:
            return sum(hand), int(sum(hand) >= 2), 0
        return hand[1] + 2, 0, 0

    expected = mixed((p, {ending(hand): 1}) for hand, p in kept_hands(DECK, 2).items())
    found = chances(
        game,
        check,
        lambda g: (g.results[0].total, g["ann"].fortune.good, g["ann"].fortune.bad),
        policy=fe.Spend(reactions=True),
    )
    assert found == expected


def test_x5_a_hand_with_a_second_major_success_can_be_saved():
    game = waiting(
        duel(*CONTENT, ann={"gear": ["ace", "ace"], "luck": 42}),
        fe.Check("ann", "quick"),
        [2, -2],
        fe.React("ace"),
    )
    assert (reloaded(game).pending.cards, game.pending.total) == ((2, 2), 4)
    assert fe.React("test:ace") not in offered(game)


def test_x5_a_critical_failure_goes_with_its_card():
    game = duel(*CONTENT, ann={"gear": "ace", "luck": 42, "quick": 3, "smart": 1})
    game = waiting(game, fe.Check("ann", "quick"), [-2, -1, -1], 99)
    assert (game.pending.critical, reloaded(waiting(game, fe.React("ace"))).pending.critical) == (True, False)


def test_double_damage_comes_before_armor():
    game = duel(
        *CONTENT, ann={"gear": "silver"}, orc={"tags": "wolf", "gear": "light-armor", "max_health": 9}
    )
    expected = mixed((p, {9 - (2 * (n + 1) - 1 if n > 0 else 0): 1}) for n, p in net(DECK, 2).items())
    assert chances(game, ATTACK, lambda g: g["orc"].health) == expected
    assert "hit for 5 (Greens +2, Silver +1, Silver +3, Light Armor -1)" in words(game, ATTACK, [1, 1])


@pytest.mark.parametrize(
    ("effects", "lost"),
    [
        ([fl.DamageTaken(50)], 2),
        ([fl.DamageTaken(200), fl.Vulnerability()], 12),
        ([fl.DamageTaken(200), fl.DamageTaken(50)], 5),
        ([fl.DamageTaken(200), fl.Immunity(situation="fire"), fl.Vulnerability()], 0),
        ([fl.Immunity(situation="cold")], 5),
    ],
)
def test_percentages_multiply_each_other_after_vulnerabilities(effects, lost):
    game = duel(fl.Edge("hide", "Hide", effects=effects), orc={"edge": "hide", "max_health": 20})
    assert after(game, fe.Harm("orc", 5, tags="fire"))["orc"].health == 20 - lost


def test_the_default_weapon_counts_double_damage():
    fists = fl.Edge("fists", "Fists", effects=fl.DamageDealt(200, situation="unarmed"))
    (event,) = told(ev.Attacked, duel(fists, ann={"edge": "fists", "gear": "knife"}), ATTACK, MISS)
    assert event.weapon.name == "Unarmed"


def test_no_effect_gives_a_condition_to_someone_who_is_immune():
    game = duel(*CONTENT, ann={"edge": "curse"}, orc={"edge": "fireproof"})
    assert words(game, fe.Use("ann", "curse", "orc")) == "Ann uses Curse on Orc. Orc is immune to Cursed."
    assert after(game, fe.SetCondition("orc", "cursed"))["orc"].has("cursed")


def test_harm_for_each_point_of_a_counter():
    game = duel(
        *CONTENT, ann={"edge": "flare", "counters": {"heat": 1}}, orc={"counters": {"heat": 2}}, elf={}
    )
    assert chances(game, fe.Use("ann", "flare", "orc"), lambda g: g["orc"].health) == {1: 1}
    assert refusal(game, fe.Use("ann", "flare", "elf")) == "no-effect"


def test_health_for_each_point_of_damage():
    game = duel(*CONTENT, ann={"edge": "leech", "health": 1}, orc={"gear": "light-armor"})
    expected = mixed((p, {1 + max(0, n - 1): 1}) for n, p in net(DECK, 2).items())
    assert chances(game, ATTACK, lambda g: g["ann"].health) == expected
