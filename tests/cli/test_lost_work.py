"""Whatever else happens to a save, no move that was played is lost."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine.cli import files

pytestmark = pytest.mark.usefixtures("duel")
COMMAND = [sys.executable, "-m", "fortune_engine.cli"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs what only Linux has.")


class Sitting:
    """A real command at its prompt."""

    def __init__(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*COMMAND, "play", "--step", *arguments], text=True, **pipes)
        self.wait_for("quit")

    def wait_for(self, words):
        next(line for line in self.process.stdout if words in line)

    def pass_turns(self, count):
        for _ in range(count):
            print("pass", file=self.process.stdin, flush=True)
            self.wait_for("passes.")

    def quit(self):
        return self.process.communicate("q\n")[1]


def killed_at(function, *arguments):
    code = (
        "import os, signal, sys; from fortune_engine.cli import main;"
        f"os.{function} = lambda *_: os.kill(os.getpid(), signal.SIGKILL); main(sys.argv[1:])"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], input=b"pass\n", capture_output=True)
    assert done.returncode == -signal.SIGKILL


def test_two_commands_on_one_save_keep_both_games(fortune, saved):
    fortune("play duel.toml --save game.json", "q")
    first, second = Sitting("game.json"), Sitting("game.json")
    first.pass_turns(5)
    second.pass_turns(1)
    assert first.quit().endswith(" play game.json\n")
    assert "Something else has changed game.json" in second.quit()
    assert (saved().revision, saved("game-2.json").revision) == (1 + 5, 1 + 1)


def test_a_change_after_the_last_move_is_noticed_on_quitting(saved):
    sitting = Sitting("duel.toml", "--save", "game.json")
    sitting.pass_turns(1)
    Path("game.json").write_text("mine")
    assert sitting.quit().endswith(" play game-2.json\n")
    assert (Path("game.json").read_text(), saved("game-2.json").turn) == ("mine", "orc")


@linux_only
def test_a_kill_during_the_first_save_leaves_no_save_and_the_next_try_tidies_up(fortune):
    killed_at("fsync", "play", "duel.toml", "--save", "game.json")
    assert not Path("game.json").exists()
    assert fortune("play duel.toml --save game.json", "q").status == 0
    assert sorted(os.listdir()) == ["duel.toml", "game.json"]


def test_of_writers_who_read_the_same_file_only_one_replaces_it(monkeypatch):
    replace, path = os.replace, Path("game.json")
    monkeypatch.setattr(os, "replace", lambda *names: (time.sleep(0.05), replace(*names)))
    path.write_bytes(b"old")
    with ThreadPoolExecutor(6) as pool:
        written = list(pool.map(lambda n: files.replace(path, b"%d" % n, files.stamp_of(b"old")), range(6)))
    assert written.count(True) == 1
    assert (int(path.read_bytes()), sorted(os.listdir())) == (written.index(True), ["duel.toml", "game.json"])


def test_a_lock_left_by_another_computer_expires(fortune):
    with files.draft_of(Path("game.json"), b""):
        (lock,) = Path().glob("*.lock")
        claim = lock.read_text()
    lock.write_text(claim.replace(socket.gethostname(), "elsewhere"))
    assert fortune("play duel.toml --save game.json", "q").status == 0
    assert sorted(os.listdir()) == ["duel.toml", "game.json"]


@linux_only
@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_a_kill_during_a_later_save_leaves_the_old_one_and_no_draft_for_long(fortune, saved, function):
    fortune("play duel.toml --save game.json", "q")
    killed_at(function, "play", "game.json")
    assert fortune("play game.json", "q").status == 0
    assert (saved().turn, sorted(os.listdir())) == ("ann", ["duel.toml", "game.json"])


def test_a_save_is_written_and_keeps_its_permissions(fortune, saved):
    fortune("play duel.toml --save game.json", "q")
    Path("game.json").chmod(0o640)
    mode = Path("game.json").stat().st_mode
    fortune("play game.json --step", "pass|q")
    assert (saved().turn, Path("game.json").stat().st_mode) == ("orc", mode)


def test_the_command_reads_a_save_of_any_size(fortune):
    rules = fe.load_rules()
    save = fe.to_data(fe.new_game(rules, [fe.create_npc(rules, "Orc", gear=fe.Homebrew("Hoard", "x"))]))
    # No game can grow so large today, but one of an earlier release could.
    (item,) = save["game"]["characters"][0]["gear"]
    item["gear"]["situation"] = [f"{n:x>200}" for n in range(900)]
    save["game"]["characters"][0]["gear"] *= 60
    Path("game.json").write_text(json.dumps(save))
    with pytest.raises(fe.LimitError, match="10 MB"):
        fe.load("game.json")
    assert fortune("play game.json", "q").status == 0


@pytest.mark.parametrize(("command", "name"), [("play", "game.json"), ("character new", "duel.toml")])
def test_a_read_only_file_is_refused_before_any_question(fortune, command, name):
    fortune("play duel.toml --save game.json", "q")
    before = Path(name).read_bytes()
    Path(name).chmod(0o444)
    status, out, err = fortune(f"{command} {name}", "pass")
    assert (status, out, Path(name).read_bytes()) == (1, "", before)
    assert "read-only" in err
    assert fortune("play game.json --save copy.json", "pass|q").status == 0


@linux_only
@pytest.mark.parametrize("command", ["odds --cards 2", "play duel.toml --auto", "--help"])
def test_a_full_disk_under_the_output_is_one_line(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "The command had to stop: No space left on device.\n")
