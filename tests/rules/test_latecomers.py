"""K7: whoever enters a running encounter."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc

RULES = fe.load_rules("sword-and-sorcery")
KING = npc(RULES, "King", template="sorcerer-king")
CALL = fl.Edge("call", "Call", effects=fl.Ability(then=fl.Summon("wolf")))


def test_a_summons_that_takes_a_fallen_ones_id_waits_for_the_next_round():
    game = duel(CALL, fl.Npc("wolf", "Wolf"), ann={"edge": "call"})
    game = after(game, fe.StartEncounter(), fe.Use("ann", "call"), fe.EndTurn(), fe.Harm("wolf", 9))
    assert (game.round, game.turn) == (2, "ann")
    game = after(game, fe.Use("ann", "call"), fe.EndTurn())
    assert (game.round, game.turn, game["wolf"].standing) == (3, "ann", True)
    assert after(game, fe.EndTurn(), fe.EndTurn()).turn == "wolf"


def test_one_that_is_replaced_as_its_own_turn_starts_loses_that_turn():
    doom = fl.On("turn-start", [fl.DealHarm(9), fl.DealHarm(aim="allies")])
    call = fl.Edge("call", "Call", effects=fl.On("hurt", fl.Summon("wolf")))
    game = duel(call, fl.Npc("wolf", "Wolf", effects=doom), ann={"edge": "call"})
    game = after(game, fe.Harm("ann", 1), fe.StartEncounter(), fe.EndTurn(), fe.EndTurn())
    assert (game.round, game.turn, game["wolf"].standing) == (2, "ann", True)


@pytest.mark.parametrize(("cast", "move"), [([], fe.Join(KING)), ([KING], fe.EnterEncounter("king"))])
def test_a_latecomer_sets_up_as_they_enter(cast, move):
    game = after(fe.new_game(RULES, [pc(RULES, "Ann"), *cast]), fe.StartEncounter("ann"), move)
    assert [(each.type, each.summoner) for each in game][2:] == [("sword-and-sorcery:barrow-guard", "king")]
    assert game.turn == "ann"


def test_joining_between_encounters_sets_nothing_off():
    assert len(after(fe.new_game(RULES), fe.Join(KING)).characters) == 1


def test_the_summoned_do_not_set_up():
    wolf = fl.Npc("wolf", "Wolf", effects=fl.On("encounter-start", fl.Summon("wolf")))
    game = after(duel(CALL, wolf, ann={"edge": "call"}), fe.StartEncounter(), fe.Use("ann", "call"))
    assert [each.id for each in game] == ["ann", "orc", "wolf"]
