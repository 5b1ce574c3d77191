"""X3: reactions to someone else's action."""

from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import (
    after,
    chances,
    duel,
    npc,
    offered,
    pc,
    refusal,
    reloaded,
    rules_with,
    waiting,
)
from new_effects import CONTENT
from oracles import DECK, mixed, net

REACT = fe.Spend(reactions=True, gm=True)
HIT, MISS = [1, 1], [-1, 1]
ATTACK = fe.Attack("orc", "ann")


def dealt(rating=0, armor=0):
    """The damage of an attack with Quick 2."""
    return mixed((p, {max(0, n + rating - armor) if n > 0 else 0: 1}) for n, p in net(DECK, 2).items())


def healths(game):
    return tuple(character.health for character in game)


def test_a_riposte_answers_a_miss():
    game = duel(*CONTENT, ann={"edge": "fencer", "gear": "knife"})
    ripostes = {(5, 5 - n): p for n, p in dealt(1).items()}
    expected = mixed((p, {(5 - n, 5): 1} if n else ripostes) for n, p in dealt().items())
    assert chances(game, ATTACK, healths, policy=REACT) == expected
    pending = reloaded(waiting(game, ATTACK, MISS)).pending
    assert (pending.who, pending.kind, pending.cue, pending.actor) == ("ann", "reaction", "miss", "orc")
    assert list(map(str, pending.options)) == ["Let it be", "Riposte: you attack Orc"]


def test_a_reaction_takes_no_turn_and_cannot_be_reacted_to_but_can_be_soaked():
    game = duel(*CONTENT, ann={"edge": "fencer", "fortune": fe.Fortune(1, 0)}, orc={"edge": "fencer"})
    steps = fe.StartEncounter(), fe.Attack("ann", "orc"), MISS, fe.React("riposte")
    missed = waiting(game, *steps, MISS)
    assert (missed.pending, missed.turn) == (None, "orc")
    assert offered(reloaded(waiting(game, *steps, HIT))) == [fe.Soak()]


def test_a_bodyguard_takes_the_hit_on_their_own_armor():
    game = duel(*CONTENT, orc={"gear": "sword"}, bob={"edge": "guard", "gear": "heavy-armor"})
    assert chances(game, ATTACK, healths, policy=REACT) == {(5, 5, 5 - n): p for n, p in dealt(2, 2).items()}
    asked = reloaded(waiting(game, ATTACK, HIT))
    assert str(asked.pending) == "Ann is about to be hit for 4, before armor. Bob may react."
    assert healths(after(asked, fe.Accept())) == (1, 5, 5)
    assert refusal(asked, fe.React("guard"), by="ann") == "wrong-seat"
    assert healths(after(game, fe.Harm("ann", 3, direct=False), fe.React("guard"))) == (5, 5, 4)
    assert waiting(game, fe.Harm("ann", 3)).pending is None


def test_they_are_asked_in_turn_order_and_each_reacts_once_an_action():
    rules = rules_with(*CONTENT)
    slow, fast = pc(rules, "Slow", edge="guard"), pc(rules, "Fast", edge="guard", quick=3, smart=1)
    wards = [pc(rules, name) for name in ("Ann", "Bob", "Cy")]
    game = fe.new_game(rules, [*wards, slow, fast, npc(rules, "Orc", gear="grenade")])
    game = waiting(game, fe.Attack("orc", ["ann", "bob", "cy"]), [2, -1])
    assert game.pending.who == "fast"
    assert fe.play(game, fe.Accept())[0].pending.who == "slow"
    game = reloaded(fe.play(game, fe.React("guard"))[0])
    assert (game.pending.who, game.pending.targets) == ("slow", ("bob",))
    game, _ = fe.play(game, fe.React("guard"))
    assert (game.pending, healths(game)) == (None, (5, 5, 1, 1, 1, 5))


