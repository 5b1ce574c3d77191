"""The example adventure, played through the command over three sittings."""

import io
import shutil
from collections import deque
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from fortune_engine.cli import main

ADVENTURE = Path(__file__).parents[2] / "docs" / "examples" / "adventure"
PARTY = ["berrin", "ilsa", "brother-odo"]


class Table(io.StringIO):
    """People who press Enter until a cue is on the screen, and then type their answers."""

    def __init__(self, screen, script):
        super().__init__()
        self.screen, self.script, self.typing, self.read_to = screen, deque(script), deque(), 0

    def readline(self, *_):
        shown = self.screen.getvalue()
        news, self.read_to = shown[self.read_to :], len(shown)
        if not self.typing and self.script[0][0] in news:
            self.typing += self.script.popleft()[1].split("|")
        assert len(shown) < 200_000, f"{self.script[0]} never came up."
        return (self.typing.popleft() if self.typing else "") + "\n"


@pytest.fixture
def sit(monkeypatch):
    def run(command, *script):
        screen = io.StringIO()
        monkeypatch.setattr("sys.stdin", table := Table(screen, script))
        with redirect_stdout(screen), pytest.raises(SystemExit) as stop:
            main(command.split())
        assert (stop.value.code, list(table.script)) == (0, [])
        return screen.getvalue()

    return run


def sheets(game):
    return [game[who] for who in PARTY]


def test_the_bell_of_marrow_ford(sit, fortune, saved):
    shutil.copytree(ADVENTURE, ".", dirs_exist_ok=True)
    first = sit(
        "play 1-road.toml --no-fight --seed 7 --save game.json",
        ("What happens?", "extended|Find the bell|12|ilsa|odo|smart|"),
        ("What happens?", "group|all|quick|sneaking|no"),
        ("What happens?", "start|all|carter"),
        ("What now?", "end|g|grant|1|every"),
        ("What happens?", "load||no"),
        ("What happens?", "contest|odo|smart||guard 1|smart|"),
        ("What happens?", "start|all|yes"),
        ("or name a target", "q"),
    )
    assert "The group " in first
    assert "contest" in first.partition("The Crypt of the Ringers")[2]
    assert "Sexton" not in first.partition("Sexton is revealed.")[0]
    crypt = saved()
    assert (crypt.in_encounter, crypt["sexton"].hidden, "goblin-carter" in crypt) == (True, False, False)

    sit(
        "play game.json",
        ("What now?", "end|g|grant|1|every"),
        ("What happens?", "g|add player|make|Wick|fighter|1|none|none|no|none"),
        ("What happens?", "hand|odo|mace|wick"),
        ("What happens?", "save||q"),
    )
    party = saved("party.json")
    assert [who.id for who in party] == [*PARTY, "wick"]
    assert sheets(party) == sheets(saved())
    assert (party["wick"].has("mace"), party["brother-odo"].has("mace")) == (True, False)

    odds = fortune("odds party.json 3-bridge.toml --within 30 --seed 1")
    assert (odds.status, "Toll Troll" in odds.out) == (0, True)

    last = sit(
        "play party.json 3-bridge.toml --advised",
        ("or name a target", "g|invent|2 Bell Rat 1/1/1, teeth +1"),
        ("or name a target", "g|set|invent|Soaked|attack|troll|2"),
        ("What now?", "stop"),
    )
    end = saved("party.json")
    assert "Bell Rat 1 and Bell Rat 2 join the game, and will act from the next round." in last
    assert len(end.standing_sides) == 1
    assert {"horror", "sword-and-sorcery"} <= {flavor.id for flavor in end.rules.flavors}
    assert [clock.name for clock in end.clocks] == ["Find the bell"]
    assert end.revision > party.revision > crypt.revision
