"""Saves in format 2 open for ever. The fixtures carry their own flavor, and are never edited."""

from pathlib import Path

import pytest

import fortune_engine as fe
from helpers import after
from released_saves import assert_each_line_opens_whole

FOLDER = Path(__file__).with_name("format-2")
HIT, MISS = [1, 1], [1, -1]


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_each_fixture_opens_whole(path):
    assert_each_line_opens_whole(path)


# A fixture, the steps that finish its action, and then the health of Ann, Bob, the Orc and the hidden Elf.
ENDINGS = [
    ("before-a-hit", [fe.React("guard")], (5, 3, 5, 5)),
    ("before-a-redraw", [MISS, HIT], (4, 5, 2, 4)),
    ("mid-riposte", [HIT], (5, 5, 3, 5)),
    ("mid-counterspell", [MISS, HIT], (5, 0, 5, 5)),
    ("mid-contest", [MISS], (5, 5, 5, 5)),
    ("helped-roll", [fe.Reroll(), 25], (5, 5, 1, 5)),
    ("held-card", [], (5, 5, 1, 5)),
    ("interrupted", [HIT, HIT], (5, 4, 3, 5)),
    ("changing-scene", [HIT], (5, 5, 4)),
    ("between-moves", [fe.Attack("orc", "ann"), HIT], (5, 5, 5, 5)),
]


@pytest.mark.parametrize(("name", "steps", "healths"), ENDINGS, ids=[ending[0] for ending in ENDINGS])
def test_each_pending_action_ends_as_the_rules_say(name, steps, healths):
    game = fe.loads((FOLDER / f"{name}.json").read_text())
    assert (game.pending is None) == (name == "between-moves")
    assert tuple(character.health for character in after(game, *steps)) == healths


def test_an_item_that_was_spent_stays_spent_until_its_time():
    game, horn = (
        after(fe.loads((FOLDER / "before-a-redraw.json").read_text()), MISS, HIT),
        fe.Use("ann", "horn"),
    )
    assert fe.why_not(game, horn).code == "cannot-afford"
    assert fe.why_not(after(game, fe.NewSession()), horn) is None
