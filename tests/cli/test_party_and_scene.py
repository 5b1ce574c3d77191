"""A party's file and a scene's work together wherever one file does."""

import json
from pathlib import Path

import pytest

import fortune_engine as fe

PLAIN = "--players plain --npcs plain --seed 1"


@pytest.fixture(autouse=True)
def _two_files(duel):
    duel(orc='health = 1\nnotes = "A coward."')
    party, mark, foes = Path("duel.toml").read_text().partition("[[npcs]]")
    Path("party.toml").write_text(party)
    Path("ford.toml").write_text('description = "Brown water."\n' + mark + foes)
    Path("party.json").write_text(fe.dumps(fe.load_scene("party.toml").new_game()))


@pytest.mark.parametrize("party", ["party.toml", "party.json"])
@pytest.mark.parametrize("options", ["--runs 20", "--budget 100000", "--how-many orc --within 20"])
def test_the_odds_are_those_of_one_file(fortune, party, options):
    two, one = (fortune(f"odds {files} {options} {PLAIN}") for files in (f"{party} ford.toml", "duel.toml"))
    assert (two, two.status) == (one, 0)


def test_the_party_may_be_named_last(fortune):
    first, last = (
        fortune(f"play {files} --auto --seed 1") for files in ("party.toml ford.toml", "ford.toml party.toml")
    )
    assert (first, first.status) == (last, 0)


def test_two_pairs_are_compared(fortune):
    Path("deep.toml").write_text(Path("ford.toml").read_text().replace("health = 1", "health = 30"))
    asked = f"odds party.toml ford.toml party.toml deep.toml --runs 20 --json {PLAIN}"
    ford, deep = json.loads(fortune(asked).out)
    assert (ford["file"], deep["file"], deep["difference"]["high"] < 0) == ("ford.toml", "deep.toml", True)


def test_a_clash_names_the_file_and_foes_that_stay_behind_are_mentioned(fortune):
    Path("mirror.toml").write_text('[[npcs]]\nname = "Ann"')
    assert fortune("odds party.toml mirror.toml").err.startswith(
        "mirror.toml: The scene does not fit: Its Ann"
    )
    Path("game.json").write_text(fe.dumps(fe.load_scene("duel.toml").new_game()))
    assert "game.json are left behind" in fortune(f"odds game.json ford.toml --runs 5 {PLAIN}").err


def test_at_the_table_only_the_gms_menu_has_the_notes(fortune):
    before, _, after = fortune("play party.toml ford.toml --no-fight", "c|orc|g|notes").out.partition(
        "GM's moves"
    )
    assert [(each in before, each in after) for each in ("A coward.", "Brown water.")] == [(False, True)] * 2
    assert "Neither the scene nor any NPC" in fortune("play party.toml", "g|notes").out
