"""A player is refused in the game's words, and not in Python's."""

import re

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, waiting


def test_no_refusal_shows_code():
    game = duel(ann={"fortune": fe.Fortune(good=1)}, bob={})
    asked = waiting(game, fe.Check("ann", "quick"), [-1, -1])
    errors = [
        fe.why_not(at, move, by=seat)
        for at, move, seat in [
            (asked, fe.Soak(), "ann"),
            (asked, fe.AddDegree(), "bob"),
            (game, fe.LuckTest("ann"), "ann"),
            (game, fe.EndTurn(), "ann"),
            (game, fe.Attack("ann", "orc", advantage=1), "ann"),
            (game, fe.EndEncounter(), fe.GM),
        ]
    ]
    assert [error for error in errors if not error or re.search(r"=|\w\(|[a-z][A-Z]", str(error))] == []
    assert all(option.label in str(errors[0]) for option in asked.pending.options)


def test_a_ban_is_named_unless_it_is_on_a_secret_sheet():
    ban = fl.Forbid(reach="opponent")
    game = duel(fl.Condition("vanished", "Vanished", effects=ban), bob={})
    game = after(game, fe.SetCondition("ann", "vanished"), fe.SetCondition("orc", "vanished"))
    for who in ("Ann", "Orc"):
        assert f"because of {who}'s Vanished." in str(fe.why_not(game, fe.Attack("bob", who), by="bob"))
    secret = duel(fl.Edge("ward", "Ward", effects=ban), orc={"edge": "ward"})
    assert "Ward" not in str(fe.why_not(secret, fe.Attack("ann", "orc"), by="ann"))
