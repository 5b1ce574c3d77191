import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from helpers import duel, refusal

TABLE = duel(manual=True, bob={})
DRAWING, _ = fe.play(TABLE, fe.Check("ann", "quick", advantage=1), policy=fe.Spend())
ROLLING, _ = fe.play(TABLE, fe.D100Test("orc", 50))


def test_a_manual_game_asks_for_cards_and_dice():
    assert DRAWING.pending == fe.CardsWanted("ann", "ann", "Draw 3 cards for Ann.", 3)
    assert ROLLING.pending == fe.RollWanted(fe.GM, "orc", "Roll d100 for Orc, against 50.")


@pytest.mark.parametrize(
    ("game", "move", "code", "message"),
    [
        (DRAWING, fe.Drew([1, 1]), "impossible-hand", "discards too: 3, not 2"),
        (DRAWING, fe.Drew([1, 1, 1, 1]), "impossible-hand", "3, not 4"),
        (DRAWING, fe.Drew([2, 2, 1]), "impossible-hand", "2 of the Major Success.*the deck has 1"),
        (DRAWING, fe.Drew([1, 1, 0]), "bad-value", "-2, -1, 1 or 2"),
        (DRAWING, fe.Drew([1, 1, True]), "bad-value", "whole number"),
        (DRAWING, fe.Rolled(5), "not-on-offer", "Draw 3 cards"),
        (DRAWING, fe.Accept(), "not-on-offer", "Draw 3 cards"),
        (ROLLING, fe.Rolled(0), "bad-value", "from 1 to 100"),
        (ROLLING, fe.Rolled(101), "bad-value", "from 1 to 100"),
        (ROLLING, fe.Drew([1]), "not-on-offer", "Roll d100"),
        (ROLLING, fe.NewSession(), "pending", "the GM must answer"),
        (TABLE, fe.Drew([1]), "nothing-pending", "Nothing is pending"),
    ],
)
def test_an_impossible_answer_is_refused(game, move, code, message):
    assert refusal(game, move, message) == code


def test_a_player_reports_only_their_own_cards():
    assert refusal(DRAWING, fe.Drew([1, 1, 1]), by="bob") == "wrong-seat"
    assert fe.why_not(DRAWING, fe.Drew([1, 1, 1]), by="ann") is None


@pytest.mark.parametrize("seed", range(5))
def test_the_same_cards_give_the_same_game_whoever_draws_them(seed):
    attack = fe.Attack("ann", "orc", advantage=1)
    dealt, events = fe.play(fe.new_game(TABLE.rules, TABLE, seed=seed), attack)
    (drawn,) = (event for event in events if isinstance(event, ev.CardsDrawn))
    typed, _ = fe.play(fe.play(TABLE, attack)[0], fe.Drew(drawn.discarded + drawn.cards))
    assert (typed.characters, typed.results) == (dealt.characters, dealt.results)
