"""F4: for an NPC whom a player controls, the player and the GM are each asked about their own options."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, offered, refusal, waiting

TRICKS = fl.Edge(
    "tricks",
    "Tricks",
    effects=[fl.Reaction("Push", greens=1, when=fl.Failed()), fl.Reaction("Brace", soak=1)],
)
TABLE = duel(
    TRICKS, ann={"fortune": fe.Fortune(bad=1)}, orc={"controller": "ann", "edge": "tricks"}, npcs_soak=True
)
CHECK = fe.Check("orc", "quick")


@pytest.mark.parametrize(
    ("steps", "hers", "the_gms"),
    [
        ([CHECK, [1, -1]], fe.React("test:push"), fe.Redraw()),
        ([fe.Harm("orc", 3, direct=False)], fe.React("test:brace"), fe.Soak()),
    ],
)
def test_the_player_is_asked_and_then_the_gm(steps, hers, the_gms):
    game = waiting(TABLE, *steps)
    assert (game.pending.who, offered(game)) == ("ann", [hers])
    assert refusal(game, the_gms, by="ann") == "not-on-offer"
    game, _ = fe.play(game, fe.Accept(), by="ann")
    assert (game.pending.who, offered(game)) == (fe.GM, [the_gms])
    assert refusal(game, the_gms, by="ann") == "wrong-seat"
    assert fe.loads(fe.dumps(game), game.rules) == game
    assert fe.play(game, the_gms, by=fe.GM)[0]["ann"].fortune.bad == 0


def test_the_gm_is_asked_at_once_if_the_player_has_no_option():
    game = waiting(TABLE, CHECK, [1, 1])
    assert (game.pending.who, offered(game)) == (fe.GM, [fe.Redraw()])


def test_the_player_is_asked_again_about_the_new_cards():
    game = waiting(TABLE, CHECK, [1, -1], fe.Redraw(), [2, -2])
    assert game.pending.who == "ann"
    assert after(game, fe.React("push")).results[0].succeeded
