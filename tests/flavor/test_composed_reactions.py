"""Reactions that do several things, or answer someone else's draw, and triggers that hear of others (X3)."""

import json

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, chances, duel, npc, offered, reloaded, told, waiting

CHECK, KNACK = fe.Check("ann", "smart"), fe.React("test:knack")
HIT, MISS = [2, -1], [1, -1]


def with_knack(effect, *more, holder="ann", **keywords):
    keywords[holder] = keywords.get(holder, {}) | {"edge": "knack"}
    return duel(fl.Edge("knack", "Knack", effects=effect), *more, **keywords)


def test_greens_that_come_with_a_redraw_count_for_the_new_cards():
    game = after(with_knack(fl.Reaction(redraw=True, greens=2)), CHECK, [-1, -1], KNACK, MISS)
    assert game.results[0].total == 2


def test_a_held_card_and_greens_at_once():
    assert after(with_knack(fl.Reaction(card=1, greens=1)), CHECK, [-2, -1], KNACK).results[0].total == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_redraw_counts_the_modifiers_that_its_reaction_brings(order):
    sure = fl.Condition("sure", "Sure", effects=[fl.Advantage(), fl.BonusGreens(), fl.ExtraCards(card=2)])
    game = with_knack(fl.Reaction(then=[fl.AddCondition("sure", turns=1), fl.DrawAgain()][::order]), sure)
    again = reloaded(waiting(game, fe.Check("ann", "smart", advantage=1), [-1, -1, -2], KNACK))
    assert (again.pending.count, again.pending.deck.cards.count(2)) == (4, 2)
    assert after(again, [2, 2, -1, -1]).results[0].total == 5


@pytest.mark.parametrize("price", [fl.MoveCounter("strain"), fl.AddCondition("shaken")])
def test_what_a_redraw_costs_waits_for_the_next_check(price):
    shaken = fl.Condition("shaken", "Shaken", effects=fl.Disadvantage())
    strain = fl.Counter("strain", "Strain", effects=fl.Disadvantage(per="strain"))
    game = with_knack(fl.Reaction(redraw=True, then=price), strain, shaken)
    assert waiting(game, CHECK, MISS, KNACK).pending.count == 2
    assert waiting(game, CHECK, MISS, KNACK, MISS, CHECK).pending.count == 3


def test_a_step_can_wait_behind_a_choice():
    options = [fl.May(fl.DrawAgain(), name="Again"), fl.May(fl.AddGreens(1), name="Push")]
    asked = reloaded(waiting(with_knack(fl.Reaction(then=fl.OneOf(options))), CHECK, MISS, KNACK))
    assert after(asked, fe.Choose("again"), [2, 1]).results[0].total == 3
    assert odds.sensible_answer(asked) == fe.Choose("push")


def test_x3_a_reaction_is_not_offered_again_inside_what_it_set_going():
    game = with_knack(fl.Reaction(greens=1, situation="attack", then=fl.MakeAttack()), orc={"max_health": 20})
    done = waiting(game, fe.Attack("ann", "orc"), MISS, KNACK, HIT)
    assert (done.pending, done["orc"].health) == (None, 18)


def test_soaking_for_an_ally_comes_before_their_armor():
    guard = fl.Reaction(to="hit", whose="ally", soak=2)
    game = with_knack(guard, holder="bob", ann={"gear": "light-armor"}, orc={"gear": "sword"})
    (hit,) = told(ev.Hit, game, fe.Attack("orc", "ann"), [1, 1], KNACK)
    assert [line.amount for line in hit.lines] == [2, 2, -2, -1]


def test_greens_for_an_allys_draw_last_through_their_redraw():
    cheer = fl.Reaction(to="draw", whose="ally", greens=1, when="failed")
    game = with_knack(cheer, holder="bob", ann={"fortune": fe.Fortune(good=1)})
    assert waiting(game, CHECK, HIT).pending.kind == "check"
    asked = reloaded(waiting(game, CHECK, [-1, -1]))
    assert (asked.pending.who, asked.pending.cue, asked.pending.total) == ("bob", "draw", -2)
    assert str(asked.pending) == "Ann holds -1 -1 for a total of -2: a failure. Bob may react."
    done = waiting(asked, KNACK, fe.Redraw(), MISS)
    assert (done.pending, done.results[0].total) == (None, 1)


def test_the_next_to_answer_a_draw_sees_it_as_it_stands():
    jeer = fl.Edge("jeer", "Jeer", effects=fl.Reaction(to="draw", whose="foe", greens=-1, when="succeeded"))
    game = with_knack(jeer.effects[0], jeer, bob={"edge": "jeer"})
    assert waiting(game, fe.Attack("orc", "ann"), HIT, KNACK).pending is None
    assert waiting(game, fe.Attack("orc", "ann"), [1, 1], KNACK).pending.who == "bob"


def test_making_a_foe_redraw():
    game = with_knack(fl.Reaction(to="draw", whose="foe", redraw=True))
    again = reloaded(waiting(game, fe.Attack("orc", "ann"), [2, 1], KNACK))
    assert waiting(again, MISS)["ann"].health == 5
    assert odds.sensible_answer(waiting(game, fe.Attack("orc", "ann"), [2, 1])) == KNACK
    assert odds.sensible_answer(waiting(game, fe.Attack("orc", "ann"), MISS)) == fe.Accept()


def test_an_automatic_redraw_happens_once_a_check():
    game = with_knack(fl.Reaction(to="draw", automatic=True, redraw=True, when="failed"))
    # Two cards succeed 14 times in 45, and a failure gets one more try.
    spread = chances(game, CHECK, lambda end: end.results[0].succeeded)
    assert spread[False] * 45 * 45 == 31 * 31


