"""Scenes of talk among the fights, and the scene that comes next."""

import json
import os
from pathlib import Path

import pytest

PARTY = 'characters = { name = "Ann", tough = 2, quick = 3, smart = 1, gear = "sword" }'


@pytest.fixture
def scenes(fortune):
    files = {"party": PARTY, "2-fair": 'fight = false\nnpcs = { name = "Pedlar" }'}
    files |= dict.fromkeys(
        ("1-den-tuned", "1-den", "3-pit", "3-pit-tuned", "10-end"), 'npcs = { name = "Rat" }'
    )
    for age, (name, words) in enumerate(files.items()):
        Path(f"{name}.toml").write_text(words)
        os.utime(f"{name}.toml", (age, age))


def test_the_odds_of_an_evening_leave_out_a_scene_of_talk(fortune, scenes):
    asked = "odds party.toml 1-den.toml 2-fair.toml 3-pit.toml --within 20 --json --workers 1"
    status, out, err = fortune(asked)
    assert (status, [each["file"] for each in json.loads(out)]) == (0, ["1-den.toml", "3-pit.toml"])
    assert "2-fair.toml is no fight" in err


def test_a_scene_of_talk_starts_no_fight_and_leads_to_the_newest_version_of_the_next(fortune, scenes):
    _, out, _ = fortune("play party.toml 2-fair.toml", "load|b|q|quit")
    assert ("Round 1" in out, "[3-pit-tuned.toml]" in out) == (False, True)
    assert "[2-fair.toml]" in fortune("play party.toml 1-den-tuned.toml --no-fight", "load|b|q|quit")[1]
