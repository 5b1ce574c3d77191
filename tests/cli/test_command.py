"""What holds for every command: errors, encodings, colour and pipes."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from fortune_engine.cli.terminal import percent

COMMAND = [sys.executable, "-m", "fortune_engine.cli"]


def test_version(fortune):
    assert fortune("--version") == (0, f"fortune-engine {version('fortune-engine')}\n", "")


def test_without_the_extra_one_line_says_what_to_install(fortune, monkeypatch):
    monkeypatch.setitem(sys.modules, "typer", None)
    # Python prints an exit status that is text, and exits with 1.
    assert fortune("--help").status.endswith('pip install ".[cli]"')


@pytest.mark.parametrize("command", ["play", "odds"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read"),
        ("{oops", "not valid JSON"),
        ('{"format": 999}', "Upgrade"),
        ('[[npcs]]\nname = "Orc"\ngear = "swrod"', "Did you mean 'sword'?"),
    ],
)
def test_an_error_names_the_file_and_the_cause(fortune, command, text, cause):
    if text:
        Path("bad").write_text(text)
    status, out, err = fortune(f"{command} bad")
    assert (status, out) == (1, "")
    assert err.startswith("bad: ")
    assert cause in err


def test_names_are_text_and_never_markup_or_escapes(fortune, duel):
    duel(orc='[[npcs]]\nname = "[red]x[/] :smile: \\u001b[2J"')
    out = fortune("play duel.toml --seed 1", "1|b|c|3|q").out
    assert out.count("[red]x[/] :smile: \\x1b[2J") >= 4
    assert "\x1b" not in out


def test_cards_are_coloured_in_a_terminal_but_not_a_name_like_one(fortune, duel, monkeypatch):
    Path("duel.toml").write_text(Path("duel.toml").read_text().replace("Ann", "Ann -1"))
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = fortune("play duel.toml --manual --detail", "1|1 -1").out
    assert "Ann -1 draws \x1b[1;32m+1\x1b[0m \x1b[1;31m-1\x1b[0m" in out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "32m" not in fortune("play duel.toml --manual", "1|1 -1").out


def test_a_terminal_gets_long_lines_wrapped_under_their_column(fortune, duel, monkeypatch):
    duel(ann="luck = 42")
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "1", "COLUMNS": "46"}.items():
        monkeypatch.setenv(name, value)
    first, second = fortune("play duel.toml", "q").out.splitlines()[1:3]
    assert first.endswith("fortune 0 good, 0 bad;")
    assert second == " " * first.index("fortune") + "Luck 42, 4 points"


def test_only_the_certain_and_the_impossible_are_shown_so():
    assert [percent(share, 0) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_an_ascii_output_spells_out_what_it_cannot_show(duel):
    duel(top='title = "\u014ce"')
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "play", "duel.toml", "--auto"], capture_output=True, env=ascii_only)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"\\u014ce")
    assert b"########" in done.stdout


def test_a_closed_pipe_ends_the_command_quietly(duel):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "play", "duel.toml", "--auto"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
    assert os.listdir() == ["duel.toml"]


@pytest.mark.skipif(os.name != "posix", reason="It needs a terminal and SIGHUP.")
def test_closing_the_terminal_keeps_the_game(duel, saved):
    import pty

    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "play", "duel.toml", "--step"],
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        os.write(keyboard, b"pass\n")
        next(line for line in process.stdout if b"Ann passes." in line)
        process.send_signal(signal.SIGHUP)
        process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert saved("duel-save.json").turn == "orc"
