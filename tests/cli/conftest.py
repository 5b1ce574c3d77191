import io
from pathlib import Path
from typing import NamedTuple

import pytest

import fortune_engine as fe
from fortune_engine.cli import main
from helpers import install

DUEL = """
[[characters]]
name = "Ann"
tough = 2
quick = 2
smart = 2
{ann}

[[npcs]]
name = "Orc"
tough = 2
quick = 2
{orc}
"""

FLAVOR = """
from fortune_engine.flavor import *

fortune_flavor = hookimpl(lambda: Flavor("yard", "The Yard", "[red]Mud[/red] :smile:", version="2"))
fortune_character_types = hookimpl(
    lambda: [CharacterType("guard", "Guard", gear="club", effects=Advantage(situation="watching"))]
)
fortune_edges = hookimpl(lambda: [Edge("ace", "Ace", "Born aloft.", effects=Advantage(situation="piloting"))])
fortune_powers = hookimpl(lambda: [
    Power("blast", "Blast", effects=Ability(attribute="smart", rating=3, ranged=True, area=True)),
    Power("jinx", "Jinx", effects=Ability(target="foe", then=AddCondition("dizzy", turns=3, aim="target"))),
])
fortune_conditions = hookimpl(lambda: [
    Condition("dizzy", "Dizzy", effects=Disadvantage(situation="attack")),
    Condition("asleep", "Asleep", helpless=True),
    Condition("bent", "Bent", on_item=True),
])
fortune_counters = hookimpl(lambda: [Counter("mud", "Mud")])
fortune_gear = hookimpl(lambda: [
    Gear("musket", "Musket", rating=2, ranged=True, uses=1,
         effects=Ability("Reload", cost=Price(), then=Refill())),
    Gear("knife", "Knife", rating=2),
])
fortune_npcs = hookimpl(lambda: [Npc("rat", "Rat", quick=3)])
"""


class Run(NamedTuple):
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    """Typed lines, among which "^C" is Ctrl-C."""

    def readline(self, *size):
        if (line := super().readline(*size)) == "^C\n":
            raise KeyboardInterrupt
        return line


@pytest.fixture(autouse=True)
def _plain_terminal_in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "cwd").mkdir()
    monkeypatch.chdir(tmp_path / "cwd")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("fortune_engine.cli.workers.cores", lambda: 1)


@pytest.fixture
def fortune(capsys, monkeypatch):
    """Run the command in this process. `typed` holds the answers, with "|" for Enter between them."""

    def run(command, typed=None):
        monkeypatch.setattr("sys.stdin", Keyboard("" if typed is None else typed.replace("|", "\n") + "\n"))
        with pytest.raises(SystemExit) as stop:
            main(command.split())
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def duel():
    """Write duel.toml: Ann and an Orc, each with 5 health and 2 cards. Ann goes first."""

    def write(ann="", orc="", top=""):
        Path("duel.toml").write_text(top + DUEL.format(ann=ann, orc=orc), "utf-8")

    write()
    return write


@pytest.fixture
def yard(site):
    """Install a small flavor, and give the line that puts it in a scene."""
    install(site, "yard", FLAVOR)
    return 'flavors = ["yard"]'


@pytest.fixture
def saved():
    return lambda name="game.json": fe.loads(Path(name).read_bytes())


@pytest.fixture
def table(fortune, duel, yard, saved):
    """Play the duel with real cards, so each number follows from what is typed. It gives the save too."""

    def run(typed, ann="", orc="", flags="--manual"):
        duel(ann, orc, yard)
        Path("game.json").unlink(missing_ok=True)
        status, out, _ = fortune(f"play duel.toml {flags} --save game.json", typed)
        assert status == 0
        return saved(), out

    return run