@pytest.mark.parametrize(
    ("reaction", "cards", "taken"),
    [
        (fl.Reaction(greens=1), MISS, True),
        (fl.Reaction(greens=1), [-1, -1], False),
        (fl.Reaction(greens="1 - total"), [-2, -1], True),
        (fl.Reaction(card=1, greens=1), [-2, -1], True),
        (fl.Reaction(to="draw", whose="anyone", greens=1), MISS, True),
        (fl.Reaction(to="draw", whose="anyone", greens=1), HIT, False),
    ],
)
def test_spend_takes_a_reaction_only_if_it_can_turn_the_hand(reaction, cards, taken):
    assert (fe.Spend(reactions=True)(waiting(with_knack(reaction), CHECK, cards)) == KNACK) == taken


@pytest.mark.parametrize(("greens", "taken"), [(2, False), (3, True)])
def test_spend_counts_what_a_redraw_brings(greens, taken):
    # The best two cards come to 3, and the curse takes 5 away.
    again = fl.Reaction(redraw=True, then=fl.Boost("greens", add=greens, until="check"))
    asked = waiting(with_knack([again, fl.BonusGreens(-5)]), CHECK, MISS)
    assert (fe.Spend(reactions=True)(asked) == KNACK) == taken


def test_a_low_card_is_for_a_foes_hand_alone():
    game = with_knack(fl.Reaction(to="draw", whose="anyone", card=-2))
    assert waiting(game, CHECK, HIT).pending is None
    assert after(game, fe.Check("orc", "smart"), [2, 1], KNACK).results[0].total == 0


def test_s2_a_hidden_target_takes_away_no_reaction_and_is_not_named():
    game = with_knack(
        fl.Reaction(to="attack", then=fl.CancelAction()), orc={"gear": "grenade"}, elf={"hidden": True}
    )
    asked = waiting(game, fe.Attack("orc", ["elf", "ann"]))
    assert (offered(asked), asked.pending.targets) == ([KNACK], ("ann",))


def test_a_forged_wait_for_a_draw_is_refused():
    game = waiting(with_knack(fl.Reaction(to="draw", whose="foe", greens=-1)), fe.Check("orc", "smart"), HIT)
    saved = json.loads(fe.dumps(game))
    del saved["game"]["stack"][-2]
    with pytest.raises(fe.SaveError, match="a draw that is not there"):
        fe.loads(json.dumps(saved), game.rules)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fl.Reaction(redraw=True, card=2), "shuffled away"),
        (lambda: fl.Reaction(to="miss", greens=1), 'AddGreens works only in a Reaction with to="draw"'),
        (lambda: fl.On("check-over", fl.DrawAgain()), "only in a Reaction"),
        (lambda: fl.Ability(then=fl.May(fl.ReduceDamage())), "only in a Reaction"),
    ],
)
def test_a_step_with_nothing_to_change_is_refused(make, message):
    with pytest.raises(fe.FortuneError, match=message):
        make()


def test_a_trigger_hears_of_an_ally_who_is_then_its_target():
    game = with_knack(fl.On("down", fl.RestoreHealth(aim="target"), whose="allies"), bob={})
    assert after(game, fe.Harm("bob", 9))["bob"].health == 1
    assert [after(game, fe.Harm(who, 9))[who].health for who in ("ann", "orc")] == [0, 0]
    assert after(game, fe.Harm("ann", 9), fe.Harm("bob", 9))["bob"].health == 0


def test_it_hears_whom_an_ally_has_hit_and_who_hit_an_ally():
    game = with_knack(fl.On("hit-dealt", fl.DealHarm(aim="target"), whose="allies"), bob={})
    assert after(game, fe.Attack("bob", "orc"), HIT)["orc"].health == 3
    game = with_knack(fl.On("hurt", fl.DealHarm("damage", aim="actor"), whose="allies + self"), bob={})
    assert [after(game, fe.Attack("orc", who), [1, 1])["orc"].health for who in ("ann", "bob")] == [3, 3]


def test_it_hears_a_foes_turn_begin():
    game = with_knack(fl.On("turn-start", fl.DealHarm(aim="target"), whose="foes"))
    assert after(game, fe.StartEncounter(), fe.EndTurn())["orc"].health == 4


def test_s2_nobody_hears_of_someone_hidden_or_outside_the_encounter():
    game = with_knack(fl.On("hurt", fl.ChangeFortune(good=1), whose="foes"), elf={"hidden": True})
    assert after(game, fe.Harm("elf", 1))["ann"].fortune.good == 0
    assert after(game, fe.StartEncounter("ann"), fe.Harm("orc", 1))["ann"].fortune.good == 0
    assert after(game, fe.Harm("orc", 1))["ann"].fortune.good == 1


def test_it_hears_for_just_as_long_as_it_is_held():
    knack = fl.Edge("knack", "Knack", effects=fl.On("hurt", fl.ChangeFortune(good=1), whose="foes"))
    game, harm = duel(knack), fe.Harm("rat", 1)
    game = after(game, fe.Join(npc(game.rules, "Rat")), harm, fe.Give("ann", edge="knack"), harm)
    assert after(game, fe.Take("ann", edge="knack"), harm)["ann"].fortune.good == 1


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (
            fl.On("hurt", fl.MakeAttack(aim="actor"), whose="allies"),
            "After an ally takes damage: you attack whoever acts.",
        ),
        (
            fl.On("down", fl.Slay(), whose="summons"),
            "When one of those that you summoned is incapacitated: you die.",
        ),
        (
            fl.Reaction(to="draw", whose="foe", redraw=True, greens=-1),
            "Option after a foe draws: redraw and take away 1 Green.",
        ),
    ],
)
def test_it_describes_itself(effect, said):
    assert str(effect) == said
