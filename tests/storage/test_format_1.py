"""Saves of a released format must open for good. Never edit or remove a file in `format-1/`."""

from hashlib import blake2b
from pathlib import Path

import pytest

import fortune_engine as fe
from format_1_flavor import PLUGIN
from helpers import after, pc
from released_saves import assert_each_line_opens_whole

FOLDER = Path(__file__).with_name("format-1")
RULES = fe.load_rules(plugins=[PLUGIN])


def opened(name):
    return fe.loads((FOLDER / f"{name}.json").read_text(), RULES)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json*")), ids=lambda path: path.stem)
def test_each_fixture_opens_whole(path):
    assert_each_line_opens_whole(path, None if path.stem == "ambush" else RULES)


def test_a_shipped_flavors_fight_goes_on():
    game = fe.loads((FOLDER / "ambush.json").read_text())
    assert (game.pending.who, game.turn) == ("vega", "vega")
    assert fe.play(game, fe.Accept(), policy=fe.Spend())[0].turn == "raider-1"


# A fixture, the steps that finish its action, and then the health of Ann, Dr. Ōe, the Orc and the Rat.
ENDINGS = [
    ("between-moves", [], (5, 3, 5, 4)),
    ("mid-soak", [fe.Redraw(), [2, 1], 50], (4, 3, 5, 4)),
    ("mid-area-attack", [], (5, 3, 1, 0)),
    ("critical-roll-wanted", [40], (5, 3, 5, 4)),
    ("bringing-in", [fe.BringIn("homebrew:shy"), [1, 1]], (5, 3, 5, 4)),
    ("d100-wanted", [60], (5, 3, 5, 4)),
    ("mid-d100", [fe.Reroll(), 55], (5, 3, 5, 4)),
    ("falling", [fe.IgnoreWound()], (0, 3, 5, 4)),
    ("wounding", [], (5, 3, 5, 4)),
    ("dying", [fe.CheatDeath()], (0, 3, 5, 4)),
    ("mid-healing", [], (5, 5, 5, 4)),
    ("mid-rest", [[1, 1], [2, -1], 50], (5, 4, 5, 4)),
    ("mid-power", [[2, 1]], (5, 3, 5, 4)),
    ("called-check", [[1, 1]], (5, 4, 0, 4, 4)),
    ("turn-start", [[1, -1]], (5, 3, 4, 4)),
    ("turn-end", [[1, -1]], (5, 3, 4, 4)),
]


@pytest.mark.parametrize(("name", "steps", "healths"), ENDINGS, ids=[ending[0] for ending in ENDINGS])
def test_each_pending_action_ends_as_the_rules_say(name, steps, healths):
    game = opened(name)
    assert (game.pending is None) == (name == "between-moves")
    assert tuple(character.health for character in after(game, *steps).characters) == healths


PINNED = {
    0: [(2, -1, -1), (-1, 1, 1), (-1, -2, 2), 58, 33, 56],
    7: [(-1, -2, 1), (-2, 1, 1), (-1, -1, -1), 6, 28, 74],
    "table nine": [(1, 1, -1), (1, 1, -1), (2, 1, -1), 77, 10, 39],
}


@pytest.mark.parametrize("seed", PINNED)
def test_the_generators_output_is_pinned(seed):
    rng, found = fe.Rng(seed), []
    for _ in range(3):
        drawn, rng = fe.draw(rng, 3)
        found.append(drawn.cards)
    for _ in range(3):
        roll, rng = fe.roll_d100(rng)
        found.append(roll)
    assert found == PINNED[seed]


def test_the_pins_are_keyed_blake2b_of_a_counter():
    key = blake2b(b"int:7", digest_size=16).digest()
    blocks = [int.from_bytes(blake2b(counter.to_bytes(16), key=key).digest()) for counter in (3, 4, 5)]
    assert [block % 100 + 1 for block in blocks] == PINNED[7][3:]


def test_the_numbers_that_a_name_gives_are_pinned():
    assert pc(RULES, "Vega", luck=42).luck == fe.Luck(42, lucky=[34, 32, 94, 11], unlucky=[59])
