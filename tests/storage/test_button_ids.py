import re

import pytest

import fortune_engine as fe

RULES = fe.load_rules()
CAST = [fe.create_npc(RULES, f"{'Long ' * 30}{number}", gear="pistol") for number in range(20)]
GAME = fe.new_game(RULES, CAST, seed=1)


def test_each_move_has_a_short_id_of_its_own():
    moves = [*fe.legal_moves(GAME, CAST[0].id, seat=fe.GM), fe.Attack(CAST[0].id, [each.id for each in CAST])]
    ids = {fe.button_id(GAME, move) for move in moves}
    assert len(ids) == len(moves) > 50
    assert all(re.fullmatch("0:[0-9a-f]{16}", id) for id in ids)


def test_an_id_lasts_through_a_save_and_no_longer_than_its_revision():
    # The digits are from: printf '{"format":3,"move":{"type":"end-turn"}}' | sha256sum
    assert fe.button_id(fe.loads(fe.dumps(GAME)), fe.EndTurn()) == "0:e3f7b28982f27cd6"
    assert fe.button_id(fe.rewind(GAME, GAME), fe.EndTurn()) == "1:e3f7b28982f27cd6"


@pytest.mark.parametrize(("game", "move"), [(GAME, GAME), (GAME, fe.EndTurn), (None, fe.EndTurn())])
def test_it_takes_only_a_game_and_a_move(game, move):
    with pytest.raises(fe.BadValueError):
        fe.button_id(game, move)