def test_a_counterspell_cancels_a_power_whose_cost_stays_paid():
    game = duel(
        *CONTENT,
        ann={"edge": "bolt", "fortune": fe.Fortune(1, 0)},
        orc={"gear": "seal"},
        traits_cost_fortune=True,
    )
    bolt, stopped = fe.Use("ann", "bolt", "orc"), Fraction(14, 45)
    expected = mixed(
        [(stopped, {5: 1}), (1 - stopped, mixed((p, {max(0, 5 - n): 1}) for n, p in dealt(3).items()))]
    )
    assert chances(game, bolt, lambda g: g["orc"].health, policy=REACT) == expected
    asked = reloaded(waiting(game, fe.StartEncounter(), bolt))
    assert (asked.pending.prompt, asked.pending.who) == ("Ann is using Bolt on Orc. Orc may react.", fe.GM)
    over = after(reloaded(waiting(asked, fe.React("seal"))), HIT)
    assert (over["ann"].fortune.good, over["orc"].gear[0].uses, over["orc"].health, over.turn) == (
        0,
        1,
        5,
        "orc",
    )


def test_a_vehicle_takes_each_passengers_hit_unasked_until_it_is_wrecked():
    game = duel(*CONTENT, orc={"gear": "grenade"}, bob={}, elf={"template": "car", "side": "players"})
    game = after(game, fe.SetCondition("ann", "aboard"))
    expected = {(5, 5, 5, 9 - n): p for n, p in dealt(3, 2).items()}
    assert chances(game, ATTACK, healths) == expected
    blast = fe.Attack("orc", ["ann", "bob"]), HIT
    assert healths(after(game, *blast)) == (5, 5, 0, 6)
    assert healths(after(game, fe.SetCondition("bob", "aboard"), *blast)) == (5, 5, 5, 3)
    assert healths(after(game, fe.Harm("elf", 9), ATTACK, HIT)) == (0, 5, 5, 0)


def test_an_avenger_answers_once_the_damage_has_landed():
    game = duel(*CONTENT, bob={"edge": "avenger"})
    asked = reloaded(waiting(game, ATTACK, HIT))
    assert healths(after(asked, fe.React("avenger"), [2, 1])) == (3, 2, 5)
    assert waiting(game, fe.Harm("bob", 5), ATTACK, HIT).pending is None


@pytest.mark.parametrize(
    ("make", "hint"),
    [
        (lambda: fl.Ability(then=fl.TakeHit()), 'to="hit"'),
        (lambda: fl.Reaction(to="miss", then=fl.CancelAction()), 'to="ability"'),
        (lambda: fl.Reaction(to="hurt", whose="ally", then=fl.MakeAttack()), 'aim="actor"'),
        (lambda: fl.Reaction(to="ability", whose="self", then=fl.Slay()), "their own ability"),
        (lambda: fl.Reaction(to="hit"), "needs then="),
        (lambda: fl.Reaction(soak=1, automatic=True), "Give to="),
        (lambda: fl.Advantage("hacking"), r"Advantage\(situation='hacking'\)"),
        (lambda: fl.DamageTaken("fire"), r"DamageTaken\(situation='fire'\)"),
        (lambda: fl.Edge("e", "E", effects=[fl.DealHarm(1)]), r"Ability\(then=\[DealHarm"),
        (lambda: fl.Edge("e", "E", effects=[fl.Failed()]), "when="),
        (fl.Gain, "needs gear="),
        (lambda: fl.Lose(gear="a", edge="b"), "not several"),
        (fl.SetAttributes, "needs tough="),
        (lambda: fl.Immunity(situation="fire", conditions="burning"), "one for each"),
        (lambda: fl.DealHarm(per="heat", per_damage=1), "not both"),
        (lambda: fl.Clock("c", "C", effects=fl.Armor()), "use then="),
    ],
)
def test_an_authors_mistake_says_what_was_meant(make, hint):
    with pytest.raises(fe.BadValueError, match=hint):
        make()
