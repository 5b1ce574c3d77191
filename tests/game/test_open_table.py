"""The seat that reads every sheet in sight, and no secret."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import npc, pc

CAST = """
[[characters]]
name = "Ann"
tough = 2
quick = 2
smart = 2
[[npcs]]
name = "Orc"
gear = "light armor"
"""
LURKER = '[[npcs]]\nname = "Lurker"\nhidden = true\n'


def fight(more=""):
    return fe.play(fe.read_scene(CAST + more).new_game(seed=1), fe.StartEncounter())[0]


def test_it_reads_sheets_and_events_as_the_gm_does_when_there_is_no_secret():
    game, events = fe.play(fight(), fe.Harm("orc", 1, direct=True))
    assert game.latest.seen_by(fe.OPEN_TABLE) == events != game.latest.seen_by(fe.AUDIENCE)
    assert fe.sheet(game, "orc", seat=fe.OPEN_TABLE) == fe.sheet(game, "orc", seat=fe.GM)
    assert odds.rank(game, fe.OPEN_TABLE) == odds.rank(game, fe.GM)


def test_hidden_npcs_and_secret_clocks_change_nothing_for_it():
    plain, secret = fight(), fight(LURKER)
    assert secret.latest.seen_by(fe.OPEN_TABLE) == plain.latest.events
    secret, _ = fe.play(secret, fe.SetClock("Doom", size=4, secret=True))
    seen = fe.view(secret, fe.OPEN_TABLE)
    assert (seen.characters, seen.clocks, secret.latest.seen_by(fe.OPEN_TABLE)) == (plain.characters, (), ())
    assert odds.rank(secret, fe.OPEN_TABLE) == odds.rank(plain, fe.GM)


def test_it_gets_no_advice_for_a_hidden_npc():
    game = fight(LURKER)
    while game.turn != "lurker":
        game, _ = fe.play(game, fe.EndTurn())
    assert odds.rank(game, fe.OPEN_TABLE) == ()


def test_it_makes_no_move():
    assert fe.legal_moves(fight(), fe.OPEN_TABLE) == ()
    with pytest.raises(fe.SeatError):
        fe.play(fight(), fe.EndTurn(), by=fe.OPEN_TABLE)


def test_no_name_that_a_player_types_passes_for_it():
    name = "".join(fe.OPEN_TABLE)
    game = fe.new_game(rules := fe.load_rules(), [pc(rules, name), npc(rules, "Orc")])
    assert fe.sheet(game, "orc", seat=name).secret
    assert fe.play(game, fe.Harm("orc", 1))[0].latest.seen_by(name)[-1].health is None
