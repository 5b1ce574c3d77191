"""A command that is printed for the user works as it stands."""

import shlex
import sys
from pathlib import Path

import pytest

from fortune_engine.cli import printed_commands


def test_the_steps_for_a_new_flavor_run_in_this_environment(fortune, monkeypatch):
    monkeypatch.setattr(sys, "argv", [".venv/bin/fortune"])
    steps = [shlex.split(line) for line in fortune("flavor new mine").out.splitlines()[1:]]
    command = str(Path.cwd() / ".venv/bin/fortune")
    assert steps == [
        ["cd", "fortune-flavor-mine"],
        [sys.executable, "-m", "pip", "install", "-e", ".[test]"],
        [sys.executable, "-m", "pytest"],
        [command, "flavor", "check", "mine"],
        [command, "play", "scene.toml", "--auto"],
    ]


def test_the_command_is_bare_where_the_path_finds_it(monkeypatch, tmp_path):
    (tmp_path / "fortune").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "fortune")])
    assert printed_commands.to_play(Path("-a.json")) == "fortune play ./-a.json"


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "my game.json", "'my game.json'"),
        ("win32", "my game.json", '"my game.json"'),
        ("win32", r"C:\saves\a.json", r"C:\saves\a.json"),
        ("win32", "D&D's.json", '"D&D\'s.json"'),
    ],
)
def test_a_name_is_quoted_for_the_systems_shell(monkeypatch, platform, name, quoted):
    monkeypatch.setattr(sys, "platform", platform)
    assert printed_commands.command_line("fortune", "play", name) == f"fortune play {quoted}"
