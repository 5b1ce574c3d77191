import errno
import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("duel")


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_resumed_game_goes_on_as_an_unbroken_one(fortune, saved):
    fortune("play duel.toml --seed 5 --save whole.json", "1|1|1|1")
    fortune("play duel.toml --seed 5 --save game.json", "1|1")
    status, _, err = fortune("play game.json", "1|1|q")
    assert status == 0
    assert "To resume: fortune play game.json" in err
    assert saved() == saved("whole.json")
    # The start, and four rounds of two attacks.
    assert saved().revision == 1 + 4 * 2


def test_resuming_can_save_elsewhere_reseed_and_go_manual(fortune, saved):
    fortune("play duel.toml --save game.json", "q")
    before = Path("game.json").read_bytes()
    assert "reseeds" in fortune("play game.json --save copy.json --seed 1 --manual", "1").out
    assert Path("game.json").read_bytes() == before
    assert saved("copy.json").pending.count == 2


@pytest.mark.parametrize("target", ["duel.toml", "notes.txt", "game.json"])
def test_save_never_overwrites(fortune, target):
    Path("notes.txt").write_text("mine")
    fortune("play duel.toml --save game.json", "q")
    before = Path(target).read_bytes()
    status, _, err = fortune(f"play duel.toml --save {target}", "1")
    assert (status, Path(target).read_bytes()) == (1, before)
    assert "exists already" in err


def test_a_save_that_cannot_be_written_is_refused_before_play(fortune, monkeypatch):
    assert fortune("play duel.toml --save no/game.json")[:2] == (1, "")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in fortune("play duel.toml --save game.json").err
    assert os.listdir() == ["duel.toml"]


@pytest.mark.parametrize(("typed", "status"), [("pass", 0), ("pass|^C", 130), ("pass|check|^C", 130)])
def test_an_interrupted_game_goes_to_a_new_file(fortune, saved, typed, status):
    Path("duel-save.json").write_text("mine")
    run = fortune("play duel.toml --step", typed)
    assert run.status == status
    assert "fortune play duel-save-2.json" in run.err
    assert saved("duel-save-2.json").turn == "orc"
    assert Path("duel-save.json").read_text() == "mine"


@pytest.mark.parametrize("typed", [None, "^C", "q", "pass|q|2"])
def test_no_file_is_left_if_nothing_was_played_or_wanted(fortune, typed):
    fortune("play duel.toml", typed)
    assert os.listdir() == ["duel.toml"]


@pytest.mark.parametrize("typed", ["pass|q|", "pass|g|kill|ann|save"])
def test_quitting_offers_to_save(fortune, saved, typed):
    assert fortune("play duel.toml --step", typed).status == 0
    assert saved("duel-save.json").turn == "orc"


def test_a_failed_write_leaves_the_old_save_whole_and_the_game_is_kept_elsewhere(
    fortune, saved, monkeypatch, tmp_path
):
    fortune("play duel.toml --save game.json", "q")
    replace, here = os.replace, Path.cwd()
    monkeypatch.setattr(os, "replace", lambda a, b: (full_disk if b.parent == here else replace)(a, b))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "Play goes on" in fortune("play game.json --step", "pass").err
    assert sorted(os.listdir()) == ["duel.toml", "game.json"]
    assert (saved().turn, saved(tmp_path / "game-save.json").turn) == ("ann", "orc")


def test_undo_goes_back_a_move_at_a_time_and_is_saved(fortune, saved):
    out = fortune("play duel.toml --save game.json", "g|harm|orc|1|||g|harm|orc|2|||u|u|u").out
    assert out.count("Undone.") == 2
    assert "nothing to undo" in out
    assert (saved()["orc"].health, saved().revision) == (5, 5)
