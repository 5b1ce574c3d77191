import pytest
from hypothesis import find

import fortune_engine as fe
from fortune_engine import testing
from helpers import duel, rules_with

ATTACK = fe.Attack("orc", "ann")


def test_a_script_accepts_what_is_in_the_way_of_its_next_answer():
    game = duel(ann={"fortune": fe.Fortune(1, 1)})
    after, events = testing.script(game, ATTACK, [1, 1], fe.Soak(), [2, -1])
    assert (after["ann"].health, after["ann"].fortune, after.pending, after.manual) == (
        4,
        fe.Fortune(0, 1),
        None,
        False,
    )
    assert [event.cards for event in events if isinstance(event, fe.events.CardsDrawn)] == [(1, 1), (2, -1)]


def test_a_script_hides_no_refusal():
    with pytest.raises(fe.IllegalMoveError, match=r"(?s)That does not answer.*step 3 of the script"):
        testing.script(duel(ann={"fortune": fe.Fortune(bad=1)}), ATTACK, [1, 1], fe.Soak())


def test_a_script_must_give_all_the_cards_unless_it_is_left_unfinished():
    with pytest.raises(fe.IllegalMoveError, match=r"ends too soon.*Draw 2 cards"):
        testing.script(duel(), ATTACK)
    assert testing.script(duel(), ATTACK, finish=False)[0].pending.count == 2


def test_the_strategies_reach_what_they_promise():
    rules = rules_with()
    assert find(testing.characters(rules), lambda pc: pc.luck and pc.gear).id == "pc"
    assert find(testing.npcs(rules, name="Boss"), lambda npc: npc.tough == 5).name == "Boss"
    assert find(testing.house_rules(), lambda house: house.deck != fe.Deck()).ties_succeed is False
