"""What cannot be seen stays out of a new id, and never stops a name from being found."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc

RULES = fe.load_rules()
BOB = "Bob \u2694\ufe0f"
OLD_ID = "bob-\ufe0f"


@pytest.mark.parametrize(
    ("name", "id", "typed"),
    [
        (BOB, "bob", "BOB"),
        ("\u2764\ufe0f\u0411\u043e\u0431", "\u0431\u043e\u0431", "\u0411\u041e\u0411"),
        ("\u845b\U000e0100\u57ce", "\u845b\u57ce", "\u845b\u57ce"),
        ("Guard 1\ufe0f\u20e3", "guard-1", "guard 1"),
        ("Bob\u3164", "bob", "Bob"),
        ("O\u00b4Brien", "o-brien", "O'Brien"),
        ("\u0130pek", "ipek", "IPEK"),
        ("I\u015f\u0131k", "i\u015f\u0131k", "I\u015eIK"),
        ("\u0930\u093e\u092e", "\u0930\u093e\u092e", "\u0930\u093e\u092e"),
    ],
)
def test_a_name_is_found_as_it_looks(name, id, typed):
    game = fe.new_game(RULES, [pc(RULES, name)])
    assert game[typed].id == game[name].id == fe.view(game, typed)[typed].id == id


def test_so_is_an_item():
    game = duel(ann={"gear": fe.Homebrew("Sting \u2694\ufe0f", rating=2)})
    assert after(game, fe.Attack("ann", "orc", weapon="sting"), [1, 1])["orc"].health == 1


def test_an_older_id_stands():
    saved = fe.dumps(fe.new_game(RULES, [pc(RULES, BOB, luck=40)], seed=1))
    game = fe.loads(saved.replace('"bob"', r'"bob-\ufe0f"'))
    assert game["Bob"].id == game[BOB].id == OLD_ID
    assert after(game, fe.Join(npc(RULES, "Dog", controller=OLD_ID)))["dog"].controller == OLD_ID
    assert fe.play(game, fe.LuckTest("Bob", modifier=99), policy={OLD_ID: fe.Spend()})[0].pending is None
    assert fl.Gear(OLD_ID, "Bob").id == OLD_ID


def test_a_name_that_is_only_a_picture_still_makes_a_character():
    game = fe.new_game(RULES, [pc(RULES, "\u2694\ufe0f")])
    assert game["\u2694\ufe0f"].name == "\u2694\ufe0f"
