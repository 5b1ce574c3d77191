"""What the GM can do on the spur of the moment, and `Ask`."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, chances, duel, npc, pc, refusal, reloaded, waiting, words
from new_effects import CONTENT
from oracles import DECK, net

LUCK = fe.Luck(42, points=0, lucky=[1, 2, 3, 4], unlucky=[97])


def test_an_invented_condition_needs_no_flavor():
    prone = fe.Homebrew("Flat on the Floor", situation="attack")
    game = reloaded(after(duel(), fe.StartEncounter(), fe.SetCondition("orc", prone, turns=1), fe.EndTurn()))
    assert chances(game, fe.Attack("orc", "ann"), lambda g: g.results[0].total) == net(DECK, 2, -1)
    assert after(game, fe.SetCondition("ann", "flat on the floor"))["ann"].has("flat-on-the-floor")
    assert "Orc loses the condition Flat on the Floor." in words(game, fe.EndTurn())
    assert after(game, fe.ClearCondition("orc", "Flat on the Floor"))["orc"].conditions == ()
    assert fe.loads(fe.dumps(fe.SetCondition("orc", prone))).condition == prone


def test_several_npcs_join_at_once():
    game = duel()
    rats = fe.Join(npc(game.rules, "Rat"), count=2)
    assert [c.name for c in after(game, rats, rats)][2:] == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]
    assert refusal(game, fe.Join(pc(game.rules, "Cy"), count=2)) == "illegal-build"
    assert refusal(game, fe.Join(rats.character, count=999)) == "limit"


def test_a_corrected_attribute_moves_health_at_once_and_the_order_next_round():
    game = after(duel(ann={"health": 4}), fe.StartEncounter(), fe.Amend("ann", tough=3, quick=1))
    assert (reloaded(game)["ann"].health, game["ann"].max_health, game.order) == (5, 6, ("ann", "orc"))
    assert after(game, fe.EndTurn(), fe.EndTurn()).order == ("orc", "ann")
    boss = after(duel(orc={"max_health": 20}), fe.Correct("orc", "Tough", 5))["orc"]
    assert (boss.tough, boss.max_health) == (5, 20)


def test_a_corrected_name_keeps_the_id():
    game = after(duel(), fe.Amend("orc", name="Grub"))
    assert (game["grub"].id, fe.label(game, fe.Attack("ann", "orc"))) == ("orc", "Attack Grub")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (fe.Correct("ann", "quick", 3), "add up to 7.*Amend sets several"),
        (fe.Amend("orc", quick=6), "from 1 to 5"),
        (fe.Amend("orc"), "needs name="),
        (fe.Amend("orc", name="x" * 300), "limit"),
    ],
)
def test_a_correction_keeps_the_sheet_legal(move, cause):
    refusal(duel(), move, cause)


def soaking():
    game = duel(*CONTENT, ann={"fortune": fe.Fortune(1, 0)}, bob={"fortune": fe.Fortune(1, 0)}, elf={})
    return waiting(game, fe.Attack("orc", "ann"), [1, 1])


@pytest.mark.parametrize(
    "move",
    [
        lambda who: fe.Give(who, gear="rock"),
        lambda who: fe.Harm(who, 1),
        lambda who: fe.Correct(who, "health", 1),
        lambda who: fe.SetCondition(who, "slow"),
        lambda who: fe.Amend(who, name="Zed"),
        fe.Kill,
        fe.Leave,
    ],
)
def test_while_a_decision_waits_the_gm_keeps_the_books_of_the_others(move):
    game = soaking()
    assert refusal(game, move("ann")) == refusal(game, move("orc")) == "pending"
    later = reloaded(fe.play(game, move("elf"))[0])
    assert (later.pending, later.characters != game.characters) == (game.pending, True)
    assert after(later, fe.Accept())["ann"].health == 3


def test_an_interruption_may_have_a_decision_of_its_own():
    game = soaking()
    inner = reloaded(waiting(game, fe.Harm("bob", 2, direct=False), fe.Soak()))
    back = waiting(inner, [2, -1])
    assert (back["bob"].health, back.pending, back.results) == (4, game.pending, game.results)


def test_nobody_leaves_whose_summons_is_involved():
    call = fl.Edge("call", "Call", effects=fl.Ability(then=fl.Summon("sentry")))
    game = waiting(
        duel(call, *CONTENT, orc={"edge": "call"}), fe.Use("orc", "call"), fe.Attack("sentry", "ann")
    )
    assert refusal(game, fe.Leave("orc")) == "pending"


def test_real_cards_are_switched_on_and_off_at_any_time():
    game, _ = fe.play(fe.play(duel(), fe.UseRealCards())[0], fe.Check("ann", "quick"))
    assert isinstance(game.pending, fe.CardsWanted)
    game, _ = fe.play(game, fe.UseRealCards(False))
    assert (game.manual, game.pending, len(game.results)) == (False, None, 1)


@pytest.mark.parametrize(
    ("ann", "steps", "asks"),
    [
        ({}, (fe.Check("ann", "quick"), [1, 1]), False),
        ({}, (fe.Check("ann", "quick"), [-1, 1]), False),
        ({}, (fe.LuckTest("ann"), 60), False),
        ({"fortune": fe.Fortune(1, 0)}, (fe.Check("ann", "quick"), [-1, 1]), True),
        ({"luck": 42}, (fe.Check("ann", "quick"), [1, 1]), True),
        ({}, (fe.LuckTest("ann"), 97), True),
        ({}, (fe.Harm("ann", 5),), True),
        ({}, (fe.Kill("ann", may_cheat=True),), True),
        ({"edge": "pact"}, (fe.Harm("ann", 4, direct=False),), False),
        ({"edge": "pact"}, (fe.Harm("ann", 5, direct=False),), True),
    ],
)
def test_ask_passes_over_a_burn_unless_something_dire_is_at_stake(ann, steps, asks):
    pact = fl.Edge("pact", "Pact", effects=fl.Reaction(soak=3, cost=fl.Price(burn=2)))
    game = waiting(duel(pact, ann={"luck": LUCK} | ann), *steps)
    assert game.pending
    assert fe.Ask()(game) == (None if asks else fe.Accept())


def test_autoplay_can_answer_for_the_other_seats():
    pact = fl.Edge("pact", "Pact", effects=fl.Reaction(soak=3, cost=fl.Price(burn=2)))
    game = duel(pact, ann={"luck": LUCK, "edge": "pact"}, orc={"quick": 3})
    hit = attrs.evolve(waiting(game, fe.StartEncounter(), fe.Attack("orc", "ann"), [1, 1, -1]), manual=False)
    assert odds.autoplay(hit) == (hit, ())
    later, _ = odds.autoplay(hit, policy=fe.Ask())
    assert (later.turn, later.pending, later["ann"].health) == ("ann", None, 4)


def test_whoever_has_the_turn_is_not_involved_in_anothers_check():
    game = waiting(duel(bob={}), fe.StartEncounter(), fe.Check("orc", "quick"))
    for move in (fe.Harm("ann", 5), fe.Leave("ann")):
        assert after(reloaded(fe.play(game, move)[0]), [1, 1]).turn == "bob"
